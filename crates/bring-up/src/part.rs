//! A thing to look at, as data, so that the page can name it in any language.

use std::fmt;

use serde::Serialize;

/// One of the ten circuit boards, by its name in the build guide: `controller`, or a tile's.
type Board = &'static str;
pub(crate) const CONTROLLER: Board = "controller";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Reed,
    Diode,
    Led,
    Button,
    Fuse,
    PullUp,
    LevelShifter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Header {
    pub board: Board,
    pub number: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Part {
    Soldered { kind: Kind, board: Board, reference: String },
    Cable { wires: u8, from: Header, to: Header, pin: Option<u8> },
}

impl Kind {
    pub(crate) fn on(self, board: Board, number: impl Into<usize>) -> Part {
        let prefix = match self {
            Self::Reed | Self::Button => "SW",
            Self::Diode => "D",
            Self::Led => "LED",
            Self::Fuse => "F",
            Self::PullUp => "R",
            Self::LevelShifter => "U",
        };
        Part::Soldered { kind: self, board, reference: format!("{prefix}{}", number.into()) }
    }
}

impl Part {
    /// One wire of a cable.
    pub(crate) fn at_pin(mut self, number: u8) -> Self {
        if let Self::Cable { pin, .. } = &mut self {
            *pin = Some(number);
        }
        self
    }
}

/// As the build guide names it.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Soldered { board: CONTROLLER, reference, .. } => write!(f, "{CONTROLLER} {reference}"),
            Self::Soldered { board, reference, .. } => write!(f, "tile {board} {reference}"),
            Self::Cable { wires, from, to, pin } => {
                write!(f, "{wires}-way, {} J{} to {} J{}", from.board, from.number, to.board, to.number)?;
                pin.map_or(Ok(()), |pin| write!(f, ", pin {pin}"))
            }
        }
    }
}
