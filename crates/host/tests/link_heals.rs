//! Whole games over a faulty cable, while either end restarts at any moment.

mod common;

use std::collections::HashMap;

use common::World;
use rand::prelude::*;
use rlyeh_log::GameId;
use rlyeh_people::lively_action;
use rlyeh_protocol::{Site, Sites};
use rlyeh_rules::{Action, Army, Kind, Position, Roll, Turn};
use rlyeh_table::{Command, Crossing};
use rlyeh_virtual_board::Rig;
use rlyeh_wiring::Button;

/// After so many actions, the players resign one by one.
const LENGTH: usize = 40;

struct Players {
    world: World,
    id: GameId,
    /// What the players know they have played.
    played: Vec<Action>,
    /// Each round's dice, as they were first shown.
    shown: HashMap<u32, Roll>,
}

impl Players {
    fn on_board(&self) -> &[Action] {
        self.world.board.game().actions()
    }

    fn make_move(&mut self, position: &Position) {
        let action = match lively_action(position, &mut self.world.rng).unwrap() {
            Action::Move { from, to, promotion } => {
                Action::Move { from, to, promotion: promotion.map(|_| Kind::Queen) }
            }
            other => other,
        };
        self.carry_out(action);
    }

    /// Only a restart of the board may lose an action, and only one that was still being made.
    fn carry_out(&mut self, action: Action) {
        let reboots = self.world.board_reboots;
        self.world.carry_out(action);
        self.world.mend();
        if self.world.board_reboots == reboots || self.on_board() != self.played {
            self.played.push(action);
        }
    }

    fn land(&mut self, position: &Position) {
        let (round, count) = (position.round(), self.played.len());
        let shown = &mut self.shown;
        self.world.wait_until(|world| {
            let ledger = world.host.as_ref().map(|host| (host.table().ledger(), host.table().is_idle()));
            if let Some((ledger, is_idle)) =
                ledger.filter(|(it, _)| it.game().plies.len() == count && it.position() == position)
            {
                if let Some((roll, _)) = ledger.shown_roll() {
                    assert_eq!(*shown.entry(round).or_insert(roll), roll, "round {round} was rolled again");
                }
                if is_idle {
                    world.submit(Command::Roll, None);
                }
            }
            shown.contains_key(&round) && world.board.game().waiting_roll().is_some()
                || world.board.game().actions().len() > count
        });
        // When he stays, the roll may be over before anybody has looked.
        let square = self.shown.get(&round).map_or(position.cthulhu(), |roll| roll.square());
        if square == position.cthulhu() {
            self.world.wait_until(|world| world.board.game().actions().len() > count);
            self.played.push(Action::Landing(square));
        } else {
            self.carry_out(Action::Landing(square));
        }
    }

    /// Asks on the page until the board has done it.
    fn insist(&mut self, wanted: Vec<Action>, command: Command) {
        while self.on_board() != wanted {
            assert_eq!(self.on_board(), self.played);
            self.world.settle();
            self.world.submit(command.clone(), None);
            let deadline = self.world.now + 6000;
            self.world.wait_until(|world| world.now > deadline || world.board.game().actions() == wanted);
        }
        self.played = wanted;
        self.world.mend();
    }

    fn take_turn(&mut self) {
        let position = *self.world.board.game().position();
        let last_is_move = matches!(self.played.last(), Some(Action::Move { .. }));
        match position.turn() {
            Turn::Army(army) if self.played.len() >= LENGTH => {
                let wanted = [&self.played[..], &[Action::Resign(army)]].concat();
                self.insist(wanted, Command::Declare(Action::Resign(army)));
            }
            Turn::Army(_) if last_is_move && self.world.rng.random_ratio(1, 20) => {
                let keep = self.played.len() - 1;
                self.insist(
                    self.played[..keep].to_vec(),
                    Command::Rewrite { keep, add: Vec::new(), crossing: Crossing::Confirmed },
                );
            }
            Turn::Army(_) => self.make_move(&position),
            _ => self.land(&position),
        }
        // A stay by the dice needs no hands, so the board may already have gone on to it.
        assert!(self.on_board().starts_with(&self.played), "{:?} for {:?}", self.on_board(), self.played);
    }
}

