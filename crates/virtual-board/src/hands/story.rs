//! A simulated game in which nobody looks at the lights, and how the board read it.

use rand::prelude::*;
use rlyeh_log::{DiceMode, Options};
use rlyeh_notation::Trace;
use rlyeh_protocol::{HostLink, Phase, Sites};
use rlyeh_rules::Action;

use super::habit::Habit;
use super::{positions, script};
use crate::replay::Session;
use crate::virtual_board::VirtualBoard;

/// A simulated game.
pub struct Story {
    pub trace: Trace,
    /// What was really played.
    pub actions: Vec<Action>,
    /// After so many events, a mistake is standing, and the board must be asking for something.
    must_ask_after: Vec<usize>,
    table_dice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Right,
    /// The game ends right, but a mistake stood unlit for a time, because it also read as a legal move.
    RightAfterUnlitMistake,
    /// The game is not the one played, and the board is asking to be mended.
    Asks,
    /// The game is wrong with no light to say so.
    SilentlyWrong,
}

fn is_asking(link: &HostLink) -> bool {
    let Some(status) = link.status() else { return false };
    let lit = [status.put, status.take_off, status.doubt, status.standing];
    status.phase == Phase::Mending || lit != [Sites::EMPTY; 4]
}

impl Story {
    /// Up to 30 actions by hands with these habits, from a played or a crowded position.
    pub fn new(seed: u64, habits: &[Habit]) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let start = positions::start(&mut rng);
        let script::Told { trace, actions, must_ask_after, table_dice } =
            script::Script::new(rng, start, habits).tell(30);
        Self { trace, actions, must_ask_after, table_dice }
    }

    /// Plays the story on a virtual board, and gives what that recognised too.
    pub fn outcome(&self) -> (Outcome, Vec<Action>) {
        let mut session = Session::new(VirtualBoard::new(Sites::EMPTY));
        let dice = if self.table_dice { DiceMode::Table } else { DiceMode::Press };
        let mut lit_every_mistake = true;
        let played = session.begin(&self.trace.start, &[], Options { dice, ..Options::default() }).and_then(|()| {
            let (mut done, mut since) = (0, 0);
            for &end in self.must_ask_after.iter().chain([&self.trace.events.len()]) {
                let part: Vec<_> =
                    self.trace.events[done..end].iter().map(|(time, event)| (time - since, event.clone())).collect();
                session.play(&self.trace.start, &part)?;
                if self.must_ask_after.contains(&end) && end > done {
                    session.advance(script::NOTICE_MILLIS as u32);
                    lit_every_mistake &= is_asking(&session.link);
                    (done, since) = (end, self.trace.events[end - 1].0 + script::NOTICE_MILLIS);
                }
            }
            session.finish()
        });
        let actions = played.unwrap_or_default();
        let outcome = match actions == self.actions {
            true if lit_every_mistake => Outcome::Right,
            true => Outcome::RightAfterUnlitMistake,
            false if is_asking(&session.link) => Outcome::Asks,
            false => Outcome::SilentlyWrong,
        };
        (outcome, actions)
    }
}
