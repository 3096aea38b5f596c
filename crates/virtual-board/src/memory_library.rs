use std::collections::HashMap;

use rlyeh_log::{Entry, GameId, GameState, Head};
use rlyeh_protocol::Logs;

struct Log {
    game: Box<GameState>,
    /// Each entry, with the head after it.
    entries: Vec<(Entry, Head)>,
}

/// A host's logs with no disk behind them.
#[derive(Default)]
pub struct MemoryLibrary {
    logs: HashMap<GameId, Log>,
    /// Logs that were set aside when the board's parted from them.
    pub forks: Vec<Vec<Entry>>,
}

impl MemoryLibrary {
    pub fn games(&self) -> impl Iterator<Item = &GameState> {
        self.logs.values().map(|log| &*log.game)
    }

    pub fn game(&self, id: GameId) -> Option<&GameState> {
        self.logs.get(&id).map(|log| &*log.game)
    }
}

impl Logs for MemoryLibrary {
    fn head(&mut self, game: GameId) -> Head {
        self.logs.get(&game).and_then(|log| log.entries.last()).map_or(Head::empty(game), |&(_, head)| head)
    }

    fn head_at(&mut self, game: GameId, length: u32) -> Head {
        let last = self.logs.get(&game).and_then(|log| log.entries.get(length.checked_sub(1)? as usize));
        last.map_or(Head::empty(game), |&(_, head)| head)
    }

    fn entry(&mut self, game: GameId, index: u32) -> Option<Entry> {
        Some(self.logs.get(&game)?.entries.get(index as usize)?.0.clone())
    }

    fn append(&mut self, game: GameId, entries: &mut dyn Iterator<Item = Entry>) {
        let log =
            self.logs.entry(game).or_insert_with(|| Log { game: Box::new(GameState::empty()), entries: Vec::new() });
        for entry in entries {
            if log.game.apply(&entry).is_err() {
                return;
            }
            log.entries.push((entry, log.game.head()));
        }
    }

    fn fork(&mut self, game: GameId) {
        self.forks.extend(self.logs.remove(&game).map(|log| log.entries.into_iter().map(|(entry, _)| entry).collect()));
    }

    fn is_deleted(&mut self, _: GameId) -> bool {
        false
    }
}
