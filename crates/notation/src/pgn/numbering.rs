//! Checks a game's round numbers, since the moves after a missing round may happen to be legal.

use rlyeh_wording::{Message, message};

use crate::error::at_line;

#[derive(Default)]
pub struct Numbering {
    /// The last number before an action, and the round that the game was in there.
    last: Option<(u32, u32)>,
    /// The number that waits for its action, and its line. A sheet may end in numbers that have none.
    waiting: Option<(u32, usize)>,
}

impl Numbering {
    pub fn note(&mut self, line: usize, number: u32) {
        self.waiting = Some((number, line));
    }

    /// Call it before each action. The numbers may count rounds, lines or actions, from the first round or from 1.
    pub fn check(&mut self, round: u32) -> Result<(), Message> {
        let Some((number, line)) = self.waiting.take() else {
            self.last.get_or_insert((round, round));
            return Ok(());
        };
        let (expected, next) = match self.last.replace((number, round)) {
            Some((last, then)) => (last.saturating_add(round - then), last.saturating_add(1)),
            None => (round, 1),
        };
        if number == expected || number == next {
            return Ok(());
        }
        Err(at_line(line, message!("sheet.round", expected = expected, number = number)))
    }
}
