//! Each round's electronic roll, which outlasts any takeback.

use rlyeh_rules::Roll;

use crate::coded::Code;
use crate::entry::DiceWay;

/// Several times the rounds of a long evening. A host remembers those before.
const ROUNDS: u32 = 512;
const ROLL_BITS: u32 = 11;

/// From the lowest bit, a slot holds the roll, whether it was seeded, and the round's lap. 0 is no roll.
#[derive(Clone)]
pub(crate) struct ElectronicRolls([u16; ROUNDS as usize]);

/// How often the rounds have gone through the slots, from 1 to 15 and then again. No game has so many rounds.
fn lap(round: u32) -> u32 {
    round / ROUNDS % 15 + 1
}

impl ElectronicRolls {
    pub const NONE: Self = Self([0; ROUNDS as usize]);

    pub fn note(&mut self, round: u32, roll: Roll, way: DiceWay) {
        if way.is_electronic() {
            let marks = lap(round) << 1 | u32::from(way == DiceWay::Seeded);
            self.0[(round % ROUNDS) as usize] = (marks << ROLL_BITS | roll.code()) as u16;
        }
    }

    pub fn of_round(&self, round: u32) -> Option<(Roll, DiceWay)> {
        let slot = u32::from(self.0[(round % ROUNDS) as usize]);
        let (marks, code) = (slot >> ROLL_BITS, slot & ((1 << ROLL_BITS) - 1));
        let way = if marks & 1 == 1 { DiceWay::Seeded } else { DiceWay::Electronic };
        (marks >> 1 == lap(round)).then(|| Roll::from_code(code).map(|roll| (roll, way)))?
    }
}
