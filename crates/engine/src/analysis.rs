//! Each army's prospects through a played game, and the actions on which they turned.

use std::ops::ControlFlow;

use rlyeh_rules::{Action, Army, Position, Turn};
use serde::{Serialize, Serializer};

use crate::Limit;
use crate::cores::{side_by_side, threads_to_use};
use crate::evaluation::{LAST_ODDS_SCALE, Urgency};
use crate::search::{Candidate, MAX_DEPTH, Search, Transpositions};
use crate::sides::captains;

/// The lead, in hundredths of a pawn, that multiplies an army's odds by e, as found by self-play over whole games.
const ODDS_SCALE: i32 = 850;
/// The change in a side's chance that makes a turning point.
const TURNING: f32 = 0.1;

/// What the analysis says of one action.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Assessment {
    /// Each army's chance after the action, in the order of play. They add up to 1: a draw is shared,
    /// and partners have half of their side's chance each.
    pub prospects: [f32; 4],
    /// Set if the game turned here.
    pub turn: Option<TurningPoint>,
    /// For a blunder, the move that the engine prefers, in coordinates.
    pub better: Option<String>,
    /// The side that the action cost most, if it cost any.
    pub swing: Option<Swing>,
    /// As much of that cost as lasted through the next round.
    pub weight: f32,
}

/// A fall in one side's chance. For a blunder, it is from what the better move would have left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Swing {
    /// An army of that side.
    #[serde(serialize_with = "letter")]
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub army: Army,
    /// The side's chance before, from 0 to 1.
    pub before: f32,
    /// Its chance after.
    pub after: f32,
}

/// Why a game turned, and for whom. It serialises as `{"kind": "bad_luck", "army": "s"}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "army", rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum TurningPoint {
    /// The army had a much better move.
    Blunder(
        #[serde(serialize_with = "letter")]
        #[cfg_attr(feature = "typescript", ts(as = "String"))]
        Army,
    ),
    /// Cthulhu's landing helped the army, as by saving it from mate, and cost nobody a piece.
    GoodLuck(
        #[serde(serialize_with = "letter")]
        #[cfg_attr(feature = "typescript", ts(as = "String"))]
        Army,
    ),
    /// Cthulhu's landing hurt the army.
    BadLuck(
        #[serde(serialize_with = "letter")]
        #[cfg_attr(feature = "typescript", ts(as = "String"))]
        Army,
    ),
}

fn letter<S: Serializer>(army: &Army, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_char(army.letter())
}

/// Assesses each action of a game, searching about `nodes` positions for each. The same game always gives the same list.
///
/// It uses all cores but one, an action to each. `go_on` is told how many actions are done before each such batch. The
/// list stops short when it breaks, or at an illegal action.
pub fn analyse_within(
    start: &Position,
    actions: &[Action],
    nodes: u64,
    go_on: impl FnMut(usize) -> ControlFlow<()>,
) -> Vec<Assessment> {
    analyse_on(threads_to_use(), start, actions, nodes, go_on)
}

/// No search sees another's work, so the number of threads changes nothing.
fn analyse_on(
    threads: usize,
    start: &Position,
    actions: &[Action],
    nodes: u64,
    mut go_on: impl FnMut(usize) -> ControlFlow<()>,
) -> Vec<Assessment> {
    let play =
        |position: &mut Position, &action| Some((std::mem::replace(position, position.try_play(action).ok()?), action));
    let steps: Vec<(Position, Action)> = actions.iter().scan(*start, play).collect();
    let study = |(before, action): &(Position, Action)| {
        (Comparison::of(before, *action, nodes), Outlook::of(before.play_unchecked(*action), nodes))
    };
    let (mut assessments, mut last) = (Vec::new(), None);
    for batch in steps.chunks(threads) {
        if go_on(assessments.len()).is_break() {
            break;
        }
        for (&(_, action), (comparison, after)) in batch.iter().zip(side_by_side(batch, study)) {
            let before = last.replace(after).unwrap_or_else(|| Outlook::of(*start, nodes));
            assessments.push(assess(&before, action, comparison, &after));
        }
    }
    weigh(start, &mut assessments);
    assessments
}

/// A chance that comes straight back was a threat that nobody carried out, or the search's own noise.
fn weigh(start: &Position, assessments: &mut [Assessment]) {
    for index in 0..assessments.len() {
        let Some(swing) = assessments[index].swing else { continue };
        let round = &assessments[index..assessments.len().min(index + start.living().len() + 1)];
        let chance =
            |later: &Assessment| start.side(swing.army).iter().map(|army| later.prospects[army.index()]).sum::<f32>();
        let mean = round.iter().map(chance).sum::<f32>() / round.len() as f32;
        assessments[index].weight = (swing.before - swing.after.max(mean)).max(0.0);
    }
}

fn assess(before: &Outlook, action: Action, comparison: Option<Comparison>, after: &Outlook) -> Assessment {
    let swing_of = |army| Swing { army, before: before.chance(army), after: after.chance(army) };
    let swings = captains(&before.position).iter().map(swing_of).filter(|swing| swing.after < swing.before);
    let swing = swings.max_by(|a, b| (a.before - a.after).total_cmp(&(b.before - b.after)));
    let prospects = Army::ALL.map(|army| after.chance(army) / after.position.side(army).len() as f32);
    let mut assessment = Assessment { prospects, turn: None, better: None, swing, weight: 0.0 };
    match (action, before.position.turn()) {
        (Action::Move { .. }, Turn::Army(army)) => {
            if let Some((better, missed)) = comparison.and_then(|it| it.much_better_move(before, army)) {
                assessment.turn = Some(TurningPoint::Blunder(army));
                assessment.better = Some(better.to_string());
                let is_greater = |swing: &Swing| swing.before - swing.after > missed.before - missed.after;
                assessment.swing = swing.filter(is_greater).or(Some(missed));
            }
        }
        (Action::Landing(_), _) => assessment.turn = luck(before, after),
        _ => {}
    }
    assessment
}

