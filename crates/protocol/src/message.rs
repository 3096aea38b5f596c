//! Every message. Both ends speak one [`VERSION`], and any message may change when that does. Only [`Hello`] and
//! [`ToBoard::Bootloader`] are frozen, so that any host can name any firmware and update it.

use core::fmt;

use heapless::{String, Vec};
use rlyeh_log::{Coded, DiceWay, Entry, GameId, Head, MAX_ENTRY_BYTES, Options};
use rlyeh_rules::{Action, Army, Kind, Piece, Roll, Square};
use serde::{Deserialize, Serialize};

use crate::demand::Demand;
use crate::light::Scene;
use crate::settings::{BadSwitches, Settings};
use crate::site::{Site, Sites};

/// The one version of the link that this build speaks.
pub const VERSION: u16 = 3;

/// The first variant in both directions, frozen for good, so that any two builds can name their versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub magic: [u8; 5],
    pub version: u16,
    /// The same as `version`. Releases 0.1 and 0.2 spoke a range, and judge their partner by its lower end.
    pub oldest: u16,
    /// The sender's release: major, minor, patch.
    pub release: [u8; 3],
}

const fn release_part(digits: &str) -> u8 {
    match u8::from_str_radix(digits, 10) {
        Ok(number) => number,
        Err(_) => panic!("a part of the release number is over 255"),
    }
}

impl Hello {
    pub const OURS: Self = Self {
        magic: *b"rlyeh",
        version: VERSION,
        oldest: VERSION,
        release: [
            release_part(env!("CARGO_PKG_VERSION_MAJOR")),
            release_part(env!("CARGO_PKG_VERSION_MINOR")),
            release_part(env!("CARGO_PKG_VERSION_PATCH")),
        ],
    };

    pub fn speaks_our_version(self) -> bool {
        self.version == VERSION
    }

    /// The sender's release, as in `0.3.0`.
    pub fn release_name(self) -> impl fmt::Display {
        let [major, minor, patch] = self.release;
        fmt::from_fn(move |f| write!(f, "{major}.{minor}.{patch}"))
    }
}

/// Whole entries of one log, one after another, and the head that they follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    pub after: Head,
    bytes: Vec<u8, MAX_ENTRY_BYTES>,
}

impl Batch {
    pub fn new(after: Head) -> Self {
        Self { after, bytes: Vec::new() }
    }

    /// Adds an entry, and tells whether it fitted. The first always does.
    pub fn push(&mut self, entry: &Entry) -> bool {
        self.push_bytes(entry.encode(&mut [0; MAX_ENTRY_BYTES]))
    }

