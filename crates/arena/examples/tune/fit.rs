//! Newton's method on the model that an army's odds are the exponential of its strength.
//!
//! A position is to foretell a blend of what later ones do and of the result, which is TD(λ). The result alone is too
//! noisy, with Cthulhu about. Each weight is also drawn toward its present value, so a rare term stays near it.

use rlyeh_arena::solve;
use rlyeh_engine::features::{Sample, TERMS, WEIGHTS, is_fitted_apart};

/// How much of what a position is to foretell comes from beyond the next.
const LAMBDA: f32 = 0.96;
/// About so many positions of one game tell as much as an independent one.
const ALIKE: f64 = 2.0;
/// The most by which a weight is expected to be wrong.
const MOST_ERROR: f32 = 1000.0;
const STEPS: usize = 12;
/// The curvature only guides the steps, so one position in so many is enough for it.
const SPARSE: usize = 5;
/// The early and the late weights of one number of armies are fitted together.
const WIDTH: usize = 2 * TERMS;

/// Weights are fitted in units of this many, which keeps the numbers near 1.
const UNIT: f32 = 10_000.0;

type Vector = [f32; WIDTH];

pub struct Game {
    pub samples: Vec<Sample>,
    /// Each army's share of it.
    pub result: [f32; 4],
}

fn inputs(sample: &Sample, counts: &[i16; TERMS]) -> Vector {
    let mut inputs = [0.0; WIDTH];
    let [early, late] = [sample.earliness, 1.0 - sample.earliness].map(|share| share * UNIT / sample.scale);
    for (term, &count) in counts.iter().enumerate() {
        inputs[term] = f32::from(count) * early;
        inputs[TERMS + term] = f32::from(count) * late;
    }
    inputs
}

fn chances(sample: &Sample, weights: &[Vector; 2]) -> [f32; 4] {
    let mut strengths = [f32::NEG_INFINITY; 4];
    for (army, counts) in &sample.counts {
        let products = inputs(sample, counts).into_iter().zip(&weights[sample.column / 2]);
        strengths[army.index()] = products.map(|(input, weight)| input * weight).sum();
    }
    let top = strengths.into_iter().fold(f32::MIN, f32::max);
    let odds = strengths.map(|strength| (strength - top).exp());
    odds.map(|one| one / odds.iter().sum::<f32>())
}

fn add(sum: &mut Vector, factor: f32, vector: &Vector) {
    sum.iter_mut().zip(vector).for_each(|(sum, part)| *sum += factor * part);
}

fn add_curvature(curvature: &mut [Vector], sample: &Sample, chances: [f32; 4]) {
    let mut mean = [0.0; WIDTH];
    sample.counts.iter().for_each(|(army, counts)| add(&mut mean, chances[army.index()], &inputs(sample, counts)));
    for (army, counts) in &sample.counts {
        let mut apart = inputs(sample, counts);
        add(&mut apart, -1.0, &mean);
        for (row, part) in curvature.iter_mut().zip(apart).filter(|&(_, part)| part.abs() > 1e-4) {
            add(row, SPARSE as f32 * chances[army.index()] * part, &apart);
        }
    }
}

/// The slope of the likelihood for two armies and for more, and the mean surprise at the results.
fn slopes(games: &[Game], weights: &[Vector; 2]) -> ([Vector; 2], f32) {
    let (mut slopes, mut surprise, mut judged) = ([[0.0; WIDTH]; 2], 0.0, 0.0);
    for game in games {
        let mut later = game.result;
        for sample in game.samples.iter().rev() {
            let chances = chances(sample, weights);
            for (army, counts) in &sample.counts {
                let error = later[army.index()] - chances[army.index()];
                add(&mut slopes[sample.column / 2], error, &inputs(sample, counts));
                surprise -= f64::from(game.result[army.index()] * chances[army.index()].max(1e-6).ln());
            }
            judged += 1.0;
            // Each round counts alike, however many armies move in it.
            let lambda = LAMBDA.powf(2.0 / sample.counts.len() as f32);
            later = std::array::from_fn(|army| lambda * later[army] + (1.0 - lambda) * chances[army]);
        }
    }
    (slopes, (surprise / judged) as f32)
}

pub fn fit(games: &[Game]) -> Option<[[i32; 4]; TERMS]> {
    let first: [Vector; 2] =
        [0, 2].map(|column| std::array::from_fn(|index| WEIGHTS[index % TERMS][column + index / TERMS] as f32 / UNIT));
    // A weight is expected to be wrong by about half of its term's largest.
    let stiffness: [f64; WIDTH] = std::array::from_fn(|index| {
        let largest = WEIGHTS[index % TERMS].into_iter().map(i32::abs).max().unwrap_or(0);
        ALIKE * f64::from(UNIT / (largest as f32 / 2.0 + 20.0).min(MOST_ERROR)).powi(2)
    });
    let mut curvatures = [(); 2].map(|()| vec![[0.0; WIDTH]; WIDTH]);
    for sample in games.iter().flat_map(|game| &game.samples).step_by(SPARSE) {
        add_curvature(&mut curvatures[sample.column / 2], sample, chances(sample, &first));
    }
    eprintln!("{} games, {} positions", games.len(), games.iter().map(|game| game.samples.len()).sum::<usize>());
    let mut weights = first;
    for _ in 0..STEPS {
        let (slopes, surprise) = slopes(games, &weights);
        eprintln!("mean surprise at the result: {surprise:.4}");
        for set in 0..2 {
            let mut matrix: Vec<[f64; WIDTH]> = curvatures[set].iter().map(|row| row.map(f64::from)).collect();
            // What the weight is drawn toward, and how hard.
            let anchor = |index: usize| match set == 0 || is_fitted_apart(index % TERMS) {
                true => (first[set][index], stiffness[index]),
                false => (weights[0][index], 1e12),
            };
            (0..WIDTH).for_each(|index| matrix[index][index] += anchor(index).1);
            let pull = |index: usize| anchor(index).1 * f64::from(anchor(index).0 - weights[set][index]);
            let step = solve(&mut matrix, std::array::from_fn(|index| f64::from(slopes[set][index]) + pull(index)))?;
            add(&mut weights[set], 1.0, &step.map(|change| change as f32));
        }
    }
    Some(std::array::from_fn(|term| {
        [0, 1, 2, 3].map(|column| (UNIT * weights[column / 2][column % 2 * TERMS + term]).round() as i32)
    }))
}
