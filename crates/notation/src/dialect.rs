//! How a file says that it is ours.

pub const VARIANT: &str = "R'Lyeh";
/// Of PGN and of JSON.
pub const NEWEST_VERSION: u32 = 2;
