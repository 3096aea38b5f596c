//! Who may call what.

use rlyeh_wording::{Fault, fault};

/// Who is calling. A platform puts it among each request's extensions, and a request with none is a stranger's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Caller {
    /// Not paired, at a private table.
    #[default]
    Stranger,
    /// Not paired.
    Watcher,
    Player,
}

/// The word beside each route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It shows nothing of any game.
    Anybody,
    Watchers,
    Players,
}

impl Access {
    pub fn check(self, caller: Caller) -> Result<(), Fault> {
        match (self, caller) {
            (Self::Anybody, _) | (Self::Watchers, Caller::Watcher) | (_, Caller::Player) => Ok(()),
            (Self::Watchers, Caller::Stranger) | (Self::Players, Caller::Stranger | Caller::Watcher) => {
                Err(fault!(Unpaired, "access.unpaired"))
            }
        }
    }
}
