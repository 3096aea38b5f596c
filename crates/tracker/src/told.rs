//! What becomes of the readings when the players or the dice say something that no switch can.

use rlyeh_rules::{Action, Kind, Square, SquareSet, Turn};

use crate::costs::Term;
use crate::evidence::Evidence;
use crate::facts::Word;
use crate::geometry::Way;
use crate::journey::{self, Journey, Sign};
use crate::question::DOUBT;
use crate::reading::Reading;
use crate::readings::Readings;
use crate::step::Step;
use crate::strain;
use crate::tree::Tree;

/// Every hand has let go, so a mover that has not come down has been lost on its way.
pub(crate) fn let_go(readings: &mut Readings, evidence: &Evidence) {
    readings.advance(evidence, |successors, reading| {
        successors.offer(reading.clone());
        let (node, mut cost) = (&successors.tree[reading.node], reading.cost);
        let lost = evidence.in_hand(node, reading).filter(|_| node.position.turn() != Turn::Cthulhu);
        if let Some(node) = lost.and_then(|_| journey::skip(successors, reading, reading.node, lost, &mut cost)) {
            let mut next = Reading { cost, ..successors.carry_over(reading, node, SquareSet::EMPTY) };
            next.guesses.set(successors.tree[node].depth, false);
            successors.offer(next);
        }
    });
}

/// Takes the best reading as told, so that its rivals come into question again only by what hands do next. After a
/// hold, its wrong squares count as told too.
pub(crate) fn accept(word: Word, readings: &mut Readings, evidence: &mut Evidence) {
    let (best, is_legal) = (readings.best().node, readings.head().is_legal());
    readings.revise(evidence, |tree, reading| {
        let node = &tree[reading.node];
        if word == Word::PiecesRight && node.is_legal() {
            strain::play_past(evidence, tree, &reading.clone(), evidence.loose(node, reading), &mut reading.cost);
            (reading.standing, reading.owed) = (evidence.wrong(node), SquareSet::EMPTY);
            reading.replace = SquareSet::EMPTY;
        }
        if word == Word::PiecesRight && is_legal && reading.node != best {
            evidence.charge(&mut reading.cost, Term::Contradicted);
        }
        true
    });
    let (standing, head) = (readings.best().standing, readings.head());
    if word == Word::PiecesRight && head.is_legal() {
        evidence.trust.suspect(standing - head.ruins, evidence.switches.closed());
        evidence.trust.convict(standing & head.occupied);
    }
}

/// Keeps the readings that fit a roll for the recorded round. Tells whether any does.
pub(crate) fn roll(square: Square, readings: &mut Readings, evidence: &mut Evidence) -> bool {
    let (tree, recorded) = (readings.tree(), readings.recorded());
    let (depth, position) = (tree[recorded].depth, &tree[recorded].position);
    let facts = &mut evidence.facts;
    (facts.settled, facts.roll, facts.word) = (depth, Some((position.round(), square)), None);
    facts.landed_unrolled = false;
    readings.advance(evidence, |successors, reading| {
        let mut next = reading.clone();
        evidence.charge_each(&mut next.cost, Term::RolledPastLost, successors.tree[next.node].flaws.lost.into());
        let (tree, node) = (&*successors.tree, &successors.tree[next.node]);
        let stale = evidence.stale_among(evidence.loose(node, &next));
        strain::play_past(evidence, tree, &next.clone(), stale, &mut next.cost);
        next.standing |= stale;
        // Only a piece that nobody has seen arrive can still turn up elsewhere, as when it stood off centre.
        let ends_round = tree.ancestor(next.node, depth).is_some_and(|id| tree[id].position.turn() == Turn::Cthulhu);
        let landed = tree.ancestor(next.node, depth + 1).and_then(|id| tree[id].to());
        if (tree.leads_to(recorded, next.node) || node.flaws.lost > 0 && ends_round)
            && landed.is_none_or(|to| to == square)
        {
            successors.offer(next);
        }
    })
}

/// Cthulhu has stayed where he was, after the recorded round.
pub(crate) fn stay(readings: &mut Readings, evidence: &Evidence) {
    let recorded = &readings.tree()[readings.recorded()];
    let (depth, home) = (recorded.depth, recorded.position.cthulhu());
    readings.advance(evidence, |successors, reading| {
        let slots = journey::slots(successors, reading, reading.cost, home, false);
        let slot = slots.iter().find(|slot| successors.tree[slot.before].depth == depth);
        let journey = Journey { way: Way { from: home, to: home }, sign: Sign::Told };
        if let Some(stayed) = slot.and_then(|slot| journey::play(successors, reading, slot, journey)) {
            successors.offer(stayed);
        }
    });
}

/// Changes what the pawn just promoted has become. Tells whether any close reading had such a pawn.
pub(crate) fn promote(kind: Kind, readings: &mut Readings, evidence: &mut Evidence) -> bool {
    // The next player may have been quick, so the promotion can be the last step but one.
    let promotion_in = |tree: &Tree, reading: &Reading| {
        tree.lineage(reading.node).take(2).find_map(|id| match tree[id].step? {
            Step::Legal(Action::Move { from, to, promotion: Some(_) }) => Some((tree.parent(id)?, from, to)),
            _ => None,
        })
    };
    let tree = readings.tree();
    let Some((before, _, to)) = readings.within(2 * DOUBT).find_map(|reading| promotion_in(tree, reading)) else {
        return false;
    };
    evidence.facts.promotion = Some((tree[before].position.round(), to, kind));
    readings.advance(evidence, |successors, reading| {
        let changed = promotion_in(successors.tree, reading).and_then(|(before, from, to)| {
            successors.splice(reading.node, before, Step::Legal(Action::Move { from, to, promotion: Some(kind) }))
        });
        let mut next = Reading { node: changed.unwrap_or(reading.node), ..reading.clone() };
        successors.tree[next.node].made_at.set(successors.tree[reading.node].made_at.get());
        evidence.charge_each(&mut next.cost, Term::Contradicted, changed.is_none().into());
        successors.offer(next);
    });
    true
}
