//! Lines that can really be played. In the search's own, enemies pass and Cthulhu does not land.

use std::cmp::Reverse;

use rlyeh_rules::{Action, Army, ArmySet, Kind, Position, Turn};

use crate::Limit;
use crate::evaluation::Evaluator;
use crate::search::{MAX_DEPTH, Search, Transpositions, harmless_landing};
use crate::worth::{gain, kind_at};

/// How many quiet moves are tried in place of a pass.
const WAITING_MOVES: usize = 16;

/// The move that an army picks for its own sake, if so many positions are enough to tell.
pub(super) fn reply(position: &Position, evaluator: &Evaluator, army: Army, nodes: u64) -> Option<Action> {
    let transpositions = Transpositions::for_nodes(nodes);
    let mut search = Search::with(evaluator.for_army(position, army), position, Limit::nodes(nodes), &transpositions);
    (1..MAX_DEPTH).map_while(|depth| search.score_root(depth).ok().and_then(|_| search.line().first().copied())).last()
}

/// The position if whoever is to act passed, or landed where he does no harm.
pub(super) fn wait(position: &Position) -> Option<Position> {
    match position.turn() {
        Turn::Army(_) => Some(position.with_turn_skipped()),
        Turn::Cthulhu => Some(position.play_unchecked(harmless_landing(position))),
        Turn::Over => None,
    }
}

fn is_turn_for(position: &Position, action: Action) -> bool {
    matches!(action, Action::Move { from, .. } if position.commander(from).map(Turn::Army) == Some(position.turn()))
}

/// What some moves take and who is left a round later, if everybody else passes and they can be played.
fn upshot(start: Position, moves: &[Action]) -> Option<(i32, ArmySet)> {
    let round = |position: Position| std::iter::successors(Some(position), wait).take(Army::ALL.len() + 1);
    let (taken, end) = moves.iter().try_fold((0, start), |(taken, position), &action| {
        let turn = round(position).find(|turn| is_turn_for(turn, action))?;
        Some((taken + gain(&turn, action), turn.try_play(action).ok()?))
    })?;
    Some((taken, round(end).last()?.living()))
}

/// A move in place of a pass, which leaves the rest of the line as it was if any does.
fn waiting_move(position: &Position, evaluator: &Evaluator, army: Army, rest: &[Action], nodes: u64) -> Option<Action> {
    let mut quiet = Vec::new();
    position.for_each_action(|action| quiet.push(action));
    quiet.sort_by_cached_key(|&action| {
        let Action::Move { from, to, .. } = action else { return Reverse(0) };
        let kind = kind_at(position, from).unwrap_or(Kind::Rook);
        let is_eventful = gain(position, action) > 0 || !position.attackers_after(action).is_empty();
        Reverse(evaluator.value(army, kind, to) - evaluator.value(army, kind, from) - 1000 * i32::from(is_eventful))
    });
    let own = if nodes > 0 { reply(position, evaluator, army, nodes) } else { None };
    let mut choices = own.into_iter().chain(quiet.into_iter().take(WAITING_MOVES)).peekable();
    let (first, wanted) = (*choices.peek()?, upshot(position.with_turn_skipped(), rest));
    choices.find(|&action| upshot(position.play_unchecked(action), rest) == wanted).or(Some(first))
}

/// Fills the gaps of a line that the search gave. With `nodes`, an army that passed there is asked for its own choice.
pub(super) fn playable(start: &Position, evaluator: &Evaluator, mut rest: &[Action], nodes: u64) -> Vec<Action> {
    let (mut line, mut position, mut waits) = (Vec::new(), *start, 0);
    // A mate comes only with its victim's turn.
    let is_unfinished = |position: &Position, rest: &[Action]| {
        !rest.is_empty() || upshot(*position, &[]) != Some((0, position.living()))
    };
    while waits <= Army::ALL.len() && is_unfinished(&position, rest) {
        waits += 1;
        let action = match position.turn() {
            _ if rest.first().is_some_and(|&next| is_turn_for(&position, next)) => {
                waits = 0;
                rest.split_off_first().copied()
            }
            Turn::Army(army) => waiting_move(&position, evaluator, army, rest, nodes),
            Turn::Cthulhu => Some(harmless_landing(&position)),
            Turn::Over => None,
        };
        let Some((action, after)) = action.and_then(|it| Some((it, position.try_play(it).ok()?))) else { break };
        line.push(action);
        position = after;
    }
    line
}
