//! Times the analysis beside another build's, and counts the planted mistakes that each finds:
//! `cargo bench -p rlyeh --bench analysis -- OTHER_RLYEH [GAMES [FIRST_SEED]]`. Run it under `taskset -c 0` for one core.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../end_to_end/program.rs"]
mod program;

use std::process::Command;
use std::time::Instant;

use program::Daemon;
use rand::prelude::*;
use rlyeh_engine::worth::{gain, kind_at, worth};
use rlyeh_engine::{Level, Limit};
use rlyeh_rules::{Action, Kind, Position, Roll, Turn};

const ACTIONS: usize = 320;
/// The players of one game after another.
const LEVELS: [Level; 4] = [Level::Club, Level::Master, Level::Club, Level::Casual];

#[derive(Default)]
struct Planted {
    actions: Vec<Action>,
    /// The places of the blunders, and of the missed mates.
    mistakes: [Vec<usize>; 2],
}

fn legal(position: &Position) -> Vec<Action> {
    let mut actions = Vec::new();
    position.for_each_action(|action| actions.push(action));
    actions
}

/// Whether a move puts a rook or a queen where the next army takes it with a much cheaper piece, or for nothing.
fn hangs_a_piece(position: &Position, action: Action) -> bool {
    let (Action::Move { from, to, .. }, after) = (action, position.play_unchecked(action)) else { return false };
    let (stake, owner) = (kind_at(position, from).map_or(0, worth), position.commander(from));
    let wins_it = |reply| {
        let Action::Move { from: taker, to: target, .. } = reply else { return false };
        let is_avenged = || after.attackers_after(reply).into_iter().any(|square| after.commander(square) == owner);
        target == to && (kind_at(&after, taker).map_or(0, worth) + 400 < stake || !is_avenged())
    };
    stake >= worth(Kind::Rook) && gain(position, action) == 0 && legal(&after).into_iter().any(wins_it)
}

fn mates(position: &Position, action: Action) -> bool {
    position.play_unchecked(action).living() != position.living()
}

fn allows_a_mate(position: &Position, action: Action) -> bool {
    let after = position.play_unchecked(action);
    matches!(after.turn(), Turn::Army(_)) && legal(&after).into_iter().any(|reply| mates(&after, reply))
}

/// A game of four computers, which now and then hang a piece or allow a mate in one, and mostly overlook such a mate.
fn plant(seed: u64, level: Level) -> Option<Planted> {
    let (mut random, mut position, mut game) =
        (StdRng::seed_from_u64(seed), Position::four_players(), Planted::default());
    while game.actions.len() < ACTIONS {
        let action = match position.turn() {
            Turn::Over => return None,
            Turn::Cthulhu => Action::Landing(Roll::new([(); 4].map(|()| random.random_range(1..=6)))?.square()),
            Turn::Army(_) => {
                let (mating, others): (Vec<_>, Vec<_>) = legal(&position).iter().partition(|&&it| mates(&position, it));
                let wanted = if mating.is_empty() { random.random_bool(0.12) } else { random.random_bool(0.9) };
                let suits = |&action: &Action| match mating.is_empty() {
                    true => hangs_a_piece(&position, action),
                    false => gain(&position, action) == 0,
                };
                match others.iter().copied().filter(|_| wanted).filter(suits).choose(&mut random) {
                    Some(mistake) => {
                        game.mistakes[usize::from(!mating.is_empty())].push(game.actions.len());
                        mistake
                    }
                    None if random.random_bool(0.1)
                        && let Some(&bait) = others.iter().find(|&&it| allows_a_mate(&position, it)) =>
                    {
                        bait
                    }
                    None => level.choose(&position, Limit::nodes(2000), random.random())?,
                }
            }
        };
        position = position.play_unchecked(action);
        game.actions.push(action);
    }
    Some(game)
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let other = arguments.first().expect("give the path of another rlyeh");
    let number = |place: usize, default| arguments.get(place).map_or(default, |word| word.parse().expect("a number"));
    let mut seeds = number(2, 0)..;
    let games = LEVELS.into_iter().cycle().take(number(1, 8) as usize);
    let games: Vec<Planted> = games.filter_map(|level| seeds.find_map(|seed| plant(seed, level))).collect();

    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let serve = ["serve", "--virtual", "--data", folders[1].path().to_str().unwrap()];
    let daemons = [Daemon::start(folders[0].path(), &["--virtual"]), Daemon::run(Command::new(other), &serve)];
    let (mut seconds, mut found, mut marked, mut ratios) = ([0.0; 2], [[0; 2]; 2], [0; 2], Vec::new());
    for game in &games {
        let text: String = game.actions.iter().map(|action| format!("{action}\n")).collect();
        let [ours, theirs] = [0, 1].map(|build| {
            let (id, since) = (daemons[build].import(&text), Instant::now());
            let analysis = daemons[build].get(&format!("/api/games/{id}/analysis"));
            let time = since.elapsed().as_secs_f64();
            let is_marked = |&index: &usize| analysis["assessments"][index]["turn"]["kind"] == "blunder";
            for (found, places) in found[build].iter_mut().zip(&game.mistakes) {
                *found += places.iter().copied().filter(is_marked).count();
            }
            marked[build] += (0..ACTIONS).filter(is_marked).count();
            seconds[build] += time;
            time
        });
        ratios.push(theirs / ours);
    }
    let [blunders, mates] = [0, 1].map(|kind| games.iter().map(|game| game.mistakes[kind].len()).sum::<usize>());
    println!("{} games of {ACTIONS} actions, on {} cores", games.len(), std::thread::available_parallelism().unwrap());
    for (build, name) in ["this build", "the other"].into_iter().enumerate() {
        let ([found_blunders, found_mates], time) = (found[build], seconds[build] / games.len() as f64);
        let unplanted = marked[build] - found_blunders - found_mates;
        println!(
            "{name}: {time:.2} s a game; found {found_blunders} of {blunders} blunders and {found_mates} of {mates} \
             missed mates; marked {unplanted} other moves"
        );
    }
    println!("{:.1} times as fast in all; by game {ratios:.1?}", seconds[1] / seconds[0]);
}
