//! The games in the browser's storage, as the journals that a daemon would write. `docs/formats.md` lists the keys.

use std::time::Duration;

use rlyeh_game::{Ledger, Record};
use rlyeh_journal::{read_journal, write_journal, write_lines};
use rlyeh_library::{Current, FileKind, Library, Listed, Shelf, Storage};
use rlyeh_log::GameId;
use rlyeh_wording::{Code, Fault, fault};

use crate::browser;

const CURRENT: &str = "current";
const VIRTUAL_BOARD: &str = "virtual-board";
const CATALOGUE: &str = "catalogue";
const JOURNAL: &str = "journal";
const ANALYSIS: &str = "analysis";
const TRACE: &str = "trace";
/// Follows the current game's name, until the board has been given that game.
const WANTED: &str = " wanted";
/// When the journal was last written, in seconds. Their fraction orders games that arrive together.
const WRITTEN: &str = "written";
/// A mark that outlives a purge, so that a board's flash cannot bring the game back.
const DELETED: &str = "deleted";

/// The browser stores a write a moment after it is made, and the page shows nothing that follows from it until then.
/// One that fails is tried again, and meanwhile no journal takes any more.
pub(crate) struct BrowserStorage;

fn key(kind: &str, id: GameId) -> String {
    format!("{kind}/{id}")
}

pub(crate) fn library() -> Library {
    Library::new(BrowserStorage, rand::random, || browser::today()?.parse().ok())
}

impl Storage for BrowserStorage {
    fn list(&self, shelf: Shelf) -> Result<Vec<Listed>, Fault> {
        let listed = |name: String| {
            let id = name.split_once('/')?.1.parse().ok().filter(|&id| self.has(shelf, id))?;
            let time =
                browser::read(&key(WRITTEN, id)).and_then(|it| Duration::try_from_secs_f64(it.parse().ok()?).ok());
            Some(Listed { id, modified: time.unwrap_or_default(), bytes: browser::size(&name)?.into() })
        };
        let mut games: Vec<_> = browser::keys(JOURNAL).into_iter().filter_map(listed).collect();
        games.sort_by_key(|game| std::cmp::Reverse((game.modified, game.id)));
        Ok(games)
    }

    fn read(&self, shelf: Shelf, id: GameId) -> Result<Ledger, Fault> {
        let text = browser::read(&key(JOURNAL, id)).filter(|_| self.has(shelf, id));
        read_journal(text.unwrap_or_default().as_bytes()).map_err(|why| Code::Journal.because(why))
    }

    fn append(&self, id: GameId, records: &[Record]) -> Result<(), Fault> {
        // A header tells an earlier release that it cannot read on.
        let has_header = browser::read(&key(JOURNAL, id)).is_some_and(|old| old.contains(&write_journal(&[])));
        if !browser::append(&key(JOURNAL, id), &if has_header { write_lines(records) } else { write_journal(records) })
        {
            return Err(fault!(Disk, "journal.browser-fails"));
        }
        browser::write(&key(WRITTEN, id), &(js_sys::Date::now() / 1000.0).to_string());
        Ok(())
    }

    fn discard(&self, id: GameId) -> Result<(), Fault> {
        [JOURNAL, WRITTEN, ANALYSIS, TRACE].into_iter().for_each(|kind| browser::erase(&key(kind, id)));
        Ok(())
    }

    fn has(&self, shelf: Shelf, id: GameId) -> bool {
        browser::size(&key(JOURNAL, id)).is_some() && self.was_deleted(id) == (shelf == Shelf::Deleted)
    }

    fn move_to(&self, shelf: Shelf, id: GameId) -> Result<(), Fault> {
        match shelf {
            Shelf::Games => browser::erase(&key(DELETED, id)),
            Shelf::Deleted => browser::write(&key(DELETED, id), ""),
        }
        Ok(())
    }

    fn purge(&self, id: GameId) -> Result<(), Fault> {
        self.discard(id)
    }

    fn was_deleted(&self, id: GameId) -> bool {
        browser::size(&key(DELETED, id)).is_some()
    }

    fn current(&self) -> (Option<Current>, Option<String>) {
        let text = browser::read(CURRENT).unwrap_or_default();
        let (name, state) =
            text.strip_suffix(WANTED).map_or((&*text, Current::Loaded as fn(_) -> _), |name| (name, Current::Wanted));
        let noted = name.parse().ok().filter(|&id| self.has(Shelf::Games, id));
        let guess =
            "the browser has lost which game was on the board. If this is not yours, resume it from the library";
        let current = noted.or_else(|| Some(self.list(Shelf::Games).ok()?.first()?.id));
        (current.map(state), (current != noted).then(|| guess.to_owned()))
    }

    fn virtual_board(&self) -> Option<String> {
        browser::read(VIRTUAL_BOARD)
    }

    fn keep_virtual_board(&self, text: &str) -> Result<(), Fault> {
        browser::write(VIRTUAL_BOARD, text);
        Ok(())
    }

    fn set_current(&self, current: Current) -> Result<(), Fault> {
        let state = if let Current::Wanted(_) = current { WANTED } else { "" };
        browser::write(CURRENT, &format!("{}{state}", current.id()));
        Ok(())
    }

    fn file(&self, id: GameId, kind: FileKind) -> Result<Option<Vec<u8>>, Fault> {
        Ok(browser::read(&key(kind.name(), id)).filter(|_| !self.was_deleted(id)).map(String::into_bytes))
    }

    /// A trace here has no torn line, so it is only ever cut to nothing.
    fn write_trace(&self, id: GameId, keep: u64, text: &str) -> bool {
        if keep == 0 {
            browser::erase(&key(TRACE, id));
        }
        u64::from(browser::size(&key(TRACE, id)).unwrap_or(0)) == keep && browser::append(&key(TRACE, id), text)
    }

    fn is_durable(&self) -> bool {
        browser::is_saved()
    }

    fn keep_analysis(&self, id: GameId, json: &str) {
        browser::write(&key(ANALYSIS, id), json);
    }

    fn keep_catalogue(&self, text: &str) {
        browser::write(CATALOGUE, text);
    }

    fn catalogue(&self) -> Option<String> {
        browser::read(CATALOGUE)
    }
}
