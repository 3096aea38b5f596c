use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::Daemon;

fn two_players() -> (Daemon, TempDir) {
    let data = tempfile::tempdir().unwrap();
    (Daemon::start(data.path(), &["--virtual", "--players", "2"]), data)
}

fn by_hand(daemon: &Daemon, from: &str, to: &str) -> (u16, Value) {
    daemon.post("/api/virtual/lift", json!({"square": from}));
    daemon.try_post("/api/virtual/drop", json!({"square": to}))
}

#[test]
fn a_switch_lights_hints_and_does_nothing_more() {
    let (daemon, _data) = two_players();
    daemon.switch("c2", false);
    assert_eq!(daemon.get("/api/virtual/leds"), json!({"c2": "#6d6d6d", "c3": "#007400", "c4": "#007400"}));
    daemon.switch("c2", true);
    assert_eq!(daemon.try_post("/api/roll", json!({})).0, 409);
    daemon.play("c2c3 c14c13");
    let roll = daemon.post("/api/roll", json!({}));
    if roll["square"] != "h8" {
        assert_eq!(daemon.post("/api/roll", json!({})), roll);
        assert_eq!(daemon.try_post("/api/roll", json!({"dice": [1, 1, 1, 1]})).0, 409);
        assert_eq!((daemon.actions().len(), &daemon.get("/api/live")["hand"]["chores"]), (2, &json!(false)));
    }
}

