//! Choosing a new game with no screen: the seats by the armies that are set up, the house rules by the buttons.

use rlyeh_rules::{Army, ArmySet, HouseRules, Position, SquareSet};

/// So many wrong squares may be bad switches, and do not stop a game from starting.
const TOLERATED: usize = 3;
/// An army with so many pieces at home is being set up. Fewer may be left over from the last game.
const BEGUN: usize = 10;
/// The limits that East's FLAG steps through.
const LIMITS: [Option<u32>; 4] = [None, Some(20), Some(30), Some(40)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lobby {
    /// The last game's seats, or those that PICK chose.
    seats: ArmySet,
    was_picked: bool,
    rules: HouseRules,
}

/// The seats whose armies stand at home, more or less.
fn armies_at_home(closed: SquareSet) -> ArmySet {
    let start = Position::four_players();
    Army::ALL.into_iter().filter(|&army| (start.pieces_of(army) & closed).len() >= BEGUN).collect()
}

/// Whether every piece goes where the playing surface shows it.
pub(crate) fn is_a_start(position: &Position) -> bool {
    Position::start(position.living(), position.house_rules()).is_ok_and(|start| start == *position)
}

impl Lobby {
    /// With the choices of the game that began so.
    pub fn after(last: &Position) -> Self {
        Self { seats: last.living(), was_picked: false, rules: last.house_rules() }
    }

    /// Whether a choice has been made, so that the players are known to want a new game.
    pub fn was_picked(&self) -> bool {
        self.was_picked
    }

    fn start_for(&self, seats: ArmySet) -> Option<Position> {
        Position::start(seats, self.rules.with_teams(self.rules.teams() && seats.len() == Army::ALL.len())).ok()
    }

    /// The start that the pieces stand in, if they do. Switches that are `distrusted` may say anything.
    pub fn ready(&self, closed: SquareSet, distrusted: SquareSet) -> Option<Position> {
        let start = self.start_for(armies_at_home(closed))?;
        let wrong = (start.occupied() ^ closed) - distrusted;
        // A piece missing here and a stray there are a game in progress.
        let is_one_sided = (wrong & closed).is_empty() || (wrong - closed).is_empty();
        (wrong.len() <= TOLERATED && is_one_sided).then_some(start)
    }

    /// The start to guide the players to.
    pub fn start(&self, closed: SquareSet, distrusted: SquareSet) -> Position {
        let at_home = armies_at_home(closed);
        let seats = if at_home.len() >= 2 && !self.was_picked { at_home } else { self.seats };
        self.ready(closed, distrusted).or_else(|| self.start_for(seats)).unwrap_or_else(Position::four_players)
    }

    /// Changes from four players to two, and from any other number to four.
    pub fn pick_seats(&mut self, shown: ArmySet) {
        let next = if shown.len() == Army::ALL.len() { Position::two_players() } else { Position::four_players() };
        (self.seats, self.was_picked) = (next.living(), true);
    }

    /// Each corner's FLAG has one house rule.
    pub fn change_rule(&mut self, corner: Army) {
        let rules = self.rules;
        self.rules = match corner {
            Army::South => rules.with_truce(!rules.truce()),
            Army::West => rules.with_teams(!rules.teams()),
            Army::North => rules.with_cleared(!rules.cleared()),
            Army::East => {
                let next = LIMITS.into_iter().find(|&limit| limit > rules.round_limit()).flatten();
                rules.with_round_limit(next).unwrap_or(rules)
            }
        };
    }

    pub fn with_rules(self, rules: HouseRules) -> Self {
        Self { rules, ..self }
    }

    pub fn rules(&self) -> HouseRules {
        self.rules
    }

    pub fn has_rule(&self, corner: Army) -> bool {
        match corner {
            Army::South => self.rules.truce(),
            Army::West => self.rules.teams(),
            Army::North => self.rules.cleared(),
            Army::East => self.rules.round_limit().is_some(),
        }
    }
}
