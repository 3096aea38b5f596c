//! The commands that answer a question about a position.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::bail;
use rlyeh_engine::Level;
use rlyeh_rules::Turn;

use crate::input::Start;
use crate::output::print_lines;

#[derive(clap::Args)]
pub struct Actions {
    /// Actions such as i1j3, c14c15q, @h8, resign-w, flag-w or draw
    #[arg(value_name = "ACTION")]
    actions: Vec<String>,
}

impl Actions {
    pub fn print_position(self, start: &Start) -> anyhow::Result<()> {
        print_lines([start.after(&self.actions)?])
    }

    pub fn print_moves(self, start: &Start) -> anyhow::Result<()> {
        let mut legal = Vec::new();
        start.after(&self.actions)?.for_each_action(|action| legal.push(action));
        print_lines(legal)
    }
}

#[derive(clap::Args)]
pub struct Best {
    /// How long to think, in milliseconds
    #[arg(long, value_name = "N", default_value_t = 1000)]
    ms: u32,
    /// The computer's level
    #[arg(long, default_value_t = Level::ALL[Level::ALL.len() - 1])]
    level: Level,
    #[command(flatten)]
    played: Actions,
}

impl Best {
    pub fn run(self, start: &Start) -> anyhow::Result<()> {
        let position = start.after(&self.played.actions)?;
        let best = rlyeh_engine::choose(
            &position,
            self.level,
            Duration::from_millis(self.ms.into()),
            rand::random(),
            &AtomicBool::new(false),
        );
        match (best, position.turn()) {
            (Some(action), _) => print_lines([action]),
            (None, Turn::Army(army)) => bail!("{army} has no legal move"),
            (None, Turn::Cthulhu) => bail!("it is Cthulhu's turn, and only the dice choose his square"),
            (None, Turn::Over) => bail!("the game is over"),
        }
    }
}
