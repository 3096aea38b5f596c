//! What the board keeps through a failing flash and a power cut: its games and its settings.

mod common;

use common::{Alone, LONG, SHORT, Table, site};
use rlyeh_log::Options;
use rlyeh_protocol::{BadSwitches, Hello, Op, Outbox, Palette, Phase, Refusal, Settings, Sites, ToBoard, ToHost};
use rlyeh_rules::{Army, Position};
use rlyeh_virtual_board::{Rig, Session, SimulatedFlash, VirtualBoard};
use rlyeh_wiring::{Button, led};

const MOVES: &str = "-c2 +c3 -c14 +c13 -h8 +e7 -d2 +d3";

#[test]
fn a_host_can_fetch_what_the_flash_refused() {
    for failures in [1, 3, usize::MAX] {
        let mut board = Alone::started();
        board.0.flash().fail_writes(failures);
        board.hands(MOVES);
        assert_eq!(board.hand_over().0.actions().len(), 4, "{failures}");
    }
}

#[test]
fn a_flash_that_recovers_is_given_what_it_missed() {
    let mut board = Alone::started();
    board.0.flash().fail_writes(1);
    board.hands(MOVES);
    board.0.advance(4000);
    board.0.reboot();
    assert_eq!(board.actions(), "c2c3 c14c13 @e7 d2d3");
}

#[test]
fn a_power_cut_while_an_older_game_is_copied_forward_loses_none_of_it() {
    let mut board = Alone::started();
    board.hands(MOVES);
    let older = board.0.game().head();
    board.choose(Army::South, Button::Pause, LONG);
    board.hands("-c3 +c2 -c13 +c14 -e7 +h8 -d3 +d2");
    board.press(Army::South, Button::Go, SHORT);
    board.choose(Army::South, Button::Pause, LONG);
    let (image, pieces, newer) = (board.0.flash().bytes(), board.0.switches(), board.0.game().head());
    let mut resumed = 0;
    for cut in (0..420).step_by(7) {
        let mut board = Alone(VirtualBoard::with_flash(pieces, SimulatedFlash::holding(image.clone())));
        board.choose(Army::South, Button::Pause, LONG);
        board.0.flash().cut_power_after(Some(cut));
        board.choose(Army::South, Button::Pause, LONG);
        board.0.reboot();
        assert!([older, newer].contains(&board.0.game().head()), "cut at {cut}: {:?} {older:?}", board.0.game().head());
        resumed += u32::from(board.0.game().head() == older);
    }
    assert!(resumed > 10, "{resumed}");
}

#[test]
fn a_host_of_another_version_gets_only_the_hello_and_can_change_nothing() {
    let mut board = Alone::started();
    let (mut theirs, mut ours) = (Outbox::<256>::default(), Outbox::<64>::default());
    theirs.send(&ToBoard::Hello(Hello { version: 2, oldest: 1, ..Hello::OURS }));
    theirs.send(&ToBoard::Request { id: 1, seen: None, op: Op::Pause(true) });
    board.0.write(theirs.pending());
    board.hands(MOVES);
    ours.send(&ToHost::Hello(Hello::OURS));
    assert_eq!((&board.0.read()[..], board.actions().as_str()), (ours.pending(), "c2c3 c14c13 @e7 d2d3"));
}

fn only(name: &str) -> Sites {
    [site(name)].into_iter().collect()
}

#[test]
fn settings_outlive_power_cuts_and_a_log_that_wraps_round() {
    let settings = Settings {
        brightness: 55,
        palette: Palette::ColourBlind,
        debounce_millis: 60,
        ignored: only("e5"),
        bridged: only("f5"),
    };
    let mut session = Session::new(VirtualBoard::with_flash(Sites::EMPTY, SimulatedFlash::erased(8)));
    assert_eq!(session.request(Op::Settings(Settings { brightness: 0, ..settings })), Ok(Err(Refusal::Illegal)));
    session.request(Op::Settings(settings)).unwrap().unwrap();
    while session.rig.flash().erases() < 16 {
        session.begin(&Position::two_players(), &[], Options::default()).unwrap();
        session.advance(3500);
    }
    session.rig.reboot();
    (0..3).for_each(|_| session.advance(1000));
    assert_eq!(session.link.settings(), Some(settings));
}

