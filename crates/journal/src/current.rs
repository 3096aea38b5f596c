//! The file that says which game is on the board.

use rlyeh_library::Current;

pub(crate) const FILE: &str = "current";

pub(crate) fn write(current: Current) -> String {
    match current {
        Current::Wanted(id) => format!("{id}\nwanted\n"),
        Current::Loaded(id) => format!("{id}\nloaded\n"),
    }
}

pub(crate) fn read(body: &str) -> Option<Current> {
    match body.split_whitespace().collect::<Vec<_>>()[..] {
        [id, "wanted"] => id.parse().ok().map(Current::Wanted),
        [id, "loaded"] => id.parse().ok().map(Current::Loaded),
        _ => None,
    }
}
