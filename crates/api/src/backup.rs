//! Every game in one PGN file, which an import restores. A large one is marked off in parts that each fit an import.

use rlyeh_library::{Library, Shelf};
use rlyeh_notation::{Story, write_pgn};
use rlyeh_wording::{Fault, fault};

use crate::reader::Reader;

/// A line that PGN's readers pass over.
const PART: &str = "% rlyeh-backup 1\n";
const PART_WEIGHT: usize = 2_000_000;

/// An import has limits on games and variations too, which a part of this weight stays within.
fn weight(pgn: &str) -> usize {
    pgn.len() + 20 * pgn.matches('(').count()
}

pub(crate) fn write(library: &Library, reader: &dyn Reader) -> Result<Vec<u8>, Fault> {
    let (mut file, mut part_weight) = (PART.to_owned(), 0);
    // The oldest go first, so that restored games are listed as they were.
    for listed in library.storage().list(Shelf::Games)?.into_iter().rev() {
        if reader.has_gone() {
            return Err(fault!(Failed, "refused.work-failed"));
        }
        let pgn = match library.open(listed.id) {
            Ok(ledger) if ledger.game().plies.is_empty() && ledger.problem().is_none() => continue,
            Ok(ledger) => write_pgn(&Story::of(&ledger.into_game()).expect("a ledger holds only legal actions")),
            Err(why) => format!("% game {} cannot be read: {why}\n", listed.id),
        };
        let weight = weight(&pgn);
        if part_weight > 0 && part_weight + weight > PART_WEIGHT {
            (file, part_weight) = (file + PART, 0);
        }
        part_weight += weight;
        file = file + &pgn + "\n";
    }
    Ok(file.into())
}
