//! The data folder: a journal and a trace for each game, the deleted games, and which game is on the board.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use rlyeh_game::{Game, Ledger, Record};
use rlyeh_library::{Current, FileKind, Listed, Shelf, Storage};
use rlyeh_log::GameId;
use rlyeh_wording::{Code, Fault, fault};

use crate::current;
use crate::disk::{self, Readers, SmallFile, read_small_file, sync_parent};
use crate::error::at;
use crate::lengths::{Lengths, lost};
use crate::line::{write_journal, write_lines};
use crate::read::read_journal;
use crate::staging::{self, Staging};
use crate::write_order::WriteOrder;

const CATALOGUE: &str = "catalogue";
const VIRTUAL_BOARD: &str = "virtual-board";
/// Days of play with clocks running stay far below this.
pub const MAX_JOURNAL_BYTES: u64 = 32 << 20;
/// The end of a journal is kept for moves and rolls, so that no clock can stop a game.
const RESERVED_BYTES: u64 = 1 << 20;
/// A journal begins with no more, and takes comments only up to here. A small computer can still export that.
const MAX_TEXT_BYTES: u64 = 9 << 20;

/// While this lives, no other daemon can use the folder. The system lets go if the process dies.
pub struct FolderLock {
    _file: Option<File>,
    /// Why nothing can be written now, if that is so.
    pub trouble: Option<Fault>,
}

#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    order: WriteOrder,
    lengths: Lengths,
}

fn is_full_or_read_only(why: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(why.kind(), StorageFull | QuotaExceeded | FileTooLarge | ReadOnlyFilesystem | PermissionDenied)
}

/// The size up to which a journal takes a record.
fn limit_for(record: &Record) -> u64 {
    match record {
        Record::Entry { .. } | Record::Rolled { .. } => MAX_JOURNAL_BYTES,
        Record::Note { .. } => MAX_TEXT_BYTES,
        _ => MAX_JOURNAL_BYTES - RESERVED_BYTES,
    }
}

fn full(limit: u64) -> Fault {
    fault!(Journal, "journal.full", mib = limit >> 20)
}

fn new_journal(records: &[Record]) -> Result<String, Fault> {
    Some(write_journal(records)).filter(|text| text.len() as u64 <= MAX_TEXT_BYTES).ok_or_else(|| full(MAX_TEXT_BYTES))
}

impl Folder {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        let root = root.into();
        Self { lengths: Lengths(root.join("lengths")), root, order: WriteOrder::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Makes the folder if need be, and takes it for this process. One that is full or read-only can still be read.
    pub fn lock(&self) -> Result<FolderLock, Fault> {
        let path = self.root.join("lock");
        let made = self.make_shelves().and_then(|()| File::options().append(true).create(true).open(&path));
        let (file, trouble) = match made {
            Ok(file) => (Some(file), None),
            Err(why) if is_full_or_read_only(&why) => (File::open(&path).ok(), Some(why)),
            Err(why) => return Err(at(&self.root)(why)),
        };
        match file.as_ref().map_or(Ok(()), File::try_lock) {
            Ok(()) => {}
            Err(fs::TryLockError::WouldBlock) => {
                return Err(fault!(Journal, "journal.locked", path = self.root.display().to_string()));
            }
            Err(fs::TryLockError::Error(why)) => return Err(at(&path)(why)),
        }
        let trouble =
            trouble.or_else(|| staging::recover(&self.root, &self.shelf(Shelf::Games)).and(self.try_writing()).err());
        Ok(FolderLock { _file: file, trouble: trouble.map(at(&self.root)) })
    }

    fn journal_length(&self, id: GameId) -> Option<u64> {
        Some(self.journal_path(Shelf::Games, id).metadata().ok()?.len())
    }

    /// If this fails, the game is still stored, and only its place in the list is in doubt.
    fn note_written(&self, id: GameId) {
        self.journal_length(id).into_iter().for_each(|length| self.lengths.note(id, length));
        let latest = || self.list(Shelf::Games).ok()?.first().map(|game| game.modified);
        drop(self.order.note(&self.journal_path(Shelf::Games, id), || UNIX_EPOCH + latest().unwrap_or_default()));
    }

    fn try_writing(&self) -> io::Result<()> {
        let path = self.shelf(Shelf::Games).join("probe");
        let written = fs::write(&path, [0]);
        written.and(fs::remove_file(&path))
    }

    fn make_shelves(&self) -> io::Result<()> {
        let mut missing = [Shelf::Games, Shelf::Deleted].map(|it| self.shelf(it)).into_iter().filter(|it| !it.is_dir());
        missing.try_for_each(|path| fs::create_dir_all(&path).and_then(|()| sync_parent(&path)))
    }

    fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.root.join(if shelf == Shelf::Games { "games" } else { "deleted" })
    }

    pub fn journal_path(&self, shelf: Shelf, id: GameId) -> PathBuf {
        self.shelf(shelf).join(format!("{id}.journal"))
    }

