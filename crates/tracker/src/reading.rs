//! One account of what the hands have done.

use rlyeh_rules::{Square, SquareSet};

use crate::costs::Bill;
use crate::geometry::Way;
use crate::tree::NodeId;

/// Some of a line's steps, by their depth. No line is long enough for two to share a bit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Marks(u32);

impl Marks {
    pub fn has(self, depth: usize) -> bool {
        self.0 >> (depth % 32) & 1 != 0
    }

    pub fn set(&mut self, depth: usize, marked: bool) {
        self.0 = self.0 & !(1 << (depth % 32)) | u32::from(marked) << (depth % 32);
    }
}

#[derive(Clone, Default)]
pub(crate) struct Reading {
    /// The end of its line.
    pub node: NodeId,
    /// Wrong squares that a change of the line has left for hands to put right.
    pub owed: SquareSet,
    /// Squares that stay occupied through that change, but by another piece.
    pub replace: SquareSet,
    /// Wrong squares that play has gone on past. They have been paid for, and cost nothing more.
    pub standing: SquareSet,
    /// The steps of which no switch saw the arrival.
    pub guesses: Marks,
    /// The captures that showed only as a blink.
    pub blinks: Marks,
    /// The way of the piece that moved last, and the time of the last sign of it.
    pub way: Option<Way>,
    pub acted_at: u32,
    /// The switch that closed last, if no step had a use for that.
    pub idled: Option<Square>,
    /// The last change of its line was a takeback by hand.
    pub is_taken_back: bool,
    pub cost: Bill,
    /// The cost, and the strain of how the pieces stand now.
    pub rank: Bill,
}

impl Reading {
    /// The same reading with these squares no longer wrong.
    pub fn without(&self, squares: SquareSet) -> Self {
        Self { owed: self.owed - squares, standing: self.standing - squares, ..self.clone() }
    }
}
