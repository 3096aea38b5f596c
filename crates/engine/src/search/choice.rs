//! One army's choice among its moves: all of them while depth is left, and after that its captures.

use rlyeh_rules::{Action, Army, Kind, Position};

use super::aims::Aims;
use super::node::{Node, Window};
use super::ordering::{Listed, MoveCode, Scene};
use super::transpositions::Finding;
use super::tree::{Search, reduction};
use crate::evaluation::{DECIDED, Evaluator, Survey, WIN};
use crate::limit::Spent;
use crate::sides::enemies;
use crate::worth::worth;

/// How many captures deep the search goes, past its depth.
pub(super) const QUIESCENCE: i32 = 8;
/// More than a move is likely to add to the evaluation, beyond what it takes.
pub(super) const MARGIN: i32 = 150;

/// A mover that is this far ahead for each turn left needs no search.
const LEAD_A_TURN: i32 = 100;

/// The most that a quiet move is likely to lead to.
pub(super) fn hope(standing: i32, depth: i32) -> i32 {
    standing + 60 + 90 * depth
}

/// Whether the mover is in check, or its partner's king is attacked by the army that moves between them.
fn must_answer(position: &Position, survey: &Survey, mover: Army) -> bool {
    let [next, partner] = [1, 2].map(|later| (mover.index() + later) % 4);
    survey.kings[mover.index()].is_in_check()
        || position.house_rules().teams() && !survey.kings[partner].checkers.of(Army::ALL[next]).is_none()
}

