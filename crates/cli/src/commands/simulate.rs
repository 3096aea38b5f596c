//! `rlyeh simulate`: trace lines in, and what a table shows out, in virtual time.

use std::collections::BTreeMap;
use std::io::{BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use rlyeh_daemon::{dice_cup, library};
use rlyeh_engine::Level;
use rlyeh_game::Game;
use rlyeh_host::{Cue, LiveView, Simulation};
use rlyeh_library::MemoryStorage;
use rlyeh_notation::{TraceLine, decode_text};
use rlyeh_rules::Action;
use rlyeh_table::Search;
use rlyeh_table::view::hex_colour;

use crate::input::Start;

/// Room for a line that resumes the longest game.
const MAX_LINE_BYTES: usize = 100_000;

#[derive(clap::Args)]
pub struct Simulate {
    /// Roll the same dice every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(serde::Serialize)]
struct Look {
    actions: Vec<String>,
    previous: Option<Vec<String>>,
    live: LiveView,
    leds: BTreeMap<String, String>,
}

impl Look {
    fn at(simulation: &Simulation) -> Self {
        let actions = |game: &Game| game.actions().map(|action| action.to_string()).collect();
        Self {
            actions: actions(simulation.host().table().ledger().game()),
            previous: simulation.previous_game().as_ref().map(actions),
            live: simulation.host().live_view(),
            leds: simulation.leds().map(|(site, colour)| (site.to_string(), hex_colour(colour))).collect(),
        }
    }
}

/// This level stops at a depth and not at a time, so the same lines give the same evening on any machine.
fn suggest(search: &Search) -> Option<Action> {
    rlyeh_engine::choose(&search.position, Level::Club, Duration::from_secs(3600), 0, &false.into())
}

impl Simulate {
    pub fn run(self, start: &Start) -> anyhow::Result<()> {
        let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
        let (mut start, mut running, mut last) = (start.position()?, None, None);
        for number in 1.. {
            let mut line = Vec::new();
            if input
                .by_ref()
                .take(MAX_LINE_BYTES as u64)
                .read_until(b'\n', &mut line)
                .context("cannot read the trace")?
                == 0
            {
                break;
            }
            ensure!(line.len() < MAX_LINE_BYTES, "line {number} is longer than the limit of {MAX_LINE_BYTES} bytes");
            let (time, cue) =
                match TraceLine::read(&decode_text(&line), last).map_err(|why| anyhow!("line {number}: {why}"))? {
                    TraceLine::Nothing | TraceLine::Version(_) => continue,
                    TraceLine::Position(position) => {
                        start = *position;
                        continue;
                    }
                    TraceLine::Event(time, cue) => (*last.insert(time), cue),
                };
            let begin = || Simulation::new(library(MemoryStorage::default()), dice_cup(self.seed), &start, suggest);
            let mut simulation = running.take().unwrap_or_else(begin);
            simulation.advance_to(time);
            if cue == Cue::Look {
                let text = serde_json::to_string(&Look::at(&simulation))? + "\n";
                output.write_all(text.as_bytes()).and_then(|()| output.flush())?;
            }
            for fault in running.insert(simulation.cue(cue)).take_refusals() {
                log::warn!("by line {number}, a request was refused: {fault}");
            }
        }
        Ok(())
    }
}
