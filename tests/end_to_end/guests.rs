//! The guests' port, and what a seat's token gives.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};

use crate::program::{Daemon, eventually};

/// Written out here, so that opening another route to guests takes a change to this test too.
const FOR_GUESTS: [&str; 12] = [
    "/api/game",
    "/api/live",
    "/api/events",
    "/api/changes",
    "/api/layout",
    "/pieces.svg",
    "/rules/{language}",
    "/api/seat",
    "/api/seat/move",
    "/api/seat/roll",
    "/api/seat/offer",
    "/api/seat/resign",
];
/// The tokens of `samples/pairing-v2`.
const LINK_AND_DEVICE: [&str; 2] = ["000102030405060708090a0b0c0d0e0f", "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"];

struct Table {
    daemon: Daemon,
    port: String,
}

impl Table {
    fn open(data: &Path) -> Self {
        let daemon = Daemon::start(data, &["--virtual", "--guests", "127.0.0.1:0"]);
        Self { port: daemon.get("/api/seats")["port"].as_str().unwrap().to_owned(), daemon }
    }

    fn invite(&self, army: char) -> String {
        self.daemon.post(&format!("/api/seats/{army}/invite"), json!({}))["token"].as_str().unwrap().to_owned()
    }

    fn ask(&self, token: &str, method: &str, path: &str, body: Value) -> (u16, Value) {
        let (bearer, body) = (format!("Bearer {token}"), body.to_string());
        let (status, reply) =
            self.daemon.send_to(&self.port, method, path, &[("authorization", &bearer)], body.as_bytes());
        (status, serde_json::from_slice(&reply).unwrap())
    }

    fn play(&self, token: &str, action: &str) -> u16 {
        self.ask(token, "POST", "/api/seat/move", json!({"action": action})).0
    }
}

/// Gives the status, and all that follows it. It comes as through a tunnel: from loopback, under another name.
fn request(port: &str, method: &str, path: &str, headers: &str) -> (u16, BufReader<TcpStream>) {
    let mut stream = TcpStream::connect(port).unwrap();
    write!(stream, "{method} {path} HTTP/1.0\r\n{headers}content-length: 0\r\n\r\n").unwrap();
    let (mut reply, mut line) = (BufReader::new(stream), String::new());
    reply.read_line(&mut line).unwrap();
    (line.split(' ').nth(1).unwrap().parse().unwrap(), reply)
}

fn bearer(token: &str) -> String {
    format!("host: table.example\r\nauthorization: Bearer {token}\r\n")
}

#[test]
fn every_route_is_walked_with_no_token_a_wrong_one_a_withdrawn_one_and_a_good_one() {
    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("pairing"), include_bytes!("../samples/pairing-v2")).unwrap();
    let table @ Table { daemon, port } = &Table::open(data.path());
    let (withdrawn, good, id) = (table.invite('w'), table.invite('e'), daemon.id());
    assert_eq!(daemon.send("DELETE", "/api/seats/w/invite", &[], b"").0, 200);
    let outsiders = [
        "host: localhost\r\n".to_owned(),
        bearer(&"0".repeat(32)),
        bearer(&withdrawn),
        bearer(LINK_AND_DEVICE[0]),
        bearer(LINK_AND_DEVICE[1]) + &format!("cookie: rlyeh={good}; rlyeh={}\r\n", LINK_AND_DEVICE[1]),
    ];
    for route in rlyeh_api::ROUTES {
        let blanks = [("{id}", &*id), ("{format}", "pgn"), ("{language}", "en"), ("{army}", "s"), ("{code}", "disk")];
        let path = blanks.iter().fold(route.path.to_owned(), |path, (blank, value)| path.replace(blank, value));
        let status = |port, headers: &str| request(port, route.method.as_str(), &path, headers).0;
        outsiders.iter().for_each(|headers| assert_eq!(status(port, headers), 401, "{path} with {headers}"));
        let is_given = FOR_GUESTS.contains(&route.path);
        for status in [
            status(port, &bearer(&good)),
            status(&daemon.address, &bearer(&good).replace("table.example", "localhost")),
        ] {
            assert!(if is_given { [200, 400, 409].contains(&status) } else { status == 403 }, "{path}: {status}");
        }
    }
    assert_eq!((daemon.id(), daemon.actions()), (id, vec!["resign-e".to_owned()]));
    let statuses = ["/", "/guest/app.js", "/../pairing", "/api/none"].map(|path| request(port, "GET", path, "").0);
    assert_eq!(statuses, [200, 200, 404, 404]);
}

#[test]
fn a_seats_token_never_counts_as_a_paired_devices() {
    let data = tempfile::tempdir().unwrap();
    let table @ Table { daemon, .. } = &Table::open(data.path());
    let (ended, good) = (table.invite('s'), table.invite('w'));
    daemon.post("/api/game/settings", json!({"computers": ["beginner", null, null, null]}));
    for (name, value) in [("authorization", format!("Bearer {ended}")), ("cookie", format!("rlyeh={good}"))] {
        let headers = [(name, &*value), ("x-forwarded-for", "192.0.2.7")];
        let pairing: Value = serde_json::from_slice(&daemon.send("GET", "/api/pairing", &headers, b"").1).unwrap();
        assert_eq!((&pairing["paired"], daemon.send("GET", "/api/seats", &headers, b"").0), (&json!(false), 401));
    }
    assert_eq!(daemon.send("GET", &format!("/pair?token={good}"), &[], b"").0, 403);
}

