//! "The position wants this, and the switches say that": setting up, mending, and what a move leaves to do.

use rlyeh_protocol::{Light, Meaning, Reason, Scene, Tint};
use rlyeh_rules::{Piece, Position, Square};

use crate::wish::Wish;

/// The square that names a piece: where the first such piece starts, or a destroyer's temple.
pub(super) fn home_square(piece: Piece) -> Option<Square> {
    let start = Position::four_players();
    match piece {
        Piece::Destroyer(temple) => Some(temple.square()),
        _ => start.occupied().into_iter().find(|&square| start.piece_at(square) == Some(piece)),
    }
}

/// The pieces that stand wrong, which must not outshine the square that is right.
pub(super) fn paint_wrong(scene: &mut Scene, wish: &Wish) {
    scene.light_all(wish.strays, Light::tinted(Meaning::TakeOff, Tint::WRONG));
    scene.light_all(wish.changed, Light::tinted(Meaning::Replace, Tint::WRONG));
}

pub(super) fn paint_put(scene: &mut Scene, wish: &Wish, piece: Piece, reason: Reason) {
    let home = wish.needs_name.then(|| home_square(piece)).flatten();
    scene.light_all(home.filter(|&home| !(wish.strays | wish.changed).contains(home)), Meaning::Names);
    scene.light_all(
        wish.squares,
        Light::tinted(Meaning::Put, if reason == Reason::Slip { Tint::USUAL } else { Tint::GO }),
    );
}
