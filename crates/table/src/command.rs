use rlyeh_game::{Game, Invitation, Seen};
use rlyeh_log::{DiceWay, GameId};
use rlyeh_protocol::BadSwitches;
use rlyeh_rules::{Action, Army, Kind, Roll, Square};

use crate::choices::Choices;
use crate::tuning::Tuning;

/// What players can ask of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Goes one step back, and past the moves that computers have made since.
    Undo(Crossing),
    /// Brings back what the last takeback removed.
    Redo,
    /// Keeps the first actions, and adds these.
    Rewrite {
        keep: usize,
        add: Vec<Action>,
        crossing: Crossing,
    },
    /// Replaces one action and keeps those after it, or with the next index, adds one.
    Correct {
        index: usize,
        action: Action,
        crossing: Crossing,
    },
    /// Replaces the real dice of a landing, and so its square, and keeps the actions after it.
    CorrectDice {
        index: usize,
        roll: Roll,
        crossing: Crossing,
    },
    /// A resignation, a fallen flag or a draw.
    Declare(Action),
    /// Makes or withdraws a person's offer of a draw.
    Offer(Army, bool),
    Promote(Kind),
    /// Says which piece an unseen capture took.
    Victim(Square),
    Pause,
    /// Also says to play on, when the game waits for its people.
    Unpause,
    Adjourn,
    /// Sets the clocks of these armies, in seconds.
    SetClocks([Option<u32>; 4]),
    Choose(Box<Choices>),
    /// Gives a seat to a guest, who may get a name.
    Invite(Army, Invitation, Option<String>),
    /// Takes a seat back from its guest.
    Withdraw(Army),
    Suggest,
    /// Lights this move as a suggestion.
    Point(Action),
    /// Lights a move as a computer's, so that no other is accepted.
    Require(Action),

    /// Rolls, or gives the round's roll again.
    Roll,
    EnterDice(Roll, DiceWay),
    /// One throw of two real dice: first the rank's, and then the file's.
    Throw([u8; 2], DiceWay),
    /// The same, with the number of throws that its sender saw waiting, so that a repeat is not the next throw.
    ThrowAfter(usize, [u8; 2], DiceWay),
    ForgetThrow,
    /// The camera saw dice that it could not read.
    CameraIsUnsure,

    /// Stores a game and puts it on the board. The one that was there stays stored.
    Start(Box<Game>),
    Resume(GameId),

    StartSelfTest,
    EndSelfTest,
    Tune(Tuning),
    /// Takes the place of what the board has learnt of its switches.
    Distrust(BadSwitches),
}

impl Command {
    /// Whether the pieces must then be set up in another position.
    pub fn rearranges_pieces(&self) -> bool {
        use Command::*;
        matches!(self, Undo(_) | Redo | Rewrite { .. } | Correct { .. } | CorrectDice { .. } | Start(_) | Resume(_))
    }
}

/// Who sent a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sender {
    pub role: Role,
    /// If it is given, the command acts only on those very actions.
    pub seen: Option<Seen>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Somebody at a page or a script, who may play for every seat.
    Player,
    /// The host's own button. In play, its roll is one more press of GO.
    Button,
    /// The host itself: its camera, its simulated hands or a bring-up.
    Host,
}

impl From<Role> for Sender {
    fn from(role: Role) -> Self {
        Self { role, seen: None }
    }
}

/// Whether the players have agreed to go back to before a roll that they have seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    AskFirst,
    Confirmed,
}

/// Ties a reply to its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket(pub(crate) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Done,
    Game(GameId),
    Rolled(Roll),
}
