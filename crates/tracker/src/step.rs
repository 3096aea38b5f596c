//! What a turn came to, as the pieces tell it.

use rlyeh_rules::{Action, Kind, Piece, Position, Setup, Square};

use crate::geometry::king_steps;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Legal(Action),
    /// The army to move made a move that it may not.
    Illegal(Action),
    /// Play went on with no move seen. A piece may have left this square, and not been seen to arrive.
    Skipped(Option<Square>),
}

impl Step {
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Legal(action) | Self::Illegal(action) => Some(action),
            Self::Skipped(_) => None,
        }
    }

    /// The square on which it put its piece.
    pub(crate) fn to(self) -> Option<Square> {
        destination(self.action()?)
    }

    /// The square that its piece left.
    pub(crate) fn from(self, before: &Position) -> Option<Square> {
        match self {
            Self::Skipped(lost) => lost,
            _ => match self.action()? {
                Action::Move { from, .. } => Some(from),
                Action::Landing(_) => Some(before.cthulhu()),
                _ => None,
            },
        }
    }

    pub(crate) fn played_in(self, before: &Position) -> Position {
        match self {
            Self::Legal(action) | Self::Illegal(action) => before.play_unchecked(action),
            Self::Skipped(lost) => lost.and_then(|lost| without(before, lost)).unwrap_or(*before).with_turn_skipped(),
        }
    }
}

/// The position with a piece off the board, so that others can pass over its square, unless the game needs it.
fn without(position: &Position, square: Square) -> Option<Position> {
    let mut setup = Setup::from(position);
    setup.pieces[square.index()] = None;
    setup.unmoved.remove(square);
    Position::try_from(&setup).and_then(|rest| rest.with_house_rules(position.house_rules())).ok()
}

pub(crate) fn destination(action: Action) -> Option<Square> {
    match action {
        Action::Move { to, .. } | Action::Landing(to) => Some(to),
        _ => None,
    }
}

/// Whether the rules can carry out an illegal move as no more than one piece changing its square. They would take
/// a king's three squares for a castling, count on pawns and sectarians to go no further than a few, and have no way
/// to put a piece on a pillar, a destroyer or its own kind.
pub(crate) fn can_follow(position: &Position, from: Square, to: Square) -> bool {
    let longest = match position.piece_at(from) {
        Some(Piece::Soldier(_, Kind::King)) => 2,
        Some(Piece::Soldier(_, Kind::Pawn | Kind::Sectarian)) => 7,
        _ => Square::SIDE,
    };
    let has_room = match position.piece_at(to) {
        None => !to.is_pillar(),
        Some(Piece::Soldier(army, _)) => position.commander(from) != Some(army),
        Some(_) => false,
    };
    has_room && king_steps(from, to) <= longest
}
