//! A board that is carried from one host to another, or played with none.

use rlyeh_game::Game;
use rlyeh_host::firmware::{Cause, Progress, UpdateByHand};
use rlyeh_library::{Shelf, Storage};
use rlyeh_log::{DiceMode, HintLevel};
use rlyeh_protocol::{Hello, Meaning, Outbox, Site, Sites, ToHost};
use rlyeh_rules::{Action, Position, Roll};
use rlyeh_table::{Choices, Command, Crossing, DiceCup};
use rlyeh_virtual_board::{Rig, SimulatedFlash, VirtualBoard};
use rlyeh_wiring::Button;

use crate::common::{World, seeded};
use crate::tables::{clocks, started, typed};

/// Plugs the board into the host with this data folder, and leaves the other folder there.
fn carry(world: &mut World, folder: &mut tempfile::TempDir) {
    world.stop_host(6000);
    std::mem::swap(&mut world.data, folder);
    world.wait(6000);
    // Only dice with no seed could be the board's.
    let (library, dice) = seeded(world.folder(), world.now.into());
    let dice = DiceCup { seed: None, ..dice };
    world.host = Some(rlyeh_host::Host::open(library, dice, rlyeh_host::Board::Real, &Position::two_players()));
    world.settle();
}

fn land(world: &mut World) {
    let (_, roll) = world.board.game().last_roll().unwrap();
    world.carry_out(Action::Landing(roll.square()));
}

fn game(world: &mut World) -> Game {
    world.settle();
    world.table().ledger().clone().into_game()
}

#[test]
fn two_hosts_end_with_the_same_actions_rolls_and_options_and_agree_on_who_rolled() {
    let kings = "7,nK,7/7,nP,7/15/15/15/15/15/7,@,7/15/15/15/15/15/7,sP,7/7,sK,7 s sn - - 0 1";
    let (mut world, mut other) = (World::new(1, &kings.parse().unwrap()), tempfile::tempdir().unwrap());
    for moves in ["h1g1 h15g15", "g1f1 g15f15"] {
        carry(&mut world, &mut other);
        world.play(moves);
        world.press(Button::Go, 200);
        land(&mut world);
    }
    world.stop_host(20_000);
    world.wait(6000);
    world.play("f1e1 f15e15");
    world.press(Button::Go, 200);
    land(&mut world);

    carry(&mut world, &mut other);
    let choices = Choices { dice: Some(DiceMode::Table), hints: Some([HintLevel::Coach; 4]), ..Choices::default() };
    world.command(Command::Choose(Box::new(choices))).unwrap();
    world.play("e1d1 e15d15");
    world.command(typed([1, 1, 1, 1])).unwrap();
    land(&mut world);
    let roll = Roll::new([1, 2, 1, 1]).unwrap();
    world.command(Command::CorrectDice { index: 11, roll, crossing: Crossing::Confirmed }).unwrap();
    world.mend();
    let laptops = game(&mut world);
    carry(&mut world, &mut other);
    let pis = game(&mut world);

    assert_eq!((&pis.plies, pis.options), (&laptops.plies, laptops.options));
    assert_eq!((pis.plies.len(), pis.plies[11].throw.unwrap().roll), (12, Some(roll)));
    for game in [pis, laptops] {
        assert_eq!(game.details.tags, [("BoardRolls".into(), "3".into())]);
    }
}

/// One move, and then a new game from the buttons.
fn play_a_game_alone(world: &mut World) {
    world.play("h2h4");
    world.choose(Button::Pause, 2200);
    let start = Sites::from(Position::two_players().occupied());
    Site::all().for_each(|site| world.board.set_switch(site, start.contains(site)));
    world.wait(500);
    world.press(Button::Go, 200);
    world.wait(3200);
}

fn warns(world: &World) -> bool {
    world.board.scene().lit().any(|(_, light)| light.meaning() == Meaning::NearlyFull)
}

#[test]
fn the_board_warns_before_it_overwrites_a_game_that_no_host_has_and_then_every_game_arrives_once() {
    let mut world = World::new(1, &Position::two_players());
    world.board = VirtualBoard::with_flash(world.board.switches(), SimulatedFlash::erased(8));
    world.wait(5000);
    world.settle();
    let (first, mut stored) = (world.table().ledger().id(), 0);
    for _ in 0..2 {
        world.stop_host(u32::MAX / 2);
        let played = (1..100).find(|_| (play_a_game_alone(&mut world), warns(&world)).1).unwrap();
        assert!(played > 20, "it warned after {played} games, of which a host had all before");
        world.board.reboot();
        world.wait(3500);
        assert!(warns(&world));

        world.stop_host(0);
        world.wait_until(|world| !warns(world));
        stored += played;
        let games = world.folder().list(Shelf::Games).unwrap();
        let has_its_move = |id| world.stored(id).game().plies.len() == 1;
        assert!(games.iter().position(|game| game.id == first) >= Some(stored), "the oldest is listed last");
        assert_eq!(games.iter().filter(|game| has_its_move(game.id)).count(), stored);
        assert_eq!(games[0].id, world.board.game().head().game, "the newest is listed first");
        assert!(has_its_move(first) && world.table().view().link.fetched as usize >= played - 1);
        world.stop_host(u32::MAX / 2);
        world.board.reboot();
        world.wait(3500);
        assert!(!warns(&world), "the flash remembers what the host has");
    }
}

#[test]
fn a_game_from_another_board_takes_no_clocks_from_the_last() {
    let mut world = started(|game| game.details.time_controls = clocks(40, 0));
    let mut elsewhere = World::new(2, &Position::two_players());
    elsewhere.play("h2h4");
    world.board = elsewhere.board;
    world.host().table_mut().expect_another_board();
    world.host().table_mut().board_mut().set_port(None);
    world.settle();
    assert_eq!((world.recorded().as_str(), world.table().time_left()), ("h2h4", [None; 4]));
}

#[test]
fn a_port_is_given_up_after_unanswered_hellos_and_not_because_the_host_was_frozen() {
    let mut world = World::new(1, &Position::two_players());
    world.plugged_in = false;
    world.host().table_mut().board_mut().set_port(Some("port".into()));
    world.host().pass_real_time(30_000, 0);
    world.wait(4000);
    assert!(!world.table().board().link().is_unanswered());
    world.wait(2000);
    assert!(world.table().board().link().is_unanswered());
}

#[test]
fn an_update_by_hand_says_which_firmware_came_back() {
    let (old, other) = (Hello { version: 2, ..Hello::OURS }, Hello { version: 9, ..Hello::OURS });
    for (back, cause) in [(Hello::OURS, None), (old, Some(Cause::NotTaken)), (other, Some(Cause::WrongHello))] {
        let (mut world, mut update) = (World::new(1, &Position::two_players()), UpdateByHand::default());
        let greet = |world: &mut World, hello| {
            let mut outbox = Outbox::<64>::default();
            outbox.send(&ToHost::Hello(hello));
            world.host().receive(outbox.pending());
        };
        greet(&mut world, old);
        update.begin(world.host()).unwrap();
        assert!(update.begin(world.host()).is_err());
        world.wait(100);
        assert!(world.board.wants_bootloader());
        world.host().table_mut().board_mut().set_port(None);
        update.watch(world.host(), 100_000);
        assert_eq!(*update.progress(), Progress::Copy { bootsel: false });
        greet(&mut world, back);
        update.watch(world.host(), 100_000);
        match update.progress() {
            Progress::Failed(failure) => assert_eq!(Some(failure.cause), cause),
            progress => assert!(matches!(progress, Progress::Done { .. }) && cause.is_none(), "{progress:?}"),
        }
    }
}
