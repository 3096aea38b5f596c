//! Whole games by buttons and lights alone, with no host until the end.

mod common;

use common::{Alone, LONG, SHORT, Table, lit, position, text};
use rlyeh_log::{HintLevel, Options};
use rlyeh_protocol::{Ask, Meaning, Op, Phase, Site, Sites, ToHost};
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
    board.press(Army::South, Button::Pause, SHORT);
    board.choose(Army::South, Button::Flag, SHORT);
    board.press(Army::South, Button::Pause, SHORT);

    // With table dice chosen, Cthulhu is set down, then confirmed by GO, and then left untouched.
    board.hands("-c2 +c3 -c14 +c13 -h8 +e7 -d2 +d3 -d14 +d13");
    board.press(Army::North, Button::Go, SHORT);
    board.hands("-e2 +e3 -e14 +e13 -k2 +k3");
    board.choose(Army::North, Button::Flag, LONG);
    let (game, _) = board.hand_over();
    assert_eq!(text(&game), "c2c3 c14c13 @e7 d2d3 d14d13 @e7 e2e3 e14e13 @e7 k2k3 resign-n");
}

#[test]
fn a_lift_ends_a_pause_from_a_button_but_nothing_counts_during_one_from_the_page() {
    let mut table = Table::two_players();
    table.press(Army::South, Button::Pause, SHORT);
    assert_eq!(table.status().phase, Phase::Paused);
    table.hands("-c2 +c3");
    assert_eq!((table.status().phase, table.actions().as_str()), (Phase::Playing, "c2c3"));
    table.request(Op::Pause(true)).unwrap();
    table.hands("-c14 +c13");
    table.press(Army::North, Button::Pause, SHORT);
    assert_eq!([table.lit(Meaning::Put), table.lit(Meaning::TakeOff), table.actions()], ["c14", "c13", "c2c3"]);
}

#[test]
fn an_adjourned_game_outlives_a_new_one_and_is_set_up_kind_by_kind() {
    let mut board = Alone::started();
    board.hands("-c2 +c3 -c14 +c13 -h8 +e7");
    board.choose(Army::South, Button::Pause, LONG);
    board.press(Army::South, Button::Pick, SHORT);
    board.obey();
    board.press(Army::South, Button::Go, SHORT);
    board.hands("-m2 +m3");
    board.choose(Army::South, Button::Pause, LONG);
    board.0.reboot();
    board.choose(Army::South, Button::Pause, LONG);
    board.choose(Army::South, Button::Pause, LONG);

    let asked = board.obey();
    assert_eq!(asked.len(), 19, "nine kinds of two armies, and Cthulhu");
    assert!(asked.contains(&("c2".into(), "d2 e2 k2 l2 m2 c3".into())), "{asked:?}");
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
    table.choose(Army::South, Button::Flag, SHORT);
    table.choose(Army::West, Button::Flag, SHORT);
    table.choose(Army::East, Button::Flag, SHORT);
    assert_eq!((table.actions().as_str(), table.status().draw_offers), ("", [true, true, false, false]));
    table.choose(Army::North, Button::Flag, SHORT);
    assert_eq!(table.actions(), "draw");
}

#[test]
fn pick_steps_through_the_promotions_and_names_each() {
    let mut table = Table::new(&position("sKe1 sPd14 nKm8 nPm7 @c10"), Options::default());
    table.hands("-d14 +d15");
    assert_eq!([table.actions(), table.lit(Meaning::Names)], ["d14d15q", "g1"]);
    table.press(Army::South, Button::Pick, SHORT);
    assert_eq!([table.actions(), table.lit(Meaning::Names)], ["d14d15q", "c1"]);
    common::two_hands(|site, closed, millis| table.switch(site, closed, millis));
    assert_eq!([table.actions(), table.lit(Meaning::Names)], ["d14d15r", "c1"]);
    // Changing the pawn for a real rook must not undo the choice.
    table.hands("-d15 +d15");
    let promoted = table.0.game().unwrap().position().piece_at("d15".parse().unwrap());
    assert_eq!(promoted, Piece::from_text("sR"));
}

#[test]
fn buttons_change_hints_and_ask_the_host() {
    let mut table = Table::two_players();
    table.choose(Army::North, Button::Pick, LONG);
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
    table.switch(Site::of_button(Army::East, Button::Pause), true, LONG);
    table.switch(Site::of_button(Army::East, Button::Pick), false, 100);
    table.switch(Site::of_button(Army::East, Button::Pause), false, 100);
    common::two_hands(|site, closed, millis| table.switch(site, closed, millis));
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
