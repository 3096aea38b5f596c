//! What the board reports and asks, as the table takes it.

use rlyeh_game::{Game, Level};
use rlyeh_log::DiceMode;
use rlyeh_protocol::{Meaning, Site};
use rlyeh_rules::{Action, Army, Position};
use rlyeh_table::{Command, Role, Tuning};
use rlyeh_virtual_board::Rig;
use rlyeh_wiring::Button;
use rlyeh_wording::Code;

use crate::common::World;
use crate::tables::{after_a_round, clocks, roll, started, typed};

/// North's knight on e5 can take the pawn on d7 or that on f7.
const FORK: &str = "7,nK,7/15/15/15/15/2,@,12/15/15/3,sP,1,sP,9/15/4,nN,10/15/15/15/7,sK,7 s sn - - 0 1";
const ONE_VICTIM: &str = "7,nK,7/15/15/15/15/2,@,12/15/15/3,sP,11/15/4,nN,10/15/15/15/7,sK,7 s sn - - 0 1";

fn hands(world: &mut World, changes: &str) {
    for change in changes.split_whitespace() {
        world.board.set_switch(Site::from_name(&change[1..]).unwrap(), change.starts_with('+'));
        world.wait(600);
    }
}

fn obstacle(world: &mut World) -> Option<&'static str> {
    world.table().view().board?.obstacle.map(|obstacle| obstacle.kind)
}

#[test]
fn the_hosts_button_is_one_more_go_and_the_view_says_what_is_in_its_way() {
    let mut world = World::new(1, &FORK.parse().unwrap());
    for (changes, in_the_way) in [("", Some("turn")), ("-h1 +h2 -e5", Some("which-victim")), ("-f7 +f7", None)] {
        hands(&mut world, changes);
        world.submit_as(Role::Button.into(), Command::Roll);
        world.wait(300);
        assert_eq!(
            (obstacle(&mut world), world.board.game().last_roll().is_some()),
            (in_the_way, in_the_way.is_none())
        );
    }
    assert_eq!(world.recorded(), "h1h2 e5f7");
}

#[test]
fn no_electronic_roll_is_made_while_two_games_fit() {
    for dice in [DiceMode::Press, DiceMode::Automatic] {
        let mut world = World::new(1, &FORK.parse().unwrap());
        let mut game = Game::new(FORK.parse().unwrap());
        game.options.dice = dice;
        world.command(Command::Start(Box::new(game))).unwrap();
        world.settle();
        // Both victims' switches open for a moment, so either may have been taken.
        hands(&mut world, "-h1 +h2 -e5");
        for closed in [false, true] {
            for name in ["d7", "f7"] {
                world.board.set_switch(Site::from_name(name).unwrap(), closed);
                world.wait(100);
            }
        }
        world.wait(5000);
        let refusal = world.command(Command::Roll).unwrap_err().code;
        world.wait(300);
        assert_eq!((refusal, obstacle(&mut world)), (Code::InDoubt, Some("which-move")), "{dice:?}");
        world.command(Command::Victim("d7".parse().unwrap())).unwrap();
        world.settle();
        roll(&mut world);
        assert_eq!(world.recorded(), "h1h2 e5d7");
    }
}

#[test]
fn real_dice_tell_the_board_that_a_capture_which_no_switch_saw_is_over() {
    let mut world = World::new(1, &ONE_VICTIM.parse().unwrap());
    hands(&mut world, "-h1 +h2 -e5");
    world.command(typed([2, 2, 3, 3])).unwrap();
    world.play("@g5");
    assert_eq!(world.recorded(), "h1h2 e5d7 @g5");
}

#[test]
fn the_boards_own_roll_stands_when_the_host_is_back_and_the_game_says_who_rolled() {
    let mut world = after_a_round();
    let hosts = roll(&mut world);
    world.carry_out(Action::Landing(hosts.square()));
    world.stop_host(15_000);
    world.wait(6000);
    world.play("d2d3 d14d13");
    world.press(Button::Go, 200);
    let (boards, _) = world.board.game().waiting_roll().unwrap();
    world.settle();
    assert_eq!(roll(&mut world), boards);
    let tags = world.table().ledger().clone().into_game().details.tags;
    assert!(tags.contains(&("BoardRolls".into(), "2".into())), "{tags:?}");
}

#[test]
fn a_seat_goes_to_a_computer_and_back_by_the_buttons_alone() {
    let mut world = after_a_round();
    world.press(Button::Pause, 200);
    for level in [Some(Level::Club), None] {
        world.choose(Button::Pick, 2300);
        assert_eq!(world.table().ledger().details().seats[0].level(), level);
        let lamp = world.board.scene().at(Site::of_button(Army::South, Button::Pick)).meaning();
        assert_eq!(lamp == Meaning::Chosen, level.is_some());
    }
}

#[test]
fn a_clock_that_runs_low_is_seen_in_its_corner() {
    let mut world = started(|game| game.details.time_controls = clocks(40, 0));
    for (wait, is_low) in [(1000, false), (11_000, true)] {
        world.wait(wait);
        let lamps = [Army::South, Army::North].map(|army| world.board.scene().at(Site::of_button(army, Button::Pause)));
        assert_eq!(lamps.map(|lamp| lamp.meaning() == Meaning::LowTime), [is_low, false]);
    }
}

#[test]
fn two_changes_of_the_settings_at_once_both_hold_and_outlive_a_power_cut() {
    let mut world = World::new(1, &Position::two_players());
    world.wait(200);
    world.submit(Command::Tune(Tuning { brightness: Some(30), ..Tuning::default() }), None);
    world.command(Command::Tune(Tuning { debounce_millis: Some(55), ..Tuning::default() })).unwrap();
    world.reboot_board();
    world.wait(6000);
    let settings = world.table().board().settings().unwrap();
    assert_eq!((settings.brightness, settings.debounce_millis), (30, 55));
}
