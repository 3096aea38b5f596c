//! The stored games, as the table and the link see them: the game on the board, and one other at a time.

use rlyeh_game::{Current, Details, Game, Ledger, Record, Shelf, Storage};
use rlyeh_log::{Entry, GameId, Head, MAX_ACTIONS};
use rlyeh_protocol::{Library, Refusal};
use rlyeh_rules::Position;

use crate::annotation::Annotation;
use crate::fault::{Code, Fault};
use crate::notices::{Notices, Topic};

/// The parts of `Given` that a store holds.
pub(crate) struct Keeping {
    pub storage: Box<dyn Storage>,
    pub random: Box<dyn FnMut() -> u64 + Send>,
    pub today: fn() -> Option<String>,
}

pub(crate) struct Store {
    keeping: Keeping,
    /// It never runs ahead of what is stored, but for `unsaved`.
    ledger: Ledger,
    /// The beginning of a game for which there was no room. It goes before the next write.
    unsaved: Vec<Record>,
    /// What the storage last took as the current game.
    noted: Option<Current>,
    /// An old game that the board's flash is being compared with.
    other: Option<(GameId, Ledger)>,
    /// The last game that the board told us of from its beginning.
    adopted: Option<GameId>,
    notices: Notices,
    game_revision: u64,
    library_revision: u64,
}

fn not_found(id: GameId) -> Fault {
    Code::NotFound.because(format!("there is no game {id}"))
}

