//! A seeded random walk over all that can be done to a game. After each step, the table must agree with a plain model.

#[path = "../common/mod.rs"]
mod common;
mod model;
mod table;

use rand::prelude::*;
use rlyeh_game::{Game, Level, Outcome, Seat, TimeControl};
use rlyeh_host::{Gesture, HostCommand};
use rlyeh_library::{Annotation, Edit};
use rlyeh_log::GameId;
use rlyeh_notation::{Story, read_games, write_pgn};
use rlyeh_people::lively_action;
use rlyeh_rules::{Action, Army, Position, Turn};
use rlyeh_table::{Command, Crossing, Reply};
use rlyeh_wording::Code;

use crate::model::Model;
use crate::table::VirtualTable;

const STEPS: usize = 150;
/// The model does not count the moments that a step itself takes.
const SLACK_MILLIS: u32 = 1000;

struct Walk {
    table: VirtualTable,
    model: Model,
    rng: StdRng,
}

/// It gives `None` if it cannot be taken now.
type Step = fn(&mut Walk) -> Option<()>;

/// Each with its name, and how often it is tried.
const KINDS: [(&str, u32, Step); 18] = [
    ("move", 30, Walk::make_move),
    ("roll", 30, Walk::roll),
    ("think", 12, Walk::think),
    ("undo", 4, Walk::undo),
    ("redo", 12, Walk::redo),
    ("undo and redo at once", 4, Walk::undo_and_redo),
    ("correct", 3, Walk::correct),
    ("pause", 2, Walk::pause),
    ("play on", 8, Walk::play_on),
    ("set a clock", 2, Walk::set_clock),
    ("offer", 3, Walk::offer),
    ("resign", 1, Walk::resign),
    ("comment", 3, Walk::comment),
    ("branch", 1, Walk::branch),
    ("import", 1, Walk::import),
    ("restart the host", 2, Walk::restart_host),
    ("restart the board", 2, Walk::restart_board),
    ("freeze", 2, Walk::freeze),
];

impl Walk {
    fn new(seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let start = if rng.random() { Position::two_players() } else { Position::four_players() };
        let [increment_seconds, delay_seconds] = [(); 2].map(|()| *[0, 3, 30].choose(&mut rng).unwrap());
        let control = TimeControl { base_seconds: rng.random_range(40..200), increment_seconds, delay_seconds };
        let (mut game, computer) = (Game::new(start), rng.random_ratio(1, 3).then_some(Army::North));
        game.details.time_controls = [Some(control); 4];
        computer.iter().for_each(|army| game.details.seats[army.index()] = Seat::Computer(Level::Beginner));
        let mut table = VirtualTable::new(seed);
        table.ask(Command::Start(Box::new(game)), None).unwrap();
        Self { table, model: Model::new(start, control, computer), rng }
    }

    fn id(&self) -> GameId {
        self.table.host.table().ledger().id()
    }

    fn position(&self) -> Position {
        self.model.now().position
    }

    /// Sends a command twice from one page. The second time it must be stale, or do no more.
    fn send(&mut self, command: impl Into<HostCommand>) -> Reply {
        let (command, seen) = (command.into(), self.table.host.table().ledger().seen());
        let reply = self.table.ask(command.clone(), Some(seen.clone())).unwrap();
        let again = self.table.ask(command, Some(seen)).map_err(|why| why.code);
        assert!([Ok(reply), Err(Code::Stale)].contains(&again), "{again:?}");
        reply
    }

    fn person(&mut self) -> Option<Army> {
        let people = self.position().living().iter().filter(|&army| Some(army) != self.model.computer);
        people.choose(&mut self.rng).filter(|_| !self.position().is_over())
    }

    fn make_move(&mut self) -> Option<()> {
        self.model.mover().filter(|&army| Some(army) != self.model.computer && !self.model.is_paused)?;
        let action @ Action::Move { from, to, promotion } = lively_action(&self.position(), &mut self.rng)? else {
            return None;
        };
        for gesture in [Gesture::Lift(from), Gesture::SetDown { to, promotion }] {
            self.table.ask(HostCommand::Hands(gesture), None).unwrap();
        }
        self.model.play_on();
        self.model.play(action);
        let host = &self.table.host;
        assert!(
            host.table().ledger().state().actions().starts_with(&self.model.actions()),
            "{action}: {:?}",
            host.live_view().table.board
        );
        Some(())
    }

