//! The rolls that players have been shown. Each belongs to its round, whatever is taken back.

use std::collections::BTreeMap;

use rlyeh_log::DiceWay;
use rlyeh_rules::{Roll, Square};

use super::event::RollSource;
use crate::throw::Throw;

#[derive(Clone, Copy)]
struct Shown {
    roll: Roll,
    way: DiceWay,
    /// The number of its turn, unless the game stands before that.
    shown_in: Option<usize>,
    replayed: bool,
    by_board: bool,
}

#[derive(Clone, Default)]
pub struct Rolls(BTreeMap<u32, Shown>);

impl Rolls {
    pub(super) fn note(&mut self, round: u32, roll: Roll, way: DiceWay, source: RollSource, shown_in: Option<usize>) {
        let earlier = self.0.get(&round).copied();
        let known = earlier.filter(|earlier| (earlier.roll, earlier.way) == (roll, way));
        let by_board = match source {
            RollSource::Record if earlier.is_some() => return,
            RollSource::Record => false,
            RollSource::Host => known.is_some_and(|known| known.by_board),
            // Up to version 2 a host's entry was the same, but that host had stored its roll first.
            RollSource::Board => known.map_or(way == DiceWay::Electronic, |known| known.by_board),
        };
        let replayed =
            earlier.is_some_and(|earlier| earlier.replayed || way.is_electronic() && !earlier.way.is_electronic());
        self.0.insert(round, Shown { roll, way, shown_in, replayed, by_board });
    }

    /// Cthulhu's turn in this round has come, and shows its roll again if it has one.
    pub(super) fn reach(&mut self, round: u32, turn: usize) {
        self.0.entry(round).and_modify(|shown| _ = shown.shown_in.get_or_insert(turn));
    }

    /// The rounds for which the board rolled its own dice.
    pub fn by_board(&self) -> impl Iterator<Item = u32> {
        self.0.iter().filter(|(_, shown)| shown.by_board).map(|(&round, _)| round)
    }

    pub(super) fn take_back_to(&mut self, keep: usize) {
        for shown in self.0.values_mut().filter(|shown| shown.shown_in.is_some_and(|turn| turn > keep)) {
            (shown.shown_in, shown.replayed) = (None, true);
        }
    }

    /// A landing's throw, if the round's roll led there, and whether the players have gone back on that roll.
    pub(crate) fn throw_for(&self, round: u32, square: Square) -> (Option<Throw>, bool) {
        let Some(shown) = self.0.get(&round) else { return (None, false) };
        let obeyed = shown.roll.square() == square;
        (obeyed.then(|| Throw::of(shown.roll, shown.way)), shown.replayed || !obeyed)
    }

    pub fn of_round(&self, round: u32) -> Option<(Roll, DiceWay)> {
        self.0.get(&round).map(|shown| (shown.roll, shown.way))
    }

    /// Each roll from a round on, with its round.
    pub(crate) fn since(&self, round: u32) -> impl Iterator<Item = (u32, Roll, DiceWay)> {
        self.0.range(round..).map(|(&round, shown)| (round, shown.roll, shown.way))
    }

    /// Whether keeping only so many turns would go back to before a roll.
    pub fn are_crossed_by(&self, keep: usize) -> bool {
        self.0.values().any(|shown| shown.shown_in.is_some_and(|turn| turn > keep))
    }
}
