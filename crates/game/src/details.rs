use jiff::civil::Date;
use rlyeh_rules::Army;
use serde::{Deserialize, Serialize};

use crate::seat::{Invitation, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    pub base_seconds: u32,
    #[serde(default)]
    pub increment_seconds: u32,
    /// So much of each turn is free.
    #[serde(default, skip_serializing_if = "is_zero")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<u32>", optional))]
    pub delay_seconds: u32,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl TimeControl {
    /// Whether a table can run it: from a second to a day, with an increment and a delay of up to an hour.
    pub fn is_in_range(self) -> bool {
        (1..=24 * 3600).contains(&self.base_seconds) && self.increment_seconds.max(self.delay_seconds) <= 3600
    }
}

/// What the host knows of a game and the board need not. Arrays go by army.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// Empty where there is no name.
    pub players: [String; 4],
    pub seats: [Seat; 4],
    pub time_controls: [Option<TimeControl>; 4],
    pub date: Option<Date>,
    /// Every other tag, such as `Site` or `DiceSeed`.
    pub tags: Vec<(String, String)>,
    pub comment: String,
}

impl Details {
    /// What the same people keep for their next game: names, seats and time controls.
    #[must_use]
    pub fn for_rematch(&self, date: Option<Date>) -> Self {
        Self { date, tags: Vec::new(), comment: String::new(), ..self.clone().without_guests() }
    }

    /// An invitation is to one game on one board, so in any copy a guest is a person like the others.
    #[must_use]
    pub fn without_guests(self) -> Self {
        Self { seats: self.seats.map(|seat| if seat.is_guest() { Seat::Person } else { seat }), ..self }
    }

    pub fn army_of(&self, invitation: Invitation) -> Option<Army> {
        Army::ALL.into_iter().find(|army| self.seats[army.index()] == Seat::Guest(invitation))
    }

    /// A person's word on how the game ended.
    pub fn typed_result(&self) -> Option<&String> {
        self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case("result")).map(|(_, result)| result)
    }

    /// Drops a person's word on how the game ended.
    pub fn forget_result(&mut self) {
        self.tags.retain(|(name, _)| !is_about_result(name));
    }

    pub fn has_result(&self) -> bool {
        self.tags.iter().any(|(name, _)| is_about_result(name))
    }
}

fn is_about_result(tag: &str) -> bool {
    ["result", "termination"].iter().any(|word| tag.eq_ignore_ascii_case(word))
}
