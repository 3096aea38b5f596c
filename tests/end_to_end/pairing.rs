//! With `trust_loopback = false`, the tests are strangers like any phone.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};

use crate::program::{Daemon, eventually, run};

const RELEASE_1_TOKEN: &str = "000102030405060708090a0b0c0d0e0f";

fn distrustful(data: &Path) -> Daemon {
    let settings = data.join("settings.toml");
    fs::write(&settings, "trust_loopback = false").unwrap();
    Daemon::start(data, &["--virtual", "--players", "2", "--settings", settings.to_str().unwrap()])
}

fn paired_by_release_1() -> (Daemon, tempfile::TempDir) {
    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("pairing"), include_bytes!("../samples/pairing-v1")).unwrap();
    (distrustful(data.path()), data)
}

fn with_token(daemon: &Daemon, token: &str, method: &str, path: &str, body: Value) -> (u16, Value) {
    let (status, reply) =
        daemon.send(method, path, &[("cookie", &format!("rlyeh={token}"))], body.to_string().as_bytes());
    (status, serde_json::from_slice(&reply).unwrap())
}

fn is_let_in(daemon: &Daemon, token: &str) -> bool {
    match with_token(daemon, token, "POST", "/api/game/settings", json!({})).0 {
        200 => true,
        401 => false,
        other => panic!("{other}"),
    }
}

/// Asks to be paired, has the players do something, and gives the token.
fn knock(daemon: &Daemon, players: impl FnOnce(&Value)) -> String {
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| daemon.cookie_from("POST", "/api/pairing"));
        eventually(|| daemon.get("/api/live")["pairing"].is_object());
        players(&daemon.get("/api/live")["pairing"]["number"]);
        waiting.join().unwrap()
    })
}

#[test]
fn a_press_of_go_lets_nobody_in_but_a_paired_device_can() {
    let (daemon, _data) = paired_by_release_1();
    let token = knock(&daemon, |number| {
        let post = |token, path, body| with_token(&daemon, token, "POST", path, body).0;
        assert_eq!(post(RELEASE_1_TOKEN, "/api/virtual/press", json!({"site": "b2"})), 200);
        assert_eq!(post("", "/api/pairing", json!({})), 409);
        assert_eq!(post("", "/api/pairing/admit", json!({"number": number})), 401);
        assert_eq!(post(RELEASE_1_TOKEN, "/api/pairing/admit", json!({"number": 1})), 409);
        assert_eq!(&daemon.get("/api/live")["pairing"]["number"], number);
        assert_eq!(post(RELEASE_1_TOKEN, "/api/pairing/admit", json!({"number": number})), 200);
    });
    assert!(token != RELEASE_1_TOKEN && is_let_in(&daemon, &token));
    eventually(|| daemon.get("/api/live")["pairing"].is_null());
}

#[test]
fn each_device_has_its_own_token_which_outlives_a_restart_until_it_is_revoked() {
    let (daemon, data) = paired_by_release_1();
    let [first, second] = [(); 2].map(|()| daemon.cookie_from("GET", &format!("/pair?token={RELEASE_1_TOKEN}")));
    assert_eq!(
        (daemon.send("GET", "/pair?token=00", &[], b"").0, &daemon.get("/api/pairing")["devices"]),
        (403, &json!([]))
    );
    let listed = with_token(&daemon, &first, "GET", "/api/pairing", json!({})).1;
    assert!([&first, &second].iter().all(|token| !listed.to_string().contains(*token)));
    let shown = listed["link"].as_str().unwrap().rsplit('=').next().unwrap().to_owned();
    drop(daemon);

    let daemon = distrustful(data.path());
    let tokens = [RELEASE_1_TOKEN, &shown, &first, &second];
    let stored = fs::read_to_string(data.path().join("pairing")).unwrap();
    assert!(tokens.iter().all(|token| is_let_in(&daemon, token) && !stored.contains(token)));
    let revoke = format!("/api/devices/{}", listed["devices"][1]["id"].as_str().unwrap());
    assert_eq!(with_token(&daemon, &first, "DELETE", &revoke, json!({})).0, 200);
    assert_eq!(tokens.map(|token| daemon.send("GET", &format!("/pair?token={token}"), &[], b"").0), [403; 4]);
    drop(daemon);

    let daemon = distrustful(data.path());
    assert_eq!(tokens.map(|token| is_let_in(&daemon, token)), [false, false, true, false]);
    if cfg!(target_os = "linux") {
        let invitation = run(&["pair", &daemon.address]).unwrap();
        assert!(is_let_in(&daemon, invitation.lines().next().unwrap().rsplit('=').next().unwrap()));
    }
}

