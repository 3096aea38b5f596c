use rlyeh_engine::Level;
use serde::{Deserialize, Serialize};

/// Who chooses an army's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seat {
    /// Somebody at the board.
    #[default]
    Person,
    Computer(Level),
    /// Somebody far away, whose moves the table makes.
    Guest(Invitation),
}

/// Names one giving of a seat to a guest. It is no secret: a token that names it is good while the seat has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Invitation(pub u64);

impl Seat {
    pub fn level(self) -> Option<Level> {
        if let Self::Computer(level) = self { Some(level) } else { None }
    }

    pub fn invitation(self) -> Option<Invitation> {
        if let Self::Guest(invitation) = self { Some(invitation) } else { None }
    }

    pub fn is_computer(self) -> bool {
        self.level().is_some()
    }

    pub fn is_guest(self) -> bool {
        self.invitation().is_some()
    }
}
