//! The records of a journal. They are stored, so a kind or a field may be added and none may change.

use rlyeh_log::{Coded, DiceWay, Entry, GameId, Options, ROLLS_PER_ENTRY};
use rlyeh_rules::Action;
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use crate::details::Details;
use crate::game::{Game, Ply};
use crate::rolls_ahead;
use crate::stored_details::StoredDetails;
use crate::throw::Throw;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Record {
    /// Entry number `index` of the log that the board shares, as the hex of its bytes.
    Entry {
        index: u32,
        #[serde(with = "hex_entry")]
        entry: Box<Entry>,
    },
    /// Replaces any earlier one.
    Details(Box<StoredDetails>),
    /// The dice of the round that waits for Cthulhu, written before anybody is shown them.
    Rolled { round: u32, dice: [u8; 4], way: DiceWay },
    /// Up to version 2: each army's milliseconds left. One just after a move is that move's clock time.
    Clocks([u32; 4]),
    /// The mover's clock has run for so many more milliseconds.
    Ran(u32),
    /// The same, and the next entry was then played on the clock.
    Timed(u32),
    /// Sets the clocks of these armies, in milliseconds.
    Set([Option<u32>; 4]),
    /// A guest has chosen this move, which hands have yet to make.
    Chosen(#[serde(with = "action_text")] Action),
    /// The journal was found to have lost so many bytes from its end.
    Cut(u64),
    /// All that is known of one ply, besides its action.
    Note {
        ply: usize,
        throw: Option<Throw>,
        clock_ms: Option<u32>,
        replayed: bool,
        comment: String,
        #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
        marks: ThinVec<u8>,
        #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
        variations: ThinVec<Vec<Ply>>,
    },
}

impl Record {
    /// The details of a game that is not paused.
    pub fn details(details: Details) -> Self {
        Self::Details(Box::new(StoredDetails::of(details, false)))
    }

    pub fn note(index: usize, ply: &Ply) -> Self {
        let Ply { action: _, framing: _, throw, clock_ms, replayed, comment, marks, variations } = ply.clone();
        Self::Note { ply: index, throw, clock_ms, replayed, comment, marks, variations }
    }

    /// Numbers entries from `first` on.
    pub fn entries(first: u32, entries: impl IntoIterator<Item = Entry>) -> impl Iterator<Item = Self> {
        (first..).zip(entries).map(|(index, entry)| Self::Entry { index, entry: Box::new(entry) })
    }

    /// The whole journal of a game that is stored under a new name.
    pub fn of_game(id: GameId, game: &Game) -> Vec<Self> {
        let mut details = game.details.clone().without_guests();
        rolls_ahead::take(&mut details);
        let options = Some(game.options).filter(|&options| options != Options::default()).map(Entry::Options);
        let mut records = vec![Self::details(details)];
        records.extend(Self::entries(0, [Entry::begin(id, &game.start)].into_iter().chain(options)));
        records.extend(Self::of_plies(game, 0, records.len() as u32 - 1));
        records
    }

    /// What adds a game's plies from number `first` on, to a log of so many entries that has those before.
    pub fn of_plies(game: &Game, first: usize, entries: u32) -> Vec<Self> {
        let (actions, rolls): (Vec<Action>, _) = (game.actions().skip(first).collect(), game.electronic_rolls());
        let rolls = rolls
            .chunks(ROLLS_PER_ENTRY)
            .map(|rolls| Entry::Rolls(rolls.iter().map(|&(round, roll, way)| (round, Coded(roll), way)).collect()));
        let lines = Entry::lines(first, &actions).filter(|_| !actions.is_empty());
        // A landing with no note would be read as placed by hand.
        let is_noted =
            |(_, ply): &(usize, &Ply)| matches!(ply.action, Action::Landing(_)) || **ply != Ply::new(ply.action);
        let notes =
            game.plies.iter().enumerate().skip(first).filter(is_noted).map(|(index, ply)| Self::note(index, ply));
        Self::entries(entries, rolls.chain(lines)).chain(notes).collect()
    }
}

mod action_text {
    use rlyeh_rules::Action;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(action: &Action, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(action)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Action, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

mod hex_entry {
    use rlyeh_log::{Entry, MAX_ENTRY_BYTES};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(entry: &Entry, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&hex::encode(entry.encode(&mut [0; MAX_ENTRY_BYTES])))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<Entry>, D::Error> {
        let bytes = hex::decode(String::deserialize(deserializer)?).map_err(D::Error::custom)?;
        postcard::from_bytes(&bytes).map_err(D::Error::custom)
    }
}
