//! What has gone wrong that the players should know. Each stays on the page until it is mended or dismissed.

use rlyeh_wording::Fault;
use serde::Serialize;

/// There is at most one notice on each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Disk,
    Damaged,
    /// The note of which game is on the board.
    Current,
    Fork,
    TooLong,
    BoardReset,
    Port,
    /// The host slept, and the board played on alone.
    Slept,
    Camera,
    Pairing,
    Shutdown,
}

impl Topic {
    pub fn code(self) -> &'static str {
        match self {
            Self::Disk => "disk",
            Self::Damaged => "damaged",
            Self::Current => "current",
            Self::Fork => "fork",
            Self::TooLong => "too-long",
            Self::BoardReset => "board-reset",
            Self::Port => "port",
            Self::Slept => "slept",
            Self::Camera => "camera",
            Self::Pairing => "pairing",
            Self::Shutdown => "shutdown",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Notice {
    pub code: &'static str,
    pub message: String,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn raise(&mut self, topic: Topic, message: impl ToString) {
        let notice = Notice { code: topic.code(), message: message.to_string() };
        if !self.0.contains(&notice) {
            self.clear(topic);
            self.0.push(notice);
        }
    }

    /// Tells that the storage cannot be written. The notice goes with the next write that succeeds.
    pub fn disk_failed(&mut self, why: &Fault) {
        let message = format!(
            "cannot store the game: {why}. The board keeps it meanwhile, and it is fetched once this is mended. Purging \
             deleted games in the library frees room"
        );
        self.raise(Topic::Disk, message);
    }

    pub fn clear(&mut self, topic: Topic) {
        self.dismiss(topic.code());
    }

    pub fn dismiss(&mut self, code: &str) {
        self.0.retain(|notice| notice.code != code);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Notice> {
        self.0.iter()
    }
}
