//! How far each switch is believed.

use rlyeh_rules::{Square, SquareSet};

/// A hand or a weak magnet makes a blip now and then, so it takes several to distrust a switch.
const BLIPS_TO_DISTRUST: u8 = 3;
const MOST_BLIPS: u8 = 8;
/// Each switch is forgiven one blip in this many actions, and is believed again once it has none.
const ACTIONS_TO_FORGIVE: u8 = 10;
/// A weak magnet lets its switch open for up to this long.
pub(crate) const DROPOUT_MILLIS: u32 = 2100;
const BLIP_UNIT_MILLIS: u32 = 10;

/// The switches that have been found bad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Faults {
    /// Open under a piece.
    pub dead: SquareSet,
    /// Closed with no piece.
    pub stuck: SquareSet,
    /// It changes by itself.
    pub unsteady: SquareSet,
}

#[derive(Clone, Copy, Default)]
struct Blips {
    count: u8,
    /// In units of [`BLIP_UNIT_MILLIS`].
    longest: u8,
}

pub(crate) struct Trust {
    /// Switches that have stood open, or closed, against the game while play went on, and have not changed since.
    seem_dead: SquareSet,
    seem_stuck: SquareSet,
    faults: Faults,
    /// By the board's settings.
    ignored: SquareSet,
    blips: [Blips; 256],
    actions: u8,
}

impl Default for Trust {
    fn default() -> Self {
        let (none, blips) = (SquareSet::EMPTY, [Blips::default(); 256]);
        Self { seem_dead: none, seem_stuck: none, faults: Faults::default(), ignored: none, blips, actions: 0 }
    }
}

impl Trust {
    pub fn faults(&self) -> Faults {
        self.faults
    }

    /// Forgets all that has been learnt, and takes these as known.
    pub fn set_faults(&mut self, faults: Faults) {
        (self.seem_dead, self.seem_stuck, self.faults) = (faults.dead, faults.stuck, faults);
        self.blips.fill(Blips::default());
        faults.unsteady.into_iter().for_each(|square| self.blips[square.index()].count = BLIPS_TO_DISTRUST);
    }

    pub fn ignore(&mut self, squares: SquareSet) {
        self.ignored = squares;
    }

    pub fn ignored(&self) -> SquareSet {
        self.ignored
    }

    /// Whether a switch's blinks mean nothing, and its first edge is no sign of a hand.
    pub fn is_unheard(&self, square: Square) -> bool {
        self.ignored.contains(square) || self.faults.unsteady.contains(square)
    }

    /// How long an unsteady switch must say something new to be believed: longer than it has been seen to blip.
    pub fn patience_millis(&self, square: Square) -> u32 {
        let longest = u32::from(self.blips[square.index()].longest) * BLIP_UNIT_MILLIS;
        if self.faults.unsteady.contains(square) { (2 * longest).min(DROPOUT_MILLIS) } else { 0 }
    }

    /// The switches that a piece may reach or leave with no change.
    pub fn numb(&self) -> SquareSet {
        self.ignored | self.faults.unsteady | self.seem_dead | self.seem_stuck
    }

    pub fn suspect(&mut self, squares: SquareSet, closed: SquareSet) {
        self.seem_dead |= squares - closed;
        self.seem_stuck |= squares & closed;
    }

    /// Names those of these switches that are suspects, as a piece is known to have come or gone unseen.
    pub fn convict(&mut self, squares: SquareSet) {
        let heard = squares - self.ignored - self.faults.unsteady;
        self.faults.dead |= heard & self.seem_dead;
        self.faults.stuck |= heard & self.seem_stuck;
    }

    /// A switch that is closed is not dead, and one that is open is not stuck.
    pub fn acquit(&mut self, closed: SquareSet, open: SquareSet) {
        (self.seem_dead, self.faults.dead) = (self.seem_dead - closed, self.faults.dead - closed);
        (self.seem_stuck, self.faults.stuck) = (self.seem_stuck - open, self.faults.stuck - open);
    }

    /// Counts a change that went back again, with no hand to explain it.
    pub fn blip(&mut self, square: Square, lasted: u32) {
        let Blips { count, longest } = &mut self.blips[square.index()];
        *count = MOST_BLIPS.min(*count + 1);
        *longest = (*longest).max((lasted.min(DROPOUT_MILLIS) / BLIP_UNIT_MILLIS) as u8);
        if *count >= BLIPS_TO_DISTRUST {
            self.faults.unsteady.insert(square);
        }
    }

    pub fn blips(&self, square: Square) -> usize {
        self.blips[square.index()].count.into()
    }

    pub fn count_action(&mut self) {
        self.actions = (self.actions + 1) % ACTIONS_TO_FORGIVE;
        if self.actions == 0 {
            for blips in &mut self.blips {
                *blips = if blips.count > 1 { Blips { count: blips.count - 1, ..*blips } } else { Blips::default() };
            }
            self.faults.unsteady = self.faults.unsteady.into_iter().filter(|&square| self.blips(square) > 0).collect();
        }
    }
}
