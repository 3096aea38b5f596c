//! Internal to rlyeh. The games on the host's disk.
//!
//! A journal is only ever appended to: not even a damaged line is taken out. `docs/formats.md` describes the files.

mod bridge;
mod current;
mod disk;
mod error;
mod folder;
mod lengths;
mod line;
mod read;
mod scan;
mod staging;
mod write_order;

pub use disk::{SmallFile, read_small_file};
pub use folder::{Folder, FolderLock, MAX_JOURNAL_BYTES};
pub use line::{write_journal, write_lines};
pub use read::{FileGames, read_any, read_journal};
