use rlyeh_rules::Position;
use serde_json::json;

use crate::program::{Daemon, eventually, run, run_with};

#[test]
fn the_rules_commands_print_what_the_contract_says() {
    assert_eq!(run(&["position", "--players", "2"]).unwrap().trim(), Position::two_players().to_string());
    assert_eq!(run(&["--players", "2", "moves", "c2c3", "c14c13"]).unwrap().lines().count(), 121);
    assert_eq!(run(&["moves", "--players", "2", "resign-s"]).unwrap(), "");
    assert_eq!(run(&["perft", "2"]).unwrap().trim(), Position::four_players().perft(2).to_string());
    let best = run(&["best", "--ms", "30", "c2c3"]).unwrap();
    assert!(run(&["moves", "c2c3"]).unwrap().lines().any(|legal| legal == best.trim()));
    assert!(run(&["--version"]).unwrap().starts_with("rlyeh ") && run(&["--help"]).unwrap().contains("replay"));
}

#[test]
fn every_error_names_its_cause() {
    let no_cthulhu = Position::two_players().to_string().replace("7,@,7", "15");
    for (arguments, input, cause) in [
        (
            &["position", "c2c3", "c3c4"][..],
            "",
            "action 2, c3c4, is illegal: the piece on c3 is South's, and it is West's turn",
        ),
        (&["position", "--players", "2", "draw", "c2c3"], "", "the game is over"),
        (&["moves", "z9"], "", "looks like i1j3"),
        (&["perft", "1", "--position", &no_cthulhu], "", "Cthulhu (@) is not on the board"),
        (&["moves", "--players", "5"], "", "seats"),
        (&["best", "--players", "2", "c2c3", "c14c13"], "", "Cthulhu's turn"),
        (&["replay", "no such file"], "", "cannot read no such file"),
        (&["replay", "-"], "# fine\n10 -h2\n5 +h4\n", "line 3: the time goes back"),
        (&["replay", "-"], "10 roll 1 2 3 7\n", "line 1: a roll is four dice"),
        (&["replay", "-"], "version 3\n", "update rlyeh"),
        (&["export", "-"], "c2c3\nc3c4\n", "line 2"),
        (&["dice", "read", "-"], "no picture", "cannot read dice"),
        (&["serve", "--settings", "no such file"], "", "cannot use the settings"),
    ] {
        let error = run_with(arguments, input.as_bytes()).unwrap_err();
        assert!(error.contains(cause), "{arguments:?}: {error}");
    }
}

#[test]
fn flags_give_a_start_to_a_file_that_has_none() {
    let listed = run_with(&["export", "-", "--players", "2", "--format", "actions"], b"c2c3\nc14c13\n").unwrap();
    assert_eq!(listed, format!("position {}\nc2c3\nc14c13\n", Position::two_players()));
    assert_eq!(
        run_with(&["replay", "-", "--players", "2"], b"1 -c2\n900 +c3\n2000 -c14\n2900 +c13\n").unwrap(),
        "c2c3\nc14c13\n"
    );
}

#[test]
fn the_sample_traces_of_each_version_replay() {
    let replayed = |trace: &str| run_with(&["replay", "-"], trace.as_bytes()).unwrap().replace('\n', " ");
    assert_eq!(replayed(include_str!("../samples/trace-v1.trace")), "d14d15n m7m6 @e5 e1f1 m8l8 resign-s ");
    assert_eq!(replayed(include_str!("../samples/trace-v1-buttons.trace")), "d14d15r resign-n ");
    assert_eq!(replayed(include_str!("../samples/trace-v2.trace")), "d14d15r draw ");
}

#[test]
fn a_simulation_shows_the_table_through_requests_presses_and_a_host_that_was_off() {
    let lines = "0 look\n100 -c2\n600 +c3\n2000 host off\n3000 -c14\n3500 +c13\n6000 look\n7000 host on\n8000 look\n\
        9000 +b2\n9150 -b2\n10000 look\n11000 keep 1 d14d13\n11000 look\n99999999999 declare resign-s\n99999999999 look\n";
    let simulate = || run_with(&["simulate", "--players", "2", "--seed", "4"], lines.as_bytes()).unwrap();
    let looks: Vec<serde_json::Value> = simulate().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let shown = |field: &str| json!(looks.iter().map(|look| look.pointer(field)).collect::<Vec<_>>());
    assert_eq!(shown("/live/link/in_step"), json!([true, false, true, true, true, true]));
    assert_eq!(shown("/actions/1"), json!([null, null, "c14c13", "c14c13", "d14d13", "d14d13"]));
    assert_eq!((&looks[3]["live"]["roll"]["way"], &looks[5]["actions"][2]), (&json!("seeded"), &json!("resign-s")));
    assert_eq!(simulate(), simulate());
    assert!(
        run_with(&["simulate"], b"5 look\n6 host away\n")
            .unwrap_err()
            .contains("line 2: the host is switched on or off")
    );
}

