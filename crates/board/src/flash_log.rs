//! The games in flash: a ring of entries, in which each game runs from its `Begin` to the next one.
//!
//! A game that is resumed is copied to the end of the ring, so the current game is always the last, and the last to
//! be overwritten. At the start the ring is skimmed for where each game begins, and only the current one is read.
//! The others are [surveyed](FlashLog::survey) a little at a time.

use core::cell::Cell;

use embedded_storage_async::nor_flash::NorFlash;
use heapless::Deque;
use rlyeh_log::{Entry, GameId, Head, MAX_ENTRY_BYTES};
use rlyeh_protocol::{BadSwitches, Batch, Settings};

use crate::ring::{MAX_ITEM_BYTES, Ring};

/// An item's first byte says what its others are. From 1 to this, they are an entry of a game that was begun in that
/// version. A firmware passes over what it does not know, and so over the whole of a game that it could not follow.
const NEWEST_VERSION: u8 = 3;
/// They are the board's settings, in their version 1.
const SETTINGS_V1: u8 = 0x81;
/// They are the switches that the board distrusts, in their version 1.
const BAD_SWITCHES_V1: u8 = 0x82;
/// A host has every game before this item, and of the last as many entries as its two bytes say.
const BACKUP_V1: u8 = 0x83;
const FITS: &str = "it is shorter than the longest entry";
/// The first bytes of the encoded entries that begin a game.
const BEGIN_TAGS: [u8; 2] = [0, 4];
/// The most games that are listed. Older ones are forgotten, even if the flash still has them.
const MOST_GAMES: usize = 160;
/// The board warns when a game that no host has is within this part of the ring, or of the list, of being lost.
const WARNING_PART: u32 = 16;
/// A beginning and its options, which are no loss.
const BLANK_ENTRIES: u32 = 2;
const ALL_ENTRIES: u16 = u16::MAX;

/// One copy of a game.
#[derive(Clone, Copy)]
struct Stored {
    head: Head,
    address: u32,
    /// Only items with this first byte belong to it, so a game goes on in the version that began it.
    version: u8,
    /// How many of its entries a host has.
    backed_up: u16,
    /// Where the entries begin that `head` does not count yet.
    unread: Option<u32>,
}

impl Stored {
    fn lacks_backup(&self) -> bool {
        self.head.length > BLANK_ENTRIES.max(self.backed_up.into())
    }
}

fn is_beginning(item: &[u8]) -> bool {
    matches!(item, [1..=NEWEST_VERSION, tag, ..] if BEGIN_TAGS.contains(tag))
}

/// A power cut can leave a game's last copy shorter than an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhichCopy {
    Last,
    Longest,
}

/// What the items add up to.
#[derive(Default)]
struct Index {
    /// The oldest first.
    copies: Deque<Stored, MOST_GAMES>,
    /// The last beginning was that of the last copy. Before the first comes the tail of an overwritten game.
    is_open: bool,
    /// The latest, if any were ever stored.
    settings: Option<Settings>,
    bad_switches: BadSwitches,
}

impl Index {
    fn note(&mut self, address: u32, item: &[u8]) {
        match *item {
            [SETTINGS_V1, ref bytes @ ..] => self.note_settings(bytes),
            [BAD_SWITCHES_V1, ref bytes @ ..] => {
                self.bad_switches = postcard::from_bytes(bytes).unwrap_or(self.bad_switches);
            }
            [BACKUP_V1, low, high] => self.note_backup(u16::from_le_bytes([low, high])),
            [version @ 1..=NEWEST_VERSION, ref entry @ ..] => {
                if is_beginning(item) {
                    self.note_beginning(address, version, entry);
                }
                if let Some(copy) = self.copies.back_mut().filter(|copy| self.is_open && copy.version == version) {
                    copy.head = copy.head.after_bytes(entry);
                }
            }
            _ => {}
        }
    }

    fn note_settings(&mut self, bytes: &[u8]) {
        self.settings = postcard::from_bytes(bytes).ok().filter(Settings::is_valid).or(self.settings);
    }

    fn note_backup(&mut self, entries: u16) {
        let mut copies = self.copies.iter_mut().rev();
        copies.next().into_iter().for_each(|last| last.backed_up = entries);
        copies.take_while(|copy| copy.backed_up != ALL_ENTRIES).for_each(|copy| copy.backed_up = ALL_ENTRIES);
    }

    fn note_beginning(&mut self, address: u32, version: u8, entry: &[u8]) {
        let game = postcard::from_bytes(entry).ok().as_ref().and_then(Entry::begun_game);
        if game.is_some() && self.copies.is_full() {
            self.copies.pop_front();
        }
        self.is_open = game.is_some_and(|game| {
            let copy = Stored { head: Head::empty(game), address, version, backed_up: 0, unread: None };
            self.copies.push_back(copy).is_ok()
        });
    }

