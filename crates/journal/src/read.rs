//! From a file's bytes to its games.

use std::collections::BTreeMap;

use rlyeh_game::{Damage, Game, Ledger, Record};
use rlyeh_log::{Entry, Head};
use rlyeh_wording::{Message, message};

use crate::bridge::{LOOK_AHEAD, lost_entry};
use crate::line::{Line, MAGIC, NEWEST_VERSION, checked};
use crate::scan::Scan;

/// Each try reads the rest of the file.
const MOST_GAPS_TRIED: usize = 8;

/// Reads every line that can be saved. The ledger says what could not be.
pub fn read_journal(bytes: &[u8]) -> Result<Ledger, Message> {
    let (mut ledger, mut scan) = (Ledger::default(), Scan::new(bytes));
    let (mut rebuilt_entries, mut gaps) = (0, 0);
    // A checksum of each entry that has not been played, by its number.
    let mut stranded = BTreeMap::new();
    let (mut is_cut_off, mut written_in) = (false, NEWEST_VERSION);
    while let Some(line) = scan.next() {
        let record = match line {
            Line::Header { version: version @ 1..=NEWEST_VERSION } => {
                written_in = version;
                continue;
            }
            Line::Header { version } => return Err(message!("journal.newer", version = version)),
            Line::Record(record) => record,
        };
        let Record::Entry { index, entry } = &record else {
            // A time that follows a stranded move is not that of the last move that could be played.
            let is_misplaced =
                is_cut_off && matches!(record, Record::Clocks(_) | Record::Ran(_) | Record::Timed(_) | Record::Set(_));
            if !is_misplaced {
                ledger.apply(&record).expect("only an entry can be refused");
            }
            continue;
        };
        let length = ledger.log().length();
        if length > 0 && *index == length + 1 && gaps < MOST_GAPS_TRIED {
            gaps += 1;
            if let Some(lost) =
                entries_after_gap(length, entry, scan.clone()).and_then(|later| lost_entry(&ledger, &later, written_in))
            {
                rebuilt_entries +=
                    usize::from(ledger.apply(&Record::Entry { index: length, entry: lost.into() }).is_ok());
            }
        }
        let (length, sum) = (ledger.log().length(), Head::empty(rlyeh_log::GameId(0)).after(entry).hash);
        if *index == length && ledger.apply(&record).is_ok() {
            is_cut_off = false;
            if stranded.get(index) == Some(&sum) {
                stranded.remove(index);
            }
        } else if *index >= length {
            is_cut_off = true;
            stranded.insert(*index, sum);
        }
    }
    ledger.note_damage(Damage {
        repaired_lines: scan.repaired_lines(),
        unreadable_bytes: scan.unreadable_bytes(),
        rebuilt_entries,
        stranded_entries: stranded.len(),
        ..ledger.damage()
    });
    Ok(ledger)
}

/// The unbroken run of entries that begins with `first`, unless the missing one was written again further on.
fn entries_after_gap(missing: u32, first: &Entry, rest: Scan) -> Option<Vec<Entry>> {
    let mut run = vec![first.clone()];
    for line in rest {
        match line {
            Line::Record(Record::Entry { index, .. }) if index == missing => return None,
            Line::Record(Record::Entry { index, entry }) if run.len() < LOOK_AHEAD => {
                run.extend((index == missing + 1 + run.len() as u32).then_some(*entry));
            }
            _ => {}
        }
    }
    Some(run)
}

#[derive(Debug, PartialEq, Eq)]
pub struct FileGames {
    pub games: Vec<Game>,
    /// What a damaged journal has lost.
    pub warning: Option<String>,
}

/// Whether these are a journal's bytes, even if its beginning is damaged.
fn is_journal(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(MAGIC.as_bytes())
        || bytes.split(|&byte| byte == b'\n').take(100).any(|line| checked(line).is_some())
}

/// The games in a journal, a PGN file, an action list or JSON, told apart by content.
pub fn read_any(bytes: &[u8]) -> Result<FileGames, Message> {
    // Decoding tidies spaces and guesses at stray bytes, which would break the checksums of sound lines.
    let ledger = if is_journal(bytes) {
        read_journal(bytes)?
    } else if let Some(text) = Some(rlyeh_notation::decode_text(bytes)).filter(|text| is_journal(text.as_bytes())) {
        read_journal(text.as_bytes())?
    } else {
        let blank = "the file is empty, which is a four-player game with no action";
        let warning = bytes.trim_ascii().is_empty().then(|| blank.to_owned());
        return Ok(FileGames { games: rlyeh_notation::read_games(bytes)?, warning });
    };
    if !ledger.state().has_begun() {
        return Err(message!("journal.no-beginning"));
    }
    Ok(FileGames { warning: ledger.problem(), games: vec![ledger.into_game()] })
}
