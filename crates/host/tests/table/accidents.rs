//! Elbows, sleeves and parked pieces on the corner buttons.

use rand::prelude::*;
use rlyeh_game::Game;
use rlyeh_log::DiceMode;
use rlyeh_people::lively_action;
use rlyeh_protocol::{Settings, Site};
use rlyeh_rules::{Action, Army, Kind, Position, Turn};
use rlyeh_table::Command;
use rlyeh_virtual_board::{Rig, tidy_changes};
use rlyeh_wiring::Button;

use crate::common::World;

const STEP_MILLIS: u32 = 50;
const MEAN_MILLIS_APART: u32 = 6000;

struct Clumsy {
    world: World,
    rng: StdRng,
    /// When each button goes down, and when it comes up.
    leans: Vec<(Site, u32, u32)>,
    accidents: usize,
}

impl Clumsy {
    /// Something lands on one to four buttons of a corner, for anything from a brush to a minute.
    fn have_accident(&mut self) {
        let (corner, count) =
            (*Army::ALL.choose(&mut self.rng).unwrap(), [1, 1, 1, 2, 3, 4][self.rng.random_range(0..6)]);
        let lasts = 2f64.powf(self.rng.random_range(6.0..16.0)) as u32;
        for &button in Button::ALL.sample(&mut self.rng, count).collect::<Vec<_>>() {
            let down = self.world.now + self.rng.random_range(0..300);
            self.leans.push((Site::of_button(corner, button), down, down + lasts + self.rng.random_range(0..300)));
        }
        self.accidents += 1;
    }

    fn wait(&mut self, millis: u32) {
        for _ in 0..millis / STEP_MILLIS {
            if self.rng.random_ratio(STEP_MILLIS, MEAN_MILLIS_APART) {
                self.have_accident();
            }
            let now = self.world.now;
            self.leans.retain(|&(.., up)| up > now);
            for site in Site::all().filter(|site| site.button().is_some()) {
                self.world.board.set_switch(site, self.leans.iter().any(|&(it, down, _)| it == site && down <= now));
            }
            self.world.wait(STEP_MILLIS);
        }
    }

    /// Presses GO until the dice have been rolled for the landing after so many actions.
    fn roll(&mut self, actions: usize) -> Action {
        for &corner in Army::ALL.iter().cycle().take(40) {
            if let Some((_, roll)) = self.world.board.game().last_roll().filter(|&(after, _)| after == actions) {
                return Action::Landing(roll.square());
            }
            self.leans.push((Site::of_button(corner, Button::Go), self.world.now, self.world.now + 150));
            self.wait(900);
        }
        panic!("GO rolls nothing after {}", self.world.recorded());
    }
}

fn play_game(seed: u64) -> usize {
    let mut position = if seed.is_multiple_of(2) { Position::four_players() } else { Position::two_players() };
    let (mut world, mut game) = (World::new(seed, &position), Game::new(position));
    game.options.dice = if seed.is_multiple_of(3) { DiceMode::Table } else { DiceMode::Press };
    let (options, seats) = (game.options, game.details.seats);
    world.command(Command::Start(Box::new(game))).unwrap();
    world.settle();
    let id = world.table().ledger().id();
    let mut table = Clumsy { world, rng: StdRng::seed_from_u64(!seed), leans: Vec::new(), accidents: 0 };
    let mut played = Vec::new();
    while !position.is_over() && (played.len() < 120 || position.turn() == Turn::Cthulhu) {
        let thinks = table.rng.random_range(500..12_000);
        table.wait(thinks);
        let action = match lively_action(&position, &mut table.rng).unwrap() {
            Action::Landing(_) if options.dice == DiceMode::Press => table.roll(played.len()),
            Action::Move { from, to, promotion } => {
                Action::Move { from, to, promotion: promotion.map(|_| Kind::Queen) }
            }
            landing => landing,
        };
        let stays = options.dice == DiceMode::Press && action == Action::Landing(position.cthulhu());
        for (square, closed) in tidy_changes(&position, action).into_iter().filter(|_| !stays) {
            table.world.board.set_switch(square.into(), closed);
            table.wait(500);
        }
        played.push(action);
        position = position.play_unchecked(action);
    }
    let Clumsy { mut world, accidents, .. } = table;
    world.wait(3000);
    let ledger = world.stored(id);
    assert_eq!((ledger.state().actions(), ledger.game().options), (&played[..], options), "seed {seed}");
    assert_eq!(ledger.details().seats, seats);
    assert_eq!(world.table().board().link().settings(), Some(Settings::DEFAULT));
    accidents
}

#[test]
fn a_game_and_its_choices_come_out_the_same_whatever_lands_on_the_buttons() {
    let games = std::env::var("RLYEH_CLUMSY_GAMES").map_or(6, |games| games.parse().unwrap());
    let accidents: usize = (0..games).map(play_game).sum();
    println!("{accidents} accidents in {games} games");
    assert!(accidents > 50 * games as usize);
}

#[test]
fn leaning_on_a_button_or_on_two_corners_does_nothing() {
    let sites = |names: &str| names.split(' ').map(|name| Site::from_name(name).unwrap()).collect::<Vec<_>>();
    for (names, millis) in
        ["a1", "o15", "a2", "b1", "b2", "a1 o15", "b2 n2"].into_iter().flat_map(|it| [(it, 4000), (it, 60_000)])
    {
        let mut world = World::new(1, &Position::two_players());
        world.press(Button::Flag, 2200);
        let before = world.board.game().head();
        world.hold(&sites(names), millis);
        world.wait(11_000);
        assert_eq!((world.board.game().head(), world.table().view().demand.unwrap().kind), (before, "move"), "{names}");
    }
}
