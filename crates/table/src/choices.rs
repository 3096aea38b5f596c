//! What the players choose for a game, and which choices a table can take.

use rlyeh_game::{Details, Game, Level, Seat};
use rlyeh_log::{DiceMode, HintLevel, Options};
use rlyeh_rules::Army;
use rlyeh_wording::{Fault, fault};

use crate::store::Store;

const MAX_NAME_CHARS: usize = 60;

/// Arrays go by army, and what is left out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub names: Option<[String; 4]>,
    /// A guest is a person already, and so keeps a seat that is given to one.
    pub seats: Option<[Seat; 4]>,
    pub dice: Option<DiceMode>,
    pub hints: Option<[HintLevel; 4]>,
}

impl Choices {
    /// Takes a seat from its computer, or else gives it to one of a middling level.
    pub(crate) fn toggling_seat(army: Army, details: &Details) -> Self {
        let mut seats = details.seats;
        let middling = Seat::Computer(Level::ALL[Level::ALL.len() / 2]);
        seats[army.index()] = if seats[army.index()].is_computer() { Seat::Person } else { middling };
        Self { seats: Some(seats), ..Self::default() }
    }

    /// Stores what only the host keeps, and gives the options for the board, if it is concerned. They also free it
    /// from the move of a computer that has left.
    pub(crate) fn apply(&self, store: &mut Store) -> Result<Option<Options>, Fault> {
        let (mut details, old) = (store.ledger().details().clone(), store.ledger().game().options);
        self.names.iter().try_for_each(|names| rename(&mut details, names))?;
        for (seat, wanted) in details.seats.iter_mut().zip(self.seats.into_iter().flatten()) {
            *seat = if seat.is_guest() && wanted == Seat::Person { *seat } else { wanted };
        }
        store.write(&[store.ledger().with_details(details)])?;
        let options = Options { dice: self.dice.unwrap_or(old.dice), hints: self.hints.unwrap_or(old.hints) };
        Ok((self.seats.is_some() || self.dice.is_some() || self.hints.is_some()).then_some(options))
    }
}

pub(crate) fn rename(details: &mut Details, names: &[String; 4]) -> Result<(), Fault> {
    // An imported game's names may be anything, and can stay as they are.
    let mut new_names = names.iter().zip(&details.players).filter(|(new, old)| new != old).map(|(new, _)| new);
    if new_names.any(|name| name.chars().count() > MAX_NAME_CHARS || name.chars().any(char::is_control)) {
        return Err(fault!(BadInput, "input.name", most = MAX_NAME_CHARS));
    }
    details.players = names.each_ref().map(|name| name.trim().to_owned());
    Ok(())
}

/// Checks a game that is about to begin, and tidies its names.
pub(crate) fn check_new_game(game: &mut Game) -> Result<(), Fault> {
    if game.start.count_actions() == 0 {
        return Err(fault!(BadInput, "input.no-move"));
    }
    if !game.details.time_controls.iter().flatten().all(|control| control.is_in_range()) {
        return Err(fault!(BadInput, "input.clock"));
    }
    let names = std::mem::take(&mut game.details.players);
    rename(&mut game.details, &names)
}
