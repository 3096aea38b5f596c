//! Computer players for any seat, and the analysis of played games.
//!
//! ```
//! use rlyeh_engine::{Level, Limit};
//!
//! let start = rlyeh_rules::Position::four_players();
//! let action = Level::Club.choose(&start, Limit::nodes(20_000), 7);
//! assert!(start.check(action.unwrap()).is_ok());
//! ```
#![warn(missing_docs)]

mod analysis;
mod cores;
mod evaluation;
mod level;
mod limit;
mod search;
pub mod sides;
#[cfg(not(target_family = "wasm"))]
mod timed;
pub mod worth;

pub use analysis::{Advice, Assessment, Cost, Explanation, Swing, TurningPoint, analyse_within, key_moments, meals};
pub use evaluation::features;
pub use level::{Level, ParseLevelError};
pub use limit::{Clock, Limit};
#[cfg(not(target_family = "wasm"))]
pub use timed::{choose, choose_on_spare_cores};
pub use worth::piece_worth;
