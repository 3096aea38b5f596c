//! A game's details as a journal holds them.

use jiff::civil::Date;
use rlyeh_rules::Army;
use serde::{Deserialize, Serialize};

use crate::details::{Details, TimeControl};
use crate::seat::{Invitation, Seat};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredDetails {
    players: [String; 4],
    computers: [Option<String>; 4],
    #[serde(skip_serializing_if = "has_none")]
    guests: [Option<Invitation>; 4],
    clocks: [Option<TimeControl>; 4],
    date: Option<String>,
    tags: Vec<(String, String)>,
    comment: String,
    /// The players have stopped the game.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
}

fn has_none(guests: &[Option<Invitation>; 4]) -> bool {
    *guests == [None; 4]
}

impl StoredDetails {
    pub fn of(Details { players, seats, time_controls, date, tags, comment }: Details, paused: bool) -> Self {
        let computers = seats.map(|seat| seat.level().map(|level| level.to_string()));
        let (guests, date) = (seats.map(Seat::invitation), date.map(|it| it.to_string()));
        Self { players, computers, guests, clocks: time_controls, date, tags, comment, paused }
    }

    /// Journals up to version 2 took any text for a date or a level. What is neither is kept as a tag.
    pub fn details(&self) -> Details {
        let Self { players, computers, guests, clocks, date: written, mut tags, comment, .. } = self.clone();
        let date = written.as_ref().and_then(|text| text.parse().ok().filter(|date: &Date| date.to_string() == *text));
        tags.extend(written.filter(|_| date.is_none()).map(|text| ("Date".to_owned(), text)));
        let seats = Army::ALL.map(|army| {
            let Some(name) = &computers[army.index()] else {
                return guests[army.index()].map_or(Seat::Person, Seat::Guest);
            };
            let level = name.parse().inspect_err(|_| tags.push((format!("{army}Computer"), name.clone())));
            level.map_or(Seat::Person, Seat::Computer)
        });
        Details { players, seats, time_controls: clocks, date, tags, comment }
    }
}
