//! Feeds a bring-up with the board's edges, and keeps the board in its self-test meanwhile.

use rlyeh_bring_up::{BringUp, Report, Sight, Subject};
use rlyeh_protocol::{HostLink, Phase, Status, Traced};
use rlyeh_wording::{Fault, fault};

/// After this long at one step the maker has gone, and GO must be able to end the self-test.
const PATIENCE_MILLIS: u32 = 20 * 60_000;
const BEEPING_MILLIS: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BringUpCommand {
    Start(Subject),
    /// Each names its step, so that a second press cannot skip the next.
    Finish {
        step: usize,
        sight: Sight,
    },
    Repeat {
        step: usize,
    },
}

#[derive(Default)]
pub(crate) struct BringUpSession {
    bring_up: Option<BringUp>,
    step_began: u32,
    sequence: Option<u16>,
}

impl BringUpSession {
    pub fn obey(&mut self, command: BringUpCommand, link: &HostLink, now: u32) -> Result<(), Fault> {
        let (hello, status) =
            link.state().hello().zip(link.status()).ok_or_else(|| fault!(NoBoard, "refused.no-board"))?;
        match command {
            BringUpCommand::Start(Subject::Board { tiles, .. }) if tiles.is_empty() => {
                return Err(fault!(BadInput, "input.no-tile"));
            }
            BringUpCommand::Start(subject) => self.bring_up = Some(BringUp::new(&subject, hello, status.closed)),
            BringUpCommand::Finish { step, sight } => self.at_step(step)?.finish_step(status.closed, sight),
            BringUpCommand::Repeat { step } => self.at_step(step)?.repeat_step(status.closed),
        }
        self.step_began = now;
        Ok(())
    }

    fn at_step(&mut self, step: usize) -> Result<&mut BringUp, Fault> {
        let bring_up = self.bring_up.as_mut().filter(|bring_up| bring_up.step() == Some(step));
        bring_up.ok_or_else(|| fault!(Stale, "refused.bring-up-step", step = step))
    }

    /// A finished one keeps its report.
    pub fn abandon(&mut self) {
        self.bring_up.take_if(|bring_up| bring_up.step().is_some());
    }

    pub fn heard(&mut self, sequence: u16, millis: u32, event: &Traced) {
        let last = self.sequence.replace(sequence);
        let Some(bring_up) = &mut self.bring_up else { return };
        if last.is_some_and(|last| sequence != last.wrapping_add(1)) {
            bring_up.note_gap();
        }
        if let Traced::Switch { site, closed } = *event {
            bring_up.edge(site, closed, millis);
        }
    }

    pub fn watch_link(&mut self, link: &HostLink) {
        if let (Some(bring_up), None) = (&mut self.bring_up, link.state().hello()) {
            bring_up.note_lost_board();
        }
    }

    pub fn wants_beeps(&self, now: u32) -> bool {
        self.bring_up.as_ref().is_some_and(BringUp::wants_beeps) && now.wrapping_sub(self.step_began) < BEEPING_MILLIS
    }

    /// GO is among the buttons to try, and it ends the self-test.
    pub fn wants_self_test(&self, status: Option<&Status>, now: u32) -> bool {
        self.bring_up.as_ref().is_some_and(|bring_up| bring_up.step().is_some())
            && now.wrapping_sub(self.step_began) < PATIENCE_MILLIS
            && status.is_some_and(|status| status.phase != Phase::SelfTest)
    }

    pub fn report(&self) -> Option<Report> {
        self.bring_up.as_ref().map(BringUp::report)
    }
}
