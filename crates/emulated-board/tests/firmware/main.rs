//! The firmware on the emulated chip. These need Node.js and the Pico's toolchain, so `firmware/test` runs them.

#[cfg(unix)]
mod daemon;
mod faults;
mod measurements;
mod nights;
#[cfg(unix)]
mod room;
mod table;
mod traces;
