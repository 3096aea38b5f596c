//! The people at one table: their hands, their habits, and the game as they know it.

use rand::prelude::*;
use rlyeh_rules::{Action, Kind, Position, Square, SquareSet};
use rlyeh_virtual_board::{Rig, tidy_changes};

use crate::habit::Habit;
use crate::hands::{Carry, Hands};
use crate::plan::Plan;
use crate::positions::lively_action;
use crate::truth::{Deed, Truth};

/// How long players take to notice a light.
const NOTICE_MILLIS: u32 = 2500;

/// A move of this round.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub from: Square,
    pub to: Square,
    /// It was a capture that left no sign on its victim's switch.
    pub is_silent: bool,
}

pub(crate) struct People<'a, R> {
    pub hands: Hands<'a, R>,
    pub rng: StdRng,
    pub plan: &'a Plan,
    /// The position before each action, and then the present one.
    positions: Vec<Position>,
    played: Vec<Action>,
    pub arrivals: Vec<Arrival>,
    /// The actions whose pieces stand where no switch senses them.
    unsensed: Vec<usize>,
    truth: Truth,
    /// A mistake has stood with no light to say so.
    has_missed_mistake: bool,
}

impl<'a, R: Rig> People<'a, R> {
    pub fn new(hands: Hands<'a, R>, plan: &'a Plan, start: &Position, rng: StdRng) -> Self {
        let (played, arrivals, unsensed, truth) = Default::default();
        let mut people = Self {
            hands,
            rng,
            plan,
            positions: vec![*start],
            played,
            arrivals,
            unsensed,
            truth,
            has_missed_mistake: false,
        };
        people.now_shows(&[]);
        people
    }

    pub fn position(&self) -> Position {
        self.positions[self.played.len()]
    }

    pub fn played(&self) -> &[Action] {
        &self.played
    }

    /// Whether a habit shows itself this time. The chance is a story's.
    pub fn shows(&mut self, habit: Habit, chance: f64) -> bool {
        let is_tamed = self.plan.minds_lights && !Habit::TROUBLES.contains(&habit);
        self.plan.has(habit) && self.rng.random_bool(if is_tamed { chance / 4.0 } else { chance })
    }

    /// The same for what every table that minds the lights does now and then.
    pub fn happens(&mut self, chance: f64) -> bool {
        self.plan.minds_lights && self.rng.random_bool(chance)
    }

    pub fn think(&mut self) {
        if !self.plan.has(Habit::Blitz) {
            self.hands.pause(300..4000);
        }
    }

    pub fn any_of(&mut self, squares: SquareSet) -> Option<Square> {
        squares.into_iter().choose(&mut self.rng)
    }

    /// The squares near one that are empty, on the board and in the game.
    pub fn any_empty_near(&mut self, centre: Square, distance: u8, but: SquareSet) -> Option<Square> {
        self.any_of(self.hands.empty_near(centre, distance) - self.position().occupied() - but)
    }

    pub fn carry(&mut self) -> Carry {
        let is_usual = self.rng.random_bool(if self.plan.minds_lights { 0.95 } else { 0.65 });
        match () {
            () if is_usual && self.plan.has(Habit::Slide) => Carry::Slid,
            () if is_usual && self.plan.has(Habit::CarryLow) => Carry::Low,
            () => Carry::High,
        }
    }

    /// People who mind the lights let a pawn become a queen.
    pub fn choose(&mut self, position: &Position) -> Option<Action> {
        lively_action(position, &mut self.rng).map(|action| match action {
            Action::Move { from, to, promotion: Some(_) } if self.plan.minds_lights => {
                Action::Move { from, to, promotion: Some(Kind::Queen) }
            }
            other => other,
        })
    }

    /// Moves the pieces as an action does, one at a time, clearing any square that a parked piece is on.
    pub fn carry_out(&mut self, position: &Position, action: Action) {
        let mut changes = tidy_changes(position, action);
        if changes.get(1).is_some_and(|&(_, closed)| !closed) && self.rng.random_ratio(1, 3) {
            changes.swap(0, 1);
        }
        self.hands.handle_all(changes.into_iter().flat_map(|(square, is_there)| [(square, false), (square, is_there)]));
    }

    /// From now on the pieces may show the game with these turns after it.
    pub fn may_show(&mut self, turns: &[Deed]) {
        let deed = |(index, &action)| {
            if self.unsensed.contains(&index) { Deed::Unsensed(action) } else { Deed::Played(action) }
        };
        let line = self.played.iter().enumerate().map(deed).chain(turns.iter().copied()).collect();
        self.truth.allow(self.hands.room.now(), line);
    }

    /// From now on they show that, and nothing else.
    pub fn now_shows(&mut self, turns: &[Deed]) {
        self.shows_nothing();
        self.may_show(turns);
    }

    pub fn shows_nothing(&mut self) {
        self.truth.forget(self.hands.room.now());
    }

    pub fn note_played(&mut self, action: Action) {
        if let Action::Move { to, .. } | Action::Landing(to) = action
            && (self.hands.room.held().contains(to)
                || self.hands.pieces().contains(to) && !self.hands.room.closed().contains(to))
        {
            self.unsensed.push(self.played.len());
        }
        self.positions.push(self.position().play_unchecked(action));
        self.played.push(action);
    }

    /// Keeps only the first actions of the game.
    pub fn go_back_to(&mut self, actions: usize) {
        self.played.truncate(actions);
        self.positions.truncate(actions + 1);
        self.unsensed.retain(|&index| index < actions);
        self.arrivals.clear();
    }

    /// A mistake is standing, so the board must soon be asking for something.
    pub fn expect_request(&mut self) {
        self.hands.room.wait(NOTICE_MILLIS);
        self.has_missed_mistake |= !self.is_asked();
    }

    pub fn is_asked(&self) -> bool {
        self.hands.room.status().is_some_and(|status| {
            let lit = [status.put, status.take_off, status.doubt, status.standing];
            status.phase == rlyeh_protocol::Phase::Mending
                || status.takeback.is_some()
                || lit.iter().any(|lit| lit.iter().next().is_some())
        })
    }

    pub fn has_missed_mistake(&self) -> bool {
        self.has_missed_mistake
    }

    pub fn leave(self) -> (Hands<'a, R>, Vec<Action>, Truth) {
        (self.hands, self.played, self.truth)
    }
}
