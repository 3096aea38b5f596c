//! From the moments of one night to examples: readings that competed, by what each was charged, and which were right.

use std::collections::BTreeMap;

use rand::prelude::*;
use rlyeh_tracker::study::{Candidate, Moment};
use rlyeh_virtual_board::{Session, VirtualBoard};

use crate::truth::{Fit, Truth};

/// Four points stand for a factor of e.
pub(super) const POINTS: f32 = 4.0;
const MOST_RIGHT: usize = 3;
const MOST_WRONG: usize = 8;
/// Nearly every moment is plain, and few of those need be kept to stand for the rest.
const SURE_ENOUGH: f32 = 0.02;
const LEAST_KEPT: f32 = 0.01;
/// A press of GO decides whether the game is lost, where other moments only decide a light.
const TOLD_WEIGHT: f32 = 4.0;

/// How often each item was charged, by its index.
pub(super) type Counts = Vec<(u16, i16)>;

pub(super) struct Example {
    pub weight: f32,
    /// The right readings come first.
    pub readings: Vec<Counts>,
    pub right: usize,
}

fn sort<'a>(moment: &'a Moment, truth: &Truth, time: u32) -> Option<[Vec<&'a Candidate>; 2]> {
    let lines = truth.at(time);
    let fit = |candidate: &Candidate| lines.iter().map(|line| Truth::fit(line, moment.shared, &candidate.steps)).max();
    let best = moment.candidates.iter().filter_map(fit).max().filter(|&best| best > Fit::Wrong)?;
    // While hands are on their way, the line that they are leaving is no better than a vague one.
    let least = if lines.len() > 1 { Fit::Vague } else { best };
    let (right, wrong): (Vec<_>, Vec<_>) =
        moment.candidates.iter().partition(|&candidate| fit(candidate) >= Some(least));
    (!wrong.is_empty()).then_some([right, wrong])
}

pub(super) fn collect(session: &mut Session<VirtualBoard>, truth: &Truth, seed: u64, weight: f32) -> Vec<Example> {
    let (head_start, mut rng) = (session.rig.now() - session.now(), StdRng::seed_from_u64(seed));
    let findings = session.rig.tracker_mut().findings();
    let example = |moment: &Moment| {
        let [mut right, mut wrong] = sort(moment, truth, moment.millis.checked_sub(head_start)?)?;
        let [for_right, for_wrong] =
            [&right, &wrong].map(|it| it.iter().map(|it| (-it.lag as f32 / POINTS).exp()).sum::<f32>());
        let weight = if moment.is_told { weight * TOLD_WEIGHT } else { weight };
        let kept = (weight * (for_wrong / (for_right + for_wrong) / SURE_ENOUGH).max(LEAST_KEPT)).min(1.0);
        if !rng.random_bool(kept.into()) {
            return None;
        }
        right.truncate(MOST_RIGHT);
        wrong.truncate(MOST_WRONG);
        let mut counts: Vec<BTreeMap<u16, i16>> = Vec::new();
        for charges in findings.charges(&[&right[..], &wrong].concat()) {
            // Only differences matter, and those from the first reading are few.
            let mut own: BTreeMap<_, _> =
                counts.first().into_iter().flatten().map(|(&item, &times)| (item, -times)).collect();
            charges.iter().for_each(|it| *own.entry(it.item.index() as u16).or_default() += i16::from(it.times));
            counts.push(own);
        }
        counts[0].clear();
        let readings =
            counts.into_iter().map(|own| own.into_iter().filter(|&(_, times)| times != 0).collect()).collect();
        Some(Example { weight: weight / kept, readings, right: right.len() })
    };
    findings.moments.iter().filter(|moment| moment.recorded.is_none()).filter_map(example).collect()
}
