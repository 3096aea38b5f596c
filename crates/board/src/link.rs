//! The board's end of the link. It speaks only once it has been spoken to, and never waits. A host of another
//! version gets only the hello, and can ask only for the bootloader.

use rlyeh_log::Head;
use rlyeh_protocol::{
    Ask, Batch, Decoder, Hello, MAX_FRAME_BYTES, Op, Outbox, Refusal, ResetCause, Scene, Settings, Signs, Status,
    ToBoard, ToHost, Traced,
};

/// A host pings every second.
const HOST_SILENCE_MILLIS: u32 = 5000;
/// A request for a roll is repeated this often, as it may be lost.
const ASK_AGAIN_MILLIS: u32 = 500;
/// A host that is there, and has not rolled in this time, is not going to.
const ROLL_PATIENCE_MILLIS: u32 = 2 * HOST_SILENCE_MILLIS;

pub(crate) struct Request {
    pub id: u16,
    pub seen: Option<Head>,
    pub op: Op,
    pub since: u32,
}

/// What a host has been told of how the board stands.
#[derive(Clone, PartialEq)]
pub(crate) struct State {
    pub status: Status,
    pub settings: Settings,
}

pub(crate) struct Link {
    decoder: Decoder,
    outbox: Outbox<4096>,
    reset_cause: ResetCause,
    now: u32,
    heard_at: Option<u32>,
    /// The last hello was of another version.
    is_host_foreign: bool,
    /// The host has been told why this board started. Until then, it may think it is talking to the last one.
    greeted: bool,
    signs: Signs,
    waiting_request: Option<Request>,
    last_answer: Option<(u16, Option<Refusal>)>,
    /// When GO asked for a roll, and when the host was last told.
    roll_asked: Option<(u32, Option<u32>)>,
    told: Option<State>,
    scene_is_due: bool,
    traced: u16,
}

impl Link {
    pub fn new(reset_cause: ResetCause) -> Self {
        Self {
            decoder: Decoder::default(),
            outbox: Outbox::default(),
            reset_cause,
            now: 0,
            heard_at: None,
            is_host_foreign: false,
            greeted: false,
            signs: Signs::default(),
            waiting_request: None,
            last_answer: None,
            roll_asked: None,
            told: None,
            scene_is_due: false,
            traced: 0,
        }
    }

    pub fn set_time(&mut self, now: u32) {
        self.now = now;
        if self
            .heard_at
            .take_if(|&mut heard| now.wrapping_sub(heard).cast_signed() >= HOST_SILENCE_MILLIS.cast_signed())
            .is_some()
        {
            self.signs = Signs::default();
        }
    }

    pub fn has_host(&self) -> bool {
        self.heard_at.is_some()
    }

    pub fn signs(&self) -> Signs {
        self.signs
    }

    /// Takes a byte, and gives the message that it ends, unless that concerns the link alone.
    pub fn receive(&mut self, byte: u8) -> Option<ToBoard> {
        let message = self.decoder.push(byte)?.ok()?;
        if let ToBoard::Hello(hello) = message {
            (self.is_host_foreign, self.greeted, self.signs) = (!hello.speaks_our_version(), false, Signs::default());
        }
        self.heard_at = (!self.is_host_foreign).then_some(self.now);
        if !self.greeted {
            self.greet();
        }
        match message {
            _ if self.is_host_foreign => return Some(message).filter(|message| *message == ToBoard::Bootloader),
            ToBoard::Hello(_) | ToBoard::Ping => (self.told, self.scene_is_due) = (None, true),
            ToBoard::Signs(signs) => self.signs = signs,
            ToBoard::Request { id, seen, op } => self.take_request(Request { id, seen, op, since: self.now }),
            message => return Some(message),
        }
        None
    }

    fn greet(&mut self) {
        // What waits was meant for an earlier host.
        self.outbox.clear();
        self.outbox.send(&ToHost::Hello(Hello::OURS));
        self.send(&ToHost::Started(self.reset_cause.clone()));
        (self.greeted, self.told, self.scene_is_due) = (true, None, true);
    }

