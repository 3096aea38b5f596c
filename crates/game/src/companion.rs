//! The turns, clocks and rolls of a game on paper, whose moves nobody enters.
//!
//! It is kept as a list of notes, each of which becomes [`TurnEvent`]s.

use rlyeh_log::{DiceMode, DiceWay, MAX_ACTIONS};
use rlyeh_rules::{Army, Position, Roll, Turn, TurnOrder};
use rlyeh_wording::{Fault, fault};
use serde::{Deserialize, Serialize};

use crate::details::TimeControl;
use crate::game::Game;
use crate::turns::{RollSource, TurnEnd, TurnEvent, Turns};

const VERSION: u32 = 1;
const MAX_NOTES: usize = 4 * MAX_ACTIONS;
/// A page that is in view looks every second.
const WATCHED_MILLIS: u64 = 5000;
/// A phone may lock while somebody thinks. After this long, they have more likely left the table.
const LONGEST_THOUGHT_MILLIS: u64 = 15 * 60_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Note {
    Ran(u32),
    Passed,
    Fell(char),
    Flagged,
    Rolled([u8; 4]),
    Undone,
    Paused(bool),
    /// A pause that nobody asked for.
    Away,
}

/// What a device keeps of a game. Arrays go by army.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    version: u32,
    start: String,
    pub names: [String; 4],
    pub time_controls: [Option<TimeControl>; 4],
    pub dice: DiceMode,
    /// In milliseconds since 1970. The clocks have been charged until then.
    looked_at: u64,
    notes: Vec<Note>,
}

/// How the turn before the present one ended, if an army fell in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fallen {
    pub army: Army,
    pub on_time: bool,
}

pub struct Companion {
    sheet: Sheet,
    /// One for each turn, up to the present one.
    orders: Vec<(TurnOrder, Option<Fallen>)>,
    turns: Turns,
}

fn refused() -> Fault {
    fault!(Refused, "paper.not-now")
}

impl Companion {
    /// Takes a new game's start and choices. No clock runs until the first tap.
    pub fn begin(game: &Game, now: u64) -> Result<Self, Fault> {
        let (names, time_controls) = (game.details.players.clone(), game.details.time_controls);
        let notes = if time_controls == [None; 4] { Vec::new() } else { vec![Note::Paused(true)] };
        let (start, dice) = (game.start.to_string(), game.options.dice);
        Self::open(Sheet { version: VERSION, start, names, time_controls, dice, looked_at: now, notes })
    }

    pub fn open(mut sheet: Sheet) -> Result<Self, Fault> {
        if sheet.version != VERSION {
            return Err(fault!(BadInput, "journal.newer", version = sheet.version));
        }
        if !sheet.time_controls.iter().flatten().all(|control| control.is_in_range()) {
            return Err(fault!(BadInput, "input.clock"));
        }
        let damaged = || fault!(BadInput, "paper.damaged");
        let start: Position = sheet.start.parse().map_err(|_| damaged())?;
        let notes = std::mem::take(&mut sheet.notes);
        let mut companion = Self { sheet, orders: Vec::new(), turns: Turns::default() };
        companion.turns.set_controls(companion.sheet.time_controls);
        companion.begin_turn(start.into(), None);
        notes.into_iter().try_for_each(|note| companion.note(note)).map_err(|_| damaged())?;
        Ok(companion)
    }

    fn begin_turn(&mut self, order: TurnOrder, fallen: Option<Fallen>) {
        self.orders.push((order, fallen));
        self.turns.apply(TurnEvent::Began { turn: order.turn(), round: order.round() });
    }

    fn end_turn(&mut self, end: TurnEnd, fallen: Option<Fallen>) {
        let mut order = self.order();
        match fallen {
            Some(Fallen { army, .. }) => order.fall(army),
            None => order.pass(),
        }
        self.turns.apply(TurnEvent::Ended(end));
        self.begin_turn(order, fallen);
    }

