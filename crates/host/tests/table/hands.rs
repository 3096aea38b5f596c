//! A host with a virtual board, whose simulated hands do the chores.

use rlyeh_game::{Game, Invitation};
use rlyeh_host::{Board, Cable, Gesture, Host, HostCommand, Output};
use rlyeh_library::MemoryStorage;
use rlyeh_log::DiceMode;
use rlyeh_protocol::Site;
use rlyeh_rules::{Action, Army, Position};
use rlyeh_table::{Choices, Command, Crossing, GuestCommand, Reply, Role, Search, Tuning};
use rlyeh_wording::Fault;

use crate::common::{first_action, seeded};
use crate::tables::{beginners, clocks, rewrite};

struct VirtualTable {
    host: Host<()>,
    searches: Vec<Search>,
    reply: Option<Result<Reply, Fault>>,
}

impl VirtualTable {
    /// Resumes a stored game, so that nobody has used the hands yet.
    fn started(change: impl FnOnce(&mut Game)) -> Self {
        let ((library, dice), mut game) = (seeded(MemoryStorage::default(), 1), Game::new(Position::two_players()));
        change(&mut game);
        library.storage().set_current(rlyeh_library::Current::Wanted(library.create(&game).unwrap())).unwrap();
        let host = Host::open(library, dice, Board::Virtual(Cable::Direct), &game.start);
        Self { host, searches: Vec::new(), reply: None }
    }

