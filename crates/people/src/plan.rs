//! Who is at the table, and on what board.

use rand::prelude::*;

use crate::habit::Habit;

#[derive(Clone, Debug)]
pub struct Plan {
    pub seed: u64,
    pub habits: Vec<Habit>,
    /// Whether magnets move over reeds. If not, a switch is closed exactly while a piece is on its square.
    pub has_reeds: bool,
    /// Whether the people press GO and answer the lights. If not, the night is a *story*: it begins in a crowded
    /// position, its habits show four times as often, and the dice come unasked.
    pub minds_lights: bool,
    pub actions: usize,
}

impl Plan {
    /// A whole game on reeds.
    pub fn night(seed: u64, habits: &[Habit]) -> Self {
        Self { seed, habits: habits.to_vec(), has_reeds: true, minds_lights: true, actions: 200 }
    }

    /// A whole game on ideal switches.
    pub fn evening(seed: u64, habits: &[Habit]) -> Self {
        Self { has_reeds: false, ..Self::night(seed, habits) }
    }

    /// The habits are in turn each everyday one alone, a mix of those, and each awkward one with an everyday one.
    /// Every other round of that is on reeds.
    pub fn story(seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(!seed);
        let (everyday, awkward) = (Habit::EVERYDAY.len(), Habit::AWKWARD.len());
        let period = 2 * everyday + awkward;
        let habits = match seed as usize % period {
            place if place < everyday => vec![Habit::EVERYDAY[place]],
            place if place < 2 * everyday => Habit::EVERYDAY.iter().copied().filter(|_| rng.random_bool(0.4)).collect(),
            place => vec![Habit::AWKWARD[place - 2 * everyday], Habit::EVERYDAY[rng.random_range(0..everyday)]],
        };
        Self { seed, habits, has_reeds: seed as usize / period % 2 == 1, minds_lights: false, actions: 30 }
    }

    /// The mix of tables that the costs are fitted to. It sets how likely the tracker takes each oddity to be.
    pub fn lesson(seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(!seed);
        if rng.random_bool(0.4) {
            return Self::story(seed);
        }
        let mut habits = Vec::new();
        for (choices, chance) in [(Habit::TROUBLES, 0.5), (Habit::EVERYDAY, 0.2), (Habit::AWKWARD, 0.1)] {
            habits.extend(choices.choose(&mut rng).filter(|_| rng.random_bool(chance)));
        }
        let has_reeds = rng.random_bool(0.45);
        if has_reeds {
            let manners = [(Habit::Slide, 0.3), (Habit::CarryLow, 0.4), (Habit::Careless, 0.3)];
            habits.extend(manners.into_iter().filter(|&(_, chance)| rng.random_bool(chance)).map(|(habit, _)| habit));
        }
        Self { seed, habits, has_reeds, minds_lights: true, actions: 120 }
    }

    pub(crate) fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    pub(crate) fn uses_table_dice(&self) -> bool {
        let needs_roll = self.minds_lights || self.has(Habit::ForgottenRoll) || self.has(Habit::WrongLanding);
        (self.has(Habit::TableDice) || self.has(Habit::UntouchedCthulhu)) && !needs_roll
    }
}
