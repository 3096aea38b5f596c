//! What the switches have settled on, and when each did. It is the same for every reading.

use rlyeh_rules::{Square, SquareSet};

use crate::settling::Episode;
use crate::time::since;

/// Pieces that leave within this time of each other were more likely knocked than lifted.
const KNOCK_MILLIS: u32 = 80;
/// No hand puts a piece down and lifts it, or the other way round, in less than this.
const BRIEFEST_MILLIS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Opened,
    Closed,
    /// A closed switch was open for a moment.
    Blinked,
    /// An open switch was closed for a moment.
    Brushed,
}

/// What a switch has done, with what was known of it just before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub square: Square,
    pub motion: Motion,
    pub began: u32,
    /// How long it had been the other way, or how long the moment was.
    pub lasted: u32,
    /// How long every switch had lain still.
    pub quiet: u32,
    pub was_knocked: bool,
    /// Other switches have changed since this one last did.
    pub is_amid_others: bool,
}

impl Change {
    /// Whether it lasted long enough for a hand to have meant it.
    pub fn is_deliberate(&self) -> bool {
        self.lasted >= BRIEFEST_MILLIS
    }
}

pub(crate) struct Switches {
    closed: SquareSet,
    changed_at: [u32; 256],
    /// When each last changed or blinked.
    stirred_at: [u32; 256],
    touched_at: u32,
    last_changed: Option<Square>,
    /// Open switches that opened together with another, and with more than one.
    knocked: SquareSet,
    scattered: SquareSet,
    /// The switches of the latest knock, or the latest lift alone.
    burst: SquareSet,
}

impl Default for Switches {
    fn default() -> Self {
        let none = SquareSet::EMPTY;
        let (changed_at, stirred_at) = ([0; 256], [0; 256]);
        Self {
            closed: none,
            changed_at,
            stirred_at,
            touched_at: 0,
            last_changed: None,
            knocked: none,
            scattered: none,
            burst: none,
        }
    }
}

impl Switches {
    pub fn closed(&self) -> SquareSet {
        self.closed
    }

    /// What an episode came to, as of its end.
    pub fn describe(&self, episode: &Episode) -> Change {
        let Episode { square, was_closed, is_closed, began, ended, away_millis } = *episode;
        let changed_at = self.changed_at[square.index()];
        let (motion, lasted) = match (was_closed, is_closed) {
            (true, false) => (Motion::Opened, since(changed_at, began)),
            (false, true) => (Motion::Closed, since(changed_at, ended)),
            (true, true) => (Motion::Blinked, away_millis),
            (false, false) => (Motion::Brushed, away_millis),
        };
        Change {
            square,
            motion,
            began,
            lasted,
            quiet: self.quiet_millis(began),
            was_knocked: self.knocked.contains(square),
            is_amid_others: episode.is_change() && self.last_changed != Some(square),
        }
    }

    /// A piece has left when its switch first opens, and has arrived when it last closes.
    pub fn take(&mut self, episode: &Episode) {
        let Episode { square, is_closed, began, ended, .. } = *episode;
        self.stirred_at[square.index()] = ended;
        if !episode.is_change() {
            // A piece that has stood on its square, however briefly, is lifted anew.
            if !is_closed && episode.away_millis >= BRIEFEST_MILLIS {
                self.changed_at[square.index()] = ended;
                self.forget_knock(square.into());
            }
            return;
        }
        let follows_lift = self.last_changed.filter(|&last| self.burst.contains(last));
        let apart = |last: Square| self.age(last, began).max(since(began, self.changed_at[last.index()]));
        if is_closed {
            self.forget_knock(square.into());
            self.burst = SquareSet::EMPTY;
        } else if follows_lift.is_some_and(|last| apart(last) < KNOCK_MILLIS) {
            self.burst.insert(square);
            self.knocked |= self.burst;
            if self.burst.len() > 2 {
                self.scattered |= self.burst;
            }
        } else {
            self.burst = square.into();
        }
        self.closed.set(square, is_closed);
        (self.changed_at[square.index()], self.last_changed) = (if is_closed { ended } else { began }, Some(square));
    }

    /// Notes that these pieces, if they seemed to have been knocked over, were not.
    pub fn forget_knock(&mut self, squares: SquareSet) {
        self.knocked -= squares;
        self.scattered -= squares;
    }

    /// Notes a sign of a hand.
    pub fn touch(&mut self, now: u32) {
        self.touched_at = now;
    }

    pub fn quiet_millis(&self, now: u32) -> u32 {
        since(self.touched_at, now)
    }

    /// How long a switch has been as it is.
    pub fn age(&self, square: Square, now: u32) -> u32 {
        since(self.changed_at[square.index()], now)
    }

    /// How long a switch has not even blinked.
    pub fn still_millis(&self, square: Square, now: u32) -> u32 {
        since(self.stirred_at[square.index()], now)
    }

    pub fn knocked(&self) -> SquareSet {
        self.knocked
    }

    pub fn scattered(&self) -> SquareSet {
        self.scattered
    }
}
