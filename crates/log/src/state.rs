//! What a log adds up to. Board and host both check every entry here.

use heapless::Vec;
use rlyeh_rules::{Action, IllegalAction, Position, Roll, Turn};

use crate::electronic_rolls::ElectronicRolls;
use crate::{DiceWay, Entry, GameId, Head, Options};

/// The longest game. It is held whole in the board's RAM, at three bytes an action.
pub const MAX_ACTIONS: usize = 8000;

/// A revision replays from a checkpoint, and two this far apart cover any that hands can make.
const CHECKPOINT_SPACING: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EntryError {
    #[error("a log must begin with its start position, and only once")]
    MisplacedBegin,
    #[error("the start position cannot be played")]
    BadStart,
    #[error("it keeps {keep} actions of a game that has {length}")]
    KeepsTooMany { keep: usize, length: usize },
    #[error("{0} is illegal: {1}")]
    Illegal(Action, IllegalAction),
    #[error("dice were rolled when it was not Cthulhu's turn")]
    RollOutOfTurn,
    #[error("a game has at most {MAX_ACTIONS} actions")]
    TooLong,
}

#[derive(Clone)]
pub struct GameState {
    head: Head,
    start: Position,
    /// The game's `length` actions, and then those that were taken back and could be played again.
    actions: Vec<Action, MAX_ACTIONS>,
    length: usize,
    position: Position,
    /// Earlier positions with the number of actions before each, the older first.
    checkpoints: [(usize, Position); 2],
    options: Options,
    /// The latest roll, after so many actions. It is forgotten when a takeback goes further back.
    roll: Option<(usize, Roll, DiceWay)>,
    electronic_rolls: ElectronicRolls,
}

impl GameState {
    /// A game whose log has no entry yet, not even its beginning.
    pub fn empty() -> Self {
        let start = Position::four_players();
        Self {
            head: Head::empty(GameId(0)),
            start,
            actions: Vec::new(),
            length: 0,
            position: start,
            checkpoints: [(0, start); 2],
            options: Options::default(),
            roll: None,
            electronic_rolls: ElectronicRolls::NONE,
        }
    }

    /// Makes this game [`empty`](Self::empty) in place, since the board has no stack for a second one.
    pub fn clear(&mut self) {
        self.head = Head::empty(GameId(0));
        self.actions.clear();
        self.position = self.start;
        self.checkpoints = [(0, self.start); 2];
        (self.length, self.options, self.roll) = (0, Options::default(), None);
        self.electronic_rolls = ElectronicRolls::NONE;
    }

    /// Adds an entry. One that is refused changes nothing.
    pub fn apply(&mut self, entry: &Entry) -> Result<(), EntryError> {
        if entry.begun_game().is_some() != (self.head.length == 0) {
            return Err(EntryError::MisplacedBegin);
        }
        match entry {
            Entry::Begin { .. } | Entry::BeginWithRules { .. } => {
                let game;
                (game, self.start) = entry.beginning().ok_or(EntryError::BadStart)?;
                self.clear();
                self.head.game = game;
            }
            Entry::Line { keep, add } => self.revise(*keep as usize, add.iter().map(|coded| coded.0))?,
            Entry::Roll { roll, way } => self.take_roll(roll.0, *way)?,
            Entry::HostRoll(roll) => self.take_roll(roll.0, DiceWay::Electronic)?,
            Entry::Rolls(rolls) => {
                rolls.iter().for_each(|&(round, roll, way)| self.electronic_rolls.note(round, roll.0, way))
            }
            Entry::Options(options) => self.options = *options,
        }
        if self.position.turn() == Turn::Cthulhu
            && self.waiting_roll().is_none()
            && let Some((roll, way)) = self.electronic_rolls.of_round(self.position.round())
        {
            self.roll = Some((self.length, roll, way));
        }
        self.head = self.head.after(entry);
        Ok(())
    }

