//! What the page and scripts see, kept apart from the types on the wire. `docs/api.md` describes it as JSON.
//! All that follows from the rules is worked out here, so that the page holds no copy of them.

mod board;
mod game;
mod layout;
mod library;
mod light;
mod live;
mod odds;
mod pairing;
mod study;
#[cfg(test)]
mod typescript;
mod version;

pub use board::{BoardView, SettingsView};
pub use game::{GameView, ReviewView};
pub use layout::{Colours, LayoutView};
pub use library::LibraryView;
pub use light::hex_colour;
pub(crate) use live::LiveParts;
pub use live::{HandView, LinkView, LiveView, other_version};
pub use odds::OddsView;
pub use pairing::{DeviceView, PairingView};
pub use study::StudyView;
