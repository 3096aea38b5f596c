//! The readings that competed at each moment, from which a reading is explained and the costs are fitted.

use alloc::vec::Vec;

use crate::costs::account::Account;
pub use crate::costs::account::Charge;
use crate::evidence::Evidence;
use crate::readings::Readings;
use crate::step::Step;
use crate::tree::NodeId;

/// One reading at one moment.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its line, after the steps that all the moment's readings share.
    pub steps: Vec<Step>,
    /// How far it trails the best.
    pub lag: i32,
    latest: u32,
}

/// The readings that competed at one time, the best first.
#[derive(Clone, Debug)]
pub struct Moment {
    pub millis: u32,
    /// The number of steps that they all share.
    pub shared: usize,
    pub candidates: Vec<Candidate>,
    /// Whether the players had just pressed GO or thrown the dice.
    pub is_told: bool,
    /// The record's new length, if it was changed by this.
    pub recorded: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Study(Vec<Moment>);

impl Study {
    pub fn observe(&mut self, readings: &Readings, evidence: &Evidence) {
        self.add(readings.best().node, None, readings, evidence);
    }

    pub fn note_revision(&mut self, sure: NodeId, readings: &Readings, evidence: &Evidence) {
        let tree = readings.tree();
        self.add(tree.fork(sure, readings.recorded()), Some(tree[sure].depth), readings, evidence);
    }

    fn add(&mut self, since: NodeId, recorded: Option<usize>, readings: &Readings, evidence: &Evidence) {
        if !evidence.account.is_open() {
            return;
        }
        let tree = readings.tree();
        let fork = readings.all().iter().fold(since, |fork, reading| tree.fork(fork, reading.node));
        let candidates = readings.all().iter().map(|reading| Candidate {
            steps: tree.path(fork, reading.node).iter().filter_map(|&id| tree[id].step).collect(),
            lag: reading.rank.total,
            latest: reading.rank.latest,
        });
        let (millis, is_told) = (evidence.now, evidence.facts.word.is_some());
        // The word stands until a piece is touched, and nothing changes meanwhile.
        let is_repeat = |last: &Moment| last.is_told && last.candidates.len() == readings.all().len();
        if is_told && recorded.is_none() && self.0.last().is_some_and(is_repeat) {
            return;
        }
        self.0.push(Moment { millis, shared: tree[fork].depth, candidates: candidates.collect(), is_told, recorded });
    }

    pub fn findings<'a>(&'a self, account: &'a Account) -> Findings<'a> {
        Findings { moments: &self.0, account }
    }
}

pub struct Findings<'a> {
    pub moments: &'a [Moment],
    account: &'a Account,
}

impl Findings<'_> {
    /// What each of these readings has been charged since they parted, the latest first.
    pub fn charges(&self, candidates: &[&Candidate]) -> Vec<Vec<Charge>> {
        self.account.since_parting(candidates.iter().map(|candidate| candidate.latest))
    }
}
