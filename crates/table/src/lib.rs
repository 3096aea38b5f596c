//! Internal to rlyeh. One game being played.
//!
//! [`Command`]s, the board's bytes and the time go into a [`Table`], and [`Effect`]s and [views](view) come out.
//! It has no file, socket, thread or clock: it is given a library and dice, and thinking is an effect.

mod board_link;
mod choices;
mod clocks;
mod command;
mod computers;
mod deferred;
mod dice;
mod draws;
mod effect;
mod guests;
mod hold;
mod moment;
mod notices;
mod pause;
mod requests;
mod rewrite;
mod store;
mod table;
mod tracer;
mod tuning;
pub mod view;

pub use board_link::{BoardKind, BoardLink};
pub use choices::Choices;
pub use command::{Command, Crossing, Reply, Role, Sender, Ticket};
pub use computers::{Advice, check_is_no_guests_turn};
pub use dice::DiceCup;
pub use effect::{Effect, Search, TraceNews};
pub use guests::{GuestCommand, no_seat};
pub use notices::{Notice, Notices, Topic};
pub use table::{Circumstances, Table};
pub use tuning::Tuning;
