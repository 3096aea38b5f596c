use rand::prelude::*;
use rlyeh_game::{Game, Ply};
use rlyeh_host::HostCommand;
use rlyeh_library::{Annotation, Edit};
use rlyeh_people::lively_action;
use rlyeh_rules::{Action, Army, Position};
use rlyeh_table::{Command, Crossing, Reply};
use rlyeh_wording::Code;

use crate::tables::{after_a_round, clocks, rewrite, started, typed};

#[test]
fn a_command_acts_only_on_what_its_sender_saw() {
    for gap in [0, 150] {
        let mut world = after_a_round();
        let seen = world.table().ledger().seen();
        let first = world.submit(Command::Undo(Crossing::AskFirst), Some(&seen));
        world.wait(gap);
        let second = world.submit(Command::Undo(Crossing::AskFirst), Some(&seen));
        assert_eq!(
            [first, second].map(|it| world.reply(it).map_err(|why| why.code)),
            [Ok(Reply::Done), Err(Code::Stale)]
        );
        assert_eq!(world.recorded(), "c2c3");

        world.command(Command::Redo).unwrap();
        let same_actions_again = world.submit(Command::Declare(Action::Draw), Some(&seen));
        assert_eq!(world.reply(same_actions_again).unwrap_err().code, Code::Stale);
    }
}

#[test]
fn a_move_that_the_host_has_not_heard_of_makes_a_command_stale() {
    let mut world = started(|_| ());
    let seen = world.table().ledger().seen();
    world.plugged_in = false;
    world.play("c2c3");
    let resigning = world.submit(Command::Declare(Action::Resign(Army::South)), Some(&seen));
    world.plugged_in = true;
    assert_eq!((world.reply(resigning).unwrap_err().code, world.recorded().as_str()), (Code::Stale, "c2c3"));
}

fn commented_game(length: usize) -> Game {
    let (mut game, mut position, mut rng) =
        (Game::new(Position::two_players()), Position::two_players(), StdRng::seed_from_u64(2));
    for index in 0..length {
        let action = lively_action(&position, &mut rng).unwrap();
        let throw = matches!(action, Action::Landing(_)).then_some(rlyeh_game::Throw::PLACED);
        game.plies.push(Ply {
            throw,
            clock_ms: Some(index as u32),
            comment: format!("number {index}"),
            ..Ply::new(action)
        });
        position = position.play_unchecked(action);
    }
    game
}

#[test]
fn takebacks_of_any_length_are_redone_one_by_one_even_after_a_restart() {
    let game = commented_game(30);
    let mut world = started(|new| *new = game.clone());
    for keep in [28, 2] {
        world.command(rewrite(keep, "", Crossing::Confirmed)).unwrap();
    }
    world.stop_host(0);
    world.settle();
    for length in [28, 30] {
        world.command(Command::Redo).unwrap();
        assert_eq!(world.table().ledger().game().plies, game.plies[..length]);
    }
    assert_eq!(world.command(Command::Redo).unwrap_err().code, Code::NothingToRedo);

    world.command(rewrite(0, "", Crossing::Confirmed)).unwrap();
    world.command(rewrite(0, "resign-s", Crossing::Confirmed)).unwrap();
    assert_eq!(world.command(Command::Redo).unwrap_err().code, Code::NothingToRedo);
}

#[test]
fn a_correction_keeps_the_comments_clock_times_and_dice_of_the_actions_after_it() {
    let mut world = started(|game| game.details.time_controls = clocks(60, 1));
    world.play("c2c3 c14c13");
    world.command(typed([2, 2, 3, 3])).unwrap();
    world.play("@g5 d2d3");
    let game = world.table().ledger().id();
    for index in 0..4 {
        world
            .command(HostCommand::Library(Edit::Annotate {
                game,
                index,
                annotation: Annotation::Comment(format!("number {index}")),
            }))
            .unwrap();
    }
    let mut plies = world.table().ledger().game().plies.clone();
    assert!(plies[3].clock_ms.is_some() && plies[2].throw.unwrap().roll.is_some());
    (plies[0].action, plies[0].clock_ms, plies[2].replayed) = ("c2c4".parse().unwrap(), None, true);
    world.command(Command::Correct { index: 0, action: plies[0].action, crossing: Crossing::Confirmed }).unwrap();
    assert_eq!(world.stored(game).game().plies, plies);
}

#[test]
fn a_branch_is_a_new_game_and_leaves_the_original_whole() {
    let mut game = commented_game(12);
    (game.details.players[0], game.details.time_controls) = ("Ana".into(), clocks(60, 1));
    let mut world = started(|new| *new = game.clone());
    let original = world.table().ledger().id();
    let Ok(Reply::Game(id)) = world.command(HostCommand::Library(Edit::Branch { game: original, actions: 5 })) else {
        panic!()
    };
    let branch = world.stored(id).into_game();
    assert_eq!((&branch.plies[..], &branch.details), (&game.plies[..5], world.stored(original).details()));
    assert_eq!((world.table().ledger().id(), world.stored(original).into_game().plies), (original, game.plies));
    assert_eq!(
        world.command(HostCommand::Library(Edit::Branch { game: original, actions: 13 })).unwrap_err().code,
        Code::BadInput
    );
}
