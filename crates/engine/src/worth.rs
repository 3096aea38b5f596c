//! What pieces are worth, in hundredths of a pawn.

use rlyeh_rules::{Action, Army, Kind, Piece, Position, Square};

/// By the order of `Kind::ALL`. A king's worth is its army's life, which the evaluation counts apart.
/// They are guided by self-play: see `docs/statistics.md`.
const WORTH: [i32; 9] = [0, 1100, 700, 430, 210, 100, 430, 180, 220];

/// In an exchange, more than any other piece.
pub(crate) const KING_WORTH: i32 = 10_000;

/// A king counts 0.
pub const fn worth(kind: Kind) -> i32 {
    WORTH[kind.index()]
}

/// The worth of all an army's pieces.
pub fn material(position: &Position, army: Army) -> i32 {
    position.pieces_of(army).into_iter().filter_map(|square| kind_at(position, square)).map(worth).sum()
}

/// `None` unless an army's piece stands there.
#[inline(always)]
pub fn kind_at(position: &Position, square: Square) -> Option<Kind> {
    match position.piece_at(square) {
        Some(Piece::Soldier(_, kind)) => Some(kind),
        _ => None,
    }
}

/// The worth of what a move takes and of what it promotes to. Ruins are worth nothing.
pub fn gain(position: &Position, action: Action) -> i32 {
    let Action::Move { to, promotion, .. } = action else { return 0 };
    let taken = match position.piece_at(to) {
        Some(Piece::Soldier(army, _)) if !position.living().contains(army) => 0,
        Some(Piece::Soldier(_, Kind::King)) => KING_WORTH,
        Some(Piece::Soldier(_, kind)) => worth(kind),
        _ => 0,
    };
    taken + promotion.map_or(0, |kind| worth(kind) - worth(Kind::Pawn))
}

/// What the computer players take a piece to be worth, in pawns. A king cannot be traded, and counts 0.
pub fn piece_worth(kind: Kind) -> f32 {
    worth(kind) as f32 / 100.0
}
