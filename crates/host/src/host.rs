//! Hands each command to the part whose business it is, and carries out the table's effects.

use std::collections::HashMap;

use rlyeh_game::Invitation;
use rlyeh_library::{Edit, Edited, Library};
use rlyeh_protocol::{Settings, Site, Sites};
use rlyeh_rules::Position;
use rlyeh_table::view::{GameView, TableView};
use rlyeh_table::{
    BoardKind, Circumstances, Command, DiceCup, Effect, GuestCommand, Notice, Reply, Role, Search, Sender, Table,
    Ticket, Topic, TraceNews,
};
use rlyeh_virtual_board::{Rig, SimulatedFlash, VirtualBoard};
use rlyeh_wording::{Fault, fault};
use serde::Serialize;

use crate::bring_up::{BringUpCommand, BringUpSession};
use crate::hands::{Gesture, HandEffect, HandView, Hands};
use crate::pairing::{Pairing, PairingRequest};
use crate::virtual_settings::VirtualSettings;

pub(crate) const DIRECT_PORT: &str = "a simulated cable";
/// The table hears the board only between steps of time, so they are this short while anything is going on.
pub(crate) const BUSY_STEP_MILLIS: u32 = 20;
/// The longest step that keeps the link alive.
pub(crate) const IDLE_STEP_MILLIS: u32 = 1000;
/// Each exchange is a message and its answer. Loading the longest game takes a few hundred.
pub(crate) const MOST_EXCHANGES: usize = 10_000;
/// A host that has not been polled for so long was asleep or frozen.
const SLEEP_MILLIS: u32 = 2000;
const FLASH_PAGES: usize = 32;
/// When a laptop wakes, a board at the end of a port need not live through all of its sleep.
const LONGEST_STEP_MILLIS: u32 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    Real,
    /// The host makes one with the pieces in place, and hands to move them.
    Virtual(Cable),
}

/// How a virtual board is joined to the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cable {
    Direct,
    /// The caller carries the bytes both ways, through a serial port.
    Port,
}

/// All that can be asked of a host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostCommand {
    Table(Command),
    Guest(Invitation, GuestCommand),
    Library(Edit),
    Hands(Gesture),
    /// Sets a virtual board's switch for a script.
    SetSwitch {
        site: Site,
        closed: bool,
    },
    BringUp(BringUpCommand),
    EnterBootloader,
    /// Lets in the device whose pairing request has this number.
    Admit(u16),
    /// Dismisses the notice with this code.
    Dismiss(String),
}

impl From<Command> for HostCommand {
    fn from(command: Command) -> Self {
        Self::Table(command)
    }
}

