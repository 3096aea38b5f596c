//! What a journal's records add up to.

use rlyeh_log::{Coded, DiceWay, Entry, EntryError, GameId, GameState, Head};
use rlyeh_rules::{Action, Army, Position, Roll, Turn};
use rlyeh_wording::message;

use crate::damage::Damage;
use crate::details::Details;
use crate::game::{Game, Ply};
use crate::log::Log;
use crate::record::Record;
use crate::rolls_ahead;
use crate::seat::Seat;
use crate::seen::Seen;
use crate::stored_details::StoredDetails;
use crate::throw::{Throw, Way};
use crate::turns::{RollSource, Rolls, TurnEnd, TurnEvent, Turns};
use crate::undone::Undone;

const BOARD_ROLLS_TAG: &str = "BoardRolls";

/// A stored game: the [`Game`] itself, and what it takes to go on playing it with a board.
#[derive(Clone)]
pub struct Ledger {
    game: Game,
    state: Box<GameState>,
    log: Log,
    /// The head after the last entry that changed the actions.
    actions_head: Head,
    /// Each ply ends one.
    turns: Turns,
    /// The next entry was played on the clock.
    is_timed: bool,
    /// It lapses when the actions change, or the mover's seat does.
    chosen: Option<Action>,
    undone: Undone,
    damage: Damage,
}

fn mover_of(action: Action, turn: Turn) -> Option<Army> {
    if let (Action::Move { .. }, Turn::Army(army)) = (action, turn) { Some(army) } else { None }
}

impl Default for Ledger {
    fn default() -> Self {
        let state = Box::new(GameState::empty());
        Self {
            game: Game::new(*state.start()),
            actions_head: state.head(),
            state,
            log: Log::default(),
            turns: Turns::default(),
            is_timed: false,
            chosen: None,
            undone: Undone::default(),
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
            Record::Details(stored) => {
                let seat = self.seat_to_move();
                self.game.details = stored.details();
                self.chosen = self.chosen.filter(|_| self.seat_to_move() == seat);
                self.turns.set_controls(self.game.details.time_controls);
                self.turns.apply(TurnEvent::Paused(stored.paused));
            }
            &Record::Rolled { round, dice, way } => {
                if let Some(roll) = Roll::new(dice) {
                    self.turns.apply(TurnEvent::Rolled { round, roll, way, source: RollSource::Host });
                }
            }
            Record::Clocks(left) => self.apply_old_clocks(*left),
            &Record::Ran(millis) | &Record::Timed(millis) => {
                self.turns.apply(TurnEvent::Ran(millis));
                self.is_timed = matches!(record, Record::Timed(_));
            }
            Record::Set(left) => {
                for (army, millis) in Army::ALL.into_iter().filter_map(|army| Some((army, left[army.index()]?))) {
                    self.turns.apply(TurnEvent::ClockSet { number: self.turns.number(), army, millis });
                }
            }
            &Record::Chosen(action) => self.chosen = self.position().check(action).ok().map(|()| action),
            &Record::Cut(bytes) => self.damage.cut_bytes = self.damage.cut_bytes.saturating_add(bytes as usize),
            &Record::Note { ply: index, throw, clock_ms, replayed, ref comment, ref marks, ref variations } => {
                if let Some(&Ply { action, .. }) = self.game.plies.get(index) {
                    let (comment, marks, variations) = (comment.clone(), marks.clone(), variations.clone());
                    self.apply_note(
                        index,
                        Ply { throw, clock_ms, replayed, comment, marks, variations, ..Ply::new(action) },
                    );
                }
            }
        }
        Ok(())
    }

    fn apply_old_clocks(&mut self, saved: [u32; 4]) {
        let (number, before) = (self.turns.number(), self.turns.time_left(0));
        for (army, before) in Army::ALL.into_iter().filter_map(|army| Some((army, before[army.index()]?))) {
            let millis = saved[army.index()];
            self.turns.apply(match before.checked_sub(millis) {
                Some(ran) if self.position().turn() == Turn::Army(army) => TurnEvent::Ran(ran),
                _ => TurnEvent::ClockSet { number, army, millis },
            });
            if let Some(last) = number.checked_sub(1).filter(|&last| self.mover(last) == Some(army)) {
                self.game.plies[last].clock_ms.get_or_insert(millis);
            }
        }
    }

