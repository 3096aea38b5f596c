//! The clocks and each round's roll, which follow from one sequence of [`TurnEvent`]s.
//!
//! Nothing here knows of a board, a position or a move. A ledger makes the events from its records, and a table that
//! records no moves can give them directly.

mod event;
mod rolls;

use rlyeh_rules::{Army, Turn};

pub use self::event::{RollSource, TurnEnd, TurnEvent};
pub use self::rolls::Rolls;
use crate::details::TimeControl;

/// Taking a fallen flag back leaves at least this, so that it does not fall again at once.
const LEAST_AFTER_FLAG_MILLIS: u32 = 5000;

#[derive(Clone, Copy)]
struct OneTurn {
    turn: Turn,
    round: u32,
    /// What the clocks showed when it began, for those that had changed since the turn before.
    clocks: [Option<u32>; 4],
    spent: u32,
    /// How it last ended.
    end: Option<TurnEnd>,
}

impl OneTurn {
    fn with(clocks: [Option<u32>; 4]) -> Self {
        Self { turn: Turn::Over, round: 0, clocks, spent: 0, end: None }
    }

    /// A move's time is in the next turn's clocks, so coming back to this turn finds it as it began.
    fn forget_time_of_move(&mut self) {
        if matches!(self.end, Some(TurnEnd::Moved | TurnEnd::MovedUntimed)) {
            self.spent = 0;
        }
    }
}

/// What the events add up to. Arrays go by army.
///
/// ```
/// use rlyeh_game::{TimeControl, TurnEnd, TurnEvent, Turns};
/// use rlyeh_rules::{Army, Turn};
///
/// let mut turns = Turns::default();
/// turns.set_controls([Some(TimeControl { base_seconds: 60, increment_seconds: 5, delay_seconds: 0 }); 4]);
/// turns.apply(TurnEvent::Began { turn: Turn::Army(Army::South), round: 1 });
/// turns.apply(TurnEvent::Ran(20_000));
/// turns.apply(TurnEvent::Ended(TurnEnd::Moved));
/// assert_eq!(turns.time_left(0)[0], Some(45_000));
/// turns.apply(TurnEvent::TakenBack { number: 0 });
/// assert_eq!(turns.time_left(0)[0], Some(60_000));
/// ```
#[derive(Clone)]
pub struct Turns {
    controls: [Option<TimeControl>; 4],
    /// Those up to the present one, and then those that were taken back.
    all: Vec<OneTurn>,
    present: usize,
    rolls: Rolls,
    is_paused: bool,
}

impl Default for Turns {
    fn default() -> Self {
        let all = vec![OneTurn::with([None; 4])];
        Self { controls: [None; 4], all, present: 0, rolls: Rolls::default(), is_paused: false }
    }
}

impl Turns {
    pub fn set_controls(&mut self, controls: [Option<TimeControl>; 4]) {
        self.controls = controls;
    }

    pub fn apply(&mut self, event: TurnEvent) {
        let present = &mut self.all[self.present];
        match event {
            TurnEvent::Began { turn, round } => {
                present.spent = if present.turn == turn { present.spent } else { 0 };
                (present.turn, present.round) = (turn, round);
                if turn == Turn::Cthulhu {
                    self.rolls.reach(round, self.present);
                }
            }
            TurnEvent::Ran(millis) => present.spent = present.spent.saturating_add(millis),
            TurnEvent::Ended(end) => self.end(end),
            TurnEvent::Paused(is_paused) => self.is_paused = is_paused,
            TurnEvent::ClockSet { number, army, millis } => self.set_clock(number, army, millis),
            TurnEvent::Rolled { round, roll, way, source } => {
                let last_of_round =
                    self.all[..=self.present].partition_point(|turn| turn.round <= round).checked_sub(1);
                let shown_in = match source {
                    RollSource::Record => {
                        last_of_round.filter(|&it| self.all[it].round == round && self.all[it].turn == Turn::Cthulhu)
                    }
                    _ => Some(self.present).filter(|&present| round <= self.all[present].round),
                };
                self.rolls.note(round, roll, way, source, shown_in);
            }
            TurnEvent::TakenBack { number } if number < self.present => self.take_back(number),
            TurnEvent::TakenBack { .. } => {}
            TurnEvent::Parted => self.all.truncate(self.present + 1),
        }
    }

