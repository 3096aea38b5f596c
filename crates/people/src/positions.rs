//! Positions and moves that bring up the rare rules often.

use rand::prelude::*;
use rlyeh_rules::{Action, Event, Kind, Piece, Position, Roll, Setup, Square, Temple};

/// Dice that give a square on which Cthulhu can land.
pub fn roll_for(square: Square) -> Option<Roll> {
    let (rank, file) = (square.rank(), square.file());
    Roll::new([rank / 2, rank - rank / 2, file / 2, file - file / 2])
}

/// A legal action, with captures, castling, summonses and promotions made likelier than chance would.
pub fn lively_action(position: &Position, rng: &mut impl Rng) -> Option<Action> {
    let mut actions = Vec::new();
    position.for_each_action(|action| actions.push(action));
    let weight = |&action: &Action| {
        let mut weight = match action {
            Action::Move { promotion: Some(_), .. } => 3,
            Action::Landing(square) if square == position.cthulhu() => 8,
            _ => 1,
        };
        let _ = position.play_observed(action, &mut |event| match event {
            Event::Removed(square, _) if position.piece_at(square).is_some() => weight += 4,
            Event::RookCastled(..) => weight += 60,
            Event::Summoned(_) => weight += 10,
            _ => {}
        });
        weight
    };
    actions.choose_weighted(rng, weight).ok().copied()
}

/// A standard start played on for a while, perhaps with most of its pieces first strewn about.
pub(crate) fn start(rng: &mut StdRng) -> Position {
    loop {
        let mut position = if rng.random() { Position::two_players() } else { Position::four_players() };
        if rng.random_bool(0.7) {
            position = strewn(&position, rng);
        }
        for _ in 0..rng.random_range(4..30) {
            position = lively_action(&position, rng).map_or(position, |action| position.play_unchecked(action));
        }
        if position.count_actions() > 0 {
            return position;
        }
    }
}

fn strewn(position: &Position, rng: &mut StdRng) -> Position {
    let mut setup = Setup::from(position);
    for from in position.occupied() {
        let Some(Piece::Soldier(_, kind)) = position.piece_at(from) else { continue };
        if matches!(kind, Kind::King | Kind::Rook) || kind == Kind::Pawn && rng.random_bool(0.4) {
            continue;
        }
        let piece = setup.pieces[from.index()].take();
        setup.unmoved.remove(from);
        let is_free = |to: &Square| !to.is_pillar() && Temple::at(*to).is_none() && setup.pieces[to.index()].is_none();
        if let Some(to) = Square::all().filter(is_free).choose(rng).filter(|_| rng.random_bool(0.7)) {
            setup.pieces[to.index()] = piece;
        }
    }
    Position::try_from(&setup).unwrap_or(*position)
}

pub(crate) fn king_steps(a: Square, b: Square) -> u8 {
    a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank()))
}
