//! The pieces, the switches that may misreport them, and a host that only rolls when it is asked.

use rand::prelude::*;
use rlyeh_log::{Coded, DiceWay, Options};
use rlyeh_protocol::{Ask, Op, Site, Status, ToHost};
use rlyeh_rules::{Action, Army, Position, Roll, Square, SquareSet};
use rlyeh_wiring::Button;

use crate::replay::{Rig, Session};
use rlyeh_notation::{Trace, TraceEvent};

pub(super) struct Room<'a, R> {
    session: &'a mut Session<R>,
    dice: StdRng,
    pieces: SquareSet,
    closed: SquareSet,
    /// Switches that say open, or closed, whatever stands on them.
    held_open: SquareSet,
    held_closed: SquareSet,
    /// When each switch is next held open or closed, or set free.
    planned: Vec<(u64, Square, Option<bool>)>,
    now: u64,
    trace: Trace,
}

impl<'a, R: Rig> Room<'a, R> {
    pub fn new(session: &'a mut Session<R>, start: &Position, dice: StdRng) -> Self {
        // A board that does not answer records nothing, and so loses the evening.
        let _ = session.begin(start, &[], Options::default());
        let (pieces, none) = (start.occupied(), SquareSet::EMPTY);
        let trace = Trace { start: *start, events: vec![(0, TraceEvent::Request(Op::Options(Options::default())))] };
        Self {
            session,
            dice,
            pieces,
            closed: pieces,
            held_open: none,
            held_closed: none,
            planned: Vec::new(),
            now: 0,
            trace,
        }
    }

    pub fn pieces(&self) -> SquareSet {
        self.pieces
    }

    /// The switches that are not following their pieces.
    pub fn held(&self) -> SquareSet {
        self.held_open | self.held_closed
    }

    pub fn put(&mut self, square: Square, is_there: bool) {
        self.pieces.set(square, is_there);
        self.sense();
    }

    pub fn hold_switch(&mut self, square: Square, state: Option<bool>) {
        self.held_open.set(square, state == Some(false));
        self.held_closed.set(square, state == Some(true));
        self.sense();
    }

    /// Has a switch say one thing for a while, starting after `delay`.
    pub fn plan_blip(&mut self, square: Square, state: bool, delay: u64, millis: u64) {
        self.planned.extend([(self.now + delay, square, Some(state)), (self.now + delay + millis, square, None)]);
        self.planned.sort_by_key(|&(time, ..)| time);
    }

    pub fn has_plans_for(&self, square: Square) -> bool {
        self.planned.iter().any(|&(_, planned, _)| planned == square)
    }

    fn sense(&mut self) {
        let closed = (self.pieces | self.held_closed) - self.held_open;
        for square in closed ^ std::mem::replace(&mut self.closed, closed) {
            self.set_switch(square.into(), closed.contains(square));
        }
    }

    fn set_switch(&mut self, site: Site, closed: bool) {
        self.session.rig.set_switch(site, closed);
        self.trace.events.push((self.now, TraceEvent::Switch { site, closed }));
    }

    pub fn wait(&mut self, millis: u64) {
        let end = self.now + millis;
        while self.planned.first().is_some_and(|&(time, ..)| time <= end) {
            let (time, square, state) = self.planned.remove(0);
            self.pass(time.saturating_sub(self.now));
            self.hold_switch(square, state);
        }
        self.pass(end.saturating_sub(self.now));
    }

    fn pass(&mut self, millis: u64) {
        self.session.advance(millis as u32);
        self.now += millis;
    }

    pub fn press(&mut self, button: Button, millis: u64) {
        let site = Site::of_button(Army::South, button);
        self.session.heard.clear();
        self.set_switch(site, true);
        self.wait(millis);
        self.set_switch(site, false);
        self.wait(200);
        if self.session.heard.contains(&ToHost::Asked(Ask::Roll)) {
            let roll = Roll::new([(); 4].map(|()| self.dice.random_range(1..=6))).expect("each die shows 1 to 6");
            self.request(Op::Roll { roll: Coded(roll), way: DiceWay::Seeded });
        }
        self.wait(600);
    }

    /// As from the page.
    pub fn request(&mut self, op: Op) {
        self.trace.events.push((self.now, TraceEvent::Request(op.clone())));
        let _ = self.session.request(op);
    }

    pub fn recorded(&self) -> &[Action] {
        self.session.game().map_or(&[], |game| game.actions())
    }

    /// The square of the latest roll, and the number of actions before it.
    pub fn last_roll(&self) -> Option<(usize, Square)> {
        self.session.game()?.last_roll().map(|(actions, roll)| (actions, roll.square()))
    }

    /// The squares that blink in doubt.
    pub fn doubt(&self) -> SquareSet {
        self.session.link.status().map_or(SquareSet::EMPTY, |status| status.doubt.squares())
    }

    pub fn status(&self) -> &Status {
        self.session.link.status().expect("the board is connected")
    }

    pub fn into_trace(self) -> Trace {
        self.trace
    }
}
