//! What a lifted piece shows.

use rlyeh_log::HintLevel;
use rlyeh_protocol::{Light, Meaning, Scene, Tint};
use rlyeh_rules::{Action, Kind, Piece, Position, Roll, Square, Turn};

use super::chores::home_square;

/// Shows how a piece moves although it may not now, in its commander's colour.
pub(super) fn paint_out_of_turn(scene: &mut Scene, position: &Position, from: Square, hints: [HintLevel; 4]) {
    if let Some(army) = position.commander(from).filter(|army| hints[army.index()] != HintLevel::Off) {
        scene.light_all(position.reach_of(from), Light::tinted(Meaning::Names, army));
    }
    scene.light(from, Meaning::OutOfTurn);
}

/// With a queen for a promotion, as hands would be taken to mean.
pub(crate) fn plain_move(position: &Position, from: Square, to: Square) -> Action {
    Action::Move { from, to, promotion: position.promotes(from, to).then_some(Kind::Queen) }
}

pub(super) fn paint_lifted(scene: &mut Scene, position: &Position, from: Square, hints: [HintLevel; 4]) {
    let Turn::Army(army) = position.turn() else { return paint_odds(scene) };
    scene.light(from, Meaning::Lifted);
    if hints[army.index()] == HintLevel::Off {
        return;
    }
    let targets = position.targets(from);
    for to in targets {
        let action = plain_move(position, from, to);
        let risky = hints[army.index()] == HintLevel::Coach && !position.attackers_after(action).is_empty();
        let steps_diagonally = matches!(position.piece_at(from), Some(Piece::Soldier(_, Kind::Pawn | Kind::Sectarian)))
            && from.file() != to.file()
            && from.rank() != to.rank();
        let meaning = match (position.piece_at(to).is_some() || steps_diagonally, risky) {
            (false, false) => Meaning::Move,
            (false, true) => Meaning::Risky,
            (true, false) => Meaning::Capture,
            (true, true) => Meaning::RiskyCapture,
        };
        scene.light(to, meaning);
    }
    if let Some(king) = position.king(army).filter(|_| targets.is_empty()) {
        scene.light(from, Meaning::NoMove);
        for enemy in position.restrainers(from) {
            if king != from {
                scene.light_all(position.line_of_attack(enemy, king), Meaning::AttackLine);
            }
            scene.light(enemy, Meaning::Attacker);
            scene.light(king, Meaning::Check);
        }
    }
}

fn paint_odds(scene: &mut Scene) {
    for square in Roll::landings() {
        scene.light(square, Light::tinted(Meaning::Odds, Tint::heat((Roll::ways_to(square) / 5) as u8)));
    }
}

pub(super) fn paint_advice(scene: &mut Scene, position: &Position, action: Action) {
    let (Turn::Army(army), Action::Move { from, to, promotion }) = (position.turn(), action) else { return };
    scene.light_all(promotion.and_then(|kind| home_square(Piece::Soldier(army, kind))), Meaning::Names);
    scene.light(from, Meaning::Advice);
    scene.light(
        to,
        Light::tinted(if position.piece_at(to).is_some() { Meaning::Replace } else { Meaning::Put }, Tint::GO),
    );
}