    /// Tells whether the message was sent.
    pub fn send(&mut self, message: &ToHost) -> bool {
        self.has_host() && self.outbox.send(message)
    }

    /// Sends entries, and tells whether there is room for more.
    pub fn send_entries(&mut self, batch: &Batch) -> bool {
        self.send(&ToHost::Entries(batch.clone())) && self.outbox.room() > 3 * MAX_FRAME_BYTES
    }

    pub fn ask(&mut self, ask: Ask) -> bool {
        self.send(&ToHost::Asked(ask))
    }

    /// Has the host asked for a roll, until it gives one.
    pub fn ask_for_roll(&mut self) {
        self.roll_asked = Some((self.now, None));
    }

    pub fn send_roll_request_if_due(&mut self) {
        if let Some((since, told_at)) = self.roll_asked
            && told_at.is_none_or(|then| self.now.wrapping_sub(then) >= ASK_AGAIN_MILLIS)
            && self.ask(Ask::Roll)
        {
            self.roll_asked = Some((since, Some(self.now)));
        }
    }

    /// Tells, once, if a roll that was asked for `is_awaited` still, and there is no host to give it.
    pub fn must_roll_alone(&mut self, is_awaited: bool) -> bool {
        let (now, is_alone) = (self.now, !self.has_host());
        self.roll_asked.take_if(|&mut (since, _)| !is_awaited || now.wrapping_sub(since) >= ROLL_PATIENCE_MILLIS);
        self.roll_asked.take_if(|_| is_alone).is_some()
    }

    pub fn awaits_roll(&self) -> bool {
        self.roll_asked.is_some()
    }

    fn take_request(&mut self, request: Request) {
        match self.last_answer {
            Some((id, refusal)) if id == request.id => self.answer(id, refusal),
            _ if self.waiting_request.as_ref().is_some_and(|waiting| waiting.id == request.id) => {}
            _ => self.waiting_request = Some(request),
        }
    }

    pub fn has_waiting_request(&self) -> bool {
        self.waiting_request.is_some()
    }

    /// The request that is waiting, if it has for at least this long.
    pub fn request_older_than(&mut self, millis: u32) -> Option<Request> {
        self.waiting_request.take_if(|request| self.now.wrapping_sub(request.since) >= millis)
    }

    pub fn answer(&mut self, id: u16, refusal: Option<Refusal>) {
        self.last_answer = Some((id, refusal));
        self.send(&ToHost::Answer { id, refusal });
    }

    pub fn trace(&mut self, millis: u32, event: Traced) {
        self.traced = self.traced.wrapping_add(1);
        // The trace gives way to the game when the host is slow.
        if self.outbox.room() > 2 * MAX_FRAME_BYTES {
            self.send(&ToHost::Traced { sequence: self.traced, millis, event });
        }
    }

    /// Whether the host is waiting to hear how the board stands.
    pub fn owes_state(&self) -> bool {
        self.told.is_none() && self.has_host()
    }

    /// Sends what has changed. The status goes last, so that the settings are never behind it.
    pub fn tell(&mut self, state: State) {
        let told = self.told.take();
        // What finds no room is sent again for the next ping.
        if told.as_ref().is_none_or(|told| told.settings != state.settings) {
            self.send(&ToHost::Settings(state.settings));
        }
        if told.is_none_or(|told| told.status != state.status) {
            self.send(&ToHost::Status(state.status.clone()));
        }
        self.told = Some(state);
    }

    pub fn scene_changed(&mut self) {
        self.scene_is_due = true;
    }

    pub fn send_scene_if_due(&mut self, scene: &Scene) {
        if self.scene_is_due && self.has_host() && self.outbox.room() > 2 * MAX_FRAME_BYTES {
            self.scene_is_due = !self.send(&ToHost::Scene(scene.clone()));
        }
    }

    pub fn pending(&self) -> &[u8] {
        self.outbox.pending()
    }

    pub fn sent(&mut self, count: usize) {
        self.outbox.consume(count);
    }
}
