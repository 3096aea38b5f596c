//! What has been learnt of this table's hands and magnets. It decides what is ordinary here, and so when to ask.

use crate::trust::DROPOUT_MILLIS;

/// Electrical noise is over within this time.
const NOISE_MILLIS: u32 = 50;
/// A little under a column's edge in the table of costs, so that one column ends where a table's usual gaps do.
const PACED_MILLIS: u32 = 690;
const QUICKEST_MILLIS: u32 = 200;
const SLOWEST_MILLIS: u32 = 3000;
const MOVES_TO_LEARN: u8 = 20;
/// Recent play counts most, as players change.
const MOST_CAPTURES: u8 = 40;

/// How plainly a capture showed on its victim's switch.
#[derive(Clone, Copy)]
pub(crate) enum Capture {
    Plain,
    Blink,
    Silent,
}

/// A change that went back again with no move to explain it, by how long it lasted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Oddity {
    Noise,
    Dropout,
    Fidget,
    /// And a piece that turned up only after others had moved.
    Unsensed,
}

impl Oddity {
    pub fn lasting(millis: u32) -> Self {
        match millis {
            ..NOISE_MILLIS => Self::Noise,
            NOISE_MILLIS..=DROPOUT_MILLIS => Self::Dropout,
            _ => Self::Fidget,
        }
    }
}

pub(crate) struct Habits {
    /// The longest that a hand has lately taken from one change of a move to the next.
    slowest_millis: u32,
    moves: u8,
    captures: [u8; 3],
    actions_since: [u8; 4],
}

impl Default for Habits {
    fn default() -> Self {
        Self { slowest_millis: SLOWEST_MILLIS / 2, moves: 0, captures: [0; 3], actions_since: [8, 8, 8, 16] }
    }
}

impl Habits {
    /// A time as it would be at a table whose slowest gaps are [`PACED_MILLIS`].
    pub fn paced(&self, millis: u32) -> u32 {
        millis.min(u32::MAX / PACED_MILLIS) * PACED_MILLIS / self.slowest_millis
    }

    /// Takes the longest gap within a move. It counts for more at first, and one long hold counts for little.
    pub fn note_pace(&mut self, millis: u32) {
        let fading = self.slowest_millis / (3 + u32::from(self.moves).pow(2) / 6);
        let most = (self.slowest_millis * 5 / 4).min(SLOWEST_MILLIS);
        self.slowest_millis = (self.slowest_millis - fading).max(millis.clamp(QUICKEST_MILLIS, most));
        self.moves = MOVES_TO_LEARN.min(self.moves + 1);
    }

    pub fn captures(&self, kind: Capture) -> usize {
        self.captures[kind as usize].into()
    }

    pub fn note_capture(&mut self, kind: Capture) {
        self.captures[kind as usize] += 1;
        if self.captures.iter().sum::<u8>() > MOST_CAPTURES {
            self.captures = self.captures.map(|count| count / 2);
        }
    }

    pub fn actions_since(&self, oddity: Oddity) -> usize {
        self.actions_since[oddity as usize].into()
    }

    pub fn note_oddity(&mut self, oddity: Oddity) {
        self.actions_since[oddity as usize] = 0;
    }

    pub fn count_action(&mut self) {
        self.actions_since = self.actions_since.map(|actions| actions.saturating_add(1));
    }
}