#[test]
fn simulated_hands_do_the_chores() {
    let (daemon, _data) = two_players();
    let position = "7,nK,7/15/15/15/15/15/15/3,@,11/15/7,nP,7/15/15/7,sQ,7/15/7,sK,4,sR,2 s sn m1 - 0 1";
    daemon.post("/api/games", json!({"position": position}));
    daemon.post("/api/virtual/tidy", json!({}));
    let (status, refusal) = by_hand(&daemon, "h3", "a9");
    assert!(status == 409 && refusal["error"].as_str().unwrap().contains("a queen moves"));
    let arguments = json!({"from": "h3", "to": "a9", "how": {"reason": "reach.queen", "arguments": {}}});
    assert_eq!((&refusal["reason"], &refusal["arguments"]), (&json!("illegal.out-of-reach"), &arguments));
    for round in [[("h1", "k1"), ("h15", "g15")], [("h3", "h6"), ("g15", "f15")]] {
        round.into_iter().for_each(|(from, to)| assert_eq!(by_hand(&daemon, from, to).0, 200));
        let is_first = daemon.actions().len() == 2;
        daemon.post("/api/roll", json!({"dice": if is_first { [1, 1, 1, 1] } else { [4, 5, 3, 4] }}));
        daemon.post("/api/virtual/tidy", json!({}));
    }
    assert_eq!(daemon.actions(), ["h1k1", "h15g15", "@c3", "h3h6", "g15f15", "@h10"]);
    assert_eq!(daemon.get("/api/live")["board"]["closed"], json!(["j1", "k1", "h10", "f15"]));
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let (daemon, _data) = two_players();
    let nested = format!("{{\"dice\":{}", "[".repeat(10_000));
    for (path, body, status, cause) in [
        ("/api/roll", r#"{"dice":[1,2,3]}"#, 400, "4 numbers"),
        ("/api/roll", r#"{"dice":[1,2,3,263]}"#, 400, "1 to 6"),
        ("/api/roll", "[]", 400, "JSON object"),
        ("/api/roll", &nested, 400, "cannot be read"),
        ("/api/virtual/switch", r#"{"square":"a1","closed":true}"#, 400, "corners"),
        ("/api/virtual/switch", r#"{"square":"h2"}"#, 400, "closed"),
        ("/api/games", r#"{"players":5}"#, 400, "2, 3 or 4"),
        ("/api/games", r#"{"players":3,"rules":"teams"}"#, 400, "needs all four"),
        ("/api/games", r#"{"computers":["genius",null,null,null]}"#, 400, "level"),
        ("/api/games", r#"{"names":["a\nb","","",""]}"#, 400, "one line"),
        ("/api/games/import", "c2c9", 400, "pawn"),
        ("/api/games/..%2Flock/resume", "", 404, "16 hex digits"),
        ("/api/game/undo", "", 409, "nothing has been played"),
        ("/api/game/declare", r#"{"action":"resign-w"}"#, 409, "not in this game"),
        ("/api/dice/photo", "no picture", 400, "JPEG"),
    ] {
        let (got, reply) = daemon.send("POST", path, &[], body.as_bytes());
        assert!(
            got == status && String::from_utf8_lossy(&reply).contains(cause),
            "{path}: {got} {}",
            String::from_utf8_lossy(&reply)
        );
    }
    assert_eq!(daemon.send("GET", "/api/game", &[("origin", "http://evil.example")], b"").0, 403);
    assert_eq!(daemon.send("GET", "/api/game", &[("host", "evil.example")], b"").0, 403);

    let mut stream = TcpStream::connect(&daemon.address).unwrap();
    write!(stream, "POST /api/roll HTTP/1.1\r\nhost: localhost\r\ncontent-length: 999999999\r\n\r\n").unwrap();
    let mut status_line = [0; 12];
    stream.read_exact(&mut status_line).unwrap();
    assert_eq!(&status_line, b"HTTP/1.1 413");
    assert_eq!(daemon.get("/api/games")["games"].as_array().unwrap().len(), 1);
}

#[test]
fn a_body_that_no_route_needs_may_come_late_and_the_connection_stays_open() {
    let (daemon, _data) = two_players();
    let mut stream = TcpStream::connect(&daemon.address).unwrap();
    write!(stream, "POST /api/board/bootloader HTTP/1.1\r\nhost: localhost\r\ncontent-length: 2\r\n\r\n").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    write!(stream, "{{}}GET /api/live HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n").unwrap();
    let replies = std::io::read_to_string(stream).unwrap();
    assert!(replies.starts_with("HTTP/1.1 409") && replies.contains("HTTP/1.1 200"), "{replies}");
}

#[test]
fn the_library_imports_resumes_deletes_and_restores() {
    let (daemon, _data) = two_players();
    let first = daemon.id();
    let (_, reply) = daemon.send("POST", "/api/games/import", &[], b"c2c3\r\nb5c5\r\n");
    let id = serde_json::from_slice::<Value>(&reply).unwrap()["ids"][0].as_str().unwrap().to_owned();
    daemon.post(&format!("/api/games/{id}/resume"), json!({}));
    daemon.post("/api/virtual/tidy", json!({}));
    daemon.play("c14c13");
    daemon.post("/api/game/correct", json!({"index": 0, "action": "c2c4"}));
    assert_eq!(daemon.actions(), ["c2c4", "b5c5", "c14c13"]);

    let count = |query| daemon.get(&format!("/api/games{query}"))["games"].as_array().unwrap().len();
    assert_eq!(daemon.send("DELETE", &format!("/api/games/{id}"), &[], b"").0, 409);
    assert_eq!(daemon.send("DELETE", &format!("/api/games/{first}"), &[], b"").0, 200);
    assert_eq!([count(""), count("?deleted")], [1, 1]);
    daemon.post(&format!("/api/games/{first}/restore"), json!({}));
    assert_eq!([count(""), count("?deleted")], [2, 0]);
}

#[test]
fn the_odds_count_a_king_on_a_temple_twice() {
    let data = tempfile::tempdir().unwrap();
    let position = "7,nK,7/2,nP,12/15/15/15/7,D1,7/15/3,@,11/15/7,sK,7/15/15/15/15/15 s sn - - 0 1";
    let odds = Daemon::start(data.path(), &["--virtual", "--position", position]).get("/api/odds");
    assert_eq!(odds["squares"].as_object().unwrap().values().map(|ways| ways.as_u64().unwrap()).sum::<u64>(), 1296);
    assert!((odds["risks"][0]["king"].as_f64().unwrap() - 48.0 / 1296.0).abs() < 1e-9);
    assert_eq!(odds["risks"][2]["piece"], 0.0);
}

#[test]
fn a_data_folder_and_settings_of_version_1_open() {
    let data = tempfile::tempdir().unwrap();
    std::fs::create_dir(data.path().join("games")).unwrap();
    let files: [(&str, &[u8]); 5] = [
        ("games/0000000000000007.journal", include_bytes!("../samples/journal-v1.journal")),
        ("games/0000000000000008.journal", b"a newer file, so that only the note can name the game"),
        ("current", include_bytes!("../samples/current-v1")),
        ("pairing", include_bytes!("../samples/pairing-v1")),
        ("settings.toml", include_bytes!("../samples/settings-v1.toml")),
    ];
    files.into_iter().for_each(|(name, bytes)| std::fs::write(data.path().join(name), bytes).unwrap());
    let daemon =
        Daemon::start(data.path(), &["--virtual", "--settings", data.path().join("settings.toml").to_str().unwrap()]);
    assert_eq!(daemon.actions(), ["c2c3", "d14d12", "@g5"]);
    assert_eq!(daemon.send("GET", "/api/game", &[("host", "table.example")], b"").0, 200);
    assert_eq!(daemon.send("GET", "/pair?token=000102030405060708090a0b0c0d0e0f", &[], b"").0, 303);
    assert!(daemon.get("/api/games")["games"].as_array().unwrap().iter().any(|game| game["problem"].is_string()));
}

#[test]
fn the_boards_settings_change_field_by_field_and_bad_ones_name_their_cause() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &["--virtual", "--players", "2"]);
    daemon.post("/api/board/settings", json!({"brightness": 40}));
    let changed = daemon.post("/api/board/settings", json!({"ignored": [" E5"], "palette": "colour-blind"}));
    let wanted =
        json!({"brightness": 40, "palette": "colour-blind", "debounce_ms": 40, "ignored": ["e5"], "bridged": []});
    assert_eq!(changed, wanted);
    for (bad, cause) in [
        (json!({"brightness": 0}), "1 to 100"),
        (json!({"debounce_ms": 300}), "10 to 100"),
        (json!({"bridged": ["z9"]}), "z9"),
        (json!({"brightnes": 5}), "brightnes"),
    ] {
        let (status, reply) = daemon.try_post("/api/board/settings", bad);
        assert!(status == 400 && reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
    assert_eq!(daemon.get("/api/board/settings"), wanted);
}
