//! Simulated people at a board, for tests and tools. They are a model, and no recording of anybody.
//!
//! A [`Night`] is what they play: with ideal switches or with magnets that move over reeds, with some [`Habit`]s, and
//! either minding the lights or not. The tracker is measured by such nights, and its costs are [`fit`]ted to them.

mod answering;
mod faults;
pub mod fit;
mod habit;
mod hands;
mod mishaps;
mod moves;
mod night;
mod people;
mod plan;
mod positions;
mod reeds;
mod room;
mod slips;
mod tidying;
mod truth;

pub use answering::{Interruption, Loss};
pub use habit::Habit;
pub use night::Night;
pub use plan::Plan;
pub use positions::{lively_action, roll_for};