/// Gives how often the board and the host restarted.
fn play_game(seed: u64) -> (u32, u32) {
    let start = if seed.is_multiple_of(2) { Position::four_players() } else { Position::two_players() };
    let mut world = World::new(seed, &start);
    (world.byte_faults, world.mishaps) = (world.rng.random_range(0.0..0.004), world.rng.random_range(0.0..0.01));
    let id = world.board.game().head().game;
    let mut players = Players { world, id, played: Vec::new(), shown: HashMap::new() };
    while !players.world.board.game().position().is_over() {
        players.take_turn();
    }
    let Players { mut world, id, played, .. } = players;
    world.mishaps = 0.0;
    world.settle();
    assert_eq!((world.board.game().head().game, world.board.game().actions()), (id, &played[..]));
    assert_eq!(world.stored(id).state().actions(), played);
    world.reboot_board();
    assert_eq!(world.board.game().actions(), played);
    (world.board_reboots, world.host_restarts)
}

#[test]
fn both_ends_finish_with_the_game_that_was_played() {
    let games = std::env::var("RLYEH_LINK_GAMES").map_or(60, |games| games.parse().unwrap());
    let (mut reboots, mut restarts) = (0, 0);
    for seed in 0..games {
        let (board, host) = std::panic::catch_unwind(|| play_game(seed)).unwrap_or_else(|_| panic!("seed {seed}"));
        (reboots, restarts) = (reboots + board, restarts + host);
    }
    println!("{games} games, {reboots} restarts of the board, {restarts} of the host");
    assert!(u64::from(reboots.min(restarts)) > games);
}

fn play_some(world: &mut World, count: usize) {
    for _ in 0..count {
        let action = match lively_action(world.board.game().position(), &mut world.rng) {
            Some(Action::Move { from, to, promotion }) => {
                Action::Move { from, to, promotion: promotion.map(|_| Kind::Queen) }
            }
            Some(landing) => landing,
            None => return,
        };
        world.carry_out(action);
    }
}

#[test]
fn the_host_gets_all_that_it_missed_although_the_flash_refused_it() {
    for seed in 0..12 {
        let mut world = World::new(seed, &Position::four_players());
        world.byte_faults = 0.002;
        for _ in 0..4 {
            world.board.flash().fail_writes(if seed % 3 == 0 { usize::MAX } else { world.rng.random_range(1..5) });
            world.stop_host(8000);
            play_some(&mut world, 8);
            world.settle();
        }
        let head = world.board.game().head();
        assert!(head.length > 24 && world.stored(head.game).state().head() == head, "seed {seed}");
    }
}

#[test]
fn a_power_cut_while_the_board_resumes_an_older_game_never_rolls_it_back() {
    let hold_pause = |world: &mut World| world.choose(Button::Pause, 2200);
    for seed in 0..12 {
        let mut world = World::new(seed, &Position::two_players());
        // The host never hears of these, so the board has the only copy.
        world.plugged_in = false;
        play_some(&mut world, 12);
        let older = world.board.game().head();
        hold_pause(&mut world);
        let start = Sites::from(Position::two_players().occupied());
        Site::all().for_each(|site| world.board.set_switch(site, start.contains(site)));
        for (closed, millis) in [(false, 500), (true, 200), (false, 200)] {
            world.board.set_switch(Site::of_button(Army::South, Button::Go), closed);
            world.wait(millis);
        }
        assert_ne!(world.board.game().head().game, older.game);
        hold_pause(&mut world);
        world.board.flash().cut_power_after(Some(260 + 12 * seed as usize));
        hold_pause(&mut world);
        assert_eq!((world.board_reboots, world.board.game().head()), (1, older), "seed {seed}");
        world.plugged_in = true;
        world.settle();
        assert_eq!(world.stored(older.game).state().head(), older);
    }
}
