use std::{fmt, str::FromStr};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rlyeh_rules::{Action, Position, Turn};

use crate::Limit;
use crate::search::{Candidate, MAX_DEPTH, Search, Transpositions};

/// How well a computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Moves almost at random, leaves pieces hanging and misses most captures.
    Beginner,
    /// Sees exchanges, but often misjudges them.
    Casual,
    /// Looks one reply ahead, and now and then misjudges it.
    Club,
    /// Searches for all the time that it is given.
    Master,
}

/// The text names no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are beginner, casual, club and master")]
pub struct ParseLevelError;

impl Level {
    /// Every level, the strongest last.
    pub const ALL: [Self; 4] = [Self::Beginner, Self::Casual, Self::Club, Self::Master];

    /// The level's name in lower case, which `FromStr` reads.
    pub const fn name(self) -> &'static str {
        ["beginner", "casual", "club", "master"][self as usize]
    }

    /// How deep it looks, and by how many hundredths of a pawn it may misjudge each move.
    const fn depth_and_error(self) -> (i32, i32) {
        match self {
            Self::Beginner => (1, 10_500),
            Self::Casual => (1, 1350),
            Self::Club => (2, 630),
            Self::Master => (MAX_DEPTH, 4),
        }
    }

    /// The move that this level picks, or `None` if no army is to move. The `seed` varies its play.
    ///
    /// It runs on the caller's thread, takes at most 5 MiB and keeps none of it.
    pub fn choose(self, position: &Position, limit: Limit, seed: u64) -> Option<Action> {
        Request { position, level: self, seed, spares_armies: false }.search_alone(limit)
    }

    /// As [`choose`](Self::choose), but it fells no army if it can help it.
    pub fn choose_sparingly(self, position: &Position, limit: Limit, seed: u64) -> Option<Action> {
        Request { position, level: self, seed, spares_armies: true }.search_alone(limit)
    }
}

/// A move that is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub position: &'a Position,
    pub level: Level,
    pub seed: u64,
    pub spares_armies: bool,
}

impl Request<'_> {
    fn search_alone(self, limit: Limit) -> Option<Action> {
        let nodes = if self.level == Level::Master { limit.expected_nodes() } else { 0 };
        self.search(limit, &Transpositions::for_nodes(nodes), 0)
    }

    /// Threads after the first take the moves in other orders, and skip some depths, so that they run ahead of it.
    pub fn search(self, limit: Limit, transpositions: &Transpositions, thread: usize) -> Option<Action> {
        let Self { position, level, seed, spares_armies } = self;
        let Turn::Army(army) = position.turn() else { return None };
        let mut search = Search::new(position, army, limit, transpositions);
        search.follows_checks = level == Level::Master;
        let (depth, error) = level.depth_and_error();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ position.fingerprint() ^ thread as u64);
        let mut candidates = Vec::new();
        position.for_each_action(|action| candidates.push(Candidate { action, bias: random.random_range(0..=error) }));
        let fells_nobody = |it: &Candidate| position.play_unchecked(it.action).living() == position.living();
        if spares_armies && candidates.iter().any(fells_nobody) {
            candidates.retain(fells_nobody);
        }
        search.rank(
            &mut candidates,
            (1..=depth).filter(|&depth| thread == 0 || (depth as usize + thread).is_multiple_of(2)),
        );
        candidates.first().map(|best| best.action)
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(text)).ok_or(ParseLevelError)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
