//! The host against the board's real code, in virtual time.

mod accidents;
mod board;
mod bring_up;
mod clocks;
#[path = "../common/mod.rs"]
mod common;
mod computers;
mod demands;
mod dice;
mod draws;
mod guests;
mod hands;
mod pairing;
mod storage;
mod tables;
mod takebacks;
mod traces;
mod travels;
