//! Internal to rlyeh. A game as people take it home: every export format, the drawings and the rule book.

mod animation;
mod book;
mod changes;
mod draw;
mod error;
mod export;
#[cfg(test)]
mod generated;
mod html;
mod lzw;
mod narrator;
mod paper;
mod picture;

pub use book::{reference_card_html, rule_book_html};
pub use draw::{CTHULHU_COLOUR, DESTROYER_COLOUR, PIECE_SPRITE, RUIN_COLOUR, army_colour};
pub use error::{ExportError, MAX_ANIMATED_PLIES};
pub use export::{Format, UnknownFormat, export, export_for, file_stem};
pub use narrator::Audience;
pub use paper::paper_set_html;
