//! Plays a trace on a board's pins, as its host, and reads the game back over the link.

use rlyeh_log::{Coded, DiceMode, Entry, GameId, GameState, Options};
use rlyeh_protocol::{HostLink, LinkEvent, Logs, Op, Refusal, Site, Sites, ToBoard, ToHost};
use rlyeh_rules::{Action, Position};

use crate::{MemoryLibrary, Trace, TraceEvent};

/// Longer than any of the board's timers, so a longer pause can be cut to this.
const LONGEST_WAIT_MILLIS: u64 = 22_000;
/// The host wakes at least this often, which keeps the link alive.
const HOST_STEP_MILLIS: u32 = 900;
const PATIENCE_MILLIS: u32 = 30_000;

/// A board whose switches and time can be driven: the virtual one, or the firmware in an emulator.
pub trait Rig {
    fn set_switch(&mut self, site: Site, closed: bool);
    fn advance(&mut self, millis: u32);
    /// Bytes from the host.
    fn write(&mut self, bytes: &[u8]);
    /// All that the board has sent since the last call.
    fn read(&mut self) -> Vec<u8>;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("the board did not answer")]
    Silent,
    #[error("the actions after `resume` are not a legal game from the trace's position")]
    BadResume,
}

/// A host with no disk, joined to a rig in the rig's own time.
pub struct Session<R> {
    pub rig: R,
    pub link: HostLink,
    pub library: MemoryLibrary,
    /// What the board has said besides its logs, scenes and raw switches.
    pub heard: Vec<ToHost>,
    game: GameId,
    now: u32,
    answer: Option<Result<(), Refusal>>,
}

impl<R: Rig> Session<R> {
    pub fn new(rig: R) -> Self {
        let (link, library) = (HostLink::new(0), MemoryLibrary::default());
        Self { rig, link, library, heard: Vec::new(), game: GameId(0), now: 0, answer: None }
    }

    /// Stands the pieces as they are after `actions`, and gives the board that game.
    pub fn begin(&mut self, start: &Position, actions: &[Action], options: Options) -> Result<(), ReplayError> {
        let id = GameId(self.game.0 + 1);
        let entries = [Entry::begin(id, start), Entry::Options(options)];
        self.library
            .append(id, &mut entries.into_iter().chain(Entry::lines(0, actions).filter(|_| !actions.is_empty())));
        let game = self.library.game(id).filter(|game| game.actions() == actions).ok_or(ReplayError::BadResume)?;
        let closed = Sites::from(game.position().occupied());
        Site::all().for_each(|site| self.rig.set_switch(site, closed.contains(site)));
        self.run_until(|session| session.link.status().is_some_and(|status| status.closed == closed))?;
        (self.game, self.link.wanted) = (id, Some(id));
        self.run_until(|session| session.link.game_in_step(&mut session.library) == Some(id))
    }

    pub fn begin_replay(&mut self, trace: &Trace) -> Result<(), ReplayError> {
        // A trace that names no options may move Cthulhu either way.
        self.begin(&trace.start, &[], Options { dice: DiceMode::Table, ..Options::default() })
    }

    /// How long the rig has run in this session.
    pub fn now(&self) -> u32 {
        self.now
    }

    /// The game that [`begin`](Self::begin) gave the board, as the host has it now.
    pub fn game(&self) -> Option<&GameState> {
        self.library.game(self.game)
    }

    pub fn advance(&mut self, mut millis: u32) {
        loop {
            let step = millis.min(HOST_STEP_MILLIS);
            self.link.poll(self.now, &mut self.library);
            while !self.link.outbox.pending().is_empty() {
                self.rig.write(self.link.outbox.pending());
                self.link.outbox.consume(self.link.outbox.pending().len());
            }
            self.rig.advance(step);
            self.now = self.now.wrapping_add(step);
            for byte in self.rig.read() {
                match self.link.receive(byte, self.now, &mut self.library) {
                    Some(LinkEvent::Answered(answer)) => self.answer = Some(answer),
                    Some(LinkEvent::Message(ToHost::Scene(_) | ToHost::Traced { .. })) | None => {}
                    Some(LinkEvent::Message(message)) => self.heard.push(message),
                }
            }
            millis -= step;
            if millis == 0 {
                return;
            }
        }
    }

    pub fn run_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> Result<(), ReplayError> {
        let since = self.now;
        while !done(self) {
            if self.now.wrapping_sub(since) > PATIENCE_MILLIS {
                return Err(ReplayError::Silent);
            }
            self.advance(2);
        }
        Ok(())
    }

    /// Asks the board, whatever its head, and waits for its answer.
    pub fn request(&mut self, op: Op) -> Result<Result<(), Refusal>, ReplayError> {
        self.answer = None;
        self.link.request(None, op);
        self.run_until(|session| session.answer.is_some())?;
        self.answer.ok_or(ReplayError::Silent)
    }

    /// Plays events, each at its time after now. A request that the board refuses changes nothing, as at a table.
    pub fn play(&mut self, start: &Position, events: &[(u64, TraceEvent)]) -> Result<(), ReplayError> {
        let mut played_to = 0;
        for (time, event) in events {
            let wait = time.saturating_sub(played_to).min(LONGEST_WAIT_MILLIS) as u32;
            if wait > 0 {
                self.advance(wait);
            }
            let before = self.now;
            match event {
                TraceEvent::Switch { site, closed } => self.rig.set_switch(*site, *closed),
                TraceEvent::Request(op) => drop(self.request(op.clone())?),
                TraceEvent::Require(action) => {
                    let seen = self.library.head(self.game);
                    self.link.outbox.send(&ToBoard::Advise { seen, action: Coded(*action), required: true });
                }
                TraceEvent::Resume(actions) => {
                    self.begin(start, actions, self.game().map(GameState::options).unwrap_or_default())?
                }
            }
            played_to = played_to.max(*time).saturating_add(self.now.wrapping_sub(before).into());
        }
        Ok(())
    }

    /// Lets the pieces stand until nothing more can come of it, and gives the actions.
    pub fn finish(&mut self) -> Result<Vec<Action>, ReplayError> {
        self.advance(LONGEST_WAIT_MILLIS as u32);
        self.run_until(|session| session.link.game_in_step(&mut session.library).is_some())?;
        Ok(self.game().ok_or(ReplayError::Silent)?.actions().to_vec())
    }
}

/// The actions that a board recognises in a trace, as they stand at its end.
pub fn replay(rig: impl Rig, trace: &Trace) -> Result<Vec<Action>, ReplayError> {
    let mut session = Session::new(rig);
    session.begin_replay(trace)?;
    session.play(&trace.start, &trace.events)?;
    session.finish()
}
