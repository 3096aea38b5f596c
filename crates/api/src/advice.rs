//! What the engine says of one position in a review.

use std::collections::BTreeMap;

use rlyeh_engine::{Advice, meals};
use rlyeh_game::Ledger;
use rlyeh_log::HintLevel;
use rlyeh_rules::{Action, Position, Turn};
use rlyeh_wording::{Code, Fault, fault, message};
use serde::{Deserialize, Serialize};

use crate::analysis::Line;
use crate::field::parse;
use crate::reader::Reader;

/// The positions that each effort searches. The first is quick enough to follow a reader who steps through a game.
const EFFORTS: [u64; 4] = [1000, 15_000, 150_000, 900_000];

/// A position of a game, or of a line that parts from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    /// How many of the game's actions come first.
    pub(crate) after: Option<usize>,
    pub(crate) actions: String,
    pub effort: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EngineAdvice"))]
pub(crate) struct AdviceView {
    position: String,
    depth: i32,
    /// Whether a greater effort would search further.
    deepens: bool,
    prospects: [f32; 4],
    /// The best first.
    moves: Vec<BestMove>,
    threats: Vec<Threat>,
    /// By square, the chance that Cthulhu's next landing takes the piece that stands there.
    meals: BTreeMap<String, f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BestMove {
    /// That of the mover's side, after it.
    chance: f32,
    line: Line,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Threat {
    army: char,
    line: Line,
}

/// Whether the game on the board may be studied with the engine: once it is over, or if all its people are coached.
pub(crate) fn is_allowed(ledger: &Ledger) -> bool {
    let (game, position) = (ledger.game(), ledger.position());
    let wants_help =
        |seat: usize| game.details.seats[seat].level().is_some() || game.options.hints[seat] == HintLevel::Coach;
    position.is_over() || position.living().iter().all(|army| wants_help(army.index()))
}

impl Question {
    pub(crate) fn answer(&self, ledger: &Ledger, reader: &dyn Reader) -> Result<AdviceView, Fault> {
        let count = ledger.game().plies.len();
        let after = Some(self.after.unwrap_or(count)).filter(|&after| after <= count);
        let start = ledger
            .state()
            .position_after(after.ok_or_else(|| fault!(BadInput, "stored.too-few-actions", count = count))?);
        let play = |position: Position, word| {
            let action: Action = parse(message!("input.the-action"), word)?;
            position.try_play(action).map_err(|why| Code::Illegal.because(why))
        };
        let position = self.actions.split_whitespace().try_fold(start, play)?;
        let nodes =
            EFFORTS.get(self.effort).ok_or_else(|| fault!(BadInput, "input.effort", most = EFFORTS.len() - 1))?;
        let Advice { depth, prospects, moves, threats } = Advice::on(&position, *nodes, &|| reader.has_gone());
        let threat = |(turn, action): (Position, Action)| match turn.turn() {
            Turn::Army(army) => Some(Threat { army: army.letter(), line: Line::of(turn, &[action]) }),
            _ => None,
        };
        let mut risks = BTreeMap::new();
        meals(&position)
            .into_iter()
            .for_each(|(square, _, chance)| *risks.entry(square.to_string()).or_default() += chance);
        Ok(AdviceView {
            position: position.to_string(),
            depth,
            deepens: self.effort + 1 < EFFORTS.len() && !position.is_over(),
            prospects,
            moves: moves
                .into_iter()
                .map(|(chance, line)| BestMove { chance, line: Line::of(position, &line) })
                .collect(),
            threats: threats.into_iter().filter_map(threat).collect(),
            meals: risks,
        })
    }
}