    /// A deleted game's trace and analysis stay here until it is purged.
    pub fn path(&self, id: GameId, kind: FileKind) -> PathBuf {
        self.shelf(Shelf::Games).join(format!("{id}.{}", kind.name()))
    }

    /// An empty file, which keeps the board's flash from bringing the game back.
    fn purged_path(&self, id: GameId) -> PathBuf {
        self.shelf(Shelf::Deleted).join(format!("{id}.purged"))
    }

    fn small_file(&self, name: &str) -> Option<String> {
        if let SmallFile::Sound { body, .. } = read_small_file(&self.root.join(name), 1) { Some(body) } else { None }
    }

    fn replace_unless_newer(&self, name: &str, body: &str) -> Result<(), Fault> {
        match read_small_file(&self.root.join(name), 1) {
            SmallFile::Newer(_) => Ok(()),
            _ => self.write_small_file(name, 1, body),
        }
    }

    /// Writes a [`SmallFile`] whole, or not at all. Only its owner can read it.
    pub fn write_small_file(&self, name: &str, version: u32, body: &str) -> Result<(), Fault> {
        let (path, text) = (self.root.join(name), format!("rlyeh-{name} {version}\n{body}"));
        disk::replace(&path, text.as_bytes(), Readers::OnlyOwner).map_err(at(&path))
    }
}

impl Storage for Folder {
    fn read(&self, shelf: Shelf, id: GameId) -> Result<Ledger, Fault> {
        // The length is read first, since the journal may grow meanwhile.
        let (path, mut bytes, noted) = (self.journal_path(shelf, id), Vec::new(), self.lengths.of(id));
        match File::open(&path) {
            Ok(file) => drop(file.take(MAX_JOURNAL_BYTES + 1).read_to_end(&mut bytes).map_err(at(&path))?),
            Err(why) if why.kind() == ErrorKind::NotFound => {}
            Err(why) => return Err(at(&path)(why)),
        }
        if bytes.len() as u64 > MAX_JOURNAL_BYTES {
            let path = path.display().to_string();
            return Err(fault!(Journal, "journal.too-large", path = path, mib = MAX_JOURNAL_BYTES >> 20));
        }
        let mut ledger = read_journal(&bytes).map_err(|why| Code::Journal.because(why))?;
        if let Some(lost) = lost(noted, bytes.len() as u64).filter(|_| path.exists()) {
            ledger.apply(&Record::Cut(lost)).expect("only an entry can be refused");
        }
        Ok(ledger)
    }

    fn append(&self, id: GameId, records: &[Record]) -> Result<(), Fault> {
        let path = self.journal_path(Shelf::Games, id);
        let length = match path.metadata() {
            Err(why) if why.kind() == ErrorKind::NotFound => 0,
            metadata => metadata.map_err(at(&path))?.len(),
        };
        let noted = self.lengths.of(id);
        let cut = lost(noted, length).filter(|_| path.exists()).map(Record::Cut);
        let records = &[cut.as_slice(), records].concat();
        if length == 0 {
            let text = new_journal(records)?;
            let written = self.make_shelves().and_then(|()| disk::replace(&path, text.as_bytes(), Readers::Anybody));
            return written.map(|()| self.note_written(id)).map_err(at(&path));
        }
        // An earlier release noted no length. A header tells it that it cannot read on.
        let lines = if noted.is_some() { write_lines(records) } else { write_journal(records) };
        let limit = records.iter().map(limit_for).max().unwrap_or(MAX_JOURNAL_BYTES);
        if length + 1 + lines.len() as u64 > limit {
            return Err(full(limit));
        }
        disk::append_lines(&path, length, &lines).map(|()| self.note_written(id)).map_err(at(&path))
    }

    /// It is all or none even if the process is killed.
    fn import(&self, games: &[(GameId, &Game)]) -> Result<(), Fault> {
        let Some(&(GameId(name), _)) = games.first() else { return Ok(()) };
        let staging = self.make_shelves().and_then(|()| Staging::begin(&self.root, name)).map_err(at(&self.root))?;
        for &(id, game) in games {
            staging.add(&format!("{id}.journal"), &new_journal(&Record::of_game(id, game))?).map_err(at(&self.root))?;
        }
        staging.commit(&self.shelf(Shelf::Games)).map_err(at(&self.root))?;
        games.iter().for_each(|&(id, _)| self.note_written(id));
        Ok(())
    }

    fn list(&self, shelf: Shelf) -> Result<Vec<Listed>, Fault> {
        let path = self.shelf(shelf);
        let files = match fs::read_dir(&path) {
            Err(why) if why.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            files => files.map_err(at(&path))?,
        };
        let describe = |file: fs::DirEntry| {
            let id = file.file_name().to_str()?.strip_suffix(".journal")?.parse().ok()?;
            let metadata = file.metadata().ok()?;
            let modified = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
            Some(Listed { id, modified, bytes: metadata.len() })
        };
        let mut games: Vec<_> = files.flatten().filter_map(describe).collect();
        games.sort_by_key(|file| std::cmp::Reverse((file.modified, file.id)));
        Ok(games)
    }

