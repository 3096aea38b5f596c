//! A computer player for `benches/strength`. It answers each line `LEVEL MICROSECONDS SEED POSITION` with a move.
//! It thinks by its thread's processor time, so load cannot weaken it.

use std::time::Duration;

use rlyeh_engine::Level;
use rlyeh_rules::Position;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let [level, time, seed, position] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            return Err("a line is a level, a time, a seed and a position".into());
        };
        let (level, position): (Level, Position) = (level.parse()?, position.parse()?);
        let (time, seed) = (Duration::from_micros(time.parse()?), seed.parse()?);
        let clock = || cpu_time::ThreadTime::now().as_duration();
        let action = level.choose(&position, rlyeh_engine::Limit::time(time, &clock), seed);
        println!("{}", action.ok_or("no army is to move")?);
    }
    Ok(())
}
