//! Internal to rlyeh. The stored games: list, search, open, import, annotate, branch, delete and purge.
//!
//! A [`Library`] does no I/O of its own, and works over any [`Storage`]: a folder, a browser's, or memory.

mod annotation;
mod catalogue;
mod digest;
mod library;
mod memory;
mod mending;
mod search;
mod storage;
mod summary;
mod view;

pub use annotation::{Annotation, Variation};
pub use digest::digest;
pub use library::{Edit, Edited, Library};
pub use memory::MemoryStorage;
pub use search::{Search, without_accents};
pub use storage::{Current, FileKind, Listed, Shelf, Storage};
pub use summary::Summary;
pub use view::LibraryView;
