//! Pieces go back in any order, so any earlier position of a line is a reading once the switches draw nearer to it.

use rlyeh_rules::{Square, SquareSet};

use crate::costs::Term;
use crate::reading::Reading;
use crate::step::Step;
use crate::successors::{Successors, exchanged, temples};
use crate::tree::NodeId;

/// Offers the takebacks that the change of a square is a part of. `reading` has absorbed that change.
pub(crate) fn offer_takebacks(successors: &mut Successors, reading: &Reading, square: Square) {
    let (evidence, head) = (successors.evidence, &successors.tree[reading.node]);
    // Every takeback puts a piece on a square that the line has left. And pieces that have yet to be brought to the
    // record may well stand as they did earlier in it.
    if (evidence.loose(head, reading) - head.occupied).is_empty() || evidence.facts.mending.is_some() {
        return;
    }
    let distance = |successors: &Successors, id| (evidence.wrong(&successors.tree[id]) - reading.standing).len();
    let (own_distance, depth) = (distance(successors, reading.node), head.depth);
    let (mut bill, mut arrivals, mut undone) = (reading.cost, temples(), reading.node);
    let mut untouched = SquareSet::EMPTY;
    evidence.charge(&mut bill, Term::TakesBack.after(evidence.since(reading.acted_at)));
    while let Some(earlier) = successors.tree.parent(undone) {
        let (step, node) = (&successors.tree[undone], &successors.tree[earlier]);
        match step.to() {
            // Hands cannot take back a resignation.
            None if !step.is_skip() => break,
            Some(to) if step.from != Some(to) => {
                let is_guess = reading.guesses.has(step.depth);
                evidence.charge_each(&mut bill, Term::TakesBackGuess, is_guess.into());
                arrivals.insert(to);
                let is_untouched =
                    evidence.switches.still_millis(to, evidence.now) >= evidence.since(step.made_at.get());
                untouched.set(to, is_untouched && !is_guess);
            }
            _ => {}
        }
        evidence.charge_each(&mut bill, Term::TakesBackRoll, (step.depth == evidence.facts.settled).into());
        let is_nearer = !evidence.wrong(node).contains(square) && distance(successors, earlier) <= own_distance;
        if is_nearer && !node.is_skip() && successors.can_afford(reading, bill, 0) {
            let mut back = returned(successors, reading, earlier, arrivals, untouched);
            back.cost = bill;
            evidence.charge(&mut back.cost, Term::TakesBackMore.counted(depth - node.depth - 1));
            successors.offer(back);
        }
        undone = earlier;
    }
    offer_mended_flaw(successors, reading, square);
}

/// Offers that a piece which moved illegally, or seemed lost, is back, while the steps after it stand.
fn offer_mended_flaw(successors: &mut Successors, reading: &Reading, square: Square) {
    let (tree, evidence) = (&*successors.tree, successors.evidence);
    let is_it = |&id: &NodeId| tree[id].from == Some(square) && !matches!(tree[id].step, Some(Step::Legal(_)));
    let flaw = tree.lineage(reading.node).skip(1).take_while(|&id| !tree[id].is_legal()).find(is_it);
    let Some((flaw, before)) = flaw.and_then(|flaw| Some((flaw, tree.parent(flaw)?))) else { return };
    let (arrival, is_lost) = (tree[flaw].to(), tree[flaw].is_skip());
    if let Some(node) = successors.splice(reading.node, before, Step::Skipped(None)) {
        let mut mended = returned(successors, reading, node, arrival.into_iter().collect(), SquareSet::EMPTY);
        evidence.charge(&mut mended.cost, if is_lost { Term::LostPieceBack } else { Term::MendsMistake });
        successors.offer(mended);
    }
}

/// The reading on a line that lacks some of its steps, which had put their pieces on these squares. Those that are
/// `untouched` since must still hold the wrong piece.
fn returned(
    successors: &Successors,
    reading: &Reading,
    node: NodeId,
    arrivals: SquareSet,
    untouched: SquareSet,
) -> Reading {
    let (old, new) = (&successors.tree[reading.node], &successors.tree[node]);
    let replace = exchanged(&old.position, &new.position, arrivals);
    let lifted = replace - successors.evidence.switches.closed();
    Reading {
        replace: (replace - lifted) & (untouched | reading.replace),
        way: None,
        is_taken_back: true,
        ..successors.carry_over(reading, node, lifted)
    }
}
