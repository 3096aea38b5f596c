//! A computer's answer to an offer of a draw. Nobody else can give it.

use rlyeh_game::Ledger;
use rlyeh_log::Coded;
use rlyeh_protocol::Op;
use rlyeh_rules::{Army, ArmySet, Kind, Piece, Position};

use crate::moment::Moment;

/// A computer plays on if its side leads every other by more than this many pawns.
const LEAD_TO_PLAY_ON: f32 = 0.5;

/// In pawns.
pub(crate) fn material(position: &Position, army: Army) -> f32 {
    let worth = |square| match position.piece_at(square) {
        Some(Piece::Soldier(_, kind)) if kind != Kind::King => rlyeh_engine::piece_worth(kind),
        _ => 0.0,
    };
    position.pieces_of(army).into_iter().filter(|_| position.living().contains(army)).map(worth).sum()
}

fn living_computers(ledger: &Ledger) -> impl Iterator<Item = Army> {
    ledger.position().living().iter().filter(|army| ledger.details().seats[army.index()].is_computer())
}

/// A computer that would not agree to a draw now.
pub(crate) fn declining(ledger: &Ledger) -> Option<Army> {
    let position = ledger.position();
    let worth = |side: ArmySet| side.iter().map(|army| material(position, army)).sum::<f32>();
    living_computers(ledger).find(|&army| {
        let mut rivals = position.living().iter().filter(|&other| !position.side(army).contains(other));
        rivals.all(|rival| worth(position.side(army)) > worth(position.side(rival)) + LEAD_TO_PLAY_ON)
    })
}

/// The next step of the computers' answer, with the one that declines if that is the answer.
pub(crate) fn answer(moment: Moment) -> Option<(Op, Option<Army>)> {
    let (ledger, offers) = (moment.ledger, moment.in_step?.draw_offers);
    let offering = || Army::ALL.into_iter().filter(|army| offers[army.index()]);
    let first = offering().next()?;
    if offering().all(|army| ledger.details().seats[army.index()].is_computer()) {
        return Some((Op::Offer(Coded(first), false), None));
    }
    match declining(ledger) {
        Some(army) => Some((Op::Offer(Coded(first), false), Some(army))),
        None => {
            living_computers(ledger).find(|army| !offers[army.index()]).map(|army| (Op::Offer(Coded(army), true), None))
        }
    }
}