impl Store {
    /// Resumes the unfinished game, or else starts one. Also gives the details of the game that was last played.
    pub fn open(keeping: Keeping, start: &Position) -> (Self, Current, Details) {
        let (current, doubt) = keeping.storage.current();
        let mut store = Self {
            keeping,
            ledger: Ledger::default(),
            unsaved: Vec::new(),
            noted: current.filter(|_| doubt.is_none()),
            other: None,
            adopted: None,
            notices: Notices::default(),
            game_revision: 0,
            library_revision: 0,
        };
        doubt.into_iter().for_each(|doubt| store.notices.raise(Topic::Current, doubt));
        if let Some(id) = current.map(Current::id) {
            match store.keeping.storage.read(id) {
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
        (store, current, last)
    }

    /// A full disk has its notice, and must not keep the table from opening.
    fn begin_blank(&mut self, start: &Position) -> GameId {
        let id = self.new_name();
        let details = Details { date: self.today(), ..Details::default() };
        self.unsaved = Record::of_game(id, &Game { details, ..Game::new(*start) });
        self.ledger = Ledger::of(&self.unsaved).expect("a position can begin a game");
        drop(self.write(&[]));
        id
    }

    pub fn close(self) -> Keeping {
        self.keeping
    }

    /// The game on the board.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub fn is_stored(&self) -> bool {
        self.unsaved.is_empty()
    }

    pub fn notices(&self) -> &Notices {
        &self.notices
    }

    pub fn dismiss(&mut self, code: &str) {
        self.notices.dismiss(code);
    }

    pub fn game_revision(&self) -> u64 {
        self.game_revision
    }

    pub fn library_revision(&self) -> u64 {
        self.library_revision
    }

    pub fn library_changed(&mut self) {
        self.library_revision += 1;
    }

    pub fn today(&self) -> Option<String> {
        (self.keeping.today)()
    }

    pub fn random(&mut self) -> u64 {
        (self.keeping.random)()
    }

    fn new_name(&mut self) -> GameId {
        GameId(self.random())
    }

    fn take_up(&mut self, id: GameId, ledger: Ledger) {
        if let Some(problem) = ledger.problem() {
            let mend = "The file is kept as it is, and the board sends what is missing if it has it";
            self.notices.raise(Topic::Damaged, format!("in game {id}, {problem}. {mend}"));
        }
        (self.ledger, self.other, self.unsaved) = (ledger, None, Vec::new());
        self.game_changed();
    }

    fn game_changed(&mut self) {
        self.game_revision += 1;
        if self.ledger.game().plies.len() < MAX_ACTIONS || self.ledger.position().is_over() {
            return self.notices.clear(Topic::TooLong);
        }
        let message = format!(
            "this game has reached the limit of {MAX_ACTIONS} actions, and no more can be recorded. To play on, start \
             a new game from its position"
        );
        self.notices.raise(Topic::TooLong, message);
    }

    pub fn read(&self, id: GameId) -> Result<Ledger, Fault> {
        match self.keeping.storage.read(id)? {
            ledger if ledger.state().has_begun() => Ok(ledger),
            _ if id == self.ledger.id() => Ok(self.ledger.clone()),
            _ => Err(not_found(id)),
        }
    }

    /// Makes a stored game the one on the board. One that the players want must be noted first.
    pub fn switch_to(&mut self, current: Current) -> Result<(), Fault> {
        let ledger = self.read(current.id())?;
        if let Current::Wanted(_) = current {
            self.keeping.storage.set_current(current)?;
            self.noted = Some(current);
        }
        if self.is_stored() || current.id() != self.ledger.id() {
            self.take_up(current.id(), ledger);
        }
        self.note_current(current);
        self.library_changed();
        Ok(())
    }

    /// Refuses a sender who has seen other actions than a game has now.
    pub fn check_seen(&mut self, id: GameId, seen: &str) -> Result<(), Fault> {
        if self.ledger_of(id)?.seen() == seen { Ok(()) } else { Err(Refusal::Stale.into()) }
    }

    /// Whether the board brought this game to us.
    pub fn is_adopted(&self, id: GameId) -> bool {
        self.adopted == Some(id)
    }

    /// Notes which game is on the board, unless that has been tried already.
    pub fn note_current(&mut self, current: Current) {
        if self.is_stored()
            && self.noted.replace(current) != Some(current)
            && let Err(why) = self.keeping.storage.set_current(current)
        {
            self.notices.raise(Topic::Disk, format!("cannot note which game is on the board: {why}"));
        }
    }

    /// Whether the game on the board holds nothing but a start position and a date.
    pub fn is_blank(&self) -> bool {
        let undated = Details { date: None, ..self.ledger.details().clone() };
        self.ledger.log().length() == 1 && self.ledger.damage().is_none() && undated == Details::default()
    }

    pub fn discard(&mut self, id: GameId) {
        // One that stays is only a blank line in the library.
        drop(self.keeping.storage.discard(id));
    }

    /// Adds to the journal of the game on the board.
    pub fn write(&mut self, records: &[Record]) -> Result<(), Fault> {
        self.write_to(self.ledger.id(), records)
    }

    fn write_to(&mut self, id: GameId, records: &[Record]) -> Result<(), Fault> {
        let is_on_board = id == self.ledger.id();
        let checked = self.ledger_of(id)?.check(records);
        let whole = [if is_on_board { &self.unsaved[..] } else { &[] }, records].concat();
        let written = checked
            .map_err(|why| Code::Journal.because(format!("the journal cannot take an entry: {why}")))
            .and_then(|()| Ok(self.keeping.storage.append(id, &whole)?));
        self.tell_of(written)?;
        let ledger = self.ledger_of(id)?;
        records.iter().for_each(|record| ledger.apply(record).expect("the records were checked"));
        if is_on_board {
            self.unsaved.clear();
            self.game_changed();
        }
        if !is_on_board || records.iter().any(|record| matches!(record, Record::Note { .. })) {
            self.library_changed();
        }
        Ok(())
    }

    fn tell_of(&mut self, written: Result<(), Fault>) -> Result<(), Fault> {
        match &written {
            Ok(()) => self.notices.clear(Topic::Disk),
            Err(why) => self.disk_failed(why),
        }
        written
    }

    pub fn disk_failed(&mut self, why: impl std::fmt::Display) {
        let message = format!(
            "cannot store the game: {why}. The board keeps it meanwhile, and it is fetched once this is mended. Purging \
             deleted games in the library frees room"
        );
        self.notices.raise(Topic::Disk, message);
    }

    fn ledger_of(&mut self, id: GameId) -> Result<&mut Ledger, Fault> {
        if self.ledger.id() == id {
            return Ok(&mut self.ledger);
        }
        let other = match self.other.take().filter(|(other, _)| *other == id) {
            Some(other) => other,
            None => {
                let read = self.keeping.storage.read(id);
                (id, read.inspect_err(|why| self.notices.raise(Topic::Damaged, format!("game {id}: {why}")))?)
            }
        };
        Ok(&mut self.other.insert(other).1)
    }

    pub fn create(&mut self, game: &Game) -> Result<GameId, Fault> {
        let id = self.new_name();
        let records = Record::of_game(id, game);
        Ledger::default().check(&records).map_err(|why| Code::BadInput.because(why))?;
        self.keeping.storage.append(id, &records)?;
        self.library_changed();
        Ok(id)
    }

    pub fn branch(&mut self, id: GameId, actions: usize) -> Result<GameId, Fault> {
        let game = self.read(id)?.into_game();
        let too_few = || Code::BadInput.because(format!("the game has only {} actions", game.plies.len()));
        let mut branch = game.branch(actions).ok_or_else(too_few)?;
        branch.details.date = self.today();
        self.create(&branch)
    }

    pub fn annotate(&mut self, id: GameId, index: usize, annotation: Annotation) -> Result<(), Fault> {
        let ledger =
            Some(self.ledger_of(id)?).filter(|ledger| ledger.state().has_begun()).ok_or_else(|| not_found(id))?;
        let plies = &ledger.game().plies;
        let too_few = || Code::BadInput.because(format!("the game has only {} actions", plies.len()));
        if matches!(&annotation, Annotation::AddVariation(line) if ledger.game().unplayed_plies() + line.len() > MAX_ACTIONS)
        {
            return Err(Code::BadInput.because(format!("a game's variations have at most {MAX_ACTIONS} actions")));
        }
        let mut ply = plies.get(index).ok_or_else(too_few)?.clone();
        annotation.apply(&mut ply, ledger.state().position_after(index))?;
        self.write_to(id, &[Record::note(index, &ply)])
    }

    pub fn move_to(&mut self, shelf: Shelf, id: GameId) -> Result<(), Fault> {
        if id == self.ledger.id() {
            return Err(Code::OnTheBoard.because("that game is on the board; start or resume another first"));
        }
        if !self.keeping.storage.has(shelf.other(), id) {
            return Err(Code::NotFound.because(format!("there is no game {id} there")));
        }
        self.other = None;
        self.library_changed();
        Ok(self.keeping.storage.move_to(shelf, id)?)
    }

    pub fn purge(&mut self, ids: &[GameId]) -> Result<(), Fault> {
        if let Some(id) = ids.iter().find(|&&id| !self.keeping.storage.has(Shelf::Deleted, id)) {
            return Err(Code::NotFound.because(format!("there is no deleted game {id}")));
        }
        self.library_changed();
        ids.iter().try_for_each(|&id| self.keeping.storage.purge(id))?;
        if !self.is_stored() {
            // If there is still no room, the notice stays.
            drop(self.write(&[]));
        }
        Ok(())
    }

    fn copy_aside(&mut self, id: GameId) -> Result<GameId, Fault> {
        let copy = self.new_name();
        let ledger = self.ledger_of(id)?;
        let (records, details) = (ledger.copy_as(copy), ledger.details().clone());
        self.keeping.storage.append(copy, &records)?;
        self.keeping.storage.set_aside(id, copy).inspect_err(|_| self.discard(copy))?;
        self.other = None;
        self.library_changed();
        // The copy stands in until the board's log has been fetched under the old name.
        if self.ledger.id() == id {
            self.take_up(copy, self.read(copy)?);
        }
        self.keeping.storage.append(id, &[Record::details(details)])?;
        Ok(copy)
    }
}

impl Library for Store {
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
        let details = is_unknown.then(|| Record::details(Details { date: self.today(), ..Details::default() }));
        let records: Vec<Record> = details.into_iter().chain(Record::entries(length, entries)).collect();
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
        self.keeping.storage.was_deleted(game)
    }
}
