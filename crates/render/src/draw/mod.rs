//! Positions as SVG. Everything is a path, so no font is needed.

mod colours;
mod diagram;
mod document;
mod glyphs;
mod lettering;
mod look;

pub use colours::{CTHULHU_COLOUR, DESTROYER_COLOUR, RUIN_COLOUR, army_colour};
pub(crate) use diagram::{BOARD_SIDE, Diagram, MARGIN, PAPER, corner_document, corner_of, seen_from};
pub use document::PIECE_SPRITE;
pub(crate) use document::{CELL, escape, rasterise, svg_document};
pub(crate) use lettering::{INK, advance, lettering, wrap};
pub(crate) use look::{Look, symbol};
