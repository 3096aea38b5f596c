use std::fmt;

use rlyeh_game::IllegalPly;

/// The longest game that is exported as GIF or HTML.
pub const MAX_ANIMATED_PLIES: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Illegal(#[from] IllegalPly),
    #[error("the game has {0} actions, and the limit for GIF and HTML is {MAX_ANIMATED_PLIES}")]
    TooLong(usize),
    #[error("the picture could not be made: {0}")]
    Picture(String),
    #[error("the export was stopped")]
    Stopped,
}

impl ExportError {
    pub(crate) fn picture(cause: impl fmt::Display) -> Self {
        Self::Picture(cause.to_string())
    }
}
