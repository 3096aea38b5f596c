//! The real host and the board's real code, joined by a perfect cable in virtual time.

use std::str::FromStr;

use rlyeh_game::{Game, Ply};
use rlyeh_library::Library;
use rlyeh_log::{Coded, GameId};
use rlyeh_notation::TraceEvent;
use rlyeh_protocol::{Op, Settings, Site, Sites};
use rlyeh_rules::{Action, Position};
use rlyeh_table::{Choices, Command, Crossing, DiceCup, Role, Search};
use rlyeh_virtual_board::{Rig, VirtualBoard};
use rlyeh_wording::{Fault, fault};

use crate::host::{
    BUSY_STEP_MILLIS, Board, DIRECT_PORT, Host, HostCommand, IDLE_STEP_MILLIS, MOST_EXCHANGES, Output,
    new_virtual_board,
};

/// The step of time while one of the board's timers may still fire.
const WATCHFUL_STEP_MILLIS: u32 = 200;
const WATCHFUL_FOR_MILLIS: u32 = 3000;
/// Far longer than any timer at either end, so a longer stillness can be cut to this.
const LONGEST_WAIT_MILLIS: u64 = 3_600_000;

/// What a line of `rlyeh simulate` can say after its time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    Trace(TraceEvent),
    Look,
    HostOff,
    HostOn,
    BoardOff,
    BoardOn,
}

impl FromStr for Cue {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["look"] => Ok(Self::Look),
            ["host", "off"] => Ok(Self::HostOff),
            ["host", "on"] => Ok(Self::HostOn),
            ["board", "off"] => Ok(Self::BoardOff),
            ["board", "on"] => Ok(Self::BoardOn),
            [end @ ("host" | "board"), ..] => Err(format!("the {end} is switched on or off")),
            _ => text.parse().map(Self::Trace),
        }
    }
}

pub struct Simulation {
    start: Position,
    board: VirtualBoard,
    /// While the host is off, this is how it was left.
    host: Host<()>,
    host_is_on: bool,
    board_is_on: bool,
    /// The game on the board, and the one before it.
    games: (GameId, Option<GameId>),
    think: fn(&Search) -> Option<Action>,
    /// The clock, and the time of the last cue.
    now: u32,
    cued_at: u32,
    /// The time that the caller has reached.
    time: u64,
    refusals: Vec<Fault>,
}

impl Simulation {
    /// At time 0, both ends are in step and the pieces stand in `start`. The cup's seed is the board's too, and
    /// thinking takes no time.
    pub fn new(library: Library, dice: DiceCup, start: &Position, think: fn(&Search) -> Option<Action>) -> Self {
        let board = new_virtual_board(
            start.occupied().into(),
            Settings::DEFAULT,
            dice.seed.unwrap_or_else(|| library.random()),
        );
        let host = Host::open(library, dice, Board::Real, start);
        let mut this = Self {
            start: *start,
            board,
            games: (host.table().ledger().id(), None),
            host,
            host_is_on: true,
            board_is_on: true,
            think,
            now: 0,
            cued_at: 0,
            time: 0,
            refusals: Vec::new(),
        };
        this.plug();
        this.wait_for_board();
        this.games.1 = None;
        this
    }

    /// The port is there only while both ends are on.
    fn plug(&mut self) {
        let port = (self.board_is_on && self.host_is_on).then(|| DIRECT_PORT.into());
        self.host.table_mut().board_mut().set_port(port);
    }

    fn wait_for_board(&mut self) {
        for _ in 0..MOST_EXCHANGES {
            self.exchange();
            if self.host.table().is_ready() {
                return;
            }
            self.step(BUSY_STEP_MILLIS);
        }
    }

    pub fn host(&self) -> &Host<()> {
        &self.host
    }

    pub fn board(&self) -> &VirtualBoard {
        &self.board
    }

    /// The game that was on the board before this one, as it is now stored.
    pub fn previous_game(&self) -> Option<Game> {
        Some(self.host.library().open(self.games.1?).ok()?.into_game())
    }

    /// The LEDs that shine now, with their colours.
    pub fn leds(&self) -> impl Iterator<Item = (Site, [u8; 3])> {
        Site::all()
            .filter(|&site| self.board_is_on && self.board.shines(site))
            .map(|site| (site, self.board.leds().at(site)))
    }

