//! Switches that are bad, and that mend.

use rlyeh_rules::Position;
use rlyeh_tracker::{Faults, Word};

use crate::table::{Table, names, square};

fn play_rounds(table: &mut Table, rounds: usize) {
    for _ in 0..rounds / 2 {
        table.hands("-h1 +h2 -h15 +h14");
        table.roll("g7");
        table.hands("-c10 +g7 -h2 +h1 -h14 +h15");
        table.roll("c10");
        table.hands("-g7 +c10");
    }
}

#[test]
fn a_switch_that_flickers_is_heard_late_and_is_trusted_again_once_it_behaves() {
    let mut table = Table::with("sKh1 sRd3 nKh15 nPm14 @c10");
    table.hands("+d9 500 -d9 4000 +d9 300 -d9 4000 +d9 80 -d9 4000");
    assert_eq!(names(table.tracker.faults().unsteady), "d9");
    table.hands("-d3 +d9 500 -d9 +d5 -m14 +m13");
    table.roll("g7");
    table.hands("-c10 +g7 -d5 +d9 2000 -m13 +m12");
    table.roll("c10");
    table.hands("-g7 +c10");
    assert_eq!(table.actions(), "d3d5 m14m13 @g7 d5d9 m13m12 @c10");
    play_rounds(&mut table, 14);
    assert_eq!(table.tracker.faults(), Faults::default());
}

#[test]
fn a_switch_that_is_known_dead_is_played_over_until_it_closes() {
    let mut table = Table::with("sKh1 sRd3 nKh15 nPm14 @c10");
    table.tracker.set_faults(Faults { dead: square("d9").into(), ..Faults::default() });
    table.hands("-d3 3000 -m14 +m13");
    assert_eq!((table.say(Word::RoundOver), table.actions()), (Ok(()), "d3d9 m14m13".into()));
    table.hands("+d9");
    assert_eq!(table.tracker.faults(), Faults::default());
}

#[test]
fn a_flicker_where_a_piece_could_go_is_no_move() {
    for millis in [300, 480, 700, 1500] {
        let mut table = Table::new(Position::two_players());
        for change in ["+e9", "-e9"].repeat(6) {
            table.hands(&format!("{change} {millis}"));
            assert_eq!(table.actions(), "", "{millis}");
        }
        assert_eq!(names(table.tracker.faults().unsteady), "e9");
    }
}
