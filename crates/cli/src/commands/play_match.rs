//! `rlyeh match`: seeded games between computer players.

use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::value_parser;
use rlyeh_arena::{Budget, MatchPlan, Player, Progress, play_match};

use crate::input::Start;
use crate::output::print_lines;

#[derive(clap::Args)]
pub struct Match {
    /// Who is measured, in each seat or team in turn: beginner, casual, club, master or greedy
    #[arg(default_value = "master")]
    player: Player,
    /// Who takes the other seats
    #[arg(default_value = "greedy")]
    opponent: Player,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// Milliseconds for each move
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    ms: u32,
    /// Positions to search for each move, in place of a time. A seed then gives the same games on any machine
    #[arg(long, value_name = "N", conflicts_with = "ms", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Stop a game after this many rounds
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Fixes the dice and the players' whims
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also print which seats won, how long games lasted, how they ended and what the pieces were worth
    #[arg(long)]
    statistics: bool,
}

impl Match {
    pub fn run(self, start: &Start) -> anyhow::Result<()> {
        let Self { player, opponent, games, seed, .. } = self;
        let start = start.position()?;
        ensure!(!start.is_over(), "the game is already over in that position");
        let budget = self.nodes.map_or(Budget::Time(Duration::from_millis(self.ms.into())), Budget::Nodes);
        let plan = MatchPlan { start, player, opponent, games, seed, budget, max_rounds: self.rounds };

        let mut errors = std::io::stderr();
        let began = Instant::now();
        let report = play_match(&plan, &|| began.elapsed(), &mut |Progress { played, won }| {
            // A terminal gets one line that counts up, and a log gets ten.
            let overwrites = errors.is_terminal() && played < games;
            if overwrites || played == games || played.is_multiple_of(games.div_ceil(10)) {
                let end = if overwrites { '\r' } else { '\n' };
                // Progress that nobody can read is no reason to stop.
                let _ = write!(errors, "{played} of {games} games played, {won} won{end}");
            }
        });
        print_lines([&report])?;
        print_lines(self.statistics.then(|| format!("\n{}", report.statistics())))
    }
}
