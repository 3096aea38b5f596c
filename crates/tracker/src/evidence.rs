//! All that readings are judged by.

use rlyeh_rules::{Square, SquareSet};

use crate::costs::{Bill, Cost, Costs, Item, Term};
use crate::facts::Facts;
use crate::habits::Habits;
use crate::reading::Reading;
use crate::switches::Switches;
use crate::time::since;
use crate::tree::Node;
use crate::trust::Trust;

/// A difference that has lasted this long is no longer part of a move in the making.
pub(crate) const STALE_MILLIS: u32 = 4000;

#[derive(Default)]
pub(crate) struct Evidence {
    pub switches: Switches,
    pub trust: Trust,
    pub habits: Habits,
    pub facts: Facts,
    pub costs: Costs,
    pub now: u32,
    #[cfg(feature = "study")]
    pub account: crate::costs::account::Account,
}

impl Evidence {
    pub fn charge(&self, bill: &mut Bill, item: impl Into<Item>) {
        self.charge_each(bill, item, 1);
    }

    pub fn charge_each(&self, bill: &mut Bill, item: impl Into<Item>, times: usize) {
        let item = item.into();
        bill.total += Cost::from(self.costs.of(item)) * times as Cost;
        #[cfg(feature = "study")]
        self.account.enter(bill, item, times, self.now);
    }

    /// A term for something that has stood for so long.
    pub fn lasting(&self, term: Term, millis: u32) -> Item {
        if self.facts.word.is_some() { term.told() } else { term.after(millis) }
    }

    /// A term for a time that is shorter at a quicker table.
    pub fn paced(&self, term: Term, millis: u32) -> Item {
        term.after(self.habits.paced(millis))
    }

    /// The squares on which a position and the switches that are listened to disagree.
    pub fn wrong(&self, node: &Node) -> SquareSet {
        (node.occupied ^ self.switches.closed()) - self.trust.ignored()
    }

    /// The wrong squares that a reading has not accounted for: pieces in the air, and strays.
    pub fn loose(&self, node: &Node, reading: &Reading) -> SquareSet {
        self.wrong(node) - reading.owed - reading.standing
    }

    pub fn age(&self, square: Square) -> u32 {
        self.switches.age(square, self.now)
    }

    pub fn since(&self, then: u32) -> u32 {
        since(then, self.now)
    }

    pub fn quiet_millis(&self) -> u32 {
        self.switches.quiet_millis(self.now)
    }

    /// Those of these wrong squares that are no part of a move in the making.
    pub fn stale_among(&self, squares: SquareSet) -> SquareSet {
        if squares.is_empty() || self.facts.word.is_some() {
            return squares;
        }
        squares.into_iter().filter(|&square| self.age(square) >= STALE_MILLIS).collect()
    }

    /// The one of these switches that changed last.
    pub fn latest(&self, squares: SquareSet) -> Option<Square> {
        squares.into_iter().min_by_key(|&square| self.age(square))
    }

    /// The mover that is in the hand.
    pub fn in_hand(&self, node: &Node, reading: &Reading) -> Option<Square> {
        self.latest(self.loose(node, reading) & node.movers)
    }
}
