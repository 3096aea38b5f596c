//! How good a position is for one army's side, without looking ahead.
//!
//! Each army's strength is a weighted sum of [terms]. Its odds of winning are taken to grow by e with each
//! [`odds_scale`] of strength, which is the model that the weights are fitted by.

mod cover;
mod ending;
pub mod features;
mod horizon;
mod king;
mod placing;
mod survey;
mod terms;
mod weights;

use std::rc::Rc;

use rlyeh_rules::{Army, ArmySet, Kind, Position, Square, Temple};

use self::ending::{WEAK, can_win, cost_of_approach, hunt, is_hunted};
pub(crate) use self::horizon::Urgency;
use self::horizon::{standing_at_the_end, weights_at_the_end};
use self::placing::{Place, expected_loss};
pub(crate) use self::survey::Survey;
use self::terms::{FINE, TERMS, Tally, is_basic};
use self::weights::WEIGHTS;
use crate::sides::{captains, enemies};
use crate::worth::{kind_at, material, worth};

/// A win at once. Each ply until the end takes one off.
pub(crate) const WIN: i32 = 1_000_000;
/// Scores beyond this are forced wins or losses.
pub(crate) const DECIDED: i32 = WIN - 1000;
/// The lead, in hundredths of a pawn, that multiplies an army's odds by e, for each column of weights. Among several
/// armies an early lead means little, as the others turn on the leader.
const ODDS_SCALES: [i32; 4] = [900, 650, 3400, 650];
/// The same in the last round of a game with a limit, when a small lead is hard to lose. It is a guess.
pub(crate) const LAST_ODDS_SCALE: i32 = 300;
/// In play the scale is no wider than this, or felling one rival of three would seem worth a queen.
const MOST_ODDS_SCALE: i32 = 1200;

/// What it is worth to be still in the game, beyond the pieces.
const LIFE: i32 = 1500;
/// A king, and a temple's holder, are charged their expected loss to Cthulhu over this many rolls.
const ROLLS_AHEAD: i32 = 3;
const KING_AT_RISK: i32 = 8000;
/// The mean material of an army from which the early weights hold, and up to which the late ones do.
const EARLY: i32 = 5500;
const LATE: i32 = 1000;

/// The lead that multiplies a side's odds by e.
fn odds_scale(position: &Position) -> i32 {
    let (column, earliness) = stage(position);
    // Partners are one side, as in a game of two.
    let column = if position.house_rules().teams() { 0 } else { column };
    let (early, late) = (ODDS_SCALES[column], ODDS_SCALES[column + 1]);
    Urgency::of(position).blend(late + (early - late) * earliness.pow(2) / 10_000, LAST_ODDS_SCALE)
}

/// The first of a position's two columns of weights, and how far it is from the second toward the first, in hundredths.
fn stage(position: &Position) -> (usize, i32) {
    let living = position.living();
    let mean = living.iter().map(|army| material(position, army)).sum::<i32>() / living.len().max(1) as i32;
    (if living.len() > 2 { 2 } else { 0 }, 100 * (mean.clamp(LATE, EARLY) - LATE) / (EARLY - LATE))
}

/// Judges the positions that follow from one root, for one army.
#[derive(Clone)]
pub(crate) struct Evaluator {
    pub army: Army,
    weights: [i32; TERMS],
    /// What a piece is worth on a square, by army, kind and square.
    values: Rc<[[[i16; 256]; 9]; 4]>,
    /// What it costs to have a piece eaten, by army and kind.
    stakes: [[i32; 9]; 4],
    side: ArmySet,
    rivals_at_root: i32,
    odds_scale: i32,
}

struct Strength<'a> {
    weights: &'a [i32; TERMS],
    values: &'a [[i16; 256]; 9],
    sum: i32,
}

impl Tally for Strength<'_> {
    #[inline(always)]
    fn add_at(&mut self, index: usize, count: i32) {
        self.sum += self.weights[index] * count;
    }

    #[inline(always)]
    fn place(&mut self, kind: Kind, square: Square) {
        self.sum += FINE * i32::from(self.values[kind.index()][square.index()]);
    }
}

