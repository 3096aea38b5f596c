//! The records of a journal. They are stored, so a kind or a field may be added and none may change.

use rlyeh_log::{DiceWay, Entry, GameId, Options};
use rlyeh_rules::Action;
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use crate::details::Details;
use crate::game::{Game, Ply};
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
    /// Each army's milliseconds left. One just after a move is that move's clock time.
    Clocks([u32; 4]),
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
        let actions: Vec<Action> = game.actions().collect();
        let options = Some(game.options).filter(|&options| options != Options::default()).map(Entry::Options);
        let lines = Entry::lines(0, &actions).filter(|_| !actions.is_empty());
        let entries = Self::entries(0, [Entry::begin(id, &game.start)].into_iter().chain(options).chain(lines));
        // A landing with no note would be read as placed by hand.
        let is_noted =
            |(_, ply): &(usize, &Ply)| matches!(ply.action, Action::Landing(_)) || **ply != Ply::new(ply.action);
        let notes = game.plies.iter().enumerate().filter(is_noted).map(|(index, ply)| Self::note(index, ply));
        [Self::details(game.details.clone())].into_iter().chain(entries).chain(notes).collect()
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
