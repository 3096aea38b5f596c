use rlyeh_log::Head;
use rlyeh_wording::{Fault, fault};
use serde::{Deserialize, Serialize};

/// Stands for one game's actions, so that a command acts only on what its sender saw. It can only be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Seen(String);

impl Seen {
    /// From the log's head after the last entry that changed the actions.
    pub(crate) fn at(Head { game, length, hash }: Head) -> Self {
        Self(format!("{game}-{length}-{hash:08x}"))
    }

    /// Refuses a sender who says that he saw something else.
    pub fn check(&self, by_sender: Option<&Self>) -> Result<(), Fault> {
        if by_sender.is_none_or(|seen| seen == self) { Ok(()) } else { Err(fault!(Stale, "refused.stale")) }
    }
}

impl From<String> for Seen {
    fn from(text: String) -> Self {
        Self(text)
    }
}
