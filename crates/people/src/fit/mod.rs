//! Fits the tracker's costs to hands whose true game is known.
//!
//! At each moment the tracker holds some readings, and the truth says which are right. A reading's rank is a sum of
//! costs, so taking its likelihood to be `exp(-rank / 4)` makes this a logistic regression. Which readings are held
//! depends on the costs, so the fit goes round several times, with new nights each time.

mod descent;
mod example;
mod recording;

use std::ops::Range;

use rlyeh_protocol::Sites;
use rlyeh_tracker::{Costs, Item};
use rlyeh_virtual_board::{Session, VirtualBoard};

use example::Example;
pub use recording::Recording;

use crate::night::Night;
use crate::plan::Plan;

/// Earlier rounds were read by costs that have since been left behind.
const ROUNDS_KEPT: usize = 3;

pub const FIRST_GUESS: Costs = match Costs::parse(include_str!("../../first-guess.txt")) {
    Ok(costs) => costs,
    Err(_) => panic!("first-guess.txt must have a row for each term, in their order"),
};

pub struct Fit<'a> {
    pub seed: u64,
    /// How many simulated nights each round plays.
    pub nights: u64,
    pub recordings: &'a [Recording],
    /// How many times as much a recording counts as a simulated night.
    pub recording_weight: f32,
    /// The costs to start from, and to stay near where the hands say little.
    pub start: &'a Costs,
}

/// A session with a virtual board that reads by these costs.
pub fn session(costs: &Costs) -> Session<VirtualBoard> {
    let mut session = Session::new(VirtualBoard::new(Sites::EMPTY));
    session.rig.tracker_mut().begin_study(costs.clone());
    session
}

/// What `work` gives for each seed, in their order, on all the cores.
pub fn for_seeds<T: Send>(seeds: Range<u64>, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    let share = (seeds.end - seeds.start).div_ceil(cores);
    std::thread::scope(|scope| {
        let parts = (0..cores).map(|core| seeds.start + core * share).map(|first| first..seeds.end.min(first + share));
        let threads: Vec<_> = parts.map(|part| scope.spawn(|| part.map(&work).collect::<Vec<_>>())).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("the work does not panic")).collect()
    })
}

/// Real hands may do what the costs hold to be all but impossible. At half price, that reading is not dropped.
fn lenient(costs: &Costs) -> Costs {
    let mut halved = costs.clone();
    Item::all().for_each(|item| halved.set(item, costs.of(item) / 2));
    halved
}

impl Fit<'_> {
    /// Gives the costs after each round, with the mean surprise at the truth that the round began with.
    pub fn rounds(&self) -> impl Iterator<Item = (Costs, f32)> {
        let (mut costs, mut rounds) = (self.start.clone(), Vec::<Vec<Example>>::new());
        (0..).map(move |round: u64| {
            // Seeds below 2^32 are left for measuring.
            let first = ((self.seed + 1) << 32) + round * self.nights;
            let simulated = for_seeds(first..first + self.nights, |seed| {
                let mut session = session(&costs);
                let truth = Night::play(&mut session, &Plan::lesson(seed)).truth;
                example::collect(&mut session, &truth, seed, 1.0)
            });
            let recorded = for_seeds(0..self.recordings.len() as u64, |index| {
                let mut session = session(&lenient(&costs));
                let truth = self.recordings[index as usize].play(&mut session);
                example::collect(&mut session, &truth, first + index, self.recording_weight)
            });
            let examples: Vec<_> = simulated.into_iter().chain(recorded).flatten().collect();
            let surprise = descent::surprise(&examples, &costs) / (self.nights as f32 + self.recordings.len() as f32);
            rounds.push(examples);
            rounds.drain(..rounds.len().saturating_sub(ROUNDS_KEPT));
            costs = descent::descend(&rounds, self.start, &costs);
            (costs.clone(), surprise)
        })
    }
}