    fn roll(&mut self) -> Option<()> {
        (self.position().turn() == Turn::Cthulhu && !self.model.is_paused).then_some(())?;
        let seen = Some(self.table.host.table().ledger().seen());
        let mut reply = self.table.ask(Command::Roll, seen.clone());
        if reply.as_ref().is_err_and(|why| why.code == Code::InDoubt) {
            self.answer_question();
            reply = self.table.ask(Command::Roll, None);
        }
        let Ok(Reply::Rolled(roll)) = reply else { panic!("{reply:?}") };
        let again = self.table.ask(Command::Roll, seen).map_err(|why| why.code);
        assert!([Ok(Reply::Rolled(roll)), Err(Code::Stale)].contains(&again), "{again:?}");
        assert_eq!(*self.model.rolls.entry(self.position().round()).or_insert(roll), roll);
        Some(())
    }

    /// Now and then the switches fit two games, and the board asks which was played.
    fn answer_question(&mut self) {
        self.table.pass(100);
        let doubt = self.table.host.table().status_in_step().unwrap().doubt.squares();
        let actions = self.model.actions();
        let round = actions.rsplit(|action| matches!(action, Action::Landing(_))).next().unwrap_or_default();
        let squares = |&action| if let Action::Move { from, to, .. } = action { vec![to, from] } else { Vec::new() };
        if let Some(square) = round.iter().flat_map(squares).find(|&square| doubt.contains(square)) {
            self.table.ask(Command::Victim(square), None).unwrap();
        }
    }

    /// A flag falls either well within the time, or not at all.
    fn think(&mut self) -> Option<()> {
        let (wished, delay) = (self.rng.random_range(1..25_000), self.model.control.delay_seconds * 1000);
        let left =
            self.model.running().map(|army| self.model.now().clocks[army.index()] + delay - self.model.now().spent);
        match left {
            Some(left) if wished + 4 * SLACK_MILLIS > left => {
                self.table.pass(left);
                self.model.think(left);
            }
            _ => {
                self.table.pass(wished);
                self.model.think(wished);
            }
        }
        Some(())
    }

    fn undo(&mut self) -> Option<()> {
        let length = self.model.actions().len();
        let most = if self.rng.random_ratio(1, 4) { 200 } else { 4 };
        let count = self.rng.random_range(1..=most);
        let keep = length.saturating_sub(count).min(length.checked_sub(1)?);
        self.send(Command::Rewrite { keep, add: Vec::new(), crossing: Crossing::Confirmed });
        self.model.take_back(keep);
        Some(())
    }

    fn redo(&mut self) -> Option<()> {
        self.model.undone.last()?;
        self.send(Command::Redo);
        self.model.redo();
        Some(())
    }

    /// The redo comes while the hands are still putting the pieces back.
    fn undo_and_redo(&mut self) -> Option<()> {
        let keep = (0..self.model.actions().len()).choose(&mut self.rng)?;
        (self.model.places[keep].position.turn() != Turn::Cthulhu).then_some(())?;
        self.send(Command::Rewrite { keep, add: Vec::new(), crossing: Crossing::Confirmed });
        self.model.take_back(keep);
        let millis = self.rng.random_range(0..400);
        self.table.pass(millis);
        self.model.now_mut().spent += if self.table.host.live_view().table.running.is_some() { millis } else { 0 };
        self.redo()
    }

    /// Replaces a late move by one that leaves the later actions, and whose turn it is after each, as they were.
    fn correct(&mut self) -> Option<()> {
        let index = self.model.actions().len().checked_sub(self.rng.random_range(1..6))?;
        let (mut places, mut position) = (self.model.places.clone(), self.model.places[index].position);
        let action =
            lively_action(&position, &mut self.rng).filter(|&action| Some(action) != places[index + 1].action)?;
        matches!((action, places[index + 1].action?), (Action::Move { .. }, Action::Move { .. })).then_some(())?;
        (places[index + 1].action, places[index + 1].noted) = (Some(action), None);
        for place in &mut places[index + 1..] {
            position = position.try_play(place.action?).ok().filter(|new| new.turn() == place.position.turn())?;
            place.position = Some(position).filter(|_| !matches!(place.action, Some(Action::Flag(_))))?;
        }
        self.send(Command::Correct { index, action, crossing: Crossing::Confirmed });
        (self.model.places, self.model.undone) = (places, Vec::new());
        Some(())
    }

