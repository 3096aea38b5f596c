//! Cthulhu's odds, each army's risk, and how the game's dice have fallen.

use std::collections::BTreeMap;

use rlyeh_game::Ledger;
use rlyeh_rules::{Action, Kind, Piece, Position, Roll};
use serde::Serialize;

use super::version::VERSION;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Odds"))]
pub struct OddsView {
    version: u32,
    outcomes: u32,
    /// The outcomes that give each.
    squares: BTreeMap<String, u32>,
    risks: [Risk; 4],
    sums: Vec<Sum>,
}

/// How often two dice have given a sum in this game.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Sum {
    sum: u8,
    seen: u32,
    expected: f64,
}

/// If Cthulhu landed on the pieces as they stand.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Risk {
    /// The chance of losing any piece.
    piece: f64,
    king: f64,
    /// The expected loss in pawns, the king apart.
    pawns: f64,
}

fn risks(position: &Position) -> [Risk; 4] {
    let mut risks = [Risk::default(); 4];
    for (_, piece, chance) in rlyeh_engine::meals(position) {
        let Piece::Soldier(army, kind) = piece else { continue };
        let risk = &mut risks[army.index()];
        risk.piece += chance;
        match kind {
            Kind::King => risk.king += chance,
            _ => risk.pawns += chance * f64::from(rlyeh_engine::piece_worth(kind)),
        }
    }
    risks
}

impl OddsView {
    pub fn of(ledger: &Ledger) -> Self {
        let squares: BTreeMap<String, u32> =
            Roll::landings().map(|square| (square.to_string(), Roll::ways_to(square))).collect();
        // A landing shows the two sums even if nobody told the dice: they are its rank and its file.
        let mut seen = [0; 13];
        for &action in ledger.state().actions() {
            if let Action::Landing(square) = action {
                [square.rank(), square.file()].into_iter().for_each(|sum| seen[usize::from(sum)] += 1);
            }
        }
        let throws: u32 = seen.iter().sum();
        let sums = (2..=12).map(|sum: u8| {
            let ways: u32 = Roll::landings().filter(|square| square.rank() == sum).map(Roll::ways_to).sum();
            Sum { sum, seen: seen[usize::from(sum)], expected: f64::from(throws * ways) / f64::from(Roll::OUTCOMES) }
        });
        Self {
            version: VERSION,
            outcomes: Roll::OUTCOMES,
            squares,
            risks: risks(ledger.position()),
            sums: sums.collect(),
        }
    }
}
