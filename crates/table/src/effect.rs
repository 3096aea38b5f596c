use rlyeh_game::Level;
use rlyeh_log::GameId;
use rlyeh_protocol::Traced;
use rlyeh_rules::{Action, Position};
use rlyeh_wording::Fault;

use crate::command::{Reply, Ticket};

/// What a table asks of its host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Bytes for the board. They may be lost.
    Send(Vec<u8>),
    /// Every command gets one. The views already show what it did.
    Reply(Ticket, Result<Reply, Fault>),
    /// Begin this search, in place of any other, and give its move to `Table::thought`.
    Think(Box<Search>),
    StopThinking,
    Trace(TraceNews),
    /// Something that the board has traced, with its number and the board's time. A gap in the numbers is a loss.
    Traced {
        sequence: u16,
        millis: u32,
        event: Traced,
    },
    /// Somebody at the board has held the two buttons that let a device in.
    PairingGesture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    pub position: Position,
    pub level: Level,
    pub millis: u32,
    /// No army is to be felled, if that can be helped.
    pub spares_armies: bool,
}

/// What goes into a game's sensor trace. Times count from the last `Attach`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TraceNews {
    /// The pieces stand as these actions leave them. What was heard before may have a gap.
    Attach {
        game: GameId,
        start: Box<Position>,
        actions: Vec<Action>,
    },
    Heard {
        millis: u64,
        event: Traced,
    },
    /// A computer has chosen this move.
    Required {
        millis: u64,
        action: Action,
    },
}
