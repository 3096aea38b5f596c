//! What the evaluation counts in a position, and its weights, for whoever fits them.

use rlyeh_rules::{Action, Army, Kind, Position, Square};

use super::ending::is_hunted;
use super::placing::Place;
use super::terms::{FINE, PieceTerm, Tally, Term};
use super::{Survey, odds_scale, stage};
use crate::worth::gain;

/// How many terms there are.
pub const TERMS: usize = super::terms::TERMS;
/// Each term's weight: for two armies early and late in a game, and then the same for more.
pub const WEIGHTS: [[i32; 4]; TERMS] = super::weights::WEIGHTS;

/// Whether a term is fitted apart for more than two armies. There, an army that keeps its pieces at home is often just
/// one that was left alone, so the weights of all but dangers play better if they come from games of two.
pub fn is_fitted_apart(term: usize) -> bool {
    super::terms::is_of_danger(term) || term == Term::Turn as usize
}

/// The terms' names, in order.
pub fn names() -> Vec<String> {
    let by_kind = PieceTerm::ALL.iter().flat_map(|term| Kind::ALL.map(|kind| format!("{term:?} of a {kind}")));
    Term::ALL.iter().map(|term| format!("{term:?}")).chain(by_kind).collect()
}

/// What the evaluation counts in a position.
pub struct Sample {
    /// The column of [`WEIGHTS`] for early in such a game. The next is for late.
    pub column: usize,
    /// The share of the early column, from 0 to 1.
    pub earliness: f32,
    /// The weighted sum that multiplies an army's odds by e.
    pub scale: f32,
    /// Each living army's count of each term.
    pub counts: Vec<(Army, [i16; TERMS])>,
}

struct Counts<'a>(&'a Position, Army, [i16; TERMS]);

impl Tally for Counts<'_> {
    fn add_at(&mut self, index: usize, count: i32) {
        self.2[index] += count as i16;
    }

    fn place(&mut self, kind: Kind, square: Square) {
        Place::of(self.0, self.1, square).count(kind, |index, count| self.add_at(index, count));
    }
}

impl Sample {
    /// `None` unless a search could have stopped here: the mover was not in check, and `played` a move that took
    /// nothing. The hunt of a last weak enemy is left out too, as it has rules of its own.
    pub fn of(position: &Position, played: Action) -> Option<Self> {
        let (Action::Move { from, .. }, 0) = (played, gain(position, played)) else { return None };
        let mut tallies = Army::ALL.map(|army| Counts(position, army, [0; TERMS]));
        let mut survey = Survey::blank(position);
        survey.take(position, &mut tallies);
        let materials: Vec<i32> = position.living().iter().map(|army| survey.material[army.index()]).collect();
        let is_hunt = matches!(materials[..], [a, b] if is_hunted(a.min(b), a.max(b) - 600));
        let (column, earliness) = stage(position);
        let counts = position.living().iter().map(|army| (army, tallies[army.index()].2)).collect();
        let is_wanted = !is_hunt && !position.is_in_check(position.commander(from)?);
        is_wanted.then_some(Self {
            column,
            earliness: earliness as f32 / 100.0,
            scale: (FINE * odds_scale(position)) as f32,
            counts,
        })
    }
}
