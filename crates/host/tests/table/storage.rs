use std::fs;

use rlyeh_game::{Game, Ply};
use rlyeh_host::HostCommand;
use rlyeh_library::{Annotation, Edit, Shelf, Variation};
use rlyeh_log::{Entry, MAX_ACTIONS};
use rlyeh_protocol::{Phase, Sites};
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

#[test]
fn a_data_folder_that_is_renamed_in_play_is_told_and_the_game_is_written_again() {
    let mut world = after_a_round();
    let (id, elsewhere) = (world.table().ledger().id(), world.data.path().with_extension("renamed"));
    let comment = Edit::Annotate { game: id, index: 0, annotation: Annotation::Comment("kept".into()) };
    world.command(HostCommand::Library(comment)).unwrap();
    fs::rename(world.data.path(), &elsewhere).and_then(|()| fs::remove_dir_all(elsewhere)).unwrap();
    world.play("@e7 d2d3");
    let game = world.table().ledger().game().clone();
    assert_eq!((world.notices(), game.plies.len(), world.stored(id).into_game()), (vec!["damaged"], 4, game));
    world.stop_host(0);
    world.settle();
    assert_eq!((world.table().ledger().id(), world.notices()), (id, vec![]));
}

#[test]
fn a_journal_that_is_cut_at_a_lines_end_is_told_and_mended_from_the_board_or_a_backup() {
    for (host_is_on, has_board) in [(true, true), (false, true), (false, false)] {
        let mut world = after_a_round();
        let id = world.table().ledger().id();
        let path = world.folder().journal_path(Shelf::Games, id);
        let short = fs::read(&path).unwrap();
        world.play("@e7 d2d3");
        let backup = Box::new(world.stored(id).into_game());
        let mend = HostCommand::Library(Edit::Mend { game: id, backup });
        fs::write(&path, short).unwrap();
        assert!(world.stored(id).problem().is_some_and(|problem| problem.contains("gone from its end")));
        if !host_is_on {
            world.stop_host(0);
        }
        if !has_board {
            world.board = VirtualBoard::new(world.board.switches());
            world.settle();
            world.command(mend.clone()).unwrap();
        }
        world.settle();
        world.wait(1000);
        world.play("d14d13");
        assert_eq!((world.stored(id).game().plies.len(), world.notices()), (5, vec!["damaged"]));
        world.command(crate::tables::rewrite(3, "", rlyeh_table::Crossing::Confirmed)).unwrap();
        assert_eq!(world.command(mend).unwrap_err().code, Code::Refused, "a takeback is no loss");
    }
}

#[test]
fn removing_a_variation_twice_removes_one() {
    let mut world = after_a_round();
    let game = world.table().ledger().id();
    let add = |action: &str| Annotation::AddVariation(vec![action.parse().unwrap()]);
    let remove = Annotation::RemoveVariation(Variation::Number(0));
    for annotation in [add("d2d3"), add("e2e3"), remove.clone(), remove] {
        world.command(HostCommand::Library(Edit::Annotate { game, index: 0, annotation })).unwrap();
    }
    assert_eq!(world.stored(game).game().plies[0].variations.len(), 1);
}

#[test]
fn a_flash_of_version_3_opens_whole_with_its_redo_and_its_rolls() {
    let mut bytes = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/flash-v3.bin")).unwrap();
    bytes.resize(8 * 4096, 0xff);
    let board = VirtualBoard::with_flash(Sites::EMPTY, SimulatedFlash::holding(bytes));
    let mut game = board.game().clone();
    assert_eq!(game.actions().len(), 6);
    Entry::lines(5, &[]).try_for_each(|takeback| game.apply(&takeback)).unwrap();
    assert_eq!(game.waiting_roll().map(|(roll, _)| roll.dice()), Some([1, 2, 1, 1]));
}
