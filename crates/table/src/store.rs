//! The journals that the table and the link write: the game on the board, and one other at a time.

use rlyeh_game::{Details, Game, Ledger, Record, Seat};
use rlyeh_library::{Current, Edited, Library, Shelf};
use rlyeh_log::{Entry, GameId, Head, MAX_ACTIONS};
use rlyeh_protocol::Logs;
use rlyeh_rules::{Army, Position};
use rlyeh_wording::{Fault, fault};

use crate::notices::{Notices, Topic};

/// A pulled plug gives the mover back at most this much.
const MOST_UNSAVED_MILLIS: u32 = 5000;

pub(crate) struct Store {
    library: Library,
    /// It never runs ahead of what is stored, but for `unsaved`.
    ledger: Ledger,
    /// The beginning of a game for which there was no room. It goes before the next write.
    unsaved: Vec<Record>,
    /// How long the mover's clock has run since it was written. That goes before the next write too.
    unsaved_millis: u32,
    /// The next change of a move is a correction by word, and not a hand that is still finishing it.
    expects_correction: bool,
    /// What the storage last took as the current game.
    noted: Option<Current>,
    /// An old game that the board's flash is being compared with.
    other: Option<(GameId, Ledger)>,
    /// The last game that the board told us of from its beginning.
    adopted: Option<GameId>,
    /// Who played last, while the game on the board is only a blank that waits for them.
    last_players: Option<Details>,
    /// The game on the board is from another board than the one that will answer.
    expects_another_board: bool,
    games_fetched: u32,
    /// Another game has been written since the one on the board last was.
    has_written_other: bool,
    notices: Notices,
    revision: u64,
}

impl Store {
    /// Resumes the unfinished game, or else starts one.
    pub fn open(library: Library, start: &Position) -> (Self, Current) {
        let (current, doubt) = library.storage().current();
        let mut store = Self {
            library,
            ledger: Ledger::default(),
            unsaved: Vec::new(),
            unsaved_millis: 0,
            expects_correction: false,
            noted: current.filter(|_| doubt.is_none()),
            other: None,
            adopted: None,
            last_players: None,
            expects_another_board: false,
            games_fetched: 0,
            has_written_other: false,
            notices: Notices::default(),
            revision: 0,
        };
        doubt.into_iter().for_each(|doubt| store.notices.raise(Topic::Current, doubt));
        if let Some(id) = current.map(Current::id) {
            match store.library.storage().read(Shelf::Games, id) {
                Ok(ledger) => store.take_up(id, ledger),
                Err(why) => {
                    store.notices.raise(Topic::Damaged, format!("game {id} is kept, but cannot be resumed: {why}"))
                }
            }
        }
        let last = store.ledger.details().clone();
        let resumed = current.filter(|_| store.ledger.state().has_begun() && !store.ledger.position().is_over());
        let current = resumed.unwrap_or_else(|| Current::Loaded(store.begin_blank(start)));
        store.note_current(current);
        store.last_players = Some(last).filter(|_| store.is_blank());
        (store, current)
    }

    /// A full disk has its notice, and must not keep the table from opening.
    fn begin_blank(&mut self, start: &Position) -> GameId {
        let id = self.new_name();
        let details = Details { date: self.library.today(), ..Details::default() };
        self.unsaved = Record::of_game(id, &Game { details, ..Game::new(*start) });
        self.ledger = Ledger::of(&self.unsaved).expect("a position can begin a game");
        drop(self.write(&[]));
        id
    }

    /// The game on the board.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Each army's milliseconds, if it has a clock.
    pub fn time_left(&self) -> [Option<u32>; 4] {
        self.ledger.turns().time_left(self.unsaved_millis)
    }

    pub fn time_spent(&self) -> u32 {
        self.ledger.turns().spent().saturating_add(self.unsaved_millis)
    }

    /// Charges the mover, and writes that now and then.
    pub fn run_clock(&mut self, millis: u32) {
        let before = self.unsaved_millis;
        self.unsaved_millis = before.saturating_add(millis);
        if self.unsaved_millis / MOST_UNSAVED_MILLIS > before / MOST_UNSAVED_MILLIS {
            self.save_clock();
        }
    }

