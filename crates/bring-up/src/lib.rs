//! Internal to rlyeh. The guided tests of a trial's rig and of a new board, from raw switch edges to the part at fault.

mod diodes;
mod edges;
mod finding;
mod guide;
mod inspection;
mod lights;
mod part;
mod report;
mod step;
mod stories;
mod switches;
mod tile;
mod trial;

pub use finding::{Cause, Finding};
pub use guide::{BringUp, Subject};
pub use report::{Report, Verdict};
pub use step::{Request, Sight, Task};
pub use tile::Tile;
