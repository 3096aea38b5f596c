use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rlyeh_game::{Date, Game, Ledger, Record, Seen};
use rlyeh_log::{GameId, MAX_ACTIONS};
use rlyeh_wording::{Fault, fault};

use crate::annotation::Annotation;
use crate::catalogue::{Card, Catalogue};
use crate::digest::digest;
use crate::mending;
use crate::search::{Search, comment_words};
use crate::storage::{Shelf, Storage};
use crate::summary::Summary;

const MAX_TAGS: usize = 1000;

/// A change to the stored games that the game on the board has a say in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Stores a new game with the first actions of this one.
    Branch {
        game: GameId,
        actions: usize,
    },
    Annotate {
        game: GameId,
        index: usize,
        annotation: Annotation,
    },
    /// Gives a damaged game the later actions that a backup of it has.
    Mend {
        game: GameId,
        backup: Box<Game>,
    },
    Delete(GameId),
    Restore(GameId),
    /// Removes deleted games for good.
    Purge(Vec<GameId>),
}

/// What an edit has done.
pub enum Edited {
    Created(GameId),
    /// Whoever has this game open must apply the records too.
    Appended(GameId, Vec<Record>),
    Moved,
}

/// Its clones are the same library, so slow reading can be done on other threads than the game's.
#[derive(Clone)]
pub struct Library(Arc<Shared>);

