//! How a position looks to each army, as a chance of winning.

use rlyeh_rules::{Army, Position};

use crate::Limit;
use crate::evaluation::{Evaluator, LAST_ODDS_SCALE, Urgency};
use crate::search::{MAX_DEPTH, Search, Transpositions};
use crate::sides::captains;

/// The lead, in hundredths of a pawn, that multiplies an army's odds by e, as found by self-play over whole games.
const ODDS_SCALE: i32 = 850;

/// The search has all enemies play together, which several sides do not. So there, its fears count for half, and a
/// mate that takes their help for no more than a lost queen.
pub(super) fn tempered(position: &Position, glance: i32, score: i32) -> i32 {
    const MOST_FEARED: i32 = 2200;
    if captains(position).len() > 2 && score < glance { glance - (glance - score).min(MOST_FEARED) / 2 } else { score }
}

/// A position, and how it looks to each living army.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub position: Position,
    scores: [i32; 4],
}

impl Outlook {
    /// Each army's search has the whole of the limit, and stops at `most_depth`.
    pub fn of(position: Position, evaluator: &Evaluator, limit: Limit, most_depth: Option<i32>) -> Self {
        let mut scores = [0; 4];
        for army in position.living().iter().filter(|_| !position.is_over()) {
            let transpositions = Transpositions::for_nodes(limit.expected_nodes());
            let mut search = Search::with(evaluator.for_army(&position, army), &position, limit, &transpositions);
            let glance = search.glance();
            let scores_by_depth =
                (0..=most_depth.unwrap_or(MAX_DEPTH)).map_while(|depth| search.score_root(depth).ok());
            scores[army.index()] = tempered(&position, glance, scores_by_depth.last().unwrap_or(glance));
        }
        Self { position, scores }
    }

    /// By army. Partners have half of their side's chance each.
    pub fn prospects(&self) -> [f32; 4] {
        Army::ALL.map(|army| self.chance(army) / self.position.side(army).len() as f32)
    }

    /// The chance that an army's side wins.
    pub fn chance(&self, army: Army) -> f32 {
        let (position, sides) = (&self.position, captains(&self.position));
        if !position.living().contains(army) {
            return 0.0;
        }
        // A score is a lead over the others' mean, and so overstates the lead over the mean of all.
        let scale = Urgency::of(position).blend(ODDS_SCALE, LAST_ODDS_SCALE) as f32 * sides.len() as f32
            / (sides.len() as f32 - 1.0).max(1.0);
        let score = |army| {
            let side = position.side(army);
            side.iter().map(|one| self.scores[one.index()]).sum::<i32>() as f32 / side.len() as f32
        };
        let top = sides.iter().map(score).fold(f32::MIN, f32::max);
        let odds = |army| ((score(army) - top) / scale).exp();
        odds(army) / sides.iter().map(odds).sum::<f32>()
    }

    /// The same, were an army's score another. What its side loses, the other sides gain between them.
    pub fn with_score(&self, army: Army, score: i32) -> Self {
        let (side, rivals) = (self.position.side(army), captains(&self.position).len() as i32 - 1);
        let change = score - self.scores[army.index()];
        let shift = |other| if side.contains(other) { change } else { -change / rivals };
        Self { scores: Army::ALL.map(|other| self.scores[other.index()] + shift(other)), ..*self }
    }
}