    fn end(&mut self, end: TurnEnd) {
        if end != TurnEnd::Again || self.present + 1 == self.all.len() {
            let has_changed = end == TurnEnd::Moved || self.spent() > 0;
            let clocks = Army::ALL.map(|army| {
                let control =
                    self.controls[army.index()].filter(|_| self.all[self.present].turn == Turn::Army(army))?;
                let earned = if end == TurnEnd::Moved { control.increment_seconds.saturating_mul(1000) } else { 0 };
                has_changed.then_some(self.left_to(army, 0)?.saturating_add(earned))
            });
            self.all[self.present].end = Some(end);
            self.shield_turns_after(self.present + 1);
            match self.all.get_mut(self.present + 1) {
                Some(next) => *next = OneTurn { end: next.end, ..OneTurn::with(clocks) },
                None => self.all.push(OneTurn::with(clocks)),
            }
        }
        self.all[self.present].forget_time_of_move();
        self.present += 1;
    }

    fn take_back(&mut self, number: usize) {
        let undone = &self.all[number..self.present];
        let has_flagged = Army::ALL.map(|army| undone.iter().any(|turn| turn.end == Some(TurnEnd::Flagged(army))));
        self.present = number;
        self.all[number].forget_time_of_move();
        self.rolls.take_back_to(number);
        for army in Army::ALL.into_iter().filter(|army| has_flagged[army.index()]) {
            let Some(control) = self.controls[army.index()] else { continue };
            if self.left_to(army, 0) == Some(0) && self.all[number].turn == Turn::Army(army) {
                self.all[number].spent = 0;
            }
            let millis = LEAST_AFTER_FLAG_MILLIS.min(control.base_seconds.saturating_mul(1000));
            if self.left_to(army, 0) < Some(millis) {
                self.set_clock(number, army, millis);
            }
        }
    }

    fn set_clock(&mut self, number: usize, army: Army, millis: u32) {
        if number == self.present {
            self.shield_turns_after(number);
        }
        if let Some(turn) = self.all.get_mut(number) {
            turn.clocks[army.index()] = Some(millis);
            turn.spent = if turn.turn == Turn::Army(army) { 0 } else { turn.spent };
        }
    }

    /// Keeps a change to a turn's clocks from those that were taken back, so that a redo finds them as they were.
    fn shield_turns_after(&mut self, number: usize) {
        if number + 1 < self.all.len() {
            self.all[number + 1].clocks = Army::ALL.map(|army| self.began_with(number + 1, army));
        }
    }

    /// What an army's clock showed when a turn began.
    fn began_with(&self, number: usize, army: Army) -> Option<u32> {
        let base = self.controls[army.index()]?.base_seconds.saturating_mul(1000);
        Some(self.all[..=number].iter().rev().find_map(|turn| turn.clocks[army.index()]).unwrap_or(base))
    }

    fn left_to(&self, army: Army, more_millis: u32) -> Option<u32> {
        let (control, present) = (self.controls[army.index()]?, self.all[self.present]);
        let spent = if present.turn == Turn::Army(army) { present.spent.saturating_add(more_millis) } else { 0 };
        let charged = spent.saturating_sub(control.delay_seconds.saturating_mul(1000));
        Some(self.began_with(self.present, army)?.saturating_sub(charged))
    }

    /// The milliseconds of each army that has a clock, once the mover's has run for so many more.
    pub fn time_left(&self, more_millis: u32) -> [Option<u32>; 4] {
        Army::ALL.map(|army| self.left_to(army, more_millis))
    }

    /// How many milliseconds the mover's clock has run in this turn, any delay included.
    pub fn spent(&self) -> u32 {
        self.all[self.present].spent
    }

    pub fn have_clocks(&self) -> bool {
        self.controls != [None; 4]
    }

    /// That of the present turn.
    pub fn number(&self) -> usize {
        self.present
    }

    /// Whose the turn with this number is, and its round. It must have begun.
    pub fn turn(&self, number: usize) -> (Turn, u32) {
        (self.all[number].turn, self.all[number].round)
    }

    pub fn rolls(&self) -> &Rolls {
        &self.rolls
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }
}
