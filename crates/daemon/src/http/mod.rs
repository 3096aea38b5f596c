//! HTTP: connections, who is calling, and the routes that need this computer's threads or devices.

mod app;
mod camera;
mod connections;
mod dice;
mod entrance;
mod guard;
pub(crate) mod guest_port;
mod invitations;
mod pairing;
mod platform;
mod watching;
mod work;

pub(crate) use app::App;
pub(crate) use connections::{listen, serve};
pub(crate) use entrance::Entrance;
pub(crate) use guard::Guard;
pub(crate) use platform::router;
