//! `cargo bench -p rlyeh-benchmark --bench strength -- MATCH GAMES MILLISECONDS SEED [LEVEL [PROGRAM]]`: today's engine
//! against itself, or against a `PROGRAM` that is any other build of `examples/player.rs`.
//!
//! Every game begins with a random round in which nothing is taken or checked. Today's engine then plays that start, with
//! the same dice, from each seat in turn. Each game is printed as a line that the arena's `tune` can read.

mod builds;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail};
use rand::prelude::*;
use rlyeh_arena::Share;
use rlyeh_rules::{Action, Army, Position, Roll, Turn};

const USAGE: &str =
    "give two, four or falls; then games, milliseconds a move and a seed; then perhaps a level and a program";
const LAST_ROUND: u32 = 600;
const LAST_EARLY_ROUND: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Match {
    /// Against one, for points: a draw is half.
    Two,
    /// Against three, for the share of the wins.
    Four,
    /// Among four of today's, for how often one falls early.
    Falls,
}

struct Player {
    process: Child,
    answers: BufReader<ChildStdout>,
    level_and_time: String,
}

impl Player {
    fn start(program: &Path, level: &str, milliseconds: f64) -> Result<Self> {
        let process = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.with_context(|| format!("cannot run {}", program.display()))?;
        let answers = BufReader::new(process.stdout.take().context("no pipe")?);
        Ok(Self { process, answers, level_and_time: format!("{level} {:.0}", 1000.0 * milliseconds) })
    }

    fn choose(&mut self, position: &Position, seed: u64) -> Result<Action> {
        let question = format!("{} {seed} {position}\n", self.level_and_time);
        self.process.stdin.as_mut().context("no pipe")?.write_all(question.as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        answer.trim().parse().with_context(|| format!("no move came for {question}"))
    }
}

fn peaceful_move(position: &Position, random: &mut StdRng) -> Result<Action> {
    let mut actions = Vec::new();
    position.for_each_action(|action| actions.push(action));
    let is_peaceful = |&action: &Action| {
        let after = position.play_unchecked(action);
        after.occupied().len() == position.occupied().len()
            && after.living() == position.living()
            && after.living().iter().all(|army| !after.is_in_check(army))
    };
    actions.into_iter().filter(is_peaceful).choose(random).context("no move is peaceful")
}

/// Plays on until the match's question is answered, and gives the last position.
fn play(kind: Match, start: Position, seat: Army, players: &mut [Player; 2], seed: u64) -> Result<Position> {
    let [mut dice, mut whims] = [seed, !seed].map(StdRng::seed_from_u64);
    let (mut position, mut record) = (start, start.living().len().to_string());
    let goes_on = |position: &Position| match kind {
        Match::Falls => position.living() == start.living() && position.round() <= LAST_EARLY_ROUND,
        _ => position.living().contains(seat) && position.round() <= LAST_ROUND,
    };
    while !position.is_over() && goes_on(&position) {
        let action = match position.turn() {
            Turn::Army(_) if position.round() == 1 => peaceful_move(&position, &mut whims)?,
            Turn::Army(army) => players[usize::from(army != seat)].choose(&position, whims.random())?,
            _ => Action::Landing(Roll::new([(); 4].map(|()| dice.random_range(1..=6))).context("no roll")?.square()),
        };
        position = position.try_play(action)?;
        record += &format!(" {action}");
    }
    println!("{record}");
    Ok(position)
}

fn report(kind: Match, ends: &[(Army, Position)]) {
    let count = |test: &dyn Fn(Army, &Position) -> bool| ends.iter().filter(|(seat, end)| test(*seat, end)).count();
    let (won, lost) =
        (count(&|seat, end| end.winner() == Some(seat)), count(&|seat, end| !end.living().contains(seat)));
    let (games, drawn) = (ends.len(), ends.len() - won - lost);
    if kind == Match::Falls {
        let falls = count(&|_, end| end.living().len() < 4);
        return eprintln!("an army fell by round {LAST_EARLY_ROUND} in {} of {games} games", Share(falls, games));
    }
    eprintln!("{games} games: {won} won, {drawn} drawn or unfinished, {lost} lost");
    if kind == Match::Four {
        // A game stops when today's engine falls, and counts as won by another, though it might have been drawn.
        eprintln!("share of the wins {}", Share(won, won + lost));
    } else {
        let points = (won as f64 + drawn as f64 / 2.0) / games as f64;
        let variance = (won as f64 + drawn as f64 / 4.0) / games as f64 - points * points;
        eprintln!("points {:.1}% ± {:.1}", 100.0 * points, 196.0 * (variance / games as f64).sqrt());
    }
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [kind, games, milliseconds, seed, rest @ ..] = &arguments[..] else { bail!(USAGE) };
    let (kind, start) = match kind.as_str() {
        "two" => (Match::Two, Position::two_players()),
        "four" => (Match::Four, Position::four_players()),
        "falls" => (Match::Falls, Position::four_players()),
        _ => bail!(USAGE),
    };
    let (games, milliseconds) = (games.parse().context(USAGE)?, milliseconds.parse().context(USAGE)?);
    let mut seeds = StdRng::seed_from_u64(seed.parse().context(USAGE)?);
    let today = builds::example("player", None)?;
    let (level, opponent) = match rest {
        [] | [_] => (rest.first(), today.clone()),
        [level, program] => (Some(level), program.into()),
        _ => bail!(USAGE),
    };
    let level = level.map_or("master", String::as_str);
    let mut players = [Player::start(&today, level, milliseconds)?, Player::start(&opponent, level, milliseconds)?];
    let seats = start.living().iter().take(if kind == Match::Falls { 1 } else { 4 }).collect::<Vec<_>>();
    let starts = std::iter::repeat_with(|| seeds.random()).flat_map(|seed| seats.iter().map(move |&seat| (seat, seed)));
    let ends = starts.take(games).map(|(seat, seed)| Ok((seat, play(kind, start, seat, &mut players, seed)?)));
    report(kind, &ends.collect::<Result<Vec<_>>>()?);
    Ok(())
}
