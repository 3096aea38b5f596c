//! What the lights ask hands to do.

use rlyeh_protocol::Phase;
use rlyeh_rules::{Action, SquareSet};
use rlyeh_table::{Advice, Table};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Chore {
    Arrange {
        take_off: SquareSet,
        put: SquareSet,
    },
    /// Cthulhu's landing, or the move of a computer or a guest.
    CarryOut(Action),
}

impl Chore {
    pub fn next(table: &Table) -> Option<Self> {
        let status = table.status_in_step().filter(|_| table.is_idle())?;
        let (put, take_off) = (status.put.squares(), status.take_off.squares());
        let may_swap = status.phase == Phase::Mending || status.at_rest;
        let swapped = if may_swap { status.replace.squares() } else { SquareSet::EMPTY };
        if !(put | take_off | swapped).is_empty() {
            return Some(Self::Arrange { take_off: take_off | swapped, put: put | swapped });
        }
        let landing = table.ledger().state().waiting_roll().map(|(roll, _)| Action::Landing(roll.square()));
        let required = if let Some(Advice::Required(action)) = table.advice() { Some(action) } else { None };
        landing.or(required).filter(|_| status.at_rest).map(Self::CarryOut)
    }
}
