//! How long each journal was when it was last written. Only this shows that one has been cut at a line's end.
//!
//! A length is noted after its journal is synced, so it is never too great, and need not be synced itself.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use rlyeh_log::GameId;

const HEADER: &str = "rlyeh-length 1\n";

#[derive(Clone, Debug)]
pub(crate) struct Lengths(pub PathBuf);

/// How much a journal of this length has lost. Its last line end alone is no loss.
pub(crate) fn lost(noted: Option<u64>, length: u64) -> Option<u64> {
    noted?.checked_sub(length).filter(|&lost| lost > 1)
}

impl Lengths {
    pub fn of(&self, id: GameId) -> Option<u64> {
        fs::read_to_string(self.0.join(id.to_string())).ok()?.strip_prefix(HEADER)?.strip_suffix('\n')?.parse().ok()
    }

    /// It is written in place and at one width, so a pulled plug leaves the old length or the new.
    pub fn note(&self, id: GameId, length: u64) {
        let write = || -> io::Result<()> {
            fs::create_dir_all(&self.0)?;
            let mut file =
                File::options().write(true).create(true).truncate(false).open(self.0.join(id.to_string()))?;
            file.write_all(format!("{HEADER}{length:012}\n").as_bytes())
        };
        // The game is stored all the same, and the next write tries again.
        drop(write());
    }

    pub fn forget(&self, id: GameId) {
        drop(fs::remove_file(self.0.join(id.to_string())));
    }
}
