//! What the page and scripts see, kept apart from the types on the wire. `docs/api.md` describes it as JSON.
//! All that follows from the rules is worked out here, so that the page holds no copy of them.

mod board;
mod demand;
mod game;
mod guest;
mod light;
mod live;
mod odds;
mod proposal;
mod study;
mod version;

pub use board::{BoardView, SettingsView};
pub use game::{GameView, ReviewView, turn_letter};
pub use guest::{GuestView, SeatView};
pub use light::{LightView, hex_colour};
pub(crate) use live::ClocksView;
pub use live::{LinkView, TableView, other_version};
pub use odds::OddsView;
pub use study::StudyView;
pub use version::VERSION;
