use std::{fmt, str::FromStr};

use rand::{Rng, RngExt};
use rlyeh_engine::worth::gain;
use rlyeh_engine::{Level, Limit};
use rlyeh_rules::{Action, Position};

/// Who sits in a seat of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// The engine.
    Level(Level),
    /// Always takes the most valuable piece or promotes, and otherwise moves at random.
    Greedy,
}

/// The text names no player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the players are beginner, casual, club, master and greedy")]
pub struct ParsePlayerError;

impl Player {
    pub(crate) fn choose(self, position: &Position, limit: Limit, random: &mut impl Rng) -> Option<Action> {
        match self {
            Self::Level(level) => level.choose(position, limit, random.random()),
            Self::Greedy => {
                let mut ranked = Vec::new();
                position
                    .for_each_action(|action| ranked.push((gain(position, action), random.random::<u32>(), action)));
                ranked.into_iter().max_by_key(|&(gain, lot, _)| (gain, lot)).map(|(.., action)| action)
            }
        }
    }
}

impl FromStr for Player {
    type Err = ParsePlayerError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("greedy") {
            Ok(Self::Greedy)
        } else {
            text.parse().map(Self::Level).map_err(|_| ParsePlayerError)
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Greedy => f.pad("greedy"),
        }
    }
}