    /// A failure has its notice.
    pub fn save_clock(&mut self) {
        if self.unsaved_millis > 0 {
            drop(self.write(&[]));
        }
    }

    pub fn expect_correction(&mut self, is_expected: bool) {
        self.expects_correction = is_expected;
    }

    pub fn expect_another_board(&mut self) {
        self.expects_another_board = true;
    }

    /// How many games have had their first action from the board's flash, and not in play.
    pub fn games_fetched(&self) -> u32 {
        self.games_fetched
    }

    /// Writes the game on the board again, if its journal has gone or been cut while it was being played.
    pub fn keep_journal(&mut self) -> Result<(), Fault> {
        let id = self.ledger.id();
        if !self.is_stored() || !self.ledger.state().has_begun() || self.library.storage().is_whole(id) {
            return Ok(());
        }
        let written = self.library.storage().append(id, &self.ledger.written_anew());
        self.tell_of(written)?;
        self.noted.take().into_iter().for_each(|current| self.note_current(current));
        self.library.changed();
        let message = format!(
            "the journal of game {id} went missing or was cut short in play, and has been written again. If the data \
             folder was moved, the other games went with it: stop rlyeh, and put them back in its folder `games`"
        );
        self.notices.raise(Topic::Damaged, message);
        Ok(())
    }

    fn is_stored(&self) -> bool {
        self.unsaved.is_empty()
    }

    pub fn notices(&self) -> &Notices {
        &self.notices
    }

