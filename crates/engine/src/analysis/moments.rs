//! The few actions of a game that mattered most.

use super::assessment::Assessment;

const MOMENTS: usize = 5;
/// Lesser changes of a chance are the search's own noise.
const LEAST_WEIGHT: f32 = 0.05;

/// The places in `assessments` of up to five actions that changed the game most, the weightiest first.
pub fn key_moments(assessments: &[Assessment]) -> Vec<usize> {
    let weight = |index: usize| assessments[index].weight;
    let mut moments: Vec<usize> = (0..assessments.len()).filter(|&index| weight(index) >= LEAST_WEIGHT).collect();
    moments.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
    moments.truncate(MOMENTS);
    moments
}
