//! Deepens from the root, and hands each position to whoever chooses there.

use std::cmp::Reverse;

use rlyeh_rules::{Action, Army, Position, Square, Turn};

use super::lines::Lines;
use super::node::{MAX_PLY, Node, Round, Window};
use super::ordering::Moves;
use super::transpositions::Transpositions;
use crate::evaluation::{DECIDED, Evaluator, WIN};
use crate::limit::{Limit, Meter, Spent};
use crate::worth::gain;

pub(crate) const MAX_DEPTH: i32 = 40;

/// A move at the root, and what is added to its score, such as a weaker player's misjudgement.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub action: Action,
    pub bias: i32,
}

pub(crate) struct Search<'a> {
    pub(super) evaluator: Evaluator,
    root: Position,
    pub(super) meter: Meter<'a>,
    pub(super) transpositions: &'a Transpositions,
    pub(super) moves: Moves,
    pub(super) lines: Lines,
    /// Checks lengthen a line only up to this ply.
    pub(super) last_extension: i32,
    /// Whether checks are followed past the depth, as captures always are.
    pub follows_checks: bool,
}

/// Cthulhu nearly always leaves his square, and opens the lines through it. On a pillar he neither blocks nor eats, so
/// the search sends him to one. The evaluation charges each piece for what he may eat.
pub(crate) fn harmless_landing(position: &Position) -> Action {
    const PILLAR: Square = Square::new(5, 5).unwrap();
    let square = position.cthulhu();
    Action::Landing(if square.is_pillar() { square } else { PILLAR })
}

pub(super) fn with_cthulhu_gone(position: &Position) -> Position {
    position.play_unchecked(harmless_landing(position))
}

/// How many turns less a move is first searched for, when so many that looked better have failed.
pub(super) fn reduction(depth: i32, tried: i32) -> i32 {
    if depth < 2 || tried < 2 { 0 } else { ((depth.ilog2() * tried.ilog2()).cast_signed() * 2 / 5).min(depth - 1) }
}

impl<'a> Search<'a> {
    pub fn new(root: &Position, army: Army, limit: Limit<'a>, transpositions: &'a Transpositions) -> Self {
        Self { lines: Lines::default(), ..Self::with(Evaluator::new(root, army), root, limit, transpositions) }
    }

    /// One that keeps its [`line`](Self::line).
    pub fn with(evaluator: Evaluator, root: &Position, limit: Limit<'a>, transpositions: &'a Transpositions) -> Self {
        let meter = Meter::start(limit);
        Self {
            root: *root,
            evaluator,
            meter,
            transpositions,
            moves: Moves::new(),
            lines: Lines::kept(),
            last_extension: 0,
            follows_checks: true,
        }
    }

    pub fn nodes_left(&self) -> u64 {
        self.meter.nodes_left()
    }

    /// In place of the positions that are left.
    pub fn allow(&mut self, nodes: u64) {
        self.meter.allow(nodes);
    }

    /// Sorts by how each move looks with no search.
    pub fn order(&self, candidates: &mut [Candidate]) {
        candidates.sort_by_cached_key(|&Candidate { action, bias }| {
            let child = self.root.play_unchecked(action);
            Reverse(bias + self.outcome(&child, 1).unwrap_or_else(|| self.evaluator.glance(&child)))
        });
    }

    /// Deepens until the limit is reached, and leaves the best candidate first.
    pub fn rank(&mut self, candidates: &mut [Candidate], depths: impl IntoIterator<Item = i32>) {
        if candidates.len() < 2 {
            return;
        }
        // The evaluation sees only where a line ends, so a deep search would linger in Cthulhu's way on the road there.
        for candidate in candidates.iter_mut() {
            candidate.bias -= self.evaluator.peril(&self.root.play_unchecked(candidate.action));
        }
        self.order(candidates);
        for depth in depths {
            if !self.rank_at(candidates, depth).is_ok_and(|score| score.abs() < DECIDED) {
                break;
            }
        }
    }

    /// Leaves the best candidate first, also if it is cut short, and gives its score.
    pub fn rank_at(&mut self, candidates: &mut [Candidate], depth: i32) -> Result<i32, Spent> {
        self.rank_above(candidates, depth, -WIN)
    }

