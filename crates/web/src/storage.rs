//! The games in the browser's storage, as the journals that a daemon would write. `docs/formats.md` lists the keys.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rlyeh_game::{Ledger, Record};
use rlyeh_journal::{read_journal, write_journal, write_lines};
use rlyeh_library::{Current, FileKind, Library, Listed, Shelf, Storage};
use rlyeh_log::GameId;
use rlyeh_wording::{Code, Fault};

use crate::browser;

const CURRENT: &str = "current";
const VIRTUAL_BOARD: &str = "virtual-board";
const JOURNAL: &str = "journal";
const ANALYSIS: &str = "analysis";
/// The second at which the journal was last written.
const WRITTEN: &str = "written";
/// A mark that outlives a purge, so that the virtual board's flash cannot bring the game back.
const DELETED: &str = "deleted";

/// By key.
pub(crate) type Texts = BTreeMap<String, String>;

/// What the browser cannot take stays in memory, and the page says so. Hence no write fails here.
#[derive(Clone, Default)]
pub(crate) struct BrowserStorage {
    /// A worker has this in place of the browser's.
    copy: Option<Arc<Mutex<Texts>>>,
}

fn key(kind: &str, id: GameId) -> String {
    format!("{kind}/{id}")
}

pub(crate) fn copy_of_game(id: GameId) -> Texts {
    [JOURNAL, DELETED].into_iter().filter_map(|kind| Some((key(kind, id), browser::read(&key(kind, id))?))).collect()
}

/// All that an import compares its games with.
pub(crate) fn copy_of_games() -> Texts {
    let is_wanted = |key: &String| key.starts_with(JOURNAL) || key.starts_with(DELETED);
    browser::keys().into_iter().filter(is_wanted).filter_map(|key| Some((key.clone(), browser::read(&key)?))).collect()
}

/// Stores the outcome of an import, which is done on a worker's copy. Tells whether there was room.
pub(crate) fn write_all_or_none(texts: &Texts) -> bool {
    let refused = texts.iter().position(|(key, text)| !browser::write(key, text));
    texts.keys().take(refused.map_or(0, |last| last + 1)).for_each(|key| browser::erase(key));
    refused.is_none()
}

impl BrowserStorage {
    pub fn copy_of(texts: Texts) -> Self {
        Self { copy: Some(Arc::new(Mutex::new(texts))) }
    }

    /// What a copy has gained.
    pub fn added_to(&self, before: &Texts) -> Texts {
        let now = self.copy().map(|mut copy| std::mem::take(&mut *copy)).unwrap_or_default();
        now.into_iter().filter(|(key, _)| !before.contains_key(key)).collect()
    }

    pub fn into_library(self) -> Library {
        Library::new(self, rand::random, || browser::today()?.parse().ok())
    }

    fn copy(&self) -> Option<MutexGuard<'_, Texts>> {
        self.copy.as_ref().map(|copy| copy.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn text(&self, key: &str) -> Option<String> {
        self.copy().map_or_else(|| browser::read(key), |copy| copy.get(key).cloned())
    }

    fn set(&self, key: String, text: String) {
        match self.copy() {
            Some(mut copy) => drop(copy.insert(key, text)),
            None => _ = browser::write(&key, &text),
        }
    }

    fn journal(&self, shelf: Shelf, id: GameId) -> Option<String> {
        self.text(&key(JOURNAL, id)).filter(|_| self.was_deleted(id) == (shelf == Shelf::Deleted))
    }
}

impl Storage for BrowserStorage {
    fn list(&self, shelf: Shelf) -> Result<Vec<Listed>, Fault> {
        let listed = |name: String| {
            let id = name.strip_prefix(JOURNAL)?.strip_prefix('/')?.parse().ok()?;
            let second = self.text(&key(WRITTEN, id)).and_then(|second| second.parse().ok()).unwrap_or_default();
            Some(Listed { id, modified: Duration::from_secs(second), bytes: self.journal(shelf, id)?.len() as u64 })
        };
        let keys = self.copy().map_or_else(browser::keys, |copy| copy.keys().cloned().collect());
        let mut games: Vec<_> = keys.into_iter().filter_map(listed).collect();
        games.sort_by_key(|game| std::cmp::Reverse((game.modified, game.id)));
        Ok(games)
    }

    fn read(&self, shelf: Shelf, id: GameId) -> Result<Ledger, Fault> {
        read_journal(self.journal(shelf, id).unwrap_or_default().as_bytes()).map_err(|why| Code::Journal.because(why))
    }

    fn append(&self, id: GameId, records: &[Record]) -> Result<(), Fault> {
        let longer = |old: String| {
            // A header tells an earlier release that it cannot read on.
            let write = if old.contains(&write_journal(&[])) { write_lines } else { write_journal };
            format!("{}\n{}", old.trim_end(), write(records))
        };
        self.set(key(JOURNAL, id), self.text(&key(JOURNAL, id)).map_or_else(|| write_journal(records), longer));
        self.set(key(WRITTEN, id), (js_sys::Date::now() as u64 / 1000).to_string());
        Ok(())
    }

    fn discard(&self, id: GameId) -> Result<(), Fault> {
        [JOURNAL, WRITTEN, ANALYSIS].into_iter().for_each(|kind| browser::erase(&key(kind, id)));
        Ok(())
    }

    fn has(&self, shelf: Shelf, id: GameId) -> bool {
        self.journal(shelf, id).is_some()
    }

    fn move_to(&self, shelf: Shelf, id: GameId) -> Result<(), Fault> {
        match shelf {
            Shelf::Games => browser::erase(&key(DELETED, id)),
            Shelf::Deleted => self.set(key(DELETED, id), String::new()),
        }
        Ok(())
    }

    fn purge(&self, id: GameId) -> Result<(), Fault> {
        self.discard(id)
    }

    fn was_deleted(&self, id: GameId) -> bool {
        self.text(&key(DELETED, id)).is_some()
    }

    /// The board is new at every start, so it has always yet to be given the game.
    fn current(&self) -> (Option<Current>, Option<String>) {
        let noted = self.text(CURRENT).and_then(|id| id.parse().ok()).filter(|&id| self.has(Shelf::Games, id));
        let guess =
            "the browser has lost which game was on the board. If this is not yours, resume it from the library";
        let current = noted.or_else(|| Some(self.list(Shelf::Games).ok()?.first()?.id));
        (current.map(Current::Wanted), (current != noted).then(|| guess.to_owned()))
    }

    fn virtual_board(&self) -> Option<String> {
        self.text(VIRTUAL_BOARD)
    }

    fn keep_virtual_board(&self, text: &str) -> Result<(), Fault> {
        self.set(VIRTUAL_BOARD.to_owned(), text.to_owned());
        Ok(())
    }

    fn set_current(&self, current: Current) -> Result<(), Fault> {
        self.set(CURRENT.to_owned(), current.id().to_string());
        Ok(())
    }

    fn file(&self, id: GameId, kind: FileKind) -> Result<Option<Vec<u8>>, Fault> {
        Ok(self.text(&key(kind.name(), id)).filter(|_| !self.was_deleted(id)).map(String::into_bytes))
    }

    fn keep_analysis(&self, id: GameId, json: &str) {
        self.set(key(ANALYSIS, id), json.to_owned());
    }
}
