//! The one owner of the game, its copy in the flash and the tracker. Every change goes through here, so the three
//! cannot part.

use embedded_storage_async::nor_flash::NorFlash;
use heapless::{Deque, Vec};
use rlyeh_log::{Coded, DiceWay, Entry, EntryError, GameId, GameState, Head, Options};
use rlyeh_protocol::{BadSwitches, Batch, Settings};
use rlyeh_rules::{Action, Kind, Position, Roll, Square, SquareSet};
use rlyeh_tracker::{Faults, Obstacle, Past, Revision, TAKEBACK_DEPTH, Tracker, Word};

use crate::flash_log::WhichCopy;
use crate::news::News;
use crate::store::Store;

pub(crate) struct Keeper<F: NorFlash> {
    game: GameState,
    store: Store<F>,
    tracker: Tracker,
    closed: SquareSet,
    /// Whether the switches are being read as moves.
    is_watching: bool,
    /// The pieces were not yet in place when the tracker last started.
    awaits_pieces: bool,
    /// Somebody has asked for the position that is being mended, so the pieces are not being put away.
    is_asked_for: bool,
    news: News,
    /// New entries that the host has not been offered. It fetches any that find no room.
    unsent: Deque<Batch, 2>,
    now: u32,
}

impl<F: NorFlash> Keeper<F> {
    #[inline(always)]
    pub fn new(flash: F) -> Self {
        Self {
            game: GameState::empty(),
            store: Store::new(flash),
            tracker: Tracker::default(),
            closed: SquareSet::EMPTY,
            is_watching: false,
            awaits_pieces: false,
            is_asked_for: false,
            news: News::default(),
            unsent: Deque::new(),
            now: 0,
        }
    }

    /// Opens the last game in the flash, if there is one.
    pub fn mount(&mut self) {
        if let Some(id) = self.store.mount() {
            self.read(id, WhichCopy::Last);
            // The power may have failed while the game was being copied forward.
            self.copy_rest(id);
        }
        self.tracker.ignore(self.settings().ignored.squares());
        self.set_bad_switches(self.store.bad_switches());
        self.restart_tracker(None);
    }

    pub fn game(&self) -> &GameState {
        &self.game
    }

    pub fn tracker(&self) -> &Tracker {
        &self.tracker
    }

    #[cfg(feature = "study")]
    pub fn tracker_mut(&mut self) -> &mut Tracker {
        &mut self.tracker
    }

    pub fn news(&self) -> &News {
        &self.news
    }

    pub fn closed(&self) -> SquareSet {
        self.closed
    }

    pub fn settings(&self) -> Settings {
        self.store.settings()
    }

    pub fn set_settings(&mut self, settings: Settings) {
        if settings != self.settings() {
            self.store.set_settings(settings);
            self.tracker.ignore(settings.ignored.squares());
        }
    }

    /// Has the board forget what it has learnt of its switches, and take this as known.
    pub fn set_bad_switches(&mut self, switches: BadSwitches) {
        let BadSwitches { dead, stuck, unsteady } = switches;
        self.tracker.set_faults(Faults { dead: dead.squares(), stuck: stuck.squares(), unsteady: unsteady.squares() });
        self.store.set_bad_switches(switches);
    }

    pub fn flash_has_failed(&self) -> bool {
        self.store.has_failed()
    }

    pub fn flash_is_nearly_full(&self) -> bool {
        self.store.is_nearly_full()
    }

    /// Takes a host's word that it has this log and every earlier game, unless the game has gone on since.
    pub fn note_backup(&mut self, head: Head) {
        if head == self.game().head() {
            self.store.note_backup(head, self.game.position().is_over());
        }
    }

    pub fn tidy(&mut self) {
        let Faults { dead, stuck, unsteady } = self.tracker.faults();
        self.store.set_bad_switches(BadSwitches { dead: dead.into(), stuck: stuck.into(), unsteady: unsteady.into() });
        self.store.tidy();
    }

