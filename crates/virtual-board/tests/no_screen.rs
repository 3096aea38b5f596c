//! Whole games by buttons and lights alone, with no host until the end.

mod common;

use common::{Alone, LONG, SHORT, Table, lit, position, text};
use rlyeh_log::{HintLevel, Options};
use rlyeh_protocol::{Ask, Meaning, Phase, Site, Sites, ToHost};
use rlyeh_rules::{Army, Piece};
use rlyeh_virtual_board::VirtualBoard;
use rlyeh_wiring::Button;

#[test]
fn a_game_is_set_up_by_the_lights_and_reaches_a_host_later() {
    let mut board = Alone(VirtualBoard::new(Sites::EMPTY));
    board.hands("+e7");
    assert_eq!((lit(&board.0, Meaning::Put).split(' ').count(), lit(&board.0, Meaning::TakeOff).as_str()), (81, "e7"));
    board.press(Army::South, Button::Pick, SHORT);
    assert_eq!(lit(&board.0, Meaning::Put).split(' ').count(), 41);
    board.press(Army::South, Button::Go, SHORT);
    board.obey();
    board.press(Army::South, Button::Go, SHORT);
    for button in [Button::Pause, Button::Flag, Button::Pause] {
        board.press(Army::South, button, SHORT);
    }

    // With table dice chosen, Cthulhu is set down, then confirmed by GO, and then left untouched.
    board.hands("-c2 +c3 -c14 +c13 -h8 +e7 -d2 +d3 -d14 +d13");
    board.press(Army::North, Button::Go, SHORT);
    board.hands("-e2 +e3 -e14 +e13 -k2 +k3");
    board.press(Army::North, Button::Flag, LONG);
    let (game, _) = board.hand_over();
    assert_eq!(text(&game), "c2c3 c14c13 @e7 d2d3 d14d13 @e7 e2e3 e14e13 @e7 k2k3 resign-n");
}

#[test]
fn nothing_counts_during_a_pause() {
    let mut board = Alone::started();
    board.press(Army::South, Button::Pause, SHORT);
    board.hands("-c2 +c3");
    board.press(Army::North, Button::Pause, SHORT);
    assert_eq!([lit(&board.0, Meaning::Put), lit(&board.0, Meaning::TakeOff)], ["c2", "c3"]);
    board.obey();
    board.hands("-d2 +d4");
    assert_eq!(text(&board.hand_over().0), "d2d4");
}

#[test]
fn an_adjourned_game_outlives_a_new_one_and_is_set_up_kind_by_kind() {
    let mut board = Alone::started();
    board.hands("-c2 +c3 -c14 +c13 -h8 +e7");
    board.press(Army::South, Button::Pause, LONG);
    board.press(Army::South, Button::Pick, SHORT);
    board.obey();
    board.press(Army::South, Button::Go, SHORT);
    board.hands("-m2 +m3");
    board.press(Army::South, Button::Pause, LONG);
    board.0.reboot();
    board.press(Army::South, Button::Pause, LONG);
    board.press(Army::South, Button::Pause, LONG);

    let asked = board.obey();
    assert_eq!(asked.len(), 10, "nine kinds, and Cthulhu");
    assert!(asked.contains(&("c2 n3 b13".into(), "d2 e2 k2 l2 m2 c3 c13 d14 e14 k14 l14 m14".into())), "{asked:?}");
    assert_eq!(asked.last(), Some(&("h8".into(), "e7".into())));
    board.hands("-d2 +d3");
    board.0.reboot();
    let (game, others) = board.hand_over();
    assert_eq!(
        (text(&game).as_str(), others.iter().map(text).collect::<Vec<_>>()),
        ("c2c3 c14c13 @e7 d2d3", vec!["m2m3".into()])
    );
}

#[test]
fn a_draw_needs_every_living_player() {
    let mut table = Table::new(&position("sKe1 sPe2 wKa8 nKe15 @c10"), Options::default());
    table.press(Army::South, Button::Flag, SHORT);
    table.press(Army::West, Button::Flag, SHORT);
    table.press(Army::East, Button::Flag, SHORT);
    assert_eq!((table.actions().as_str(), table.status().draw_offers), ("", [true, true, false, false]));
    table.press(Army::North, Button::Flag, SHORT);
    assert_eq!(table.actions(), "draw");
}

#[test]
fn pick_steps_through_the_promotions_and_names_each() {
    let mut table = Table::new(&position("sKe1 sPd14 nKm8 nPm7 @c10"), Options::default());
    table.hands("-d14 +d15");
    assert_eq!([table.actions(), table.lit(Meaning::Names)], ["d14d15q", "g1"]);
    table.press(Army::South, Button::Pick, SHORT);
    assert_eq!([table.actions(), table.lit(Meaning::Names)], ["d14d15r", "c1"]);
    // Changing the pawn for a real rook must not undo the choice.
    table.hands("-d15 +d15");
    let promoted = table.0.game().unwrap().position().piece_at("d15".parse().unwrap());
    assert_eq!(promoted, Piece::from_text("sR"));
}

#[test]
fn buttons_change_hints_and_ask_the_host() {
    let mut table = Table::two_players();
    table.press(Army::North, Button::Pick, LONG);
    assert_eq!(table.0.game().unwrap().options().hints[Army::North.index()], HintLevel::Coach);
    table.press(Army::South, Button::Pick, SHORT);
    table.play("c2c3 c14c13");
    table.press(Army::South, Button::Go, SHORT);
    let asked: Vec<_> =
        table.0.heard.iter().filter_map(|it| if let ToHost::Asked(ask) = it { Some(*ask) } else { None }).collect();
    // The roll is asked for again and again, as this host never gives it.
    assert_eq!(asked[..2], [Ask::Suggestion(rlyeh_log::Coded(Army::South)), Ask::Roll]);
}

#[test]
fn the_self_test_lights_every_led_and_names_stuck_switches() {
    let mut table = Table::new(&position("sKe1 sPe2 nKe15 @c10"), Options::default());
    table.switch(Site::of_button(Army::East, Button::Pick), true, 100);
    table.press(Army::East, Button::Pause, LONG);
    table.switch(Site::of_button(Army::East, Button::Pick), false, 100);
    table.hands("-e1 -e2 -c10");
    assert_eq!(
        (table.status().phase, table.status().stuck.iter().collect()),
        (Phase::SelfTest, vec![common::site("e15")])
    );
    let mut seen = Sites::EMPTY;
    for _ in 0..2000 {
        table.0.advance(20);
        Site::all().filter(|&site| table.0.rig.leds().at(site) == [255, 0, 0]).for_each(|site| seen.set(site, true));
    }
    assert_eq!(seen.iter().count(), Site::COUNT);
    table.press(Army::South, Button::Go, SHORT);
    assert_eq!((table.status().phase, table.actions().as_str()), (Phase::Mending, ""));
}
