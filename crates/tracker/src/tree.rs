//! The lines of all readings, as one tree. Readings that share a line share its positions, which are large and
//! slow to make.

use core::cell::Cell;
use core::ops::Index;

use heapless::Vec;
use rlyeh_rules::{Army, Position, Square, SquareSet, Temple, Turn};

use crate::step::Step;

/// Each node is about 850 bytes.
const NODES: usize = 112;
/// The most steps from the root.
pub(crate) const LINE_LENGTH: usize = 26;
/// With more skipped turns than this, nobody could say what is still to be played.
const MOST_SKIPS: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeId(u8);

/// The steps of a line that are no part of a legal game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flaws {
    pub illegal: u8,
    pub skipped: u8,
    /// Turns in which a piece left and was not seen to arrive.
    pub lost: u8,
}

impl Flaws {
    pub fn skips(self) -> u8 {
        self.skipped + self.lost
    }

    pub fn count(self) -> usize {
        (self.illegal + self.skips()).into()
    }
}

pub(crate) struct Node {
    pub position: Position,
    pub occupied: SquareSet,
    /// The pieces that may move next.
    pub movers: SquareSet,
    pub ruins: SquareSet,
    /// The number of steps since the game began.
    pub depth: usize,
    /// What led here, and the square that its piece left. The root may have neither.
    pub step: Option<Step>,
    pub from: Option<Square>,
    /// The last node up to which the line is a legal game: this one, if it all is.
    pub legal: NodeId,
    pub flaws: Flaws,
    /// Whether the step put its piece in another's place, and the other pieces that it could have taken.
    pub captures: bool,
    pub spared: SquareSet,
    /// When hands were last read to have made the step.
    pub made_at: Cell<u32>,
    parent: NodeId,
    last_targets: Cell<Option<(Square, SquareSet)>>,
}

impl Node {
    fn root(position: Position, id: NodeId, depth: usize) -> Self {
        let movers = match position.turn() {
            Turn::Army(army) => {
                let held = Temple::ALL.into_iter().filter(|&temple| position.holder(temple) == Some(army));
                held.filter_map(|temple| position.destroyer(temple)).fold(position.pieces_of(army), SquareSet::with)
            }
            Turn::Cthulhu => position.cthulhu().into(),
            Turn::Over => SquareSet::EMPTY,
        };
        let fallen = Army::ALL.into_iter().filter(|&army| !position.living().contains(army));
        Self {
            occupied: position.occupied(),
            movers,
            ruins: fallen.fold(SquareSet::EMPTY, |ruins, army| ruins | position.pieces_of(army)),
            position,
            depth,
            step: None,
            from: None,
            legal: id,
            flaws: Flaws::default(),
            captures: false,
            spared: SquareSet::EMPTY,
            made_at: Cell::new(0),
            parent: id,
            last_targets: Cell::new(None),
        }
    }

    pub fn is_legal(&self) -> bool {
        self.flaws.count() == 0
    }

    pub fn is_skip(&self) -> bool {
        matches!(self.step, Some(Step::Skipped(_)))
    }

    /// The square on which the last step put its piece.
    pub fn to(&self) -> Option<Square> {
        self.step?.to()
    }

    /// Where the rules let the piece on `from` go. One piece is asked about many times while it is in the hand.
    pub fn targets(&self, from: Square) -> SquareSet {
        let known = self.last_targets.get().filter(|&(asked, _)| asked == from);
        let (_, targets) = known.unwrap_or_else(|| (from, self.position.targets(from)));
        self.last_targets.set(Some((from, targets)));
        targets
    }
}

#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node, NODES>,
    /// A bit for each node that is in use.
    used: u128,
    root: NodeId,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[usize::from(id.0)]
    }
}

impl Tree {
    /// Starts again from a position that comes after `depth` actions.
    pub fn plant(&mut self, position: &Position, depth: usize) -> NodeId {
        self.nodes.clear();
        (self.used, self.root) = (1, NodeId(0));
        let _ = self.nodes.push(Node::root(*position, self.root, depth));
        self.root
    }

    pub fn root(&self) -> NodeId {
        self.root
    }

