//! What this computer gives a host.

use rlyeh_dice::Roller;
use rlyeh_game::Date;
use rlyeh_library::{Library, Storage};
use rlyeh_table::DiceCup;

/// By the local calendar.
pub(crate) fn today() -> Option<Date> {
    Some(jiff::Zoned::now().date())
}

pub fn library(storage: impl Storage + 'static) -> Library {
    Library::new(storage, rand::random, today)
}

pub fn dice_cup(seed: Option<u64>) -> DiceCup {
    let mut roller = seed.map_or_else(Roller::from_system, Roller::seeded);
    DiceCup { roll: Box::new(move || roller.roll()), seed }
}
