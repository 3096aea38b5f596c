//! Internal to rlyeh. Seeded matches between computer players, and what they say about the game.
//!
//! `examples/tune` fits the engine's weights to such games.

mod games;
mod linear;
mod player;
mod regression;
mod report;
mod share;
mod statistics;

pub use games::{Budget, MatchPlan, Progress};
pub use linear::solve;
pub use player::{ParsePlayerError, Player};
pub use report::{MatchReport, play_match};
pub use share::Share;
pub use statistics::Statistics;
