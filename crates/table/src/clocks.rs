//! Runs the mover's clock, only while that army could be choosing a move: not for Cthulhu, a pause, a mending, or
//! hands that carry out what is already chosen. What the clocks show follows from the game's turns.

use rlyeh_game::{Ledger, Record};
use rlyeh_log::MAX_ACTIONS;
use rlyeh_protocol::Phase;
use rlyeh_rules::{Army, Turn};
use rlyeh_wording::{Fault, fault};

use crate::moment::Moment;

/// With less than this left, a clock is low.
const LOW_MILLIS: u32 = 30_000;
const MOST_SECONDS: u32 = 24 * 3600;

/// Whether the mover's time is his own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mover {
    Choosing,
    Waiting,
}

/// Whose clock is running, and since when it has not been charged.
#[derive(Default)]
pub(crate) struct RunningClock(Option<(Army, u32)>);

pub(crate) fn are_low(time_left: [Option<u32>; 4]) -> [bool; 4] {
    time_left.map(|left| left.is_some_and(|left| (1..LOW_MILLIS).contains(&left)))
}

/// The record by which an arbiter sets clocks.
pub(crate) fn setting(ledger: &Ledger, seconds: [Option<u32>; 4]) -> Result<Record, Fault> {
    let has_no_clock = |army: &Army| ledger.details().time_controls[army.index()].is_none();
    if let Some(army) = Army::ALL.into_iter().filter(has_no_clock).find(|army| seconds[army.index()].is_some()) {
        return Err(fault!(Refused, "refused.no-clock", army = army));
    }
    if seconds.iter().flatten().any(|seconds| !(1..=MOST_SECONDS).contains(seconds)) {
        return Err(fault!(BadInput, "input.clock"));
    }
    Ok(Record::Set(seconds.map(|seconds| Some(seconds? * 1000))))
}

impl RunningClock {
    pub fn army(&self) -> Option<Army> {
        self.0.map(|(army, _)| army)
    }

    /// The milliseconds that it has run since the last call.
    pub fn take_time(&mut self, now: u32) -> u32 {
        self.0.as_mut().map_or(0, |(_, since)| now.wrapping_sub(std::mem::replace(since, now)))
    }

    /// Starts the clock that should run now, if any should. Take its time first.
    pub fn run(&mut self, moment: Moment, mover: Mover) {
        let ledger = moment.ledger;
        let in_play = moment
            .in_step
            .is_some_and(|it| it.phase == Phase::Playing && (it.mistake || it.doubt.iter().next().is_none()));
        let can_move =
            in_play && mover == Mover::Choosing && !ledger.is_paused() && ledger.game().plies.len() < MAX_ACTIONS;
        self.0 = match ledger.position().turn() {
            Turn::Army(army) if can_move && ledger.details().time_controls[army.index()].is_some() => {
                Some((army, moment.now))
            }
            _ => None,
        };
    }
}
