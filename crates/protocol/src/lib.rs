//! Internal to rlyeh. What board and host say to each other, and the host's end of that talk.
//!
//! The board orders the actions; the host gives the dice and keeps the record. `docs/protocol.md` is the
//! specification. Nothing here does I/O or reads a clock.
#![no_std]

mod demand;
mod frame;
mod host;
mod light;
mod message;
mod palette;
mod settings;
mod site;

pub use demand::{Demand, Proposal, Reason};
pub use frame::{Decoder, FrameError, MAX_FRAME_BYTES, Outbox};
pub use host::{HostLink, LinkEvent, LinkState, Logs};
pub use light::{Beat, Light, Meaning, Scene, Tint};
pub use message::*;
pub use palette::{Palette, dimmed};
pub use settings::{BadSwitches, Settings};
pub use site::{Site, Sites};

/// The USB identity by which a host finds a board: the pid.codes test identity, and our own product name.
pub mod usb {
    pub const VENDOR_ID: u16 = 0x1209;
    pub const PRODUCT_ID: u16 = 0x0001;
    pub const PRODUCT: &str = "rlyeh board";
}
