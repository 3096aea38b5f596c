//! What a library needs of the place in which its games lie.

use std::time::Duration;

use rlyeh_game::{Game, Ledger, Record};
use rlyeh_log::GameId;
use rlyeh_wording::Fault;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shelf {
    Games,
    /// Deleting only moves a game here.
    Deleted,
}

impl Shelf {
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Games { Self::Deleted } else { Self::Games }
    }
}

/// Which game is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Current {
    /// The players have asked for it, and the board has yet to be given it.
    Wanted(GameId),
    /// If the board has another by now, the board's wins.
    Loaded(GameId),
}

impl Current {
    pub fn id(self) -> GameId {
        let (Self::Wanted(id) | Self::Loaded(id)) = self;
        id
    }
}

/// A journal that has not been read.
#[derive(Clone, Copy, Debug)]
pub struct Listed {
    pub id: GameId,
    /// When it was last written, since 1970.
    pub modified: Duration,
    pub bytes: u64,
}

/// What is kept of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileKind {
    Journal,
    Trace,
    Analysis,
}

impl FileKind {
    pub fn name(self) -> &'static str {
        ["journal", "trace", "analysis"][self as usize]
    }
}

/// Whatever fails has changed nothing, and whatever succeeds is kept for good. Several threads may read and import
/// at once, and one alone does the rest.
pub trait Storage: Send + Sync {
    /// The last written first.
    fn list(&self, shelf: Shelf) -> Result<Vec<Listed>, Fault>;
    /// A game that is not there has an empty ledger.
    fn read(&self, shelf: Shelf, id: GameId) -> Result<Ledger, Fault>;
    /// The first records make the journal.
    fn append(&self, id: GameId, records: &[Record]) -> Result<(), Fault>;
    /// Stores all of these new games, or none. The default suits a storage in which an append cannot fail.
    fn import(&self, games: &[(GameId, &Game)]) -> Result<(), Fault> {
        games.iter().try_for_each(|&(id, game)| self.append(id, &Record::of_game(id, game)))
    }
    /// Frees a game's name, now that a copy holds the game.
    fn set_aside(&self, id: GameId, _copy: GameId) -> Result<(), Fault> {
        self.discard(id)
    }
    /// Removes a game that holds nothing.
    fn discard(&self, id: GameId) -> Result<(), Fault>;
    fn has(&self, shelf: Shelf, id: GameId) -> bool;
    /// Whether a game's journal is there, and no shorter than it was written.
    fn is_whole(&self, id: GameId) -> bool {
        self.has(Shelf::Games, id)
    }
    fn move_to(&self, shelf: Shelf, id: GameId) -> Result<(), Fault>;
    /// Removes a deleted game for good.
    fn purge(&self, id: GameId) -> Result<(), Fault>;
    /// Whether a game was deleted, be it purged since or not.
    fn was_deleted(&self, id: GameId) -> bool;
    /// The game on the board, and if that is only a guess, why.
    fn current(&self) -> (Option<Current>, Option<String>);
    fn set_current(&self, current: Current) -> Result<(), Fault>;
    /// A virtual board's flash is new at each start, so its settings are kept here.
    fn virtual_board(&self) -> Option<String>;
    fn keep_virtual_board(&self, text: &str) -> Result<(), Fault>;

    /// A file of a game on [`Shelf::Games`], as it is stored.
    fn file(&self, _id: GameId, _kind: FileKind) -> Result<Option<Vec<u8>>, Fault> {
        Ok(None)
    }

    fn file_size(&self, id: GameId, kind: FileKind) -> Option<u64> {
        Some(self.file(id, kind).ok()??.len() as u64)
    }

    /// Cuts a game's sensor trace to `keep` bytes, and adds to it. Tells whether it did. It need not outlive a crash.
    fn write_trace(&self, _id: GameId, _keep: u64, _text: &str) -> bool {
        false
    }

    /// Whether all that was written would outlive this program. A storage that writes behind is not always so.
    fn is_durable(&self) -> bool {
        true
    }

    /// An analysis and the catalogue can be worked out again, so a storage may drop them.
    fn keep_analysis(&self, _id: GameId, _json: &str) {}

    fn keep_catalogue(&self, _text: &str) {}

    fn catalogue(&self) -> Option<String> {
        None
    }
}
