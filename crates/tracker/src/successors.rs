//! Fills the next beam, and carries a reading over to another line.

use rlyeh_rules::{Action, Position, SquareSet, Temple, Turn};

use crate::beam::Beam;
use crate::costs::{Bill, Cost};
use crate::evidence::Evidence;
use crate::reading::Reading;
use crate::step::Step;
use crate::strain;
use crate::tree::{NodeId, Tree};

pub(crate) struct Successors<'a> {
    pub tree: &'a mut Tree,
    pub evidence: &'a Evidence,
    pub next: &'a mut Beam,
}

/// Those of these squares on which two positions have different pieces.
pub(crate) fn exchanged(before: &Position, after: &Position, among: SquareSet) -> SquareSet {
    let differs =
        |&square: &_| before.piece_at(square).zip(after.piece_at(square)).is_some_and(|(old, new)| old != new);
    among.into_iter().filter(differs).collect()
}

pub(crate) fn temples() -> SquareSet {
    Temple::ALL.into_iter().map(Temple::square).collect()
}

impl Successors<'_> {
    pub fn offer(&mut self, mut reading: Reading) {
        reading.rank = strain::rank(self.evidence, self.tree, &reading);
        self.next.offer(&reading);
    }

    /// Whether it is worth making the position for a successor that has run up this bill, and will bear some more.
    /// Its strain is not known yet, and is taken to be the reading's.
    pub fn can_afford(&self, reading: &Reading, bill: Bill, more: Cost) -> bool {
        self.next.has_room_for(
            bill.total + more + (reading.rank.total - reading.cost.total).min(reading.rank.total).max(0) / 2,
        )
    }

    /// The line up to `before`, then `step`, and then whatever followed the step that it replaces on the way to `end`.
    pub fn splice(&mut self, end: NodeId, before: NodeId, step: Step) -> Option<NodeId> {
        let later = self.tree.path(before, end);
        let first = self.tree.child(before, step)?;
        later.iter().skip(1).try_fold(first, |node, &old| {
            let (now, old) = (&self.tree[node], &self.tree[old]);
            let step = match (old.step?, old.from) {
                (Step::Skipped(lost), _) if !now.position.is_over() => Step::Skipped(lost),
                (Step::Legal(Action::Landing(to)), _) if now.position.turn() == Turn::Cthulhu => {
                    Step::Legal(Action::Landing(to))
                }
                (step, Some(from)) if now.movers.contains(from) => self.evidence.facts.step(now, from, step.to()?)?,
                _ => return None,
            };
            let made_at = old.made_at.get();
            self.tree.child(node, step).inspect(|&id| self.tree[id].made_at.set(made_at))
        })
    }

    /// The reading on another line, to which hands have gone by way of these squares. What else that changes on the
    /// board is owed, unless its switch cannot be expected to show it.
    pub fn carry_over(&self, reading: &Reading, node: NodeId, touched: SquareSet) -> Reading {
        let (evidence, old, new) = (self.evidence, &self.tree[reading.node], &self.tree[node]);
        let (wrong, changed) = (evidence.wrong(new), (old.occupied ^ new.occupied) | touched);
        let numb = (evidence.trust.numb() - evidence.trust.faults().unsteady) | (reading.standing - old.ruins);
        let standing = ((reading.standing - changed) | (changed & numb)) & wrong;
        let owed = ((reading.owed | changed) & wrong) - standing;
        Reading { node, owed, standing, acted_at: evidence.now, idled: None, is_taken_back: false, ..reading.clone() }
    }
}
