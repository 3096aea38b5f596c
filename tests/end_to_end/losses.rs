//! Nothing is lost in silence: not to a second sender, a damaged file or a full disk.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::program::{Daemon, eventually, run, warnings_of};

const GAME: &str = include_str!("../browser/games/middle-game.txt");
const VIRTUAL: [&str; 3] = ["--virtual", "--players", "2"];

fn files_in(folder: &Path) -> Vec<Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).filter(|path| path.is_file());
    files.map(|path| fs::read(path).unwrap()).collect()
}

#[test]
fn every_command_for_the_game_is_refused_once_what_its_sender_saw_is_gone() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    let seen = daemon.get("/api/game")["seen"].take();
    let other = daemon.import(GAME);
    daemon.post(&format!("/api/games/{other}/resume"), json!({}));
    for (route, mut body) in [
        ("undo", json!({"keep": 0})),
        ("redo", json!({})),
        ("correct", json!({"index": 0, "action": "c2c3"})),
        ("declare", json!({"action": "draw"})),
        ("promote", json!({"kind": "n"})),
        ("victim", json!({"square": "c2"})),
        ("offer", json!({"army": "s", "on": true})),
        ("adjourn", json!({})),
        ("clocks", json!({"seconds": [null, null, null, null]})),
        ("pause", json!({"on": true})),
        ("settings", json!({"names": ["Ana", "", "", ""]})),
        ("suggest", json!({})),
    ] {
        body["seen"] = seen.clone();
        let (status, reply) = daemon.try_post(&format!("/api/game/{route}"), body);
        assert_eq!((status, &reply["code"]), (409, &json!("stale")), "{route}");
    }
    assert_eq!(daemon.actions(), GAME.lines().collect::<Vec<_>>());
    daemon.post("/api/game/declare", json!({"action": "draw", "seen": daemon.get("/api/game")["seen"]}));
}

#[test]
fn a_game_keeps_its_choices_and_comments_through_each_format_and_a_branch() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    let clock = |base: u32| json!({"base_seconds": base, "increment_seconds": 3});
    let choices = json!({
        "names": ["Begoña", "", "Íñigo", ""],
        "computers": [null, null, null, "club"],
        "time_controls": [clock(600), clock(60), clock(600), null],
        "hints": ["coach", "legal", "off", "legal"],
        "dice": "table",
    });
    let id = daemon.post("/api/games", choices.clone())["id"].as_str().unwrap().to_owned();
    daemon.post("/api/game/correct", json!({"index": 0, "action": "c2c3"}));
    daemon.post(&format!("/api/games/{id}/comment"), json!({"index": 0, "text": "a {quiet} start"}));
    let branch =
        daemon.post(&format!("/api/games/{id}/branch"), json!({"actions": 1}))["id"].as_str().unwrap().to_owned();
    let copies = ["pgn", "json", "journal"]
        .map(|format| daemon.import(daemon.download(&format!("/api/games/{id}/export/{format}"))));
    for copy in copies.into_iter().chain([branch]) {
        let view = daemon.get(&format!("/api/games/{copy}"));
        assert!(choices.as_object().unwrap().iter().all(|(name, value)| view[name] == *value), "{view}");
        assert_eq!(
            (&view["moves"], &view["moves"][0]["comment"]),
            (&daemon.get("/api/game")["moves"], &json!("a {quiet} start"))
        );
    }
}

#[test]
fn damage_is_told_by_page_library_export_import_and_pull_and_the_laptop_keeps_its_whole_copy() {
    let (data, laptop) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    daemon.play("c2c3 c14c13 @e7 d2d3");
    let pull = |daemon: &Daemon| warnings_of(&["pull", &daemon.address, "--into", laptop.path().to_str().unwrap()]);
    assert_eq!(pull(&daemon), "");
    let (whole, path) = (files_in(laptop.path()).remove(0), data.path().join(format!("games/{}.journal", daemon.id())));
    drop(daemon);

    let mut bytes = fs::read(&path).unwrap();
    bytes.iter_mut().rev().take(80).for_each(|byte| *byte = 0);
    fs::write(&path, &bytes).unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    daemon.play("@k9");
    let (_, imported) = daemon.send("POST", "/api/games/import", &[], &bytes);
    let told = [
        daemon.get("/api/live")["notices"].to_string(),
        daemon.get("/api/games")["games"].to_string(),
        String::from_utf8(daemon.download(&format!("/api/games/{}/export/pgn", daemon.id()))).unwrap(),
        String::from_utf8(imported).unwrap(),
        run(&["games", &daemon.address]).unwrap(),
        warnings_of(&["export", path.to_str().unwrap()]),
        pull(&daemon),
        pull(&daemon),
    ];
    assert!(told.iter().all(|text| text.contains("the journal is damaged")), "{told:#?}");
    assert!(files_in(laptop.path()).contains(&whole));
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_nothing_still_gives_a_page_its_notice_and_downloads() {
    let (data, laptop) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    daemon.post("/api/game/declare", json!({"action": "draw"}));
    let finished = daemon.id();
    drop(daemon);
    let before = files_in(&data.path().join("games"));

    for folder in [data.path(), &data.path().join("never used")] {
        let daemon = Daemon::limited("-f 0", folder, &VIRTUAL);
        assert!(!daemon.download("/").is_empty() && daemon.get("/api/live")["notices"][0]["code"] == "disk");
        assert_eq!(daemon.try_post("/api/games", json!({})).0, 507);
        assert_eq!(daemon.send("POST", "/api/games/import", &[], b"c2c3 *\nd2d3 *").0, 507);
        assert_eq!(warnings_of(&["pull", &daemon.address, "--into", laptop.path().to_str().unwrap()]), "");
        if folder == data.path() {
            assert!(daemon.download(&format!("/api/games/{finished}/export/actions")).ends_with(b"draw\n"));
        }
    }
    assert_eq!(files_in(&data.path().join("games")), before);
}

#[test]
fn a_pause_outlives_the_daemon_and_computers_play_with_no_page_open() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    daemon.post("/api/game/pause", json!({"on": true}));
    daemon.post("/api/game/settings", json!({"computers": ["beginner", null, "beginner", null]}));
    drop(daemon);
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    assert_eq!(daemon.get("/api/live")["board"]["phase"], "paused");
    daemon.post("/api/game/pause", json!({"on": false}));
    eventually(|| daemon.actions().len() == 2);
}

