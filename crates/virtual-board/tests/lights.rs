//! What players are shown.

mod common;

use common::{Table, position, site};
use rand::prelude::*;
use rlyeh_log::{DiceMode, HintLevel, Options};
use rlyeh_people::lively_action;
use rlyeh_protocol::{Ask, Light, Meaning, Signs, Site, ToHost};
use rlyeh_rules::{Action, Army, Kind, Position, Square, Turn};
use rlyeh_virtual_board::{Rig, tidy_changes};
use rlyeh_wiring::Button;

fn with_hints(pieces: &str, level: HintLevel) -> Table {
    Table::new(&position(pieces), Options { hints: [level; 4], ..Options::default() })
}

#[test]
fn a_lifted_piece_lights_its_squares_before_the_debounce_has_ended() {
    let mut table = Table::two_players();
    table.switch(site("c2"), false, 1);
    assert_eq!(table.lit(Meaning::Move), "c3 c4");
    assert_eq!(table.0.rig.leds().at(site("c3")), [0, 116, 0]);
    table.hands("+c4");
    assert_eq!((table.lit(Meaning::Move).as_str(), table.lit(Meaning::LastMove).as_str()), ("", "c2 c4"));
}

#[test]
fn the_next_player_gets_his_hints_while_the_last_move_is_still_being_debounced() {
    let mut table = Table::two_players();
    table.hands("-c2");
    table.switch(site("c4"), true, 10);
    table.switch(site("c14"), false, 1);
    assert_eq!((table.lit(Meaning::Move).as_str(), table.lit(Meaning::LastMove).as_str()), ("c12 c13", "c2 c4"));
    // It was only a bounce, so the pawn is still in the hand.
    table.switch(site("c4"), false, 100);
    assert_eq!(table.lit(Meaning::Move), "c3 c4");
}

#[test]
fn hints_stay_lit_however_soon_after_the_last_move_a_piece_is_lifted() {
    let cases = include_str!("../../../tests/cases/perft.jsonl").lines().filter(|line| line.contains("speed"));
    for (seed, case) in (0..).zip(cases) {
        let case: serde_json::Value = serde_json::from_str(case).unwrap();
        let (mut position, mut rng) = (case["start"].as_str().unwrap().parse().unwrap(), StdRng::seed_from_u64(seed));
        let mut table = Table::new(&position, Options { dice: DiceMode::Table, ..Options::default() });
        for &pause in [10, 40, 200, 238, 240, 244, 398, 400, 404, 1500].iter().cycle().skip(seed as usize).take(120) {
            let Some(action) = lively_action(&position, &mut rng) else { break };
            let changes = tidy_changes(&position, action);
            for (index, &(square, closed)) in changes.iter().enumerate() {
                table.switch(square.into(), closed, 1);
                // A Cthulhu who is set down where he stood may only have been looked at.
                let wait = if index + 1 == changes.len() && action != Action::Landing(position.cthulhu()) {
                    pause
                } else {
                    400
                };
                for millis in 0..wait / 10 {
                    let is_lit = |to: Square| table.0.rig.scene().at(to).meaning() != Meaning::Off;
                    let is_hinted = index > 0
                        || position.turn() == Turn::Cthulhu
                        || position.targets(square).into_iter().all(is_lit);
                    assert!(is_hinted, "{action} after {millis}0 ms, in {position}");
                    table.0.advance(10);
                }
            }
            position = position.play_unchecked(match action {
                Action::Move { from, to, promotion } => {
                    Action::Move { from, to, promotion: promotion.map(|_| Kind::Queen) }
                }
                other => other,
            });
        }
    }
}

#[test]
fn each_level_of_hints_shows_its_own_part() {
    let pieces = "sKh1 sNe5 sBm3 nKh15 nPd7 nRm9 nRg12 @c10";
    let lifted = |level| {
        let mut table = with_hints(pieces, level);
        table.hands("-e5");
        [Meaning::Move, Meaning::Capture, Meaning::Risky, Meaning::Attacked].map(|meaning| table.lit(meaning))
    };
    assert_eq!(lifted(HintLevel::Off), ["", "", "", ""]);
    assert_eq!(lifted(HintLevel::Legal), ["d3 f3 c4 g4 c6 g6 f7", "d7", "", ""]);
    assert_eq!(lifted(HintLevel::Coach), ["d3 f3 c4 f7", "d7", "g4 c6 g6", "m3"]);
}

#[test]
fn check_lights_the_king_and_its_attackers() {
    let table = with_hints("sKh1 nKh15 nRh9 nMj5 @c10", HintLevel::Off);
    assert_eq!([table.lit(Meaning::Check), table.lit(Meaning::Attacker)], ["h1", "j5 h9"]);
}

#[test]
fn a_pinned_piece_shows_why_it_cannot_move() {
    let mut table = with_hints("sKe1 sBe3 nKh15 nRe5 @c10", HintLevel::Legal);
    table.hands("-e3");
    assert_eq!([Meaning::Check, Meaning::Attacker, Meaning::AttackLine].map(|it| table.lit(it)), ["e1", "e5", "e2 e4"]);
}

#[test]
fn a_summons_is_asked_for_and_then_shows_its_controller() {
    let mut table = with_hints("sKe1 sRh3 nKe15 @c10", HintLevel::Legal);
    table.hands("-h3 +h6");
    assert_eq!([table.lit(Meaning::Put), table.lit(Meaning::Summons)], ["h10", "h6"]);
    table.hands("+h10");
    table.0.advance(5000);
    assert_eq!([table.light("h6"), table.light("h10")], [Light::tinted(Meaning::Held, Army::South); 2]);
}

