//! What the players and the host have fixed, whatever the switches say.

use rlyeh_rules::{Action, Kind, Position, Roll, Square, SquareSet, Turn};

use crate::step::{Step, can_follow, destination};
use crate::tree::{Node, NodeId, Tree};

/// What the players have said since a switch last changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Word {
    /// Real dice have been thrown. It is too late to hold them up with a question.
    DiceThrown,
    /// A press of GO: every hand has let go, and the round should be over.
    RoundOver,
    /// A hold of GO: and the pieces are right as they stand.
    PiecesRight,
}

/// The end of the recorded game, from which a tracker goes on.
pub struct Past<'a> {
    /// The position before `recent`.
    pub base: &'a Position,
    /// The number of actions before `recent`.
    pub earlier: usize,
    /// At most [`TAKEBACK_DEPTH`](crate::TAKEBACK_DEPTH) actions.
    pub recent: &'a [Action],
    /// The latest roll's square, and the number of actions in the whole game before it.
    pub roll: Option<(usize, Square)>,
    /// The position that the pieces stand in, if somebody's word has just changed the record from it.
    pub rewritten: Option<&'a Position>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    /// Hands cannot take back this many actions of the game.
    pub settled: usize,
    /// A round, and the square that its dice gave.
    pub roll: Option<(u32, Square)>,
    /// A position's fingerprint, and the only move that a computer player allows there.
    pub required: Option<(u64, Action)>,
    /// What the pawn that promotes on this square in this round has been chosen to be.
    pub promotion: Option<(u32, Square, Kind)>,
    /// The game's options say that the table throws its own dice, or the last landing showed it.
    pub table_dice: bool,
    pub landed_unrolled: bool,
    pub word: Option<Word>,
    /// The depth of the position that the board is waiting for. What it has asked for there is no move.
    pub mending: Option<usize>,
}

const LANDINGS: SquareSet = {
    let (mut squares, mut index) = (SquareSet::EMPTY, 0);
    while index < u8::MAX {
        if let Some(square) = Square::from_index(index) {
            squares.set(square, Roll::ways_to(square) > 0);
        }
        index += 1;
    }
    squares
};

impl Facts {
    /// Goes on from a record, whose line ends at `recorded`. Its last roll or declaration settles what came before.
    pub fn take_up(&mut self, past: &Past, tree: &Tree, recorded: NodeId) {
        let declared =
            past.recent.iter().rposition(|&action| destination(action).is_none()).map_or(0, |index| index + 1);
        let rolled = past.roll.and_then(|(depth, square)| Some((&tree[tree.ancestor(recorded, depth)?], square)));
        self.settled = (past.earlier + declared).max(rolled.map_or(0, |(node, _)| node.depth));
        self.roll = rolled.map(|(node, square)| (node.position.round(), square));
        (self.word, self.promotion, self.landed_unrolled) = (None, None, false);
    }

    /// The square that the dice gave, if Cthulhu is to move and they have been rolled.
    pub fn landing(&self, position: &Position) -> Option<Square> {
        let (round, square) = self.roll?;
        (position.turn() == Turn::Cthulhu && round == position.round()).then_some(square)
    }

    /// Whether Cthulhu may land, or stay, with no roll.
    pub fn has_table_dice(&self) -> bool {
        self.table_dice || self.landed_unrolled
    }

    pub fn awaits_dice(&self, position: &Position) -> bool {
        position.turn() == Turn::Cthulhu && self.landing(position).is_none()
    }

    fn required(&self, position: &Position) -> Option<Action> {
        self.required.filter(|&(fingerprint, _)| fingerprint == position.fingerprint()).map(|(_, action)| action)
    }

    /// Where the mover on `from` may go.
    pub fn targets(&self, node: &Node, from: Square) -> SquareSet {
        match (node.position.turn(), self.required(&node.position)) {
            (Turn::Cthulhu, _) => self.landing(&node.position).map_or(LANDINGS, SquareSet::from),
            (_, Some(Action::Move { from: required, to, .. })) if required == from => to.into(),
            (_, Some(_)) => SquareSet::EMPTY,
            _ => node.targets(from),
        }
    }

    /// The step by which a mover goes to a square, if the game can be followed past it.
    pub fn step(&self, node: &Node, from: Square, to: Square) -> Option<Step> {
        let (position, is_legal) = (&node.position, self.targets(node, from).contains(to));
        if position.turn() == Turn::Cthulhu {
            return is_legal.then_some(Step::Legal(Action::Landing(to)));
        }
        let chosen = self.promotion.filter(|&(round, square, _)| (round, square) == (position.round(), to));
        let promotion = position.promotes(from, to).then(|| chosen.map_or(Kind::Queen, |(.., kind)| kind));
        let action = Action::Move { from, to, promotion };
        if is_legal {
            return Some(Step::Legal(self.required(position).unwrap_or(action)));
        }
        can_follow(position, from, to).then_some(Step::Illegal(action))
    }
}