    /// Does a few milliseconds of reading the earlier games. Tells whether none is left.
    pub fn survey(&mut self) -> bool {
        self.store.survey()
    }

    /// The next newer stored game, or else the oldest. Finish the survey first.
    pub fn game_after(&self, game: Option<GameId>) -> Option<Head> {
        self.store.game_after(game)
    }

    /// Gives nothing while the entry is far off, since the lights cannot wait. Each call comes nearer to it, and a
    /// host repeats its request.
    pub fn fetch(&mut self, game: GameId, from: u32, take: &mut dyn FnMut(&Batch) -> bool) {
        let which = if game == self.game().head().game { WhichCopy::Last } else { WhichCopy::Longest };
        if (which == WhichCopy::Last || self.survey()) && self.store.approach(game, from, which) {
            self.store.read(game, from, which, take);
        }
    }

    pub fn take_unsent(&mut self) -> Option<Batch> {
        self.unsent.pop_front()
    }

    /// Adds an entry to the game and then to the flash.
    fn keep(&mut self, entry: &Entry) -> Result<Head, EntryError> {
        let before = self.game().head();
        self.game.apply(entry)?;
        let before = Head { game: self.game().head().game, ..before };
        self.store.append(before, entry);
        Ok(before)
    }

    /// Keeps an entry that was made here, and only then has the host told.
    fn record(&mut self, entry: &Entry) -> Result<(), EntryError> {
        let before = self.keep(entry)?;
        if before.length == 0 || !self.unsent.back_mut().is_some_and(|batch| batch.push(entry)) {
            let mut batch = Batch::new(before);
            batch.push(entry);
            if self.unsent.is_full() {
                self.unsent.clear();
            }
            let _ = self.unsent.push_back(batch);
        }
        Ok(())
    }

    fn record_line(&mut self, keep: usize, add: &[Action]) -> Result<(), EntryError> {
        let before = self.game().position_after(keep);
        Entry::lines(keep, add).try_for_each(|entry| self.record(&entry))?;
        self.news = News::of_actions(&before, self.game(), add.len(), self.now);
        Ok(())
    }

    fn revise(&mut self, revision: Option<Revision>) {
        let Some(Revision { keep, add }) = revision else { return };
        let (old_roll, obeying) = (self.game.last_roll(), self.game.obeying_the_dice(keep, &add));
        let is_new = obeying > 0 || keep < self.game.actions().len() || add.is_empty();
        // Only the dice and a game at its greatest length refuse the tracker. The lights then ask for the move back.
        if is_new && self.record_line(keep, &add[..obeying]).is_err() || obeying < add.len() {
            self.restart_tracker(None);
        } else if let Some((roll, _)) = self.game.waiting_roll().filter(|_| self.game.last_roll() != old_roll) {
            // The round has been played again, and has its roll still.
            self.show_roll(roll);
        }
    }

    /// `rewritten` is the position that the pieces stand in, if somebody's word has just changed the record from it.
    fn restart_tracker(&mut self, rewritten: Option<&Position>) {
        let game = &self.game;
        let earlier = game.actions().len().saturating_sub(TAKEBACK_DEPTH);
        let roll = game.last_roll().map(|(rolled_after, roll)| (rolled_after, roll.square()));
        let (base, recent) = (&game.position_after(earlier), &game.actions()[earlier..]);
        self.tracker.restart(&Past { base, earlier, recent, roll, rewritten }, self.now);
        if !self.is_watching {
            self.tracker.stop();
        }
        self.awaits_pieces = self.tracker.is_mending();
        self.land_in_place();
    }

    /// Starts or stops reading the switches as moves. What hands did meanwhile is asked back.
    pub fn watch(&mut self, is_watching: bool) {
        if is_watching != self.is_watching {
            self.flush();
            self.is_watching = is_watching;
            if is_watching {
                self.restart_tracker(None);
            } else {
                self.tracker.stop();
            }
        }
    }

