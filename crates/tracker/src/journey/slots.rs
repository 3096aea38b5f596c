//! Whose turn a journey can be: the next, a later one, one that was skipped, or the last one over again.

use heapless::Vec;
use rlyeh_rules::{Action, Square, Turn};

use crate::costs::{Bill, Term};
use crate::habits::Oddity;
use crate::reading::Reading;
use crate::step::Step;
use crate::successors::Successors;
use crate::tree::NodeId;

pub(crate) struct Slot {
    /// The node from which the piece moves, and the square on which it stands there.
    pub before: NodeId,
    pub origin: Square,
    /// The end of the line: `before`, or a later node if the step takes another's place.
    pub end: NodeId,
    pub bill: Bill,
    pub may_be_illegal: bool,
    /// The step takes the place of another piece's.
    pub is_instead: bool,
    /// The depth of a landing that is taken to have gone by unseen.
    pub unseen_landing: Option<usize>,
}

pub(crate) type Slots = Vec<Slot, 6>;

/// Each turn in which the piece on `from` could have moved. With `may_skip`, turns may be skipped to reach it.
pub(crate) fn slots(successors: &mut Successors, reading: &Reading, bill: Bill, from: Square, may_skip: bool) -> Slots {
    let (tree, evidence, end) = (&*successors.tree, successors.evidence, reading.node);
    let (head, settled) = (&tree[end], evidence.facts.settled);
    let is_lifted = evidence.loose(head, reading).contains(from);
    let plain = Slot {
        before: end,
        origin: from,
        end,
        bill,
        may_be_illegal: is_lifted,
        is_instead: false,
        unseen_landing: None,
    };
    let mut slots = Slots::new();
    if head.depth < settled {
        return slots;
    }

    for (skip, before) in tree.skips(end).filter(|&(_, before)| tree[before].movers.contains(from)) {
        let (lost, mut bill) = (tree[skip].from, bill);
        let is_there = head.position.piece_at(from) == tree[before].position.piece_at(from);
        if lost != Some(from) && (!is_there || tree[before].depth < settled) {
            continue;
        }
        evidence.charge(&mut bill, Term::CatchesUp.counted(head.depth - tree[skip].depth));
        let another_is_due = head.position.turn() == Turn::Cthulhu && head.movers.contains(from);
        evidence.charge_each(&mut bill, Term::LandsLate, another_is_due.into());
        evidence.charge_each(&mut bill, Term::ForgetsLost, lost.is_some_and(|lost| lost != from).into());
        let _ = slots.push(Slot { before, bill, may_be_illegal: is_lifted || lost == Some(from), ..plain });
    }
    let is_awaited = !slots.is_empty();

    // The last step can be made again, and so can an illegal one that others have answered.
    let may_redo = |&id: &NodeId| id == end || matches!(tree[id].step, Some(Step::Illegal(_)));
    let redone = tree.lineage(end).take_while(|&id| id == end || !tree[id].is_legal()).filter(may_redo);
    for id in redone.filter(|&id| is_lifted && tree[id].depth > settled) {
        let (Some(before), Some(origin)) = (tree.parent(id), tree[id].from) else { continue };
        let mut bill = bill;
        if tree[id].to() == Some(from) {
            let rested = evidence.since(tree[id].made_at.get()).saturating_sub(evidence.age(from));
            evidence.charge(&mut bill, Term::MovesOn.after(rested));
            let _ = slots.push(Slot { before, origin, bill, ..plain });
        } else if id == end && tree[before].movers.contains(from) && !reading.guesses.has(head.depth) {
            let _ = slots.push(Slot { before, may_be_illegal: false, is_instead: true, ..plain });
        }
    }

    let can_move = head.position.commander(from).is_some() || head.position.cthulhu() == from;
    if head.movers.contains(from)
        || may_skip && is_lifted && can_move && !is_awaited
        || may_skip && can_move && evidence.trust.numb().contains(from) && head.position.turn() == Turn::Cthulhu
    {
        let lost = evidence.in_hand(head, reading);
        reach_turn(successors, reading, plain, lost, &mut slots);
    }
    slots
}

/// Goes on from a slot's end to the turn of its piece, past a piece that is `lost` in the first turn.
fn reach_turn(successors: &mut Successors, reading: &Reading, slot: Slot, lost: Option<Square>, slots: &mut Slots) {
    let (evidence, node) = (successors.evidence, &successors.tree[slot.end]);
    if node.movers.contains(slot.origin) {
        return drop(slots.push(slot));
    }
    if node.position.is_over() {
        return;
    }
    let (facts, depth) = (&evidence.facts, node.depth + 1);
    let rolled = facts.landing(&node.position);
    let may_have_stayed = facts.has_table_dice() && facts.awaits_dice(&node.position) && lost.is_none();
    if let Some(to) = rolled.or(may_have_stayed.then(|| node.position.cthulhu())) {
        let mut bill = slot.bill;
        evidence.charge(&mut bill, if rolled.is_some() { Term::LandsUnseen } else { Term::StaysUntouched });
        if successors.can_afford(reading, bill, 0)
            && let Some(end) = successors.tree.child(slot.end, Step::Legal(Action::Landing(to)))
        {
            successors.tree[end].made_at.set(evidence.now);
            let landed = Slot { before: end, end, bill, unseen_landing: Some(depth), ..slot };
            reach_turn(successors, reading, landed, None, slots);
        }
    }
    let mut bill = slot.bill;
    if rolled.is_none()
        && let Some(end) = skip(successors, reading, slot.end, lost, &mut bill)
    {
        reach_turn(successors, reading, Slot { before: end, end, bill, ..slot }, None, slots);
    }
}

/// The node at which the turn after `node` has gone by with no move seen, or with a piece `lost` on its way.
pub(crate) fn skip(
    successors: &mut Successors,
    reading: &Reading,
    node: NodeId,
    lost: Option<Square>,
    bill: &mut Bill,
) -> Option<NodeId> {
    let (evidence, before) = (successors.evidence, &successors.tree[node]);
    let (item, strain) = match lost {
        Some(lost) => (evidence.lasting(Term::LosesPiece, evidence.habits.paced(evidence.age(lost))), Term::LostStands),
        None if before.position.turn() == Turn::Cthulhu => (Term::SkipsLanding.into(), Term::SkipStands),
        None => (Term::Skips.into(), Term::SkipStands),
    };
    evidence.charge(bill, item);
    evidence.charge_each(
        bill,
        Term::SinceUnsensed.counted(evidence.habits.actions_since(Oddity::Unsensed)),
        lost.is_some().into(),
    );
    let strain = i32::from(evidence.costs.of(strain.after(0))) * (1 + i32::from(before.flaws.skips()));
    successors.can_afford(reading, *bill, strain).then(|| successors.tree.child(node, Step::Skipped(lost)))?
}