impl Evaluator {
    pub fn new(root: &Position, army: Army) -> Self {
        let (urgency, (column, earliness), last) = (Urgency::of(root), stage(root), weights_at_the_end());
        let is_chase = root.living().len() == 2 && root.living().iter().any(|army| root.pieces_of(army).len() == 1);
        let weights = std::array::from_fn(|term| {
            let endless = (WEIGHTS[term][column] * earliness + WEIGHTS[term][column + 1] * (100 - earliness)) / 100;
            // Finer points would only blur the way to mate a bare king.
            let endless = if is_chase && !is_basic(term) { 0 } else { endless };
            urgency.blend(endless, last[term].unwrap_or(endless))
        });
        let mut evaluator = Self {
            army,
            weights,
            values: Rc::new([[[0; 256]; 9]; 4]),
            stakes: [[0; 9]; 4],
            side: root.side(army),
            rivals_at_root: (captains(root).len() as i32 - 1).max(1),
            odds_scale: odds_scale(root).min(MOST_ODDS_SCALE),
        };
        root.living().iter().for_each(|owner| evaluator.value_squares(root, owner, urgency));
        evaluator
    }

    /// The same judgement for another army, at a small part of the cost of a new one.
    pub fn for_army(&self, root: &Position, army: Army) -> Self {
        Self { army, side: root.side(army), ..self.clone() }
    }

    fn value_squares(&mut self, root: &Position, owner: Army, urgency: Urgency) {
        let (enemies, own) = (enemies(root, owner), material(root, owner));
        let is_ending = enemies.iter().all(|enemy| material(root, enemy) < 2 * WEAK);
        let weakest = enemies.iter().min_by_key(|&enemy| material(root, enemy));
        let prey = weakest.filter(|&prey| is_ending && is_hunted(material(root, prey), own));
        // A hunter with few pieces loses the win with any one of them.
        let caution = if prey.is_some() && own < 2 * WEAK { 2 * WEAK } else { 0 };
        let stakes = Kind::ALL.map(|kind| match kind {
            Kind::King => KING_AT_RISK,
            _ => worth(kind).max(caution.min(4 * worth(kind))),
        });
        self.stakes[owner.index()] = stakes;
        let values = &mut Rc::make_mut(&mut self.values)[owner.index()];
        for square in Square::all() {
            let place = Place::of(root, owner, square);
            for kind in Kind::ALL {
                let mut value = 0;
                place.count(kind, |term, count| value += self.weights[term] * count);
                // The terms have charged for the piece's own worth.
                let stake = stakes[kind.index()] - worth(kind);
                let risk = expected_loss(urgency.blend(ROLLS_AHEAD * stake, stake), square);
                values[kind.index()][square.index()] = (value / FINE - risk) as i16;
            }
        }
        if let Some(king) = prey.and_then(|prey| root.king(prey)) {
            let costs = cost_of_approach(king);
            let here = root.king(owner).map_or(0, |square| costs[square.index()]);
            for square in Square::all().filter(|square| !square.is_pillar()) {
                values[Kind::King.index()][square.index()] = (here - costs[square.index()]) as i16;
            }
        }
    }

    /// Whether an army is the one that is judged for, or its partner.
    pub fn is_friend(&self, army: Army) -> bool {
        self.side.contains(army)
    }

    pub fn value(&self, army: Army, kind: Kind, square: Square) -> i32 {
        self.values[army.index()][kind.index()][square.index()].into()
    }