struct Shared {
    storage: Box<dyn Storage>,
    random: Box<dyn Fn() -> u64 + Send + Sync>,
    today: fn() -> Option<Date>,
    revision: AtomicU64,
    /// Read when the first list is asked for, and locked while one is made.
    catalogue: Mutex<Option<Catalogue>>,
    /// Games that have turned out to be damaged since the last list.
    damaged: Mutex<HashSet<GameId>>,
    /// The last annotation, if it removed a variation.
    last_removal: Mutex<Option<(GameId, usize, Annotation)>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Library {
    /// `random` names the games, and `today` dates them.
    pub fn new(
        storage: impl Storage + 'static,
        random: impl Fn() -> u64 + Send + Sync + 'static,
        today: fn() -> Option<Date>,
    ) -> Self {
        let (revision, catalogue, damaged, last_removal) = Default::default();
        Self(Arc::new(Shared {
            storage: Box::new(storage),
            random: Box::new(random),
            today,
            revision,
            catalogue,
            damaged,
            last_removal,
        }))
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.0.storage
    }

    pub fn random(&self) -> u64 {
        (self.0.random)()
    }

    pub fn today(&self) -> Option<Date> {
        (self.0.today)()
    }

    /// Changes whenever the stored games do, apart from play in the one on the board.
    pub fn revision(&self) -> u64 {
        self.0.revision.load(Ordering::Relaxed)
    }

    /// Tells of a change that was made to the storage directly.
    pub fn changed(&self) {
        self.0.revision.fetch_add(1, Ordering::Relaxed);
    }

    /// The games on a shelf, the last written first.
    pub fn list(&self, shelf: Shelf) -> Result<Vec<Summary>, Fault> {
        Ok(self.cards(shelf)?.iter().map(|card| card.1.clone()).collect())
    }

    /// How many games a search finds, and the first of them: the newest day first, and those with no date last. Games
    /// in which nothing was played are found only among the deleted, so that they can be purged.
    pub fn search(&self, shelf: Shelf, search: &Search) -> Result<(usize, Vec<Summary>), Fault> {
        let (mut cards, is_found) = (self.cards(shelf)?, search.test());
        cards.retain(|card| {
            let (game, keywords) = (&card.1, &card.2);
            let read = || comment_words(self.storage().read(shelf, game.id.parse().ok()?).ok()?.game(), usize::MAX);
            (game.actions > 0 || game.problem.is_some() || shelf == Shelf::Deleted)
                && is_found(game, keywords, &|| read().unwrap_or_default())
        });
        cards.sort_by_cached_key(|card| std::cmp::Reverse(card.1.date));
        Ok((cards.len(), cards.iter().take(search.limit.unwrap_or(usize::MAX)).map(|card| card.1.clone()).collect()))
    }

    fn cards(&self, shelf: Shelf) -> Result<Vec<Arc<Card>>, Fault> {
        let mut catalogue = lock(&self.0.catalogue);
        let catalogue = catalogue.get_or_insert_with(|| Catalogue::open(self.storage()));
        lock(&self.0.damaged).drain().for_each(|id| catalogue.doubt(id));
        Ok(self.storage().list(shelf)?.into_iter().map(|game| catalogue.card(self.storage(), shelf, game)).collect())
    }

    /// Makes the first list after a restart quicker. Only the program that owns the storage may call it.
    pub fn save_catalogue(&self) {
        lock(&self.0.catalogue).iter_mut().for_each(|catalogue| catalogue.save(self.storage()));
    }

    pub fn open(&self, id: GameId) -> Result<Ledger, Fault> {
        let ledger = self.storage().read(Shelf::Games, id)?;
        if ledger.problem().is_some() {
            self.check_has(Shelf::Games, id)?;
            lock(&self.0.damaged).insert(id);
        }
        if ledger.state().has_begun() { Ok(ledger) } else { Err(fault!(NotFound, "journal.no-beginning")) }
    }

    pub fn create(&self, game: &Game) -> Result<GameId, Fault> {
        self.create_as(GameId(self.random()), game)
    }

    fn create_as(&self, id: GameId, game: &Game) -> Result<GameId, Fault> {
        let records = Record::of_game(id, game);
        Ledger::default().check(&records).map_err(|why| fault!(BadInput, "refused.other", cause = why.to_string()))?;
        self.storage().append(id, &records)?;
        self.changed();
        Ok(id)
    }

    /// Stores all of the games, whose actions must be legal, or none. One that is here already keeps its name.
    pub fn import(&self, games: &[Game]) -> Result<Vec<GameId>, Fault> {
        if games.iter().any(|game| game.plies.len().max(game.unplayed_plies()) > MAX_ACTIONS) {
            return Err(fault!(BadInput, "stored.too-many-actions", most = MAX_ACTIONS));
        }
        if games.iter().any(|game| game.details.tags.len() > MAX_TAGS) {
            return Err(fault!(BadInput, "stored.too-many-tags", most = MAX_TAGS));
        }
        let known = |game: Summary| Some((u64::from_str_radix(&game.digest, 16).ok()?, game.id.parse().ok()?));
        let stored: HashMap<u64, GameId> = self.list(Shelf::Games)?.into_iter().filter_map(known).collect();
        let mut new: Vec<(GameId, &Game)> = Vec::new();
        let mut name = |game| {
            stored.get(&digest(game)).copied().filter(|&id| self.holds(id, game)).unwrap_or_else(|| {
                let id = GameId(self.random());
                new.push((id, game));
                id
            })
        };
        let ids = games.iter().map(&mut name).collect();
        self.storage().import(&new)?;
        self.changed();
        Ok(ids)
    }

    fn holds(&self, id: GameId, game: &Game) -> bool {
        self.open(id).is_ok_and(|ledger| ledger.into_game() == *game)
    }

    /// With `seen`, a game is branched or annotated only if it has those very actions.
    pub fn edit(&self, edit: Edit, seen: Option<&Seen>, on_board: &Ledger) -> Result<Edited, Fault> {
        let open = |id| {
            let ledger = if id == on_board.id() { Cow::Borrowed(on_board) } else { Cow::Owned(self.open(id)?) };
            ledger.seen().check(seen).map(|()| ledger)
        };
        let edited = match edit {
            Edit::Branch { game, actions } => self.branch(open(game)?.into_owned(), actions).map(Edited::Created),
            Edit::Annotate { game, index, annotation } => {
                let removal = annotation.removes_by_number().then(|| (game, index, annotation.clone()));
                // The variations move up, so the same request would remove another.
                if removal.is_some() && removal == *lock(&self.0.last_removal) {
                    return Ok(Edited::Appended(game, Vec::new()));
                }
                let note = annotation.record(&*open(game)?, index)?;
                self.append(game, vec![note]).inspect(|_| *lock(&self.0.last_removal) = removal)
            }
            Edit::Mend { game, backup } => {
                self.check_has(Shelf::Games, game)?;
                let stored = if game == on_board.id() { on_board } else { &self.storage().read(Shelf::Games, game)? };
                self.append(game, mending::records(game, stored, &backup)?)
            }
            Edit::Delete(id) | Edit::Restore(id) if id == on_board.id() => {
                return Err(fault!(OnTheBoard, "stored.on-the-board"));
            }
            Edit::Delete(id) => self.check_has(Shelf::Games, id).and_then(|()| self.move_to(Shelf::Deleted, id)),
            Edit::Restore(id) => self.check_has(Shelf::Deleted, id).and_then(|()| self.move_to(Shelf::Games, id)),
            Edit::Purge(ids) => {
                ids.iter().try_for_each(|&id| self.check_has(Shelf::Deleted, id))?;
                ids.iter().try_for_each(|&id| self.storage().purge(id)).map(|()| Edited::Moved)
            }
        };
        // A purge that fails may have removed some.
        self.changed();
        edited
    }

    fn append(&self, id: GameId, records: Vec<Record>) -> Result<Edited, Fault> {
        self.storage().append(id, &records).map(|()| Edited::Appended(id, records))
    }

    fn branch(&self, ledger: Ledger, actions: usize) -> Result<GameId, Fault> {
        let (original, game) = (ledger.id(), ledger.into_game());
        let too_few = || fault!(BadInput, "stored.too-few-actions", count = game.plies.len());
        let mut branch = game.branch(actions).ok_or_else(too_few)?;
        branch.details.date = self.today();
        // Its name follows from what it is, so a request that is sent twice finds the first one's branch.
        let mut id = GameId(digest(&branch) ^ original.0);
        while self.storage().has(Shelf::Games, id) || self.storage().was_deleted(id) {
            if self.holds(id, &branch) {
                return Ok(id);
            }
            id.0 = id.0.wrapping_add(1);
        }
        self.create_as(id, &branch)
    }

    fn move_to(&self, shelf: Shelf, id: GameId) -> Result<Edited, Fault> {
        self.storage().move_to(shelf, id).map(|()| Edited::Moved)
    }

    fn check_has(&self, shelf: Shelf, id: GameId) -> Result<(), Fault> {
        match shelf {
            _ if self.storage().has(shelf, id) => Ok(()),
            Shelf::Games => Err(fault!(NotFound, "stored.no-game", id = id.to_string())),
            Shelf::Deleted => Err(fault!(NotFound, "stored.no-deleted-game", id = id.to_string())),
        }
    }
}
