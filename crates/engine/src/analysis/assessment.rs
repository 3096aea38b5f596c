//! What the analysis says of one action.

use rlyeh_rules::Army;
use serde::{Serialize, Serializer};

use super::explanation::Explanation;

/// The change in a side's chance that makes a turning point.
pub(super) const TURNING: f32 = 0.1;

/// What the analysis says of one action.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Assessment {
    /// Each army's chance after the action, in the order of play. They add up to 1: a draw is shared,
    /// and partners have half of their side's chance each.
    pub prospects: [f32; 4],
    /// Set if the game turned here.
    pub turn: Option<TurningPoint>,
    /// For a blunder, the move that the engine prefers, in coordinates.
    pub better: Option<String>,
    /// The side that the action cost most, if it cost any.
    pub swing: Option<Swing>,
    /// As much of that cost as lasted through the next round.
    pub weight: f32,
    /// For a blunder, what it cost.
    #[serde(skip)]
    pub explanation: Option<Explanation>,
}

/// A fall in one side's chance. For a blunder, it is from what the better move would have left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Swing {
    /// An army of that side.
    #[serde(serialize_with = "letter")]
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub army: Army,
    /// The side's chance before, from 0 to 1.
    pub before: f32,
    /// Its chance after.
    pub after: f32,
}

/// Why a game turned, and for whom. It serialises as `{"kind": "bad_luck", "army": "s"}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "army", rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum TurningPoint {
    /// The army had a much better move.
    Blunder(
        #[serde(serialize_with = "letter")]
        #[cfg_attr(feature = "typescript", ts(as = "String"))]
        Army,
    ),
    /// Cthulhu's landing helped the army, as by saving it from mate, and cost nobody a piece.
    GoodLuck(
        #[serde(serialize_with = "letter")]
        #[cfg_attr(feature = "typescript", ts(as = "String"))]
        Army,
    ),
    /// Cthulhu's landing hurt the army.
    BadLuck(
        #[serde(serialize_with = "letter")]
        #[cfg_attr(feature = "typescript", ts(as = "String"))]
        Army,
    ),
}

fn letter<S: Serializer>(army: &Army, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_char(army.letter())
}
