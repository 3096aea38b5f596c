//! Internal to rlyeh. Runs a host inside a browser, and answers the page as the daemon would.
//!
//! The page's own thread keeps the games. Workers load the same module, and do the slow jobs.
#![cfg(target_family = "wasm")]

mod browser;
mod driver;
mod platform;
mod port;
mod storage;
mod worker;
