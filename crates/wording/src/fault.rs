//! Why something was not done: a code for programs, and a message for people.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::message::Message;

/// A [`Fault`], from a [`Code`] and what [`message!`](crate::message!) takes.
#[macro_export]
macro_rules! fault {
    ($code:ident, $($message:tt)+) => {
        $crate::Code::$code.because($crate::message!($($message)+))
    };
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub code: Code,
    pub message: Message,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Fault {}

macro_rules! codes {
    ($($code:ident = $name:literal, $status:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Code { $($code),* }

        impl Code {
            /// The word that `docs/api.md` promises.
            pub fn name(self) -> &'static str {
                match self { $(Self::$code => $name),* }
            }

            pub fn http_status(self) -> u16 {
                match self { $(Self::$code => $status),* }
            }
        }
    };
}

codes! {
    BadInput = "bad-input", 400;
    Unpaired = "unpaired", 401;
    WrongLink = "unpaired", 403;
    ForeignHost = "foreign-host", 403;
    ForeignOrigin = "foreign-origin", 403;
    NotForGuests = "not-for-guests", 403;
    NotFound = "not-found", 404;
    Method = "method", 405;
    Timeout = "timeout", 408;
    NoPress = "no-press", 408;
    Stale = "stale", 409;
    Illegal = "illegal", 409;
    Refused = "refused", 409;
    ConfirmRoll = "confirm-roll", 409;
    NotCthulhusTurn = "not-cthulhus-turn", 409;
    AlreadyRolled = "already-rolled", 409;
    NothingToUndo = "nothing-to-undo", 409;
    NothingToRedo = "nothing-to-redo", 409;
    NoArmyToMove = "no-army-to-move", 409;
    NotPlaying = "not-playing", 409;
    ComputersTurn = "computers-turn", 409;
    EmptyHand = "empty-hand", 409;
    OnTheBoard = "on-the-board", 409;
    Virtual = "virtual", 409;
    InDoubt = "in-doubt", 409;
    OldFirmware = "old-firmware", 409;
    PairingBusy = "pairing-busy", 409;
    TooLarge = "too-large", 413;
    Journal = "journal", 422;
    Export = "export", 422;
    Unsure = "unsure", 422;
    DiceCount = "dice-count", 422;
    Busy = "busy", 429;
    Failed = "failed", 500;
    NoBoard = "no-board", 503;
    Camera = "camera", 503;
    Stopping = "stopping", 503;
    Disk = "disk", 507;
}

impl Code {
    pub fn because(self, message: impl Into<Message>) -> Fault {
        Fault { code: self, message: message.into() }
    }
}
