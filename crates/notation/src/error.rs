//! The limits of a file, and the place in it at which reading stopped.

use rlyeh_wording::{Message, message};

use crate::dialect::NEWEST_VERSION;

pub const MAX_FILE_BYTES: usize = 8 * 1024 * 1024;
/// Each can open a variation, which takes far more memory than its text.
pub const MAX_BRACKETS: usize = 100_000;
pub const MAX_GAMES: usize = 10_000;
pub const MAX_TAGS: usize = 30 * MAX_GAMES;

pub(crate) fn at_line(line: usize, why: impl Into<Message>) -> Message {
    message!("file.line", line = line, why = why.into())
}

pub(crate) fn at_move(line: usize, round: u32, text: &str, why: impl Into<Message>) -> Message {
    message!("file.move", line = line, round = round, text = excerpt(text), why = why.into())
}

pub(crate) fn unknown_version(version: &str) -> Message {
    message!("file.version", version = excerpt(version), newest = NEWEST_VERSION)
}

/// A piece of the file that is short and safe enough for a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(40).map(|letter| if letter.is_control() { char::REPLACEMENT_CHARACTER } else { letter }).collect()
}
