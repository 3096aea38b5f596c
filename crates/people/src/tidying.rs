//! The ways in which people clear a board after a game and set it up again.

use std::collections::BTreeMap;

use rand::prelude::*;
use rlyeh_rules::{Piece, Position, Square};
use rlyeh_virtual_board::Rig;

use crate::hands::Carry;
use crate::people::People;

/// Brings the pieces to `start`: piece by piece, an army at a time, or by way of the box.
pub(crate) fn tidy<R: Rig>(people: &mut People<R>, start: &Position) {
    let position = people.position();
    let on_board = people.hands.pieces().into_iter();
    // A parked piece is nobody's.
    let mut standing: BTreeMap<Square, Option<Piece>> =
        on_board.map(|square| (square, position.piece_at(square))).collect();
    let carry = *[Carry::High, Carry::Low, Carry::Slid].choose(&mut people.rng).unwrap_or(&Carry::High);
    let (chats, is_by_army) = (people.rng.random_ratio(1, 3), people.rng.random_ratio(1, 3));
    if people.rng.random_ratio(1, 3) {
        sweep(people);
        standing.clear();
    }
    loop {
        let astray: Vec<Square> =
            standing.iter().filter(|&(&at, &it)| it.is_none() || it != start.piece_at(at)).map(|(&at, _)| at).collect();
        let free: Vec<Square> = start.occupied().into_iter().filter(|home| !standing.contains_key(home)).collect();
        let belongs = |&(at, home): &(Square, Square)| standing[&at] == start.piece_at(home);
        let mut ways: Vec<_> =
            astray.iter().flat_map(|&at| free.iter().map(move |&home| (at, home))).filter(belongs).collect();
        ways.shuffle(&mut people.rng);
        let way = if is_by_army { ways.iter().min_by_key(|(at, _)| standing[at]) } else { ways.first() };
        let is_from_box = |home: &&Square| !ways.iter().any(|(_, other)| other == *home);
        let refill = free
            .iter()
            .filter(is_from_box)
            .choose(&mut people.rng)
            .filter(|_| astray.is_empty() || people.rng.random_ratio(1, 8));
        match (refill, way, astray.choose(&mut people.rng)) {
            (Some(&home), ..) => {
                people.hands.handle(home, true);
                standing.insert(home, start.piece_at(home));
            }
            (_, Some(&(at, home)), _) => {
                people.hands.bring(at, home, carry);
                standing.remove(&at);
                standing.insert(home, start.piece_at(home));
            }
            (.., Some(&at)) => {
                people.hands.handle(at, false);
                standing.remove(&at);
            }
            _ => return,
        }
        if chats && people.rng.random_ratio(1, 10) {
            people.hands.pause(2000..12_000);
        }
    }
}

/// Takes every piece off: one by one, or a handful at a time from one side.
fn sweep<R: Rig>(people: &mut People<R>) {
    let mut pieces: Vec<Square> = people.hands.pieces().into_iter().collect();
    let handful = people.rng.random_range(1..8);
    if handful < 3 {
        pieces.shuffle(&mut people.rng);
    }
    for handful in pieces.chunks(handful) {
        people.hands.reach();
        for &square in handful {
            let millis = people.hands.start(square, false, 100..400);
            people.hands.pause(5..millis / 3 + 60);
        }
    }
    people.hands.pause(500..20_000);
}
