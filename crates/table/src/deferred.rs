//! Commands that give the board a moment, and go ahead without it if it takes longer.

use rlyeh_log::{DiceWay, GameId};
use rlyeh_rules::{Roll, Turn};

use crate::command::Ticket;
use crate::moment::Moment;

pub(crate) enum Deferred {
    /// The round's last piece may be down, and its move not yet settled.
    RollOnceSettled {
        game: GameId,
        real_dice: Option<(Roll, DiceWay)>,
    },
    ReplyOnceLit(Roll),
    /// So that the caller can play at once.
    ReplyOnceLoaded(GameId),
    /// Simulated hands make a guest's move at once.
    ReplyOnceMade,
}

impl Deferred {
    fn is_due(&self, moment: Moment, since: u32) -> bool {
        let (Some(status), ledger) = (moment.status, moment.ledger) else { return true };
        let (is_ready, patience) = match self {
            Self::RollOnceSettled { .. } => (ledger.position().turn() == Turn::Cthulhu || status.at_rest, 700),
            Self::ReplyOnceLit(_) => {
                let [stored, lit] =
                    [ledger.waiting_roll(), ledger.state().waiting_roll()].map(|it| it.map(|(roll, _)| roll));
                (stored == lit, 3000)
            }
            Self::ReplyOnceLoaded(_) => (moment.in_step.is_some(), 3000),
            Self::ReplyOnceMade => (ledger.chosen().is_none(), 3000),
        };
        is_ready || moment.since(since) >= patience
    }
}

#[derive(Default)]
pub(crate) struct DeferredSteps(Vec<(Ticket, Deferred, u32)>);

impl DeferredSteps {
    pub fn push(&mut self, ticket: Ticket, step: Deferred, now: u32) {
        self.0.push((ticket, step, now));
    }

    /// Whether none waits for the board. One that waits for hands must not keep them waiting.
    pub fn are_idle(&self) -> bool {
        self.0.iter().all(|(_, step, _)| matches!(step, Deferred::ReplyOnceMade))
    }

    pub fn take_due(&mut self, moment: Moment) -> Option<(Ticket, Deferred)> {
        let place = self.0.iter().position(|(_, step, since)| step.is_due(moment, *since))?;
        let (ticket, step, _) = self.0.remove(place);
        Some((ticket, step))
    }
}