/// What a host asks of its caller.
pub enum Output<Asker> {
    /// The views already show what the command did.
    Reply(Asker, Result<Reply, Fault>),
    /// Bytes for the port. They may be lost.
    ToBoard(Vec<u8>),
    /// Bytes for the far end of a virtual board's port.
    FromVirtualBoard(Vec<u8>),
    /// Begin this search, in place of any other, and give its move to `Table::thought`.
    Think(Box<Search>),
    StopThinking,
    Trace(TraceNews),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Live"))]
pub struct LiveView {
    #[serde(flatten)]
    pub table: TableView,
    pub notices: Vec<Notice>,
    /// Changes whenever the stored games do, apart from play in the one on the board.
    pub library: u64,
    /// Changes whenever a device is paired or revoked.
    pub devices: u64,
    /// The device that waits to be paired.
    pub pairing: Option<PairingRequest>,
    /// Only with simulated hands.
    pub hand: Option<HandView>,
}

impl LiveView {
    /// The game alone, and nothing of the computer that keeps it.
    #[must_use]
    pub fn for_guests(self) -> Self {
        Self { table: self.table.for_guests(), notices: Vec::new(), library: 0, devices: 0, pairing: None, hand: None }
    }
}

struct Virtual<Asker> {
    board: VirtualBoard,
    hands: Hands<Asker>,
    cable: Cable,
    settings: VirtualSettings,
    /// Commands that wait for the hands to finish. What those still did would be read as play in the changed game.
    waiting: Vec<(Command, Sender, Asker)>,
}

/// An `Asker` is whatever the caller needs in order to deliver a reply.
pub struct Host<Asker> {
    table: Table,
    library: Library,
    virtual_board: Option<Virtual<Asker>>,
    pairing: Pairing,
    bring_up: BringUpSession,
    askers: HashMap<Ticket, Asker>,
    outputs: Vec<Output<Asker>>,
    now: u32,
}

/// `seed` decides its own dice, and the names of the games that it begins.
pub(crate) fn new_virtual_board(pieces: Sites, settings: Settings, seed: u64) -> VirtualBoard {
    VirtualBoard::seeded(pieces, SimulatedFlash::erased(FLASH_PAGES).with_settings(settings), seed)
}

fn has_real_board() -> Fault {
    fault!(NotFound, "refused.real-board")
}

impl<Asker> Host<Asker> {
    /// Resumes the unfinished game, or else starts one from `start`. A board on a direct cable has it at once.
    pub fn open(library: Library, dice: DiceCup, board: Board, start: &Position) -> Self {
        let table = Table::open(library.clone(), dice, start);
        let pieces = table.ledger().position().occupied().into();
        let virtual_board = match board {
            Board::Real => None,
            Board::Virtual(cable) => {
                let settings = VirtualSettings::open(&library);
                let board = new_virtual_board(pieces, settings.get(), library.random());
                Some(Virtual { board, hands: Hands::new(pieces), cable, settings, waiting: Vec::new() })
            }
        };
        let (pairing, bring_up, askers, outputs) = Default::default();
        let mut host = Self { table, library, virtual_board, pairing, bring_up, askers, outputs, now: 0 };
        if host.is_direct() {
            host.table.board_mut().set_port(Some(DIRECT_PORT.into()));
            (0..MOST_EXCHANGES).find(|_| {
                host.pass_time(BUSY_STEP_MILLIS);
                host.table.is_ready()
            });
        }
        host
    }

    /// Gives back its library and its dice, and stores nothing more.
    pub fn close(self) -> (Library, DiceCup) {
        (self.library, self.table.close())
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn pairing(&self) -> &Pairing {
        &self.pairing
    }

    pub fn pairing_mut(&mut self) -> &mut Pairing {
        &mut self.pairing
    }

    pub fn bring_up_report(&self) -> Option<rlyeh_bring_up::Report> {
        self.bring_up.report()
    }

    /// Whether the bring-up is trying the buzzer.
    pub fn wants_beeps(&self) -> bool {
        self.bring_up.wants_beeps(self.now)
    }

    pub fn board_kind(&self) -> BoardKind {
        if self.virtual_board.is_some() { BoardKind::Virtual } else { BoardKind::Real }
    }

    pub fn virtual_board(&mut self) -> Result<&mut VirtualBoard, Fault> {
        self.virtual_board.as_mut().map(|it| &mut it.board).ok_or_else(has_real_board)
    }

    pub fn game_view(&self) -> GameView {
        GameView::of(self.table.ledger(), self.board_kind())
    }

    pub fn live_view(&self) -> LiveView {
        LiveView {
            table: self.table.view(),
            notices: self.table.notices().iter().cloned().collect(),
            library: self.library.revision(),
            devices: self.pairing.devices_revision(),
            pairing: self.pairing.waiting().cloned(),
            hand: self.virtual_board.as_ref().map(|it| it.hands.view(&self.table)),
        }
    }

    /// Takes bytes from the port.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.table.receive(bytes, self.now);
    }

