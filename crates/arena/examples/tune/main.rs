//! Fits the evaluation's weights to games of self-play, and writes the engine's `src/evaluation/weights.rs` again.
//!
//! ```sh
//! cargo run --release -p rlyeh-arena --example tune -- play PLAYERS GAMES POSITIONS SEED >games.txt
//! cargo run --release -p rlyeh-arena --example tune -- fit games.txt...
//! ```
//!
//! A game is a line: the number of players, and then the actions.

mod fit;

use std::error::Error;
use std::fmt::Write;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rlyeh_engine::features::{self, Sample, TERMS};
use rlyeh_engine::{Level, Limit};
use rlyeh_rules::{Action, Army, Position, Roll, Turn};

use crate::fit::Game;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "give `play PLAYERS GAMES POSITIONS SEED`, or `fit FILE...`";
/// The end of a longer game teaches little for its time.
const LAST_ROUND: u32 = 150;
/// So many moves in a hundred are a weak player's, so that the games show what errors cost.
const SLIPS: u32 = 3;

fn start(players: &str) -> Result<Position> {
    match players {
        "2" => Ok(Position::two_players()),
        "4" => Ok(Position::four_players()),
        _ => Err(format!("a game has 2 or 4 players, and not `{players}`").into()),
    }
}

fn play(players: &str, nodes: u64, random: &mut Xoshiro256PlusPlus) -> Result<String> {
    let (mut position, mut record) = (start(players)?, players.to_string());
    while !position.is_over() && position.round() <= LAST_ROUND {
        let level = match position.round() {
            1 => Level::Beginner,
            round if round < 4 || random.random_ratio(SLIPS, 100) => Level::Casual,
            _ => Level::Master,
        };
        let action = match position.turn() {
            Turn::Cthulhu => {
                Roll::new([(); 4].map(|()| random.random_range(1..=6))).map(|roll| Action::Landing(roll.square()))
            }
            _ => level.choose(&position, Limit::nodes(nodes), random.random()),
        };
        let action = action.ok_or("nobody can act")?;
        position = position.try_play(action)?;
        write!(record, " {action}")?;
    }
    Ok(record)
}

fn read(line: &str) -> Result<Game> {
    let mut words = line.split(' ');
    let (mut position, mut samples) = (start(words.next().unwrap_or_default())?, Vec::new());
    for action in words {
        let action = action.parse()?;
        samples.extend(Sample::of(&position, action));
        position = position.try_play(action)?;
    }
    // Those that draw share the game. One that was stopped is shared by material, at e times the odds for five points.
    let odds = Army::ALL.map(|army| match position.living().contains(army) {
        true if position.is_over() => 1.0,
        true => (position.points(army) as f32 / 5.0).exp(),
        false => 0.0,
    });
    Ok(Game { samples, result: odds.map(|one| one / odds.iter().sum::<f32>()) })
}

fn write(weights: &[[i32; 4]; TERMS]) -> Result<()> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/src/evaluation/weights.rs");
    let old = std::fs::read_to_string(path)?;
    let mut text = old.split_once("= [\n").ok_or("the weights' file has no table")?.0.to_string() + "= [\n";
    for ([a, b, c, d], name) in weights.iter().zip(features::names()) {
        writeln!(text, "    [{a:6}, {b:6}, {c:6}, {d:6}], // {name}")?;
    }
    Ok(std::fs::write(path, text + "];\n")?)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", players, games, nodes, seed] => {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.parse()?);
            for _ in 0..games.parse::<u32>()? {
                println!("{}", play(players, nodes.parse()?, &mut random)?);
            }
            Ok(())
        }
        ["fit", files @ ..] if !files.is_empty() => {
            let mut games = Vec::new();
            for file in files {
                for line in std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?.lines() {
                    games.push(read(line)?);
                }
            }
            write(&fit::fit(&games).ok_or("the games do not settle the weights")?)
        }
        _ => Err(USAGE.into()),
    }
}
