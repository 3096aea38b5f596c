use rlyeh_notation::read_games;
use rlyeh_render::Format;

use crate::games::{read_one, text};

const ROUND: &str = "1. h4 d8 h12 l8 @h12";

#[test]
fn a_sides_win_on_points_is_told() {
    let game = read_one(format!("[Rules \"teams, rounds=1\"] {ROUND}"));
    let pgn = text(&game, Format::Pgn);
    for told in
        ["[Result \"West and East win\"]", "[Termination \"points\"]", "[%points South and North 96, West and East 98]"]
    {
        assert!(pgn.contains(told), "{pgn}");
    }
    let html = text(&game, Format::Html);
    assert!(html.contains("Round limit:") && html.contains("Teams:") && !html.contains("Truce:"));
    assert!(html.contains("West and East win (points)") && html.contains("Castigator"));
}

#[test]
fn rules_that_cannot_be_meant_are_refused() {
    let start = read_one("[Rules \"truce\"]").start;
    for (file, cause) in [
        ("[Rules \"truce,rounds=3O\"]".to_owned(), "from 1 to 999"),
        ("[Rules \"teams\"] [Players \"3\"]".to_owned(), "needs all four"),
        (format!("[Rules \"teams\"] [Position \"{start}\"]"), "the position has the house rules truce"),
        ("\n[Rules \"team play\"] h4".to_owned(), "line 2: [Rules \"team play\"]: house rule 1 is none of"),
        ("[Reglas \"tregua\"] h4".to_owned(), "line 1: "),
        ("Friday\nHouse rules: no mages\n1. h4".to_owned(), "line 2: "),
        (format!("position {start},peace\nh2h4"), "house rule 2"),
        (format!("position {start}\ni1l7"), "the truce forbids"),
    ] {
        let why = read_games(file.as_bytes()).unwrap_err().to_string();
        assert!(why.contains(cause), "{file}: {why}");
    }
    let of_release_1 = read_one("[RlyehPgn \"1\"] [Rules \"FIDE\"] h4");
    assert_eq!(read_one(text(&of_release_1, Format::Pgn)).details.tags, [("OtherRules".into(), "FIDE".into())]);
}