#[test]
fn a_bad_switch_is_remembered_through_power_cuts_and_games_until_it_behaves_or_is_cleared() {
    let mut table = Table::two_players();
    let restart = |table: &mut Table| {
        table.0.advance(4000);
        table.0.rig.reboot();
        (0..3).for_each(|_| table.0.advance(1000));
        table.status().bad_switches()
    };
    table.hands("-c14 +c14 -c14 +c14 -c14 +c14 -d2");
    table.0.advance(5000);
    table.hands("-h2 +h3");
    table.hold_go();
    let learnt = BadSwitches { dead: only("d2"), unsteady: only("c14"), ..BadSwitches::default() };
    assert_eq!(restart(&mut table), learnt);
    assert_eq!(table.status().phase, Phase::Playing, "nobody is asked to mend what the board knows to be a bad switch");

    table.hands("+d2");
    while table.0.rig.flash().erases() < 40 {
        table.0.begin(&Position::two_players(), &[], Options::default()).unwrap();
        table.0.advance(3500);
    }
    assert_eq!(restart(&mut table), BadSwitches { dead: Sites::EMPTY, ..learnt });
    table.request(Op::BadSwitches(BadSwitches::default())).unwrap();
    assert_eq!(restart(&mut table), BadSwitches::default());
}

#[test]
fn bad_switches_of_version_1_are_read() {
    let mut bytes = include_bytes!("../../../tests/samples/flash-bad-switches-v1.bin").to_vec();
    bytes.resize(8 * 4096, 0xff);
    let mut session = Session::new(VirtualBoard::with_flash(only("f7"), SimulatedFlash::holding(bytes)));
    (0..3).for_each(|_| session.advance(100));
    let stored = BadSwitches { dead: only("e5"), stuck: only("f7"), unsteady: only("o3") };
    assert_eq!(session.link.status().unwrap().bad_switches(), stored);
}

#[test]
fn an_ignored_switch_says_nothing_and_a_longer_debounce_hears_less() {
    let mut table = Table::two_players();
    table.request(Op::Settings(Settings { ignored: only("c4"), debounce_millis: 90, ..Settings::DEFAULT })).unwrap();
    table.hands("+c4 -c4 +c4");
    table.switch(site("d2"), false, 70);
    assert!(table.status().closed.contains(site("d2")));
    table.hands("+d2 -c2 -c14 +c13");
    assert_eq!(table.actions(), "c2c4 c14c13");
}

#[test]
fn the_leds_after_a_bridged_one_move_up_their_chain() {
    let mut table = Table::two_players();
    table.hands("-c2");
    let (chain, index) = led(2, 2);
    let (whole, bridged) = (table.0.rig.leds().0[chain], site("a1"));
    assert_eq!(led(bridged.file(), bridged.rank()).0, chain);
    table.request(Op::Settings(Settings { bridged: only("a1"), ..Settings::DEFAULT })).unwrap();
    assert_eq!((whole[index], table.0.rig.leds().0[chain][index - 1]), ([0, 116, 0], [0, 116, 0]));
    assert_eq!(table.0.rig.leds().0[chain][index], whole[index + 1]);
}

#[test]
fn a_flash_of_version_2_opens_whole_and_its_game_goes_on() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/flash-v2.bin");
    let (start, settings) =
        ("truce,rounds=20".parse().unwrap(), Settings { brightness: 55, ignored: only("e5"), ..Settings::DEFAULT });
    let start = Position::two_players().with_house_rules(start).unwrap();
    let mut bytes = std::fs::read(sample).unwrap();
    bytes.resize(8 * 4096, 0xff);
    let mut session = Session::new(VirtualBoard::with_flash(Sites::EMPTY, SimulatedFlash::holding(bytes)));
    (0..3).for_each(|_| session.advance(100));
    assert_eq!(
        (session.rig.game().start(), session.rig.game().actions().len(), session.link.settings()),
        (&start, 4, Some(settings))
    );
    let mut table = Table(session);
    let position = *table.0.rig.game().position();
    position.occupied().into_iter().for_each(|square| table.switch(square.into(), true, 10));
    table.0.advance(1000);
    table.hands("-m14 +m13");
    table.0.rig.reboot();
    assert_eq!(table.0.rig.game().actions()[4..], ["m14m13".parse().unwrap()]);
}
