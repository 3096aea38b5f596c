use rlyeh_game::Ledger;
use rlyeh_log::DiceMode;
use rlyeh_protocol::{HostLink, Phase, Settings, Status};
use rlyeh_rules::Turn;

/// How things stand, for a part of the table to act on.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub ledger: &'a Ledger,
    /// The board's status, whatever game it has.
    pub status: Option<&'a Status>,
    /// The same, if the board has exactly the log that is stored.
    pub in_step: Option<&'a Status>,
    pub settings: Option<Settings>,
    pub now: u32,
}

impl<'a> Moment<'a> {
    pub fn of(ledger: &'a Ledger, link: &'a HostLink, now: u32) -> Self {
        let status = link.status();
        let in_step = status.filter(|status| link.wanted.is_none() && status.head == Some(ledger.state().head()));
        Self { ledger, status, in_step, settings: link.settings(), now }
    }

    /// Whether several games fit the board's switches.
    pub fn is_in_doubt(&self) -> bool {
        self.in_step.is_some_and(|status| status.unsure || status.doubt.iter().next().is_some())
    }

    /// Whether GO at the board would ask for electronic dice.
    pub fn takes_go(&self) -> bool {
        matches!(self.ledger.game().options.dice, DiceMode::Press | DiceMode::Automatic)
            && self.in_step.is_some_and(|status| matches!(status.phase, Phase::Playing | Phase::Mending))
    }

    /// Whether the round may be over on the board and not yet in the game, as after a capture that no switch saw.
    pub fn may_be_behind(&self) -> bool {
        let position = self.ledger.position();
        matches!(position.turn(), Turn::Army(_))
            && self.ledger.rolls().of_round(position.round()).is_none_or(|(_, way)| !way.is_electronic())
            && self.in_step.is_some()
    }

    pub fn since(&self, then: u32) -> u32 {
        self.now.wrapping_sub(then)
    }
}
