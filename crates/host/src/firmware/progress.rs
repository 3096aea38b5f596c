//! How far an update has got, and how it can end.

use std::time::Duration;

use rlyeh_protocol::Hello;
use rlyeh_wording::{Fault, fault};
use serde::Serialize;

/// For the board to go, and for it to come back.
pub const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
pub enum Progress {
    #[default]
    Idle,
    Restarting,
    /// A person is to copy the image, and first to call up the drive with BOOTSEL if no board could be asked to.
    Copy {
        bootsel: bool,
    },
    Writing {
        percent: usize,
    },
    Checking,
    Done {
        firmware: String,
    },
    Failed(Failure),
}

impl Progress {
    /// Refuses a second update while one runs. One that waits for a person can be begun again.
    pub fn check_is_free(&self) -> Result<(), Fault> {
        match self {
            Self::Restarting | Self::Writing { .. } | Self::Checking => Err(fault!(Busy, "refused.updating")),
            _ => Ok(()),
        }
    }
}

impl From<Result<String, Failure>> for Progress {
    fn from(outcome: Result<String, Failure>) -> Self {
        outcome.map_or_else(Self::Failed, |firmware| Self::Done { firmware })
    }
}

/// Gives the name of the firmware that answers after an update, if it is the one that was meant.
pub fn check_hello(hello: Hello) -> Result<String, Failure> {
    let [theirs, ours] = [hello, Hello::OURS].map(|it| format!("{}, protocol {}", it.release_name(), it.version));
    if hello == Hello::OURS {
        return Ok(theirs);
    }
    Err(Cause::WrongHello.because(format!("the board answers as {theirs}, and this rlyeh is {ours}")))
}

/// Why an update stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    pub cause: Cause,
    pub message: String,
}

/// A fixed word, by which the page can say it in its own language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    NoImage,
    BadImage,
    NoBoard,
    TwoPicos,
    NoDrive,
    Write,
    NotTaken,
    NoHello,
    WrongHello,
}

impl Cause {
    pub fn because(self, message: impl ToString) -> Failure {
        Failure { cause: self, message: message.to_string() }
    }
}
