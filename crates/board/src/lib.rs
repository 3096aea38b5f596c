//! Internal to rlyeh. All that the firmware does, with no chip in sight.
//!
//! The RP2040, the virtual board and `rlyeh replay` run this same code. A [`Scanner`] reads the matrix
//! through embedded-hal and reports each raw change. The [`Board`] takes those changes, the host's bytes and
//! the time, and gives back bytes for the host and a [`Frame`] for the LEDs.
#![no_std]

mod backlog;
mod board;
mod buttons;
mod controls;
mod debounce;
mod dice;
mod display;
mod flash_log;
mod frame;
mod keeper;
mod link;
mod lobby;
mod news;
mod play;
mod proposals;
mod reflex;
mod requests;
mod ring;
mod scan;
mod self_test;
mod sensors;
mod show;
mod snapshot;
mod status;
mod store;
mod wish;

pub use board::Board;
pub use flash_log::{FlashLog, WhichCopy};
pub use frame::Frame;
pub use reflex::Reflex;
pub use scan::{Change, ScanError, Scanner};
