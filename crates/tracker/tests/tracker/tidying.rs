//! Putting the pieces away never alters the game.

use rlyeh_rules::Position;

use crate::table::Table;

const PLAYED: &str = "k1j3 e15f13 @g7 d2d4 d14d12 @e7 l1k3 c14c13 @i9 h2h4";

/// North is to move, and can take his knight home.
fn given_up() -> Table {
    let mut table = Table::new(Position::two_players());
    for (moves, from, to) in [
        ("-k1 +j3 2000 -e15 +f13", "h8", "g7"),
        ("-d2 +d4 2000 -d14 +d12", "g7", "e7"),
        ("-l1 +k3 2000 -c14 +c13", "e7", "i9"),
    ] {
        table.hands(moves);
        table.roll(to);
        table.hands(&format!("-{from} +{to} 2000"));
    }
    table.hands("-h2 +h4 8000");
    assert_eq!(table.actions(), PLAYED);
    table
}

#[test]
fn pieces_that_go_home_make_no_move_and_take_none_back() {
    let rest = "-j3 +k1 -d4 +d2 -d12 +d14 -k3 +l1 -c13 +c14 -i9 +h8";
    for first in ["-f13 +e15 -h4 +h2", "-h4 +h2 -f13 +e15", "-h4 +h2 6000 -f13 +e15"] {
        let mut table = given_up();
        table.hands(first);
        assert_ne!(table.actions(), PLAYED, "so far this could be play");
        table.hands(rest);
        assert_eq!(table.actions(), PLAYED, "{first}");
    }
}

#[test]
fn pieces_that_go_back_move_by_move_to_the_start_leave_the_game_whole() {
    let mut table = given_up();
    table.hands("-h4 +h2 -i9 +e7 -c13 +c14 -k3 +l1 -e7 +g7 -d12 +d14 -d4 +d2 -g7 +h8 -f13 +e15 -j3 +k1");
    assert_eq!(table.actions(), PLAYED);
}

#[test]
fn a_last_move_that_went_home_stays() {
    let mut table = given_up();
    table.hands("-f13 +e15 9000 -j3 +k1 -h4 +h2 -d4 +d2 -d12 +d14 -k3 +l1 -c13 +c14 -i9 +h8");
    assert_eq!(table.actions(), format!("{PLAYED} f13e15"));
}

#[test]
fn a_last_capture_that_no_switch_saw_stays_when_the_board_is_swept() {
    let pieces = "sKh1 sNe5 sPc2 sPd2 sPe2 sPk2 sPl2 sPm2 nKh15 nPd7 nPk14 nPl14 nPm14 @c10";
    let mut table = Table::with(pieces);
    table.hands("-e5 6000");
    let others = pieces.split(' ').filter(|&word| word != "sNe5");
    others.for_each(|word| {
        table.hands(&format!(
            "-{}",
            word.trim_start_matches('@').trim_start_matches(['s', 'n']).trim_start_matches(char::is_uppercase)
        ))
    });
    assert_eq!(table.actions(), "e5d7");
}
