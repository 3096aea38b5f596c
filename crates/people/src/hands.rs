//! What hands do to pieces, and what ideal switches or reeds make of it.

use std::ops::Range;

use rand::prelude::*;
use rlyeh_rules::{Square, SquareSet};
use rlyeh_virtual_board::Rig;

use crate::habit::Habit;
use crate::plan::Plan;
use crate::positions::king_steps;
use crate::reeds::{self, Flight, OUT_OF_REACH, Point, Reeds, SIZES};
use crate::room::Room;

/// How a piece is taken from one square to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Carry {
    High,
    Low,
    Slid,
}

pub(crate) struct Hands<'a, R> {
    pub room: Room<'a, R>,
    rng: StdRng,
    reeds: Option<Reeds>,
    pieces: SquareSet,
    /// The time between two changes of one move, and how slowly a piece flies.
    pace: Range<u32>,
    slowness: f64,
    /// How far from its square's centre a piece is set down: the usual distance, and the furthest.
    spread: (f64, f64),
    bounces: bool,
}

impl<'a, R: Rig> Hands<'a, R> {
    pub fn new(room: Room<'a, R>, plan: &Plan, mut rng: StdRng) -> Self {
        let pieces = room.closed();
        let quickest = rng.random_range(130..450);
        let pace = match () {
            () if plan.has(Habit::Blitz) => 120..260,
            () if plan.minds_lights => quickest..quickest * rng.random_range(25..48) / 10,
            () => 120..1500,
        };
        Self {
            room,
            reeds: plan.has_reeds.then(|| Reeds::new(pieces, &mut rng)),
            pieces,
            pace,
            slowness: rng.random_range(0.6..2.1),
            spread: if plan.has(Habit::Careless) { (3.0, 8.0) } else { (2.0, 4.0) },
            bounces: plan.has(Habit::Bounce),
            rng,
        }
    }

    pub fn pieces(&self) -> SquareSet {
        self.pieces
    }

    pub fn has_reeds(&self) -> bool {
        self.reeds.is_some()
    }

    pub fn pause(&mut self, millis: Range<u32>) {
        self.room.wait(self.rng.random_range(millis));
    }

    /// The time that a hand takes to get to its next piece.
    pub fn reach(&mut self) {
        self.pause(self.pace.clone());
    }

    fn spot(&mut self, square: Square) -> Point {
        loop {
            let distance = self.spread.0 * (-2.0 * (1.0 - self.rng.random::<f64>()).ln()).sqrt();
            let (north, east) = self.rng.random_range(0.0..std::f64::consts::TAU).sin_cos();
            if distance <= self.spread.1 {
                let [x, y, z] = reeds::centre(square);
                return [x + distance * east, y + distance * north, z];
            }
        }
    }

    fn above(&mut self, [x, y, _]: Point) -> Point {
        [x + self.rng.random_range(-30.0..30.0), y + self.rng.random_range(-30.0..30.0), OUT_OF_REACH]
    }

    /// An edge, with any bounce of its contacts.
    fn edge(&mut self, mut delay: u32, square: Square, closed: bool) {
        self.room.sense(delay, square, closed);
        for bounce in 0..if self.bounces { 2 * self.rng.random_range(0..4) } else { 0 } {
            delay += self.rng.random_range(1..3);
            self.room.sense(delay, square, closed == (bounce % 2 == 1));
        }
    }

    /// Starts magnets on their way, and gives the time that they take.
    fn fly(&mut self, millis: Range<u32>, flights: &[Flight]) -> u32 {
        let (millis, mut edges) = (self.rng.random_range(millis), Vec::new());
        if let Some(reeds) = &mut self.reeds {
            reeds.fly(millis, flights, |delay, square, closed| edges.push((delay, square, closed)));
        }
        edges.into_iter().for_each(|(delay, square, closed)| self.edge(delay, square, closed));
        millis
    }

    fn fly_through(&mut self, millis: Range<u32>, flights: &[Flight]) {
        let millis = self.fly(millis, flights);
        self.room.wait(millis);
    }

    fn pick_up(&mut self, square: Square) -> Point {
        self.pieces.remove(square);
        self.reeds.as_mut().and_then(|reeds| reeds.standing.remove(&square)).unwrap_or(reeds::centre(square))
    }

    fn let_go(&mut self, square: Square, at: Point) {
        self.pieces.insert(square);
        self.reeds.as_mut().map(|reeds| reeds.standing.insert(square, at));
    }

    /// Starts to take a piece off or to put one on, unless the square is so already. Gives the time that it takes.
    pub fn start(&mut self, square: Square, is_there: bool, millis: Range<u32>) -> u32 {
        if self.pieces.contains(square) == is_there {
            return 0;
        }
        let at = if is_there { self.spot(square) } else { self.pick_up(square) };
        let above = self.above(at);
        let flight = if is_there { Flight::straight(above, at) } else { Flight::straight(at, above) };
        let millis = if self.has_reeds() { self.fly(millis, &[flight]) } else { (self.edge(0, square, is_there), 0).1 };
        if is_there {
            self.let_go(square, at);
        }
        millis
    }