    pub fn notices_mut(&mut self) -> &mut Notices {
        &mut self.notices
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Changes whenever the game view may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn new_name(&mut self) -> GameId {
        GameId(self.library.random())
    }

    fn take_up(&mut self, id: GameId, ledger: Ledger) {
        if let Some(problem) = ledger.problem() {
            let mend = "The file is kept as it is, and the board sends what is missing if it has it";
            self.notices.raise(Topic::Damaged, format!("in game {id}, {problem}. {mend}"));
        }
        if ledger.damage().cut_bytes > 0 && !self.library.storage().is_whole(id) {
            // The storage then notes the cut, which is no longer news.
            drop(self.library.storage().append(id, &[]));
        }
        (self.ledger, self.other, self.unsaved, self.unsaved_millis) = (ledger, None, Vec::new(), 0);
        self.game_changed();
    }

    fn game_changed(&mut self) {
        self.revision += 1;
        if self.ledger.game().plies.len() < MAX_ACTIONS || self.ledger.position().is_over() {
            return self.notices.clear(Topic::TooLong);
        }
        let message = format!(
            "this game has reached the limit of {MAX_ACTIONS} actions, and no more can be recorded. To play on, start \
             a new game from its position"
        );
        self.notices.raise(Topic::TooLong, message);
    }

    /// Makes a stored game the one on the board. One that the players want must be noted first.
    pub fn switch_to(&mut self, current: Current) -> Result<(), Fault> {
        let is_unsaved = current.id() == self.ledger.id() && !self.is_stored();
        let ledger = (!is_unsaved).then(|| self.library.open(current.id())).transpose()?;
        if let Current::Wanted(_) = current {
            self.library.storage().set_current(current)?;
            self.noted = Some(current);
        }
        let is_another = current.id() != self.ledger.id();
        ledger.into_iter().for_each(|ledger| self.take_up(current.id(), ledger));
        self.last_players = None;
        // Its guests' links ended when it left the board.
        if is_another && self.ledger.details().seats.iter().any(|seat| seat.is_guest()) {
            self.write_quietly(Some(self.ledger.with_details(self.ledger.details().clone().without_guests())));
        }
        self.note_current(current);
        self.library.changed();
        Ok(())
    }

    /// Takes up the game that the board has. Players can start or resume one there, and the pieces are there, so it wins.
    pub fn follow_board(&mut self, id: GameId) -> Result<(), Fault> {
        let (left, was_blank) = (self.ledger.id(), self.is_blank());
        let is_same_board = !std::mem::take(&mut self.expects_another_board);
        if id == left {
            self.note_current(Current::Loaded(id));
            return Ok(());
        }
        let players = self.last_players.clone().filter(|_| was_blank).unwrap_or_else(|| self.ledger.details().clone());
        self.switch_to(Current::Loaded(id))?;
        // A table that opens after a finished game makes a blank one, which the board may never need.
        if was_blank {
            self.discard(left);
        }
        if self.adopted == Some(id) && is_same_board {
            let mut details = players.for_rematch(self.library.today());
            // An army that has moved with no host there is a person's.
            for army in Army::ALL.into_iter().filter(|&army| self.ledger.has_moved(army)) {
                details.seats[army.index()] = Seat::Person;
            }
            self.write_quietly(Some(Record::details(details)));
        }
        Ok(())
    }

    /// Catches up with what was done in the library.
    pub fn follow_library(&mut self, edited: &Edited) {
        self.other = None;
        match edited {
            Edited::Appended(id, records) if *id == self.ledger.id() => {
                records.iter().for_each(|record| self.ledger.apply(record).expect("the records were checked"));
                self.game_changed();
            }
            // A purge may have made room. If not, the notice stays.
            Edited::Moved if !self.is_stored() => drop(self.write(&[])),
            _ => {}
        }
    }

    /// Notes which game is on the board, unless that has been tried already.
    fn note_current(&mut self, current: Current) {
        if self.is_stored()
            && self.noted.replace(current) != Some(current)
            && let Err(why) = self.library.storage().set_current(current)
        {
            self.notices.raise(Topic::Disk, format!("cannot note which game is on the board: {why}"));
        }
    }

    /// Whether the game on the board holds nothing but a start position and a date.
    fn is_blank(&self) -> bool {
        let undated = Details { date: None, ..self.ledger.details().clone() };
        self.ledger.log().length() == 1 && self.ledger.damage().is_none() && undated == Details::default()
    }

    pub fn discard(&mut self, id: GameId) {
        // One that stays is only a blank line in the library.
        drop(self.library.storage().discard(id));
    }

    /// Adds to the journal of the game on the board.
    pub fn write(&mut self, records: &[Record]) -> Result<(), Fault> {
        self.write_to(self.ledger.id(), records)
    }

    /// A failure has its notice.
    pub fn write_quietly(&mut self, record: Option<Record>) {
        record.into_iter().for_each(|record| drop(self.write(&[record])));
    }

    fn write_to(&mut self, id: GameId, records: &[Record]) -> Result<(), Fault> {
        let is_on_board = id == self.ledger.id();
        let mut records = records.to_vec();
        if is_on_board {
            self.keep_journal()?;
            match records.first_mut() {
                Some(Record::Timed(millis)) => *millis = self.unsaved_millis,
                _ if self.unsaved_millis > 0 => records.insert(0, Record::Ran(self.unsaved_millis)),
                _ => {}
            }
        }
        let checked = self.ledger_of(id)?.check(&records);
        let whole = [if is_on_board { &self.unsaved[..] } else { &[] }, &records].concat();
        let written = checked
            .map_err(|why| fault!(Journal, "journal.bad-entry", cause = why.to_string()))
            .and_then(|()| self.library.storage().append(id, &whole));
        self.tell_of(written)?;
        let ledger = self.ledger_of(id)?;
        let was_empty = ledger.game().plies.is_empty();
        records.iter().for_each(|record| ledger.apply(record).expect("the records were checked"));
        let has_arrived = was_empty && !ledger.game().plies.is_empty();
        self.has_written_other = !is_on_board;
        if !is_on_board {
            self.games_fetched += u32::from(has_arrived);
            self.library.changed();
            return Ok(());
        }
        (self.unsaved, self.unsaved_millis) = (Vec::new(), 0);
        if !matches!(records[..], [Record::Ran(_)]) {
            self.game_changed();
        }
        Ok(())
    }

    /// Whether an entry that the board has just sent was played on the clock.
    fn is_timed(&self, game: GameId, record: &Record) -> bool {
        let Record::Entry { index, entry } = record else { return false };
        let Entry::Line { keep, ref add } = **entry else { return false };
        let is_asked_for = self.expects_correction && *index == self.ledger.log().length();
        let is_correction = is_asked_for && (keep as usize) < self.ledger.game().plies.len();
        game == self.ledger.id() && self.ledger.turns().have_clocks() && !add.is_empty() && !is_correction
    }

    fn tell_of(&mut self, written: Result<(), Fault>) -> Result<(), Fault> {
        match &written {
            Ok(()) => self.notices.clear(Topic::Disk),
            Err(why) => self.notices.disk_failed(why),
        }
        written
    }

    fn ledger_of(&mut self, id: GameId) -> Result<&mut Ledger, Fault> {
        if self.ledger.id() == id {
            return Ok(&mut self.ledger);
        }
        let other = match self.other.take().filter(|(other, _)| *other == id) {
            Some(other) => other,
            None => {
                let read = self.library.storage().read(Shelf::Games, id);
                (id, read.inspect_err(|why| self.notices.raise(Topic::Damaged, format!("game {id}: {why}")))?)
            }
        };
        Ok(&mut self.other.insert(other).1)
    }

    fn copy_aside(&mut self, id: GameId) -> Result<GameId, Fault> {
        let copy = self.new_name();
        let ledger = self.ledger_of(id)?;
        let (records, details) = (ledger.copy_as(copy), ledger.details().clone());
        self.library.storage().append(copy, &records)?;
        self.library.storage().set_aside(id, copy).inspect_err(|_| self.discard(copy))?;
        self.other = None;
        self.library.changed();
        // The copy stands in until the board's log has been fetched under the old name.
        if self.ledger.id() == id {
            self.take_up(copy, self.library.open(copy)?);
        }
        self.library.storage().append(id, &[Record::details(details)])?;
        Ok(copy)
    }
}

impl Logs for Store {
    fn head(&mut self, game: GameId) -> Head {
        self.ledger_of(game).map_or(Head::empty(game), |ledger| ledger.log().head_at(game, ledger.log().length()))
    }

