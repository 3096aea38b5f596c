//! What the corner buttons have proposed, and what has just been confirmed.

use rlyeh_log::GameState;
use rlyeh_protocol::Proposal;
use rlyeh_rules::{Action, Army, Square};

/// How long a proposal waits, and how long what was confirmed is told.
const PATIENCE_MILLIS: u32 = 10_000;
/// How long a resignation or a draw at the board can be taken back there.
const REGRET_MILLIS: u32 = 30_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pending {
    /// It waits for two hands.
    Proposed(Proposal),
    Confirmed(Proposal),
    /// PICK points at this answer to the board's question, and waits for the same corner's GO.
    Pointed(Square),
}

#[derive(Default)]
pub(crate) struct Proposals {
    /// With its corner and its time.
    pending: Option<(Army, Pending, u32)>,
    /// Who has just ended their game at the board, when, and the game's length then.
    declared: Option<(Army, u32, usize)>,
}

impl Proposals {
    pub fn pending(&self) -> Option<(Army, Pending)> {
        self.pending.map(|(army, pending, _)| (army, pending))
    }

    pub fn set(&mut self, army: Army, pending: Pending, now: u32) {
        self.pending = Some((army, pending, now));
    }

    pub fn drop_pending(&mut self) {
        self.pending = None;
    }

    /// Notes the game's last action, if it is one that can be regretted.
    pub fn note_declaration(&mut self, army: Army, game: &GameState, now: u32) {
        let is_declared = matches!(game.actions().last(), Some(Action::Resign(_) | Action::Draw));
        self.declared = is_declared.then_some((army, now, game.actions().len()));
    }

    /// The army that can still take back its resignation, or the draw that it agreed to.
    pub fn declared(&self) -> Option<Army> {
        self.declared.map(|(army, ..)| army)
    }

    /// Lets time pass. Tells whether that changed anything.
    pub fn poll(&mut self, game: &GameState, now: u32) -> bool {
        let is_final = |&mut (_, at, length): &mut (Army, u32, usize)| {
            now.wrapping_sub(at) > REGRET_MILLIS || game.actions().len() != length
        };
        let has_lapsed = self.pending.take_if(|&mut (.., at)| now.wrapping_sub(at) > PATIENCE_MILLIS).is_some();
        self.declared.take_if(is_final).is_some() || has_lapsed
    }
}
