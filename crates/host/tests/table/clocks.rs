use rlyeh_game::{Level, Seat};
use rlyeh_protocol::Phase;
use rlyeh_rules::{Action, Army, Position};
use rlyeh_table::{Command, Crossing};
use rlyeh_virtual_board::VirtualBoard;
use rlyeh_wiring::Button;

use crate::common::World;
use crate::tables::{clocks, press, started};

fn seconds(world: &mut World) -> [u32; 2] {
    [0, 2].map(|army| (world.table().time_left()[army].unwrap() + 500) / 1000)
}

#[test]
fn clocks_run_only_for_an_army_that_could_move_and_outlive_a_restart() {
    let mut world = started(|game| game.details.time_controls = clocks(60, 5));
    world.wait(9300);
    world.play("c2c3");
    assert_eq!(seconds(&mut world), [55, 60]);
    world.wait(2300);
    world.play("c14c13");
    world.wait(30_000);
    assert_eq!(seconds(&mut world), [55, 62]);
    world.play("@e7");

    world.command(Command::Pause).unwrap();
    world.wait(30_000);
    world.stop_host(10_000);
    world.settle();
    assert_eq!(seconds(&mut world), [55, 62]);
    assert!(world.table().ledger().game().plies[0].clock_ms.is_some_and(|left| left.abs_diff(55_000) < 300));

    world.command(Command::Unpause).unwrap();
    world.wait(56_000);
    assert_eq!(world.recorded(), "c2c3 c14c13 @e7 flag-s");
}

#[test]
fn a_pause_outlives_a_restart_of_either_end_until_a_player_ends_it() {
    let mut world = started(|game| game.details.time_controls = clocks(20, 0));
    world.command(Command::Pause).unwrap();
    let restarts: [fn(&mut World); 2] = [World::reboot_board, |world| {
        world.stop_host(1000);
        world.board = VirtualBoard::new(world.board.switches());
    }];
    for restart in restarts {
        restart(&mut world);
        world.wait(60_000);
        assert_eq!((world.phase(), seconds(&mut world)), (Phase::Paused, [20, 20]));
    }
    press(&mut world, Button::Pause, 200);
    world.stop_host(0);
    world.wait(5000);
    assert_eq!((world.phase(), seconds(&mut world)), (Phase::Playing, [15, 20]));
}

#[test]
fn undoing_a_flag_gives_back_the_time_with_which_the_turn_began() {
    for (base, restarts) in [(10, false), (600, false), (600, true)] {
        let mut world = started(|game| game.details.time_controls = clocks(base, 0));
        world.wait(2300);
        world.play("c2c3 c14c13 @e7");
        let before = seconds(&mut world)[0];
        world.wait(base * 1000);
        assert_eq!((world.recorded().as_str(), before), ("c2c3 c14c13 @e7 flag-s", base - 3));
        if restarts {
            world.stop_host(0);
            world.wait(1000);
        }
        world.command(Command::Undo(Crossing::AskFirst)).unwrap();
        assert_eq!(seconds(&mut world)[0], before);
    }
    let mut world = started(|game| game.details.time_controls = clocks(30, 0));
    world.wait(10_000);
    world.command(Command::Declare(Action::Flag(Army::South))).unwrap();
    world.command(Command::Undo(Crossing::AskFirst)).unwrap();
    assert_eq!(seconds(&mut world), [20, 30], "a flag that was only declared leaves the clock as it was");
}

#[test]
fn a_rematch_begun_at_the_board_keeps_the_names_computers_and_clocks() {
    for host_is_off in [false, true] {
        let mut world = started(|game| {
            (game.details.players[0], game.details.seats[2]) = ("Ana".into(), Seat::Computer(Level::Beginner));
            game.details.time_controls = clocks(300, 2);
        });
        let (first, details) = (world.table().ledger().id(), world.table().ledger().details().clone());
        world.wait(20_000);
        world.command(Command::Declare(Action::Draw)).unwrap();
        world.wait(10_000);
        if host_is_off {
            world.stop_host(10_000);
        }
        let start = Position::two_players().occupied().into();
        assert_eq!(world.board.switches(), start);
        while world.board.game().head().game == first {
            press(&mut world, Button::Go, 200);
        }
        world.play("c2c3");
        world.settle();
        assert_eq!((world.table().ledger().details().clone(), world.recorded()), (details, "c2c3".to_owned()));
        assert!(seconds(&mut world).iter().all(|left| (299..=302).contains(left)));
    }
}

#[test]
fn saving_a_running_clock_does_not_make_the_game_view_again() {
    let mut world = started(|game| game.details.time_controls = clocks(600, 0));
    world.play("c2c3");
    let stored = |world: &mut World| world.table().ledger().time_left();
    let before = (world.table().revision(), stored(&mut world));
    world.wait(20_000);
    assert!(world.table().revision() == before.0 && stored(&mut world) != before.1);
}
