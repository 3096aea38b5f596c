use rlyeh_game::{ChosenRule, Date, Ledger, Outcome};
use rlyeh_log::GameId;
use serde::{Deserialize, Serialize};

use crate::digest::digest;

/// One line of a list of games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Summary {
    pub id: String,
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub date: Option<Date>,
    /// When the journal was last written, in seconds since 1970.
    pub modified: u64,
    /// The letters of the armies that began.
    pub armies: String,
    pub players: [String; 4],
    pub actions: usize,
    pub round: u32,
    pub over: bool,
    /// The letters of the armies that are left.
    pub living: String,
    /// The letters of the side that has won, if one has.
    #[serde(default)]
    pub winners: String,
    /// By army, from 1.
    #[serde(default)]
    pub places: [Option<u8>; 4],
    /// As in position text.
    #[serde(default)]
    pub rules: String,
    #[serde(default)]
    pub house_rules: Vec<ChosenRule>,
    /// What a person typed as the result of a game that its moves do not end.
    #[serde(default)]
    pub result: Option<String>,
    /// Changes whenever the game does.
    pub revision: u64,
    /// The same for two games with equal actions, comments and details.
    #[serde(default)]
    pub digest: String,
    /// Why the game may be incomplete, or cannot be read at all.
    pub problem: Option<String>,
}

impl Summary {
    /// An imported name may be as long as its file, and a list of thousands must still fit in memory.
    const NAME_CHARS: usize = 200;

    pub fn of(id: GameId, ledger: &Ledger, modified: u64, revision: u64) -> Self {
        let (details, position) = (ledger.details(), ledger.position());
        let outcome = Outcome::of(ledger.game());
        let shortened = |text: &str| text.chars().take(Self::NAME_CHARS).collect();
        Self {
            id: id.to_string(),
            date: details.date,
            modified,
            armies: ledger.game().start.living().to_string(),
            players: details.players.each_ref().map(|name| shortened(name)),
            actions: ledger.game().plies.len(),
            round: position.round(),
            over: position.is_over(),
            living: position.living().to_string(),
            winners: outcome.winners().to_string(),
            places: outcome.places(),
            rules: position.house_rules().to_string(),
            house_rules: ChosenRule::list(position.house_rules()),
            result: outcome.typed().map(shortened),
            revision,
            digest: format!("{:016x}", digest(&ledger.clone().into_game())),
            problem: ledger.problem(),
        }
    }
}