#[test]
fn the_kept_trace_replays_to_the_game_across_a_restart_and_requests() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    daemon.play("c2c3 c14c13");
    daemon.post("/api/roll", json!({"dice": [2, 2, 2, 2]}));
    drop(daemon);
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    daemon.play("@e5 d2d4");
    daemon.post("/api/game/correct", json!({"index": 3, "action": "d2d3"}));
    daemon.post("/api/virtual/tidy", json!({}));
    daemon.play("d14d12");
    daemon.post("/api/game/declare", json!({"action": "resign-n"}));
    let trace = data.path().join(format!("games/{}.trace", daemon.id()));
    assert_eq!(run(&["replay", trace.to_str().unwrap()]).unwrap(), "c2c3\nc14c13\n@e5\nd2d3\nd14d12\nresign-n\n");
}

#[test]
fn a_pull_mends_the_laptops_files_and_leaves_a_persons_notes() {
    let (data, laptop) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    let id = daemon.import(format!("[Date \"2026.10.31\"]\n{GAME}"));
    let pull = || run(&["pull", &daemon.address, "--into", laptop.path().to_str().unwrap()]).unwrap();
    pull();
    let paths = [format!("2026-10-31_{id}.pgn"), format!("journals/{id}.journal")].map(|it| laptop.path().join(it));
    let spoilers: [fn(&mut Vec<u8>); 3] = [Vec::clear, |bytes| bytes[40] ^= 1, |bytes| bytes[200..300].fill(0)];
    for (path, spoil) in paths.iter().flat_map(|path| spoilers.map(|spoil| (path, spoil))) {
        let sound = fs::read(path).unwrap();
        let mut spoilt = sound.clone();
        spoil(&mut spoilt);
        fs::write(path, spoilt).unwrap();
        pull();
        assert!(fs::read(path).unwrap() == sound, "{}", path.display());
    }
    let annotated = format!("[Annotator \"Ana\"]\n{}", fs::read_to_string(&paths[0]).unwrap());
    fs::write(&paths[0], &annotated).unwrap();
    pull();
    assert_eq!(fs::read_to_string(&paths[0]).unwrap(), annotated);
}

#[test]
fn an_import_or_a_branch_that_is_sent_twice_is_stored_once() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    let id = daemon.import(GAME);
    let branch = || daemon.post(&format!("/api/games/{id}/branch"), json!({"actions": 4}))["id"].take();
    assert_eq!((daemon.import(GAME), branch()), (id.clone(), branch()));
    assert_eq!(daemon.import(daemon.download(&format!("/api/games/{id}/export/pgn"))), id);
    assert_eq!(daemon.get("/api/games")["games"].as_array().unwrap().len(), 3);
    daemon.post(&format!("/api/games/{id}/comment"), json!({"index": 0, "text": "changed"}));
    assert_ne!(daemon.import(GAME), id);
}

#[test]
fn a_pull_mends_a_journal_that_was_cut_at_a_lines_end() {
    let (data, laptop) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    let id = daemon.import(GAME);
    let pull = || warnings_of(&["pull", &daemon.address, "--into", laptop.path().to_str().unwrap()]);
    let (path, stored) = (data.path().join(format!("games/{id}.journal")), || daemon.get(&format!("/api/games/{id}")));
    let whole = (pull(), stored()["moves"].take());
    fs::write(&path, fs::read_to_string(&path).unwrap().split_inclusive('\n').take(4).collect::<String>()).unwrap();
    assert!(stored()["problem"].as_str().unwrap().contains("gone from its end") && stored()["moves"] != whole.1);
    assert!(pull().contains("has been mended") && stored()["moves"] == whole.1);
}

#[cfg(unix)]
#[test]
fn a_daemon_that_was_frozen_for_longer_than_the_mover_had_gives_no_flag() {
    let data = tempfile::tempdir().unwrap();
    let daemon = Daemon::start(data.path(), &VIRTUAL);
    daemon.post("/api/games", json!({"players": 2, "time_controls": [{"base_seconds": 600}, null, null, null]}));
    eventually(|| daemon.get("/api/live")["running"] == "s");
    let signal = |name: &str| {
        std::process::Command::new("sh").args(["-c", &format!("kill {name} {}", daemon.child.id())]).status().unwrap()
    };
    daemon.post("/api/game/clocks", json!({"seconds": [3, null, null, null]}));
    signal("-STOP");
    std::thread::sleep(std::time::Duration::from_secs(4));
    signal("-CONT");
    eventually(|| daemon.get("/api/live")["held"] == true);
    assert!(daemon.actions().is_empty() && daemon.get("/api/live")["running"].is_null());
}
