//! Who plays against whom.

use rlyeh_rules::{Action, Army, ArmySet, Position};

pub(crate) fn enemies(position: &Position, army: Army) -> ArmySet {
    position.side(army).iter().fold(position.living(), ArmySet::without)
}

pub(crate) fn fells_an_enemy(position: &Position, army: Army, action: Action) -> bool {
    enemies(&position.play_unchecked(action), army) != enemies(position, army)
}

/// The first army of each living side.
pub fn captains(position: &Position) -> ArmySet {
    position.living().iter().filter_map(|army| position.side(army).iter().next()).collect()
}
