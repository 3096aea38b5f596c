//! The dialect that docs/pgn.md describes. An action list is PGN with a `position` line and no tags.

mod comment;
mod labels;
mod line;
mod marks;
mod numbering;
mod prose;
mod read;
mod start;
mod table;
mod tokens;
mod write;

pub use marks::written as marks_text;
pub(crate) use read::read;
pub use start::seats;
pub use write::{write_action_list, write_pgn, write_variation};