    /// The same among those that score above `floor`, which it gives if there are none.
    pub fn rank_above(&mut self, candidates: &mut [Candidate], depth: i32, floor: i32) -> Result<i32, Spent> {
        let mut best = floor;
        for index in 0..candidates.len() {
            let Candidate { action, bias } = candidates[index];
            let is_quiet = gain(&self.root, action) == 0 && depth > 2;
            let less = if is_quiet { reduction(depth - 1, index as i32 / 2) } else { 0 };
            // No bias may put a slow mate before a quick one.
            let alpha = if best.abs() > DECIDED { best } else { best - bias };
            match self.try_candidate(action, depth, (index > 0 || floor > -WIN).then_some(less), alpha) {
                Ok(score) if score > alpha => {
                    best = if score.abs() > DECIDED { score } else { score + bias };
                    self.lines.note(0, action);
                    candidates[..=index].rotate_right(1);
                }
                Ok(_) => {}
                Err(spent) => {
                    // A move not yet looked at is better than one known to lose.
                    if best < -DECIDED {
                        candidates[..=index].rotate_right(1);
                    }
                    return Err(spent);
                }
            }
        }
        Ok(best)
    }

    fn try_candidate(&mut self, action: Action, depth: i32, less: Option<i32>, alpha: i32) -> Result<i32, Spent> {
        let (child, root) = (self.root.play_unchecked(action), self.start(depth));
        self.try_move(&child, 1, root.child(depth - 1), less, Window { alpha, beta: WIN })
    }

    fn start(&mut self, depth: i32) -> Node {
        self.moves.truncate(0);
        self.last_extension = if self.follows_checks { 2 * depth + 2 } else { 0 };
        Node { depth, ply: 0, round: None }
    }

    /// The score of one move at the root.
    pub fn score_move(&mut self, action: Action, depth: i32) -> Result<i32, Spent> {
        self.try_candidate(action, depth, None, -WIN).inspect(|_| self.lines.note(0, action))
    }

    /// The score of the root, whoever is to act there.
    pub fn score_root(&mut self, depth: i32) -> Result<i32, Spent> {
        let root = self.start(depth);
        self.score(&self.root.clone(), root, Window::ALL)
    }

    /// The moves that led to the last score of the root, or of a move there.
    pub fn line(&self) -> Vec<Action> {
        self.lines.best()
    }

    /// The score of the root with no search at all.
    pub fn glance(&self) -> i32 {
        self.outcome(&self.root, 0).unwrap_or_else(|| self.evaluator.glance(&self.root))
    }

    fn outcome(&self, position: &Position, ply: i32) -> Option<i32> {
        if !position.living().contains(self.evaluator.army) {
            Some(ply - WIN)
        } else if position.turn() == Turn::Cthulhu && position.rounds_left() == Some(1) {
            Some(self.evaluator.last_score(position))
        } else {
            position.is_over().then(|| if position.winner().is_some() { WIN - ply } else { 0 })
        }
    }

    /// The army's score of any position.
    fn score(&mut self, position: &Position, node: Node, window: Window) -> Result<i32, Spent> {
        self.lines.clear(node.ply);
        if let Some(score) = self.outcome(position, node.ply) {
            return Ok(score);
        }
        let has_two_sides = position.living().len() == 2 || position.house_rules().teams();
        match position.turn() {
            _ if node.ply >= MAX_PLY => Ok(self.evaluator.glance(position)),
            Turn::Army(army) if self.evaluator.is_friend(army) => self.choose(position, army, None, node, window),
            Turn::Army(enemy) if has_two_sides && node.round.is_none() => {
                Ok(-self.choose(position, enemy, None, node, window.times(-1))?)
            }
            Turn::Army(_) => Ok(-self.strike(position, node, window.times(-1))?),
            _ => self.score(&with_cthulhu_gone(position), node, window),
        }
    }

    /// The score of the position after a move, for the side that `sign` stands for. A move that is expected to fail is
    /// only probed at first, and for so many turns `less`.
    pub(super) fn try_move(
        &mut self,
        child: &Position,
        sign: i32,
        node: Node,
        less: Option<i32>,
        window: Window,
    ) -> Result<i32, Spent> {
        let mut score_at =
            |depth, window: Window| Ok(sign * self.score(child, Node { depth, ..node }, window.times(sign))?);
        if let Some(less) = less {
            let probe = Window::just_above(window.alpha);
            let mut score = score_at(node.depth - less, probe)?;
            if score > window.alpha && less > 0 {
                score = score_at(node.depth, probe)?;
            }
            if score <= window.alpha || score >= window.beta {
                return Ok(score);
            }
        }
        score_at(node.depth, window)
    }

    /// The round tells positions apart only where a rule depends on it.
    pub(super) fn key(position: &Position, node: Node) -> u64 {
        let rounds = position.rounds_left().map_or(position.is_truce().into(), u64::from);
        position.fingerprint() ^ (node.round.map_or(0, Round::code) << 10 | rounds).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}
