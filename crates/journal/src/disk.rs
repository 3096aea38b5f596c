//! Writes that a full disk or a pulled plug cannot leave half done.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Makes the folder's list of files durable. Only Unix can, and only Unix needs to.
pub(crate) fn sync_parent(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Readers {
    Anybody,
    OnlyOwner,
}

pub(crate) fn write_synced(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let mut options = File::options();
    if readers == Readers::OnlyOwner {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut file = options.write(true).create(true).truncate(true).open(path)?;
    file.write_all(bytes).and_then(|()| file.sync_all())
}

/// Writes a file whole, or not at all.
pub(crate) fn replace(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let draft = path.with_added_extension("new");
    let written = write_synced(&draft, bytes, readers).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| drop(fs::remove_file(&draft))).and_then(|()| sync_parent(path))
}

/// Adds whole lines to a file of `length` bytes, after closing any torn line. If that fails, they are taken off again.
pub(crate) fn append_lines(path: &Path, length: u64, lines: &str) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut last = [0];
    file.seek(SeekFrom::Start(length.saturating_sub(1)))?;
    file.read_exact(&mut last)?;
    let text = [if last == *b"\n" { "" } else { "\n" }, lines].concat();
    file.write_all(text.as_bytes()).and_then(|()| file.sync_data()).inspect_err(|_| drop(file.set_len(length)))
}

/// A file that begins with a line such as `rlyeh-current 1`.
#[derive(Debug, PartialEq, Eq)]
pub enum SmallFile {
    Sound {
        version: u32,
        /// What follows the first line.
        body: String,
    },
    Missing,
    Damaged,
    /// A later release wrote it, so it must be left alone.
    Newer(u32),
}

/// Reads a file whose first line is `rlyeh-`, its own name, and a version up to `newest`.
pub fn read_small_file(path: &Path, newest: u32) -> SmallFile {
    let text = match fs::read(path) {
        Ok(bytes) => rlyeh_notation::decode_text(&bytes),
        Err(why) if why.kind() == io::ErrorKind::NotFound => return SmallFile::Missing,
        Err(_) => return SmallFile::Damaged,
    };
    let (header, body) = text.split_once('\n').unwrap_or((&text, ""));
    let magic = format!("rlyeh-{} ", path.file_name().unwrap_or_default().display());
    match header.trim().strip_prefix(&magic).and_then(|version| version.parse().ok()) {
        Some(version) if version > newest => SmallFile::Newer(version),
        Some(version @ 1..) => SmallFile::Sound { version, body: body.to_owned() },
        _ => SmallFile::Damaged,
    }
}
