//! Internal to rlyeh. Switch changes go in; the game so far, and what hands must still do, come out.
//!
//! A reed switch sees presence, not identity, so every move is provisional. The tracker keeps several *readings*
//! of the recent changes. Each is a line of *steps*, which follow the pieces whether or not they kept the rules,
//! with a cost for how oddly hands and switches would have had to behave. A slide, a takeback and a skipped player
//! who catches up are all a cheaper reading overtaking another. Only the legal start of the best line is recorded.
//!
//! It has no clock and no allocation, and its memory is fixed. `docs/recognition.md` describes the method.
#![no_std]

#[cfg(feature = "study")]
extern crate alloc;

mod asking;
mod beam;
mod costs;
mod evidence;
mod explain;
mod facts;
mod geometry;
mod habits;
mod hand;
mod journey;
mod learning;
mod no_move;
mod outlook;
mod question;
mod reading;
mod readings;
mod record;
mod settling;
mod step;
mod strain;
#[cfg(feature = "study")]
pub mod study;
mod successors;
mod switches;
mod takeback;
mod tidying;
mod time;
mod told;
mod tracker;
mod tree;
mod trust;

pub use costs::{Costs, CostsError, Item, Term};
pub use facts::{Past, Word};
pub use hand::Hand;
pub use outlook::{Obstacle, Outlook};
pub use record::{Revision, TAKEBACK_DEPTH};
pub use step::Step;
pub use tracker::Tracker;
pub use trust::Faults;