    fn longest(&self, game: GameId) -> Option<&Stored> {
        self.copies.iter().filter(|copy| copy.head.game == game).max_by_key(|copy| copy.head.length)
    }

    fn is_longest(&self, copy: &Stored) -> bool {
        self.longest(copy.head.game).is_some_and(|longest| longest.address == copy.address)
    }

    fn find(&self, game: GameId, which: WhichCopy) -> Option<Stored> {
        let last = self.copies.back().filter(|copy| copy.head.game == game && which == WhichCopy::Last);
        last.or_else(|| self.longest(game)).copied()
    }
}

/// A place in a copy: the entries before it, and the address of the next.
#[derive(Clone, Copy)]
struct Bookmark {
    copy_address: u32,
    head: Head,
    address: u32,
}

pub struct FlashLog<F: NorFlash> {
    ring: Ring<F>,
    index: Index,
    /// Where the last read began, since the next usually begins a little further on.
    bookmark: Option<Bookmark>,
}

impl<F: NorFlash> FlashLog<F> {
    /// Uses the whole of `flash`, which must have at least eight pages. Call [`mount`](Self::mount) next.
    pub fn new(flash: F) -> Self {
        Self { ring: Ring::new(flash), index: Index::default(), bookmark: None }
    }

    /// Finds the games. What another firmware left in the flash is erased, unless it is a log of any version.
    pub fn mount(&mut self) {
        self.ring.rewind();
        let has_items = Cell::new(false);
        let is_landmark =
            |item: &[u8]| !has_items.get() || is_beginning(item) || matches!(item, [SETTINGS_V1..=BACKUP_V1, ..]);
        self.ring.read_on(is_landmark, |address, item| {
            self.index.note(address, item);
            has_items.set(true);
            true
        });
        if !has_items.get() {
            self.ring.erase_all();
        }
        for copy in &mut self.index.copies {
            (copy.head, copy.unread) = (Head::empty(copy.head.game), Some(copy.address));
        }
        let current = self.last().map(|head| head.game);
        self.survey_among(|game| Some(game) == current, u32::MAX);
    }

    /// Reads at most so many more entries of the earlier games. Tells whether all are now known.
    pub fn survey(&mut self, most_entries: u32) -> bool {
        self.survey_among(|_| true, most_entries)
    }

    fn survey_among(&mut self, is_wanted: impl Fn(GameId) -> bool, mut entries_left: u32) -> bool {
        for copy in self.index.copies.iter_mut().filter(|copy| is_wanted(copy.head.game)) {
            let Some(unread) = copy.unread.take() else { continue };
            self.ring.walk(
                unread,
                |_| true,
                |address, item| {
                    if is_beginning(item) && address != copy.address {
                        return false;
                    }
                    if entries_left == 0 {
                        copy.unread = Some(address);
                    } else if let Some(entry) = item.strip_prefix(&[copy.version]) {
                        (copy.head, entries_left) = (copy.head.after_bytes(entry), entries_left - 1);
                    }
                    copy.unread.is_none()
                },
            );
            if copy.unread.is_some() {
                return false;
            }
        }
        true
    }

    /// Brings the index up to date with what the flash really holds.
    fn follow_ring(&mut self) {
        if let Some(erased) = self.ring.take_erased() {
            self.index.copies.retain(|copy| !erased.contains(&copy.address));
            self.bookmark = None;
        }
        self.ring.read_on(
            |_| true,
            |address, item| {
                self.index.note(address, item);
                true
            },
        );
    }

    /// Whether the last write failed.
    pub fn has_failed(&self) -> bool {
        self.ring.has_failed()
    }

    /// The game that was written last.
    pub fn last(&self) -> Option<Head> {
        self.index.copies.back().map(|copy| copy.head)
    }

    /// Each game once, the newest first. Their heads are right once all are surveyed.
    pub fn games(&self) -> impl Iterator<Item = Head> {
        self.index.copies.iter().rev().filter(|copy| self.index.is_longest(copy)).map(|copy| copy.head)
    }

    /// The next newer game. After none, or one that is no longer here, comes the oldest.
    pub fn game_after(&self, game: Option<GameId>) -> Option<Head> {
        let (copies, last) = (&self.index.copies, game.and_then(|game| self.index.longest(game)));
        let place = last.and_then(|last| copies.iter().position(|copy| copy.address == last.address));
        copies
            .iter()
            .skip(place.map_or(0, |place| place + 1))
            .find(|copy| self.index.is_longest(copy))
            .map(|copy| copy.head)
    }

    /// Notes that a host has all that is here. Nothing is written if the only news is of the last game, unless that counts.
    pub fn note_backup(&mut self, last_game_counts: bool) {
        let mut copies = self.index.copies.iter().rev();
        let Some(last) = copies.next() else { return };
        if last_game_counts && last.lacks_backup() || copies.next().is_some_and(|copy| copy.backed_up != ALL_ENTRIES) {
            let entries = last.head.length.min(u32::from(ALL_ENTRIES) - 1) as u16;
            self.push(BACKUP_V1, &entries.to_le_bytes());
        }
    }

