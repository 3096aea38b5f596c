//! From raw changes of the matrix to what the rest of the board hears: squares and presses.

use rlyeh_protocol::Sites;
use rlyeh_rules::{Army, Square, SquareSet};

use crate::buttons::{Buttons, Press};
use crate::debounce::{Debouncer, Settled};
use crate::scan::Change;

pub(crate) enum Sensed {
    Square {
        square: Square,
        closed: bool,
        millis: u32,
    },
    /// A square's switch moved, and came back within the debounce.
    Blink(Square),
    Press(Army, Press),
    /// A button has moved, and that is no press yet.
    Nothing,
}

#[derive(Default)]
pub(crate) struct Sensors {
    debouncer: Debouncer,
    buttons: Buttons,
    closed: SquareSet,
    touched_at: u32,
}

impl Sensors {
    pub fn edge(&mut self, change: Change) {
        self.debouncer.edge(change);
        self.touched_at = change.millis;
    }

    /// The next thing that has happened by `now`.
    pub fn next(&mut self, now: u32, debounce_millis: u8) -> Option<Sensed> {
        let settled = self.debouncer.next_settled(now, debounce_millis)?;
        let (Settled::Changed(change) | Settled::Glitch(change)) = settled;
        let Change { site, closed, millis } = change;
        Some(match (settled, site.square()) {
            (Settled::Changed(_), Some(square)) => {
                self.closed.set(square, closed);
                Sensed::Square { square, closed, millis }
            }
            (Settled::Glitch(_), Some(square)) => Sensed::Blink(square),
            (Settled::Changed(_), None) => site
                .button()
                .and_then(|(army, button)| {
                    Some(Sensed::Press(army, self.buttons.changed(army, button, closed, millis)?))
                })
                .unwrap_or(Sensed::Nothing),
            (Settled::Glitch(_), None) => Sensed::Nothing,
        })
    }

    /// The debounced switches: all of them, and those of the squares.
    pub fn stable(&self) -> &Sites {
        self.debouncer.stable()
    }

    pub fn closed(&self) -> SquareSet {
        self.closed
    }

    /// The buttons that have been held for long enough, by army and button.
    pub fn ripe(&self, now: u32) -> [[bool; 4]; 4] {
        self.buttons.ripe(now)
    }

    pub fn is_still(&self) -> bool {
        self.debouncer.is_still()
    }

    pub fn quiet_millis(&self, now: u32) -> u32 {
        now.wrapping_sub(self.touched_at).cast_signed().max(0).cast_unsigned()
    }
}
