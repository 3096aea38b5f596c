//! The board's own copy of its games: in the flash, and in RAM for as long as the flash refuses them.

use embedded_storage_async::nor_flash::NorFlash;
use rlyeh_log::{Entry, GameId, Head};
use rlyeh_protocol::{BadSwitches, Batch, Settings};

use crate::backlog::Backlog;
use crate::flash_log::{FlashLog, WhichCopy};

/// Each retry may spoil some of the flash, so one that keeps failing is left alone until the next game.
const RETRIES_PER_GAME: u8 = 5;
/// A search passes over this many entries in about 4 ms of the chip's time.
const ENTRIES_SEARCHED_AT_ONCE: u32 = 400;

pub(crate) struct Store<F: NorFlash> {
    flash: FlashLog<F>,
    backlog: Backlog,
    retries_left: u8,
    /// Something has been added since the last retry.
    should_retry: bool,
    /// The heads of all the earlier games are known.
    is_surveyed: bool,
    /// As of the last idle moment.
    is_nearly_full: bool,
}

impl<F: NorFlash> Store<F> {
    pub fn new(flash: F) -> Self {
        Self {
            flash: FlashLog::new(flash),
            backlog: Backlog::default(),
            retries_left: RETRIES_PER_GAME,
            should_retry: false,
            is_surveyed: false,
            is_nearly_full: false,
        }
    }

    /// Finds what the flash holds, and gives the game that was written last.
    pub fn mount(&mut self) -> Option<GameId> {
        self.flash.mount();
        self.flash.last().map(|head| head.game)
    }

    /// Does a few milliseconds of reading the earlier games. Tells whether none is left.
    pub fn survey(&mut self) -> bool {
        self.is_surveyed = self.is_surveyed || self.flash.survey(ENTRIES_SEARCHED_AT_ONCE);
        self.is_surveyed
    }

    /// Adds the entry that follows `head`.
    pub fn append(&mut self, head: Head, entry: &Entry) {
        if head.length == 0 {
            while self.offer_again() {}
            self.backlog.clear();
            self.retries_left = RETRIES_PER_GAME;
        }
        if self.backlog.is_empty() {
            self.flash.append(entry);
        }
        if !self.backlog.is_empty() || self.flash.last() != Some(head.after(entry)) {
            self.backlog.push(head, entry);
            self.should_retry = true;
        }
    }

    /// Gives a game's entries from index `from` on, in batches, while `take` returns true.
    pub fn read(&mut self, game: GameId, from: u32, which: WhichCopy, take: &mut dyn FnMut(&Batch) -> bool) {
        let is_backlogged = self.backlog.first().is_some_and(|(head, _)| head.game == game);
        if !(is_backlogged && self.backlog.read(from, take)) {
            self.flash.read(game, from, which, take);
        }
    }

    /// Does a few milliseconds of the search that a [`read`](Self::read) begins with. Tells whether none is left.
    pub fn approach(&mut self, game: GameId, from: u32, which: WhichCopy) -> bool {
        self.flash.approach(game, from, which, ENTRIES_SEARCHED_AT_ONCE)
    }

    /// Each game in the flash once, the newest first. Finish the [`survey`](Self::survey) first.
    pub fn games(&self) -> impl Iterator<Item = Head> {
        self.flash.games()
    }

    pub fn game_after(&self, game: Option<GameId>) -> Option<Head> {
        self.flash.game_after(game)
    }

    pub fn settings(&self) -> Settings {
        self.flash.settings().unwrap_or_default()
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.flash.store_settings(settings);
    }

    pub fn bad_switches(&self) -> BadSwitches {
        self.flash.bad_switches()
    }

    pub fn set_bad_switches(&mut self, switches: BadSwitches) {
        if switches != self.bad_switches() {
            self.flash.store_bad_switches(switches);
        }
    }

    pub fn has_failed(&self) -> bool {
        self.flash.has_failed() || !self.backlog.is_empty()
    }

    /// Whether a game that no host has will soon be overwritten.
    pub fn is_nearly_full(&self) -> bool {
        self.is_nearly_full
    }

    /// A host has this log and every earlier game. The flash is not told of each move, but only once the game is over.
    pub fn note_backup(&mut self, head: Head, is_over: bool) {
        if self.flash.last() == Some(head) && !self.has_failed() {
            self.flash.note_backup(is_over);
            self.is_nearly_full = self.flash.is_nearly_full();
        }
    }

    /// Does one small piece of what would disturb the players, and so is left for when the board is idle.
    pub fn tidy(&mut self) {
        self.is_nearly_full = self.flash.is_nearly_full();
        if !self.should_retry || self.retries_left == 0 {
            self.flash.tidy();
        } else if !self.offer_again() {
            self.should_retry = false;
            self.retries_left -= 1;
        }
    }

    /// Offers the flash the first entry that it refused. Tells whether it has it now.
    fn offer_again(&mut self) -> bool {
        let Some((head, entry)) = self.backlog.first() else { return false };
        if head.length == 0 || self.flash.last() == Some(head) {
            self.flash.append(&entry);
        }
        let is_saved = self.flash.last() == Some(head.after(&entry));
        if is_saved {
            self.backlog.pop();
        }
        is_saved
    }
}
