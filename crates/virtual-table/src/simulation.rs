//! The real table and the board's real code, joined by a perfect cable in virtual time.

use std::str::FromStr;

use rlyeh_game::{Game, Ply};
use rlyeh_log::{Coded, GameId};
use rlyeh_notation::TraceEvent;
use rlyeh_protocol::{Op, Site, Sites};
use rlyeh_rules::{Action, Position};
use rlyeh_table::{Choices, Command, Crossing, Effect, Fault, Given, Search, Table};
use rlyeh_virtual_board::{Rig, SimulatedFlash, VirtualBoard};

use crate::cable::{self, BUSY_STEP_MILLIS, FLASH_PAGES, IDLE_STEP_MILLIS, MOST_EXCHANGES, PORT};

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
    table: Table,
    host_is_on: bool,
    board_is_on: bool,
    /// The game on the board, and the one before it.
    games: (GameId, Option<GameId>),
    think: fn(&Search) -> Option<Action>,
    /// The clock at both ends, and the time of the last cue.
    now: u32,
    cued_at: u32,
    /// The time that the caller has reached.
    time: u64,
    refusals: Vec<Fault>,
}

impl Simulation {
    /// At time 0, both ends are in step and the pieces stand in `start`. The cup's seed is the board's too, and
    /// thinking takes no time.
    pub fn new(mut given: Given, start: &Position, think: fn(&Search) -> Option<Action>) -> Self {
        let seed = given.dice.seed.unwrap_or_else(&mut given.random);
        let board = VirtualBoard::seeded(start.occupied().into(), SimulatedFlash::erased(FLASH_PAGES), seed);
        let mut table = Table::open(given, start);
        table.set_port(Some(PORT.into()));
        let mut this = Self {
            start: *start,
            board,
            games: (table.ledger().id(), None),
            table,
            host_is_on: true,
            board_is_on: true,
            think,
            now: 0,
            cued_at: 0,
            time: 0,
            refusals: Vec::new(),
        };
        this.wait_for_board();
        this.games.1 = None;
        this
    }

    fn wait_for_board(&mut self) {
        for _ in 0..MOST_EXCHANGES {
            self.exchange();
            if self.table.is_ready() {
                return;
            }
            self.step(BUSY_STEP_MILLIS);
        }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn board(&self) -> &VirtualBoard {
        &self.board
    }

    /// The game that was on the board before this one, as it is now stored.
    pub fn previous_game(&self) -> Option<Game> {
        self.table.stored_game(self.games.1?)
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
                _ if !self.board.is_still() || !self.table.is_idle() => BUSY_STEP_MILLIS,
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
        self.exchange();
    }

    fn run_board(&mut self, millis: u32) {
        if self.board_is_on {
            self.board.advance(millis);
        }
    }

    fn exchange(&mut self) {
        if !self.host_is_on {
            return drop(self.board.read());
        }
        let mut take = |table: &mut Table, effect| match effect {
            Effect::Think(search) => (self.think)(&search).into_iter().for_each(|it| table.thought(&search, it)),
            Effect::Reply(_, reply) => self.refusals.extend(reply.err()),
            _ => {}
        };
        if self.board_is_on {
            cable::exchange(&mut self.board, &mut self.table, self.now, take);
        } else {
            self.table.poll(self.now).into_iter().for_each(|effect| take(&mut self.table, effect));
        }
        if self.games.0 != self.table.ledger().id() {
            self.games = (self.table.ledger().id(), Some(self.games.0));
        }
    }

    /// Takes the simulation by value, since a host that starts again is a new table.
    #[must_use]
    pub fn cue(mut self, cue: Cue) -> Self {
        match cue {
            Cue::Look => return self,
            Cue::HostOff => {
                self.host_is_on = false;
                self.table.set_port(None);
                drop(self.table.poll(self.now));
            }
            Cue::HostOn if self.host_is_on => {}
            Cue::HostOn => {
                (self.table, self.host_is_on) = (Table::open(self.table.close(), &self.start), true);
                self.table.set_port(self.board_is_on.then(|| PORT.into()));
            }
            Cue::BoardOn if self.board_is_on => {}
            Cue::BoardOff | Cue::BoardOn => {
                self.board_is_on = cue == Cue::BoardOn;
                if self.board_is_on {
                    self.board.reboot();
                }
                self.table.set_port((self.board_is_on && self.host_is_on).then(|| PORT.into()));
            }
            Cue::Trace(TraceEvent::Switch { site, closed }) => {
                // As on the chip, changes at one instant are scanned together: when time next passes.
                self.board.set_switch(site, closed);
                self.cued_at = self.now;
                return self;
            }
            Cue::Trace(TraceEvent::Request(op)) => self.submit(command_for(op)),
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
            self.table.submit(command, None, self.now);
        } else {
            self.refusals.push(rlyeh_table::Code::NoBoard.because("the host is off"));
        }
    }

    /// The game is now these actions, and the pieces stand so.
    fn resume(&mut self, actions: Vec<Action>) {
        let plies = actions.into_iter().map(Ply::new).collect();
        let game = Game { plies, options: self.table.ledger().game().options, ..Game::new(self.start) };
        if let Ok(position) = game.final_position() {
            let closed = Sites::from(position.occupied());
            Site::all().for_each(|site| self.board.set_switch(site, closed.contains(site)));
            self.step(WATCHFUL_STEP_MILLIS);
        }
        self.submit(Command::Start(Box::new(game)));
    }
}

/// The command by which the page makes a request, already confirmed.
fn command_for(op: Op) -> Command {
    match op {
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
        Op::Pause(true) => Command::Pause,
        Op::Pause(false) => Command::Unpause,
        Op::SelfTest(true) => Command::StartSelfTest,
        Op::SelfTest(false) => Command::EndSelfTest,
        Op::Settings(settings) => Command::Tune(settings.into()),
    }
}