    fn pause(&mut self) -> Option<()> {
        self.person()?;
        self.send(Command::Pause);
        self.model.is_paused = true;
        Some(())
    }

    fn play_on(&mut self) -> Option<()> {
        self.person()?;
        self.send(Command::Unpause);
        self.model.is_paused = false;
        self.model.play_on();
        Some(())
    }

    fn set_clock(&mut self) -> Option<()> {
        let (army, seconds) = (self.person()?, self.rng.random_range(10..100));
        self.send(Command::SetClocks(Army::ALL.map(|other| (other == army).then_some(seconds))));
        self.model.set_clock(army, seconds * 1000);
        Some(())
    }

    /// `table/draws.rs` tests a computer's answer.
    fn offer(&mut self) -> Option<()> {
        let army = self.person().filter(|_| self.model.computer.is_none())?;
        let stands = !self.model.offers.contains(&army);
        self.send(Command::Offer(army, stands));
        self.model.offers.retain(|&other| other != army);
        self.model.offers.extend(stands.then_some(army));
        if self.model.offers.len() == self.position().living().len() {
            self.model.play(Action::Draw);
        }
        Some(())
    }

    fn resign(&mut self) -> Option<()> {
        let action = Action::Resign(self.person()?);
        self.send(Command::Declare(action));
        self.model.play(action);
        Some(())
    }

    fn comment(&mut self) -> Option<()> {
        let (index, text) =
            ((0..self.model.actions().len()).choose(&mut self.rng)?, self.rng.random::<u8>().to_string());
        self.send(HostCommand::Library(Edit::Annotate {
            game: self.id(),
            index,
            annotation: Annotation::Comment(text.clone()),
        }));
        self.model.places[index + 1].comment = text;
        Some(())
    }

    fn resume(&mut self, id: GameId) {
        self.table.ask(Command::Resume(id), None).unwrap();
        self.model.clocks_wait = true;
    }

    fn branch(&mut self) -> Option<()> {
        let (game, actions) = (self.id(), self.model.actions().len().checked_sub(self.rng.random_range(1..9))?);
        let Reply::Game(id) = self.send(HostCommand::Library(Edit::Branch { game, actions })) else {
            panic!("no branch")
        };
        // An earlier branch may be this very one, with its own takebacks.
        self.is_fresh(id).then_some(())?;
        self.resume(id);
        self.model.become_copy(actions);
        let round = self.position().round();
        self.model.rolls.retain(|&rolled, _| rolled <= round);
        Some(())
    }

    fn is_fresh(&self, id: GameId) -> bool {
        let ledger = self.table.host.library().open(id).unwrap();
        let fresh = rlyeh_game::Ledger::of(&rlyeh_game::Record::of_game(id, &ledger.clone().into_game())).unwrap();
        fresh.log().length() == ledger.log().length()
            && fresh.turns().time_left(0) == ledger.turns().time_left(0)
            && !ledger.is_paused()
    }

    fn import(&mut self) -> Option<()> {
        let (library, original) = (self.table.host.library().clone(), self.id());
        let game = library.open(original).unwrap().into_game();
        let mut read = read_games(write_pgn(&Story::of(&game).unwrap()).as_bytes()).unwrap();
        assert_eq!(library.import(&read).unwrap().first().map(|&id| library.open(id).unwrap().into_game()), Some(game));
        read[0].details.players[0] = self.rng.random::<u64>().to_string();
        let ids = library.import(&read).unwrap();
        assert_eq!(library.import(&read).unwrap(), ids);
        self.resume(ids[0]);
        self.model.become_copy(self.model.actions().len());
        Some(())
    }

    fn restart_host(&mut self) -> Option<()> {
        let (id, _) = (self.id(), self.person()?);
        self.table.restart(self.rng.random());
        assert_eq!(self.id(), id);
        self.table.ask(HostCommand::Hands(Gesture::Tidy), None).unwrap();
        self.model.board_started();
        self.model.computer_waits = false;
        Some(())
    }