    /// Takes a command, whose reply comes as an output.
    pub fn submit(&mut self, command: HostCommand, sender: Sender, asker: Asker) {
        let done = match (command, &mut self.virtual_board) {
            (HostCommand::Table(command), Some(Virtual { hands, waiting, .. }))
                if command.rearranges_pieces() && !hands.are_only_watching() =>
            {
                return waiting.push((command, sender, asker));
            }
            (HostCommand::Table(command), _) => return self.submit_to_table(command, sender, asker),
            (HostCommand::Guest(invitation, command), _) => {
                let ticket = self.table.submit_for_guest(invitation, command, sender.seen, self.board_kind(), self.now);
                self.askers.insert(ticket, asker);
                return;
            }
            (HostCommand::Library(edit), _) => {
                self.table.keep_journal();
                let edited = self.library.edit(edit, sender.seen.as_ref(), self.table.ledger());
                let reply = edited.inspect(|edited| self.table.follow_library(edited)).map(|edited| match edited {
                    Edited::Created(id) => Reply::Game(id),
                    Edited::Appended(..) | Edited::Moved => Reply::Done,
                });
                return self.outputs.push(Output::Reply(asker, reply));
            }
            (HostCommand::Hands(gesture), Some(Virtual { hands, .. })) => return hands.ask(asker, gesture),
            (HostCommand::SetSwitch { site, closed }, Some(Virtual { board, hands, .. })) => {
                hands.step_aside(site, closed);
                board.set_switch(site, closed);
                Ok(())
            }
            (HostCommand::Hands(_) | HostCommand::SetSwitch { .. }, None) => Err(has_real_board()),
            (HostCommand::BringUp(command), _) => self.bring_up.obey(command, self.table.board().link(), self.now),
            (HostCommand::EnterBootloader, Some(_)) => Err(fault!(Virtual, "refused.virtual")),
            (HostCommand::EnterBootloader, None) => self.table.board_mut().enter_bootloader(),
            (HostCommand::Admit(number), _) => self.pairing.admit(number),
            (HostCommand::Dismiss(code), _) => {
                self.table.notices_mut().dismiss(&code);
                Ok(())
            }
        };
        self.outputs.push(Output::Reply(asker, done.map(|()| Reply::Done)));
    }

    fn submit_to_table(&mut self, command: Command, sender: Sender, asker: Asker) {
        self.virtual_board.iter_mut().for_each(|it| it.hands.overhear(&command));
        if command == Command::EndSelfTest {
            self.bring_up.abandon();
        }
        self.askers.insert(self.table.submit(command, sender, self.now), asker);
    }

    /// How many milliseconds may pass before the next [`poll`](Self::poll), if nothing else happens.
    pub fn patience(&self) -> u32 {
        if self.is_busy() { 10 } else { 100 }
    }

    fn is_busy(&self) -> bool {
        self.virtual_board
            .as_ref()
            .is_some_and(|it| it.hands.are_busy() || !it.board.is_still() || !self.table.is_idle())
    }

    fn is_direct(&self) -> bool {
        self.virtual_board.as_ref().is_some_and(|it| it.cable == Cable::Direct)
    }

    /// As [`pass_time`](Self::pass_time), by a real clock. `slept` is any time that such a clock has left out.
    pub fn pass_real_time(&mut self, millis: u32, slept: u32) {
        if millis.saturating_add(slept) >= SLEEP_MILLIS {
            self.table.wake();
        }
        self.pass_time(millis.min(LONGEST_STEP_MILLIS));
    }

    /// Call it before anything else that happens at a later time.
    pub fn pass_time(&mut self, mut millis: u32) {
        while millis > 0 {
            let longest = if self.is_busy() { BUSY_STEP_MILLIS } else { IDLE_STEP_MILLIS };
            let step = if self.is_direct() { millis.min(longest) } else { millis };
            self.virtual_board.iter_mut().for_each(|it| it.board.advance(step.min(LONGEST_STEP_MILLIS)));
            (self.now, millis) = (self.now.wrapping_add(step), millis - step);
            // Across a port, what has arrived meanwhile must be heard first.
            if self.is_direct() {
                self.run();
            }
        }
    }

