//! What has lately happened in the game, for the lights to tell for a while.

use rlyeh_log::GameState;
use rlyeh_rules::{ArmySet, Event, Position, SquareSet};

#[derive(Clone, Copy, Default)]
pub(crate) struct News {
    rolled_at: Option<u32>,
    acted_at: Option<u32>,
    summons: SquareSet,
    fallen: ArmySet,
}

impl News {
    /// What followed from the game's last `added` actions, which were played from `before`.
    pub fn of_actions(before: &Position, game: &GameState, added: usize, now: u32) -> Self {
        let mut news = Self { acted_at: Some(now), ..Self::default() };
        let mut position = *before;
        for &action in &game.actions()[game.actions().len() - added..] {
            position = position.play_observed(action, &mut |event| match event {
                Event::Summoned(temple) => {
                    news.summons = news.summons.with(temple.square()).with(temple.opposite().square())
                }
                Event::Fell(army, _) | Event::FellWithPartner(army) | Event::Outscored(army) => {
                    news.fallen = news.fallen.with(army)
                }
                _ => {}
            });
        }
        news
    }

    pub fn note_roll(&mut self, now: u32) {
        self.rolled_at = Some(now);
    }

    pub fn since_roll(&self, now: u32) -> Option<u32> {
        self.rolled_at.map(|then| now.wrapping_sub(then))
    }

    pub fn since_action(&self, now: u32) -> Option<u32> {
        self.acted_at.map(|then| now.wrapping_sub(then))
    }

    /// The temples that have just summoned, and where their destroyers go.
    pub fn summons(&self) -> SquareSet {
        self.summons
    }

    pub fn fallen(&self) -> ArmySet {
        self.fallen
    }
}
