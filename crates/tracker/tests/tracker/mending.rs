//! While the board waits for a position, and just after.

use rlyeh_rules::Position;
use rlyeh_tracker::Faults;

use crate::table::{Table, names};

#[test]
fn a_piece_that_is_nudged_is_still_asked_for() {
    for nudge in ["-l3 150 +l3", "-l3 +l3", "-l3 +l4", "-l3 -h2 +h2 +l3"] {
        let mut table = Table::new(Position::two_players());
        table.hands("-l2 +l3");
        table.keep(0);
        table.hands(nudge);
        table.wait(20_000);
        let outlook = table.tracker.outlook();
        assert_eq!(
            [table.actions(), names(outlook.put), names(outlook.take_off)],
            ["", "l2", &nudge[nudge.len() - 2..]]
        );
    }
}

#[test]
fn pieces_may_go_back_by_the_squares_that_they_came_by() {
    let mut table = Table::with("sKh1 sRd3 nKh15 nPd9 nPm14 @c10");
    table.hands("-d3 +d7 -m14 +m13");
    table.roll("g7");
    table.hands("-c10 +g7 -d7 -d9 +d9");
    table.keep(0);
    assert_eq!(names(table.tracker.outlook().replace), "d9");
    table.hands("-d9 +d7 3000 +d9 -g7 +c10 -m13 +m14 3000");
    assert!(table.tracker.is_mending() && table.actions().is_empty());
    table.hands("-d7 +d3");
    assert!(!table.tracker.is_mending() && table.actions().is_empty());
}

#[test]
fn squares_that_two_hands_have_cleared_are_like_any_other() {
    let mut table = Table::new(Position::two_players());
    for _ in 0..5 {
        table.hands("-h2 110 +h4 400 -h14 110 +h12 400");
        assert_eq!(table.actions(), "h2h4 h14h12");
        table.keep(0);
        table.hands("-h4 1 -h12 110 +h2 1 +h14 300");
    }
    assert_eq!(table.tracker.faults(), Faults::default());
}