#[test]
fn three_guests_play_at_once_and_keep_their_seats_through_a_restart_and_a_new_address() {
    let data = tempfile::tempdir().unwrap();
    let table = Table::open(data.path());
    let tokens = ['s', 'w', 'n'].map(|army| table.invite(army));
    assert_eq!(table.daemon.try_post("/api/seats/e/invite", json!({})).1["reason"], "guests.too-many");
    assert_eq!([table.play(&tokens[1], "h2h4"), table.play(&tokens[0], "b8d8")], [409, 409]);
    assert_eq!([table.play(&tokens[0], "h2h4"), table.play(&tokens[0], "h2h4")], [200, 200]);
    eventually(|| table.daemon.actions() == ["h2h4"]);
    table.daemon.post("/api/seats/address", json!({"address": "https://table.example/"}));
    drop(table);

    let table @ Table { daemon, port } = &Table::open(data.path());
    let shown = daemon.get("/api/seats")["seats"][2].take();
    let renewed = shown["token"].as_str().unwrap();
    assert_eq!(shown["link"], format!("https://table.example/#/seat/{renewed}"));
    assert_eq!(table.play(&tokens[1], "b8d8"), 200);
    eventually(|| daemon.actions().len() == 2);
    assert_eq!(table.play(renewed, "h14h12"), 200);
    eventually(|| daemon.actions() == ["h2h4", "b8d8", "h14h12"]);

    // A suggestion to the table is none of theirs, and nor is its computer.
    daemon.post("/api/game/suggest", json!({"action": "n8l8"}));
    eventually(|| daemon.get("/api/live")["advice"].is_object());
    let (own, theirs) = (daemon.get("/api/live"), table.ask(&tokens[2], "GET", "/api/live", json!({})).1.to_string());
    assert!(own["guests"][1]["connected"] == true && own["guests"][0]["connected"] == false);
    assert!(
        ["n8l8", "suggest", "advice\":{", own["link"]["port"].as_str().unwrap()].iter().all(|it| !theirs.contains(it))
    );

    let id = daemon.id();
    let exports = ["pgn", "json", "html", "journal"].map(|it| daemon.download(&format!("/api/games/{id}/export/{it}")));
    for kept in exports.into_iter().chain([fs::read(data.path().join("pairing")).unwrap()]) {
        assert!(tokens.iter().all(|token| !String::from_utf8_lossy(&kept).contains(token)));
    }

    // One who is following the game sees nothing of the next.
    let (_, mut stream) = request(port, "GET", "/api/events", &bearer(&tokens[0]));
    let next = daemon.post("/api/games", json!({"players": 2}));
    let mut events = String::new();
    stream.read_to_string(&mut events).unwrap();
    assert!(events.contains("referrer-policy: no-referrer") && !events.contains(next["id"].as_str().unwrap()));
    assert_eq!(tokens.map(|token| table.ask(&token, "GET", "/api/game", json!({})).0), [401; 3]);
}

#[test]
fn whoever_floods_the_port_shuts_out_only_themselves() {
    let data = tempfile::tempdir().unwrap();
    let table @ Table { daemon, port } = &Table::open(data.path());
    let (south, west) = (table.invite('s'), table.invite('w'));
    let huge = format!("{}content-length: 100000\r\n\r\n", bearer(&south));
    assert_eq!(request(port, "POST", "/api/seat/move", &huge).0, 413);
    let mut idle: Vec<TcpStream> = (0..200).map(|_| TcpStream::connect(port).unwrap()).collect();
    for headers in [String::new(), bearer(&west)] {
        assert!((0..20_000).any(|_| request(port, "GET", "/api/seat", &headers).0 == 429));
    }
    assert_eq!(idle[0].read(&mut [0]).unwrap_or(0), 0, "the oldest connection is closed");
    assert_eq!(table.play(&south, "h2h4"), 200);
    eventually(|| daemon.actions() == ["h2h4"]);
}

#[test]
fn a_stored_guest_opens_with_their_token_and_their_move() {
    let data = tempfile::tempdir().unwrap();
    let journal = include_bytes!("../samples/journal-v3-guest.journal");
    let id = rlyeh_journal::read_journal(journal).unwrap().id();
    fs::create_dir(data.path().join("games")).unwrap();
    fs::write(data.path().join(format!("games/{id}.journal")), journal).unwrap();
    fs::write(data.path().join("pairing"), include_bytes!("../samples/pairing-v2-guest")).unwrap();
    let table = Table::open(data.path());
    assert_eq!(table.ask("fe34aef2b75cbd172fbc8c2f26dd5208", "GET", "/api/seat", json!({})).1["army"], "s");
    eventually(|| table.daemon.actions() == ["h2h4"]);
}
