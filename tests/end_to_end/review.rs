//! Going over a stored game: its tree of lines, the engine, the exports and the search.

use serde_json::{Value, json};

use crate::program::Daemon;

const VIRTUAL: [&str; 3] = ["--virtual", "--players", "2"];

fn text(daemon: &Daemon, path: &str) -> String {
    String::from_utf8(daemon.download(path)).unwrap()
}

#[test]
fn the_whole_tree_is_edited_in_its_order_and_every_request_can_be_repeated() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    let id = daemon.import("[Players \"2\"] 1. h2h4 ({Safer is} 1. g2g4 {with a draw.}) {North replies} h14h12");
    let moves = |id: &str| {
        let pgn = text(&daemon, &format!("/api/games/{id}/export/pgn"));
        pgn.split("\n\n").nth(1).unwrap().split_whitespace().filter(|&it| it != "..").collect::<Vec<_>>().join(" ")
    };
    let edit = |route: &str, body: Value| {
        (0..2).for_each(|_| drop(daemon.post(&format!("/api/games/{id}/{route}"), body.clone())));
        moves(&id)
    };
    let first = "1. Sh2-h4 ({Safer is} 1. Sg2-g4 {with a draw.}) {North replies} Sh14-h12 *";
    assert_eq!(moves(&id), first);

    edit("variation", json!({"index": 0, "path": [[0, 1]], "add": ["c14c13", "@e5"]}));
    edit("variation", json!({"index": 0, "path": [[0, 2]], "add": ["@h8", "c2c3"]}));
    edit("marks", json!({"index": 0, "path": [[0, 2], [0, 1]], "marks": [1]}));
    edit("comment", json!({"index": 0, "path": [[0, 0]], "part": "preface", "text": "Try"}));
    let grown = edit("variation", json!({"index": 2, "add": ["@c3"]}));
    assert!(
        grown.contains("({Try} 1. Sg2-g4 {with a draw.} c14-c13 @e5 (1. @h8 2. c2-c3!)) {North replies}"),
        "{grown}"
    );
    assert!(grown.ends_with("Sh14-h12 (1. Sh14-h12 @c3) *"), "{grown}");

    let promoted = edit("variation", json!({"index": 0, "path": [[0, 2]], "promote": ["@h8", "c2c3"]}));
    assert!(promoted.contains("c14-c13 @h8 (1. @e5) 2. c2-c3!)"), "{promoted}");
    let as_json = daemon.download(&format!("/api/games/{id}/export/json"));
    assert_eq!(moves(&daemon.import(as_json)), promoted);

    edit("variation", json!({"index": 0, "add": ["c2c4"]}));
    let removed = edit("variation", json!({"index": 0, "remove": ["g2g4", "c14c13", "@h8", "c2c3"]}));
    assert!(removed.starts_with("1. Sh2-h4 {North replies} (1. c2-c4) Sh14-h12"), "{removed}");
    for bad in [json!({"index": 0, "path": [[1, 0]], "add": ["c2c3"]}), json!({"index": 0, "promote": 3})] {
        assert_eq!(daemon.try_post(&format!("/api/games/{id}/variation"), bad).0, 400);
    }
}
