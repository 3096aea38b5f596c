//! The board, as the table knows it over the link.

use rlyeh_game::Ledger;
use rlyeh_library::Current;
use rlyeh_log::GameId;
use rlyeh_protocol::{HostLink, LinkEvent, LinkState, Scene, Settings, Signs, ToBoard, ToHost};
use rlyeh_wording::{Fault, fault};

use crate::command::Ticket;
use crate::effect::Effect;
use crate::moment::Moment;
use crate::requests::{Basis, Change, Requests, no_board};
use crate::store::Store;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum BoardKind {
    Real,
    /// Simulated hands do its chores.
    Virtual,
}

pub struct BoardLink {
    link: HostLink,
    /// The serial device that is open.
    port: Option<String>,
    scene: Scene,
    requests: Requests,
}

impl BoardLink {
    pub(crate) fn new(first_request: u16, current: Current) -> Self {
        let (port, scene, requests) = Default::default();
        let mut this = Self { link: HostLink::new(first_request), port, scene, requests };
        this.offer(current);
        this
    }

    pub fn link(&self) -> &HostLink {
        &self.link
    }

    pub fn port(&self) -> Option<&str> {
        self.port.as_deref()
    }

    /// Tells which serial device is now open, if any is.
    pub fn set_port(&mut self, port: Option<String>) {
        self.port = port;
        self.link.reset();
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn settings(&self) -> Result<Settings, Fault> {
        self.link.settings().ok_or_else(|| match self.link.state() {
            LinkState::OtherVersion(_) => fault!(OldFirmware, "refused.other-firmware"),
            _ => no_board(),
        })
    }

    /// Sends a message that needs no answer.
    pub fn tell(&mut self, message: &ToBoard) {
        self.link.tell(message);
    }

    pub fn enter_bootloader(&mut self) -> Result<(), Fault> {
        self.link.enter_bootloader().then_some(()).ok_or_else(no_board)
    }

    /// Names the game that the board is to have.
    pub(crate) fn offer(&mut self, current: Current) {
        self.link.fallback = Some(current.id());
        self.link.wanted = self.link.fallback.filter(|_| matches!(current, Current::Wanted(_)));
    }

    /// The board's game, once all of it is stored.
    pub(crate) fn game_in_step(&self, store: &mut Store) -> Option<GameId> {
        self.link.game_in_step(store)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.requests.is_idle()
    }

    /// Puts a request in line. The reply to its ticket comes as an effect.
    pub(crate) fn request(
        &mut self,
        ledger: &Ledger,
        now: u32,
        change: Change,
        basis: Basis,
        ticket: Option<Ticket>,
    ) -> Result<(), Fault> {
        self.requests.push(Moment::of(ledger, &self.link, now), change, basis, ticket)
    }

    /// Takes a byte, and gives the message that it ends, unless that concerns the link alone.
    pub(crate) fn receive(&mut self, byte: u8, now: u32, store: &mut Store) -> Option<ToHost> {
        store.expect_correction(self.requests.is_rewriting());
        match self.link.receive(byte, now, store)? {
            LinkEvent::Answered(answer) => self.requests.answered(answer),
            LinkEvent::Message(ToHost::Scene(scene)) => self.scene = scene,
            LinkEvent::Message(message) => return Some(message),
        }
        None
    }

    /// Replies to the requests that are settled, and sends all that is due.
    pub(crate) fn poll(&mut self, now: u32, signs: Signs, store: &mut Store, effects: &mut Vec<Effect>) {
        self.link.set_signs(signs);
        match self.requests.run(Moment::of(store.ledger(), &self.link, now), effects) {
            Some((seen, op)) => self.link.request(seen, op),
            None if !self.requests.is_in_flight() => self.link.cancel_request(),
            None => {}
        }
        self.link.poll(now, store);
        if self.link.status().is_none() {
            self.scene = Scene::default();
        }
        let mut bytes = Vec::new();
        while !self.link.outbox.pending().is_empty() {
            bytes.extend(self.link.outbox.pending());
            self.link.outbox.consume(self.link.outbox.pending().len());
        }
        effects.extend((!bytes.is_empty()).then_some(Effect::Send(bytes)));
    }
}