    fn head_at(&mut self, game: GameId, length: u32) -> Head {
        self.ledger_of(game).map_or(Head::empty(game), |ledger| ledger.log().head_at(game, length))
    }

    fn entry(&mut self, game: GameId, index: u32) -> Option<Entry> {
        self.ledger_of(game).ok()?.log().entry(index)
    }

    fn append(&mut self, game: GameId, entries: &mut dyn Iterator<Item = Entry>) {
        let Ok(ledger) = self.ledger_of(game) else { return };
        let (length, is_unknown) =
            (ledger.log().length(), !ledger.state().has_begun() && *ledger.details() == Details::default());
        let details = is_unknown.then(|| Record::details(Details { date: self.library.today(), ..Details::default() }));
        let timed =
            |record: Record| self.is_timed(game, &record).then_some(Record::Timed(0)).into_iter().chain([record]);
        let records: Vec<Record> =
            details.into_iter().chain(Record::entries(length, entries).flat_map(timed)).collect();
        // A failure has its notice, and the link offers the entries again.
        if self.write_to(game, &records).is_ok() && is_unknown {
            self.adopted = Some(game);
        }
    }

    fn fork(&mut self, game: GameId) {
        match self.copy_aside(game) {
            Ok(copy) => self.notices.raise(
                Topic::Fork,
                format!(
                    "the board and this computer had different moves for game {game}. Play goes on with the board's; \
                     to play on from the other, resume game {copy} in the library"
                ),
            ),
            Err(why) => drop(self.tell_of(Err(why))),
        }
    }

    fn is_deleted(&mut self, game: GameId) -> bool {
        self.library.storage().was_deleted(game)
    }

    /// The library lists the last written first, and the game on the board is newer than any that came after it.
    fn fetched_all(&mut self) {
        if self.has_written_other && self.games_fetched > 0 {
            drop(self.write(&[]));
            self.library.changed();
        }
    }

    fn are_durable(&self) -> bool {
        self.library.storage().is_durable()
    }
}
