use std::collections::BTreeMap;

use rlyeh_game::{ChosenRule, Outcome, Ply};
use rlyeh_rules::{Action, IllegalAction, Position, SquareSet};
use serde::Serialize;

use super::game::{Move, State};
use super::version::VERSION;

/// A position that belongs to no game: one being edited, or the end of a line that somebody is trying.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Study"))]
pub struct StudyView {
    version: u32,
    house_rules: Vec<ChosenRule>,
    state: State,
    /// The actions that led to it.
    moves: Vec<Move>,
    /// In coordinates.
    legal: Vec<String>,
    /// Where each piece could go if it were its turn, by its square.
    reach: BTreeMap<String, Vec<String>>,
}

fn names(squares: SquareSet) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}

impl StudyView {
    pub fn of(mut position: Position, actions: &[Action]) -> Result<Self, IllegalAction> {
        let (mut moves, mut outcome) = (Vec::new(), Outcome::at(position));
        for &action in actions {
            position.check(action)?;
            outcome.play(action, &mut |_| {});
            moves.push(Move::play(&mut position, &Ply::new(action)));
        }
        let mut legal = Vec::new();
        position.for_each_action(|action| legal.push(action.to_string()));
        Ok(Self {
            version: VERSION,
            house_rules: ChosenRule::list(position.house_rules()),
            state: State::of(&outcome),
            moves,
            legal,
            reach: position
                .occupied()
                .into_iter()
                .map(|from| (from.to_string(), names(position.reach_of(from))))
                .collect(),
        })
    }
}
