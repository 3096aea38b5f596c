//! Keeps the journals' times in the order of their writing, which is the order in which games are listed.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

const STEP: Duration = Duration::from_millis(1);

/// A Pi has no clock battery. Without a network, it can wake at an earlier time than that of its last game.
#[derive(Clone, Debug, Default)]
pub(crate) struct WriteOrder {
    latest: Arc<Mutex<Option<SystemTime>>>,
}

impl WriteOrder {
    /// Makes a file that was just written the latest. `latest_on_disk` is asked only once.
    pub fn note(&self, path: &Path, latest_on_disk: impl FnOnce() -> SystemTime) -> io::Result<()> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (latest, written) = (latest.get_or_insert_with(latest_on_disk), path.metadata()?.modified()?);
        if written >= *latest {
            *latest = written;
            return Ok(());
        }
        *latest += STEP;
        File::options().write(true).open(path)?.set_modified(*latest)
    }
}
