//! What a game should be, said as plainly as can be. Arrays go by army.

use std::collections::HashMap;

use rlyeh_game::TimeControl;
use rlyeh_rules::{Action, Army, Position, Roll, Turn};

use crate::common::first_action;

/// A position of the game, and how it was reached.
#[derive(Clone)]
pub struct Place {
    pub position: Position,
    pub action: Option<Action>,
    pub comment: String,
    /// The time that the move shows.
    pub noted: Option<u32>,
    /// As they stood when the turn began.
    pub clocks: [u32; 4],
    pub spent: u32,
}

pub struct Model {
    pub control: TimeControl,
    pub computer: Option<Army>,
    pub places: Vec<Place>,
    /// What each takeback removed, the last one last.
    pub undone: Vec<Vec<Place>>,
    pub rolls: HashMap<u32, Roll>,
    pub offers: Vec<Army>,
    pub is_paused: bool,
    pub clocks_wait: bool,
    pub computer_waits: bool,
}

impl Model {
    pub fn new(position: Position, control: TimeControl, computer: Option<Army>) -> Self {
        let clocks = [control.base_seconds * 1000; 4];
        let places = vec![Place { position, action: None, comment: String::new(), noted: None, clocks, spent: 0 }];
        let (undone, rolls, offers, is_paused, clocks_wait, computer_waits) = Default::default();
        Self { control, computer, places, undone, rolls, offers, is_paused, clocks_wait, computer_waits }
    }

    pub fn now(&self) -> &Place {
        self.places.last().unwrap()
    }

    pub fn now_mut(&mut self) -> &mut Place {
        self.places.last_mut().unwrap()
    }

    pub fn actions(&self) -> Vec<Action> {
        self.places.iter().filter_map(|place| place.action).collect()
    }

    pub fn mover(&self) -> Option<Army> {
        if let Turn::Army(army) = self.now().position.turn() { Some(army) } else { None }
    }

    pub fn running(&self) -> Option<Army> {
        self.mover().filter(|&army| !self.is_paused && !self.clocks_wait && Some(army) != self.computer)
    }

    pub fn clocks(&self) -> [u32; 4] {
        let charged = self.now().spent.saturating_sub(self.control.delay_seconds * 1000);
        Army::ALL.map(|army| {
            self.now().clocks[army.index()].saturating_sub(if Some(army) == self.mover() { charged } else { 0 })
        })
    }

    pub fn play_on(&mut self) {
        (self.clocks_wait, self.computer_waits) = (false, false);
    }

    pub fn play(&mut self, action: Action) {
        let (mut clocks, mover) = (self.clocks(), self.mover().filter(|_| matches!(action, Action::Move { .. })));
        if let Some(army) = mover {
            clocks[army.index()] += self.control.increment_seconds * 1000;
            self.now_mut().spent = 0;
            self.offers.retain(|&offering| offering == army);
        }
        let again = self.undone.last_mut().filter(|line| line[0].action == Some(action)).map(|line| line.remove(0));
        self.undone.retain(|line| again.is_some() && !line.is_empty());
        let (position, noted) = (self.now().position.play_unchecked(action), mover.map(|army| clocks[army.index()]));
        let comment = again.map(|place| place.comment).unwrap_or_default();
        self.places.push(Place { position, action: Some(action), comment, noted, clocks, spent: 0 });
        self.offers.retain(|&army| position.living().contains(army) && !position.is_over());
    }

    pub fn think(&mut self, millis: u32) {
        let Some(army) = self.running() else { return };
        self.now_mut().spent += millis;
        let overdrawn =
            self.now().spent.checked_sub(self.now().clocks[army.index()] + self.control.delay_seconds * 1000);
        if overdrawn.is_some() {
            self.play(Action::Flag(army));
        }
    }

    /// What happens with no person's help.
    pub fn go_on(&mut self) {
        while !self.is_paused {
            let position = self.now().position;
            match (position.turn(), self.rolls.get(&position.round())) {
                (Turn::Cthulhu, Some(roll)) => self.play(Action::Landing(roll.square())),
                (Turn::Army(army), _) if Some(army) == self.computer && !self.computer_waits => {
                    self.play(first_action(&position))
                }
                _ => return,
            }
        }
    }

    /// A board that starts again plays until it is told of the pause, which is long enough for a stay.
    pub fn board_started(&mut self) {
        let position = self.now().position;
        let rolled = self.rolls.get(&position.round()).map(|roll| roll.square());
        if position.turn() == Turn::Cthulhu && rolled == Some(position.cthulhu()) {
            self.play(Action::Landing(position.cthulhu()));
        }
        self.clocks_wait = true;
        self.offers.clear();
    }

    pub fn take_back(&mut self, keep: usize) {
        let removed = self.places.split_off(keep + 1);
        for place in &removed {
            let Some(Action::Flag(army)) = place.action else { continue };
            if self.clocks()[army.index()] == 0 && self.mover() == Some(army) {
                self.now_mut().spent = 0;
            }
            if self.clocks()[army.index()] < 5000 {
                self.set_clock(army, 5000);
            }
            self.clocks_wait = true;
        }
        self.undone.push(removed);
        self.computer_waits = self.mover().is_some() && self.mover() == self.computer;
    }

    pub fn redo(&mut self) {
        let line = self.undone.pop().unwrap();
        if matches!(line[0].action, Some(Action::Move { .. })) {
            self.now_mut().spent = 0;
        }
        for place in line {
            let mover = self.mover().filter(|_| matches!(place.action, Some(Action::Move { .. })));
            self.offers.retain(|&army| mover.is_none_or(|mover| mover == army));
            self.places.push(place);
        }
        let position = self.now().position;
        self.offers.retain(|&army| position.living().contains(army) && !position.is_over());
        self.computer_waits &= self.mover().is_some() && self.mover() == self.computer;
    }

    pub fn set_clock(&mut self, army: Army, millis: u32) {
        self.now_mut().clocks[army.index()] = millis;
        if self.mover() == Some(army) {
            self.now_mut().spent = 0;
        }
    }

    /// Goes on in a copy, which has its moves' times and nothing that was taken back.
    pub fn become_copy(&mut self, actions: usize) {
        self.places.truncate(actions + 1);
        let (mut clocks, mut turn) = ([self.control.base_seconds * 1000; 4], Turn::Over);
        for place in &mut self.places {
            if let (Turn::Army(army), Some(noted @ 1..)) = (turn, place.noted) {
                clocks[army.index()] = noted;
            }
            (place.clocks, place.spent, turn) = (clocks, 0, place.position.turn());
        }
        (self.undone, self.offers, self.is_paused, self.computer_waits) = Default::default();
    }
}