    /// Takes a piece off or puts one on, at once.
    pub fn place(&mut self, square: Square, is_there: bool) {
        let millis = self.start(square, is_there, 150..520);
        self.room.wait(millis);
    }

    /// The same, at the pace of a hand.
    pub fn handle(&mut self, square: Square, is_there: bool) {
        if self.pieces.contains(square) != is_there {
            self.reach();
            self.place(square, is_there);
        }
    }

    pub fn handle_all(&mut self, changes: impl IntoIterator<Item = (Square, bool)>) {
        changes.into_iter().for_each(|(square, is_there)| self.handle(square, is_there));
    }

    /// Moves a piece that its switch has missed to the centre of its square.
    pub fn centre(&mut self, square: Square) {
        let flight = Flight::straight(self.pick_up(square), reeds::centre(square));
        self.fly_through(200..400, &[flight]);
        self.let_go(square, flight.to);
        self.room.hold(square, None);
    }

    /// The squares that a piece passes over. The longer way comes first, so that a leap goes round a corner.
    fn way(from: Square, to: Square) -> impl Iterator<Item = Square> {
        let step = |far: i8, other: i8| if far.abs() >= other.abs() { far.signum() } else { 0 };
        let next = move |&here: &Square| {
            let (across, up) = (to.file() as i8 - here.file() as i8, to.rank() as i8 - here.rank() as i8);
            here.offset(step(across, up), step(up, across)).filter(|&next| next != to)
        };
        std::iter::successors(next(&from).filter(|_| from != to), next)
    }

    /// Takes a piece to another square in one motion. One that stands there is pushed off, and lifted away.
    pub fn bring(&mut self, from: Square, to: Square, carry: Carry) {
        self.reach();
        if !self.has_reeds() {
            self.place(from, false);
            return self.bring_on(from, to, carry);
        }
        let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        let is_open = (files == ranks || files * ranks == 0) && Self::way(from, to).all(|it| !self.pieces.contains(it));
        let arc = self.rng.random_range(match carry {
            _ if !is_open => 65.0..115.0,
            Carry::High => 22.0..65.0,
            Carry::Low => 2.0..22.0,
            Carry::Slid => 0.0..0.1,
        });
        let (start, end) = (self.pick_up(from), self.spot(to));
        let length = (end[0] - start[0]).hypot(end[1] - start[1]);
        let usual = (self.slowness * (250.0 + 35.0 * length.sqrt())) as u32;
        if self.pieces.contains(to) {
            let [east, north] = [0, 1].map(|axis| (end[axis] - start[axis]) / length * SIZES.piece_diameter);
            let victim = self.reeds.as_ref().map_or(end, |reeds| reeds.standing[&to]);
            let touch = [victim[0] - east, victim[1] - north, 0.0];
            let pushed = [end[0] + east, end[1] + north, self.rng.random_range(0.0..25.0)];
            self.fly_through(usual * 3 / 4..usual * 4 / 3, &[Flight { from: start, to: touch, arc }]);
            self.pick_up(to);
            self.fly_through(110..420, &[Flight::straight(touch, end), Flight::straight(victim, pushed)]);
            let away = self.above(pushed);
            self.fly_through(180..520, &[Flight::straight(end, end), Flight::straight(pushed, away)]);
        } else {
            self.fly_through(usual * 3 / 4..usual * 4 / 3, &[Flight { from: start, to: end, arc }]);
        }
        self.let_go(to, end);
    }

    /// The same for a piece that is in the hand already.
    pub fn bring_on(&mut self, from: Square, to: Square, carry: Carry) {
        if self.has_reeds() && self.pieces.contains(to) {
            let (end, victim) = (self.spot(to), self.pick_up(to));
            let (above, away) = (self.above(end), self.above(victim));
            self.reach();
            self.fly_through(200..500, &[Flight::straight(above, end), Flight::straight(victim, away)]);
            return self.let_go(to, end);
        }
        for square in Self::way(from, to).filter(|square| carry != Carry::High && !square.is_pillar()) {
            if !self.has_reeds() && !self.pieces.contains(square) && self.rng.random_bool(0.8) {
                self.pause(20..100);
                self.brush(square, if carry == Carry::Slid { 50..360 } else { 10..90 });
            }
        }
        if !self.pieces.contains(to) {
            return self.handle(to, true);
        }
        self.reach();
        if self.rng.random() {
            self.brush(to, 8..120);
        }
    }

    /// Has a switch say the opposite for a moment.
    pub fn brush(&mut self, square: Square, millis: Range<u32>) {
        let (millis, is_there) = (self.rng.random_range(millis), self.pieces.contains(square));
        self.room.sense(0, square, !is_there);
        self.room.sense(millis, square, is_there);
        self.room.wait(millis);
    }

    /// The squares within `distance` of one, where a piece could stand and none does.
    pub fn empty_near(&self, centre: Square, distance: u8) -> SquareSet {
        let near = Square::all().filter(|&square| king_steps(square, centre) <= distance && !square.is_pillar());
        near.collect::<SquareSet>() - self.pieces
    }
}
