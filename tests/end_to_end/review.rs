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

/// South's queen can be given away on d13, and North's is on l13.
const QUEENS: &str =
    "position 7,nK,4,nR,2/2,nP,12/11,nQ,3/15/15/15/15/7,@,7/15/15/15/15/15/3,sQ,8,sP,2/2,sR,4,sK,7 s sn - - 0 1\n";

#[test]
fn an_analysis_says_what_a_blunder_cost_and_replaces_one_of_version_1() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    let id = daemon.import(format!("{QUEENS}d2d13 l13d13 @d13"));
    let (route, file) = (format!("/api/games/{id}/analysis"), data.path().join(format!("games/{id}.analysis")));
    let analysis = daemon.get(&route);
    let [blunder, _, meal] = [0, 1, 2].map(|index| &analysis["assessments"][index]);
    let why = &blunder["explanation"];
    assert_eq!([&why["cost"], &why["rival"], &why["piece"]], ["loses_piece", "n", "Q"]);
    assert_eq!(why["line"], json!({"actions": ["d2d13", "l13d13"], "texts": ["Qd2-d13", "Ql13xd13"]}));
    assert_eq!(why["better_line"]["actions"][0], blunder["better"]);
    assert_eq!((&meal["turn"]["kind"], meal.get("explanation")), (&json!("bad_luck"), None));
    assert_eq!((meal["odds"].as_f64().unwrap() * 1296.0).round(), 2.0);

    std::fs::write(file, json!({"version": 1, "seen": analysis["seen"], "assessments": [], "moments": []}).to_string())
        .unwrap();
    std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| assert_eq!(daemon.get(&route), analysis))));
    assert_eq!(daemon.get(&format!("{route}/progress"))["kept"], true);
}

#[test]
fn the_engine_advises_on_any_position_but_not_in_a_game_that_is_being_played() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    let id = daemon.import(format!("{QUEENS}m2m3"));
    let route = format!("/api/games/{id}/engine");
    let advice = daemon.get(&format!("{route}?after=0&actions=d2d13&effort=1"));
    assert_eq!(
        (advice["moves"].as_array().unwrap().len(), &advice["moves"][0]["line"]["texts"][0]),
        (3, &json!("Ql13xd13"))
    );
    assert!(advice["prospects"][2].as_f64() > Some(0.7) && advice["deepens"] == true);
    assert_eq!(
        (&advice["threats"][0]["army"], &advice["threats"][0]["line"]["actions"][0]),
        (&json!("s"), &json!("d13l13"))
    );
    assert_eq!((advice["meals"]["l13"].as_f64(), advice["meals"].get("h1")), (Some(2.0 / 1296.0), None));
    let status = |query: &str| daemon.send("GET", &format!("{route}?{query}"), &[], b"").0;
    assert_eq!(["after=2", "effort=4", "actions=h1h5", ""].map(status), [400, 400, 409, 200]);

    daemon.post(&format!("/api/games/{id}/resume"), json!({}));
    assert_eq!(status(""), 409);
    crate::program::eventually(|| {
        daemon.try_post("/api/game/settings", json!({"hints": ["coach", "off", "coach", "off"]})).0 == 200
    });
    assert_eq!(status(""), 200);
}

#[test]
fn games_are_found_with_no_regard_to_case_or_accents() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    let many: String = (0..3000).map(|word| format!("w{word} ")).collect();
    let ids = [
        "[Players \"2\"] [Date \"2026.03.01\"] [South \"Ángela\"] [North \"Søren\"] h4 (g4 {¡Qué ATAQUE!}) resign-n",
        "[Players \"2\"] [Date \"2026.10.31\"] [South \"A\u{301}ngela\"] [North \"Iñaki\"] [Event \"Otoño\"] h4 resign-s",
        &format!("[Rules \"truce,rounds=9\"] h4 {{{many} jaque}}"),
    ]
    .map(|game| daemon.import(game));
    for (query, wanted) in [
        ("q=ANGELA", &[1, 0][..]),
        ("q=angela+wins", &[0]),
        ("q=gana+inaki", &[1]),
        ("q=marzo+2026", &[0]),
        ("q=que+ataque", &[0]),
        ("q=tregua+JAQU%C3%89", &[2]),
        ("q=", &[1, 0, 2]),
        ("player=soren", &[0]),
        ("player=ataque", &[]),
        ("comment=otono", &[1]),
        ("result=unfinished", &[2]),
        ("seats=ns", &[1, 0]),
        ("seats=4", &[2]),
        ("rule=rounds", &[2]),
        ("rule=none&limit=1", &[1]),
        ("date=2026-10", &[1]),
        ("from=2026-03-01&to=2026-09", &[0]),
    ] {
        let found = daemon.get(&format!("/api/games?{query}"));
        let found: Vec<&Value> = found["games"].as_array().unwrap().iter().map(|game| &game["id"]).collect();
        assert_eq!(found, wanted.iter().map(|&place| ids[place].as_str()).collect::<Vec<_>>(), "{query}");
    }
    assert_eq!(daemon.get("/api/games?limit=1")["total"], 3);
    assert_eq!(
        ["date=1/3/26", "seats=9"].map(|bad| daemon.send("GET", &format!("/api/games?{bad}"), &[], b"").0),
        [400; 2]
    );
}

#[test]
fn a_download_is_named_by_date_and_players_and_speaks_the_readers_language() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    let id = daemon.import("[Players \"2\"] [Date \"2026.03.01\"] [South \"Ángela \\\"/\\n;\"] k1j3 resign-n");
    let reply = ureq::get(format!("http://{}/api/games/{id}/export/html?lang=es", daemon.address));
    let mut reply = reply.config().proxy(None).build().call().unwrap();
    let name = "filename=\"rlyeh-2026-03-01-Angela-Norte.html\"; filename*=UTF-8''rlyeh%2D2026%2D03%2D01%2D%C3%81ngela%2DNorte%2Ehtml";
    assert_eq!(reply.headers()["content-disposition"], format!("attachment; {name}"));
    assert!(reply.body_mut().read_to_string().unwrap().contains(">Ck1-j3<"));
    let position = QUEENS.trim_start_matches("position ").trim().replace(' ', "+");
    assert!(
        text(&daemon, &format!("/api/picture/svg?lang=es&seat=n&position={position}")).contains("Ronda 1 · Mueve Sur")
    );
    for bad in ["lang=fr", "seat=x"] {
        assert_eq!(daemon.send("GET", &format!("/api/games/{id}/export/png?{bad}"), &[], b"").0, 400);
    }
}
