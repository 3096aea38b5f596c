use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rlyeh_game::{Throw, TimeControl, readable};
use rlyeh_log::DiceWay;
use rlyeh_notation::{MAX_FILE_BYTES, MAX_GAMES, read_games};
use rlyeh_render::Format;
use rlyeh_rules::Roll;

use crate::games::{random_game, read_one, text};

/// South has a pawn on b11 and a bishop that can both take on c12, two knights that reach e5, and both castlings.
const STUDY: &str = "position 7,nK,7/4,sP,10/15/2,nP,12/1,sP,1,sB,11/15/15/7,@,7/15/15/15/2,sN,3,sN,8/15/15/2,sR,4,sK,4,sR,2 s sn c1,m1 - 0 9\n";

fn actions(text: &str) -> String {
    read_one(text).plies.iter().map(|ply| ply.action.to_string()).collect::<Vec<_>>().join(" ")
}

fn error(text: &str) -> String {
    read_games(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn moves_are_read_as_people_type_them() {
    for (meant, ways) in [
        ("h1k1", &["O-O", "0-0", "o-o", "0–0+", "Kk1", "H1K1", "h1 k1", "Kh1 - k1"][..]),
        ("h1e1", &["O-O-O", "0-0-0", "ooo"]),
        ("c4e5", &["Nce5", "nce5", "NCE5", "Nc4-e5!?", "c4–e5", "C4e5", "nc4e5"]),
        ("b11c12", &["bxc12", "bc12", "b11xPc12", "b11×c12", "Pxc12", "b11 x c12"]),
        ("d11c12", &["Bxc12", "Bc12", "bdxc12"]),
        ("d11e10", &["be10", "BE10"]),
        ("e14e15m", &["e15=M", "e15m", "E14-E15(M)", "e14e15/m#"]),
        ("resign-s", &["resign-s", "Resign-South"]),
    ] {
        for way in ways {
            assert_eq!(actions(&format!("{STUDY}{way}")), meant, "{way}");
        }
    }
    assert_eq!(actions("1.h4 d8, Ne13; fine\nl3 @ H9 $1 2) Sh5\n-- \nAna"), "h2h4 b8d8 d15e13 n3l3 @h9 h4h5");
}

#[test]
fn a_bad_move_is_reported_with_its_line_round_and_reason() {
    for (word, reason) in [
        ("Ne5", "it is ambiguous: write Nc4-e5 or Ng4-e5"),
        ("BXC12", "it is ambiguous: write b11xc12 or Bd11xc12"),
        ("B11c12", "it is ambiguous"),
        ("e15", "the pawn promotes on e15"),
        ("Qc4e5", "the letter does not name the piece on c4"),
        ("c4c6", "a knight leaps"),
        ("Qe5", "no such piece of South's can go to e5"),
        ("hello", "this is no move"),
        ("c4z9", "a square is a file from a to o"),
        ("@h8", "it is South's turn"),
    ] {
        let error = error(&format!("A title\n{STUDY}\n{word}"));
        assert!(error.starts_with(&format!("line 4, round 9: {word}: ")) && error.contains(reason), "{error}");
    }
    let json = text(&read_one("h2h4 b8d8"), Format::Json).replace("b8d8", "b8e8");
    let line = json.lines().position(|line| line.contains("b8e8")).unwrap() + 1;
    assert!(error(&json).starts_with(&format!("line {line}, round 1: b8e8: ")));
}

#[test]
fn broken_files_name_the_cause() {
    for (text, cause) in [
        ("h2z4\nb8d8", "line 1, round 1: h2z4"),
        ("1. hello there", "holds no game"),
        ("1. hello d8 h12 l8 @h8\n2. h4", "line 1, round 1: hello"),
        ("h2h4 {open\n\n", "line 1: a comment's { has no }"),
        ("[South \"Ana\n[West \"Bo\"]", "line 1: the tag South does not end"),
        ("\nposition 15/15 s sn - - 0 1\nh2h4", "line 2: the board has 15 ranks"),
        ("[RlyehPgn \"3\"]", "version 3"),
        ("{\"format\": \"rlyeh-game\", \"version\": 3}", "version 3"),
        ("{\"format\": \"rlyeh-game\", \"version\": 1", "the JSON is not a game"),
        ("[Players \"2\"] h4 h12 @h9 {[%dice 1 1 1 1]}", "round 1: @h9: its dice give c3"),
        ("[Players \"2\"] h4 h12 @h9 {[%dice 7 1 3 4]}", "a die shows 1 to 6"),
        ("h4 {[%clk soon]}", "a clock time looks like"),
        ("draw\nh2h4", "line 2, round 1: h2h4: the game is over"),
        ("\u{89}PNG\0\0\0\r", "not plain text"),
    ] {
        assert!(error(text).contains(cause), "{text}: {}", error(text));
    }
    assert_eq!(read_games(&vec![b' '; MAX_FILE_BYTES + 1]).unwrap_err().reason(), "file.too-large");
    assert_eq!(read_games("h4 *\n".repeat(MAX_GAMES + 1).as_bytes()).unwrap_err().reason(), "file.too-many-games");
    assert_eq!(read_games("[a \"\"]".repeat(300_001).as_bytes()).unwrap_err().reason(), "file.too-many-tags");
}

#[test]
fn titles_notes_and_variations_are_passed_over() {
    for title in
        ["Game 3", "Draw at the club", "1. Friday's game", "Position after dinner", "# notes", "[draft]", "2026-02-03"]
    {
        assert_eq!(
            actions(&format!("{title}\n\n[Event \"x\"]\n\n1. h4 (1. g4 {{)}} (i4)) d8 *\nBye, Ana")),
            "h2h4 b8d8"
        );
        assert_eq!(actions(&format!("{title}\nh2h4\n")), "h2h4", "{title}");
    }
    let game = read_one(
        "[south “Ana \"the Bold\"”]\n[Players \"2\"]\n{\"Go\" first} h4 {[%eval 1] ok} h12 @h8 {[%dice 3461]}",
    );
    assert_eq!((&*game.details.players[0], &*game.details.comment), ("Ana \"the Bold\"", "\"Go\" first"));
    assert_eq!(game.plies[0].comment, "[%eval 1] ok");
    assert_eq!(game.plies[2].throw, Some(Throw::of(Roll::new([3, 4, 6, 1]).unwrap(), DiceWay::Typed)));
}

#[test]
fn a_date_is_a_day_of_the_calendar_or_stays_as_text() {
    for (written, day) in [
        ("2024.02.29", Some("2024-02-29")),
        ("2026/2/3", Some("2026-02-03")),
        ("2026.02.29", None),
        ("2026.02.31", None),
        ("03.02.26", None),
        ("31/10/2026", Some("2026-10-31")),
        ("10/31/2026", Some("2026-10-31")),
        ("5.5.2026", Some("2026-05-05")),
        ("03/04/2026", None),
    ] {
        let details = read_one(format!("[Date \"{written}\"] h4")).details;
        assert_eq!(
            (details.date.map(|date| date.to_string()).as_deref(), details.tags.len()),
            (day, usize::from(day.is_none())),
            "{written}"
        );
    }
    let json = text(&read_one("[Date \"2026.02.28\"] h4"), Format::Json).replace("02-28", "02-31");
    assert_eq!(read_one(json).details.tags, [("Date".into(), "2026-02-31".into())]);
}

#[test]
fn a_time_control_is_read_as_people_type_it_or_stays_as_text() {
    let control =
        |base_seconds, increment_seconds| Some(TimeControl { base_seconds, increment_seconds, delay_seconds: 0 });
    let read = |tags: &str| read_one(format!("[Players \"2\"] {tags} h4")).details;
    assert_eq!(read("[timecontrol \"600\"]").time_controls, [control(600, 0), None, control(600, 0), None]);
    let handicap = read("[NorthTimeControl \"60 + 1\"] [TimeControl \"300+2\"]");
    assert_eq!((handicap.time_controls, handicap.tags), ([control(300, 2), None, control(60, 1), None], vec![]));
    for other in ["40/9000", "0+0", "-"] {
        let details = read(&format!("[TimeControl \"{other}\"]"));
        assert_eq!((details.time_controls, details.tags.len()), ([None; 4], 1));
    }
}

#[test]
fn several_games_are_told_apart_with_or_without_end_marks() {
    let games = [random_game(1, 20), random_game(2, 0), random_game(3, 30)];
    for format in [Format::Pgn, Format::Json] {
        let joined: String = games.iter().map(|game| format!("\u{feff}{}", text(game, format))).collect();
        assert_eq!(read_games(joined.as_bytes()).unwrap(), games);
    }
    for text in
        ["[A \"1\"] h4 [A \"2\"] g4", "1. h4 d8 h12 l8 @h8\n1. g4", &format!("{STUDY}O-O\n{STUDY}O-O"), "h4 1-0 g4"]
    {
        assert_eq!(read_games(text.as_bytes()).unwrap().len(), 2, "{text}");
    }
}

#[test]
fn every_legal_move_is_read_back_in_either_case() {
    for seed in 0..4 {
        for position in random_game(seed, 400).positions().unwrap().into_iter().step_by(25) {
            position.for_each_action(|action| {
                let written = readable(&position, action);
                for word in [written.to_lowercase(), written.to_uppercase(), action.to_string().to_uppercase(), written]
                {
                    assert_eq!(actions(&format!("position {position}\n{word}")), action.to_string(), "{word}");
                }
            });
        }
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_legal_game() {
    let random = &mut StdRng::seed_from_u64(5);
    let scraps =
        ["[", "]", "{", "}", "\"", "\\", "(", "\\u", "é", "position ", "x", "@", "[%", "0", "\n", "*", ".", "=", ""];
    for format in [Format::Pgn, Format::Json, Format::Actions] {
        let whole = text(&random_game(1, 12), format).into_bytes();
        for _ in 0..3000 {
            let (mut bytes, at) = (whole.clone(), random.random_range(0..whole.len()));
            bytes.splice(at..whole.len().min(at + random.random_range(0..4)), scraps.choose(random).unwrap().bytes());
            assert!(read_games(&bytes).iter().flatten().all(|game| game.final_position().is_ok()));
        }
    }
}
