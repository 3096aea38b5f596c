//! Slips of order, and moves that the switches cannot tell apart: the record must be right, or the board must ask.

mod common;

use common::{Table, position, site};
use rand::prelude::*;
use rlyeh_log::{Coded, Options};
use rlyeh_people::lively_action;
use rlyeh_protocol::{Meaning, Obstacle, Refusal, Site};
use rlyeh_rules::{Action, Army, Position, Square, Turn};
use rlyeh_virtual_board::tidy_changes;
use rlyeh_wiring::Button;

fn four_players() -> Table {
    Table::new(&Position::four_players(), Options::default())
}

#[test]
fn a_seen_capture_raises_no_doubt_about_the_others_that_its_piece_could_have_made() {
    let start = "7,nK,7/15/15/1,sP,1,nQ,3,sP,7/15/15/15/3,sP,3,@,7/15/15/15/15/15/15/2,sK,12 s sn - - 0 1";
    let mut table = Table::new(&start.parse().unwrap(), Options::default());
    table.hands("-c1 +c2 -d12 -d8 +d8");
    table.0.advance(20_000);
    assert_eq!([table.actions(), table.lit(Meaning::Doubt)], ["c1c2 d12d8", ""]);
    assert!(table.go());
}

#[test]
fn a_skipped_player_is_pointed_out_and_catches_up() {
    let mut table = four_players();
    table.hands("-b5 +c5 -c14 +c13");
    assert_eq!(
        (table.status().obstacle, table.lit(Meaning::Awaited)),
        (Some(Obstacle::Skipped(Coded(Army::South))), "h1".into())
    );
    assert_eq!([table.actions(), table.lit(Meaning::TakeOff), table.lit(Meaning::Put)], ["", "", ""]);
    table.hands("-c2 +c3");
    assert_eq!(table.actions(), "c2c3 b5c5 c14c13");
}

#[test]
fn the_dice_can_come_two_moves_late() {
    for (dice, landing, hands) in [([2, 2, 2, 2], "@e5", "-h8 +e5"), ([3, 4, 3, 4], "@h8", "")] {
        let mut table = four_players();
        table.hands("-c2 +c3 -b5 +c5 -c14 +c13 -n5 +m5 -d2 +d3 -b4 +c4");
        assert!(table.go());
        table.roll(dice).unwrap();
        table.hands(hands);
        assert_eq!(table.actions(), format!("c2c3 b5c5 c14c13 n5m5 {landing} d2d3 b4c4"));
    }
}

#[test]
fn only_the_player_who_ignored_a_check_has_to_mend_it() {
    let mut table = Table::new(&position("sKh1 sPc2 wKa8 wPb5 nKh15 nRh9 @c10"), Options::default());
    table.hands("-c2 +c3 -b5 +c5");
    assert!(!table.go());
    assert_eq!(table.status().obstacle, Some(Obstacle::Illegal(site("c2"), site("c3"))));
    table.hands("-c3 +c2 -h1 +g1");
    assert_eq!(table.actions(), "h1g1 b5c5");
}

#[test]
fn an_illegal_capture_is_never_recorded_as_another_that_is_legal() {
    // The knight can take only d7. The pinned rook can take only h9, although it attacks c3 too.
    for (pieces, hands, wrong) in [
        ("sKh1 sNe5 nKh15 nPd7 nPe7 nPm14 @c10", "-e5 -e7 +e7", "e7"),
        ("sKh1 sNe5 nKh15 nPd7 nPe7 nPm14 @c10", "-e7 -e5 +e7", "e7"),
        ("sKh1 sRh3 nKh15 nRh9 nPc3 nPm14 @c10", "-h3 -c3 +c3", "c3"),
    ] {
        let mut table = Table::new(&position(pieces), Options::default());
        table.hands(hands);
        table.0.advance(20_000);
        assert_eq!(table.actions(), "", "{wrong}");
        table.hands("-m14 +m13");
        assert!(!table.go(), "{wrong}");
        assert_eq!(table.actions(), "", "{wrong}");
    }
}

#[test]
fn an_opening_shorter_than_the_debounce_names_the_victim() {
    let mut table = Table::new(&position("sKh1 sNe5 nKh15 nPd7 nPf7 nPm14 @c10"), Options::default());
    table.hands("-e5");
    table.switch(site("f7"), false, 32);
    table.switch(site("f7"), true, 600);
    table.hands("-m14 +m13");
    assert!(table.go());
    assert_eq!(table.actions(), "e5f7 m14m13");
}

