//! The turns of several enemies between two of the army's own.
//!
//! Any of them may *strike*: take a piece of the army's, or check its king. So one may check and the next take a queen,
//! or mate. While depth is left, the first that acts may make a quiet move instead. The others pass. None gives up
//! material for another's sake, since each plays to win.

use rlyeh_rules::{Action, Army, Kind, Position, Turn};

use super::aims::Aims;
use super::choice::{MARGIN, QUIESCENCE, hope};
use super::node::{Licence, MAX_PLY, Node, Round, Window};
use super::ordering::{Listed, MoveCode, Scene};
use super::transpositions::Finding;
use super::tree::{Search, reduction, with_cthulhu_gone};
use crate::evaluation::{DECIDED, Survey, WIN};
use crate::limit::Spent;
use crate::sides::enemies;

/// Enemies that are this far ahead for each turn left need no search.
const LEAD_A_TURN: i32 = 80;

impl Round {
    pub fn spares(self, listed: &Listed) -> bool {
        matches!((listed.victim, listed.action), (Some(victim), Action::Move { to, .. }) if self.spared[victim.index()] == Some(to))
    }
}

/// The positions that the enemies have if all before them pass.
struct Seats {
    /// By army, with the round as it then stands.
    turns: [Option<(Position, Round)>; 4],
    /// Where passing leads, unless it stops at an enemy that is in check.
    end: Option<(Position, Round)>,
    /// Whether Cthulhu has opened a line on the way, which the survey does not know of.
    is_uncovered: bool,
}

impl Seats {
    #[inline(always)]
    fn walk(&mut self, start: &Position, survey: &Survey, us: Army, mut round: Round) {
        let mut position = *start;
        while position.living() == start.living() {
            match position.turn() {
                Turn::Army(enemy) if enemy != us => {
                    self.turns[enemy.index()] = Some((position, round));
                    if self.is_in_check(&position, survey, enemy) {
                        return;
                    }
                    round.spared[enemy.index()] = survey.exposed[enemy.index()];
                    position = position.with_turn_skipped();
                }
                Turn::Cthulhu if position.rounds_left() != Some(1) => {
                    self.is_uncovered = blocks_a_line(&position, survey, us);
                    position = with_cthulhu_gone(&position);
                }
                _ => break,
            }
        }
        self.end = Some((position, round));
    }

    fn is_in_check(&self, position: &Position, survey: &Survey, army: Army) -> bool {
        if self.is_uncovered { position.is_in_check(army) } else { survey.kings[army.index()].is_in_check() }
    }
}

fn blocks_a_line(position: &Position, survey: &Survey, us: Army) -> bool {
    let square = position.cthulhu();
    let forces = survey.cover.against(us, square).or(survey.cover.behind(us, square));
    !square.is_pillar() && forces.has_range()
}

