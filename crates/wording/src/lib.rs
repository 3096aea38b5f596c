//! Internal to rlyeh. One catalogue of sentences for the page and the program, and refusals as data.
//!
//! The sentences are in `catalogue`. The build fails if one lacks a translation, or if code names one that is not
//! there or fills other blanks than it has.
//!
//! ```
//! use rlyeh_wording::{Language, message};
//!
//! let why = message!("illegal.not-living", army = rlyeh_rules::Army::West);
//! assert_eq!(why.say(Language::Spanish), "Oeste ya ha caído, o no juega");
//! ```
//!
//! ```compile_fail
//! let why = rlyeh_wording::message!("illegal.not-living", square = "h2");
//! ```

mod fault;
mod message;
mod pieces;
mod rules;
mod sentence;

pub use fault::{Code, Fault};
pub use message::{Argument, Message};
pub use sentence::{Language, Sentence};
