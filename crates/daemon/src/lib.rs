//! Internal to rlyeh. Runs a host in real time: serial port, GPIO, camera, HTTP and the web page.

mod camera;
mod firmware;
#[cfg(target_os = "linux")]
mod gpio;
mod host_thread;
mod http;
mod invitation;
mod own_commands;
#[cfg(target_os = "linux")]
mod panel;
mod public_address;
mod publisher;
mod serial;
mod serve;
mod settings;
mod signals;
mod supplies;
mod thinker;
mod tokens;
#[cfg(unix)]
mod virtual_port;

pub use camera::capture_one_frame;
#[cfg(target_os = "linux")]
pub use gpio::probe_gpio;
pub use invitation::qr_text;
pub use own_commands::local_token;
pub use serial::{find_boards, open_port};
pub use serve::{BoardSource, Daemon, ServeOptions};
pub use settings::{DEFAULT_PORT, Settings};
pub use supplies::{dice_cup, library};
