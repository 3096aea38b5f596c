use rlyeh_game::{Level, Seat, TimeControl};
use rlyeh_protocol::{Phase, Site};
use rlyeh_rules::{Action, Army, Position};
use rlyeh_table::{Command, Crossing};
use rlyeh_virtual_board::{Rig, VirtualBoard};
use rlyeh_wiring::Button;

use crate::common::World;
use crate::tables::{clocks, imported, rewrite, started};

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
    world.press(Button::Pause, 200);
    world.stop_host(0);
    world.wait(5000);
    assert_eq!(world.phase(), Phase::Playing);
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
            world.press(Button::Go, 200);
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
    let stored = |world: &mut World| world.table().ledger().turns().time_left(0);
    let before = (world.table().revision(), stored(&mut world));
    world.wait(20_000);
    assert!(world.table().revision() == before.0 && stored(&mut world) != before.1);
}

fn switch(world: &mut World, site: &str, closed: bool) {
    world.board.set_switch(Site::from_name(site).unwrap(), closed);
    world.wait(150);
}

#[test]
fn clocks_belong_to_the_position() {
    let mut world = imported(
        r#"[Players "2"] [TimeControl "60+30"]
        1. c2c3 {[%clk 1:20]} c14c13 {[%clk 1:25]} @e7 2. d2d3 {[%clk 1:10]} d14d13 {[%clk 1:50]} @f7
        3. e2e3 {[%clk 0:40]} e14e13 {[%clk 2:00]} @g7"#,
    );
    world.command(Command::Unpause).unwrap();
    world.wait(7000);
    world.command(Command::Pause).unwrap();
    assert_eq!(seconds(&mut world), [33, 120]);
    for (command, expected) in [
        (rewrite(3, "", Crossing::Confirmed), [80, 85]),
        (rewrite(0, "", Crossing::Confirmed), [60, 60]),
        (Command::Redo, [80, 85]),
        (Command::Redo, [33, 120]),
        (Command::Correct { index: 7, action: "e14e12".parse().unwrap(), crossing: Crossing::Confirmed }, [33, 120]),
        (Command::SetClocks([Some(90), None, None, None]), [90, 120]),
    ] {
        world.command(command).unwrap();
        world.stop_host(0);
        world.settle();
        assert_eq!(seconds(&mut world), expected);
    }
    assert_eq!(world.table().ledger().game().plies[7].clock_ms, None);
}

#[test]
fn a_move_that_hands_take_back_and_play_again_earns_one_increment_and_is_timed_anew() {
    let mut world = started(|game| game.details.time_controls = clocks(60, 30));
    world.wait(9500);
    world.play("c2c3");
    switch(&mut world, "c3", false);
    switch(&mut world, "c2", true);
    world.wait_until(|world| world.recorded().is_empty());
    assert_eq!(seconds(&mut world), [60, 60]);
    world.wait(19_500);
    world.play("c2c3");
    assert_eq!(seconds(&mut world), [70, 60]);
    let table = world.table();
    assert_eq!(table.ledger().game().plies[0].clock_ms, table.time_left()[0]);
}

#[test]
fn a_clock_runs_on_while_a_mistake_stands() {
    let mut world = started(|game| game.details.time_controls = clocks(60, 0));
    switch(&mut world, "h2", false);
    switch(&mut world, "h9", true);
    world.wait(39_700);
    assert_eq!((world.recorded().as_str(), seconds(&mut world)), ("", [20, 60]));
}

#[test]
fn a_delay_is_free_and_is_never_saved_up() {
    let mut world = started(|game| {
        game.details.time_controls = clocks(60, 0).map(|it| Some(TimeControl { delay_seconds: 5, ..it? }));
    });
    world.play("c2c3");
    world.wait(11_300);
    world.play("c14c13");
    assert_eq!(seconds(&mut world), [60, 53]);
}

#[test]
fn when_a_game_comes_back_no_clock_runs_until_somebody_lifts_a_piece_or_says_to_play_on() {
    let returns: [fn(&mut World); 5] = [
        |world| world.stop_host(60_000),
        World::reboot_board,
        |world| world.host().pass_real_time(7 * 86_400_000, 0),
        |world| world.host().pass_real_time(10, 3_600_000),
        |world| {
            let id = world.table().ledger().id();
            world.command(Command::Resume(id)).unwrap();
        },
    ];
    let people: [fn(&mut World); 3] = [
        |world| switch(world, "c2", false),
        |world| world.press(Button::Pick, 100),
        |world| drop(world.command(Command::Unpause)),
    ];
    for (comes_back, person) in returns.into_iter().flat_map(|it| people.map(|person| (it, person))) {
        let mut world = started(|game| game.details.time_controls = clocks(20, 0));
        comes_back(&mut world);
        world.wait(120_000);
        assert!(world.recorded().is_empty() && seconds(&mut world)[0] >= 19 && world.table().view().held);
        person(&mut world);
        world.wait(5000);
        assert!((14..=15).contains(&seconds(&mut world)[0]) && !world.table().view().held);
    }
}

#[test]
fn a_flag_that_is_taken_back_leaves_time_to_act() {
    let mut world = started(|game| game.details.time_controls = clocks(20, 0));
    world.wait(19_000);
    world.play("c2c3 c14c13 @e7");
    world.wait(5000);
    world.command(Command::Undo(Crossing::AskFirst)).unwrap();
    world.wait(60_000);
    assert_eq!((world.recorded().as_str(), seconds(&mut world)[0]), ("c2c3 c14c13 @e7", 5));
}

#[test]
fn an_adjourned_game_stands_until_it_is_resumed() {
    let mut world = started(|game| game.details.time_controls = clocks(20, 0));
    world.command(Command::Adjourn).unwrap();
    world.wait(60_000);
    assert_eq!((world.phase(), seconds(&mut world)), (Phase::Lobby, [20, 20]));
    world.command(Command::Unpause).unwrap();
    world.wait(5000);
    assert_eq!((world.phase(), seconds(&mut world)), (Phase::Playing, [15, 20]));
}
