//! Writes each game's sensor trace. It is no part of the journal, and a failure to write it stops nothing.

use rlyeh_library::{FileKind, Library};
use rlyeh_log::GameId;
use rlyeh_notation::{MAX_TRACE_BYTES, TRACE_VERSION, Trace, TraceEvent};
use rlyeh_protocol::Traced;
use rlyeh_rules::Position;
use rlyeh_table::TraceNews;

/// The gap that stands for any time in which the board was not heard.
const GAP_MILLIS: u64 = 1000;
/// Room for the longest line, which resumes the longest game.
const LONGEST_LINE_BYTES: u64 = 100_000;

struct OpenTrace {
    game: GameId,
    bytes: u64,
    /// The time in it at which the table took it up.
    since: u64,
}

pub struct TraceWriter {
    library: Library,
    open: Option<OpenTrace>,
}

impl TraceWriter {
    pub fn new(library: Library) -> Self {
        Self { library, open: None }
    }

    pub fn take(&mut self, news: TraceNews) {
        match news {
            TraceNews::Attach { game, start, actions } => {
                self.open = self.open_trace(game, &start);
                if !actions.is_empty() || self.open.as_ref().is_some_and(|open| open.since > GAP_MILLIS) {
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

    /// Goes on after the last whole line.
    fn open_trace(&self, game: GameId, start: &Position) -> Option<OpenTrace> {
        let header = Trace { start: *start, events: Vec::new() }.to_string();
        let stored = self.library.storage().file(game, FileKind::Trace).ok()?.unwrap_or_default();
        let (whole, text) = match stored.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1) {
            whole if whole < header.len() => (0, header),
            // An earlier release may have begun it.
            whole => (whole, format!("version {TRACE_VERSION}\n")),
        };
        let lines = String::from_utf8_lossy(&stored[..whole]);
        let last_time: u64 = lines.lines().rev().find_map(|line| line.split(' ').next()?.parse().ok()).unwrap_or(0);
        let open = OpenTrace { game, bytes: (whole + text.len()) as u64, since: last_time + GAP_MILLIS };
        self.library.storage().write_trace(game, whole as u64, &text).then_some(open)
    }

    fn write(&mut self, millis: u64, event: &TraceEvent) {
        self.open.take_if(|open| {
            let (line, keep) = (format!("{} {event}\n", open.since + millis), open.bytes);
            open.bytes += line.len() as u64;
            keep + LONGEST_LINE_BYTES >= MAX_TRACE_BYTES as u64
                || !self.library.storage().write_trace(open.game, keep, &line)
        });
    }
}
