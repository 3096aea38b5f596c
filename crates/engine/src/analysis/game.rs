//! Each army's prospects through a played game, and the actions on which they turned.

use std::ops::ControlFlow;

use rlyeh_rules::{Action, Army, Position, Turn};

use super::assessment::{Assessment, Swing, TURNING, TurningPoint};
use super::blunder::Blunder;
use super::outlook::Outlook;
use crate::Limit;
use crate::cores::{all_cores, in_order};
use crate::evaluation::Evaluator;
use crate::sides::captains;

/// Assesses each action of a game, searching up to about `nodes` positions for each, and far fewer for most. The same
/// game always gives the same list.
///
/// It uses every core that no computer player needs. `go_on` is given the list as it grows, still without weights. The
/// list stops short when that breaks, or at an illegal action.
pub fn analyse_within(
    start: &Position,
    actions: &[Action],
    nodes: u64,
    go_on: impl FnMut(&[Assessment]) -> ControlFlow<()>,
) -> Vec<Assessment> {
    analyse_on(all_cores(), start, actions, nodes, go_on)
}

/// No search sees another's work, so the number of threads changes nothing.
fn analyse_on(
    threads: usize,
    start: &Position,
    actions: &[Action],
    nodes: u64,
    mut go_on: impl FnMut(&[Assessment]) -> ControlFlow<()>,
) -> Vec<Assessment> {
    let play = |position: &mut Position, &action| position.try_play(action).ok().inspect(|next| *position = *next);
    let positions: Vec<Position> = std::iter::once(*start).chain(actions.iter().scan(*start, play)).collect();
    let study = |index: usize| {
        let (position, action) = (positions[index], actions.get(index).filter(|_| index + 1 < positions.len()));
        let evaluator = Evaluator::new(&position, Army::South);
        let outlook = Outlook::of(position, &evaluator, Limit::nodes(nodes / 40), Some(1));
        (outlook, action.and_then(|&action| Blunder::of(&outlook, &evaluator, action, nodes)))
    };
    let (mut assessments, mut last) = (Vec::new(), None);
    in_order(threads, positions.len(), study, |(after, next_blunder)| {
        if let Some((before, blunder)) = last.replace((after, next_blunder)) {
            assessments.push(assess(&before, actions[assessments.len()], blunder, &after));
        }
        go_on(&assessments)
    });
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

fn assess(before: &Outlook, action: Action, blunder: Option<Blunder>, after: &Outlook) -> Assessment {
    let swing_of = |army| Swing { army, before: before.chance(army), after: after.chance(army) };
    // A mover that had no better move has lost nothing by it: the search has only seen further.
    let is_mover = |side| match (action, before.position.turn()) {
        (Action::Move { .. }, Turn::Army(mover)) => before.position.side(side).contains(mover),
        _ => false,
    };
    let swings = captains(&before.position)
        .iter()
        .filter(|&side| !is_mover(side))
        .map(swing_of)
        .filter(|swing| swing.after < swing.before);
    let swing = swings.max_by(|a, b| (a.before - a.after).total_cmp(&(b.before - b.after)));
    let turn = if matches!(action, Action::Landing(_)) { luck(before, after) } else { None };
    let plain = Assessment { prospects: after.prospects(), turn, better: None, swing, weight: 0.0, explanation: None };
    let Some(Blunder { better, swing, explanation }) = blunder else { return plain };
    Assessment {
        turn: Some(TurningPoint::Blunder(swing.army)),
        better: Some(better.to_string()),
        swing: Some(swing),
        explanation: Some(explanation),
        ..plain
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