    fn take_roll(&mut self, roll: Roll, way: DiceWay) -> Result<(), EntryError> {
        if self.position.turn() != Turn::Cthulhu {
            return Err(EntryError::RollOutOfTurn);
        }
        self.roll = Some((self.length, roll, way));
        self.electronic_rolls.note(self.position.round(), roll, way);
        Ok(())
    }

    fn revise(&mut self, keep: usize, add: impl ExactSizeIterator<Item = Action> + Clone) -> Result<(), EntryError> {
        if keep > if add.len() == 0 { self.actions.len() } else { self.length } {
            return Err(EntryError::KeepsTooMany { keep, length: self.length });
        }
        if keep + add.len() > MAX_ACTIONS {
            return Err(EntryError::TooLong);
        }
        let mut position = self.replay_to(keep);
        let kept_round = position.round();
        for action in add.clone() {
            position = position.try_play(action).map_err(|why| EntryError::Illegal(action, why))?;
        }
        // A corrected last move keeps the roll that followed it, as the roll belongs to the round.
        let same_wait = self.waiting_roll().is_some() && position.turn() == Turn::Cthulhu;
        let same_round = kept_round == self.position.round() && position.round() == kept_round;
        self.roll = match self.roll {
            Some((_, roll, way)) if same_wait && same_round => Some((keep + add.len(), roll, way)),
            roll => roll.filter(|&(rolled_after, ..)| rolled_after <= keep),
        };
        self.length = keep + add.len();
        if !self.actions.get(keep..self.length).is_some_and(|former| former.iter().copied().eq(add.clone())) {
            self.actions.truncate(keep);
            self.actions.extend(add);
        }
        self.position = position;
        for checkpoint in &mut self.checkpoints {
            if checkpoint.0 > keep {
                *checkpoint = (0, self.start);
            }
        }
        if self.length >= self.checkpoints[0].0.max(self.checkpoints[1].0) + CHECKPOINT_SPACING {
            self.checkpoints = [self.checkpoints[1], (self.length, position)];
        }
        Ok(())
    }

    /// The position after the first `count` actions, or after all if there are fewer.
    pub fn position_after(&self, count: usize) -> Position {
        self.replay_to(count.min(self.length))
    }

    /// `count` may reach into the actions that were taken back.
    fn replay_to(&self, count: usize) -> Position {
        if count == self.length {
            return self.position;
        }
        let nearest = self.checkpoints.iter().filter(|(done, _)| *done <= count).max_by_key(|(done, _)| *done);
        let (done, position) = nearest.copied().unwrap_or((0, self.start));
        self.actions[done..count].iter().fold(position, |position, &action| position.play_unchecked(action))
    }

    /// How many of these legal actions can follow the first `keep`, before a landing defies its round's electronic roll.
    pub fn obeying_the_dice(&self, keep: usize, add: &[Action]) -> usize {
        let is_landing = |action: &&Action| matches!(action, Action::Landing(_));
        let undone_rounds = self.actions().iter().skip(keep).filter(is_landing).count() as u32;
        let mut rounds = self.position.round().saturating_sub(undone_rounds)..=u32::MAX;
        let defies = |action: &Action| {
            let roll = is_landing(&action).then(|| self.electronic_rolls.of_round(rounds.next()?)).flatten();
            roll.is_some_and(|(roll, _)| *action != Action::Landing(roll.square()))
        };
        add.iter().position(defies).unwrap_or(add.len())
    }

    pub fn has_begun(&self) -> bool {
        self.head.length > 0
    }

    pub fn head(&self) -> Head {
        self.head
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions[..self.length]
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn options(&self) -> Options {
        self.options
    }

    /// The latest roll that still stands, and the number of actions before it.
    pub fn last_roll(&self) -> Option<(usize, Roll)> {
        self.roll.map(|(rolled_after, roll, _)| (rolled_after, roll))
    }

    /// The roll that waits for its landing.
    pub fn waiting_roll(&self) -> Option<(Roll, DiceWay)> {
        self.roll.filter(|&(rolled_after, ..)| rolled_after == self.length).map(|(_, roll, way)| (roll, way))
    }
}