impl Search<'_> {
    /// The best score that `mover` can reach, from its side. The `survey` is given if there is one already.
    pub(super) fn choose(
        &mut self,
        position: &Position,
        mover: Army,
        survey: Option<&Survey>,
        node: Node,
        window: Window,
    ) -> Result<i32, Spent> {
        self.meter.tick()?;
        self.lines.clear(node.ply);
        let key = Self::key(position, node);
        let known = self.transpositions.get(key, node.ply);
        if let Some(finding) =
            known.filter(|finding| finding.settles(node.depth.max(-1), window) && !self.lines.wants(window))
        {
            return Ok(finding.score);
        }
        let mut fresh;
        let survey = match survey {
            Some(survey) => survey,
            None => {
                fresh = Survey::blank(position);
                self.evaluator.survey(position, &mut fresh);
                &fresh
            }
        };
        let turn = Choice {
            position,
            survey,
            mover,
            sign: if self.evaluator.is_friend(mover) { 1 } else { -1 },
            favourite: known.map_or(MoveCode::NONE, |finding| finding.best),
            must_answer: must_answer(position, survey, mover),
            node,
        };
        let (score, best) = if node.depth > 0 || turn.must_answer {
            self.choose_any(&turn, window)?
        } else {
            self.choose_forcing(&turn, window)?
        };
        self.transpositions.put(key, node.ply, Finding::new(score, best, node.depth.max(-1), window));
        Ok(score)
    }

    /// The mover may also stand as it is.
    fn choose_forcing(&mut self, turn: &Choice, mut window: Window) -> Result<(i32, MoveCode), Spent> {
        let &Choice { position, survey, mover, sign, node, .. } = turn;
        let standing = turn.standing();
        let mut best = (standing, MoveCode::NONE);
        if standing >= window.beta || node.depth <= -QUIESCENCE {
            return Ok(best);
        }
        let enemies = enemies(position, mover);
        let can_check = |enemy: &Army| !survey.kings[enemy.index()].safe_checks.of(mover).is_none();
        let checked =
            enemies.iter().find(can_check).filter(|_| node.depth == 0 && enemies.len() == 1 && self.follows_checks);
        let prize = survey.prizes[mover.index()].into_iter().max().unwrap_or(0);
        let least_gain = (window.alpha - standing - MARGIN).max(0);
        if prize <= least_gain && checked.is_none() && !survey.promoting.contains(mover) {
            return Ok((
                if prize > 0 { standing.max(window.alpha.min(standing + prize + MARGIN)) } else { standing },
                best.1,
            ));
        }
        let mut aims = Aims::NONE;
        checked.into_iter().for_each(|enemy| aims.add_king(position, survey, enemy));
        let first = self.moves.len();
        self.moves.list(position, &turn.scene(&self.evaluator, &aims, false), |listed| {
            let is_minor_promotion =
                matches!(listed.action, Action::Move { promotion: Some(kind), .. } if kind != Kind::Queen);
            listed.is_sound()
                && (listed.gain > least_gain || listed.checks)
                && !is_minor_promotion
                && !turn.spares(listed)
        });
        for index in first..self.moves.len() {
            window.alpha = window.alpha.max(best.0);
            let listed = self.moves.pick(index);
            let child = position.play_unchecked(listed.action);
            let score = self.try_move(&child, sign, node.child(node.depth - 1), None, window)?;
            if score > best.0 {
                best = (score, listed.code);
                self.lines.note(node.ply, listed.action);
            }
            if score >= window.beta {
                break;
            }
        }
        self.moves.truncate(first);
        Ok(best)
    }

    /// A score good enough that no move need be tried, if the mover is that far ahead.
    fn lead_that_holds(&mut self, turn: &Choice, window: Window) -> Result<Option<i32>, Spent> {
        let &Choice { position, survey, mover, sign, node, .. } = turn;
        let standing = turn.standing();
        if turn.must_answer || !window.is_probe() || standing < window.beta || window.beta.abs() > DECIDED {
            return Ok(None);
        }
        // To a small army, having to move may be the harm.
        if survey.material[mover.index()] <= worth(Kind::Rook) {
            return Ok(None);
        }
        if node.depth <= 4 && standing - LEAD_A_TURN * node.depth >= window.beta {
            return Ok(Some(standing));
        }
        if node.depth >= 2 {
            let depth = (node.depth - 4 - node.depth / 4).max(0);
            let score = self.try_move(&position.with_turn_skipped(), sign, node.child(depth), None, window)?;
            return Ok((score >= window.beta).then_some(score.min(standing)));
        }
        Ok(None)
    }

    fn choose_any(&mut self, turn: &Choice, mut window: Window) -> Result<(i32, MoveCode), Spent> {
        let &Choice { position, survey, mover, sign, must_answer, node, .. } = turn;
        if let Some(score) = self.lead_that_holds(turn, window)? {
            return Ok((score, turn.favourite));
        }
        let (depth, is_probe) = (node.depth, window.is_probe());
        let hope = hope(turn.standing(), depth);
        let wants_quiet_moves = must_answer || hope > window.alpha;
        let (mut aims, enemies) = (Aims::NONE, enemies(position, mover));
        for enemy in enemies.iter().filter(|_| !must_answer) {
            aims.add_king(position, survey, enemy);
            if wants_quiet_moves && enemies.len() == 1 {
                aims.add_pieces(position, survey, enemy);
            }
        }
        let first = self.moves.len();
        self.moves
            .list(position, &turn.scene(&self.evaluator, &aims, wants_quiet_moves), |listed| !turn.spares(listed));

        let is_extended = must_answer && depth >= 0 && node.ply < self.last_extension;
        let child_node = node.child(if is_extended { depth } else { depth - 1 });
        let most_quiet_moves = (4 + 3 * depth * depth) * if is_probe { 1 } else { 2 };
        let mut best = (if wants_quiet_moves { -WIN } else { hope }, MoveCode::NONE);
        let mut quiet_moves = 0;
        for index in first..self.moves.len() {
            window.alpha = window.alpha.max(best.0);
            let listed = self.moves.pick(index);
            if best.0 > -DECIDED {
                if listed.is_quiet() && quiet_moves >= if depth > 0 { most_quiet_moves } else { 2 } {
                    break;
                }
                if listed.loss - listed.gain > worth(Kind::Pawn) * depth.max(0).pow(2) && !listed.uncovers {
                    continue;
                }
            }
            quiet_moves += i32::from(listed.is_quiet());
            let is_late = (listed.is_quiet() || !listed.is_sound()) && !must_answer;
            let less =
                if is_late { reduction(depth, (index - first) as i32 / if is_probe { 1 } else { 2 }) } else { 0 };
            let child = position.play_unchecked(listed.action);
            let score = self.try_move(&child, sign, child_node, (index > first).then_some(less), window)?;
            if score > best.0 {
                best = (score, listed.code);
                self.lines.note(node.ply, listed.action);
            }
            if score >= window.beta {
                self.moves.reward(first..=index, depth, node.ply);
                break;
            }
        }
        self.moves.truncate(first);
        Ok(if best.0 == -WIN { (turn.standing(), best.1) } else { best })
    }
}

struct Choice<'a> {
    position: &'a Position,
    survey: &'a Survey,
    mover: Army,
    /// 1 for the searching army's side, and -1 for its enemy's.
    sign: i32,
    favourite: MoveCode,
    must_answer: bool,
    node: Node,
}

impl<'a> Choice<'a> {
    fn standing(&self) -> i32 {
        self.sign * self.survey.score
    }

    fn spares(&self, listed: &Listed) -> bool {
        !self.must_answer && self.node.round.is_some_and(|round| round.spares(listed))
    }

    fn scene(&self, evaluator: &'a Evaluator, aims: &'a Aims, wants_quiet_moves: bool) -> Scene<'a> {
        Scene { evaluator, survey: self.survey, aims, favourite: self.favourite, ply: self.node.ply, wants_quiet_moves }
    }
}