    /// Does all that is due. Call it after anything else.
    pub fn poll(&mut self) -> Vec<Output<Asker>> {
        self.run();
        if let (Some(Virtual { settings, .. }), Some(now)) =
            (&mut self.virtual_board, self.table.board().link().settings())
            && let Err(why) = settings.keep(now, &self.library)
        {
            self.table
                .notices_mut()
                .raise(Topic::Disk, format!("the virtual board's settings last only until a restart: {why}"));
        }
        std::mem::take(&mut self.outputs)
    }

    /// Goes on until neither the table nor a board on a direct cable has more to say.
    fn run(&mut self) {
        self.move_hands();
        self.bring_up.watch_link(self.table.board().link());
        if self.bring_up.wants_self_test(self.table.board().link().status(), self.now) && self.table.is_idle() {
            self.table.submit(Command::StartSelfTest, Role::Host.into(), self.now);
        }
        for _ in 0..MOST_EXCHANGES {
            let has_heard = self.hear_virtual_board();
            let effects = self.table.poll(
                self.now,
                Circumstances {
                    hands_are_moving: self.virtual_board.as_ref().is_some_and(|it| it.hands.are_busy()),
                    hands_do_chores: self.virtual_board.as_ref().is_some_and(|it| it.hands.do_chores()),
                    device_waits_to_pair: self.pairing.waiting().is_some(),
                },
            );
            let has_spoken = effects.iter().any(|effect| matches!(effect, Effect::Send(_)));
            effects.into_iter().for_each(|effect| self.carry_out(effect));
            if !self.is_direct() || !(has_heard || has_spoken) {
                return;
            }
        }
    }

    fn move_hands(&mut self) {
        let Some(Virtual { board, hands, waiting, .. }) = &mut self.virtual_board else { return };
        for effect in hands.poll(&mut self.table, self.now) {
            match effect {
                HandEffect::Switch { site, closed } => board.set_switch(site, closed),
                HandEffect::Done(asker, done) => self.outputs.push(Output::Reply(asker, done.map(|()| Reply::Done))),
            }
        }
        if hands.are_only_watching() {
            std::mem::take(waiting)
                .into_iter()
                .for_each(|(command, sender, asker)| self.submit_to_table(command, sender, asker));
        }
    }

    /// Tells whether it said anything.
    fn hear_virtual_board(&mut self) -> bool {
        let Some(Virtual { board, cable, .. }) = &mut self.virtual_board else { return false };
        board.advance(0);
        match (board.read(), cable) {
            (bytes, _) if bytes.is_empty() => return false,
            (bytes, Cable::Direct) => self.table.receive(&bytes, self.now),
            (bytes, Cable::Port) => self.outputs.push(Output::FromVirtualBoard(bytes)),
        }
        true
    }

    fn carry_out(&mut self, effect: Effect) {
        match (effect, &mut self.virtual_board) {
            (Effect::Send(bytes), Some(Virtual { board, cable: Cable::Direct, .. })) => board.write(&bytes),
            (Effect::Send(bytes), _) => self.outputs.push(Output::ToBoard(bytes)),
            (Effect::Reply(ticket, reply), _) => {
                self.outputs.extend(self.askers.remove(&ticket).map(|asker| Output::Reply(asker, reply)));
            }
            (Effect::Think(search), _) => self.outputs.push(Output::Think(search)),
            (Effect::StopThinking, _) => self.outputs.push(Output::StopThinking),
            (Effect::Trace(news), _) => self.outputs.push(Output::Trace(news)),
            (Effect::Traced { sequence, millis, event }, _) => self.bring_up.heard(sequence, millis, &event),
            (Effect::PairingGesture, _) => self.pairing.admit_by_gesture(),
        }
    }
}
