use std::fs;

use rlyeh_game::{Game, Ply};
use rlyeh_host::HostCommand;
use rlyeh_library::{Edit, Shelf};
use rlyeh_log::MAX_ACTIONS;
use rlyeh_protocol::Phase;
use rlyeh_rules::{Action, Position};
use rlyeh_table::{Command, Reply};
use rlyeh_virtual_board::{SimulatedFlash, VirtualBoard};
use rlyeh_wording::Code;

use crate::common::{World, seeded};
use crate::tables::{after_a_round, started};

fn lengths(world: &World) -> Vec<usize> {
    let mut lengths: Vec<_> =
        seeded(world.folder(), 0).0.list(Shelf::Games).unwrap().iter().map(|game| game.actions).collect();
    lengths.sort_unstable();
    lengths
}

#[test]
fn a_failed_disk_shows_nothing_unwritten_and_the_board_fills_the_gap() {
    let mut world = after_a_round();
    let path = world.folder().journal_path(Shelf::Games, world.board.game().head().game);
    let aside = path.with_extension("aside");
    fs::rename(&path, &aside).and_then(|()| fs::create_dir(&path)).unwrap();

    assert_eq!((world.command(Command::Roll).unwrap_err().code, world.notices()), (Code::Disk, vec!["disk"]));
    world.play("@e7 d2d3");
    assert_eq!(world.recorded(), "c2c3 c14c13");
    fs::remove_dir(&path).and_then(|()| fs::rename(&aside, &path)).unwrap();
    world.settle();
    assert_eq!((world.recorded().as_str(), world.notices()), ("c2c3 c14c13 @e7 d2d3", vec![]));
}

#[test]
fn a_table_opens_with_no_room_for_its_first_game_and_stores_it_later() {
    let mut world = World::new(1, &Position::two_players());
    let games = world.data.path().join("games");
    fs::remove_dir_all(&games).and_then(|()| fs::write(&games, "no folder")).unwrap();
    fs::remove_file(world.data.path().join("current")).unwrap();
    world.stop_host(0);
    world.board = VirtualBoard::new(world.board.switches());
    world.settle();
    world.play("c2c3");
    assert!(world.recorded().is_empty() && world.notices().contains(&"disk"));
    fs::remove_file(&games).unwrap();
    world.settle();
    world.stop_host(0);
    world.settle();
    assert_eq!((world.recorded().as_str(), lengths(&world), world.notices()), ("c2c3", vec![1], vec![]));
}

#[test]
fn a_damaged_journal_is_told_and_kept_and_the_board_restores_what_it_lost() {
    let mut world = after_a_round();
    world.play("@e7 d2d3");
    world.stop_host(0);
    let path = world.folder().journal_path(Shelf::Games, world.board.game().head().game);
    let mut damaged = fs::read(&path).unwrap();
    damaged.iter_mut().rev().take(120).for_each(|byte| *byte = 0);
    fs::write(&path, &damaged).unwrap();
    world.settle();
    assert_eq!((world.recorded().as_str(), world.notices()), ("c2c3 c14c13 @e7 d2d3", vec!["damaged"]));
    assert!(fs::read(&path).unwrap().starts_with(&damaged));
}

#[test]
fn a_lost_or_damaged_note_of_the_current_game_is_told_and_a_later_releases_is_left_alone() {
    for (text, is_kept) in
        [(None, false), (Some("rlyeh-current 1\nnonsense"), false), (Some("rlyeh-current 2\n?"), true)]
    {
        let mut world = after_a_round();
        let path = world.data.path().join("current");
        text.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)).unwrap();
        world.stop_host(0);
        world.settle();
        assert_eq!((world.recorded().as_str(), world.notices()), ("c2c3 c14c13", vec!["current"]));
        world.command(Command::Start(Box::new(Game::new(Position::two_players())))).unwrap();
        assert_eq!(fs::read_to_string(&path).ok().as_deref() == text, is_kept);
    }
}