    /// Fills a blank survey of a game that goes on, and scores it.
    pub fn survey(&self, position: &Position, survey: &mut Survey) {
        let mut tallies =
            [0, 1, 2, 3].map(|seat| Strength { weights: &self.weights, values: &self.values[seat], sum: 0 });
        survey.take(position, &mut tallies);
        let mut strengths = tallies.map(|tally| tally.sum / FINE);
        for (holder, loss) in self.losses_on_temples(position) {
            strengths[holder.index()] -= ROLLS_AHEAD * loss;
        }
        let mut score = self.lead(position, strengths) + self.hunting(position, survey) / self.rivals_at_root;
        if self.rivals_at_root == 1 && position.living().len() == 2 && position.rounds_left().is_none() {
            let leader = position.living().iter().max_by_key(|army| strengths[army.index()]).unwrap_or(self.army);
            if survey.material[leader.index()] < WEAK && !can_win(position, leader) {
                score /= 8;
            }
        }
        // A lead fades as the quiet count nears the draw, which urges the leader to capture or push a pawn.
        survey.score = score - score * position.quiet_count().min(Position::QUIET_LIMIT).cast_signed() / 400;
    }

    fn expected_loss(&self, position: &Position, army: Army, piece: Square, landing: Square) -> i32 {
        kind_at(position, piece).map_or(0, |kind| expected_loss(self.stakes[army.index()][kind.index()], landing))
    }

    /// A holder dies with its destroyer, so it runs the risk of that square too.
    fn losses_on_temples(&self, position: &Position) -> impl Iterator<Item = (Army, i32)> {
        Temple::ALL.into_iter().filter_map(|temple| {
            let holder = position.holder(temple)?;
            Some((holder, self.expected_loss(position, holder, temple.square(), position.destroyer(temple)?)))
        })
    }

    /// What the army is expected to lose by the next roll.
    pub fn peril(&self, position: &Position) -> i32 {
        let on_temples =
            self.losses_on_temples(position).filter(|&(holder, _)| holder == self.army).map(|(_, loss)| loss);
        let pieces = position.pieces_of(self.army).into_iter();
        pieces.map(|square| self.expected_loss(position, self.army, square, square)).chain(on_temples).sum()
    }

    /// The score with no search at all.
    pub fn glance(&self, position: &Position) -> i32 {
        let mut survey = Survey::blank(position);
        self.survey(position, &mut survey);
        survey.score
    }

    /// The score once the last round's moves are made, and only Cthulhu's landing is left.
    pub fn last_score(&self, position: &Position) -> i32 {
        self.glance(position) + standing_at_the_end(position, self.army)
    }

    /// The side's strength less its rivals'. The strongest of them counts most, as it has most of their chances.
    fn lead(&self, position: &Position, strengths: [i32; 4]) -> i32 {
        let of = |armies: ArmySet| armies.iter().map(|army| strengths[army.index()]);
        let (ours, enemies) = (of(self.side).sum::<i32>(), enemies(position, self.army));
        if self.rivals_at_root == 1 {
            return ours - of(enemies).sum::<i32>();
        }
        let together = of(enemies).reduce(|a, b| self.together(a, b)).unwrap_or(0);
        let if_level = (1..self.rivals_at_root).fold(0, |level, _| self.together(level, 0));
        let mean = of(enemies).map(|strength| strength + LIFE).sum::<i32>() / self.rivals_at_root - LIFE;
        ours - (7 * (together - if_level) + mean) / 8
    }

    /// The strength that has the odds of two others added up. A parabola stands in for the logarithm.
    fn together(&self, a: i32, b: i32) -> i32 {
        let reach = self.odds_scale * 11 / 4;
        a.max(b) + (reach - (a - b).abs()).max(0).pow(2) / (4 * reach)
    }

    fn hunting(&self, position: &Position, survey: &Survey) -> i32 {
        let mut hunting = 0;
        for enemy in enemies(position, self.army).iter() {
            for friend in self.side.iter() {
                let [theirs, ours] = [enemy, friend].map(|army| survey.material[army.index()]);
                if is_hunted(theirs, ours) {
                    hunting += hunt(position, friend, enemy);
                } else if is_hunted(ours, theirs) {
                    hunting -= hunt(position, enemy, friend);
                }
            }
        }
        hunting
    }
}
