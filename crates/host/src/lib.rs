//! Internal to rlyeh. A [`Host`] is one table, one library and one board, real or virtual.
//!
//! It is the only code that carries out a table's effects. It does no I/O and reads no clock: the daemon, the browser
//! and a [`Simulation`] each tell it the time, and do what its [`Output`]s ask.

mod bring_up;
mod chore;
pub mod firmware;
mod hands;
mod host;
mod pairing;
mod simulation;
mod trace_writer;
mod views;
mod virtual_settings;

pub use bring_up::BringUpCommand;
pub use hands::{Gesture, HandView};
pub use host::{Board, Cable, Host, HostCommand, LiveView, Output};
pub use pairing::{Pairing, PairingRequest};
pub use simulation::{Cue, Simulation};
pub use trace_writer::TraceWriter;
pub use views::{Changed, Views};