    fn note(&mut self, note: Note) -> Result<(), Fault> {
        if self.sheet.notes.len() >= MAX_NOTES {
            return Err(fault!(Refused, "paper.too-long"));
        }
        let order = self.order();
        match (note, order.turn()) {
            (Note::Undone, _) if self.can_undo() => {
                self.orders.pop();
                self.turns.apply(TurnEvent::TakenBack { number: self.orders.len() - 1 });
                self.turns.apply(TurnEvent::Parted);
            }
            (Note::Paused(is_paused), _) => self.turns.apply(TurnEvent::Paused(is_paused)),
            (Note::Away, _) => self.turns.apply(TurnEvent::Paused(true)),
            (Note::Ran(millis), Turn::Army(_)) => self.turns.apply(TurnEvent::Ran(millis)),
            (Note::Passed, Turn::Army(_)) => self.end_turn(TurnEnd::Moved, None),
            (Note::Passed, Turn::Cthulhu) => self.end_turn(TurnEnd::Otherwise, None),
            (Note::Flagged, Turn::Army(army)) => {
                self.end_turn(TurnEnd::Flagged(army), Some(Fallen { army, on_time: true }));
            }
            (Note::Fell(letter), Turn::Army(_) | Turn::Cthulhu) => {
                let army = Army::from_letter(letter).filter(|&it| order.living().contains(it)).ok_or_else(refused)?;
                self.end_turn(TurnEnd::Otherwise, Some(Fallen { army, on_time: false }));
            }
            (Note::Rolled(dice), Turn::Cthulhu) if self.has_own_dice() || self.roll().is_none() => {
                let roll = Roll::new(dice).ok_or_else(refused)?;
                let way = if self.has_own_dice() { DiceWay::Typed } else { DiceWay::Electronic };
                self.turns.apply(TurnEvent::Rolled { round: order.round(), roll, way, source: RollSource::Host });
            }
            _ => return Err(refused()),
        }
        match (note, self.sheet.notes.last_mut()) {
            (Note::Ran(more), Some(Note::Ran(millis))) => *millis = millis.saturating_add(more),
            _ => self.sheet.notes.push(note),
        }
        Ok(())
    }

    /// Charges the mover for the time since the last look. Time in which nobody watched never makes a flag fall.
    pub fn pass_time(&mut self, now: u64) -> Result<(), Fault> {
        let passed = now.saturating_sub(std::mem::replace(&mut self.sheet.looked_at, now));
        let Some(army) = self.running() else { return Ok(()) };
        let millis = passed.try_into().unwrap_or(u32::MAX);
        let runs_out = self.turns.time_left(millis)[army.index()] == Some(0);
        if passed > LONGEST_THOUGHT_MILLIS || passed > WATCHED_MILLIS && runs_out {
            return self.note(Note::Away);
        }
        self.note(Note::Ran(millis))?;
        if runs_out { self.note(Note::Flagged) } else { Ok(()) }
    }

    /// Does what comes next: ends a pause, rolls, or passes the turn.
    pub fn tap(&mut self, dice: impl FnOnce() -> Roll) -> Result<(), Fault> {
        match self.order().turn() {
            _ if self.turns.is_paused() => self.note(Note::Paused(false)),
            _ if self.wants_dice() && self.has_own_dice() => Err(refused()),
            _ if self.wants_dice() => self.note(Note::Rolled(dice().dice())),
            _ => self.note(Note::Passed),
        }
    }

    /// Call it after every change.
    pub fn roll_if_automatic(&mut self, dice: impl FnOnce() -> Roll) -> Result<(), Fault> {
        let is_due = self.sheet.dice == DiceMode::Automatic && self.wants_dice();
        if is_due { self.note(Note::Rolled(dice().dice())) } else { Ok(()) }
    }

    /// Takes the table's own dice, which can be corrected.
    pub fn enter_dice(&mut self, roll: Roll) -> Result<(), Fault> {
        if self.has_own_dice() { self.note(Note::Rolled(roll.dice())) } else { Err(refused()) }
    }

    pub fn fall(&mut self, army: Army) -> Result<(), Fault> {
        self.note(Note::Fell(army.letter()))
    }

    /// A fallen flag that is taken back leaves the game paused, so that there is time to act.
    pub fn undo(&mut self) -> Result<(), Fault> {
        let was_flag = self.fallen().is_some_and(|fallen| fallen.on_time);
        self.note(Note::Undone)?;
        if was_flag { self.pause() } else { Ok(()) }
    }

    pub fn pause(&mut self) -> Result<(), Fault> {
        self.note(Note::Paused(true))
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn turns(&self) -> &Turns {
        &self.turns
    }

    pub fn start(&self) -> TurnOrder {
        self.orders[0].0
    }

    pub fn order(&self) -> TurnOrder {
        self.orders[self.orders.len() - 1].0
    }

    pub fn fallen(&self) -> Option<Fallen> {
        self.orders[self.orders.len() - 1].1
    }

    /// That of this round, in Cthulhu's turn.
    pub fn roll(&self) -> Option<Roll> {
        let order = self.order();
        self.turns.rolls().of_round(order.round()).filter(|_| order.turn() == Turn::Cthulhu).map(|(roll, _)| roll)
    }

    /// The army whose clock is running.
    pub fn running(&self) -> Option<Army> {
        let Turn::Army(army) = self.order().turn() else { return None };
        Some(army).filter(|army| !self.turns.is_paused() && self.sheet.time_controls[army.index()].is_some())
    }

    pub fn was_away(&self) -> bool {
        self.sheet.notes.last() == Some(&Note::Away)
    }

    pub fn can_undo(&self) -> bool {
        self.orders.len() > 1
    }

    pub fn has_own_dice(&self) -> bool {
        matches!(self.sheet.dice, DiceMode::Table | DiceMode::Camera)
    }

    fn wants_dice(&self) -> bool {
        self.order().turn() == Turn::Cthulhu && self.roll().is_none()
    }
}