    pub fn set_time(&mut self, now: u32) {
        self.now = now;
    }

    /// Takes a square's raw edge, for the tracker to make sense of.
    pub fn edge(&mut self, square: Square, closed: bool, millis: u32) {
        self.tracker.edge(square, closed, millis);
    }

    /// Takes a square's debounced change.
    pub fn switch(&mut self, square: Square, closed: bool) {
        self.closed.set(square, closed);
    }

    /// Lets time pass. Tells whether the tracker may now see things differently.
    pub fn poll(&mut self) -> bool {
        let is_due = self.tracker.is_due(self.now);
        if is_due {
            let revision = self.tracker.poll(self.now);
            self.revise(revision);
            if self.awaits_pieces && !self.tracker.is_mending() {
                (self.awaits_pieces, self.is_asked_for) = (false, false);
                self.land_in_place();
            }
        }
        is_due
    }

    /// Records a move that has only its settling time to wait.
    pub fn flush(&mut self) {
        let revision = self.is_watching.then(|| self.tracker.flush(self.now)).flatten();
        self.revise(revision);
    }

    /// Takes the players' word, and tells whether the dice may be rolled.
    pub fn hear(&mut self, word: Word) -> Result<(), Obstacle> {
        let (revision, verdict) = self.tracker.hear(word, self.now);
        self.revise(revision);
        verdict
    }

    /// Takes the answer to the tracker's question, and tells whether it was one.
    pub fn answer(&mut self, square: Square) -> bool {
        self.is_watching && self.tracker.answer(square, self.now)
    }

    /// Notes that the players want the game's position, whatever the pieces stand nearer to.
    pub fn ask_for_position(&mut self) {
        self.is_asked_for = self.tracker.is_mending();
    }

    pub fn is_asked_for(&self) -> bool {
        self.is_asked_for
    }

    pub fn promote(&mut self, kind: Kind) -> bool {
        self.is_watching && self.tracker.promote(kind, self.now)
    }

    pub fn still_holding(&mut self) {
        self.tracker.still_holding(self.now);
    }

    pub fn set_table_dice(&mut self, table_dice: bool) {
        self.tracker.set_table_dice(table_dice);
    }

    /// Accepts only this move now, or again any.
    pub fn require(&mut self, action: Option<Action>) {
        self.tracker.require(action.map(|action| (self.game.position(), action)));
    }

    pub fn set_options(&mut self, options: Options) -> Result<(), EntryError> {
        self.record(&Entry::Options(options))
    }

    pub fn take_own_roll(&mut self, roll: Roll) -> Result<(), EntryError> {
        self.record(&Entry::Roll { roll: Coded(roll), way: DiceWay::Electronic }).map(|()| self.show_roll(roll))
    }

    pub fn take_hosts_roll(&mut self, roll: Roll, way: DiceWay) -> Result<(), EntryError> {
        self.record(&Entry::roll_from_host(roll, way)).map(|()| self.show_roll(roll))
    }

    /// It changes nothing here, and is kept for any other host.
    pub fn correct_dice(&mut self, round: u32, roll: Roll) -> Result<(), EntryError> {
        self.record(&Entry::Rolls(Vec::from_array([(round, Coded(roll), DiceWay::Typed)])))
    }

    fn show_roll(&mut self, roll: Roll) {
        self.news.note_roll(self.now);
        self.tracker.roll(roll.square(), self.now);
        self.land_in_place();
    }

    /// After a roll of his own square nothing is touched, so nothing else would land Cthulhu.
    fn land_in_place(&mut self) {
        let home = self.game().position().cthulhu();
        if self.is_watching && self.game().waiting_roll().is_some_and(|(roll, _)| roll.square() == home) {
            self.stay();
        }
    }

