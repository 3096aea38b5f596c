//! People who keep to the rules but to no ritual, and who do what the lights ask.

use std::ops::{AddAssign, Range};

use rand::prelude::*;
use rlyeh_log::Coded;
use rlyeh_protocol::{Obstacle, Op};
use rlyeh_rules::{Action, Kind, Position, Square, SquareSet, Turn};
use rlyeh_wiring::Button;

use super::room::Room;
use crate::hands::{king_steps, lively_action, tidy_changes};
use crate::replay::Rig;
use rlyeh_notation::Trace;

const PRESS_MILLIS: u64 = 150;
const HOLD_MILLIS: u64 = 2200;

/// What interrupted an evening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Questions about a capture that no switch saw, each answered by a touch.
    pub touches: u32,
    /// Presses of GO that neither rolled nor asked such a question.
    pub dead_presses: u32,
    pub holds: u32,
    /// Questions answered with PICK.
    pub picks: u32,
    /// The only help that needs a screen.
    pub corrections: u32,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.touches += other.touches;
        self.dead_presses += other.dead_presses;
        self.holds += other.holds;
        self.picks += other.picks;
        self.corrections += other.corrections;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// The record was not the game when the dice were rolled, or at the end.
    Wrong,
    /// Nothing made the board go on.
    Stuck,
}

pub(super) struct People<'a, R> {
    pub room: Room<'a, R>,
    pub rng: StdRng,
    position: Position,
    played: Vec<Action>,
    /// The time between two changes of one move.
    pace: Range<u64>,
    /// How often a capturing piece takes its victim's place in one motion.
    swap_rate: f64,
    /// Where that has happened since the last roll, each with all that the piece could have taken.
    swaps: Vec<(Square, SquareSet)>,
    tally: Tally,
}

/// The two squares of a move that changes no others, and ends nobody's game.
pub(super) fn plain_squares(position: &Position, action: Action) -> Option<(Square, Square)> {
    let Action::Move { from, to, promotion: None } = action else { return None };
    let after = position.play_unchecked(action);
    let is_plain = tidy_changes(position, action)
        .iter()
        .all(|&(square, closed)| square == to || (square, closed) == (from, false));
    (is_plain && after.living() == position.living() && !after.is_over()).then_some((from, to))
}

