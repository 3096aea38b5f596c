use crate::{Army, ArmySet, Fall, HouseRules, Position, Turn};

/// Whose turn it is, for a table that tells no moves.
///
/// ```
/// use rlyeh_rules::{Army, Position, Turn, TurnOrder};
///
/// let mut order = TurnOrder::from(Position::four_players());
/// order.fall(Army::West);
/// order.pass();
/// assert_eq!(order.turn(), Turn::Army(Army::North));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TurnOrder(Position);

impl From<Position> for TurnOrder {
    fn from(position: Position) -> Self {
        Self(position)
    }
}

impl TurnOrder {
    /// Ends the turn of an army or of Cthulhu. After the last round it is [`Turn::Over`], and the points decide.
    pub fn pass(&mut self) {
        let position = &mut self.0;
        if position.turn == Turn::Cthulhu {
            position.round = position.round.saturating_add(1);
            if position.is_past_last_round() {
                position.turn = Turn::Over;
            }
        }
        if position.turn != Turn::Over {
            position.advance_turn();
        }
    }

    /// A living army falls, with its partner if it has one. After the end, nothing happens.
    pub fn fall(&mut self, army: Army) {
        let position = &mut self.0;
        if position.turn == Turn::Over || !position.living.contains(army) {
            return;
        }
        position.fall(army, Fall::Resigned, &mut |_| {});
        if position.winner().is_some() {
            position.turn = Turn::Over;
        } else if position.turn == Turn::Army(army) {
            position.advance_turn();
        }
    }

    /// Whose turn it is.
    pub fn turn(&self) -> Turn {
        self.0.turn
    }

    /// The round, from 1.
    pub fn round(&self) -> u32 {
        self.0.round()
    }

    /// The armies that have not fallen.
    pub fn living(&self) -> ArmySet {
        self.0.living
    }

    /// Whether one army or side is all that is left.
    pub fn is_won(&self) -> bool {
        self.0.winner().is_some()
    }

    /// The house rules of this game.
    pub fn house_rules(&self) -> HouseRules {
        self.0.rules
    }
}
