//! The readings as they stand, with the tree of their lines, and the ways to change them all at once.

use crate::beam::Beam;
use crate::costs::Cost;
use crate::evidence::Evidence;
use crate::reading::Reading;
use crate::successors::Successors;
use crate::tree::{Node, NodeId, Tree};

/// Enough nodes for what one reading usually goes on to.
const ROOM_TO_WORK: usize = 14;

#[derive(Default)]
pub(crate) struct Readings {
    tree: Tree,
    beams: [Beam; 2],
    current: usize,
    /// The end of the line that the record holds.
    recorded: NodeId,
    /// The end of the line that is known to have been played, and was not the start of tidying up.
    played: NodeId,
}

impl Readings {
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The best first.
    pub fn all(&self) -> &[Reading] {
        self.beams[self.current].readings()
    }

    pub fn best(&self) -> &Reading {
        &self.all()[0]
    }

    /// The readings that trail the best by no more than this, the best among them.
    pub fn within(&self, margin: Cost) -> impl Iterator<Item = &Reading> + Clone {
        self.all().iter().take_while(move |reading| reading.rank.total <= margin)
    }

    /// The end of the best reading's line.
    pub fn head(&self) -> &Node {
        &self.tree[self.best().node]
    }

    pub fn played(&self) -> NodeId {
        self.played
    }

    pub fn set_played(&mut self, node: NodeId) {
        self.played = node;
    }

    pub fn recorded(&self) -> NodeId {
        self.recorded
    }

    /// Starts again with a recorded line that `grow` makes, and no reading. One must be given at once.
    pub fn replant(&mut self, grow: impl FnOnce(&mut Tree) -> NodeId) {
        self.beams[self.current].clear();
        self.recorded = grow(&mut self.tree);
        self.played = self.recorded;
    }

    pub fn keep_only(&mut self, evidence: &Evidence, reading: Reading) {
        let next = &mut self.beams[self.current];
        next.clear();
        Successors { tree: &mut self.tree, evidence, next }.offer(reading);
        next.trim();
    }

    /// Replaces each reading by those that `step` offers for it. If it offers none at all, nothing changes, and this
    /// gives false.
    pub fn advance(&mut self, evidence: &Evidence, mut step: impl FnMut(&mut Successors, &Reading)) -> bool {
        let [first, second] = &mut self.beams;
        let (last, next) = if self.current == 0 { (&*first, second) } else { (&*second, first) };
        next.clear();
        for (index, reading) in last.readings().iter().enumerate() {
            // The better readings go first, so when the tree is full it is the worst that find no room.
            if self.tree.room() < ROOM_TO_WORK {
                let waiting = &last.readings()[if next.readings().is_empty() { 0 } else { index }..];
                self.tree
                    .sweep(waiting.iter().chain(next.readings()).map(|it| it.node).chain([self.recorded, self.played]));
            }
            step(&mut Successors { tree: &mut self.tree, evidence, next }, reading);
        }
        if next.readings().is_empty() {
            return false;
        }
        next.trim();
        while self.tree.room() < 2 * ROOM_TO_WORK {
            self.tree.sweep(next.readings().iter().map(|it| it.node).chain([self.recorded, self.played]));
            if self.tree.room() < 2 * ROOM_TO_WORK && !next.drop_worst() {
                break;
            }
        }
        self.current ^= 1;
        true
    }

    /// Ranks the readings anew, each as `change` leaves it, and drops those for which it gives false. If that would
    /// be all of them, nothing changes, and this gives false.
    pub fn revise(&mut self, evidence: &Evidence, mut change: impl FnMut(&Tree, &mut Reading) -> bool) -> bool {
        self.advance(evidence, |successors, reading| {
            let mut next = reading.clone();
            if change(successors.tree, &mut next) {
                successors.offer(next);
            }
        })
    }

    pub fn set_recorded(&mut self, node: NodeId) {
        self.recorded = node;
    }

    /// Forgets all before a node that every reading and the record come after.
    pub fn forget_before(&mut self, node: NodeId) {
        self.tree.set_root(node);
        let wanted = self.beams[self.current].readings().iter().map(|it| it.node);
        self.tree.sweep(wanted.chain([self.recorded, self.played]));
    }
}