    /// Has Cthulhu stay where he is, when the record waits for him.
    pub fn stay(&mut self) {
        let revision = self.tracker.stay(self.now);
        self.revise(revision);
    }

    /// Changes the record by somebody's word. The lights then show what must be moved.
    pub fn rewrite(&mut self, keep: usize, add: &[Action]) -> Result<(), EntryError> {
        let before = *self.game().position();
        self.record_line(keep, add)?;
        self.restart_tracker(Some(&before));
        self.ask_for_position();
        Ok(())
    }

    /// Records a resignation, a fallen flag or a draw. A move that is in the making can go on.
    pub fn declare(&mut self, action: Action) -> Result<(), EntryError> {
        self.flush();
        let (lifted, was_mending) = (self.tracker.outlook().lifted, self.tracker.is_mending());
        self.record_line(self.game().actions().len(), &[action])?;
        self.restart_tracker(None);
        if !was_mending {
            self.tracker.play_on(lifted);
        }
        Ok(())
    }

    /// Leaves the present game, which stays in the flash.
    fn leave(&mut self) {
        self.watch(false);
        self.game.clear();
        self.news = News::default();
        self.tracker.require(None);
    }

    /// Starts a game, with the options of the last.
    pub fn begin(&mut self, id: GameId, start: &Position) {
        let options = self.game().options();
        self.leave();
        let _ = self.record(&Entry::begin(id, start)).and_then(|()| self.set_options(options));
    }

    /// Takes entries that the host has and the board lacks. Gives whether they were all legal, unless they follow no
    /// log that is here.
    pub fn load(&mut self, batch: &Batch) -> Option<bool> {
        let is_other_game = !self.game().has_begun() || self.game().head().game != batch.after.game;
        if batch.after.length == 0 && is_other_game {
            batch.entries().next()?.beginning().filter(|&(id, _)| id == batch.after.game)?;
            self.leave();
        } else if batch.after != self.game().head() {
            return None;
        }
        self.is_watching = false;
        self.tracker.stop();
        Some(batch.entries().all(|entry| self.keep(&entry).is_ok()))
    }

    /// Goes on to the unfinished game in the flash that has waited longest, so that repeating this passes through
    /// them all. Tells whether there was one.
    pub fn resume_older(&mut self) -> bool {
        while !self.survey() {}
        let left = self.game().head().game;
        let recent: Vec<GameId, 8> =
            self.store.games().map(|head| head.game).filter(|&id| id != left).take(8).collect();
        let is_unfinished =
            |keeper: &mut Self, id| keeper.read(id, WhichCopy::Longest) && !keeper.game().position().is_over();
        let Some(id) = recent.iter().rev().copied().find(|&id| is_unfinished(self, id)) else {
            self.read(left, WhichCopy::Last);
            return false;
        };
        self.leave();
        self.copy_rest(id);
        true
    }

    /// Makes a stored game the present one, with no write. Tells whether it was there.
    fn read(&mut self, id: GameId, which: WhichCopy) -> bool {
        self.leave();
        let game = &mut self.game;
        // Once for what the flash holds, and once for what it has refused.
        for _ in 0..2 {
            let from = game.head().length;
            self.store.read(id, from, which, &mut |batch| batch.entries().all(|entry| game.apply(&entry).is_ok()));
        }
        game.has_begun()
    }

    /// Writes at the end of the flash whatever a game's longest copy has beyond the present game.
    fn copy_rest(&mut self, id: GameId) {
        loop {
            let mut batches: Vec<Batch, 8> = Vec::new();
            let head = Head { game: id, ..self.game().head() };
            self.store.read(id, head.length, WhichCopy::Longest, &mut |batch| batches.push(batch.clone()).is_ok());
            let follows = batches.first().is_some_and(|batch| batch.after == head);
            if !follows || batches.iter().flat_map(Batch::entries).any(|entry| self.keep(&entry).is_err()) {
                return;
            }
        }
    }
}