    /// Forgets all that is not below a node of a legal line. The next [`sweep`](Self::sweep) frees it.
    pub fn set_root(&mut self, root: NodeId) {
        self.root = root;
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (id != self.root).then(|| self[id].parent)
    }

    /// A node, its parent, and so on up to the root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        core::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// The nodes at which a line skips a turn, the latest first, each with the node before it.
    pub fn skips(&self, end: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> {
        let skipping = self.lineage(end).take_while(|&id| self[id].flaws.skips() > 0);
        skipping.filter(|&id| self[id].is_skip()).filter_map(|id| Some((id, self.parent(id)?)))
    }

    /// The nodes from which a piece may move: those before a skipped turn, and the line's end.
    pub fn open_turns(&self, end: NodeId) -> impl Iterator<Item = NodeId> {
        self.skips(end).map(|(_, before)| before).chain([end])
    }

    /// The node at that depth on the way to `id`.
    pub fn ancestor(&self, id: NodeId, depth: usize) -> Option<NodeId> {
        self.lineage(id).find(|&id| self[id].depth <= depth).filter(|&id| self[id].depth == depth)
    }

    pub fn leads_to(&self, earlier: NodeId, later: NodeId) -> bool {
        self.ancestor(later, self[earlier].depth) == Some(earlier)
    }

    /// The last node that two lines share.
    pub fn fork(&self, mut a: NodeId, mut b: NodeId) -> NodeId {
        while a != b {
            let deeper = if self[a].depth > self[b].depth { &mut a } else { &mut b };
            *deeper = self[*deeper].parent;
        }
        a
    }

    /// The nodes after `earlier`, up to `later`, in the order of play.
    pub fn path(&self, earlier: NodeId, later: NodeId) -> Vec<NodeId, LINE_LENGTH> {
        let mut path: Vec<_, LINE_LENGTH> = self.lineage(later).take_while(|&id| id != earlier).collect();
        path.reverse();
        path
    }

    /// The node that a step leads to, unless there is no room for it.
    pub fn child(&mut self, parent: NodeId, step: Step) -> Option<NodeId> {
        let is_it = |&id: &NodeId| self[id].parent == parent && self[id].step == Some(step) && id != self.root;
        if let Some(known) = (0..self.nodes.len() as u8).map(NodeId).filter(is_it).find(|id| self.is_used(*id)) {
            return Some(known);
        }
        let (before, id) = (&self[parent], NodeId(self.used.trailing_ones() as u8));
        let mut flaws = before.flaws;
        match step {
            Step::Legal(_) => {}
            Step::Illegal(_) => flaws.illegal += 1,
            Step::Skipped(None) => flaws.skipped += 1,
            Step::Skipped(Some(_)) => flaws.lost += 1,
        }
        let is_full = usize::from(id.0) == NODES || before.depth - self[self.root].depth == LINE_LENGTH;
        if is_full || flaws.skips() > MOST_SKIPS {
            return None;
        }
        let mut node = Node::root(step.played_in(&before.position), id, before.depth + 1);
        (node.step, node.from, node.parent) = (Some(step), step.from(&before.position), parent);
        (node.flaws, node.legal) = (flaws, if flaws.count() == 0 { id } else { before.legal });
        if let Some((from, to)) = node.from.zip(step.to()).filter(|(from, to)| from != to) {
            node.captures = before.occupied.contains(to);
            node.spared = (before.targets(from) & before.occupied) - to.into();
        }
        match self.nodes.get_mut(usize::from(id.0)) {
            Some(slot) => *slot = node,
            None => self.nodes.push(node).ok()?,
        }
        self.used |= 1 << id.0;
        Some(id)
    }

    fn is_used(&self, id: NodeId) -> bool {
        self.used >> id.0 & 1 != 0
    }

    pub fn room(&self) -> usize {
        NODES - self.used.count_ones() as usize
    }

    /// Frees every node that leads to none of these.
    pub fn sweep(&mut self, wanted: impl Iterator<Item = NodeId>) {
        self.used = 1 << self.root.0;
        for mut id in wanted {
            while !self.is_used(id) {
                self.used |= 1 << id.0;
                id = self[id].parent;
            }
        }
    }
}
