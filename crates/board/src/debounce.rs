//! Each switch is debounced by itself, so that one chattering reed holds up no other.

use heapless::Vec;
use rlyeh_protocol::{Site, Sites};

use crate::scan::Change;

pub(crate) enum Settled {
    Changed(Change),
    /// The switch moved, and came back to where it was.
    Glitch(Change),
}

#[derive(Default)]
pub(crate) struct Debouncer {
    stable: Sites,
    /// The last edge of each switch that has not settled, the oldest first.
    moving: Vec<Change, { Site::COUNT }>,
}

impl Debouncer {
    pub fn stable(&self) -> &Sites {
        &self.stable
    }

    pub fn is_still(&self) -> bool {
        self.moving.is_empty()
    }

    pub fn edge(&mut self, change: Change) {
        self.moving.retain(|earlier| earlier.site != change.site);
        // There is room for every site.
        let _ = self.moving.push(change);
    }

    /// The next switch that has lain still for `millis`.
    pub fn next_settled(&mut self, now: u32, millis: u8) -> Option<Settled> {
        // The scan runs ahead of its reader, so an edge can be newer than `now`.
        self.moving.first().filter(|edge| now.wrapping_sub(edge.millis).cast_signed() >= millis.into())?;
        let change = self.moving.remove(0);
        if self.stable.contains(change.site) == change.closed {
            return Some(Settled::Glitch(change));
        }
        self.stable.set(change.site, change.closed);
        Some(Settled::Changed(change))
    }
}
