//! Score sheets as people keep them: in spreadsheets, tables and lists.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rlyeh_game::{Game, readable};
use rlyeh_notation::read_games;
use rlyeh_render::Format;
use rlyeh_rules::{Action, Position, Turn};

use crate::games::{random_game, read_one, text};

const TWO_ROUNDS: &str = "e2e3 a5c4 k14k12 n8l8 @f6 g1f2 b12c12 l15e8 n7l7 @j10";

fn actions(game: &Game) -> String {
    game.actions().map(|action| action.to_string()).collect::<Vec<_>>().join(" ")
}

/// `A` and `B` stand for the first two rounds, with `between` between their actions.
fn filled(sheet: &str, between: &str) -> String {
    let words: Vec<&str> = TWO_ROUNDS.split(' ').collect();
    sheet.replace("<A>", &words[..5].join(between)).replace("<B>", &words[5..].join(between))
}

#[test]
fn every_layout_gives_the_same_game() {
    for (between, sheets) in [
        (
            ",",
            &[
                "Round,South,West,North,East,Cthulhu\n1,<A>\n2,<B>\n3,,,,,\n4,,,,,\n",
                "sep=,\nFriday's game,,\n\n#,S,W,N,E,@\n1.0,<A>,\n,,,,\n2.0,<B>,\n",
                "Round,Ana,Bo,Cy,Di,Cthulhu,Notes\n1,<A>,\"slow, {but}\nsure\"\n2,<B>,h2h4 was better\n",
                "Round,South,West,North,East,Cthulhu\n1,<A>\nRound,South,West,North,East,Cthulhu\n2,<B>",
                "```csv\nRound,South,West,North,East,Cthulhu\n1,<A>\n2,<B>\n```\nBye",
                "1,<A>\n2,<B>",
                "Round,South,West,North,East,Cthulhu\nNaN,<A>\n#REF!,<B>",
            ][..],
        ),
        (
            "\",\"",
            &["\"1\",\"<A>\"\n\"2\",\"<B>\"", "\"Sur\",\"Oeste\",\"Norte\",\"Este\",\"Cthulhu\"\n\"<A>\"\n\"<B>\""],
        ),
        (";", &["Ronda;Sur;Oeste;Norte;Este;Cthulhu\n1;<A>\n2;<B>", "<A>\n<B>;", "1;<A>\n2;<B>", ";<A>\n;<B>"]),
        ("\t", &["Round\tSouth\tWest\tNorth\tEast\tCthulhu\n1\t<A>\n2\t<B>"]),
        (
            " | ",
            &[
                "# Friday\n\n| Round | South | West | North | East | Cthulhu |\n|:-:|---|---|---|---|--:|\n| 1 | <A> |\n| 2 | <B> |",
                "**Round** | **South** | West | North | East | Cthulhu\n--|--|--|--|--|--\n**1** | <A>\n**2** | <B>",
                "| 1 | <A> |\n| 2 | <B> |",
            ],
        ),
        ("; ", &["1. <A>\n2. <B>", "1. <A>; 2. <B>", "Round 1: <A>; a slow start\nRound 2: <B>"]),
        (" # ", &["1. <A> #\n2. <B> #"]),
        ("\n- ", &["## Round 1\n\n- <A>\n\n## Round 2\n\n- <B>"]),
        ("\n* ", &["Ronda 1\n=======\n* <A>\n\n**Ronda 2:**\n* <B>\n*"]),
        ("` `", &["1. `<A>`\n2. `<B>`"]),
        (
            " ",
            &[
                "Round 1: <A>\nRound 2: <B>",
                "ROUND 1 - <A>\nround #2 – <B>",
                "Ronda 1\n<A>\nRonda 2\n<B>",
                "1ª ronda: <A>\n2ª ronda: <B>",
                "1st round\n<A>\n2nd round\n<B>",
                "R1 <A> R2 <B>",
                "Turno 1.- <A>\nTurno 2.- <B>",
                "(1) <A>\n(2) <B>",
                "#1 <A>\n#2 <B>",
                "# 1 <A>\n# 2. <B>",
                "1. <A> #2 <B>",
                "* <A>\n* <B>",
                "* 1. <A>\n* 2. <B>",
                "- <A>\n+ <B>",
                "• <A>\n◦ <B>",
                "<A> # a slow start\n# g1f2\n; nothing yet\n% nor here\n<B> ; n7m7 was better",
            ],
        ),
    ] {
        for sheet in sheets {
            assert_eq!(actions(&read_one(filled(sheet, between))), TWO_ROUNDS, "{sheet}");
        }
    }
}