#[test]
fn the_dice_wait_until_the_board_knows_which_piece_was_taken() {
    let mut table = Table::new(&position("sKh1 sPd7 sPf7 nKh15 nNe5 @c10"), Options::default());
    table.hands("-h1 +h2 -e5");
    assert!(!table.go());
    assert_eq!(
        (table.status().obstacle, table.lit(Meaning::Doubt)),
        (Some(Obstacle::WhichVictim(site("e5"))), "d7 f7".into())
    );
    assert_eq!(table.roll([2, 2, 2, 2]), Err(Refusal::NotCthulhusTurn));
    assert!(!table.go());
    table.hands("-f7 +f7");
    assert!(table.go());
    assert_eq!(table.actions(), "h1h2 e5f7");
}

#[test]
fn a_magnet_that_drops_out_meanwhile_does_not_spoil_an_answer() {
    for answer in ["-f7 -h2 +f7 +h2", "-h2 -f7 +h2 +f7"] {
        let mut table = Table::new(&position("sKh1 sPd7 sPf7 nKh15 nNe5 @c10"), Options::default());
        table.hands("-h1 +h2 -e5");
        assert!(!table.go());
        table.hands(answer);
        assert!(table.go(), "{answer}");
        assert_eq!(table.actions(), "h1h2 e5f7");
    }
}

#[test]
fn a_takeback_never_changes_a_move_from_before_the_ones_taken_back() {
    let mut rng = StdRng::seed_from_u64(4);
    for _ in 0..60 {
        let (mut start, mut line) = (Position::four_players(), Vec::new());
        for _ in 0..5 * rng.random_range(4..12) {
            start = lively_action(&start, &mut rng).map_or(start, |action| start.play_unchecked(action));
        }
        let (mut table, mut position) = (Table::new(&start, Options::default()), start);
        while let Some(action @ Action::Move { promotion: None, .. }) = lively_action(&position, &mut rng)
            && let after = position.play_unchecked(action)
            && !after.is_over()
        {
            table.play(&action.to_string());
            line.push((std::mem::replace(&mut position, after), action));
        }
        let keep = rng.random_range(0..=line.len());
        for (before, action) in line.drain(keep..).rev() {
            for (square, closed) in tidy_changes(&before, action).into_iter().rev() {
                table.switch(square.into(), !closed, rng.random_range(200..1500));
            }
        }
        table.0.advance(20_000);
        assert_eq!(
            table.0.game().unwrap().actions(),
            line.iter().map(|&(_, action)| action).collect::<Vec<_>>(),
            "{start}"
        );
    }
}

#[test]
fn a_press_that_does_nothing_flashes_its_lamp_and_go_shows_whose_move_is_missing() {
    let mut table = four_players();
    table.play("c2c3");
    assert!(!table.go());
    assert_eq!(
        (table.status().obstacle, table.lit(Meaning::Awaited)),
        (Some(Obstacle::Turn(Coded(Army::West))), "a8".into())
    );
    table.press(Army::East, Button::Pick, 150);
    let lamp = |table: &Table| table.0.rig.scene().at(Site::of_button(Army::East, Button::Pick)).meaning();
    assert_eq!(lamp(&table), Meaning::Refused);
    table.0.advance(3000);
    assert_eq!(lamp(&table), Meaning::Off);
}

#[test]
fn a_resignation_can_be_taken_back_at_the_board_for_half_a_minute() {
    for (millis, left) in [(5000, "c2c3"), (31_000, "c2c3 resign-n")] {
        let mut table = Table::two_players();
        table.play("c2c3");
        table.choose(Army::North, Button::Flag, 2200);
        assert_eq!((table.actions(), table.status().resigned), ("c2c3 resign-n".into(), Some(Coded(Army::North))));
        table.0.advance(millis);
        table.choose(Army::North, Button::Flag, 150);
        assert_eq!(table.actions(), left);
    }
}

#[test]
fn switches_that_change_at_random_never_stop_the_board() {
    let mut rng = StdRng::seed_from_u64(9);
    for _ in 0..40 {
        let mut table = four_players();
        for _ in 0..40 {
            let position = *table.0.game().unwrap().position();
            let (closed, any) = (table.0.rig.switches().squares(), Square::all().choose(&mut rng).unwrap());
            let army = if let Turn::Army(army) = position.turn() { army } else { Army::South };
            let from = (position.pieces_of(army) & closed).into_iter().choose(&mut rng).unwrap_or(any);
            for (square, closed) in [(from, false), (any, false), (any, true)] {
                table.switch(square.into(), closed, rng.random_range(5..900));
            }
            if rng.random_ratio(1, 6) {
                table.press(
                    Army::South,
                    *[Button::Go, Button::Pick].choose(&mut rng).unwrap(),
                    rng.random_range(100..3000),
                );
            }
        }
        assert_eq!(table.0.finish().unwrap(), table.0.rig.game().actions());
    }
}
