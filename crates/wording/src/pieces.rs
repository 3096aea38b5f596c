//! The pieces' names, and how each moves.

use rlyeh_rules::{Kind, Piece};

use crate::message;
use crate::message::Argument;

macro_rules! by_kind {
    ($kind:expr, [$($name:ident => $key:literal),*] $blanks:tt) => {
        match $kind {
            $(Kind::$name => by_kind!(@one $key $blanks),)*
        }
    };
    (@one $key:literal ($($blank:ident = $value:expr)?)) => {
        message!($key $(, $blank = $value)?)
    };
}

impl From<Kind> for Argument {
    fn from(kind: Kind) -> Self {
        Self::Message(by_kind!(kind, [
            King => "kind.K", Queen => "kind.Q", Rook => "kind.R", Bishop => "kind.B", Knight => "kind.N",
            Pawn => "kind.P", Mage => "kind.M", Sectarian => "kind.S", Castigator => "kind.C"
        ] ()))
    }
}

/// As it stands in a sentence: “West’s knight”.
impl From<Piece> for Argument {
    fn from(piece: Piece) -> Self {
        Self::Message(match piece {
            Piece::Soldier(army, kind) => by_kind!(kind, [
                King => "the.K", Queen => "the.Q", Rook => "the.R", Bishop => "the.B", Knight => "the.N",
                Pawn => "the.P", Mage => "the.M", Sectarian => "the.S", Castigator => "the.C"
            ] (army = army)),
            Piece::Destroyer(temple) => message!("the.D", number = temple.number()),
            Piece::Cthulhu => message!("army.@"),
        })
    }
}
