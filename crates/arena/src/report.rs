use std::fmt;

use rlyeh_engine::Clock;
use rlyeh_engine::sides::captains;

use crate::games::{End, MatchPlan, Outcome, Progress, play_games};
use crate::share::Share;
use crate::statistics::Statistics;

/// Plays a match on the caller's thread, and calls `progress` after each game. Only a budget of time reads the clock.
pub fn play_match(plan: &MatchPlan, clock: Clock, progress: &mut dyn FnMut(Progress)) -> MatchReport {
    MatchReport { plan: plan.clone(), outcomes: play_games(plan, clock, progress) }
}

/// The result of a match. It displays the player's score, with 95% confidence intervals.
#[derive(Clone, Debug)]
pub struct MatchReport {
    plan: MatchPlan,
    outcomes: Vec<Outcome>,
}

impl MatchReport {
    /// The games that the player won.
    pub fn wins(&self) -> usize {
        self.share(|game| game.winners.contains(game.seat)).0
    }

    /// What the games say about the game itself. It means most when player and opponent are the same.
    pub fn statistics(&self) -> Statistics<'_> {
        Statistics::new(&self.plan.start, &self.outcomes)
    }

    fn share(&self, counts: impl Fn(&Outcome) -> bool) -> Share {
        Share::of(&self.outcomes, counts)
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MatchPlan { start, player, opponent, games, seed, budget, max_rounds } = &self.plan;
        let opponents = captains(start).len().saturating_sub(1);
        writeln!(f, "{player} against {opponents} × {opponent}: {games} games, {budget}, seed {seed}")?;
        writeln!(f, "           games   share  (95% interval)")?;
        writeln!(f, "won        {}", Share(self.wins(), self.outcomes.len()))?;
        writeln!(f, "lost       {}", self.share(|game| !game.winners.is_empty() && !game.winners.contains(game.seat)))?;
        writeln!(f, "drawn      {}", self.share(Outcome::is_drawn))?;
        write!(f, "unfinished {} after {max_rounds} rounds", self.share(|game| game.end == End::Stopped))
    }
}
