use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rlyeh_game::{Ledger, Record};
use rlyeh_log::GameId;
use rlyeh_wording::{Fault, fault};

use crate::storage::{Current, Listed, Shelf, Storage};

/// Games that last as long as the program.
#[derive(Default)]
pub struct MemoryStorage(Mutex<Shelves>);

#[derive(Default)]
struct Shelves {
    journals: HashMap<(Shelf, GameId), Vec<Record>>,
    purged: HashSet<GameId>,
    current: Option<Current>,
    virtual_board: Option<String>,
}

impl MemoryStorage {
    fn lock(&self) -> MutexGuard<'_, Shelves> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn list(&self, shelf: Shelf) -> Result<Vec<Listed>, Fault> {
        let listed = |(&(place, id), records): (_, &Vec<_>)| {
            (place == shelf).then_some(Listed { id, modified: Duration::ZERO, bytes: records.len() as u64 })
        };
        Ok(self.lock().journals.iter().filter_map(listed).collect())
    }

    fn read(&self, shelf: Shelf, id: GameId) -> Result<Ledger, Fault> {
        Ledger::of(self.lock().journals.get(&(shelf, id)).map_or(&[][..], Vec::as_slice))
            .map_err(|why| fault!(Journal, "journal.bad-entry", cause = why.to_string()))
    }

    fn append(&self, id: GameId, records: &[Record]) -> Result<(), Fault> {
        self.lock().journals.entry((Shelf::Games, id)).or_default().extend_from_slice(records);
        Ok(())
    }

    fn discard(&self, id: GameId) -> Result<(), Fault> {
        self.lock().journals.remove(&(Shelf::Games, id));
        Ok(())
    }

    fn has(&self, shelf: Shelf, id: GameId) -> bool {
        self.lock().journals.contains_key(&(shelf, id))
    }

    fn move_to(&self, shelf: Shelf, id: GameId) -> Result<(), Fault> {
        let journals = &mut self.lock().journals;
        let records = journals.remove(&(shelf.other(), id));
        journals.extend(records.map(|records| ((shelf, id), records)));
        Ok(())
    }

    fn purge(&self, id: GameId) -> Result<(), Fault> {
        let Shelves { journals, purged, .. } = &mut *self.lock();
        purged.extend(journals.remove(&(Shelf::Deleted, id)).map(|_| id));
        Ok(())
    }

    fn was_deleted(&self, id: GameId) -> bool {
        self.has(Shelf::Deleted, id) || self.lock().purged.contains(&id)
    }

    fn current(&self) -> (Option<Current>, Option<String>) {
        (self.lock().current, None)
    }

    fn virtual_board(&self) -> Option<String> {
        self.lock().virtual_board.clone()
    }

    fn keep_virtual_board(&self, text: &str) -> Result<(), Fault> {
        self.lock().virtual_board = Some(text.to_owned());
        Ok(())
    }

    fn set_current(&self, current: Current) -> Result<(), Fault> {
        self.lock().current = Some(current);
        Ok(())
    }
}
