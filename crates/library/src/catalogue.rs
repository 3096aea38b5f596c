//! Each game's summary, kept so that a list need not read every journal again.

use std::collections::{HashMap, HashSet};

use rlyeh_game::{ChosenRule, Ledger};
use rlyeh_log::GameId;

use crate::storage::{Listed, Shelf, Storage};
use crate::summary::Summary;

/// It is stored again only once this many summaries are newer, which spares an SD card.
const MOST_UNSAVED: usize = 16;

pub(crate) struct Catalogue {
    /// Each summary, with the nanosecond at which its journal had been written.
    known: HashMap<GameId, (u128, Summary)>,
    /// The games whose summaries the stored copy lacks.
    unsaved: HashSet<GameId>,
    /// The stored copy says of some game what is no longer true.
    is_wrong: bool,
}

impl Catalogue {
    /// Whatever of it is lost or damaged is worked out again.
    pub fn open(storage: &dyn Storage) -> Self {
        let read = |line| {
            let (written, summary): (u128, Summary) = serde_json::from_str(line).ok()?;
            let house_rules = ChosenRule::list(summary.rules.parse().ok()?);
            // An earlier release's summaries lack too much.
            let id = summary.id.parse().ok().filter(|_| !summary.digest.is_empty())?;
            Some((id, (written, Summary { house_rules, ..summary })))
        };
        let known = storage.catalogue().unwrap_or_default().lines().filter_map(read).collect();
        Self { known, unsaved: HashSet::new(), is_wrong: false }
    }

    /// A game that cannot be read says so in its summary.
    pub fn summary(&mut self, storage: &dyn Storage, shelf: Shelf, Listed { id, modified, bytes }: Listed) -> Summary {
        if let Some((then, summary)) = self.known.get(&id)
            && (*then, summary.revision) == (modified.as_nanos(), bytes)
        {
            return summary.clone();
        }
        let of = |ledger: &Ledger| Summary::of(id, ledger, modified.as_secs(), bytes);
        match storage.read(shelf, id) {
            Ok(ledger) => {
                let summary = of(&ledger);
                self.known.insert(id, (modified.as_nanos(), summary.clone()));
                self.unsaved.insert(id);
                summary
            }
            // It is not kept, as the cause may pass.
            Err(why) => Summary { problem: Some(why.to_string()), ..of(&Ledger::default()) },
        }
    }

    /// Tells that a game has turned out to be damaged. Its file may look the same, as when a bit has rotted.
    pub fn doubt(&mut self, id: GameId) {
        if self.known.get(&id).is_some_and(|(_, summary)| summary.problem.is_none()) {
            self.known.remove(&id);
            self.is_wrong = true;
        }
    }

    /// Stores it, if that is worth it.
    pub fn save(&mut self, storage: &dyn Storage) {
        if self.unsaved.len() >= MOST_UNSAVED || self.is_wrong {
            (self.unsaved, self.is_wrong) = (HashSet::new(), false);
            let line = |known| serde_json::to_string(known).expect("a summary is plain data") + "\n";
            storage.keep_catalogue(&self.known.values().map(line).collect::<String>());
        }
    }
}
