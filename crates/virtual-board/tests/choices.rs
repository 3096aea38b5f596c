//! What a table chooses with the buttons alone: seats, house rules, dice and brightness; and the board's own dice.

mod common;

use common::{Alone, LONG, SHORT, lit, position, site};
use rlyeh_log::{DiceWay, Options};
use rlyeh_protocol::{Meaning, Site, Sites};
use rlyeh_rules::{Army, ArmySet, HouseRules, Position};
use rlyeh_virtual_board::{Rig, SimulatedFlash, VirtualBoard};
use rlyeh_wiring::Button;

fn start(seats: &str, rules: &str) -> Position {
    let seats: ArmySet = seats.chars().filter_map(Army::from_letter).collect();
    Position::start(seats, rules.parse().unwrap()).unwrap()
}

#[test]
fn the_seats_that_play_are_those_whose_armies_are_set_up() {
    for seats in ["we", "swn", "se", "swne"] {
        let mut board = Alone(VirtualBoard::new(start(seats, "").occupied().into()));
        board.press(Army::South, Button::Go, SHORT);
        assert_eq!(board.0.game().start(), &start(seats, ""));
    }
}

#[test]
fn a_dead_home_square_does_not_stop_a_new_game() {
    let mut closed = Sites::from(Position::two_players().occupied());
    closed.set(site("c2"), false);
    let mut board = Alone(VirtualBoard::new(closed));
    board.press(Army::South, Button::Go, SHORT);
    board.hands("+c4 -c14 +c13");
    assert_eq!(board.actions(), "c2c4 c14c13");
}

#[test]
fn each_corners_flag_chooses_a_house_rule_and_the_next_game_keeps_them() {
    let mut board = Alone(VirtualBoard::new(Position::four_players().occupied().into()));
    for corner in [Army::South, Army::West, Army::North, Army::North, Army::East, Army::East] {
        board.choose(corner, Button::Flag, SHORT);
    }
    let is_chosen = |corner| board.0.scene().at(Site::of_button(corner, Button::Flag)).meaning() == Meaning::Chosen;
    assert_eq!(
        (Army::ALL.map(is_chosen), lit(&board.0, Meaning::Chosen)),
        ([true, true, false, true], "f7 g7 h7".into())
    );
    board.press(Army::South, Button::Go, SHORT);
    let first = board.0.game().head().game;
    board.0.reboot();
    assert_eq!(board.0.game().start(), &start("swne", "truce,teams,rounds=30"));

    board.choose(Army::South, Button::Pause, LONG);
    board.press(Army::South, Button::Go, SHORT);
    assert_ne!(board.0.game().head().game, first);
    assert_eq!(board.hand_over().0.start(), &start("swne", "truce,teams,rounds=30"));
}

#[test]
fn hints_respect_the_truce_and_partners() {
    // From l7 the mage attacks North's king, which is no check if North is a partner.
    for (rules, is_lit) in [("", true), ("truce", false), ("truce,teams", true)] {
        let mut table = common::Table::new(&start("swne", rules), Options::default());
        table.hands("-i1");
        assert_eq!(table.light("l7").meaning() == Meaning::Move, is_lit, "{rules}");
    }
}

#[test]
fn a_cleared_army_is_lit_to_be_taken_off_and_play_does_not_wait() {
    let mut table = common::Table::new(&start("swn", "cleared"), Options::default());
    table.choose(Army::West, Button::Flag, LONG);
    assert_eq!(table.lit(Meaning::TakeOff).split(' ').count(), 20);
    table.hands("-c2 +c3 -b5 -c14 +c13");
    assert_eq!((table.actions(), table.lit(Meaning::TakeOff).split(' ').count()), ("resign-w c2c3 c14c13".into(), 19));
    assert!(table.go());
}

#[test]
fn the_last_round_is_announced_and_its_winner_is_lit() {
    let limit = HouseRules::NONE.with_round_limit(Some(2)).unwrap();
    let mut table =
        common::Table::new(&position("sKh1 sRd3 nKh15 @c10").with_house_rules(limit).unwrap(), Options::default());
    table.play("h1h2 h15h14");
    assert_eq!(table.lit(Meaning::LastRound), "");
    table.land([2, 2, 2, 2]);
    assert_eq!(table.lit(Meaning::LastRound), "f6 j6 f10 j10");
    table.play("h2h1 h14h15");
    table.land([3, 3, 3, 3]);
    assert_eq!(table.lit(Meaning::Ended), "h1 d3");
}

#[test]
fn with_no_host_go_rolls_once_a_round_through_takebacks_and_power_cuts() {
    let mut rolls = Vec::new();
    for seed in 0..4 {
        let mut board =
            Alone(VirtualBoard::seeded(Position::two_players().occupied().into(), SimulatedFlash::erased(32), seed));
        board.press(Army::South, Button::Go, SHORT);
        board.hands("-c2 +c3 -c14 +c13");
        board.press(Army::South, Button::Go, SHORT);
        let (roll, way) = board.0.game().waiting_roll().unwrap();
        assert_eq!(way, DiceWay::Electronic);
        board.hands("-c13 +c14");
        board.press(Army::South, Button::Go, SHORT);
        board.0.reboot();
        board.hands("-d14 +d13");
        board.press(Army::South, Button::Go, SHORT);
        assert_eq!((board.actions(), board.0.game().waiting_roll()), ("c2c3 d14d13".into(), Some((roll, way))));
        rolls.push(roll);
    }
    rolls.dedup();
    assert_eq!(rolls.len(), 4);
}

#[test]
fn a_press_that_a_vanished_host_never_answers_is_rolled_by_the_board() {
    let mut table = common::Table::two_players();
    table.play("c2c3 c14c13");
    let mut board = Alone(table.0.rig);
    board.press(Army::South, Button::Go, SHORT);
    assert_eq!(board.0.game().last_roll(), None);
    board.0.advance(5000);
    assert!(board.0.game().last_roll().is_some());
}

#[test]
fn an_adjourned_position_is_dark_and_the_printed_start_begins_a_new_game() {
    for adjourns in [true, false] {
        let mut board = Alone::started();
        board.hands("-c2 +c3 -c14 +c13 -h8 +e7 -d2 +d3 -d14 +d13 -e7 +g7 -e2 +e3");
        if adjourns {
            board.choose(Army::South, Button::Pause, LONG);
            assert_eq!(board.0.scene().lit().filter(|(site, _)| site.square().is_some()).count(), 0);
        }
        // The pieces are packed away, and next week they are set up afresh.
        Site::all().for_each(|site| board.0.set_switch(site, false));
        board.0.advance(1000);
        if !adjourns {
            board.0.reboot();
        }
        Position::two_players().occupied().into_iter().for_each(|square| board.switch(square.into(), true, 300));
        board.press(Army::South, Button::Go, SHORT);
        board.hands("-m2 +m3");
        let (game, others) = board.hand_over();
        assert_eq!((game.actions().len(), others[0].actions().len()), (1, 7));
    }
}

#[test]
fn pick_sets_the_brightness_during_a_pause_and_it_outlives_a_power_cut() {
    let mut board = Alone::started();
    board.press(Army::South, Button::Pause, SHORT);
    board.press(Army::South, Button::Pick, SHORT);
    board.choose(Army::South, Button::Pick, SHORT);
    board.press(Army::South, Button::Pause, SHORT);
    board.0.reboot();
    board.hands("-c2");
    assert_eq!(board.0.leds().at(site("c3")), [0, 15, 0], "two fifths as bright to the eye");
}
