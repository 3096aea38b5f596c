use rlyeh_log::Options;
use rlyeh_rules::{Action, Position};
use rlyeh_wording::{Message, message};
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use crate::details::Details;
use crate::rolls_ahead::{self, RoundRoll};
use crate::throw::{Throw, Way};

/// No move needs more, and a journal's line stays short.
pub const MAX_MARKS: usize = 8;
/// How deeply variations may nest.
pub const MAX_VARIATION_DEPTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub start: Position,
    pub plies: Vec<Ply>,
    pub details: Details,
    /// The choices that the board needs too.
    pub options: Options,
}

/// One action, and what is known about it. One file can hold a million, so its seldom used lists are thin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ply {
    #[serde(with = "action_text")]
    pub action: Action,
    /// Only a landing has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub throw: Option<Throw>,
    /// The mover's time left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<u32>,
    /// A takeback crossed this roll after it was shown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub replayed: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// PGN's numbers for signs such as `!` (1) and `±` (16).
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    pub marks: ThinVec<u8>,
    /// Lines that might have been played in its place. Read them through [`lines`](Self::lines).
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    pub variations: ThinVec<Vec<Ply>>,
    /// Only the first ply of a variation has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub framing: Option<Box<Framing>>,
}

/// The words around a variation: `({preface} g2g4) {afterword}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Framing {
    pub preface: String,
    pub afterword: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("round {round}: {action} cannot be played: {fault}")]
pub struct IllegalPly {
    /// Its place in [`Game::plies`].
    pub index: usize,
    pub round: u32,
    pub action: Action,
    pub fault: Message,
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { start, plies: Vec::new(), details: Details::default(), options: Options::default() }
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.plies.iter().map(|ply| ply.action)
    }

    /// Those that were played, and those of every variation, in no order.
    pub fn every_ply(&self) -> impl Iterator<Item = &Ply> {
        let mut waiting: Vec<&Ply> = self.plies.iter().collect();
        std::iter::from_fn(move || waiting.pop().inspect(|ply| waiting.extend(ply.variations.iter().flatten())))
    }

    /// How many plies its variations hold.
    pub fn unplayed_plies(&self) -> usize {
        self.every_ply().count() - self.plies.len()
    }

    /// Another game that begins with this one's first `actions`, or `None` if it has fewer. The round in which it
    /// stands keeps its electronic roll.
    pub fn branch(&self, actions: usize) -> Option<Self> {
        let (plies, mut details) = (self.plies.get(..actions)?.to_vec(), self.details.clone());
        details.forget_result();
        rolls_ahead::take(&mut details);
        let round = self.round_after(actions);
        rolls_ahead::put(&mut details, self.electronic_rolls().into_iter().filter(|roll| roll.0 == round));
        Some(Self { start: self.start, plies, details, options: self.options })
    }

    fn round_after(&self, actions: usize) -> u32 {
        let landings = self.actions().take(actions).filter(|action| matches!(action, Action::Landing(_))).count();
        self.start.round().saturating_add(landings as u32)
    }

    /// Those of its landings, and those that were shown for rounds that have none yet.
    pub(crate) fn electronic_rolls(&self) -> Vec<RoundRoll> {
        let landings = self.plies.iter().filter(|ply| matches!(ply.action, Action::Landing(_)));
        let landed = landings.zip(self.start.round()..=u32::MAX).filter_map(|(ply, round)| match ply.throw? {
            Throw { way: Way::Dice(way), roll: Some(roll) } if way.is_electronic() => Some((round, roll, way)),
            _ => None,
        });
        let (ahead, last_round) = (rolls_ahead::take(&mut self.details.clone()), self.round_after(self.plies.len()));
        landed.chain(ahead.into_iter().filter(|roll| roll.0 >= last_round)).collect()
    }

    /// Keeps only the first `actions`. A typed result was that of the whole game.
    pub fn truncate(&mut self, actions: usize) {
        if actions < self.plies.len() {
            self.plies.truncate(actions);
            self.details.forget_result();
        }
    }

    /// The position after each ply. The start is not among them.
    pub fn positions(&self) -> Result<Vec<Position>, IllegalPly> {
        let mut positions = Vec::with_capacity(self.plies.len());
        self.replay(|position| positions.push(*position))?;
        Ok(positions)
    }

    pub fn final_position(&self) -> Result<Position, IllegalPly> {
        self.replay(|_| {})
    }

    fn replay(&self, mut visit: impl FnMut(&Position)) -> Result<Position, IllegalPly> {
        let mut position = self.start;
        for (index, ply) in self.plies.iter().enumerate() {
            let round = position.round();
            position = ply.play(&position).map_err(|fault| IllegalPly { index, round, action: ply.action, fault })?;
            visit(&position);
        }
        Ok(position)
    }
}

impl Ply {
    pub fn new(action: Action) -> Self {
        Self {
            action,
            throw: None,
            clock_ms: None,
            replayed: false,
            comment: String::new(),
            marks: ThinVec::new(),
            variations: ThinVec::new(),
            framing: None,
        }
    }

    pub fn preface(&self) -> &str {
        self.framing.as_ref().map_or("", |framing| &framing.preface)
    }

    pub fn afterword(&self) -> &str {
        self.framing.as_ref().map_or("", |framing| &framing.afterword)
    }

    /// All that people have written about it, in order.
    pub fn words(&self) -> [&str; 3] {
        [self.preface(), &self.comment, self.afterword()]
    }

    /// Changes the words around the variation that it begins.
    pub fn frame(&mut self, change: impl FnOnce(&mut Framing)) {
        change(self.framing.get_or_insert_default());
        self.framing.take_if(|framing| **framing == Framing::default());
    }

    /// Changes the last words before the next ply of its line: those after its last variation, or else its comment.
    pub fn go_on_saying(&mut self, change: impl FnOnce(&mut String)) {
        match self.variations.last_mut().and_then(|line| line.first_mut()) {
            Some(first) => first.frame(|framing| change(&mut framing.afterword)),
            None => change(&mut self.comment),
        }
    }

    /// Each variation, as far as it can be played from `before`. Correcting an earlier move may have cut one short.
    pub fn lines(&self, before: Position) -> impl Iterator<Item = &[Self]> {
        let playable = move |line: &[Self]| {
            let positions =
                line.iter().scan(before, |position, ply| ply.play(position).map(|next| *position = next).ok());
            positions.count()
        };
        self.variations.iter().map(move |line| &line[..playable(line)]).filter(|line| !line.is_empty())
    }

    fn play(&self, position: &Position) -> Result<Position, Message> {
        self.check_throw()?;
        Ok(position.try_play(self.action)?)
    }

    pub fn check_throw(&self) -> Result<(), Message> {
        let Some(throw) = self.throw else { return Ok(()) };
        let Action::Landing(square) = self.action else { return Err(message!("illegal.dice-without-landing")) };
        match throw.roll.map(|roll| roll.square()) {
            Some(rolled) if rolled != square => Err(message!("illegal.dice-disagree", square = rolled)),
            _ => Ok(()),
        }
    }
}

mod action_text {
    use rlyeh_rules::Action;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(action: &Action, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(action)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Action, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
