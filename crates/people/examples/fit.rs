//! Fits the tracker's costs, as `docs/recognition.md` describes.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use clap::Parser;
use rlyeh_notation::{Trace, decode_text, read_games};
use rlyeh_people::fit::{FIRST_GUESS, Fit, Recording};
use rlyeh_rules::Action;

#[derive(Parser)]
struct Arguments {
    /// Real hands: a `.trace` file followed by its game in any format, or a `.jsonl` file of traces with their actions
    files: Vec<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 4)]
    rounds: usize,
    /// Simulated nights in each round
    #[arg(long, default_value_t = 2500)]
    nights: u64,
    /// How many times as much the files count as simulated nights do
    #[arg(long, default_value_t = 4.0)]
    weight: f32,
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../tracker/costs.txt"))]
    into: PathBuf,
}

#[derive(serde::Deserialize)]
struct Case {
    trace: String,
    actions: Vec<String>,
}

fn read(path: &Path) -> anyhow::Result<String> {
    Ok(decode_text(&std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?))
}

fn recording(trace: Trace, actions: Vec<Action>) -> anyhow::Result<Recording> {
    Recording::new(trace, actions).map_err(|(action, why)| anyhow!("{action} is illegal: {why}"))
}

fn case(line: &str) -> anyhow::Result<Recording> {
    let Case { trace, actions } = serde_json::from_str(line)?;
    recording(trace.parse()?, actions.iter().map(|action| action.parse()).collect::<Result<_, _>>()?)
}

fn recordings(files: &[PathBuf]) -> anyhow::Result<Vec<Recording>> {
    let (mut files, mut recordings) = (files.iter(), Vec::new());
    while let Some(path) = files.next() {
        let (text, name) = (read(path)?, path.display());
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
                recordings.push(case(line).with_context(|| format!("{name}, line {number}"))?);
            }
            continue;
        }
        let trace: Trace = text.parse().with_context(|| name.to_string())?;
        let Some(path) = files.next() else { bail!("{name} must be followed by the game that was played") };
        let games = read_games(read(path)?.as_bytes()).with_context(|| path.display().to_string())?;
        ensure!(
            games.len() == 1 && games[0].start == trace.start,
            "{} is not one game from the start of {name}",
            path.display()
        );
        recordings.push(recording(trace, games[0].actions().collect())?);
    }
    Ok(recordings)
}

fn main() -> anyhow::Result<()> {
    let Arguments { files, seed, rounds, nights, weight, into } = Arguments::parse();
    let fit = Fit { seed, nights, recordings: &recordings(&files)?, recording_weight: weight, start: &FIRST_GUESS };
    for (round, (costs, surprise)) in (1..=rounds).zip(fit.rounds()) {
        eprintln!("round {round} began with a surprise of {surprise:.2} a night");
        std::fs::write(&into, costs.to_string()).with_context(|| format!("cannot write {}", into.display()))?;
    }
    Ok(())
}