#[test]
fn a_simulation_shows_the_leds_through_a_power_cut_and_keeps_the_game_before() {
    let lines = "100 -c2\n600 +c3\n2000 host off\n3000 -c14\n3400 look\n3500 +c14\n4000 host on\n5000 board off\n\
        6000 -d14\n6500 +d13\n8000 look\n9000 board on\n12000 look\n13000 -d13\n13500 +d14\n14500 pause on\n15000 resume d2d3\n18000 look\n";
    let printed = run_with(&["simulate", "--players", "2"], lines.as_bytes()).unwrap();
    let looks: Vec<serde_json::Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let shown = |field: &str| json!(looks.iter().map(|look| look.pointer(field)).collect::<Vec<_>>());
    assert_eq!((&looks[0]["leds"]["c12"], &looks[1]["leds"]), (&json!("#007400"), &json!({})));
    assert_eq!(looks[2]["live"]["board"]["put"], json!(["d14"]));
    assert_eq!(shown("/actions"), json!([["c2c3"], ["c2c3"], ["c2c3"], ["d2d3"]]));
    assert_eq!(shown("/previous"), json!([null, null, null, ["c2c3"]]));
}

#[test]
fn a_simulations_seed_decides_the_dice_that_the_board_rolls_with_no_host() {
    let lines = "1 host off\n100 -c2\n600 +c3\n3000 -c14\n3500 +c13\n9000 +b2\n9150 -b2\n10000 host on\n12000 look\n";
    let roll = |seed| {
        let look = run_with(&["simulate", "--players", "2", "--seed", seed], lines.as_bytes()).unwrap();
        serde_json::from_str::<serde_json::Value>(&look).unwrap()["live"]["roll"]["dice"].take()
    };
    assert!(roll("1").is_array() && roll("1") == roll("1") && roll("1") != roll("2"));
}

#[test]
fn dice_differ_unless_they_are_seeded() {
    let rolls = |seed: &[&str]| run(&[&["dice", "roll", "--count", "20"], seed].concat()).unwrap();
    assert!(rolls(&[]).lines().all(|line| line.split(' ').filter(|die| ("1"..="6").contains(die)).count() == 4));
    assert_ne!(rolls(&[]), rolls(&[]));
    assert_eq!(rolls(&["--seed", "5"]), rolls(&["--seed", "5"]));
}

#[test]
fn pull_copies_new_games_follows_a_live_one_and_keeps_what_was_edited() {
    let (data, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let daemon = Daemon::start(data.path(), &["--virtual", "--players", "2"]);
    daemon.post("/api/game/settings", json!({"names": ["../../x", "", "", ""]}));
    daemon.play("c2c3");
    let pull = ["pull", &daemon.address, "--into", home.path().to_str().unwrap()];
    let files = || {
        let mut paths: Vec<_> = std::fs::read_dir(home.path())
            .unwrap()
            .map(|file| file.unwrap().path())
            .filter(|path| path.is_file())
            .collect();
        paths.sort();
        paths
    };
    run(&pull).unwrap();
    let [pgn] = &files()[..] else { panic!("{:?}", files()) };
    std::fs::write(pgn, "my notes").unwrap();
    run(&pull).unwrap();
    assert_eq!(std::fs::read_to_string(pgn).unwrap(), "my notes");

    std::thread::scope(|scope| {
        let following = scope.spawn(|| run(&[&pull[..], &["--follow"]].concat()));
        daemon.play("c14c13");
        eventually(|| std::fs::read_to_string(pgn).is_ok_and(|text| text.contains("c13")));
        daemon.post("/api/game/declare", json!({"action": "resign-n"}));
        following.join().unwrap().unwrap();
    });
    assert!(
        run(&["export", pgn.to_str().unwrap(), "--format", "actions"]).unwrap().ends_with("c2c3\nc14c13\nresign-n\n")
    );
    assert_eq!((files().len(), std::fs::read_to_string(&files()[0]).unwrap().as_str()), (2, "my notes"));

    for listed in [run(&["games", &daemon.address]), run(&["games", "--data", data.path().to_str().unwrap()])] {
        assert!(listed.unwrap().lines().nth(1).unwrap().ends_with("3  South wins  ../../x, North"));
    }
}

#[test]
fn two_daemons_cannot_share_a_folder() {
    let data = tempfile::tempdir().unwrap();
    let _first = Daemon::start(data.path(), &["--virtual"]);
    let second = run(&["serve", "--virtual", "--listen", "127.0.0.1:0", "--data", data.path().to_str().unwrap()]);
    assert!(second.unwrap_err().contains("another rlyeh daemon is using"));
}