    pub fn push_bytes(&mut self, entry: &[u8]) -> bool {
        self.bytes.extend_from_slice(entry).is_ok()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The entries, up to the first that cannot be read.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let mut rest = &self.bytes[..];
        core::iter::from_fn(move || {
            let (entry, after) = postcard::take_from_bytes(rest).ok()?;
            rest = after;
            Some(entry)
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToBoard {
    Hello(Hello),
    /// Shows that a host is there, and asks for the status.
    Ping,
    /// Asks for the next newer game in the board's flash. After none, or one that has gone, comes the oldest.
    List {
        after: Option<GameId>,
    },
    Fetch {
        game: GameId,
        from: u32,
    },
    /// Entries that the board lacks, of a log that has `total`. Those that begin a log make it the board's game.
    Load {
        batch: Batch,
        total: u32,
    },
    /// Safe to repeat. It is refused as stale if `seen` is given and is not the board's head.
    Request {
        id: u16,
        seen: Option<Head>,
        op: Op,
    },
    /// Lights a move for the position at `seen`. If it is `required`, no other is accepted.
    Advise {
        seen: Head,
        action: Coded<Action>,
        required: bool,
    },
    /// What a virtual hand is doing, which no switch can tell: it still holds its piece, or has let it go for good.
    Hand {
        is_holding: bool,
    },
    /// Frozen for good as the ninth variant.
    Bootloader,
    /// Sent at each change and before each ping, so that a board that has restarted learns them again.
    Signs(Signs),
    /// Works as a press of GO in a corner.
    Go,
    /// The host has stored this log, and every other game that the board lists. Sent with each ping while that holds.
    BackedUp(Head),
}

/// What only the host knows, and the board's lights show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signs {
    /// A device is waiting to be paired.
    pub pairing: bool,
    /// By army.
    pub low_time: [bool; 4],
    pub computers: [bool; 4],
    pub throws: Throws,
}

/// How far the round's real dice have got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throws {
    /// The rank that the first throw gave, counted from 0.
    pub rank: Option<u8>,
    /// The camera could not read the last throw.
    pub again: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Op {
    Roll {
        roll: Coded<Roll>,
        way: DiceWay,
    },
    /// A resignation, a fallen flag or a draw.
    Declare(Coded<Action>),
    /// A takeback, a redo or a correction. The board lights what must then be moved.
    Rewrite {
        keep: u32,
        add: Vec<Coded<Action>, 8>,
    },
    Promote(Coded<Kind>),
    Options(Options),
    /// Which piece an unseen capture took.
    Victim(Coded<Square>),
    Pause(bool),
    SelfTest(bool),
    Settings(Settings),
    /// Takes the place of what the board has learnt of its switches.
    BadSwitches(BadSwitches),
    /// Makes or withdraws an army's offer of a draw.
    Offer(Coded<Army>, bool),
    Adjourn,
    /// The real dice of an earlier round were these. A `Rewrite` then moves its landing.
    CorrectDice {
        round: u32,
        roll: Coded<Roll>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// The game went on meanwhile.
    Stale,
    /// The board has no game.
    NoGame,
    /// It is not Cthulhu's turn.
    NotCthulhusTurn,
    /// An electronic roll is waiting for its landing.
    AlreadyRolled,
    /// That is not legal in the game as the board has it.
    Illegal,
    /// No pawn has just been promoted.
    NoPromotion,
    /// No capture of that piece is in doubt.
    NoDoubt,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToHost {
    Hello(Hello),
    /// Sent with each hello.
    Started(ResetCause),
    /// Sent at each change, and for each ping.
    Status(Status),
    Scene(Scene),
    /// New entries as they are made, or those that were fetched.
    Entries(Batch),
    /// The answer to `List`: `None` past the last game.
    Listed {
        after: Option<GameId>,
        head: Option<Head>,
    },
    Answer {
        id: u16,
        refusal: Option<Refusal>,
    },
    /// For the raw trace. A gap in `sequence` shows a loss.
    Traced {
        sequence: u16,
        millis: u32,
        event: Traced,
    },
    Asked(Ask),
    /// Sent when they change, and for each ping.
    Settings(Settings),
}

/// What stands in the way of the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    /// This army has still to move.
    Turn(Coded<Army>),
    /// The same, although others have gone on.
    Skipped(Coded<Army>),
    Illegal(Site, Site),
    Misplaced,
    /// The piece from here has captured unseen, or so it seems.
    WhichVictim(Site),
    WhereTo(Site),
    WhichMove,
    /// The dice have been rolled, and Cthulhu has still to land.
    Landing,
    GameOver,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ResetCause {
    PowerOn,
    Watchdog,
    /// Where and why, cut to fit.
    Panic(String<120>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// No game is on: the board shows how to set one up.
    Lobby,
    Loading,
    /// Nothing is read as a move until the switches match the position.
    Mending,
    Playing,
    Paused,
    /// The game is over, and hands can no longer change it.
    Closed,
    SelfTest,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// `None` if the board has never had a game.
    pub head: Option<Head>,
    pub phase: Phase,
    pub demand: Demand,
    /// A piece that is in the air, and where it stood.
    pub lifted: Option<(Coded<Piece>, Coded<Square>)>,
    /// The debounced switches.
    pub closed: Sites,
    /// What the board's best reading wants put on, and taken off. A piece in the hand is in neither.
    pub put: Sites,
    pub take_off: Sites,
    /// Where it wants a piece changed for another.
    pub replace: Sites,
    /// A mistake is standing on the board.
    pub mistake: bool,
    /// The record says all that the switches do, and nothing is in the air.
    pub at_rest: bool,
    /// The pieces of which one was captured unseen.
    pub doubt: Sites,
    /// The pieces have been put back across a roll, to after this many actions, and that needs confirming.
    pub takeback: Option<u32>,
    /// By army.
    pub draw_offers: [bool; 4],
    /// Switches that chatter or drop out.
    pub unsteady: Sites,
    /// Switches that have stayed closed all through the self-test.
    pub stuck: Sites,
    /// Switches found in play to be open under a piece, and closed with none.
    pub dead: Sites,
    pub stuck_in_play: Sites,
    /// Wrong squares that play goes on past.
    pub standing: Sites,
    /// Several games fit the switches, so the dice must wait.
    pub unsure: bool,
    /// Why the last press of GO did not roll, or else a mistake that is standing.
    pub obstacle: Option<Obstacle>,
    /// The choice that PICK has pointed at, among the squares in doubt.
    pub pointed: Option<Site>,
    /// An army that has just resigned at the board, and can still take that back.
    pub resigned: Option<Coded<Army>>,
    /// The flash has refused a write, so the game is held only in RAM and by the host.
    pub flash_failed: bool,
}

impl Status {
    pub fn bad_switches(&self) -> BadSwitches {
        BadSwitches { dead: self.dead, stuck: self.stuck_in_play, unsteady: self.unsteady }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Traced {
    /// Before any debouncing.
    Switch { site: Site, closed: bool },
    /// A request that was accepted.
    Op(Op),
}

/// What a press of a corner button asks of the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ask {
    Roll,
    Suggestion(Coded<Army>),
    /// GO and PICK were held together while a device waited to be paired.
    Pair,
    /// Give this seat to a computer, or take it back from one.
    Seat(Coded<Army>),
}
