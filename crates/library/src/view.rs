use rlyeh_log::GameId;
use serde::{Deserialize, Serialize};

use crate::summary::Summary;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Library"))]
pub struct LibraryView {
    pub version: u32,
    /// The game on the board.
    pub current: String,
    /// How many games were found, of which `games` may be only the first.
    #[serde(default)]
    pub total: usize,
    pub games: Vec<Summary>,
}

impl LibraryView {
    pub fn of(current: GameId, games: Vec<Summary>) -> Self {
        Self { version: 1, current: current.to_string(), total: games.len(), games }
    }
}
