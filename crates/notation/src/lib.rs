//! Internal to rlyeh. Games and sensor traces as text, in and out: PGN, JSON, action lists and traces.

mod date;
mod dialect;
mod error;
mod import;
mod json;
mod letters;
mod moves;
mod pgn;
mod story;
mod tags;
mod text;
mod trace;

pub use error::{MAX_FILE_BYTES, MAX_GAMES};
pub use import::read_games;
pub use json::write_json;
pub use letters::Letters;
pub use moves::resolve as read_move;
pub use pgn::{marks_text, seats as read_seats, write_action_list, write_pgn, write_variation};
pub use story::{Step, Story, clock_text, points_text};
pub use text::decode_text;
pub use trace::{MAX_TRACE_BYTES, TRACE_VERSION, Trace, TraceError, TraceEvent, TraceLine};