#[test]
fn when_two_logs_part_both_are_kept() {
    let mut world = after_a_round();
    let (id, flash) = (world.board.game().head().game, world.board.flash().bytes());
    let pieces = world.board.switches();
    world.play("@e7 d2d3");
    // A second board had the game as it then stood, and has gone on without this host.
    world.plugged_in = false;
    world.board = VirtualBoard::with_flash(pieces, SimulatedFlash::holding(flash));
    world.play("@k9");
    world.plugged_in = true;
    world.settle();
    world.wait(100);
    assert_eq!((world.table().ledger().id(), world.recorded().as_str()), (id, "c2c3 c14c13 @k9"));
    assert_eq!(lengths(&world), [3, 4]);
}

#[test]
fn a_new_game_keeps_the_unfinished_one_and_reaches_a_board_that_was_away() {
    let mut world = after_a_round();
    let old = world.board.game().head().game;
    world.plugged_in = false;
    world.play("@e7");
    let Ok(Reply::Game(new)) = world.command(Command::Start(Box::new(Game::new(Position::four_players())))) else {
        panic!()
    };
    world.stop_host(0);
    world.plugged_in = true;
    world.settle();
    world.mend();
    assert_eq!((world.board.game().head().game, world.phase()), (new, Phase::Playing));
    assert_eq!(world.stored(old).game().plies.len(), 3);
}

#[test]
fn restarts_beside_a_finished_game_leave_no_blank_ones() {
    let mut world = after_a_round();
    world.command(Command::Declare(Action::Draw)).unwrap();
    for _ in 0..3 {
        world.wait(300);
        world.stop_host(0);
        world.settle();
    }
    assert_eq!((world.recorded().as_str(), lengths(&world)), ("c2c3 c14c13 draw", vec![3]));
}

#[test]
fn a_purged_game_frees_its_room_and_does_not_come_back_from_the_boards_flash() {
    let mut world = after_a_round();
    let old = world.table().ledger().id();
    world.command(Command::Start(Box::new(Game::new(Position::two_players())))).unwrap();
    assert_eq!(world.command(HostCommand::Library(Edit::Purge(vec![old]))).unwrap_err().code, Code::NotFound);
    world
        .command(HostCommand::Library(Edit::Delete(old)))
        .and_then(|_| world.command(HostCommand::Library(Edit::Purge(vec![old]))))
        .unwrap();
    world.stop_host(0);
    world.wait(5000);
    let kept: u64 = fs::read_dir(world.data.path().join("deleted"))
        .unwrap()
        .map(|file| file.unwrap().metadata().unwrap().len())
        .sum();
    assert_eq!((lengths(&world), kept), (vec![0], 0));
}

#[test]
fn a_game_that_reaches_the_limit_of_actions_says_so() {
    let (mut position, mut plies) = (Position::two_players(), Vec::new());
    while plies.len() < MAX_ACTIONS {
        // Cthulhu stays, and a pawn's step now and then keeps the quiet count from ending the game.
        let mut actions = Vec::new();
        position.for_each_action(|action| actions.push((action, position.play_unchecked(action))));
        let wants_progress = position.quiet_count() > 45;
        let merit = |(action, after): &&(Action, Position)| {
            let keeps_all = after.occupied().len() == position.occupied().len();
            let is_calm = !after.is_over() && !after.living().iter().any(|army| after.is_in_check(army));
            let progresses = after.quiet_count() < position.quiet_count();
            let is_pawns = matches!(action, Action::Move { from, .. }
                if matches!(position.piece_at(*from), Some(rlyeh_rules::Piece::Soldier(_, rlyeh_rules::Kind::Pawn))));
            (is_calm, (progresses || is_pawns) == wants_progress, keeps_all, after.fingerprint())
        };
        let (action, after) = *actions.iter().max_by_key(merit).expect("the game goes on");
        plies.push(Ply::new(action));
        position = after;
    }
    let mut world = started(|game| game.plies = plies);
    assert_eq!(world.notices(), ["too-long"]);
}