    /// Whether a game that no host has is among the next to be overwritten, or to drop off the list.
    pub fn is_nearly_full(&self) -> bool {
        let copies = &self.index.copies;
        let dropping = (copies.len() + MOST_GAMES / WARNING_PART as usize).saturating_sub(MOST_GAMES);
        let is_near = |&(place, copy): &(usize, &Stored)| {
            place < dropping || self.ring.will_soon_erase(copy.address, WARNING_PART)
        };
        copies
            .iter()
            .enumerate()
            .take_while(is_near)
            .any(|(_, copy)| copy.lacks_backup() && self.index.is_longest(copy))
    }

    pub fn settings(&self) -> Option<Settings> {
        self.index.settings
    }

    pub fn store_settings(&mut self, settings: Settings) {
        self.index.settings = Some(settings);
        self.push(SETTINGS_V1, postcard::to_slice(&settings, &mut [0; MAX_ENTRY_BYTES]).expect(FITS));
    }

    pub fn bad_switches(&self) -> BadSwitches {
        self.index.bad_switches
    }

    pub fn store_bad_switches(&mut self, switches: BadSwitches) {
        self.index.bad_switches = switches;
        self.push(BAD_SWITCHES_V1, postcard::to_slice(&switches, &mut [0; MAX_ENTRY_BYTES]).expect(FITS));
    }

    /// Adds an entry to the last game, or begins a new one. Ask [`last`](Self::last) whether it did.
    pub fn append(&mut self, entry: &Entry) {
        let begins = entry.begun_game().is_some();
        let version = self.index.copies.back().filter(|_| !begins).map_or(NEWEST_VERSION, |last| last.version);
        self.push(version, entry.encode(&mut [0; MAX_ENTRY_BYTES]));
        // Each game carries forward what the board knows of itself, so that the ring never overwrites the last of it.
        if begins && !self.has_failed() {
            self.settings().into_iter().for_each(|settings| self.store_settings(settings));
            if self.bad_switches() != BadSwitches::default() {
                self.store_bad_switches(self.bad_switches());
            }
        }
    }

    fn push(&mut self, kind: u8, bytes: &[u8]) {
        let mut item = [kind; MAX_ITEM_BYTES];
        item[1..=bytes.len()].copy_from_slice(bytes);
        self.ring.push(&item[..=bytes.len()]);
        self.follow_ring();
    }

    /// Gives a copy's entries from a bookmark on, each with the head before it, while `take` takes them.
    fn walk(&mut self, copy: Stored, mut mark: Bookmark, take: &mut dyn FnMut(Head, &[u8]) -> bool) -> Bookmark {
        mark.address = self.ring.walk(
            mark.address,
            |_| true,
            |_, item| match item.split_first() {
                _ if mark.head.length == copy.head.length => false,
                Some((&version, entry)) if version == copy.version => {
                    let is_taken = take(mark.head, entry);
                    if is_taken {
                        mark.head = mark.head.after_bytes(entry);
                    }
                    is_taken
                }
                _ => true,
            },
        );
        mark
    }

    /// Moves the bookmark toward the entry of index `to`, by at most `most` entries.
    fn seek(&mut self, copy: Stored, to: u32, most: u32) -> Bookmark {
        let start = Bookmark { copy_address: copy.address, head: Head::empty(copy.head.game), address: copy.address };
        let mark = self.bookmark.filter(|it| it.copy_address == copy.address && it.head.length <= to).unwrap_or(start);
        let goal = to.min(mark.head.length.saturating_add(most));
        let mark = self.walk(copy, mark, &mut |head, _| head.length < goal);
        *self.bookmark.insert(mark)
    }

    /// Does a bounded part of the search that a [`read`](Self::read) begins with. Tells whether none is left.
    pub fn approach(&mut self, game: GameId, from: u32, which: WhichCopy, most_entries: u32) -> bool {
        let copy = self.index.find(game, which).filter(|copy| from < copy.head.length);
        copy.is_none_or(|copy| self.seek(copy, from, most_entries).head.length == from)
    }

    /// Gives a game's entries from index `from` on, in batches, while `take` returns true.
    pub fn read(&mut self, game: GameId, from: u32, which: WhichCopy, take: &mut dyn FnMut(&Batch) -> bool) {
        let Some(copy) = self.index.find(game, which).filter(|copy| from < copy.head.length) else { return };
        let mut mark = self.seek(copy, from, u32::MAX);
        loop {
            let mut batch = Batch::new(mark.head);
            mark = self.walk(copy, mark, &mut |_, entry| batch.push_bytes(entry));
            if batch.is_empty() || !take(&batch) {
                return;
            }
        }
    }

    /// Erases at most one page ahead of the writer. An erase stops the chip, so call this only while idle.
    pub fn tidy(&mut self) {
        if self.ring.erase_ahead() {
            self.follow_ring();
        }
    }
}