    fn restart_board(&mut self) -> Option<()> {
        self.person()?;
        self.table.host.virtual_board().unwrap().reboot();
        self.table.wait_until(|table| table.host.live_view().table.held);
        self.table.pass(1500);
        self.model.board_started();
        Some(())
    }

    fn freeze(&mut self) -> Option<()> {
        self.table.host.pass_real_time(self.rng.random_range(3000..1_000_000_000), 0);
        self.model.clocks_wait = true;
        Some(())
    }

    fn check(&mut self) {
        self.table.settle();
        self.model.go_on();
        let (host, model) = (&self.table.host, &mut self.model);
        let (ledger, live) = (host.table().ledger(), host.live_view());
        let stored = host.library().open(ledger.id()).unwrap();
        assert_eq!(ledger.state().actions(), model.actions(), "{:?}", (&live.table.roll, &live.table.board));
        assert_eq!((stored.game(), stored.problem(), live.notices), (ledger.game(), None, Vec::new()));
        assert_eq!(Outcome::of(stored.game()).result().is_some(), model.now().position.is_over());
        assert_eq!(stored.redo().len(), model.undone.last().map_or(0, Vec::len));
        let offers = Army::ALL.into_iter().filter(|army| model.offers.contains(army)).map(Army::letter);
        assert_eq!(live.table.board.unwrap().draw_offers, offers.collect::<String>());
        assert_eq!(live.table.running, model.running().map(Army::letter));

        let is_near = |one: u32, other: u32| one.abs_diff(other) <= SLACK_MILLIS;
        for (index, ply) in stored.game().plies.iter().enumerate() {
            let (round, place) = (model.places[index].position.round(), &mut model.places[index + 1]);
            let roll = model.rolls.get(&round).copied().filter(|_| matches!(ply.action, Action::Landing(_)));
            assert_eq!((ply.throw.and_then(|throw| throw.roll), &ply.comment), (roll, &place.comment));
            let times = (ply.clock_ms, place.noted);
            assert!(
                times == (None, None) || times.0.zip(times.1).is_some_and(|(it, noted)| is_near(it, noted)),
                "{index}: {times:?}"
            );
            place.noted = ply.clock_ms;
        }
        let (shown, expected) = (host.table().time_left().map(Option::unwrap), model.clocks());
        assert!(shown.into_iter().zip(expected).all(|(one, other)| is_near(one, other)), "{shown:?} for {expected:?}");
        // So that the slack does not add up.
        let (mover, spent) = (model.mover(), host.table().time_spent());
        for army in Army::ALL.into_iter().filter(|&army| Some(army) != mover) {
            model.now_mut().clocks[army.index()] = shown[army.index()];
        }
        assert!(mover.is_none() || is_near(spent, model.now().spent), "spent {spent} for {}", model.now().spent);
        model.now_mut().spent = spent;
        if let Some(army) = mover.filter(|army| shown[army.index()] > 0) {
            model.now_mut().clocks[army.index()] =
                shown[army.index()] + spent.saturating_sub(model.control.delay_seconds * 1000);
        }
    }
}

fn walk(seed: u64, taken: &mut Vec<&'static str>) {
    let mut walk = Walk::new(seed);
    walk.check();
    while taken.len() < STEPS {
        let &(name, _, step) = KINDS.choose_weighted(&mut walk.rng, |&(_, weight, _)| weight).unwrap();
        taken.push(name);
        match step(&mut walk) {
            Some(()) => walk.check(),
            None => drop(taken.pop()),
        }
    }
}

#[test]
fn the_table_agrees_with_a_plain_model_after_every_step() {
    let number = |name, usual: u64| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let (first, mut all, mut failed) = (number("RLYEH_FIRST_WALK", 0), Vec::new(), Vec::new());
    for seed in first..first + number("RLYEH_WALKS", 25) {
        let mut taken = Vec::new();
        if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| walk(seed, &mut taken))).is_err() {
            println!("seed {seed} failed at step {}: {:?}", taken.len(), &taken[taken.len().saturating_sub(8)..]);
            failed.push(seed);
        }
        all.extend(taken);
    }
    let counts = KINDS.map(|(name, ..)| (name, all.iter().filter(|&&taken| taken == name).count()));
    println!("{counts:?}");
    assert_eq!(failed, [0; 0]);
    assert!(counts.iter().all(|&(_, count)| count > 0));
}
