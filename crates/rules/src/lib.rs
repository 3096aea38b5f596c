//! The rules of *Los 4 Ejércitos del R'Lyeh*, a game by Ángel Monteagudo Gavilán (CC BY 4.0).
//!
//! This crate needs neither `std` nor an allocator, so the board's firmware and its host share it.
//! Where the author's text leaves a case open, it follows the rulings in the project's rule book.
//! [`HouseRules`] are the project's own, and are off unless a position names them.
//!
//! ```
//! use rlyeh_rules::{Army, Position};
//!
//! // Mages check from the first move: North falls before North has moved.
//! let mut position = Position::four_players();
//! for action in ["i1l7", "a7e9"] {
//!     position = position.try_play(action.parse()?)?;
//! }
//! assert!(!position.living().contains(Army::North));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![no_std]
#![warn(missing_docs)]

mod action;
mod army;
mod attacks;
mod cell;
mod event;
mod geometry;
mod house_moves;
mod house_rules;
mod illegal;
mod legal;
mod perft;
mod piece;
mod placement;
mod play;
mod points;
mod position;
mod reach;
mod roll;
mod safety;
mod setup;
mod square;
mod square_set;
mod temple;
mod text;
mod turn_order;

pub use action::{Action, ParseActionError};
pub use army::{Army, ArmySet};
pub use event::{Ending, Event, Fall};
pub use house_rules::{HouseRule, HouseRules, ParseHouseRulesError};
pub use illegal::IllegalAction;
pub use piece::{Kind, Piece};
pub use position::{Position, Turn};
pub use roll::Roll;
pub use setup::{Setup, SetupError};
pub use square::{ParseSquareError, Square};
pub use square_set::{SquareSet, Squares};
pub use temple::Temple;
pub use text::ParsePositionError;
pub use turn_order::TurnOrder;
