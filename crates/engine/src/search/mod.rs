//! Alpha-beta with iterative deepening, seen from one army whose enemies all play against it.
//!
//! With two sides, every army chooses among all its moves: see [`choice`]. With more, only the army itself does, and
//! its enemies' turns are searched together: see [`round`].

mod aims;
mod choice;
mod lines;
mod node;
mod ordering;
mod round;
mod transpositions;
mod tree;

pub(crate) use self::transpositions::Transpositions;
pub(crate) use self::tree::{Candidate, MAX_DEPTH, Search, harmless_landing};