#[test]
fn a_request_that_a_proxy_has_passed_on_is_not_the_owners() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &["--virtual"]);
    let status = |header| daemon.send("POST", "/api/game/settings", &[header], b"").0;
    assert_eq!([("accept", "*/*"), ("x-forwarded-for", "::1"), ("forwarded", "for=_a")].map(status), [200, 401, 401]);
}

#[test]
fn what_was_removed_or_deleted_is_for_paired_devices_only() {
    let (daemon, _data) = paired_by_release_1();
    let owner = |method, path: &str, body| with_token(&daemon, RELEASE_1_TOKEN, method, path, body);
    let id = daemon.id();
    owner("POST", "/api/game/correct", json!({"index": 0, "action": "c2c3"}));
    for text in ["a secret", "a remark"] {
        assert_eq!(owner("POST", &format!("/api/games/{id}/comment"), json!({"index": 0, "text": text})).0, 200);
    }
    let (journal, cookie) = (format!("/api/games/{id}/export/journal"), format!("rlyeh={RELEASE_1_TOKEN}"));
    let says = |headers: &[(&str, &str)]| {
        let text = String::from_utf8(daemon.send("GET", &journal, headers, b"").1).unwrap();
        ["a secret", "a remark"].map(|words| text.contains(words))
    };
    assert_eq!([says(&[]), says(&[("cookie", &cookie)])], [[false, true], [true, true]]);
    for path in ["/api/games?deleted", &format!("/api/games/{id}/export/trace")] {
        let status = |headers: &[(&str, &str)]| daemon.send("GET", path, headers, b"").0;
        assert_eq!([status(&[]), status(&[("cookie", &cookie)])], [401, 200]);
    }
}

#[test]
fn a_revoked_device_stops_seeing_a_private_table() {
    let data = tempfile::tempdir().unwrap();
    let settings = data.path().join("settings.toml");
    fs::write(&settings, "trust_loopback = false\nprivate = true").unwrap();
    fs::write(data.path().join("pairing"), include_bytes!("../samples/pairing-v1")).unwrap();
    let daemon = Daemon::start(data.path(), &["--virtual", "--settings", settings.to_str().unwrap()]);
    let mut viewer = TcpStream::connect(&daemon.address).unwrap();
    write!(viewer, "GET /api/events HTTP/1.0\r\nhost: localhost\r\ncookie: rlyeh={RELEASE_1_TOKEN}\r\n\r\n").unwrap();
    let mut events = BufReader::new(viewer).lines().map(Result::unwrap).filter(|line| line.starts_with("event: "));
    assert_eq!(events.next().unwrap(), "event: game");
    assert_eq!(with_token(&daemon, RELEASE_1_TOKEN, "DELETE", "/api/devices/link", json!({})).0, 200);
    assert!(events.all(|event| event != "event: beat"));
}

#[test]
fn a_lost_or_damaged_pairing_file_is_told_and_a_later_releases_is_left_alone() {
    for (text, told, device_stays) in [
        (None, "is lost", false),
        (Some("rlyeh-pairing 1\nnonsense\n"), "is damaged", true),
        (Some("rlyeh-pairing 9\n?\n"), "left alone", false),
    ] {
        let (daemon, data) = paired_by_release_1();
        assert_eq!(daemon.get("/api/live")["notices"], json!([]));
        drop(daemon);
        let path = data.path().join("pairing");
        fs::write(data.path().join("devices"), include_bytes!("../samples/devices-v1")).unwrap();
        text.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)).unwrap();
        let daemon = distrustful(data.path());
        assert!(daemon.get("/api/live")["notices"].to_string().contains(told), "{told}");
        assert_eq!(
            [RELEASE_1_TOKEN, "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"].map(|token| is_let_in(&daemon, token)),
            [false, device_stays]
        );
        assert_eq!(fs::read_to_string(&path).ok().as_deref() == text, told == "left alone");
    }
}

#[test]
fn devices_that_any_release_has_paired_stay_paired() {
    let release_2: &[(&str, &[u8])] =
        &[("pairing", include_bytes!("../samples/pairing-v1")), ("devices", include_bytes!("../samples/devices-v1"))];
    for files in [release_2, &[("pairing", include_bytes!("../samples/pairing-v2"))]] {
        let data = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(data.path().join(name), bytes).unwrap());
        for _ in 0..2 {
            let daemon = distrustful(data.path());
            assert!([RELEASE_1_TOKEN, "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"].iter().all(|it| is_let_in(&daemon, it)));
            assert!(!data.path().join("devices").exists() && daemon.get("/api/live")["notices"] == json!([]));
        }
    }
}
