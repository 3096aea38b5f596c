//! The host's end of the link. It keeps the host's logs and the board's equal, through any loss or restart,
//! by comparing heads and sending whichever side the rest. Every message is safe to lose or to repeat.

use rlyeh_log::{Entry, GameId, Head};

use crate::{Batch, Decoder, Hello, Op, Outbox, Refusal, Settings, Signs, Status, ToBoard, ToHost};

const RETRY_MILLIS: u32 = 250;
const PING_MILLIS: u32 = 1000;
/// Longer than the board's slowest search of its flash.
const SILENCE_MILLIS: u32 = 4000;
/// A board that is spoken to may wait for its host's dice, so one that we cannot serve is mostly left alone.
const OTHER_VERSION_MILLIS: u32 = 15_000;

/// About six seconds of them. They are counted and not timed, since a host that was frozen has given no chance to answer.
const MOST_HELLOS: u8 = 21;

/// The logs that the host keeps.
pub trait Logs {
    /// The head of a game's log: an empty one if the game is unknown.
    fn head(&mut self, game: GameId) -> Head;
    /// The head that the log had at a length that it has reached.
    fn head_at(&mut self, game: GameId, length: u32) -> Head;
    fn entry(&mut self, game: GameId, index: u32) -> Option<Entry>;
    /// Checks the entries and stores them for good. On a failure, the link offers them again later.
    fn append(&mut self, game: GameId, entries: &mut dyn Iterator<Item = Entry>);
    /// The board's log of this game has parted from ours. Keep ours under another name, and forget this one.
    fn fork(&mut self, game: GameId);
    /// Whether somebody deleted the game, so that it is not fetched again from the board's flash.
    fn is_deleted(&mut self, game: GameId) -> bool;
    /// Tells that the board has no more earlier games.
    fn fetched_all(&mut self) {}
    /// Whether all that has been appended would outlive the host.
    fn are_durable(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkState {
    /// No board has answered the hello yet.
    Greeting,
    /// The board's firmware speaks another version. All that it can be asked is to enter its bootloader.
    OtherVersion(Hello),
    Connected(Hello),
}

impl LinkState {
    pub fn hello(self) -> Option<Hello> {
        match self {
            Self::Greeting => None,
            Self::OtherVersion(hello) | Self::Connected(hello) => Some(hello),
        }
    }
}

/// What the link leaves to its caller.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to box a variant on")]
pub enum LinkEvent {
    /// The board has answered the request.
    Answered(Result<(), Refusal>),
    /// A message that is not about logs.
    Message(ToHost),
}

pub struct HostLink {
    decoder: Decoder,
    pub outbox: Outbox<2048>,
    state: LinkState,
    status: Option<Status>,
    settings: Option<Settings>,
    signs: Signs,
    heard_at: u32,
    pinged_at: Option<u32>,
    unanswered_hellos: u8,
    /// The last step toward equal logs, and when it was sent.
    step: Option<(ToBoard, u32)>,
    /// While the board's games are gone through: the last that was dealt with, and the next if that is known.
    listing: Option<(Option<GameId>, Option<Head>)>,
    request: Option<(ToBoard, Option<u32>)>,
    next_request: u16,
    /// The game that the players have asked for, until the board has it.
    pub wanted: Option<GameId>,
    /// The game to give a board that has none.
    pub fallback: Option<GameId>,
    damaged_frames: u32,
}

impl HostLink {
    /// `first_request` should differ from run to run, as the board answers a repeated number from memory.
    pub fn new(first_request: u16) -> Self {
        Self {
            decoder: Decoder::default(),
            outbox: Outbox::default(),
            state: LinkState::Greeting,
            status: None,
            settings: None,
            signs: Signs::default(),
            heard_at: 0,
            pinged_at: None,
            unanswered_hellos: 0,
            step: None,
            listing: None,
            request: None,
            next_request: first_request,
            wanted: None,
            fallback: None,
            damaged_frames: 0,
        }
    }

    /// Starts again from the hello, as when the port has been reopened.
    pub fn reset(&mut self) {
        (self.state, self.status, self.pinged_at, self.step) = (LinkState::Greeting, None, None, None);
        self.unanswered_hellos = 0;
        self.outbox.clear();
    }

    /// Whether the port should be given up: it is another device's, or its board has hung.
    pub fn is_unanswered(&self) -> bool {
        self.state == LinkState::Greeting && self.unanswered_hellos >= MOST_HELLOS
    }

    /// Whether the board may hold games that the host has yet to get.
    pub fn is_fetching(&self) -> bool {
        self.status.is_some() && self.listing.is_some()
    }

    pub fn state(&self) -> LinkState {
        self.state
    }

    pub fn status(&self) -> Option<&Status> {
        self.status.as_ref()
    }

    /// What the board keeps about itself.
    pub fn settings(&self) -> Option<Settings> {
        self.status.as_ref().and(self.settings)
    }

    /// Sends a message that needs no answer, if a board is connected. Tells whether it was sent.
    pub fn tell(&mut self, message: &ToBoard) -> bool {
        matches!(self.state, LinkState::Connected(_)) && self.outbox.send(message)
    }

    /// Reboots a board of any version into its bootloader. Tells whether there is one.
    pub fn enter_bootloader(&mut self) -> bool {
        self.state.hello().is_some() && self.outbox.send(&ToBoard::Bootloader)
    }

    pub fn set_signs(&mut self, signs: Signs) {
        if core::mem::replace(&mut self.signs, signs) != signs {
            self.tell(&ToBoard::Signs(signs));
        }
    }

    pub fn damaged_frames(&self) -> u32 {
        self.damaged_frames
    }

    /// The board's game, if the host has exactly the same log and no other game is wanted.
    pub fn game_in_step(&self, logs: &mut impl Logs) -> Option<GameId> {
        let head = self.status.as_ref()?.head?;
        (self.wanted.is_none() && logs.head(head.game) == head).then_some(head.game)
    }

    /// Sends a request until it is answered, in place of any earlier one.
    pub fn request(&mut self, seen: Option<Head>, op: Op) {
        self.next_request = self.next_request.wrapping_add(1);
        self.request = Some((ToBoard::Request { id: self.next_request, seen, op }, None));
    }

    pub fn cancel_request(&mut self) {
        self.request = None;
    }

    pub fn receive(&mut self, byte: u8, now: u32, logs: &mut impl Logs) -> Option<LinkEvent> {
        let Ok(message) = self.decoder.push(byte)? else {
            let is_foreign = matches!(self.state, LinkState::OtherVersion(_));
            self.damaged_frames = self.damaged_frames.saturating_add((!is_foreign).into());
            return None;
        };
        self.heard_at = now;
        match message {
            ToHost::Hello(hello) if hello.magic == Hello::OURS.magic => {
                self.state = if hello.speaks_our_version() {
                    LinkState::Connected(hello)
                } else {
                    LinkState::OtherVersion(hello)
                };
                (self.status, self.settings, self.step, self.listing) = (None, None, None, Some((None, None)));
                self.tell(&ToBoard::Signs(self.signs));
            }
            _ if !matches!(self.state, LinkState::Connected(_)) => {}
            ToHost::Status(status) => {
                let game = |status: &Status| status.head.map(|head| head.game);
                if self.status.as_ref().map(game) != Some(game(&status)) {
                    // The game that the board has left may have entries that never reached us.
                    self.listing = Some((None, None));
                }
                self.status = Some(status);
            }
            ToHost::Settings(settings) => self.settings = Some(settings),
            ToHost::Entries(batch) => self.store(&batch, logs),
            ToHost::Listed { after, head } if self.listing == Some((after, None)) => {
                self.listing = head.map(|head| (after, Some(head)));
                if head.is_none() {
                    logs.fetched_all();
                }
            }
            ToHost::Listed { .. } => {}
            ToHost::Answer { id, refusal } => {
                let (request, _) = self
                    .request
                    .take_if(|(request, _)| matches!(request, ToBoard::Request { id: ours, .. } if *ours == id))?;
                // The board's own word on its settings may come later, and the next change builds on this one.
                if let (ToBoard::Request { op: Op::Settings(settings), .. }, None) = (request, refusal) {
                    self.settings = Some(settings);
                }
                return Some(LinkEvent::Answered(refusal.map_or(Ok(()), Err)));
            }
            other => return Some(LinkEvent::Message(other)),
        }
        None
    }

    fn store(&mut self, batch: &Batch, logs: &mut impl Logs) {
        let game = batch.after.game;
        let ours = logs.head(game);
        if ours == batch.after {
            logs.append(game, &mut batch.entries());
        } else if ours.length == batch.after.length {
            logs.fork(game);
        }
        // The status that follows these entries may be lost, and the board must not then look behind.
        let end = batch.entries().fold(batch.after, |head, entry| head.after(&entry));
        if let Some(head) = self.status.as_mut().and_then(|status| status.head.as_mut())
            && head.game == game
            && head.length < end.length
        {
            *head = end;
        }
    }

    /// Lets time pass, and queues what is due. Call it after receiving, and at least four times a second.
    pub fn poll(&mut self, now: u32, logs: &mut impl Logs) {
        let is_due = |sent: Option<u32>, period| sent.is_none_or(|sent| now.wrapping_sub(sent) >= period);
        let (period, patience) = match self.state {
            LinkState::OtherVersion(_) => (OTHER_VERSION_MILLIS, OTHER_VERSION_MILLIS + SILENCE_MILLIS),
            _ => (if self.status.is_some() { PING_MILLIS } else { RETRY_MILLIS }, SILENCE_MILLIS),
        };
        if self.state != LinkState::Greeting && now.wrapping_sub(self.heard_at) > patience {
            self.reset();
        }
        let connected = matches!(self.state, LinkState::Connected(_));
        if is_due(self.pinged_at, period) {
            self.tell(&ToBoard::Signs(self.signs));
            self.outbox.send(&if connected { ToBoard::Ping } else { ToBoard::Hello(Hello::OURS) });
            (self.pinged_at, self.unanswered_hellos) = (Some(now), self.unanswered_hellos.saturating_add(1));
            if let Some(game) = self.game_in_step(logs).filter(|_| self.listing.is_none() && logs.are_durable()) {
                self.tell(&ToBoard::BackedUp(logs.head(game)));
            }
        }
        if self.status.is_none() {
            return;
        }
        let step = self.next_step(logs);
        let sent_at = self.step.as_ref().filter(|(last, _)| Some(last) == step.as_ref()).map(|&(_, sent)| sent);
        if is_due(sent_at, RETRY_MILLIS) {
            self.step = step.filter(|step| self.outbox.send(step)).map(|step| (step, now));
        }
        if let Some((request, sent_at)) = &mut self.request
            && is_due(*sent_at, RETRY_MILLIS)
        {
            self.outbox.send(request);
            *sent_at = Some(now);
        }
    }

    /// First we get all that the board has of its game, then it gets what we have, and last come its old games,
    /// beginning with the one that it would overwrite first.
    fn next_step(&mut self, logs: &mut impl Logs) -> Option<ToBoard> {
        let theirs = self.status.as_ref()?.head;
        if let Some(fetch) = theirs.and_then(|theirs| fetch_for(theirs, logs)) {
            return Some(fetch);
        }
        let game = self.wanted.or(theirs.map(|head| head.game)).or(self.fallback);
        if let Some(game) = game {
            let held = theirs.filter(|head| head.game == game).unwrap_or(Head::empty(game));
            let total = logs.head(game).length;
            if held.length < total {
                let mut batch = Batch::new(held);
                let mut index = held.length;
                while logs.entry(game, index).is_some_and(|entry| batch.push(&entry)) {
                    index += 1;
                }
                return Some(ToBoard::Load { batch, total });
            }
            self.wanted = None;
        }
        loop {
            let (after, listed) = self.listing?;
            let Some(head) = listed else { return Some(ToBoard::List { after }) };
            if Some(head.game) != game
                && !logs.is_deleted(head.game)
                && let Some(fetch) = fetch_for(head, logs)
            {
                return Some(fetch);
            }
            self.listing = Some((Some(head.game), None));
        }
    }
}

/// What to fetch, if the board's log has anything that ours lacks.
fn fetch_for(theirs: Head, logs: &mut impl Logs) -> Option<ToBoard> {
    let game = theirs.game;
    if theirs.length <= logs.head(game).length && logs.head_at(game, theirs.length) != theirs {
        logs.fork(game);
    }
    let from = logs.head(game).length;
    (from < theirs.length).then_some(ToBoard::Fetch { game, from })
}
