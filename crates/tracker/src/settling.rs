//! From a switch's raw edges to what they came to. A moving magnet opens and closes a reed several times, so all the
//! edges that follow one another closely are one *episode*, which ends in a change or in none.

use heapless::Vec;
use rlyeh_rules::{Square, SquareSet};

use crate::time::since;
use crate::trust::Trust;

/// Longer than a passing magnet holds a switch.
const STILL_MILLIS: u32 = 240;
/// While no move is being read, a trail misleads nobody, and it is enough to outlast noise.
const BRIEF_MILLIS: u32 = 40;
/// No hand keeps one switch going for this long.
const RESTLESS_MILLIS: u32 = 1500;
/// When more switches than this move at once, as in a sweep, the oldest episode is ended early.
const MOST_AT_ONCE: usize = 48;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Episode {
    pub square: Square,
    pub was_closed: bool,
    /// What the switch says now.
    pub is_closed: bool,
    pub began: u32,
    pub ended: u32,
    /// How long the switch had said otherwise than before, by its last edge.
    pub away_millis: u32,
}

impl Episode {
    pub fn is_change(&self) -> bool {
        self.is_closed != self.was_closed
    }

    /// An unsteady switch may never lie still, so it counts as changed once it has mostly said so for long enough.
    fn is_over(&self, trust: &Trust, now: u32, enough: u32) -> bool {
        let (still, patience) = (since(self.ended, now), trust.patience_millis(self.square));
        match self.is_change() {
            _ if patience <= STILL_MILLIS => {
                let is_mostly_away = 2 * self.away_millis > since(self.began, self.ended);
                still >= enough || self.is_restless() && self.is_change() == is_mostly_away
            }
            true => self.away_millis + still >= patience,
            false => still >= self.away_millis.max(STILL_MILLIS),
        }
    }

    pub fn is_restless(&self) -> bool {
        since(self.began, self.ended) >= RESTLESS_MILLIS
    }
}

#[derive(Default)]
pub(crate) struct Settling {
    /// By their last edges, the oldest first.
    episodes: Vec<Episode, MOST_AT_ONCE>,
    closed: SquareSet,
}

/// How long a sound switch must lie still.
pub(crate) fn enough_millis(reads_moves: bool) -> u32 {
    if reads_moves { STILL_MILLIS } else { BRIEF_MILLIS }
}

impl Settling {
    /// Takes an edge. Gives the episode that has had to make room for it.
    pub fn edge(&mut self, square: Square, is_closed: bool, now: u32, trust: &Trust) -> Option<Episode> {
        if self.closed.contains(square) == is_closed {
            return None;
        }
        self.closed.set(square, is_closed);
        let earlier = self.episodes.iter().position(|it| it.square == square).map(|index| self.episodes.remove(index));
        let episode = match earlier {
            None => Episode { square, was_closed: !is_closed, is_closed, began: now, ended: now, away_millis: 0 },
            Some(earlier) => {
                let away_millis = match since(earlier.ended, now) {
                    lasted if earlier.is_change() => earlier.away_millis + lasted,
                    lasted if trust.patience_millis(square) > STILL_MILLIS => {
                        earlier.away_millis.saturating_sub(lasted)
                    }
                    _ => earlier.away_millis,
                };
                Episode { is_closed, ended: now, away_millis, ..earlier }
            }
        };
        let oldest = self.episodes.is_full().then(|| self.episodes.remove(0));
        let _ = self.episodes.push(episode);
        oldest
    }

    pub fn has_ended(&self, trust: &Trust, now: u32, enough: u32) -> bool {
        self.episodes.iter().any(|episode| episode.is_over(trust, now, enough))
    }

    pub fn take_ended(&mut self, trust: &Trust, now: u32, enough: u32) -> Option<Episode> {
        let index = self.episodes.iter().position(|episode| episode.is_over(trust, now, enough))?;
        Some(self.episodes.remove(index))
    }

    /// Ends the oldest episode of a sound switch now.
    pub fn take_any(&mut self, trust: &Trust) -> Option<Episode> {
        let index = self.episodes.iter().position(|it| trust.patience_millis(it.square) <= STILL_MILLIS)?;
        Some(self.episodes.remove(index))
    }

    /// The episodes of the switches that are listened to at once, the oldest first.
    pub fn heard(&self, trust: &Trust) -> impl DoubleEndedIterator<Item = &Episode> {
        self.episodes.iter().filter(|it| !trust.is_unheard(it.square))
    }
}