/// The search has all enemies play together, which several sides do not. So there, its fears count for half, and a
/// mate that takes their help for no more than a lost queen.
fn tempered(position: &Position, glance: i32, score: i32) -> i32 {
    const MOST_FEARED: i32 = 2200;
    if captains(position).len() > 2 && score < glance { glance - (glance - score).min(MOST_FEARED) / 2 } else { score }
}

/// A position, and how it looks to each living army.
#[derive(Clone, Copy)]
struct Outlook {
    position: Position,
    scores: [i32; 4],
}

impl Outlook {
    fn of(position: Position, nodes: u64) -> Self {
        let mut scores = [0; 4];
        for army in position.living().iter().filter(|_| !position.is_over()) {
            let transpositions = Transpositions::for_nodes(nodes / 8);
            let mut search = Search::new(&position, army, Limit::nodes(nodes / 8), &transpositions);
            let glance = search.glance();
            let score = (0..MAX_DEPTH).map_while(|depth| search.score_root(depth).ok()).last().unwrap_or(glance);
            scores[army.index()] = tempered(&position, glance, score);
        }
        Self { position, scores }
    }

    /// The chance that an army's side wins.
    fn chance(&self, army: Army) -> f32 {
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

    /// The chance of an army's side, were its score another. What it loses, the other sides gain between them.
    fn chance_with(&self, army: Army, score: i32) -> f32 {
        let (side, rivals) = (self.position.side(army), captains(&self.position).len() as i32 - 1);
        let change = score - self.scores[army.index()];
        let shift = |other| if side.contains(other) { change } else { -change / rivals };
        Self { scores: Army::ALL.map(|other| self.scores[other.index()] + shift(other)), ..*self }.chance(army)
    }
}

/// The best move and a worse one that was played, searched to the same depth, so that seeing further is no blunder.
struct Comparison {
    better: Action,
    /// Of the better move and of the played one.
    scores: [i32; 2],
}

impl Comparison {
    fn of(position: &Position, played: Action, nodes: u64) -> Option<Self> {
        let (Turn::Army(army), Action::Move { .. }) = (position.turn(), played) else { return None };
        let transpositions = Transpositions::for_nodes(nodes / 2);
        let mut search = Search::new(position, army, Limit::nodes(nodes / 2), &transpositions);
        let mut candidates = Vec::new();
        position.for_each_action(|action| candidates.push(Candidate { action, bias: 0 }));
        search.order(&mut candidates);
        let compare = |depth| {
            let best = search.rank_at(&mut candidates, depth).ok()?;
            Some((candidates.first()?.action, [best, search.score_move(played, depth).ok()?]))
        };
        let (better, scores) = (1..=MAX_DEPTH).map_while(compare).last()?;
        (better != played)
            .then(|| Self { better, scores: scores.map(|score| tempered(position, search.glance(), score)) })
    }

    fn much_better_move(self, outlook: &Outlook, army: Army) -> Option<(Action, Swing)> {
        let [before, after] = self.scores.map(|score| outlook.chance_with(army, score));
        (before - after >= TURNING).then_some((self.better, Swing { army, before, after }))
    }
}

/// Names the army that a landing cost most, or if it ate nothing, the one whose chance it changed most.
fn luck(before: &Outlook, after: &Outlook) -> Option<TurningPoint> {
    let change = |army| after.chance(army) - before.chance(army);
    let (before, after) = (&before.position, &after.position);
    let victims = before.living().iter().filter(|&army| before.pieces_of(army) != after.pieces_of(army));
    if let Some(victim) = victims.min_by(|&a, &b| change(a).total_cmp(&change(b))) {
        // At a round limit the outscored fall whatever he eats, so there only their chance counts.
        let was_felled = !after.living().contains(victim) && before.rounds_left() != Some(1);
        return (change(victim) <= -TURNING || was_felled).then_some(TurningPoint::BadLuck(victim));
    }
    // With nothing eaten, only a line opened or closed can matter. Lesser swings are the search's own noise.
    let checked = before.living().iter().filter(|&army| before.is_in_check(army) != after.is_in_check(army));
    let army = checked.max_by(|&a, &b| change(a).abs().total_cmp(&change(b).abs()))?;
    match change(army) {
        gained if gained >= TURNING => Some(TurningPoint::GoodLuck(army)),
        gained if gained <= -TURNING => Some(TurningPoint::BadLuck(army)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_number_of_threads_changes_nothing() {
        let actions = ["h2h4", "b8d8", "h14h12", "n8l8", "@e5", "i1l7", "a7e9"].map(|action| action.parse().unwrap());
        let on =
            |threads| analyse_on(threads, &Position::four_players(), &actions, 2000, |_| ControlFlow::Continue(()));
        assert_eq!(on(1).len(), actions.len());
        assert_eq!(on(1), on(3));
    }
}