impl Search<'_> {
    /// The best score that the enemies can reach, from their side.
    pub(super) fn strike(&mut self, position: &Position, node: Node, window: Window) -> Result<i32, Spent> {
        self.meter.tick()?;
        let key = Self::key(position, node);
        let known = self.transpositions.get(key, node.ply);
        if let Some(finding) =
            known.filter(|finding| finding.settles(node.depth.max(-2), window) && !self.lines.wants(window))
        {
            return Ok(finding.score);
        }
        let mut survey = Survey::blank(position);
        self.evaluator.survey(position, &mut survey);
        let favourite = known.map_or(MoveCode::NONE, |finding| finding.best);
        let (score, best) = self.choose_strike(position, &survey, favourite, node, window)?;
        self.transpositions.put(key, node.ply, Finding::new(score, best, node.depth.max(-2), window));
        Ok(score)
    }

    fn choose_strike(
        &mut self,
        position: &Position,
        survey: &Survey,
        favourite: MoveCode,
        node: Node,
        mut window: Window,
    ) -> Result<(i32, MoveCode), Spent> {
        let (us, standing) = (self.evaluator.army, -survey.score);
        let (enemies, king) = (enemies(position, us), &survey.kings[us.index()]);
        let licence = match node.depth {
            1.. => Licence::AnyMove,
            0 if self.follows_checks => Licence::ChecksAndCaptures,
            _ => Licence::Captures,
        };
        let round = node.round.unwrap_or(Round { licence, spared: [None; 4] });
        let (licence, depth) = (round.licence, node.depth + i32::from(node.round.is_some()));
        let is_calm = node.round.is_none() && enemies.iter().all(|enemy| !survey.kings[enemy.index()].is_in_check());
        let stands = is_calm && depth <= 0;
        let is_far_ahead = is_calm && window.is_probe() && depth <= 3 && standing - LEAD_A_TURN * depth >= window.beta;
        if stands && standing >= window.beta || is_far_ahead && depth > 0 || depth <= -QUIESCENCE {
            return Ok((standing, favourite));
        }

        let may_check = matches!(licence, Licence::AnyMove | Licence::ChecksAndCaptures);
        let least_gain = (window.alpha - standing - MARGIN).max(0);
        let has_strike = |enemy: Army| {
            licence == Licence::AnyMove
                || licence != Licence::Nothing
                    && (king.is_in_check()
                        || survey.prizes[enemy.index()][us.index()] > least_gain
                        || survey.cover.against(us, position.cthulhu()).of(enemy).has_range()
                        || may_check && !(king.checks.of(enemy).is_none() && king.foreign_shields.is_empty()))
        };
        if stands && !enemies.iter().any(has_strike) {
            return Ok((standing, MoveCode::NONE));
        }
        let mut seats = Seats { turns: [None; 4], end: None, is_uncovered: false };
        seats.walk(position, survey, us, round);

        let wants_quiet_moves = licence == Licence::AnyMove && hope(standing, depth) > window.alpha;
        let mut aims = Aims::NONE;
        if may_check && enemies.iter().any(has_strike) {
            aims.add_king(position, survey, us);
        }
        if wants_quiet_moves {
            aims.add_pieces(position, survey, us);
        }
        let first = self.moves.len();
        let mut checked = None;
        for enemy in enemies.iter() {
            let Some((turn, _)) = &seats.turns[enemy.index()] else { continue };
            let is_checked = seats.end.is_none() && turn.is_in_check(enemy);
            let wants_quiet_moves = wants_quiet_moves || is_checked;
            let scene =
                Scene { evaluator: &self.evaluator, survey, aims: &aims, favourite, ply: node.ply, wants_quiet_moves };
            if is_checked {
                checked = Some(enemy);
                self.moves.list(turn, &scene, |_| true);
            } else if has_strike(enemy) {
                self.moves.list(turn, &scene, |listed| {
                    let hits = listed.victim == Some(us) && (listed.gain > least_gain || king.is_in_check());
                    let promotes = matches!(listed.action, Action::Move { promotion: Some(Kind::Queen), .. });
                    listed.checks
                        || (hits || promotes || wants_quiet_moves) && (listed.is_sound() || king.is_in_check())
                });
            }
        }
        if seats.end.is_some() && !stands {
            self.moves.list_pass(us, favourite);
        }

        let most_quiet_moves = 4 + 4 * depth * depth;
        let mut best = (if stands { standing } else { -WIN }, MoveCode::NONE);
        let (mut quiet_moves, mut answers) = (0, 0);
        for index in first..self.moves.len() {
            window.alpha = window.alpha.max(best.0);
            let listed = self.moves.pick(index);
            let (next, probe) = (node.child(depth - 1), (index > first).then_some(0));
            let score = match (&seats.turns[listed.mover.index()], &seats.end) {
                (Some((turn, round)), _) => {
                    let after = |licence| Node { round: Some(Round { licence, ..*round }), ..next };
                    let rest = if licence == Licence::AnyMove { Licence::ChecksAndCaptures } else { licence };
                    if checked == Some(listed.mover) {
                        // An answer to a check is no choice, so it leaves the licence to the others.
                        answers += 1;
                        if answers > 2 + depth.max(0) || answers > 1 && !listed.is_sound() {
                            continue;
                        }
                        self.try_move(&turn.play_unchecked(listed.action), -1, after(licence), probe, window)?
                    } else if listed.is_sound() || king.is_in_check() {
                        quiet_moves += i32::from(listed.is_quiet());
                        if listed.is_quiet() && quiet_moves > most_quiet_moves {
                            if answers > 0 || checked.is_none() {
                                break;
                            }
                            continue;
                        }
                        let less = probe.map(|_| if listed.is_quiet() { reduction(depth, quiet_moves) } else { 0 });
                        self.try_move(&turn.play_unchecked(listed.action), -1, after(rest), less, window)?
                    } else {
                        // A check that costs the piece is worth it only if it mates with no help.
                        let (child, mate) = (turn.play_unchecked(listed.action), Window::just_above(DECIDED));
                        let node = Node { depth: next.depth.min(-1), ..after(Licence::Nothing) };
                        Some(self.try_move(&child, -1, node, None, mate)?)
                            .filter(|&score| score > DECIDED)
                            .unwrap_or(-WIN)
                    }
                }
                (None, Some((end, round))) => {
                    let next = Node { round: Some(*round), ..next };
                    let is_unchanged = !seats.is_uncovered && end.living() == position.living();
                    if is_unchanged && end.turn() == Turn::Army(us) && next.ply < MAX_PLY {
                        -self.choose(end, us, Some(survey), next, window.times(-1))?
                    } else {
                        self.try_move(end, -1, next, None, window)?
                    }
                }
                (None, None) => continue,
            };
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
        Ok(best)
    }
}
