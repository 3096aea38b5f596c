use rlyeh_engine::Level;

/// Who chooses an army's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seat {
    /// Somebody at the board.
    #[default]
    Person,
    Computer(Level),
}

impl Seat {
    pub fn level(self) -> Option<Level> {
        match self {
            Self::Person => None,
            Self::Computer(level) => Some(level),
        }
    }

    pub fn is_computer(self) -> bool {
        self.level().is_some()
    }
}
