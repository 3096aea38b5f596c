//! Who may call what.

use rlyeh_game::Invitation;
use rlyeh_table::no_seat;
use rlyeh_wording::{Fault, fault};

/// Who is calling. A platform puts it among each request's extensions, and a request with none is an outsider's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Caller {
    /// On the guests' port, with no seat.
    #[default]
    Outsider,
    /// Has a seat in the game on the board, and plays it from afar.
    Guest(Invitation),
    /// Not paired, at a private table.
    Stranger,
    /// Not paired.
    Watcher,
    Player,
}

/// The words beside each route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// The whole internet, if a tunnel is open.
    Everybody,
    Guests,
    /// Anybody who can reach the table's own port. It shows nothing of any game.
    Neighbours,
    Watchers,
    Players,
}

impl Access {
    fn admits(self, caller: Caller) -> bool {
        match self {
            Self::Everybody => true,
            Self::Guests => matches!(caller, Caller::Guest(_)),
            Self::Neighbours => matches!(caller, Caller::Stranger | Caller::Watcher | Caller::Player),
            Self::Watchers => matches!(caller, Caller::Watcher | Caller::Player),
            Self::Players => caller == Caller::Player,
        }
    }
}

impl Caller {
    /// Refuses a caller who is none of these.
    pub fn check(self, allowed: &[Access]) -> Result<(), Fault> {
        match self {
            _ if allowed.iter().any(|access| access.admits(self)) => Ok(()),
            Self::Guest(_) => Err(fault!(NotForGuests, "guests.not-for-guests")),
            _ if self == Self::Outsider || allowed == [Access::Guests] => Err(no_seat()),
            _ => Err(fault!(Unpaired, "access.unpaired")),
        }
    }
}
