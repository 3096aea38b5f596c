//! What the position itself shows: ruins, the last move, temples, check, and the end.

use rlyeh_log::HintLevel;
use rlyeh_protocol::{Light, Meaning, Scene};
use rlyeh_rules::{Action, Army, Position, Square, SquareSet, Temple, Turn};

pub(super) fn paint_standing(
    scene: &mut Scene,
    position: &Position,
    last_action: Option<(Action, Square)>,
    hints: [HintLevel; 4],
) {
    for army in Army::ALL.into_iter().filter(|&army| !position.living().contains(army)) {
        scene.light_all(position.pieces_of(army), Meaning::Ruin);
    }
    if position.rounds_left() == Some(1) && !position.is_over() {
        scene.light_all(Square::all().filter(|square| square.is_pillar()), Meaning::LastRound);
    }
    if let Some((Action::Move { to, .. } | Action::Landing(to), from)) = last_action
        && let Some(piece) = position.piece_at(to)
    {
        scene.light_all([from, to], Light::tinted(Meaning::LastMove, piece));
    }
    for temple in Temple::ALL {
        if let Some(holder) = position.holder(temple) {
            let squares = position.destroyer(temple).into_iter().chain([temple.square()]);
            scene.light_all(squares, Light::tinted(Meaning::Held, holder));
        }
    }
    if let Turn::Army(army) = position.turn()
        && hints[army.index()] == HintLevel::Coach
    {
        let attacked = position.pieces_of(army).into_iter().filter(|&square| !position.attackers(square).is_empty());
        scene.light_all(attacked, Meaning::Attacked);
    }
    for army in position.living().iter().filter(|_| !position.is_over()) {
        let checkers = position.checkers(army);
        if let Some(king) = position.king(army).filter(|_| !checkers.is_empty()) {
            scene.light_all(checkers, Meaning::Attacker);
            scene.light(king, Meaning::Check);
        }
    }
}

/// Lights the winner's pieces, or those of all who drew, until they are cleared away.
pub(super) fn paint_ending(scene: &mut Scene, position: &Position, closed: &SquareSet) {
    for army in position.living().iter() {
        scene.light_all(position.pieces_of(army) & *closed, Light::tinted(Meaning::Ended, army));
    }
}
