//! Fits what the pieces are worth from who went on to win: an army's odds are taken to be the exponential of
//! a weighted count of its pieces, and Newton's method finds the likeliest weights.

use rlyeh_rules::{Army, Kind};

use crate::games::Outcome;
use crate::linear::solve;

/// Every kind but the king, and then the destroyer.
const KINDS: usize = Kind::ALL.len();
/// The yardstick, with its worth in chess. A pawn is worth too little here to measure the others by.
const ROOK: usize = Kind::Rook.index() - 1;
const ROOK_WORTH: f64 = 5.0;
/// Positions of one game are not independent, so the interval comes from leaving out groups of whole games.
const GROUPS: usize = 20;
const STUDENTS_T: f64 = 2.09;
const LEAST_GAMES: usize = 5 * GROUPS;

type Weights = [f64; KINDS];

pub(crate) struct Fit {
    pub rook_log_odds: f64,
    /// Each kind's worth, and half the width of its 95% interval.
    pub worths: [(f64, f64); KINDS],
}

pub(crate) fn fit_worth(games: &[Outcome]) -> Option<Fit> {
    if games.len() < LEAST_GAMES {
        return None;
    }
    let whole = fit(&games.iter().collect::<Vec<_>>(), [0.0; KINDS])?;
    let without = |group| {
        let kept: Vec<_> =
            games.iter().enumerate().filter(|(index, _)| index % GROUPS != group).map(|(_, game)| game).collect();
        fit(&kept, whole)
    };
    let parts = (0..GROUPS).map(without).collect::<Option<Vec<_>>>()?;
    let worths = std::array::from_fn(|kind| {
        let worth = ROOK_WORTH * whole[kind] / whole[ROOK];
        let squares: f64 = parts.iter().map(|part| (ROOK_WORTH * part[kind] / part[ROOK] - worth).powi(2)).sum();
        (worth, STUDENTS_T * (squares * (GROUPS - 1) as f64 / GROUPS as f64).sqrt())
    });
    (whole[ROOK] > 0.0).then_some(Fit { rook_log_odds: whole[ROOK], worths })
}

fn fit(games: &[&Outcome], mut weights: Weights) -> Option<Weights> {
    for _ in 0..30 {
        let (mut slope, mut curvature) = ([0.0; KINDS], [[0.0; KINDS]; KINDS]);
        for game in games {
            for census in &game.censuses {
                // Each living army's pieces, and its share of the result: the armies that drew split it.
                let share = |army| f64::from(u8::from(game.survivors.contains(army))) / game.survivors.len() as f64;
                let counts =
                    |army: Army| census[army.index()].map(|all| std::array::from_fn(|kind| f64::from(all[kind + 1])));
                let armies: Vec<(Weights, f64)> =
                    Army::ALL.into_iter().filter_map(|army| Some((counts(army)?, share(army)))).collect();
                add_position(&armies, &weights, &mut slope, &mut curvature);
            }
        }
        let step = solve(&mut curvature, slope)?;
        weights = std::array::from_fn(|kind| weights[kind] + step[kind]);
        if step.iter().all(|change| change.abs() < 1e-6) {
            return Some(weights);
        }
    }
    None
}

fn add_position(armies: &[(Weights, f64)], weights: &Weights, slope: &mut Weights, curvature: &mut [Weights; KINDS]) {
    let odds = |counts: &Weights| counts.iter().zip(weights).map(|(count, weight)| count * weight).sum::<f64>().exp();
    let total: f64 = armies.iter().map(|(counts, _)| odds(counts)).sum();
    let chances: Vec<f64> = armies.iter().map(|(counts, _)| odds(counts) / total).collect();
    let mean: Weights = std::array::from_fn(|kind| {
        armies.iter().zip(&chances).map(|((counts, _), chance)| counts[kind] * chance).sum()
    });
    for ((counts, share), chance) in armies.iter().zip(chances) {
        for row in 0..KINDS {
            slope[row] += (share - chance) * counts[row];
            for column in 0..KINDS {
                curvature[row][column] += chance * (counts[row] - mean[row]) * (counts[column] - mean[column]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
    use rlyeh_rules::ArmySet;

    use super::*;

    #[test]
    fn the_fit_recovers_the_worth_that_decided_made_up_games() {
        let truth = [9.0, 5.0, 3.5, 2.5, 1.0, 4.0, 1.5, 2.0, 0.5];
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let game = |_| {
            let [south, north]: [[u8; 10]; 2] = [(); 2].map(|()| [(); 10].map(|()| random.random_range(0..4)));
            let lead: f64 =
                (0..KINDS).map(|kind| truth[kind] * (f64::from(south[kind + 1]) - f64::from(north[kind + 1]))).sum();
            let winner = if random.random_bool(1.0 / (1.0 + (-0.2 * lead).exp())) { Army::South } else { Army::North };
            let censuses = vec![[Some(south), None, Some(north), None]];
            Outcome { censuses, survivors: ArmySet::EMPTY.with(winner), ..Outcome::new(winner) }
        };
        let fit = fit_worth(&(0..4000).map(game).collect::<Vec<_>>()).unwrap();
        for ((worth, margin), truth) in fit.worths.into_iter().zip(truth) {
            assert!(
                (worth - truth).abs() <= 1.5 * margin && margin < 0.4 * truth.max(1.0),
                "{worth} ± {margin} for {truth}"
            );
        }
    }
}
