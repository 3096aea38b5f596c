//! Changes to the actions that come from the host: which are allowed, and how far a takeback goes.

use rlyeh_game::{Ledger, Way};
use rlyeh_log::Coded;
use rlyeh_protocol::Op;
use rlyeh_rules::{Action, Army, Roll};
use rlyeh_wording::{Code, Fault, Message, fault};

use crate::board_link::BoardKind;
use crate::command::Crossing;
use crate::draws;
use crate::requests::{Change, MOST_ADDED};

/// The number of actions that one step back keeps. A stay by the dice goes with the move before it, since nothing
/// could be done in between.
fn one_step_back(ledger: &Ledger) -> Option<usize> {
    let (last, before) = ledger.game().plies.split_last()?;
    let rolled = last.throw.is_some_and(|throw| throw.roll.is_some());
    let stayed = last.action == Action::Landing(ledger.state().position_after(before.len()).cthulhu());
    Some(before.len().saturating_sub(usize::from(rolled && stayed)))
}

/// The number of actions before the last thing that a person did. A computer would at once play its move again,
/// and simulated hands would land Cthulhu again.
pub(crate) fn back_to_a_person(ledger: &Ledger, board: BoardKind) -> Option<usize> {
    let plies = &ledger.game().plies;
    let is_computers = |index: usize| {
        let army = if let Action::Flag(army) = plies[index].action { Some(army) } else { ledger.mover(index) };
        army.is_some_and(|army| ledger.details().seats[army.index()].is_computer())
    };
    let is_rolled = |index: usize| plies[index].throw.is_some_and(|throw| throw.roll.is_some());
    let last = (0..plies.len()).rfind(|&index| !is_computers(index) && !is_rolled(index));
    last.filter(|last| (last + 1..plies.len()).any(|later| is_computers(later) || board == BoardKind::Virtual))
        .or_else(|| one_step_back(ledger))
}

pub(crate) fn undo(ledger: &Ledger, crossing: Crossing) -> Result<Change, Fault> {
    let keep =
        back_to_a_person(ledger, BoardKind::Real).ok_or_else(|| fault!(NothingToUndo, "refused.nothing-to-undo"))?;
    line(ledger, keep, Vec::new(), crossing)
}

/// Replaces one action, and keeps those after it.
pub(crate) fn correction(ledger: &Ledger, index: usize, action: Action, crossing: Crossing) -> Result<Change, Fault> {
    let later = ledger.game().actions().skip(index.saturating_add(1));
    line(ledger, index, [action].into_iter().chain(later).collect(), crossing)
}

pub(crate) fn line(ledger: &Ledger, keep: usize, add: Vec<Action>, crossing: Crossing) -> Result<Change, Fault> {
    let length = ledger.game().plies.len();
    if keep > length {
        return Err(fault!(BadInput, "stored.too-few-actions", count = length));
    }
    let mut position = ledger.state().position_after(keep);
    for &action in &add {
        if let (Action::Landing(square), Some((roll, way))) = (action, ledger.rolls().of_round(position.round()))
            && way.is_electronic()
            && square != roll.square()
        {
            return Err(fault!(AlreadyRolled, "refused.dice-gave", round = position.round(), square = roll.square()));
        }
        position = position
            .try_play(action)
            .map_err(|why| fault!(Illegal, "illegal.action", action = action, why = Message::from(why)))?;
    }
    if crossing == Crossing::AskFirst && ledger.rolls().are_crossed_by(keep) {
        return Err(fault!(ConfirmRoll, "refused.confirm-roll"));
    }
    if add.len() > MOST_ADDED {
        return Err(fault!(BadInput, "input.correction", most = MOST_ADDED));
    }
    Ok(Change::Line { keep, add })
}

/// The round of a landing whose true dice are these, and the line that moves it to their square.
pub(crate) fn dice(ledger: &Ledger, index: usize, roll: Roll, crossing: Crossing) -> Result<(u32, Change), Fault> {
    let landing = ledger.game().plies.get(index).filter(|ply| matches!(ply.action, Action::Landing(_)));
    let landing = landing.ok_or_else(|| fault!(BadInput, "input.no-landing", index = index))?;
    let round = ledger.state().position_after(index).round();
    let was_rolled = matches!(landing.throw.map(|throw| throw.way), Some(Way::Dice(way)) if way.is_electronic());
    if was_rolled || ledger.rolls().of_round(round).is_some_and(|(_, way)| way.is_electronic()) {
        return Err(fault!(AlreadyRolled, "refused.dice-stand", round = round));
    }
    let change = correction(ledger, index, Action::Landing(roll.square()), crossing)?;
    Ok((round, change))
}

pub(crate) fn redo(ledger: &Ledger) -> Result<Change, Fault> {
    match ledger.redo().len() {
        0 => Err(fault!(NothingToRedo, "refused.nothing-to-redo")),
        count => Ok(Change::Line { keep: ledger.game().plies.len() + count, add: Vec::new() }),
    }
}

pub(crate) fn declaration(ledger: &Ledger, action: Action) -> Result<Op, Fault> {
    if matches!(action, Action::Move { .. } | Action::Landing(_)) {
        return Err(fault!(BadInput, "input.declaration"));
    }
    ledger.position().check(action).map_err(|why| Code::Illegal.because(why))?;
    match draws::declining(ledger).filter(|_| action == Action::Draw) {
        Some(army) => Err(fault!(Refused, "refused.draw-declined", army = army)),
        None => Ok(Op::Declare(Coded(action))),
    }
}

pub(crate) fn offer(ledger: &Ledger, army: Army, stands: bool) -> Result<Op, Fault> {
    if ledger.details().seats[army.index()].is_computer() {
        return Err(fault!(Refused, "refused.computers-answer"));
    }
    // Whoever could resign can offer.
    ledger.position().check(Action::Resign(army)).map_err(|why| Code::Illegal.because(why))?;
    Ok(Op::Offer(Coded(army), stands))
}
