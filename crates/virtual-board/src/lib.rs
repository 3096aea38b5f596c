//! Internal to rlyeh. The board's own code on simulated pins, LEDs and flash, and sensor traces to play on it.

mod defect;
mod explanation;
mod flash;
mod memory_library;
mod pins;
mod replay;
mod steps;
mod virtual_board;

pub use defect::Defect;
pub use explanation::explained_replay;
pub use flash::SimulatedFlash;
pub use memory_library::MemoryLibrary;
pub use replay::{ReplayError, Rig, Session, replay};
pub use rlyeh_notation::{MAX_TRACE_BYTES, Trace, TraceError, TraceEvent};
pub use steps::{Steps, tidy_changes};
pub use virtual_board::VirtualBoard;