#[test]
fn headings_say_who_plays_and_what_each_column_holds() {
    let game = read_one(
        "Rules,truce,,\nNotes,Dice,Cthulhu,North (Íñigo),South: Ana,Round\nslow,3 4 6 1,h8,e12,e4,1\n,,'@c3,d12,d4,2\n,,,resigns,k4,3",
    );
    assert_eq!(actions(&game), "e2e4 e14e12 @h8 d2d4 d14d12 @c3 k2k4 resign-n");
    assert_eq!(game.start, Position::two_players().with_house_rules("truce".parse().unwrap()).unwrap());
    assert_eq!(game.details.players, ["Ana", "", "Íñigo", ""]);
    assert_eq!((game.plies[2].throw.unwrap().dice(), &*game.plies[2].comment), (Some([3, 4, 6, 1]), "slow"));

    let headings = "Round,South,West,North,East,Cthulhu\n";
    assert_eq!(read_one(format!("{headings}1,e4,,e12,,@h8")).start, Position::two_players());
    assert_eq!(read_one(format!("{headings}1,i1l7,a7e9,-,n8l8,@h8")).start, Position::four_players());
    assert_eq!(read_one("Round 1\nSouth: e4, Oeste: d8\nNorth: h12 East: l8\nCthulhu: h9").plies.len(), 5);
    assert_eq!(read_one("1. h4 ; a slow start\nd8").plies[0].comment, "a slow start");
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_with_its_line() {
    for (sheet, cause) in [
        ("1. <A> {nice\n2. <B> {good}", "line 1: a comment's { has no }"),
        ("[RlyehPgn \"2\"]\n1. <A> {nice\n2. <B> {good}", "line 2: a comment's { has no }"),
        ("1. <A> {nice 2. <B> {good}", "line 1: a comment's { has no }"),
        ("1. <A>\n3. <B>", "line 2: round 2 should come next, and this is round 3"),
        ("Ronda 1\n<A>\nRonda 2\nRonda 3\n<B>", "line 4: round 2 should"),
        ("Round 2: <A>", "line 1: round 1 should"),
        ("<A>\n#3 <B>", "line 2: round 2 should"),
        ("\n\nRound,South,West,North,East,Cthulhu\n1,e4,d8,h12,l8,@h9\n\n3,g4", "line 6: round 2 should"),
        ("Round,South,West,North,East,Cthulhu\n1,e4,d8,h12,l8,@h9\n2,,g4", "line 3, round 2: g4: it is South's turn"),
        ("1. e2e3 ; a5c4 is what I would play", "line 1: it is not clear whether a5c4"),
        ("e2e3;a5c4;k14k12;n8l8;@z6", "line 1, round 1: @z6"),
        ("<A>\n#two <B>", "line 2: it is not clear whether g1f2"),
        ("South,North,Cthulhu\ne4 # wow,oops,", "line 2, round 1: oops"),
        ("[Result \"1-0\"]\n1. e4 0-1", "line 2: the result is 0-1 here"),
    ] {
        let why = read_games(filled(sheet, " ").as_bytes()).map(|games| actions(&games[0])).unwrap_err().to_string();
        assert!(why.starts_with(cause), "{sheet}: {why}");
    }
    let numbered_by_action = "1. e2e3 2. a5c4 3. k14k12 4. n8l8 5. @f6 6. g1f2";
    assert_eq!(read_one(numbered_by_action).plies.len(), 6);
}

#[test]
fn whole_games_are_read_from_spreadsheets() {
    for seed in (0..40).filter(|seed| seed % 5 != 4) {
        let (mut game, random) = (random_game(seed, 300), &mut StdRng::seed_from_u64(seed));
        game.truncate(game.actions().take_while(|it| matches!(it, Action::Move { .. } | Action::Landing(_))).count());
        let (mut rows, mut position) = (Vec::<[String; 6]>::new(), game.start);
        for action in game.actions() {
            rows.resize(position.round() as usize, Default::default());
            let (row, column) = (
                rows.last_mut().unwrap(),
                match position.turn() {
                    Turn::Army(army) => army.index() + 1,
                    _ => 5,
                },
            );
            row[0] = position.round().to_string();
            row[column] = if random.random() { readable(&position, action) } else { action.to_string() };
            position = position.play_unchecked(action);
        }
        let between = [",", ";", "\t", " | "].choose(random).unwrap();
        let headings = ["Round", "South", "West", "North", "East", "Cthulhu"].map(String::from);
        let sheet: String = [headings].iter().chain(&rows).map(|row| row.join(between) + "\r\n").collect();
        assert_eq!(text(&read_one(&sheet), Format::Actions), text(&game, Format::Actions), "{sheet}");
    }
}

#[test]
fn other_programs_commands_are_written_back_as_they_came() {
    let game = read_one("1. h4 {[%eval 0.3] [%clk 0:01:00] [%cal Ge2e4,Rd2d4] Bold. [%CSL Ya4]}");
    let written = "{[%clk 0:01:00] [%eval 0.3] [%cal Ge2e4,Rd2d4] Bold. [%CSL Ya4]}";
    assert!(text(&game, Format::Pgn).contains(written));
    assert_eq!(read_one(text(&game, Format::Pgn)), game);
}
