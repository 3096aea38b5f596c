//! Finds the costs under which the right readings are likeliest, by resilient gradient descent.

use rlyeh_tracker::{Costs, Item};

use super::example::{Counts, Example, POINTS};

const STEPS: usize = 80;
/// How strongly each cost is drawn to where it started, and its change to that of the next column.
const ANCHOR: f32 = 0.1;
const SMOOTHING: f32 = 0.1;
const STRIDES: (f32, f32) = (0.01, 2.0);

fn weights(costs: &Costs) -> Vec<f32> {
    let mut weights = vec![0.0; Item::COUNT];
    Item::all().for_each(|item| weights[item.index()] = costs.of(item).into());
    weights
}

/// Gives how unlikely an example's right readings are, in nats, and adds how each cost bears on that.
fn judge(example: &Example, weights: &[f32], slopes: &mut [f32], odds: &mut Vec<f32>) -> f32 {
    let rank = |counts: &Counts| {
        counts.iter().map(|&(item, times)| weights[usize::from(item)] * f32::from(times)).sum::<f32>()
    };
    odds.clear();
    odds.extend(example.readings.iter().map(rank));
    let least = odds.iter().copied().fold(f32::MAX, f32::min);
    odds.iter_mut().for_each(|odds| *odds = ((least - *odds) / POINTS).max(-40.0).exp());
    let (right, all) = (odds[..example.right].iter().sum::<f32>(), odds.iter().sum::<f32>());
    for (index, (counts, odds)) in example.readings.iter().zip(odds).enumerate() {
        let pull = example.weight / POINTS * (if index < example.right { *odds / right } else { 0.0 } - *odds / all);
        counts.iter().for_each(|&(item, times)| slopes[usize::from(item)] += pull * f32::from(times));
    }
    example.weight * (all / right).ln()
}

pub(super) fn surprise(examples: &[Example], costs: &Costs) -> f32 {
    let (weights, mut slopes, mut odds) = (weights(costs), vec![0.0; Item::COUNT], Vec::new());
    examples.iter().map(|example| judge(example, &weights, &mut slopes, &mut odds)).sum()
}

pub(super) fn descend(rounds: &[Vec<Example>], anchor: &Costs, from: &Costs) -> Costs {
    let (anchor, mut weights, mut odds) = (weights(anchor), weights(from), Vec::new());
    let (mut strides, mut last_slopes) = (vec![0.5_f32; Item::COUNT], vec![0.0_f32; Item::COUNT]);
    for _ in 0..STEPS {
        let mut slopes = vec![0.0; Item::COUNT];
        for example in rounds.iter().flatten() {
            judge(example, &weights, &mut slopes, &mut odds);
        }
        let moved = |index: usize| weights[index] - anchor[index];
        for item in Item::all() {
            let index = item.index();
            slopes[index] += ANCHOR * moved(index);
            if item.column > 0 {
                let kink = SMOOTHING * (moved(index) - moved(index - 1));
                slopes[index] += kink;
                slopes[index - 1] -= kink;
            }
        }
        for index in Item::all().map(Item::index) {
            let has_turned = slopes[index] * last_slopes[index] < 0.0;
            strides[index] = (strides[index] * if has_turned { 0.5 } else { 1.2 }).clamp(STRIDES.0, STRIDES.1);
            last_slopes[index] = if has_turned { 0.0 } else { slopes[index] };
            if last_slopes[index] != 0.0 {
                weights[index] -= strides[index].copysign(slopes[index]);
            }
            // If oddities could earn points, readings would find ways to collect them.
            if anchor[index] >= 0.0 {
                weights[index] = weights[index].max(0.0);
            }
        }
    }
    let mut costs = from.clone();
    Item::all().for_each(|item| costs.set(item, weights[item.index()].round() as i8));
    costs
}
