//! What the engine makes of one position, for somebody who is studying it.

use std::cmp::Reverse;

use rlyeh_rules::{Action, Army, Event, Piece, Position, Roll, Setup, Square, Turn};

use super::line::{playable, reply, wait};
use super::outlook::{Outlook, tempered};
use crate::Limit;
use crate::evaluation::{DECIDED, Evaluator};
use crate::search::{Candidate, MAX_DEPTH, Search, Transpositions};

const MOVES: usize = 3;
/// Enough to finish the first depth in all but the wildest positions.
const FIRST_DEPTH_NODES: u64 = 20_000;

/// The same position and number of `nodes` always give the same advice.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// How many turns ahead the moves were compared.
    pub depth: i32,
    /// Each army's chance, as in an [`Assessment`](crate::Assessment).
    pub prospects: [f32; 4],
    /// Up to three, the best first. Each has the chance that it leaves the mover's side, and a line that begins with it.
    pub moves: Vec<(f32, Vec<Action>)>,
    /// What each other army would take, or whom it would check, if it could move now. Each has the position with that
    /// army to move.
    pub threats: Vec<(Position, Action)>,
}

impl Advice {
    /// Searches about so many positions, or until `stop` says so.
    pub fn on(position: &Position, nodes: u64, stop: &dyn Fn() -> bool) -> Self {
        let evaluator = Evaluator::new(position, Army::South);
        let mut outlook = Outlook::of(*position, &evaluator, Limit::nodes(nodes / 12).or_when(stop), None);
        let (mut depth, mut moves, line_nodes) = (0, Vec::new(), (nodes / 20).min(2000));
        if let Turn::Army(army) = position.turn() {
            let best;
            (depth, best) = best_moves(position, evaluator.for_army(position, army), nodes, stop);
            outlook = best.first().map_or(outlook, |&(score, _)| outlook.with_score(army, score));
            let chance = |score| outlook.with_score(army, score).chance(army);
            let line = |moves: Vec<Action>| playable(position, &evaluator, &moves, line_nodes);
            moves = best.into_iter().map(|(score, moves)| (chance(score), line(moves))).collect();
        }
        Self {
            depth,
            prospects: outlook.prospects(),
            moves,
            threats: threats(position, &evaluator, (nodes / 4).min(5000)),
        }
    }
}

/// The depth that was reached, and the best moves there with their scores and lines.
fn best_moves(
    position: &Position,
    evaluator: Evaluator,
    nodes: u64,
    stop: &dyn Fn() -> bool,
) -> (i32, Vec<(i32, Vec<Action>)>) {
    let (transpositions, peril, mut candidates) = (Transpositions::for_nodes(nodes), evaluator.peril(position), vec![]);
    position.for_each_action(|action| {
        candidates.push(Candidate { action, bias: peril - evaluator.peril(&position.play_unchecked(action)) });
    });
    let limit = Limit::nodes(FIRST_DEPTH_NODES).or_when(stop);
    let mut search = Search::with(evaluator, position, limit, &transpositions);
    search.order(&mut candidates);
    let glance = search.glance();
    let mut best = (0, candidates.iter().take(MOVES).map(|it| (glance, vec![it.action])).collect::<Vec<_>>());
    for depth in 1..=MAX_DEPTH {
        let places = 0..candidates.len().min(MOVES);
        let next = |place| Some((search.rank_at(&mut candidates[place..], depth).ok()?, search.line()));
        let Some(found) = places.map(next).collect() else { break };
        best = (depth, found);
        if best.1.iter().all(|(score, _)| score.abs() > DECIDED) {
            break;
        } else if depth == 1 {
            search.allow(nodes);
        }
    }
    best.1.sort_by_key(|&(score, _)| Reverse(score));
    best.1.iter_mut().for_each(|(score, _)| *score = tempered(position, glance, *score));
    best
}

fn threats(start: &Position, evaluator: &Evaluator, nodes: u64) -> Vec<(Position, Action)> {
    let turns = std::iter::successors(wait(start), wait).take(start.living().len());
    let threat = |position: Position| {
        let Turn::Army(army) = position.turn() else { return None };
        let action = reply(&position, evaluator, army, nodes)?;
        let (after, gains) = (position.play_unchecked(action), crate::worth::gain(&position, action) > 0);
        let checks = position
            .living()
            .iter()
            .any(|it| !after.living().contains(it) || !(after.checkers(it) - position.checkers(it)).is_empty());
        (gains || checks).then_some((position, action))
    };
    turns.take_while(|position| position.turn() != start.turn()).filter_map(threat).collect()
}

/// Each piece that Cthulhu could eat if he landed on the pieces as they stand, with the chance of that landing. A
/// temple's holder is listed for its destroyer's square too. Ruins are left out.
pub fn meals(position: &Position) -> Vec<(Square, Piece, f64)> {
    let waiting = Position::try_from(&Setup { turn: Turn::Cthulhu, ..Setup::from(position) });
    let (Some(waiting), mut meals) = (waiting.ok().filter(|_| !position.is_over()), Vec::new()) else { return vec![] };
    for landing in Roll::landings() {
        let chance = f64::from(Roll::ways_to(landing)) / f64::from(Roll::OUTCOMES);
        let _ = waiting.play_observed(Action::Landing(landing), &mut |event| match event {
            Event::Removed(_, Piece::Soldier(army, _)) if !position.living().contains(army) => {}
            Event::Removed(square, piece) => meals.push((square, piece, chance)),
            _ => {}
        });
    }
    meals
}
