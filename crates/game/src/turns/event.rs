use rlyeh_log::DiceWay;
use rlyeh_rules::{Army, Roll, Turn};

/// Something that happens at a table. Turns are counted from 0, and Cthulhu's are among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnEvent {
    /// Says whose turn it is, at the start and after each [`Ended`](Self::Ended).
    Began {
        turn: Turn,
        round: u32,
    },
    /// The mover's clock has run for so many more milliseconds.
    Ran(u32),
    Ended(TurnEnd),
    Paused(bool),
    /// An army's clock shows this at the beginning of the turn with this number.
    ClockSet {
        number: usize,
        army: Army,
        millis: u32,
    },
    Rolled {
        round: u32,
        roll: Roll,
        way: DiceWay,
        source: RollSource,
    },
    /// It is the turn with this number again. Those after it can still end [`Again`](TurnEnd::Again).
    TakenBack {
        number: usize,
    },
    /// The game has gone another way than the turns that were taken back.
    Parted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnEnd {
    /// The army has moved, and earns its increment.
    Moved,
    /// It moved while no clock was kept, and earns nothing.
    MovedUntimed,
    /// This army has run out of time. It need not be the mover.
    Flagged(Army),
    /// A landing, a resignation or a draw.
    Otherwise,
    /// As it did before it was taken back, with the same clocks after it.
    Again,
}

/// Who tells of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollSource {
    /// This host is about to show it, or another has.
    Host,
    /// Its lights have shown it, so it stands even against another.
    Board,
    /// It came with the game, from a file or from the original of a branch.
    Record,
}
