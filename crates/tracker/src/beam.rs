//! The best readings, one for each line, in the order of their ranks.

use heapless::Vec;

use crate::costs::Cost;
use crate::reading::Reading;

const WIDTH: usize = 32;
/// A reading that trails the best by more is dropped.
pub(crate) const HOPELESS: Cost = 64;

#[derive(Default)]
pub(crate) struct Beam {
    readings: Vec<Reading, WIDTH>,
}

impl Beam {
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    pub fn clear(&mut self) {
        self.readings.clear();
    }

    /// Drops the worst reading, unless it is the only one. Tells whether it did.
    pub fn drop_worst(&mut self) -> bool {
        self.readings.len() > 1 && self.readings.pop().is_some()
    }

    /// Whether a reading of this rank could get in.
    pub fn has_room_for(&self, rank: Cost) -> bool {
        self.readings.first().is_none_or(|best| rank <= best.rank.total + HOPELESS)
            && self.readings.get(WIDTH - 1).is_none_or(|worst| rank < worst.rank.total)
    }

    /// Adds a reading, unless it is hopeless or its line has a better one.
    pub fn offer(&mut self, reading: &Reading) {
        let rank = reading.rank.total;
        if !self.has_room_for(rank) {
            return;
        }
        match self.readings.iter().position(|other| other.node == reading.node) {
            Some(twin) if self.readings[twin].rank.total <= rank => return,
            Some(twin) => drop(self.readings.remove(twin)),
            None => self.readings.truncate(WIDTH - 1),
        }
        let place = self.readings.partition_point(|other| other.rank.total <= rank);
        let _ = self.readings.insert(place, reading.clone());
    }

    /// Drops hopeless readings, and gives the best a rank of 0, so that each rank is how far its reading trails.
    pub fn trim(&mut self) {
        let best = self.readings.first().map_or(0, |best| best.rank.total);
        self.readings.retain(|reading| reading.rank.total <= best + HOPELESS);
        for reading in &mut self.readings {
            reading.cost.total -= best;
            reading.rank.total -= best;
        }
    }
}
