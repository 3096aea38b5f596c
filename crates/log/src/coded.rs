//! The numbers that stand for the rules' types in stored and sent bytes. They are fixed for good.

use rlyeh_rules::{Action, Army, HouseRules, Kind, Piece, Roll, Square, Temple};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// Serializes a value of the rules crate as one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coded<T>(pub T);

pub trait Code: Sized + Copy {
    fn code(self) -> u32;
    fn from_code(code: u32) -> Option<Self>;
}

impl<T: Code> Serialize for Coded<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0.code())
    }
}

impl<'de, T: Code> Deserialize<'de> for Coded<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::from_code(u32::deserialize(deserializer)?).map(Coded).ok_or_else(|| D::Error::custom("unknown code"))
    }
}

impl Code for Square {
    fn code(self) -> u32 {
        self.index() as u32
    }

    fn from_code(code: u32) -> Option<Self> {
        Self::from_index(code.try_into().ok()?)
    }
}

impl Code for Army {
    fn code(self) -> u32 {
        self.index() as u32
    }

    fn from_code(code: u32) -> Option<Self> {
        Self::ALL.get(code as usize).copied()
    }
}

impl Code for Kind {
    fn code(self) -> u32 {
        self.index() as u32
    }

    fn from_code(code: u32) -> Option<Self> {
        Self::ALL.get(code as usize).copied()
    }
}

impl Code for Roll {
    fn code(self) -> u32 {
        self.dice().into_iter().fold(0, |code, die| code * 6 + u32::from(die - 1))
    }

    fn from_code(code: u32) -> Option<Self> {
        Self::new([216, 36, 6, 1].map(|place| (code / place % 6) as u8 + 1)).filter(|_| code < Self::OUTCOMES)
    }
}

/// From the lowest bit: truce, teams, cleared, five bits that must be 0, and then the round limit or 0.
impl Code for HouseRules {
    fn code(self) -> u32 {
        let switches = u32::from(self.truce()) | u32::from(self.teams()) << 1 | u32::from(self.cleared()) << 2;
        switches | self.round_limit().unwrap_or(0) << 8
    }

    fn from_code(code: u32) -> Option<Self> {
        let rules = Self::NONE.with_truce(code & 1 != 0).with_teams(code & 2 != 0).with_cleared(code & 4 != 0);
        rules.with_round_limit(Some(code >> 8).filter(|&limit| limit > 0)).filter(|rules| rules.code() == code)
    }
}

// An action is three bytes: two operands, then 0 for a plain move, a promotion's kind, or one of these.
const LANDING: u32 = 16;
const RESIGN: u32 = 17;
const FLAG: u32 = 18;
const DRAW: u32 = 19;

impl Code for Action {
    fn code(self) -> u32 {
        match self {
            Self::Move { from, to, promotion } => from.code() | to.code() << 8 | promotion.map_or(0, Kind::code) << 16,
            Self::Landing(square) => square.code() | LANDING << 16,
            Self::Resign(army) => army.code() | RESIGN << 16,
            Self::Flag(army) => army.code() | FLAG << 16,
            Self::Draw => DRAW << 16,
        }
    }

    fn from_code(code: u32) -> Option<Self> {
        let (first, second) = (code & 0xff, code >> 8 & 0xff);
        let action = match code >> 16 {
            LANDING => Self::Landing(Square::from_code(first)?),
            RESIGN => Self::Resign(Army::from_code(first)?),
            FLAG => Self::Flag(Army::from_code(first)?),
            DRAW => Self::Draw,
            kind => Self::Move {
                from: Square::from_code(first)?,
                to: Square::from_code(second)?,
                promotion: if kind == 0 { None } else { Some(Kind::from_code(kind)?) },
            },
        };
        // One action has one code, so that equal logs have equal bytes.
        (action.code() == code).then_some(action)
    }
}

impl Code for Piece {
    fn code(self) -> u32 {
        match self {
            Self::Cthulhu => 0,
            Self::Destroyer(temple) => temple.number().into(),
            Self::Soldier(army, kind) => 8 + 4 * kind.code() + army.code(),
        }
    }

    fn from_code(code: u32) -> Option<Self> {
        match code {
            0 => Some(Self::Cthulhu),
            1..8 => Temple::ALL.get(code as usize - 1).copied().map(Self::Destroyer),
            _ => Some(Self::Soldier(Army::from_code(code % 4)?, Kind::from_code(code / 4 - 2)?)),
        }
    }
}
