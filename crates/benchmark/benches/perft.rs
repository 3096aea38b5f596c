//! `cargo bench -p rlyeh-benchmark --bench perft [-- PROGRAM]`: our perft on crowded middle games, beside two chess
//! libraries' on chess, built both as usual and for the native processor. `PROGRAM` is any other build of
//! `examples/perft_timer.rs`. With none, ours is timed against itself, which shows how much the machine varies.
//!
//! All count the last ply in bulk, on one thread and with no hash table. They take turns, and are timed by the
//! thread's own processor time, so that other work on the machine touches them alike. On a shared machine that still
//! varies widely, so the last row compares each one's quickest turn.

mod builds;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

const ROUNDS: usize = 9;
/// Our turns are short, so in each round our build and the other alternate this often.
const REPEATS: usize = 6;
const TIMER: &str = "perft_timer";

struct Task {
    arguments: Vec<String>,
    leaves: u64,
}

impl Task {
    fn ours() -> Result<Self> {
        let mut task = Self { arguments: vec!["rlyeh".into(), "4".into()], leaves: 0 };
        for line in include_str!("../../../tests/cases/perft.jsonl").lines() {
            let row: serde_json::Value = serde_json::from_str(line)?;
            if row["name"].as_str().is_some_and(|name| name.starts_with("speed")) {
                task.arguments.push(row["start"].as_str().context("a row has no position")?.into());
                task.leaves += row["nodes"].as_u64().context("a row has no count")?;
            }
        }
        Ok(task)
    }

    fn chess(library: &str) -> Self {
        Self { arguments: vec![library.into(), "6".into()], leaves: 119_060_324 }
    }

    /// In millions of leaves a second.
    fn rate(&self, timer: &Path) -> Result<f64> {
        let output = String::from_utf8(Command::new(timer).args(&self.arguments).output()?.stdout)?;
        let (leaves, seconds) = output.trim().split_once(' ').context("the timer failed")?;
        ensure!(leaves.parse() == Ok(self.leaves), "{} counted {leaves} leaves", timer.display());
        Ok(self.leaves as f64 / seconds.parse::<f64>()? / 1e6)
    }
}

/// Our rate, the other build's and the four of chess, and then our ratios to those.
fn with_ratios(rates: [f64; 6]) -> Vec<f64> {
    let [now, then, chess @ ..] = rates;
    let ratios = [then, chess[0].max(chess[1]), chess[2].max(chess[3])].map(|other| now / other);
    [&rates[..], &ratios].concat()
}

fn print(row: &[f64], label: &str) {
    let (rates, ratios) = row.split_at(6);
    rates.iter().for_each(|rate| print!("{rate:11.0}"));
    ratios.iter().for_each(|ratio| print!("{ratio:11.2}"));
    println!("  {label}");
}

fn main() -> Result<()> {
    let usual = builds::example(TIMER, None)?;
    let native = builds::example(TIMER, Some("native"))?;
    let other = std::env::args().skip(1).find(|argument| argument != "--bench").map_or(usual.clone(), Into::into);
    let (ours, shakmaty, cozy) = (Task::ours()?, Task::chess("shakmaty"), Task::chess("cozy-chess"));
    println!("{:<44}{:<22}rlyeh's ratio to", "million leaves a second", "     built native");
    let columns = [
        "rlyeh",
        "the other",
        "shakmaty",
        "cozy-chess",
        "shakmaty",
        "cozy-chess",
        "the other",
        "the faster",
        "and native",
    ];
    println!("{}", columns.map(|name| format!("{name:>11}")).concat());
    let turns = [
        (&ours, &usual),
        (&ours, &other),
        (&shakmaty, &usual),
        (&cozy, &usual),
        (&shakmaty, &native),
        (&cozy, &native),
    ];
    let (mut rows, mut quickest) = (Vec::new(), [0.0; 6]);
    for _ in 0..ROUNDS {
        let mut means = [0.0; 6];
        for column in [0, 1].repeat(REPEATS).into_iter().chain(2..6) {
            let (task, timer) = turns[column];
            let rate = task.rate(timer)?;
            means[column] += if column < 2 { rate / REPEATS as f64 } else { rate };
            quickest[column] = rate.max(quickest[column]);
        }
        let row = with_ratios(means);
        print(&row, "");
        rows.push(row);
    }
    let median = |column: usize| {
        rows.sort_by(|a, b| a[column].total_cmp(&b[column]));
        rows[ROUNDS / 2][column]
    };
    print(&(0..columns.len()).map(median).collect::<Vec<_>>(), "median");
    print(&with_ratios(quickest), "quickest");
    Ok(())
}
