//! Internal to rlyeh. The one model of a game on a host.
//!
//! A [`Game`] is what import, export and the views all use. It is kept as a list of [`Record`]s, which a
//! [`Ledger`] adds up. Its clocks and rolls are those of its [`Turns`]. Nothing here does I/O.

mod companion;
mod damage;
mod details;
mod game;
mod house_rule;
mod ledger;
mod log;
mod outcome;
mod readable;
mod record;
mod rolls_ahead;
mod seat;
mod seen;
mod stored_details;
mod throw;
mod turns;
mod undone;
mod words;

pub use companion::{Companion, Fallen, Sheet};
pub use damage::Damage;
pub use details::{Details, TimeControl};
pub use game::{Framing, Game, IllegalPly, MAX_MARKS, MAX_VARIATION_DEPTH, Ply};
pub use house_rule::ChosenRule;
pub use jiff::civil::Date;
pub use ledger::Ledger;
pub use log::Log;
pub use outcome::{Outcome, Termination, result_of, side_name};
pub use readable::{Wing, castling_square, letter_of, readable};
pub use record::Record;
pub use rlyeh_engine::Level;
pub use seat::{Invitation, Seat};
pub use seen::Seen;
pub use stored_details::StoredDetails;
pub use throw::{Throw, Way};
pub use turns::{RollSource, Rolls, TurnEnd, TurnEvent, Turns};
pub use words::{say_date, say_level, say_rules};
