//! What a journal's records add up to.

use rlyeh_log::{Coded, DiceWay, Entry, EntryError, GameId, GameState, Head};
use rlyeh_rules::{Action, Army, Position, Roll, Turn};
use rlyeh_wording::message;

use crate::damage::Damage;
use crate::details::Details;
use crate::game::{Game, Ply};
use crate::log::Log;
use crate::record::Record;
use crate::rolls::Rolls;
use crate::seen::Seen;
use crate::stored_details::StoredDetails;
use crate::throw::Throw;
use crate::undone::Undone;

const BOARD_ROLLS_TAG: &str = "BoardRolls";

/// A stored game: the [`Game`] itself, and what it takes to go on playing it with a board.
#[derive(Clone)]
pub struct Ledger {
    game: Game,
    /// For each ply, the army whose turn it used, if it is a move.
    movers: Vec<Option<Army>>,
    state: Box<GameState>,
    log: Log,
    /// The head after the last entry that changed the actions.
    actions_head: Head,
    rolls: Rolls,
    undone: Undone,
    time_left: Option<[u32; 4]>,
    paused: bool,
    damage: Damage,
}

impl Default for Ledger {
    fn default() -> Self {
        let state = Box::new(GameState::empty());
        Self {
            game: Game::new(*state.start()),
            movers: Vec::new(),
            actions_head: state.head(),
            state,
            log: Log::default(),
            rolls: Rolls::default(),
            undone: Undone::default(),
            time_left: None,
            paused: false,
            damage: Damage::default(),
        }
    }
}

impl Ledger {
    pub fn of(records: &[Record]) -> Result<Self, EntryError> {
        let mut ledger = Self::default();
        records.iter().try_for_each(|record| ledger.apply(record)).map(|()| ledger)
    }

    /// Whether [`apply`](Self::apply) would take all of these.
    pub fn check(&self, records: &[Record]) -> Result<(), EntryError> {
        let mut state = self.state.clone();
        records.iter().try_for_each(|record| match record {
            Record::Entry { entry, .. } => state.apply(entry),
            _ => Ok(()),
        })
    }

    /// An entry counts only in its turn, so none is ever applied across a gap.
    pub fn apply(&mut self, record: &Record) -> Result<(), EntryError> {
        match record {
            Record::Entry { index, entry } if *index == self.log.length() => self.apply_entry(entry)?,
            Record::Entry { .. } => {}
            Record::Details(stored) => (self.game.details, self.paused) = (stored.details(), stored.paused),
            &Record::Rolled { round, dice, way } => {
                if let Some(roll) = Roll::new(dice) {
                    self.rolls.show(round, roll, way, self.game.plies.len());
                }
            }
            Record::Clocks(left) => {
                self.time_left = Some(*left);
                if let (Some(ply), Some(Some(army))) = (self.game.plies.last_mut(), self.movers.last())
                    && self.game.details.time_controls[army.index()].is_some()
                {
                    ply.clock_ms.get_or_insert(left[army.index()]);
                }
            }
            &Record::Note { ply, throw, clock_ms, replayed, ref comment, ref marks, ref variations } => {
                if let Some(ply) = self.game.plies.get_mut(ply) {
                    let (comment, marks, variations) = (comment.clone(), marks.clone(), variations.clone());
                    let noted = Ply { throw, clock_ms, replayed, comment, marks, variations, ..Ply::new(ply.action) };
                    *ply = if noted.check_throw().is_ok() { noted } else { Ply { throw: ply.throw, ..noted } };
                }
            }
        }
        Ok(())
    }

    fn apply_entry(&mut self, entry: &Entry) -> Result<(), EntryError> {
        self.state.apply(entry)?;
        self.log.push(entry, self.state.head());
        (self.game.start, self.game.options) = (*self.state.start(), self.state.options());
        match *entry {
            Entry::Begin { .. } | Entry::BeginWithRules { .. } => self.actions_head = self.state.head(),
            Entry::Line { keep, .. } => self.revise(keep as usize),
            Entry::Roll { roll: Coded(roll), way } => {
                self.rolls.hear(self.state.position().round(), roll, way, self.game.plies.len());
            }
            Entry::Options(_) => {}
        }
        Ok(())
    }