    /// An imported game's clocks and electronic rolls are in its notes.
    fn apply_note(&mut self, index: usize, noted: Ply) {
        let (mover, ply) = (self.mover(index), &mut self.game.plies[index]);
        if let (Some(army), Some(millis @ 1..)) = (mover, noted.clock_ms.filter(|_| noted.clock_ms != ply.clock_ms)) {
            self.turns.apply(TurnEvent::ClockSet { number: index + 1, army, millis });
        }
        *ply = if noted.check_throw().is_ok() { noted } else { Ply { throw: ply.throw, ..noted } };
        if let Some(Throw { way: Way::Dice(way), roll: Some(roll) }) = ply.throw
            && way.is_electronic()
        {
            let (_, round) = self.turns.turn(index);
            self.turns.apply(TurnEvent::Rolled { round, roll, way, source: RollSource::Record });
        }
    }

    fn apply_entry(&mut self, entry: &Entry) -> Result<(), EntryError> {
        self.state.apply(entry)?;
        self.log.push(entry, self.state.head());
        (self.game.start, self.game.options) = (*self.state.start(), self.state.options());
        let (turn, round) = (self.position().turn(), self.position().round());
        match *entry {
            Entry::Begin { .. } | Entry::BeginWithRules { .. } => {
                self.actions_head = self.state.head();
                self.turns.apply(TurnEvent::Began { turn, round });
            }
            Entry::Line { keep, .. } => self.revise(keep as usize),
            Entry::Roll { roll: Coded(roll), way } => {
                self.turns.apply(TurnEvent::Rolled { round, roll, way, source: RollSource::Board });
            }
            Entry::HostRoll(Coded(roll)) => {
                self.turns.apply(TurnEvent::Rolled { round, roll, way: DiceWay::Electronic, source: RollSource::Host });
            }
            Entry::Rolls(ref rolls) => rolls.iter().for_each(|&(round, Coded(roll), way)| {
                let source = if way.is_electronic() { RollSource::Record } else { RollSource::Host };
                self.turns.apply(TurnEvent::Rolled { round, roll, way, source });
            }),
            Entry::Options(_) => {}
        }
        self.is_timed = false;
        Ok(())
    }

    /// Follows the state from its action number `keep` on. A ply that comes back, by a redo or behind a correction,
    /// brings back all that was known of it. One that is played anew keeps its comment, and is timed anew.
    fn revise(&mut self, keep: usize) {
        let old_length = self.game.plies.len();
        let (is_redo, keep) = (keep > old_length, keep.min(old_length));
        let old_movers: Vec<_> = (keep..old_length).map(|index| self.mover(index)).collect();
        self.undone.take_back(self.game.plies.split_off(keep));
        self.turns.apply(TurnEvent::TakenBack { number: keep });
        let (mut position, mut has_parted) = (self.state.position_after(keep), false);
        for index in keep..self.state.actions().len() {
            let (action, former) = (self.state.actions()[index], self.undone.pop());
            let (mover, old_mover) = (mover_of(action, position.turn()), old_movers.get(index - keep).copied());
            has_parted |= former.as_ref().is_none_or(|former| former.action != action);
            let anew = match action {
                Action::Move { .. } if self.is_timed => TurnEnd::Moved,
                Action::Move { .. } => TurnEnd::MovedUntimed,
                Action::Flag(army) => TurnEnd::Flagged(army),
                _ => TurnEnd::Otherwise,
            };
            let (mut ply, end) = match former {
                Some(former) if former.action == action => {
                    (former, if is_redo || old_mover.is_some() || !self.is_timed { TurnEnd::Again } else { anew })
                }
                Some(Ply { clock_ms, comment, variations, .. }) if old_mover.is_some() => {
                    // The clocks stay as they were. Only hands that finish their move have made it at that time.
                    let is_same_turn = old_mover == Some(mover) && mover.is_some();
                    let clock_ms = clock_ms.filter(|_| is_same_turn && self.is_timed);
                    (
                        Ply { clock_ms, comment, variations, ..Ply::new(action) },
                        if is_same_turn { TurnEnd::Again } else { anew },
                    )
                }
                _ => (Ply::new(action), anew),
            };
            if let (Action::Landing(square), false) = (action, is_redo) {
                let (throw, replayed) = self.rolls().throw_for(position.round(), square);
                ply.throw = throw.or(ply.throw).or(Some(Throw::PLACED));
                ply.replayed |= replayed;
            }
            position = position.play_unchecked(action);
            self.turns.apply(TurnEvent::Ended(end));
            self.turns.apply(TurnEvent::Began { turn: position.turn(), round: position.round() });
            if let (TurnEnd::Moved, Some(army)) = (end, mover) {
                ply.clock_ms = self.turns.time_left(0)[army.index()];
            }
            self.game.plies.push(ply);
        }
        if has_parted {
            self.undone.clear();
            self.turns.apply(TurnEvent::Parted);
        }
        self.turns.apply(TurnEvent::Paused(false));
        (self.actions_head, self.chosen) = (self.state.head(), None);
    }

