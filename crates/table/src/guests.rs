//! Seats that are played from afar: what a guest may do, and who is connected.
//!
//! A guest's move is stored as chosen, and from then on it is lit, told and made exactly as a computer's is.

use rlyeh_game::{Details, Invitation, Ledger, Seat, Seen};
use rlyeh_log::DiceMode;
use rlyeh_protocol::{Demand, Reason};
use rlyeh_rules::{Action, Army, Turn};
use rlyeh_wording::{Code, Fault, fault};

use crate::choices::rename;
use crate::command::Command;
use crate::moment::Moment;

/// Somebody must be at the table.
const MOST_GUESTS: usize = 3;
/// A page that is open asks for news more often than this.
const SILENCE_MILLIS: u32 = 9000;

/// All that a guest can ask, each for their own army.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuestCommand {
    Move(Action),
    Roll,
    /// Makes or withdraws an offer of a draw.
    Offer(bool),
    Resign,
}

/// What a guest's command comes to.
pub(crate) enum GuestStep {
    /// It has been done before, and was only sent again.
    Nothing,
    Choose(Action),
    Obey(Command),
}

pub fn no_seat() -> Fault {
    fault!(Unpaired, "guests.no-seat")
}

/// The guest to whom the roll falls now. It falls to the last in the round who is no computer, unless the dice are
/// real ones, which lie on the table.
pub(crate) fn roller(ledger: &Ledger) -> Option<Army> {
    let seat = |army: &Army| ledger.details().seats[army.index()];
    let is_due = ledger.position().turn() == Turn::Cthulhu && ledger.game().options.dice == DiceMode::Press;
    let last = ledger.position().living().iter().filter(|army| !seat(army).is_computer()).last();
    last.filter(|army| is_due && seat(army).is_guest())
}

pub(crate) fn judge(
    ledger: &Ledger,
    invitation: Invitation,
    command: GuestCommand,
    seen: Option<&Seen>,
) -> Result<GuestStep, Fault> {
    let army = ledger.details().army_of(invitation).ok_or_else(no_seat)?;
    let is_stale = ledger.seen().check(seen).is_err();
    let is_to_move = ledger.position().turn() == Turn::Army(army);
    let last_own = (0..ledger.game().plies.len()).rfind(|&ply| ledger.mover(ply) == Some(army));
    let was_played = |action| last_own.is_some_and(|ply| ledger.game().plies[ply].action == action);
    Ok(match command {
        GuestCommand::Move(action) if is_to_move && ledger.chosen() == Some(action) => GuestStep::Nothing,
        GuestCommand::Move(action) if was_played(action) && (is_stale || !is_to_move) => GuestStep::Nothing,
        GuestCommand::Resign if ledger.state().actions().contains(&Action::Resign(army)) => GuestStep::Nothing,
        _ if is_stale => return Err(fault!(Stale, "guests.stale")),
        _ if ledger.position().is_over() => return Err(fault!(Refused, "guests.over")),
        GuestCommand::Move(Action::Move { .. }) if !is_to_move => return Err(fault!(Refused, "guests.not-your-turn")),
        GuestCommand::Move(_) | GuestCommand::Roll if ledger.is_paused() => {
            return Err(fault!(NotPlaying, "guests.paused"));
        }
        GuestCommand::Move(action @ Action::Move { .. }) => {
            if let Some(waiting) = ledger.chosen() {
                return Err(fault!(Refused, "guests.already-moved", action = waiting));
            }
            ledger.position().check(action).map_err(|why| Code::Illegal.because(why))?;
            GuestStep::Choose(action)
        }
        GuestCommand::Move(_) => return Err(fault!(BadInput, "guests.not-a-move")),
        GuestCommand::Roll if roller(ledger) == Some(army) => GuestStep::Obey(Command::Roll),
        GuestCommand::Roll if ledger.position().turn() == Turn::Cthulhu => {
            return Err(fault!(Refused, "guests.not-your-roll"));
        }
        GuestCommand::Roll => return Err(fault!(NotCthulhusTurn, "refused.not-cthulhus-turn")),
        GuestCommand::Offer(stands) => GuestStep::Obey(Command::Offer(army, stands)),
        GuestCommand::Resign => GuestStep::Obey(Command::Declare(Action::Resign(army))),
    })
}

/// The details once this seat is a guest's. Whoever had it before has it no longer.
pub(crate) fn invite(
    ledger: &Ledger,
    army: Army,
    invitation: Invitation,
    name: Option<String>,
) -> Result<Details, Fault> {
    let mut details = ledger.details().clone();
    if ledger.position().is_over() {
        return Err(fault!(Refused, "guests.over"));
    }
    if !ledger.position().living().contains(army) {
        return Err(fault!(Refused, "guests.not-playing", army = army));
    }
    details.seats[army.index()] = Seat::Guest(invitation);
    if details.seats.iter().filter(|seat| seat.is_guest()).count() > MOST_GUESTS {
        return Err(fault!(Refused, "guests.too-many", most = MOST_GUESTS));
    }
    let mut names = details.players.clone();
    name.into_iter().for_each(|name| names[army.index()] = name);
    rename(&mut details, &names).map(|()| details)
}

/// The details once the table has this seat back, if a guest has it.
pub(crate) fn withdraw(ledger: &Ledger, army: Army) -> Option<Details> {
    let mut details = ledger.details().clone();
    std::mem::take(&mut details.seats[army.index()]).is_guest().then_some(details)
}

/// Whether hands are still at work for a guest: on their move, or on a summons or a castling next to their turn.
pub(crate) fn keep_table_busy(moment: Moment) -> bool {
    let ledger = moment.ledger;
    let last_mover = ledger.game().plies.len().checked_sub(1).and_then(|last| ledger.mover(last));
    let seats = [ledger.seat_to_move(), last_mover.map(|army| ledger.details().seats[army.index()])];
    let has_chore = moment.in_step.is_some_and(|it| matches!(it.demand, Demand::Put { reason: Reason::Chore, .. }));
    ledger.chosen().is_some() || has_chore && seats.into_iter().flatten().any(Seat::is_guest)
}

/// The guests who have been heard lately, and when.
#[derive(Default)]
pub(crate) struct Presence(Vec<(Invitation, u32)>);

impl Presence {
    pub fn hear(&mut self, invitation: Invitation, now: u32) {
        self.0.retain(|&(other, _)| other != invitation);
        self.0.push((invitation, now));
    }

    pub fn run(&mut self, now: u32) {
        self.0.retain(|&(_, heard)| now.wrapping_sub(heard) < SILENCE_MILLIS);
    }

    pub fn has(&self, invitation: Invitation) -> bool {
        self.0.iter().any(|&(other, _)| other == invitation)
    }
}
