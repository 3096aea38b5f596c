//! The real host and the real board code, joined in virtual time by a cable that can be made faulty.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;

use rand::prelude::*;
use rlyeh_game::{Ledger, Seen};
use rlyeh_host::{Board, Host, HostCommand, Output};
use rlyeh_journal::Folder;
use rlyeh_library::{Library, Shelf, Storage};
use rlyeh_log::GameId;
use rlyeh_protocol::{Phase, Site};
use rlyeh_rules::{Action, Army, Position};
use rlyeh_table::{DiceCup, Reply, Role, Sender, Table};
use rlyeh_virtual_board::tidy_changes;
use rlyeh_virtual_board::{Rig, VirtualBoard};
use rlyeh_wiring::Button;
use rlyeh_wording::Fault;
use tempfile::TempDir;

const STEP_MILLIS: u32 = 25;

type Ticket = u32;

/// A library and dice that the seed decides.
pub fn seeded(storage: impl Storage + 'static, seed: u64) -> (Library, DiceCup) {
    let (names, mut dice) = (Mutex::new(StdRng::seed_from_u64(seed)), StdRng::seed_from_u64(seed));
    let library = Library::new(storage, move || names.lock().unwrap().random(), || "2026-10-31".parse().ok());
    (library, DiceCup { roll: Box::new(move || [(); 4].map(|()| dice.random_range(1..=6))), seed: Some(seed) })
}

/// All that a computer player does in these tests.
pub fn first_action(position: &Position) -> Action {
    let mut first = None;
    position.for_each_action(|action| _ = first.get_or_insert(action));
    first.unwrap()
}

/// One direction of the cable.
#[derive(Default)]
struct Wire {
    /// Bytes, each with the time at which it arrives.
    in_flight: VecDeque<(u32, u8)>,
}

impl Wire {
    fn send(&mut self, bytes: &[u8], now: u32, faults: f64, rng: &mut StdRng) {
        let mut arrives = self.in_flight.back().map_or(now, |&(last, _)| last.max(now));
        for &byte in bytes {
            match if rng.random_bool(faults) { rng.random_range(0..4) } else { 4 } {
                0 => continue,
                1 => self.in_flight.push_back((arrives, byte ^ 1 << rng.random_range(0..8))),
                2 => self.in_flight.extend([(arrives, byte); 2]),
                3 => {
                    arrives = arrives.max(now + rng.random_range(0..1500));
                    self.in_flight.push_back((arrives, byte));
                }
                _ => self.in_flight.push_back((arrives, byte)),
            }
        }
    }

    fn take(&mut self, now: u32) -> Vec<u8> {
        let count = self.in_flight.iter().take_while(|&&(arrives, _)| arrives <= now).count();
        self.in_flight.drain(..count).map(|(_, byte)| byte).collect()
    }
}

pub struct World {
    pub rng: StdRng,
    pub data: TempDir,
    start: Position,
    /// `None` while the daemon is down.
    pub host: Option<Host<Ticket>>,
    pub board: VirtualBoard,
    pub plugged_in: bool,
    /// The chance that a byte is dropped, flipped, doubled or delayed.
    pub byte_faults: f64,
    /// The chance, at each step, that either end loses its power or that a modem manager speaks.
    pub mishaps: f64,
    pub board_reboots: u32,
    pub host_restarts: u32,
    host_down_until: u32,
    to_board: Wire,
    to_host: Wire,
    pub now: u32,
    replies: HashMap<Ticket, Result<Reply, Fault>>,
    tickets: Ticket,
}

impl World {
    pub fn new(seed: u64, start: &Position) -> Self {
        // Every entry is synced, which is quick only in memory.
        let data = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
        let mut world = Self {
            rng: StdRng::seed_from_u64(seed),
            data,
            start: *start,
            host: None,
            board: VirtualBoard::new(start.occupied().into()),
            plugged_in: true,
            byte_faults: 0.0,
            mishaps: 0.0,
            board_reboots: 0,
            host_restarts: 0,
            host_down_until: 0,
            to_board: Wire::default(),
            to_host: Wire::default(),
            now: 0,
            replies: HashMap::new(),
            tickets: 0,
        };
        world.folder().lock().unwrap();
        world.settle();
        world
    }

    pub fn folder(&self) -> Folder {
        Folder::new(self.data.path())
    }

    pub fn host(&mut self) -> &mut Host<Ticket> {
        self.host.as_mut().unwrap()
    }

    pub fn table(&mut self) -> &Table {
        self.host().table()
    }

    pub fn phase(&mut self) -> Phase {
        self.table().board().link().status().unwrap().phase
    }

    /// Pulls the daemon's plug. It comes back by itself after so long.
    pub fn stop_host(&mut self, millis: u32) {
        (self.host, self.host_down_until) = (None, self.now + millis);
        self.host_restarts += 1;
    }

