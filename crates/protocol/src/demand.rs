//! The one thing that the board wants of the players now. Its lights are painted from this, and a host puts it into words.

use rlyeh_log::{Coded, DiceMode, HintLevel};
use rlyeh_rules::{Action, Army, HouseRules, Kind, Piece, Square};
use serde::{Deserialize, Serialize};

/// What a corner's button has suggested. Nothing comes of it unless two hands confirm it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proposal {
    Resign,
    /// To offer a draw, or with `false`, to withdraw the offer.
    Draw(bool),
    /// To take back the resignation or the draw that was just made.
    Regret,
    Adjourn,
    Promote(Coded<Kind>),
    Hints(HintLevel),
    Dice(DiceMode),
    Brightness(u8),
    /// To give the seat to a computer, or with `false`, to take it back.
    Computer(bool),
    Rules(Coded<HouseRules>),
    OlderGame,
    SelfTest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Demand {
    /// The host is sending a game.
    Wait,
    SelfTest,
    Confirm(Coded<Army>, Proposal),
    /// For a moment after it has been confirmed.
    Confirmed(Coded<Army>, Proposal),

    /// The pieces are to be set up as the surface shows.
    SetUpStart,
    /// They are, and GO begins a game.
    Begin,
    /// An adjourned game stands as it was left.
    Resume,
    /// The board is to be emptied.
    Clear,
    Paused,
    Over,

    /// The pieces have gone back past a roll.
    ConfirmTakeback,
    WhichVictim(Coded<Square>),
    WhereTo(Coded<Square>),
    WhichMove,
    /// GO takes this square as the answer.
    Accept(Coded<Square>),

    Put {
        piece: Coded<Piece>,
        square: Coded<Square>,
        /// Where the piece seems to stand.
        stray: Option<Coded<Square>>,
        /// How many more squares want the same piece.
        others: u8,
        reason: Reason,
    },
    TakeOff {
        square: Coded<Square>,
        others: u8,
    },
    Replace(Coded<Piece>, Coded<Square>),
    /// GO was refused for pieces that are missing, and may yet be right.
    Misplaced,
    /// This army's turn has gone by, or GO has been pressed before it.
    CatchUp(Coded<Army>),
    /// The piece from here has been lifted out of turn.
    PutBack(Coded<Piece>, Coded<Square>),

    /// The piece from here is in the hand.
    SetDown(Coded<Piece>, Coded<Square>),
    /// A move that somebody away from the table has chosen, and where its piece has been set down instead.
    CarryOut(Coded<Piece>, Coded<Action>, Option<Coded<Square>>),
    /// The square that the dice gave, and where Cthulhu has been set down instead.
    Land(Coded<Square>, Option<Coded<Square>>),
    Roll,
    Move(Coded<Army>),
}

/// Why a piece is wanted on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// The last move calls for it: a summons, or a castling.
    Chore,
    /// A position is being set up, or an undo followed.
    SetUp,
    /// It has been knocked over, or left where the game cannot follow it.
    Slip,
}
