//! An update of the board's firmware, whoever writes the image to the Pico's drive: the daemon, or a person.

mod by_hand;
mod progress;

pub use by_hand::UpdateByHand;
pub use progress::{Cause, Failure, PATIENCE, Progress, check_hello};