    fn step(&mut self) {
        self.now += STEP_MILLIS;
        if self.rng.random_bool(self.mishaps) {
            match self.rng.random_range(0..4) {
                0 => self.reboot_board(),
                1 => self.board.flash().cut_power_after(Some(self.rng.random_range(0..40))),
                2 => {
                    let millis = self.rng.random_range(0..8000);
                    self.stop_host(millis);
                }
                _ => self.to_board.send(b"AT\rAT+CGMI\r~\0x\xf0~", self.now, 0.0, &mut self.rng),
            }
        }
        let (for_board, for_host) = (self.to_board.take(self.now), self.to_host.take(self.now));
        self.board.write(&for_board);
        self.board.advance(STEP_MILLIS);
        if !self.board.flash().has_power() {
            self.reboot_board();
        }
        let from_board = self.board.read();
        if self.host.is_none() && self.now >= self.host_down_until {
            let (library, dice) = seeded(self.folder(), self.rng.random());
            self.host = Some(Host::open(library, dice, Board::Real, &self.start));
            self.replies.clear();
        }
        let from_host = self.run_host(&for_host);
        if self.plugged_in {
            self.to_host.send(&from_board, self.now, self.byte_faults, &mut self.rng);
            self.to_board.send(&from_host, self.now, self.byte_faults, &mut self.rng);
        }
    }

    fn run_host(&mut self, received: &[u8]) -> Vec<u8> {
        let mut sent = Vec::new();
        let Some(host) = &mut self.host else { return sent };
        host.pass_time(STEP_MILLIS);
        host.receive(received);
        for output in host.poll() {
            match output {
                Output::ToBoard(bytes) => sent.extend(bytes),
                Output::Reply(ticket, reply) => drop(self.replies.insert(ticket, reply)),
                Output::Think(search) => host.table_mut().thought(&search, first_action(&search.position)),
                _ => {}
            }
        }
        sent
    }

    /// Gives the host a player's command, and does not wait for its reply.
    pub fn submit(&mut self, command: impl Into<HostCommand>, seen: Option<&Seen>) -> Ticket {
        self.submit_as(Sender { role: Role::Player, seen: seen.cloned() }, command)
    }

    pub fn submit_as(&mut self, sender: Sender, command: impl Into<HostCommand>) -> Ticket {
        self.tickets += 1;
        self.host.as_mut().unwrap().submit(command.into(), sender, self.tickets);
        self.tickets
    }

    #[track_caller]
    pub fn reply(&mut self, ticket: Ticket) -> Result<Reply, Fault> {
        self.wait_until(|world| world.replies.contains_key(&ticket));
        self.replies.remove(&ticket).unwrap()
    }

    #[track_caller]
    pub fn command(&mut self, command: impl Into<HostCommand>) -> Result<Reply, Fault> {
        let ticket = self.submit(command, None);
        self.reply(ticket)
    }

    pub fn stored(&self, id: GameId) -> Ledger {
        self.folder().read(Shelf::Games, id).unwrap()
    }

    pub fn notices(&mut self) -> Vec<&'static str> {
        self.table().notices().iter().map(|notice| notice.code).collect()
    }

    pub fn reboot_board(&mut self) {
        self.board.reboot();
        self.board_reboots += 1;
    }

    pub fn wait(&mut self, millis: u32) {
        (0..millis.div_ceil(STEP_MILLIS)).for_each(|_| self.step());
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let since = self.now;
        while !done(self) {
            assert!(self.now - since < 600_000, "it did not happen in ten minutes");
            self.step();
        }
    }

    /// Waits until both ends hold the same log, and know it.
    #[track_caller]
    pub fn settle(&mut self) {
        self.wait_until(|world| {
            let head = world.board.game().head();
            world
                .host
                .as_ref()
                .map(Host::table)
                .is_some_and(|table| table.status_in_step().is_some() && table.ledger().state().head() == head)
        });
    }

    /// Carries out an action, unless the board restarts first: then the hands stop.
    pub fn carry_out(&mut self, action: Action) {
        let reboots = self.board_reboots;
        for (square, closed) in tidy_changes(self.board.game().position(), action) {
            if self.board_reboots == reboots {
                self.board.set_switch(square.into(), closed);
                self.wait(150);
            }
        }
        let longest = self.now + 1500;
        self.wait(450);
        self.wait_until(|world| world.now >= longest || world.board.tracker_mut().outlook().at_rest);
    }

    /// Presses one of South's buttons.
    pub fn press(&mut self, button: Button, millis: u32) {
        self.hold(&[Site::of_button(Army::South, button)], millis);
    }

    /// The same, and then confirms what it proposes.
    pub fn choose(&mut self, button: Button, millis: u32) {
        self.press(button, millis);
        self.hold(&[Army::South, Army::East].map(|army| Site::of_button(army, Button::Go)), 1300);
    }

    pub fn hold(&mut self, sites: &[Site], millis: u32) {
        for closed in [true, false] {
            sites.iter().for_each(|&site| self.board.set_switch(site, closed));
            self.wait(if closed { millis } else { 200 });
        }
    }

    pub fn play(&mut self, actions: &str) {
        actions.split_whitespace().for_each(|action| self.carry_out(action.parse().unwrap()));
    }

    /// Does what the board asks for, until it asks for nothing.
    pub fn mend(&mut self) {
        loop {
            let reboots = self.board_reboots;
            self.wait(300);
            let (closed, outlook) = (self.board.switches().squares(), self.board.tracker_mut().outlook());
            let (put, take_off) =
                (outlook.put | (outlook.replace - closed), outlook.take_off | (outlook.replace & closed));
            if self.board_reboots != reboots {
                continue;
            } else if (put | take_off).is_empty() {
                return;
            }
            (put | take_off).into_iter().for_each(|square| self.board.set_switch(square.into(), put.contains(square)));
        }
    }

    pub fn recorded(&mut self) -> String {
        self.table().ledger().state().actions().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }
}