    fn set_aside(&self, id: GameId, copy: GameId) -> Result<(), Fault> {
        let path = self.journal_path(Shelf::Games, id);
        fs::rename(&path, path.with_extension(format!("before-{copy}")))
            .map(|()| self.lengths.forget(id))
            .map_err(at(&path))
    }

    fn discard(&self, id: GameId) -> Result<(), Fault> {
        let path = self.journal_path(Shelf::Games, id);
        fs::remove_file(&path).map(|()| self.lengths.forget(id)).map_err(at(&path))
    }

    fn is_whole(&self, id: GameId) -> bool {
        self.journal_length(id).is_some_and(|length| lost(self.lengths.of(id), length).is_none())
    }

    fn has(&self, shelf: Shelf, id: GameId) -> bool {
        self.journal_path(shelf, id).exists()
    }

    /// It never replaces a file there.
    fn move_to(&self, shelf: Shelf, id: GameId) -> Result<(), Fault> {
        let (from, to) = (self.journal_path(shelf.other(), id), self.journal_path(shelf, id));
        if to.exists() {
            return Err(at(&to)(ErrorKind::AlreadyExists.into()));
        }
        let moved = self.make_shelves().and_then(|()| fs::rename(&from, &to)).and_then(|()| sync_parent(&to));
        moved.map_err(at(&from))
    }

    /// It needs no room.
    fn purge(&self, id: GameId) -> Result<(), Fault> {
        let (path, purged) = (self.journal_path(Shelf::Deleted, id), self.purged_path(id));
        fs::rename(&path, &purged).and_then(|()| File::create(&purged)).map_err(at(&path))?;
        self.lengths.forget(id);
        [FileKind::Trace, FileKind::Analysis].map(|kind| self.path(id, kind)).iter().try_for_each(|path| {
            match fs::remove_file(path) {
                Err(why) if why.kind() != ErrorKind::NotFound => Err(at(path)(why)),
                _ => Ok(()),
            }
        })
    }

    fn was_deleted(&self, id: GameId) -> bool {
        self.has(Shelf::Deleted, id) || self.purged_path(id).exists()
    }

    /// If the file cannot say, it is the game that was written last.
    fn current(&self) -> (Option<Current>, Option<String>) {
        let cause = match read_small_file(&self.root.join(current::FILE), 1) {
            SmallFile::Sound { body, .. } => match current::read(&body) {
                Some(current) if self.has(Shelf::Games, current.id()) => return (Some(current), None),
                Some(current) => format!("names game {}, whose journal is gone", current.id()),
                None => "is damaged".to_owned(),
            },
            SmallFile::Damaged => "is damaged".to_owned(),
            SmallFile::Missing if self.list(Shelf::Games).is_ok_and(|games| games.is_empty()) => return (None, None),
            SmallFile::Missing => "is lost".to_owned(),
            SmallFile::Newer(version) => format!("is of version {version}, from a later release, and is left alone"),
        };
        let newest = self.list(Shelf::Games).unwrap_or_default().into_iter().find(|file| file.bytes > 0);
        let told = format!(
            "the file `current`, which says which game is on the board, {cause}. If this is not your game, resume \
             yours from the library"
        );
        (newest.map(|file| Current::Loaded(file.id)), Some(told))
    }

    fn set_current(&self, current: Current) -> Result<(), Fault> {
        self.replace_unless_newer(current::FILE, &current::write(current))
    }

    fn file(&self, id: GameId, kind: FileKind) -> Result<Option<Vec<u8>>, Fault> {
        let path = self.path(id, kind);
        match fs::read(&path) {
            Err(why) if why.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(at(&path)),
        }
    }

    fn file_size(&self, id: GameId, kind: FileKind) -> Option<u64> {
        Some(self.path(id, kind).metadata().ok()?.len())
    }

    fn write_trace(&self, id: GameId, keep: u64, text: &str) -> bool {
        let path = self.path(id, FileKind::Trace);
        let write = |mut file: File| {
            match file.metadata()?.len() {
                length if length < keep => Err(ErrorKind::UnexpectedEof.into()),
                length if length > keep => file.set_len(keep),
                _ => Ok(()),
            }
            .and_then(|()| file.seek(io::SeekFrom::End(0)))
            .and_then(|_| file.write_all(text.as_bytes()))
        };
        let is_written =
            File::options().write(true).create(keep == 0).truncate(false).open(&path).and_then(write).is_ok();
        if !is_written && keep == 0 {
            drop(fs::remove_file(path));
        }
        is_written
    }

    fn keep_analysis(&self, id: GameId, json: &str) {
        drop(fs::write(self.path(id, FileKind::Analysis), json));
    }

    fn keep_virtual_board(&self, text: &str) -> Result<(), Fault> {
        self.replace_unless_newer(VIRTUAL_BOARD, text)
    }

    fn virtual_board(&self) -> Option<String> {
        self.small_file(VIRTUAL_BOARD)
    }

    fn keep_catalogue(&self, text: &str) {
        drop(self.replace_unless_newer(CATALOGUE, text));
    }

    fn catalogue(&self) -> Option<String> {
        self.small_file(CATALOGUE)
    }
}