#[test]
fn the_dice_light_the_rank_then_the_file_then_the_square_and_what_dies() {
    let mut table = with_hints("sKe1 sRh6 D1e9 nKm15 @c10", HintLevel::Legal);
    table.play("e1f1 m15l15");
    table.roll([4, 4, 2, 2]).unwrap();
    assert!(table.lit(Meaning::DiceLine).starts_with("a9 b9 c9"));
    table.0.advance(700);
    assert!(table.lit(Meaning::DiceLine).starts_with("e1 e2 e3"));
    table.0.advance(700);
    assert_eq!([Meaning::DiceLine, Meaning::Meal, Meaning::Doomed].map(|it| table.lit(it)), ["", "e9", "h6"]);
    table.hands("-c10 -e9 +e9");
    assert_eq!(table.lit(Meaning::TakeOff), "h6");
}

#[test]
fn a_lifted_cthulhu_shows_his_odds_and_an_impossible_square_is_a_mistake() {
    let mut table = Table::new(&Position::two_players(), Options { dice: DiceMode::Table, ..Options::default() });
    table.play("c2c3 c14c13");
    table.hands("-h8");
    assert_eq!(table.lit(Meaning::Odds).split(' ').count(), 121);
    let brightness = |name| table.light(name).colour().into_iter().map(u32::from).sum::<u32>();
    assert!(brightness("h8") > brightness("h10") && brightness("h10") > brightness("m13"));
    table.hands("+b8");
    table.0.advance(500);
    assert_eq!([table.lit(Meaning::TakeOff), table.lit(Meaning::Put)], ["b8", "h8"]);
    assert_eq!(table.actions(), "c2c3 c14c13");
}

#[test]
fn only_the_movers_corner_is_lit() {
    let mut table = Table::new(&Position::four_players(), Options::default());
    table.play("c2c3");
    for seat in Army::ALL {
        let lamp = if seat == Army::West { Light::tinted(Meaning::Lamp, seat) } else { Light::OFF };
        assert_eq!(table.0.rig.scene().at(Site::of_button(seat, Button::Go)), lamp);
    }
}

#[test]
fn a_fall_and_the_end_each_have_a_light() {
    let mut table = with_hints("sKe1 wKa8 wPb8 nKe15 nPe14 @c10", HintLevel::Legal);
    table.choose(Army::West, Button::Flag, 2200);
    assert_eq!(table.lit(Meaning::Fallen), "a8 b8");
    table.choose(Army::South, Button::Flag, 2200);
    assert_eq!(table.lit(Meaning::Ended), "e14 e15");
}

#[test]
fn nothing_flashes_more_than_three_times_a_second_even_over_a_chattering_switch() {
    let mut table = with_hints("sKh1 sNe5 nKh15 nPd7 @c10", HintLevel::Legal);
    for (chatters, watched) in [(true, "d3"), (true, "d7"), (false, "d7")] {
        table.switch(site("e5"), chatters, 1500);
        let (mut rises, mut last) = (0, 0);
        for millis in (0..4000).step_by(5) {
            table.0.rig.set_switch(site("e5"), chatters && millis % 100 >= 10);
            table.0.rig.advance(5);
            let level = table.0.rig.leds().at(site(watched)).into_iter().map(u32::from).sum();
            rises += u32::from(level > std::mem::replace(&mut last, level));
        }
        assert!((0..=12).contains(&rises), "{watched} rose {rises} times in four seconds");
    }
    table.0.advance(1000);
    assert!(table.status().unsteady.contains(site("e5")));
}

#[test]
fn a_piece_that_is_lifted_out_of_turn_or_has_no_move_says_which() {
    let mut table = Table::two_players();
    table.hands("-c14");
    assert_eq!([table.lit(Meaning::OutOfTurn), table.lit(Meaning::Names)], ["c14", "c12 c13"]);
    table.hands("+c14 -c1");
    assert_eq!(table.light("c1").meaning(), Meaning::NoMove);
}

#[test]
fn ruins_do_not_look_alive() {
    let mut table = with_hints("sKe1 wKa8 wPb8 nKe15 nPe14 @c10", HintLevel::Legal);
    table.choose(Army::West, Button::Flag, 2200);
    table.0.advance(5000);
    assert_eq!(table.lit(Meaning::Ruin), "a8 b8");
}

#[test]
fn a_low_clock_and_a_device_that_waits_are_seen_and_only_a_chord_lets_it_in() {
    let mut table = Table::two_players();
    let lamp = |table: &Table, button| table.0.rig.scene().at(Site::of_button(Army::North, button)).meaning();
    let pairs = |table: &mut Table, millis| {
        table.switch(Site::of_button(Army::North, Button::Pick), true, 50);
        table.switch(Site::of_button(Army::North, Button::Go), true, millis);
        table.switch(Site::of_button(Army::North, Button::Go), false, 50);
        table.switch(Site::of_button(Army::North, Button::Pick), false, 200);
        table.0.heard.contains(&ToHost::Asked(Ask::Pair))
    };
    assert!(!pairs(&mut table, 2200), "no device is waiting");
    table.0.link.set_signs(Signs { pairing: true, low_time: [false, false, true, false], ..Signs::default() });
    table.0.advance(4000);
    assert_eq!(
        [Button::Go, Button::Pick, Button::Pause].map(|it| lamp(&table, it)),
        [Meaning::Pairing, Meaning::Pairing, Meaning::LowTime]
    );
    table.go();
    table.hold_go();
    assert!(!pairs(&mut table, 500));
    assert!(pairs(&mut table, 2200));
}