    /// Follows the state from its action number `keep` on. A ply that comes back, after a takeback or behind a
    /// correction, brings back all that was known of it, and a corrected one keeps its time and comment.
    fn revise(&mut self, keep: usize) {
        let removed = self.game.plies.split_off(keep);
        let corrected_before = keep + removed.len();
        self.undone.take_back(removed);
        self.movers.truncate(keep);
        self.rolls.take_back_to(keep);
        let (mut position, mut has_parted) = (self.state.position_after(keep), false);
        for index in keep..self.state.actions().len() {
            let action = self.state.actions()[index];
            let former = self.undone.pop();
            has_parted |= former.as_ref().is_none_or(|former| former.action != action);
            let ply = match former {
                Some(former) if former.action == action => former,
                Some(Ply { clock_ms, comment, variations, .. }) if index < corrected_before => {
                    Ply { clock_ms, comment, variations, ..Ply::new(action) }
                }
                _ => Ply::new(action),
            };
            self.add_ply(&position, ply);
            position = position.play_unchecked(action);
        }
        if has_parted {
            self.undone.clear();
        }
        (self.actions_head, self.paused) = (self.state.head(), false);
    }

    fn add_ply(&mut self, before: &Position, mut ply: Ply) {
        if let Action::Landing(square) = ply.action {
            let (throw, replayed) = self.rolls.land(before.round(), square, self.game.plies.len());
            ply.throw = throw.or(ply.throw).or(Some(Throw::PLACED));
            ply.replayed |= replayed;
        }
        self.movers.push(match (ply.action, before.turn()) {
            (Action::Move { .. }, Turn::Army(army)) => Some(army),
            _ => None,
        });
        self.game.plies.push(ply);
    }

    pub fn id(&self) -> GameId {
        self.state.head().game
    }

    /// The game as it stands, without the lines that were taken back.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game to take away. Tags say, wherever it goes, if its journal is damaged and when the board rolled.
    pub fn into_game(mut self) -> Game {
        let tag = (!self.damage.is_none()).then(|| ("Damage".to_owned(), self.damage.to_string()));
        self.game.details.tags.extend(tag);
        let rounds: Vec<String> = self.rolls.by_board().map(|round| round.to_string()).collect();
        if !rounds.is_empty() {
            let tags = &mut self.game.details.tags;
            let earlier = tags.extract_if(.., |(name, _)| name == BOARD_ROLLS_TAG).map(|(_, rounds)| rounds);
            let all: Vec<String> = earlier.chain(rounds).collect();
            tags.push((BOARD_ROLLS_TAG.to_owned(), all.join(" ")));
        }
        self.game
    }

    pub fn details(&self) -> &Details {
        &self.game.details
    }

    /// What the log alone adds up to, which is all that the board knows.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    pub fn position(&self) -> &Position {
        self.state.position()
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn rolls(&self) -> &Rolls {
        &self.rolls
    }

    pub fn seen(&self) -> Seen {
        Seen::at(self.actions_head)
    }

    /// The army whose turn a ply used, if it is a move.
    pub fn mover(&self, ply: usize) -> Option<Army> {
        self.movers.get(ply).copied().flatten()
    }

    pub fn moves_by(&self, army: Army) -> impl DoubleEndedIterator<Item = &Ply> {
        self.game.plies.iter().zip(&self.movers).filter(move |(_, mover)| **mover == Some(army)).map(|(ply, _)| ply)
    }

    /// The roll of the round, if the game waits for Cthulhu and he has one.
    pub fn waiting_roll(&self) -> Option<(Roll, DiceWay)> {
        self.rolls.of_round(self.position().round()).filter(|_| self.position().turn() == Turn::Cthulhu)
    }

    /// The actions that the last takeback removed, unless the game has gone another way since.
    pub fn redo(&self) -> Vec<Action> {
        self.undone.redo()
    }

    /// Each army's milliseconds left, when last written.
    pub fn time_left(&self) -> Option<[u32; 4]> {
        self.time_left
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// The record that changes the details, and nothing else.
    pub fn with_details(&self, details: Details) -> Record {
        Record::Details(Box::new(StoredDetails::of(details, self.paused)))
    }

    /// The record that pauses the game or plays on, and changes nothing else.
    pub fn with_pause(&self, paused: bool) -> Record {
        Record::Details(Box::new(StoredDetails::of(self.details().clone(), paused)))
    }

    /// The journal of a copy under another name, which goes on with the same clocks and the rolls yet to be used.
    pub fn copy_as(&self, id: GameId) -> Vec<Record> {
        let rolls = self.rolls.since(self.position().round());
        let rolled = rolls.map(|(round, roll, way)| Record::Rolled { round, dice: roll.dice(), way });
        Record::of_game(id, &self.game).into_iter().chain(rolled).chain(self.time_left.map(Record::Clocks)).collect()
    }

    pub fn damage(&self) -> Damage {
        self.damage
    }

    pub fn note_damage(&mut self, damage: Damage) {
        self.damage = damage;
    }

    /// Why the game may be incomplete, or is not there at all.
    pub fn problem(&self) -> Option<String> {
        match self.state.has_begun() {
            true => (!self.damage.is_none()).then(|| self.damage.to_string()),
            false => Some(message!("journal.no-beginning").to_string()),
        }
    }
}
