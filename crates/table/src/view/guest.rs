use rlyeh_game::{Ledger, Seen};
use rlyeh_rules::{Army, Turn};
use serde::Serialize;

use crate::guests::{Presence, roller};

/// A seat that is played from afar.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Guest"))]
pub struct GuestView {
    pub connected: bool,
    /// Their move, from when it arrives until hands have made it.
    pub waiting: Option<String>,
    /// Whether the roll falls to them now.
    pub rolls: bool,
}

impl GuestView {
    pub(crate) fn of(army: Army, ledger: &Ledger, presence: &Presence) -> Option<Self> {
        let chosen = ledger.chosen().filter(|_| ledger.position().turn() == Turn::Army(army));
        Some(Self {
            connected: presence.has(ledger.details().seats[army.index()].invitation()?),
            waiting: chosen.map(|action| action.to_string()),
            rolls: roller(ledger) == Some(army) && ledger.waiting_roll().is_none(),
        })
    }
}

/// What a guest needs to know of their own seat.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "OwnSeat"))]
pub struct SeatView {
    army: char,
    seen: Seen,
    /// In coordinates, and none unless it is their turn.
    legal: Vec<String>,
}

impl SeatView {
    pub fn of(army: Army, ledger: &Ledger) -> Self {
        let mut legal = Vec::new();
        if ledger.position().turn() == Turn::Army(army) {
            ledger.position().for_each_action(|action| legal.push(action.to_string()));
        }
        Self { army: army.letter(), seen: ledger.seen(), legal }
    }
}
