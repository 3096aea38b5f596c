//! Each game's summary and keywords, kept so that a list or a search need not read every journal again.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rlyeh_game::Ledger;
use rlyeh_log::GameId;
use serde::{Deserialize, Serialize};

use crate::search::Keywords;
use crate::storage::{Listed, Shelf, Storage};
use crate::summary::Summary;

/// It is stored again only once this many summaries are newer, which spares an SD card.
const MOST_UNSAVED: usize = 16;

/// The nanosecond at which a journal had been written, and what it held then.
#[derive(Serialize, Deserialize)]
pub(crate) struct Card(u128, pub Summary, pub Keywords);

pub(crate) struct Catalogue {
    known: HashMap<GameId, Arc<Card>>,
    /// The games whose summaries the stored copy lacks.
    unsaved: HashSet<GameId>,
    /// The stored copy says of some game what is no longer true.
    is_wrong: bool,
}

impl Catalogue {
    /// Whatever of it is lost, damaged or without keywords is worked out again.
    pub fn open(storage: &dyn Storage) -> Self {
        let read = |line| {
            let card: Card = serde_json::from_str(line).ok()?;
            Some((card.1.id.parse().ok()?, Arc::new(card)))
        };
        let known = storage.catalogue().unwrap_or_default().lines().filter_map(read).collect();
        Self { known, unsaved: HashSet::new(), is_wrong: false }
    }

    /// A game that cannot be read says so in its summary.
    pub fn card(&mut self, storage: &dyn Storage, shelf: Shelf, Listed { id, modified, bytes }: Listed) -> Arc<Card> {
        if let Some(card) = self.known.get(&id).filter(|card| (card.0, card.1.revision) == (modified.as_nanos(), bytes))
        {
            return card.clone();
        }
        let of = |ledger: &Ledger, problem: Option<String>| {
            let summary = Summary::of(id, ledger, modified.as_secs(), bytes);
            let keywords = Keywords::of(ledger.game(), &summary);
            Arc::new(Card(modified.as_nanos(), Summary { problem, ..summary }, keywords))
        };
        match storage.read(shelf, id) {
            Ok(ledger) => {
                let card = of(&ledger, ledger.problem());
                self.known.insert(id, card.clone());
                self.unsaved.insert(id);
                card
            }
            // It is not kept, as the cause may pass.
            Err(why) => of(&Ledger::default(), Some(why.to_string())),
        }
    }

    /// Tells that a game has turned out to be damaged. Its file may look the same, as when a bit has rotted.
    pub fn doubt(&mut self, id: GameId) {
        if self.known.get(&id).is_some_and(|card| card.1.problem.is_none()) {
            self.known.remove(&id);
            self.is_wrong = true;
        }
    }

    /// Stores it, if that is worth it.
    pub fn save(&mut self, storage: &dyn Storage) {
        if self.unsaved.len() >= MOST_UNSAVED || self.is_wrong {
            (self.unsaved, self.is_wrong) = (HashSet::new(), false);
            let line = |card: &Arc<Card>| serde_json::to_string(&**card).expect("a summary is plain data") + "\n";
            storage.keep_catalogue(&self.known.values().map(line).collect::<String>());
        }
    }
}
