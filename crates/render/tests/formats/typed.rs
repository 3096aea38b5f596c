//! Moves as people type them: other letters, figurines, marks and variations.

use rlyeh_notation::read_games;
use rlyeh_render::Format;

use crate::games::{read_one, text};

fn actions(text: &str) -> String {
    read_one(text).actions().map(|action| action.to_string()).collect::<Vec<_>>().join(" ")
}

fn error(text: &str) -> String {
    read_games(text.as_bytes()).unwrap_err().to_string()
}

const PROMOTES: &str = "position 7,nK,7/4,sP,10/15/15/15/15/15/7,@,7/15/15/15/15/15/15/7,sK,7 s sn - - 0 9\n";

#[test]
fn a_spanish_move_never_passes_for_a_pawns() {
    for word in ["Dd4", "dd4", "DD4"] {
        let why = error(&format!("1. {word}"));
        assert!(["ambiguous", "d2-d4", "Qg1-d4", "[Letters \"es\"]"].iter().all(|part| why.contains(part)), "{why}");
    }
    assert!(error("1. Cj3").contains("it is Nk1-j3 in Spanish letters"));
    assert!(error("1. Dd3").contains("for the pawn, write d2-d3"));
    assert_eq!(actions("1. D2d4"), "d2d4");
}

#[test]
fn the_letters_tag_reads_spanish() {
    let game = "1. Dd4 Cc13 @h8 2. c4 l12 @h8 3. Tc2 Am13 @h8 4. Rg1";
    assert_eq!(
        actions(&format!("[Letters \"es\"] [Players \"2\"] {game}")),
        "g1d4 d15c13 @h8 c2c4 l14l12 @h8 c1c2 k15m13 @h8 h1g1"
    );
    for (word, kind) in
        [("e15=D", 'q'), ("e15=C", 'n'), ("e15=G", 'c'), ("e15T", 'r'), ("e14e15r", 'r'), ("e15=♘", 'n')]
    {
        assert_eq!(actions(&format!("[Letters \"ES\"]\n{PROMOTES}{word}")), format!("e14e15{kind}"), "{word}");
    }
    assert!(error("[Letters \"fr\"] 1. Cj3").contains("must be \"en\" or \"es\""));
}

#[test]
fn no_game_of_a_file_is_skipped() {
    let games = read_games("1. h4 *\n\n1. ♘j3 ♞\u{fe0e}c6 *\n\n1. g4 *".as_bytes()).unwrap();
    assert_eq!(games.iter().map(|game| game.plies.len()).collect::<Vec<_>>(), [1, 2, 1]);
    for foreign in ["1. Кj3", "1. Tc2", "1. Zj3"] {
        assert!(error(&format!("1. h4 *\n{foreign} *\n1. g4 *")).starts_with("line 2, round 1"), "{foreign}");
    }
}

#[test]
fn marks_are_read_however_they_are_written_and_kept() {
    for (written, marks) in [
        ("Nj3$1", &[1][..]),
        ("Nj3!? $14", &[5, 14]),
        ("Nj3±", &[16]),
        ("Nj3 ±", &[16]),
        ("Nj3! +/-", &[1, 16]),
        ("Nj3+/-", &[16]),
        ("Nj3 =", &[10]),
        ("Nj3=", &[10]),
        ("k1 j3??", &[4]),
    ] {
        let game = read_one(format!("1. {written} d8"));
        assert_eq!((&game.plies[0].marks[..], game.plies.len()), (marks, 2), "{written}");
    }
    assert!(text(&read_one("1. Nj3$1 ±"), Format::Pgn).contains("1. Nk1-j3! $16\n"));
}

#[test]
fn variations_are_kept_and_other_words_in_brackets_become_comments() {
    let game = read_one("1. h4 ({Safer} 1. g4 d8 (c8!)) (Ana hesitated) d8 (1... h5)");
    assert!(text(&game, Format::Pgn).contains("h4 ({Safer} 1. Sg2-g4 .. Sb8-d8 (1. Sb8-c8!)) {(Ana hesitated)}"));
    assert_eq!(game.plies[1].comment, "(1... h5)");
    assert!(error(&format!("1. h4 {}", "(g4)".repeat(100_001))).contains("limit of 100000"));
    let deep = format!("1. h4 {}{}", "(g4 ".repeat(5000), ")".repeat(5000));
    assert_eq!(read_one(text(&read_one(&deep), Format::Json)), read_one(&deep));
}
