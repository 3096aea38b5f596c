//! Internal to rlyeh. A game is an append-only, hash-chained log of entries.
//!
//! A takeback makes the log longer, so a lagging copy is always a prefix of the full one, and reconnecting,
//! rebooting and resuming are one mechanism: the longer log sends the rest.
#![no_std]

mod coded;
mod electronic_rolls;
mod entry;
mod packed;
mod state;

pub use coded::Coded;
pub use entry::{
    ACTIONS_PER_ENTRY, DiceMode, DiceWay, Entry, GameId, Head, HintLevel, MAX_ENTRY_BYTES, Options, ROLLS_PER_ENTRY,
};
pub use packed::PackedPosition;
pub use state::{EntryError, GameState, MAX_ACTIONS};