    #[track_caller]
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..30_000 {
            if done(self) {
                return;
            }
            self.host.pass_time(20);
            for output in self.host.poll() {
                match output {
                    Output::Reply((), reply) => self.reply = Some(reply),
                    Output::Think(search) => {
                        self.host.table_mut().thought(&search, first_action(&search.position));
                        self.searches.push(*search);
                    }
                    _ => {}
                }
            }
        }
        panic!("it did not happen in ten minutes");
    }

    fn ask(&mut self, command: impl Into<HostCommand>) -> Result<Reply, Fault> {
        self.host.submit(command.into(), Role::Player.into(), ());
        self.wait_until(|table| table.reply.is_some());
        self.reply.take().unwrap()
    }

    fn gesture(&mut self, gesture: Gesture) -> Result<Reply, Fault> {
        self.ask(HostCommand::Hands(gesture))
    }

    fn recorded(&self) -> String {
        self.host.table().ledger().game().actions().map(|action| action.to_string()).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn computers_are_told_to_spare_armies_only_in_the_first_round_of_four() {
    let mut table = VirtualTable::started(|game| {
        (game.start, game.options.dice, game.details.seats) =
            (Position::four_players(), DiceMode::Automatic, beginners("swne"));
    });
    table.wait_until(|table| table.searches.len() == 5);
    assert_eq!(
        table.searches.iter().map(|search| search.spares_armies).collect::<Vec<_>>(),
        [true, true, true, true, false]
    );
}

#[test]
fn simulated_hands_need_no_page_and_cost_nobody_time() {
    let mut table = VirtualTable::started(|game| {
        (game.options.dice, game.details.seats, game.details.time_controls) =
            (DiceMode::Automatic, beginners("n"), clocks(2, 0));
    });
    for _ in 0..6 {
        let first = first_action(table.host.table().ledger().position());
        let (Action::Move { from, to, .. }, round) = (first, table.host.table().ledger().position().round()) else {
            panic!()
        };
        table.gesture(Gesture::Lift(from)).unwrap();
        table.gesture(Gesture::SetDown { to, promotion: None }).unwrap();
        table.wait_until(|table| table.host.table().ledger().position().round() > round);
    }
    assert!(
        table.host.table().time_left().iter().all(|left| left.unwrap() > 1200),
        "{:?}",
        table.host.table().time_left()
    );
}

#[test]
fn a_piece_in_the_hand_goes_back_when_its_owner_resigns_flags_or_becomes_a_computer() {
    let seat = Choices { seats: Some(beginners("swne")), ..Choices::default() };
    for command in [Some(Command::Declare(Action::Resign(Army::South))), None, Some(Command::Choose(Box::new(seat)))] {
        let mut table = VirtualTable::started(|game| {
            (game.start, game.options.dice) = (Position::four_players(), DiceMode::Automatic);
            (game.details.seats, game.details.time_controls) = (beginners("wne"), clocks(10, 0));
        });
        table.gesture(Gesture::Tidy).unwrap();
        table.gesture(Gesture::Lift("h2".parse().unwrap())).unwrap();
        command.into_iter().for_each(|command| _ = table.ask(command).unwrap());
        table.wait_until(|table| table.host.table().ledger().position().round() == 3);
        assert!(!["flag-w", "flag-n", "flag-e"].iter().any(|flag| table.recorded().contains(flag)));
    }
}

#[test]
fn hands_leave_the_chores_to_a_script_that_sets_switches() {
    let mut table = VirtualTable::started(|game| game.details.seats = beginners("s"));
    table.ask(HostCommand::SetSwitch { site: Site::from_name("e7").unwrap(), closed: false }).unwrap();
    let waited = std::cell::Cell::new(0);
    table.wait_until(|_| waited.replace(waited.get() + 20) >= 10_000);
    assert_eq!(table.recorded(), "");
    table.gesture(Gesture::Tidy).unwrap();
    assert_eq!(table.host.table().ledger().game().plies.len(), 1);
}

#[test]
fn a_long_game_is_undone_to_its_start_and_redone_whole_as_one_entry() {
    let game = rlyeh_notation::read_games(include_bytes!("../../../../tests/cases/long-game.txt")).unwrap().remove(0);
    let mut table = VirtualTable::started(|new| *new = game.clone());
    table.gesture(Gesture::Tidy).unwrap();
    for (turn, wait) in (1..).zip([0, 60, 140, 240, 400, 3000]) {
        let entries = table.host.table().ledger().log().length();
        for command in [rewrite(0, "", Crossing::Confirmed), Command::Redo] {
            table.ask(command).unwrap();
            table.host.pass_time(wait);
        }
        table.host.pass_time(5000 * (turn % 2));
        let ledger = table.host.table().ledger();
        assert!(ledger.game().plies == game.plies && ledger.log().length() == entries + 2, "{wait}");
    }
}

#[test]
fn an_undo_does_not_bring_the_same_computers_move_at_once() {
    let mut table = VirtualTable::started(|game| game.details.seats = beginners("n"));
    let length = |table: &VirtualTable| table.host.table().ledger().game().plies.len();
    for (undo, left) in [(Command::Undo(Crossing::AskFirst), ""), (rewrite(1, "", Crossing::AskFirst), "c2c3")] {
        table.ask(rewrite(0, "c2c3", Crossing::AskFirst)).unwrap();
        table.wait_until(|table| length(table) == 2);
        table.ask(undo).unwrap();
        let searches = table.searches.len();
        table.host.pass_time(60_000);
        table.gesture(Gesture::Tidy).unwrap();
        assert_eq!((table.recorded().as_str(), table.searches.len()), (left, searches));
    }
    table.ask(Command::Unpause).unwrap();
    table.wait_until(|table| length(table) == 2);
}

#[test]
fn a_virtual_boards_settings_outlive_a_restart() {
    let mut table = VirtualTable::started(|_| ());
    table.ask(Command::Tune(Tuning { brightness: Some(33), ..Tuning::default() })).unwrap();
    let (library, dice) = table.host.close();
    assert_eq!(
        library.storage().virtual_board().as_deref(),
        include_str!("../../../../tests/samples/virtual-board-v1").strip_prefix("rlyeh-virtual-board 1\n")
    );
    let host = Host::<()>::open(library, dice, Board::Virtual(Cable::Direct), &Position::two_players());
    assert_eq!(host.table().board().settings().unwrap().brightness, 33);
}

#[test]
fn a_guests_move_is_made_within_a_second_and_before_its_reply_even_beside_a_script() {
    for has_script in [false, true] {
        let mut table = VirtualTable::started(|_| {});
        table.ask(Command::Invite(Army::South, Invitation(1), None)).unwrap();
        if has_script {
            table.ask(HostCommand::SetSwitch { site: rlyeh_rules::Square::CENTRE.into(), closed: true }).unwrap();
        }
        let play = HostCommand::Guest(Invitation(1), GuestCommand::Move("h2h4".parse().unwrap()));
        table.host.submit(play, Role::Player.into(), ());
        let steps = std::cell::Cell::new(0);
        table.wait_until(|table| steps.replace(steps.get() + 1) == 50 || table.reply.is_some());
        assert_eq!((table.recorded(), table.reply), ("h2h4".into(), Some(Ok(Reply::Done))));
    }
}