    pub fn id(&self) -> GameId {
        self.state.head().game
    }

    /// The game as it stands, without the lines that were taken back.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game to take away. Tags say, wherever it goes, if its journal is damaged, when the board rolled, and
    /// which rolls wait for their landings.
    pub fn into_game(mut self) -> Game {
        self.game.details = self.game.details.without_guests();
        let tag = (!self.damage.is_none()).then(|| ("Damage".to_owned(), self.damage.to_string()));
        self.game.details.tags.extend(tag);
        let rounds: Vec<String> = self.rolls().by_board().map(|round| round.to_string()).collect();
        if !rounds.is_empty() {
            let tags = &mut self.game.details.tags;
            let earlier = tags.extract_if(.., |(name, _)| name == BOARD_ROLLS_TAG).map(|(_, rounds)| rounds);
            let all: Vec<String> = earlier.chain(rounds).collect();
            tags.push((BOARD_ROLLS_TAG.to_owned(), all.join(" ")));
        }
        rolls_ahead::put(&mut self.game.details, self.turns.rolls().since(self.state.position().round()));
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
        self.turns.rolls()
    }

    pub fn turns(&self) -> &Turns {
        &self.turns
    }

    pub fn seen(&self) -> Seen {
        Seen::at(self.actions_head)
    }

    /// The army whose turn a ply used, if it is a move.
    pub fn mover(&self, ply: usize) -> Option<Army> {
        mover_of(self.game.plies.get(ply)?.action, self.turns.turn(ply).0)
    }

    /// `None` unless it is an army's turn.
    pub fn seat_to_move(&self) -> Option<Seat> {
        let Turn::Army(army) = self.position().turn() else { return None };
        Some(self.details().seats[army.index()])
    }

    /// The move that a guest has chosen, and hands have yet to make.
    pub fn chosen(&self) -> Option<Action> {
        self.chosen
    }

    pub fn has_moved(&self, army: Army) -> bool {
        (0..self.game.plies.len()).any(|ply| self.mover(ply) == Some(army))
    }

    /// The roll of the round, if the game waits for Cthulhu and he has one.
    pub fn waiting_roll(&self) -> Option<(Roll, DiceWay)> {
        self.rolls().of_round(self.position().round()).filter(|_| self.position().turn() == Turn::Cthulhu)
    }

    /// The same, if players may see it. A board that is cut off would roll its own, so it must have an electronic one first.
    pub fn shown_roll(&self) -> Option<(Roll, DiceWay)> {
        self.waiting_roll().filter(|(_, way)| !way.is_electronic() || self.state.waiting_roll().is_some())
    }

    /// The actions that the last takeback removed, unless the game has gone another way since.
    pub fn redo(&self) -> Vec<Action> {
        self.undone.redo()
    }

    pub fn is_paused(&self) -> bool {
        self.turns.is_paused()
    }

    /// The record that changes the details, and nothing else.
    pub fn with_details(&self, details: Details) -> Record {
        Record::Details(Box::new(StoredDetails::of(details, self.is_paused())))
    }

    /// The record that pauses the game or plays on, and changes nothing else.
    pub fn with_pause(&self, paused: bool) -> Record {
        Record::Details(Box::new(StoredDetails::of(self.details().clone(), paused)))
    }

    /// The journal of a copy under another name, which goes on with the same clocks and the rolls yet to be used.
    pub fn copy_as(&self, id: GameId) -> Vec<Record> {
        let rolled = self.rolled_since(self.position().round());
        Record::of_game(id, &self.game).into_iter().chain(rolled).chain(self.clocks_record()).collect()
    }

    /// A journal with this very log, for when the stored one has gone.
    pub fn written_anew(&self) -> Vec<Record> {
        let entries = (0..self.log.length()).map_while(|index| self.log.entry(index));
        let notes = self.game.plies.iter().enumerate().map(|(index, ply)| Record::note(index, ply));
        let mut records = vec![self.with_pause(false)];
        records
            .extend(self.rolled_since(0).chain(Record::entries(0, entries)).chain(notes).chain(self.clocks_record()));
        records.push(self.with_pause(self.is_paused()));
        records.extend(self.chosen.map(Record::Chosen));
        records
    }

    fn rolled_since(&self, round: u32) -> impl Iterator<Item = Record> {
        self.rolls().since(round).map(|(round, roll, way)| Record::Rolled { round, dice: roll.dice(), way })
    }

    fn clocks_record(&self) -> Option<Record> {
        self.turns.have_clocks().then(|| Record::Set(self.turns.time_left(0)))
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
