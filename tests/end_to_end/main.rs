//! The built program, used as players and scripts use it.

mod commands;
#[cfg(unix)]
mod devices;
mod guests;
mod losses;
mod pairing;
mod program;
mod review;
mod routes;
#[cfg(target_os = "linux")]
mod small_computer;
mod whole_games;
