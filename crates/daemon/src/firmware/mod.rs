//! Updates the board's firmware through the Pico's boot drive.

mod drive;
mod image;
mod update;
mod updater;

pub(crate) use updater::Updater;