    /// Why commands were refused, since the last call.
    pub fn take_refusals(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.refusals)
    }

    /// Lets time pass until `time`, in milliseconds.
    pub fn advance_to(&mut self, time: u64) {
        let mut left = time.saturating_sub(self.time).min(LONGEST_WAIT_MILLIS) as u32;
        self.time = self.time.max(time);
        while left > 0 {
            let step = left.min(match self.now.wrapping_sub(self.cued_at) {
                _ if !self.host_is_on => left,
                _ if !self.board.is_still() || !self.host.table().is_idle() => BUSY_STEP_MILLIS,
                ..WATCHFUL_FOR_MILLIS => WATCHFUL_STEP_MILLIS,
                _ => IDLE_STEP_MILLIS,
            });
            self.step(step);
            left -= step;
        }
    }

    fn step(&mut self, millis: u32) {
        self.run_board(millis);
        self.now = self.now.wrapping_add(millis);
        self.host.pass_time(millis);
        self.exchange();
    }

    fn run_board(&mut self, millis: u32) {
        if self.board_is_on {
            self.board.advance(millis);
        }
    }

    /// Lets both ends talk until neither has more to say.
    fn exchange(&mut self) {
        if !self.host_is_on {
            return drop(self.board.read());
        }
        for _ in 0..MOST_EXCHANGES {
            let from_board = if self.board_is_on { self.board.read() } else { Vec::new() };
            self.host.receive(&from_board);
            let outputs = self.host.poll();
            let is_quiet = outputs.iter().all(|output| matches!(output, Output::StopThinking | Output::Trace(_)));
            outputs.into_iter().for_each(|output| self.take(output));
            if is_quiet && from_board.is_empty() {
                break;
            }
        }
        if self.games.0 != self.host.table().ledger().id() {
            self.games = (self.host.table().ledger().id(), Some(self.games.0));
        }
    }

    fn take(&mut self, output: Output<()>) {
        match output {
            Output::ToBoard(bytes) if self.board_is_on => {
                self.board.write(&bytes);
                self.board.advance(0);
            }
            Output::Think(search) => {
                (self.think)(&search).into_iter().for_each(|action| self.host.table_mut().thought(&search, action));
            }
            Output::Reply((), reply) => self.refusals.extend(reply.err()),
            _ => {}
        }
    }

    /// Takes the simulation by value, since a host that starts again is a new one.
    #[must_use]
    pub fn cue(mut self, cue: Cue) -> Self {
        match cue {
            Cue::Look => return self,
            Cue::HostOff => {
                self.host_is_on = false;
                self.plug();
                drop(self.host.poll());
            }
            Cue::HostOn if self.host_is_on => {}
            Cue::HostOn => {
                let (library, dice) = self.host.close();
                (self.host, self.host_is_on) = (Host::open(library, dice, Board::Real, &self.start), true);
                self.plug();
            }
            Cue::BoardOn if self.board_is_on => {}
            Cue::BoardOff | Cue::BoardOn => {
                self.board_is_on = cue == Cue::BoardOn;
                if self.board_is_on {
                    self.board.reboot();
                }
                self.plug();
            }
            Cue::Trace(TraceEvent::Switch { site, closed }) => {
                // As on the chip, changes at one instant are scanned together: when time next passes.
                self.board.set_switch(site, closed);
                self.cued_at = self.now;
                return self;
            }
            Cue::Trace(TraceEvent::Request(op)) => command_for(op).into_iter().for_each(|command| self.submit(command)),
            Cue::Trace(TraceEvent::Require(action)) => self.submit(Command::Require(action)),
            Cue::Trace(TraceEvent::Resume(actions)) => self.resume(actions),
        }
        self.cued_at = self.now;
        self.run_board(0);
        self.exchange();
        self
    }

    fn submit(&mut self, command: Command) {
        if self.host_is_on {
            self.host.submit(HostCommand::Table(command), Role::Player.into(), ());
        } else {
            self.refusals.push(fault!(NoBoard, "refused.host-off"));
        }
    }

    /// The game is now these actions, and the pieces stand so.
    fn resume(&mut self, actions: Vec<Action>) {
        let plies = actions.into_iter().map(Ply::new).collect();
        let game = Game { plies, options: self.host.table().ledger().game().options, ..Game::new(self.start) };
        if let Ok(position) = game.final_position() {
            let closed = Sites::from(position.occupied());
            Site::all().for_each(|site| self.board.set_switch(site, closed.contains(site)));
            self.step(WATCHFUL_STEP_MILLIS);
        }
        self.submit(Command::Start(Box::new(game)));
    }
}

/// The command by which the page makes a request, already confirmed.
fn command_for(op: Op) -> Option<Command> {
    Some(match op {
        // The `keep` that follows it makes the correction.
        Op::CorrectDice { .. } => return None,
        Op::Roll { roll: Coded(roll), way } => Command::EnterDice(roll, way),
        Op::Declare(Coded(action)) => Command::Declare(action),
        Op::Rewrite { keep, add } => Command::Rewrite {
            keep: keep as usize,
            add: add.iter().map(|it| it.0).collect(),
            crossing: Crossing::Confirmed,
        },
        Op::Promote(Coded(kind)) => Command::Promote(kind),
        Op::Options(options) => Command::Choose(Box::new(Choices {
            dice: Some(options.dice),
            hints: Some(options.hints),
            ..Choices::default()
        })),
        Op::Victim(Coded(square)) => Command::Victim(square),
        Op::Offer(Coded(army), stands) => Command::Offer(army, stands),
        Op::Adjourn => Command::Adjourn,
        Op::Pause(true) => Command::Pause,
        Op::Pause(false) => Command::Unpause,
        Op::SelfTest(true) => Command::StartSelfTest,
        Op::SelfTest(false) => Command::EndSelfTest,
        Op::BadSwitches(switches) => Command::Distrust(switches),
        Op::Settings(settings) => Command::Tune(settings.into()),
    })
}
