//! What a reed reports of a magnet that moves.

use rlyeh_tracker::{Faults, Obstacle};

use crate::table::{Table, square};

/// The rook on a3 can take on d3 or on a7.
const TWO_VICTIMS: &str = "sKh1 sRa3 nKh15 nPd3 nPa7 nPm14 @c10";

#[test]
fn a_reed_that_closes_again_as_its_piece_leaves_keeps_the_hints_lit() {
    let mut table = Table::with(TWO_VICTIMS);
    for change in ["-a3 15", "+a3 180", "-a3 500"] {
        table.hands(change);
        assert_eq!(table.tracker.hand().map(|hand| hand.from), Some(square("a3")), "{change}");
    }
    table.hands("+b3 150 -b3 20 +b3 400");
    assert_eq!(table.actions(), "a3b3");
}

#[test]
fn a_slid_piece_is_recorded_only_where_it_stops() {
    let mut table = Table::with(TWO_VICTIMS);
    for change in ["-a3 90", "+a4 200", "-a4 30", "+a5 90 -a5 10 +a5 100", "-a5 40", "+a6 390"] {
        table.hands(change);
        assert_eq!(table.actions(), "", "{change}");
    }
    table.wait(10);
    assert_eq!(table.actions(), "a3a6");
}

#[test]
fn a_blink_or_a_trail_names_the_victim_with_no_question() {
    for (hands, victim) in [
        ("-a3 90 +b3 60 -b3 30 +c3 150 -c3 200 -d3 80 +d3", "d3"),
        ("-a3 700 -a7 60 +a7", "a7"),
        ("-a3 90 +a4 60 -a4 30 +a5 60 -a5 40 +a6 150 -a6", "a7"),
    ] {
        let mut table = Table::with(TWO_VICTIMS);
        table.hands(hands);
        table.wait(4000);
        assert_eq!(table.asked(), "", "{hands}");
        table.hands("-m14 +m13");
        assert_eq!((table.go(), table.actions()), (Ok(()), format!("a3{victim} m14m13")), "{hands}");
    }
}

#[test]
fn with_no_sign_the_question_offers_only_the_victims_of_that_piece() {
    let mut table = Table::with(TWO_VICTIMS);
    table.hands("-a3 3000 -m14 +m13");
    assert_eq!((table.go(), table.asked()), (Err(Obstacle::WhichVictim(square("a3"))), "d3 a7".into()));
    table.wait(500);
    table.hands("-m13 +m13");
    assert_eq!(table.asked(), "d3 a7", "the piece that moved last is no answer");
    table.hands("-a7 +a7");
    assert_eq!((table.go(), table.actions()), (Ok(()), "a3a7 m14m13".into()));
}

#[test]
fn passing_magnets_never_make_a_switch_unsteady() {
    let mut table = Table::with("sKh1 sRa3 sPb4 nKh15 nPm14 @c10");
    for _ in 0..10 {
        table.hands("-a3 90 +b3 30 -b4 12 +b4 30 -b3 40 +c3 2000 -c3 90 +b3 30 -b4 12 +b4 30 -b3 40 +a3 2000");
    }
    assert_eq!((table.actions().as_str(), table.tracker.faults()), ("", Faults::default()));
}