impl<'a, R: Rig> People<'a, R> {
    pub fn new(room: Room<'a, R>, start: &Position, mut rng: StdRng) -> Self {
        let quickest = rng.random_range(130..450);
        let pace = quickest..quickest * rng.random_range(2..=4);
        let swap_rate = if rng.random_ratio(1, 4) { 0.0 } else { rng.random_range(0.1..0.7) };
        Self {
            room,
            rng,
            position: *start,
            played: Vec::new(),
            pace,
            swap_rate,
            swaps: Vec::new(),
            tally: Tally::default(),
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn played(&self) -> usize {
        self.played.len()
    }

    pub fn has_swapped_this_round(&self) -> bool {
        !self.swaps.is_empty()
    }

    pub fn pause(&mut self, millis: Range<u64>) {
        self.room.wait(self.rng.random_range(millis));
    }

    /// Lets a moment or a while go by, and then looks at the lights.
    pub fn think(&mut self) {
        let longest = [800, 4000, 9000, 25_000][self.rng.random_range(0..4)];
        self.pause(400..longest);
        self.touch_if_asked();
    }

    /// Takes a piece off or puts one on, unless the square is so already.
    pub fn handle(&mut self, square: Square, is_there: bool) {
        if self.room.pieces().contains(square) != is_there {
            self.pause(self.pace.clone());
            self.room.put(square, is_there);
        }
    }

    pub fn any_of(&mut self, squares: SquareSet) -> Option<Square> {
        squares.into_iter().choose(&mut self.rng)
    }

    /// A pawn becomes a queen, as it does when nobody chooses.
    pub fn choose(&mut self, position: &Position) -> Option<Action> {
        lively_action(position, &mut self.rng).map(|action| match action {
            Action::Move { from, to, promotion } => {
                Action::Move { from, to, promotion: promotion.and(Some(Kind::Queen)) }
            }
            other => other,
        })
    }

    /// Moves the pieces as an action does, clearing any square that a parked piece is on.
    pub fn carry_out(&mut self, position: &Position, action: Action) {
        let mut changes = tidy_changes(position, action);
        if changes.get(1).is_some_and(|&(_, closed)| !closed) && self.rng.random_ratio(1, 3) {
            changes.swap(0, 1);
        }
        for (square, is_there) in changes {
            self.handle(square, false);
            self.handle(square, is_there);
        }
    }

    pub fn take_back(&mut self, position: &Position, (from, to): (Square, Square)) {
        self.pause(1000..5000);
        self.handle(to, false);
        self.handle(from, true);
        self.handle(to, position.piece_at(to).is_some());
    }

    pub fn note_played(&mut self, action: Action) {
        self.position = self.position.play_unchecked(action);
        self.played.push(action);
    }

    /// Looks at a piece's hints, tries a move, or knocks some pieces over.
    pub fn fidget(&mut self) {
        let (position, Turn::Army(army)) = (self.position, self.position.turn()) else { return };
        if let Some(square) = self.any_of(position.pieces_of(army)).filter(|_| self.rng.random_bool(0.08)) {
            self.handle(square, false);
            let longest = if self.rng.random_ratio(1, 4) { 30_000 } else { 3000 };
            self.pause(500..longest);
            self.room.put(square, true);
        }
        if self.rng.random_bool(0.02)
            && let Some(action) = self.choose(&position)
            && let Some(squares) = plain_squares(&position, action)
        {
            self.carry_out(&position, action);
            self.take_back(&position, squares);
        }
        if let Some(centre) = self.any_of(self.room.pieces()).filter(|_| self.rng.random_bool(0.01)) {
            let mut fallen: Vec<Square> = self.room.pieces().into_iter().collect();
            fallen.sort_by_key(|&square| king_steps(square, centre));
            fallen.truncate(self.rng.random_range(2..=6));
            self.pause(800..1500);
            for (is_there, gap) in [(false, 3..70), (true, 500..3000)] {
                fallen.shuffle(&mut self.rng);
                for &square in &fallen {
                    self.pause(gap.clone());
                    self.room.put(square, is_there);
                }
            }
        }
    }

    pub fn make_move(&mut self, action: Action) {
        let position = self.position;
        let victims = position.occupied() & self.room.pieces();
        match plain_squares(&position, action)
            .filter(|&(_, to)| victims.contains(to) && self.rng.random_bool(self.swap_rate))
        {
            Some((from, to)) => self.swap(from, to),
            None => self.carry_out(&position, action),
        }
        self.note_played(action);
    }

    /// Captures so that the victim's switch opens for a moment, or not at all.
    fn swap(&mut self, from: Square, to: Square) {
        self.handle(from, false);
        self.pause(self.pace.clone());
        if self.rng.random() {
            self.room.put(to, false);
            self.pause(8..120);
            self.room.put(to, true);
        }
        let beside =
            Square::all().filter(|&square| king_steps(square, to) == 1 && !square.is_pillar() && square != from);
        let free = beside.collect::<SquareSet>() - self.room.pieces() - self.position.occupied();
        if let Some(square) = self.any_of(free).filter(|_| self.rng.random_bool(0.3)) {
            self.handle(square, true);
            self.pause(200..700);
            self.room.put(square, false);
        }
        self.pause(600..1200);
        self.swaps.push((to, self.position.targets(from)));
    }

    /// The first action that the record lacks or has wrong.
    fn first_unrecorded(&self) -> usize {
        self.room.recorded().iter().zip(&self.played).take_while(|(recorded, played)| recorded == played).count()
    }

    /// Lifts and sets down the piece where a swap really happened, for as long as the board asks about one.
    fn touch_if_asked(&mut self) -> bool {
        let mut has_touched = false;
        while self.room.status().obstacle == Some(Obstacle::WhichVictim) {
            let asked = self.room.doubt();
            let is_asked = |&(to, victims): &(Square, SquareSet)| {
                (asked & self.room.pieces()).contains(to) && (asked - victims).is_empty()
            };
            let Some(index) = self.swaps.iter().rposition(is_asked) else { break };
            let (square, _) = self.swaps.remove(index);
            self.pause(300..1000);
            self.room.put(square, false);
            self.pause(300..1000);
            self.room.put(square, true);
            self.room.wait(1000);
            (self.tally.touches, has_touched) = (self.tally.touches + 1, true);
        }
        has_touched
    }

    /// Steps with PICK to the square that answers the board's question, if it offers that.
    fn pick_if_asked(&mut self) -> bool {
        let Some(&Action::Move { from, to, .. }) = self.played.get(self.first_unrecorded()) else { return false };
        let offered = self.room.doubt();
        let answer = match self.room.status().obstacle {
            Some(Obstacle::WhereTo(lost)) if lost != from.into() => lost.square(),
            Some(Obstacle::WhichMove) if !offered.contains(to) => Some(from),
            _ => Some(to),
        };
        let Some(answer) = answer.filter(|&square| offered.contains(square)) else { return false };
        for _ in 0..offered.len() {
            if self.room.status().pointed != Some(answer.into()) {
                self.room.press(Button::Pick, PRESS_MILLIS);
            }
        }
        self.tally.picks += 1;
        true
    }

    fn correct_on_the_page(&mut self) {
        let keep = self.first_unrecorded();
        let add: Vec<_> = self.played[keep..].iter().copied().map(Coded).collect();
        if let Some(add) = add[..].try_into().ok().filter(|_| self.room.recorded() != self.played) {
            self.tally.corrections += 1;
            self.room.request(Op::Rewrite { keep: keep as u32, add });
            self.room.wait(1500);
        }
    }

    /// Presses GO until the dice are rolled: answering what is asked, then holding it, and last using the page.
    pub fn roll(&mut self) -> Result<Square, Loss> {
        let (mut failures, mut millis) = (0, PRESS_MILLIS);
        let earlier = self.room.last_roll();
        for _ in 0..12 {
            self.room.press(Button::Go, millis);
            if let Some((actions, square)) = self.room.last_roll().filter(|&roll| Some(roll) != earlier) {
                self.swaps.clear();
                return if self.room.recorded()[..actions] == self.played { Ok(square) } else { Err(Loss::Wrong) };
            }
            millis = PRESS_MILLIS;
            if self.touch_if_asked() {
                continue;
            }
            self.tally.dead_presses += 1;
            if self.pick_if_asked() {
                continue;
            }
            failures += 1;
            match failures {
                1 => {}
                2 => self.correct_on_the_page(),
                _ => break,
            }
            (self.tally.holds, millis) = (self.tally.holds + 1, HOLD_MILLIS);
        }
        Err(if self.first_unrecorded() == self.room.recorded().len() { Loss::Stuck } else { Loss::Wrong })
    }

    pub fn land(&mut self, position: &Position, square: Square) {
        if square != position.cthulhu() {
            self.pause(1200..2500);
            self.carry_out(position, Action::Landing(square));
        }
    }

    pub fn finish(&mut self) -> Result<(), Loss> {
        if !self.position.is_over() {
            return self.roll().map(drop);
        }
        self.room.wait(20_000);
        if self.touch_if_asked() {
            self.room.wait(20_000);
        }
        if self.first_unrecorded() < self.room.recorded().len() {
            return Err(Loss::Wrong);
        }
        self.correct_on_the_page();
        if self.room.recorded() == self.played { Ok(()) } else { Err(Loss::Stuck) }
    }

    pub fn leave(self) -> (Tally, Trace, Vec<Action>) {
        (self.tally, self.room.into_trace(), self.played)
    }
}
