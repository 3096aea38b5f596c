//! How a game stands or has ended. The views, the list and every export take it from here.

use rlyeh_rules::{Action, Army, ArmySet, Ending, Event, Fall, Position};
use rlyeh_wording::{Argument, Message, message};

use crate::game::Game;

/// Why a game ended. A win is put down to the last fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Fall(Fall),
    Points,
    Draw(Ending),
}

/// Arrays go by army.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    position: Position,
    /// The sides that have fallen, the first to fall first.
    fallen: Vec<ArmySet>,
    /// The armies that lasted to the count, and lost it.
    outscored: ArmySet,
    termination: Option<Termination>,
    typed: Option<String>,
}

impl Outcome {
    pub fn at(start: Position) -> Self {
        Self { position: start, fallen: Vec::new(), outscored: ArmySet::EMPTY, termination: None, typed: None }
    }

    /// The game's actions must be legal.
    pub fn of(game: &Game) -> Self {
        let mut outcome = Self::at(game.start);
        game.actions().for_each(|action| outcome.play(action, &mut |_| {}));
        Self { typed: game.details.typed_result().filter(|_| !outcome.position.is_over()).cloned(), ..outcome }
    }

    /// Goes on by a legal action.
    pub fn play(&mut self, action: Action, observe: &mut dyn FnMut(Event)) {
        let (before, mut last_fall) = (self.position, None);
        self.position = before.play_observed(action, &mut |event| {
            match event {
                Event::Fell(army, cause) => {
                    self.fallen.push(before.side(army));
                    last_fall = Some(Termination::Fall(cause));
                }
                Event::Outscored(army) => self.outscored = self.outscored.with(army),
                Event::Ended(Ending::Won(_)) => self.termination = last_fall,
                Event::Ended(ending) => self.termination = Some(Termination::Draw(ending)),
                Event::EndedOnPoints => self.termination = Some(Termination::Points),
                _ => {}
            }
            observe(event);
        });
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn termination(&self) -> Option<Termination> {
        self.termination
    }

    /// What a person typed as the result of a game that its actions do not end.
    pub fn typed(&self) -> Option<&str> {
        self.typed.as_deref()
    }

    pub fn winners(&self) -> ArmySet {
        self.position.winner().map_or(ArmySet::EMPTY, |army| self.position.side(army))
    }

    /// In English, or as it was typed.
    pub fn result(&self) -> Option<String> {
        self.position.is_over().then(|| result_of(self.winners()).to_string()).or_else(|| self.typed.clone())
    }

    fn has_lasted(&self, army: Army) -> bool {
        self.position.living().contains(army) || self.outscored.contains(army)
    }

    /// With a round limit, the points of each army's side: while it lives, and at the end if they were counted.
    pub fn points(&self) -> [Option<u32>; 4] {
        let count =
            self.position.rounds_left().is_some() && matches!(self.termination, None | Some(Termination::Points));
        Army::ALL.map(|army| (count && self.has_lasted(army)).then(|| self.position.points(army)))
    }

    /// From 1, or `None` for an empty seat and an army that still plays. After two that share a place comes the third.
    pub fn places(&self) -> [Option<u8>; 4] {
        let points = self.points();
        let merit = |army: Army| match self.has_lasted(army) {
            true => Some((usize::MAX, points[army.index()])),
            false => self.fallen.iter().position(|side| side.contains(army)).map(|order| (order, None)),
        };
        Army::ALL.map(|army| {
            let own = merit(army).filter(|_| self.position.is_over() || !self.has_lasted(army))?;
            Some(1 + Army::ALL.into_iter().filter(|&other| merit(other) > Some(own)).count() as u8)
        })
    }
}

/// `South`, or `South and North`.
pub fn side_name(side: ArmySet) -> Argument {
    let both = |one, other| message!("side.of", one = one, other = other).into();
    side.iter().map(Argument::from).reduce(both).unwrap_or(Argument::Text(String::new()))
}

/// `South wins`, `South and North win` or `Draw`, for a game that is over.
pub fn result_of(winners: ArmySet) -> Message {
    match winners.len() {
        0 => message!("result.draw"),
        1 => message!("result.wins", name = side_name(winners)),
        _ => message!("result.win", name = side_name(winners)),
    }
}
