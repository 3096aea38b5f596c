//! What the tests start from.

use rlyeh_game::{Game, Level, Seat, TimeControl};
use rlyeh_log::DiceWay;
use rlyeh_protocol::{Site, Sites};
use rlyeh_rules::{Army, Position, Roll};
use rlyeh_table::{Command, Crossing, Reply};
use rlyeh_virtual_board::Rig;

use crate::common::World;

pub fn after_a_round() -> World {
    let mut world = World::new(1, &Position::two_players());
    world.play("c2c3 c14c13");
    world
}

pub fn started(change: impl FnOnce(&mut Game)) -> World {
    let mut world = World::new(1, &Position::two_players());
    let mut game = Game::new(Position::two_players());
    change(&mut game);
    world.command(Command::Start(Box::new(game))).unwrap();
    world.settle();
    world
}

pub fn clocks(base_seconds: u32, increment_seconds: u32) -> [Option<TimeControl>; 4] {
    [Some(TimeControl { base_seconds, increment_seconds, delay_seconds: 0 }); 4]
}

pub fn beginners(armies: &str) -> [Seat; 4] {
    Army::ALL.map(|army| if armies.contains(army.letter()) { Seat::Computer(Level::Beginner) } else { Seat::Person })
}

pub fn typed(dice: [u8; 4]) -> Command {
    Command::EnterDice(Roll::new(dice).unwrap(), DiceWay::Typed)
}

pub fn rewrite(keep: usize, add: &str, crossing: Crossing) -> Command {
    Command::Rewrite { keep, add: add.split_whitespace().map(|action| action.parse().unwrap()).collect(), crossing }
}

pub fn roll(world: &mut World) -> Roll {
    let Ok(Reply::Rolled(roll)) = world.command(Command::Roll) else { panic!("the dice did not roll") };
    roll
}

/// The game is imported and resumed, and its pieces are set up.
pub fn imported(text: &str) -> World {
    let mut world = World::new(1, &Position::two_players());
    let games = rlyeh_notation::read_games(text.as_bytes()).unwrap();
    let id = world.host().library().import(&games).unwrap()[0];
    world.command(Command::Resume(id)).unwrap();
    let pieces = Sites::from(world.table().ledger().position().occupied());
    Site::all().for_each(|site| world.board.set_switch(site, pieces.contains(site)));
    world.mend();
    world
}
