//! Writes each game's sensor trace. It is no part of the journal, so it is not synced, and a failure to write it
//! stops nothing.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use rlyeh_journal::Folder;
use rlyeh_library::FileKind;
use rlyeh_notation::{MAX_TRACE_BYTES, TRACE_VERSION, Trace, TraceEvent};
use rlyeh_protocol::Traced;
use rlyeh_table::TraceNews;

/// The gap that stands for any time in which the board was not heard.
const GAP_MILLIS: u64 = 1000;
/// Room for the longest line, which resumes the longest game.
const LONGEST_LINE_BYTES: u64 = 100_000;

pub(crate) struct TraceFile {
    folder: Folder,
    /// The file, and the time in it at which the table took the trace up.
    open: Option<(File, u64)>,
}

/// Opens a trace to add to, without any torn last line, and gives the time of its last event.
fn open(path: &Path, header: &str) -> io::Result<(File, u64)> {
    let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    let whole = if whole < header.len() { 0 } else { whole };
    file.set_len(whole as u64)?;
    file.seek(io::SeekFrom::End(0))?;
    if whole == 0 {
        file.write_all(header.as_bytes()).inspect_err(|_| drop(std::fs::remove_file(path)))?;
    } else {
        // An earlier release may have begun it.
        writeln!(file, "version {TRACE_VERSION}")?;
    }
    let last_time =
        String::from_utf8_lossy(&bytes[..whole]).lines().rev().find_map(|line| line.split(' ').next()?.parse().ok());
    Ok((file, last_time.unwrap_or(0)))
}

impl TraceFile {
    pub fn new(folder: Folder) -> Self {
        Self { folder, open: None }
    }

    pub fn take(&mut self, news: TraceNews) {
        match news {
            TraceNews::Attach { game, start, actions } => {
                let header = Trace { start: *start, events: Vec::new() }.to_string();
                let opened = open(&self.folder.path(game, FileKind::Trace), &header).ok();
                self.open = opened.map(|(file, last_time)| (file, last_time + GAP_MILLIS));
                if !actions.is_empty() || self.open.as_ref().is_some_and(|&(_, since)| since > GAP_MILLIS) {
                    self.write(0, &TraceEvent::Resume(actions));
                }
            }
            TraceNews::Heard { millis, event: Traced::Switch { site, closed } } => {
                self.write(millis, &TraceEvent::Switch { site, closed });
            }
            TraceNews::Heard { millis, event: Traced::Op(op) } => self.write(millis, &TraceEvent::Request(op)),
            TraceNews::Required { millis, action } => self.write(millis, &TraceEvent::Require(action)),
        }
    }

    fn write(&mut self, millis: u64, event: &TraceEvent) {
        self.open.take_if(|(file, since)| {
            let has_room = file.stream_position().is_ok_and(|size| size + LONGEST_LINE_BYTES < MAX_TRACE_BYTES as u64);
            !has_room || file.write_all(format!("{} {event}\n", *since + millis).as_bytes()).is_err()
        });
    }
}
