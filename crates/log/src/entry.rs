//! The entries. postcard does not describe itself, so the order of fields and variants is the format:
//! only ever append. Journal, flash and link each put their own version around these bytes.

use core::{fmt, str::FromStr};

use crc::{CRC_32_ISCSI, Crc};
use heapless::Vec;
use rlyeh_rules::{Action, HouseRules, Position, Roll};
use serde::{Deserialize, Serialize};

use crate::{Coded, PackedPosition};

/// A longer line is written as several entries.
pub const ACTIONS_PER_ENTRY: usize = 24;
pub const ROLLS_PER_ENTRY: usize = 16;
/// No entry encodes to more.
pub const MAX_ENTRY_BYTES: usize = 256;

/// Names one game on every board and host. It displays as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub u64);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = core::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    /// The first entry of a game with no house rule, and only the first.
    Begin {
        game: GameId,
        start: PackedPosition,
    },
    /// Keep the first `keep` actions, then add these. With none to add, `keep` may reach into the actions that were
    /// taken back, so that a redo of any length is one entry.
    Line {
        keep: u32,
        add: Vec<Coded<Action>, ACTIONS_PER_ENTRY>,
    },
    /// The dice of the round that waits for Cthulhu. Electronic ones are the board's own, or before version 3 anybody's.
    Roll {
        roll: Coded<Roll>,
        way: DiceWay,
    },
    Options(Options),
    /// The first entry of a game with house rules.
    BeginWithRules {
        game: GameId,
        start: PackedPosition,
        rules: Coded<HouseRules>,
    },
    /// Rolls of any round: electronic ones that were shown before the game came here, or real dice that are corrected.
    Rolls(Vec<(u32, Coded<Roll>, DiceWay), ROLLS_PER_ENTRY>),
    /// As `Roll`, for a host's electronic dice.
    HostRoll(Coded<Roll>),
}

impl Entry {
    pub fn begin(game: GameId, start: &Position) -> Self {
        match start.house_rules() {
            HouseRules::NONE => Self::Begin { game, start: start.into() },
            rules => Self::BeginWithRules { game, start: start.into(), rules: Coded(rules) },
        }
    }

    /// The dice that a host gives for the round that waits for Cthulhu.
    pub fn roll_from_host(roll: Roll, way: DiceWay) -> Self {
        if way == DiceWay::Electronic { Self::HostRoll(Coded(roll)) } else { Self::Roll { roll: Coded(roll), way } }
    }

    /// The game that this entry begins, if it is a beginning of either kind.
    pub fn begun_game(&self) -> Option<GameId> {
        match self {
            Self::Begin { game, .. } | Self::BeginWithRules { game, .. } => Some(*game),
            _ => None,
        }
    }

    /// The game that this entry begins and its start, house rules included, if that can be played.
    pub fn beginning(&self) -> Option<(GameId, Position)> {
        let (game, start, rules) = match self {
            Self::Begin { game, start } => (game, start, HouseRules::NONE),
            // One start has one entry, so that equal games have equal logs.
            Self::BeginWithRules { game, start, rules } if rules.0 != HouseRules::NONE => (game, start, rules.0),
            _ => return None,
        };
        Some((*game, start.unpack()?.with_house_rules(rules).ok()?))
    }

    /// The entries, at least one, that keep `keep` actions and add these.
    pub fn lines(keep: usize, add: &[Action]) -> impl Iterator<Item = Self> {
        (0..add.len().max(1)).step_by(ACTIONS_PER_ENTRY).map(move |done| Self::Line {
            keep: (keep + done) as u32,
            add: add[done..].iter().take(ACTIONS_PER_ENTRY).copied().map(Coded).collect(),
        })
    }

    pub fn encode<'a>(&self, buffer: &'a mut [u8; MAX_ENTRY_BYTES]) -> &'a [u8] {
        postcard::to_slice(self, buffer).expect("every entry fits MAX_ENTRY_BYTES")
    }
}

/// Where a roll came from. A landing with no roll was told to the board by setting Cthulhu down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiceWay {
    Electronic,
    /// Electronic, from a seed that somebody gave.
    Seeded,
    Typed,
    Camera,
}

impl DiceWay {
    /// Whether the host rolled these dice, so that nobody may replace them.
    pub fn is_electronic(self) -> bool {
        matches!(self, Self::Electronic | Self::Seeded)
    }
}

/// How the table has chosen to move Cthulhu.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DiceMode {
    /// The host rolls on a press.
    #[default]
    Press,
    /// The host rolls once the round's last move has settled.
    Automatic,
    /// Real dice, typed in or told by setting Cthulhu down.
    Table,
    /// Real dice, read by the host's camera.
    Camera,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HintLevel {
    Off,
    #[default]
    Legal,
    Coach,
}

/// The players' choices that the board needs, with or without a host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub dice: DiceMode,
    /// By army.
    pub hints: [HintLevel; 4],
}

/// The end of a log. Two logs with equal heads are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Head {
    pub game: GameId,
    /// The number of entries.
    pub length: u32,
    /// A checksum of the last entry and of the hash before it.
    pub hash: u32,
}

static CHAIN: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);

impl Head {
    pub const fn empty(game: GameId) -> Self {
        Self { game, length: 0, hash: 0 }
    }

    #[must_use]
    pub fn after(self, entry: &Entry) -> Self {
        self.after_bytes(entry.encode(&mut [0; MAX_ENTRY_BYTES]))
    }

    /// As [`after`](Self::after), for an entry that is already encoded.
    #[must_use]
    #[inline]
    pub fn after_bytes(self, entry: &[u8]) -> Self {
        let mut digest = const { CHAIN.digest() };
        digest.update(&self.hash.to_le_bytes());
        digest.update(entry);
        Self { game: self.game, length: self.length.saturating_add(1), hash: digest.finalize() }
    }
}
