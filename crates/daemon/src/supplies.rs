//! What this computer gives a host.

use std::time::SystemTime;

use rlyeh_dice::Roller;
use rlyeh_game::Date;
use rlyeh_library::{Library, Storage};
use rlyeh_table::DiceCup;

/// By the local calendar. A clock in the calendar's last year has gone wrong.
pub(crate) fn today() -> Option<Date> {
    date_at(SystemTime::now())
}

fn date_at(time: SystemTime) -> Option<Date> {
    Some(jiff::Zoned::try_from(time).ok()?.date()).filter(|date| date.year() < Date::MAX.year())
}

pub fn library(storage: impl Storage + 'static) -> Library {
    Library::new(storage, rand::random, today)
}

pub fn dice_cup(seed: Option<u64>) -> DiceCup {
    let mut roller = seed.map_or_else(Roller::from_system, Roller::seeded);
    DiceCup { roll: Box::new(move || roller.roll()), seed }
}

#[test]
fn a_clock_at_the_end_of_the_calendar_gives_no_date() {
    let year = |seconds| date_at(std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds)).map(Date::year);
    assert_eq!(
        [1_790_000_000, 253_380_000_000, 253_402_300_000, 300_000_000_000].map(year),
        [Some(2026), None, None, None]
    );
}
