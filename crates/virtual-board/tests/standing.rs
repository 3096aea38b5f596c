//! Squares that stay wrong: play goes on past them, and the board learns its bad switches.

mod common;

use common::{Table, names, position, site};
use rlyeh_log::{Coded, Options};
use rlyeh_protocol::{Meaning, Obstacle, Op, Phase};
use rlyeh_rules::{Action, Army, Position};

#[test]
fn a_parked_victim_stays_lit_quietly_while_moves_are_read_and_go_rolls() {
    for parked in ["f6", "a5"] {
        let mut table = Table::new(&position("sKh1 sNe5 nKh15 nPd7 nPm14 @c10"), Options::default());
        table.hands(&format!("-e5 -d7 +d7 +{parked} -m14 +m13"));
        assert_eq!([table.actions(), table.lit(Meaning::Standing)], ["e5d7 m14m13", parked]);
        assert!(!table.status().mistake && table.go());
        table.hands(&format!("-{parked}"));
        assert_eq!(table.lit(Meaning::Standing), "");
    }
}

#[test]
fn a_whole_army_of_ruins_can_be_packed_away_and_still_be_captured() {
    let mut table = Table::new(&Position::four_players(), Options::default());
    table.request(Op::Declare(Coded(Action::Resign(Army::West)))).unwrap();
    for ruin in Position::four_players().pieces_of(Army::West) {
        table.switch(ruin.into(), false, 300);
    }
    table.play("d2d3 c14c13 n5m5");
    assert_eq!(table.lit(Meaning::Standing).split(' ').count(), 20);
    assert!(table.go());
    table.roll([2, 2, 2, 2]).unwrap();
    table.hands("-h8 +e5 -c2 +b3 -d14 +d13");
    assert_eq!(table.actions(), "resign-w d2d3 c14c13 n5m5 @e5 c2b3 d14d13");
}

#[test]
fn a_dead_switch_is_learnt_and_moves_are_read_off_it_and_on_to_it() {
    let mut table = Table::new(&position("sKh1 sRd3 nKh15 nPm14 @c10"), Options::default());
    table.hands("-d3");
    table.0.advance(5000);
    table.hands("-h1 +h2");
    assert!(!table.hold_go());
    assert_eq!([names(table.status().dead), table.lit(Meaning::Standing)], ["d3", "d3"]);
    table.hands("-m14 +m13");
    table.land([2, 2, 2, 2]);
    table.hands("+d9 -m13 +m12");
    table.land([3, 3, 3, 3]);
    table.hands("-d9 -m12 +m11");
    assert!(table.go());
    assert_eq!(table.actions(), "h1h2 m14m13 @e5 d3d9 m13m12 @g7 d9d3 m12m11");
}

#[test]
fn a_stuck_switch_is_learnt_and_moves_are_read_on_to_it_and_off_it() {
    let mut table = Table::new(&position("sKh1 sRd3 nKh15 nPm14 @c10"), Options::default());
    table.hands("+d9 -h1 +h2 -m14 +m13");
    table.land([2, 2, 2, 2]);
    table.hands("-d3 -m13 +m12");
    table.land([3, 3, 3, 3]);
    table.hands("+a9 -m12 +m11");
    assert_eq!(table.actions(), "h1h2 m14m13 @e5 d3d9 m13m12 @g7 d9a9 m12m11");
    assert_eq!(names(table.status().stuck_in_play), "d9");
}

#[test]
fn a_flickering_switch_is_named_and_no_longer_believed() {
    let mut table = Table::new(&position("sKh1 sRd3 nKh15 nPd7 nPm14 @c10"), Options::default());
    table.hands("-d7 +d7 -d7 +d7 -d7 +d7");
    assert_eq!(names(table.status().unsteady), "d7");
    table.hands("-d3 -d7 +d7 +d5 -d7 -m14 +d7 +m13");
    assert!(table.go());
    assert_eq!(table.actions(), "d3d5 m14m13");
}

#[test]
fn a_piece_that_the_board_cannot_find_is_pointed_out_with_pick() {
    let mut table = Table::two_players();
    table.hands("-c2 -c14 +c13");
    assert!(!table.go());
    assert_eq!(
        (table.status().obstacle, table.lit(Meaning::Doubt)),
        (Some(Obstacle::WhereTo(site("c2"))), "c2 c3 c4".into())
    );
    (0..3).for_each(|_| table.pick());
    assert_eq!(table.lit(Meaning::Chosen), "c4");
    assert!(table.go());
    assert_eq!(table.actions(), "c2c4 c14c13");
}

#[test]
fn a_correction_ends_in_a_board_that_plays_on_although_a_switch_disagrees() {
    let mut table = Table::two_players();
    table.hands("-c2 -c14 +c13");
    let add = ["c2c4", "c14c13"].map(|action| Coded(action.parse().unwrap())).into_iter().collect();
    table.request(Op::Rewrite { keep: 0, add }).unwrap();
    assert_eq!((table.status().phase, table.lit(Meaning::Put)), (Phase::Mending, "c4".into()));
    table.land([2, 2, 2, 2]);
    table.hands("+c5 -d14 +d13");
    assert_eq!((table.status().phase, table.actions()), (Phase::Playing, "c2c4 c14c13 @e5 c4c5 d14d13".into()));
}

#[test]
fn a_piece_on_a_wrong_square_holds_up_a_press_of_go_but_not_a_hold() {
    let mut table = Table::two_players();
    table.hands("-c2 +c3 -c14 +c13 -h1 +f6");
    assert!(!table.go());
    assert_eq!([table.lit(Meaning::Put), table.lit(Meaning::TakeOff)], ["h1", "f6"]);
    assert_eq!(table.status().obstacle, Some(Obstacle::Misplaced));
    assert!(table.hold_go());
    assert_eq!([table.actions(), table.lit(Meaning::Standing)], ["c2c3 c14c13", "h1 f6"]);
}
