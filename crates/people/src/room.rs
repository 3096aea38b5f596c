//! The switches, which may misreport what the magnets do, and a host that rolls only when it is asked.

use rand::prelude::*;
use rlyeh_log::{Coded, DiceWay, GameId, GameState, Options};
use rlyeh_notation::{Trace, TraceEvent};
use rlyeh_protocol::{Ask, Op, Site, Status, ToHost};
use rlyeh_rules::{Action, Army, Position, Roll, Square, SquareSet};
use rlyeh_virtual_board::{Rig, Session};
use rlyeh_wiring::Button;

#[derive(Clone, Copy)]
enum Event {
    /// What the magnets make of a switch.
    Sensed(bool),
    /// A fault holds it so, or lets it go.
    Held(Option<bool>),
}

pub(crate) struct Room<'a, R> {
    session: &'a mut Session<R>,
    game: GameId,
    dice: StdRng,
    sensed: SquareSet,
    held_open: SquareSet,
    held_closed: SquareSet,
    closed: SquareSet,
    /// In the order of their times.
    planned: Vec<(u32, Square, Event)>,
    /// How long each switch was last open, and when it opened.
    openings: [(u32, u32); 256],
    began: u32,
    trace: Trace,
}

impl<'a, R: Rig> Room<'a, R> {
    pub fn new(session: &'a mut Session<R>, start: &Position, options: Options, dice: StdRng) -> Self {
        // A board that does not answer records nothing, and so loses the night.
        let _ = session.begin(start, &[], options);
        let (pieces, none) = (start.occupied(), SquareSet::EMPTY);
        Self {
            game: session.game().map_or(GameId(0), |game| game.head().game),
            began: session.now(),
            session,
            dice,
            sensed: pieces,
            held_open: none,
            held_closed: none,
            closed: pieces,
            planned: Vec::new(),
            openings: [(0, 0); 256],
            trace: Trace { start: *start, events: vec![(0, TraceEvent::Request(Op::Options(options)))] },
        }
    }

    /// By the session's clock.
    pub fn now(&self) -> u32 {
        self.session.now()
    }

    pub fn trace_time(&self) -> u64 {
        (self.now() - self.began).into()
    }

    pub fn closed(&self) -> SquareSet {
        self.closed
    }

    /// The switches that are not following their pieces.
    pub fn held(&self) -> SquareSet {
        self.held_open | self.held_closed
    }

    /// Whether a switch has been open since then, for longer than noise lasts.
    pub fn has_opened(&self, square: Square, since: u32) -> bool {
        let (lasted, at) = self.openings[square.index()];
        at >= since && lasted > 40
    }

    fn plan(&mut self, delay: u32, square: Square, event: Event) {
        // Two hands may work one switch, and its edges must still alternate.
        let same_kind = |other: &Event| std::mem::discriminant(other) == std::mem::discriminant(&event);
        let last = self.planned.iter().rfind(|(_, other, it)| *other == square && same_kind(it));
        let time = last.map_or(0, |&(time, ..)| time + 1).max(self.now() + delay);
        self.planned.insert(self.planned.partition_point(|&(other, ..)| other <= time), (time, square, event));
    }

    /// A magnet will close or open a switch after so long.
    pub fn sense(&mut self, delay: u32, square: Square, closed: bool) {
        self.plan(delay, square, Event::Sensed(closed));
    }

    pub fn hold(&mut self, square: Square, state: Option<bool>) {
        self.plan(0, square, Event::Held(state));
        self.wait(0);
    }

    /// A fault will have a switch say one thing for a while.
    pub fn blip(&mut self, delay: u32, square: Square, state: bool, millis: u32) {
        self.plan(delay, square, Event::Held(Some(state)));
        self.plan(delay + millis, square, Event::Held(None));
    }

    pub fn has_plans_for(&self, square: Square) -> bool {
        self.planned.iter().any(|&(_, planned, _)| planned == square)
    }

    pub fn wait(&mut self, millis: u32) {
        let end = self.now() + millis;
        while self.planned.first().is_some_and(|&(time, ..)| time <= end) {
            let (time, square, event) = self.planned.remove(0);
            self.pass_until(time);
            match event {
                Event::Sensed(closed) => self.sensed.set(square, closed),
                Event::Held(state) => {
                    self.held_open.set(square, state == Some(false));
                    self.held_closed.set(square, state == Some(true));
                }
            }
            let closed = ((self.sensed | self.held_closed) - self.held_open).contains(square);
            if closed != self.closed.contains(square) {
                self.closed.set(square, closed);
                let (now, opening) = (self.now(), &mut self.openings[square.index()]);
                match closed {
                    false if now > opening.1 + 1000 => *opening = (0, now),
                    false => opening.1 = now,
                    true => opening.0 = opening.0.max(now - opening.1),
                }
                self.note(TraceEvent::Switch { site: square.into(), closed });
                self.session.rig.set_switch(square.into(), closed);
            }
        }
        self.pass_until(end);
    }

    fn pass_until(&mut self, time: u32) {
        if time > self.now() {
            self.session.advance(time - self.now());
        }
    }

    fn note(&mut self, event: TraceEvent) {
        self.trace.events.push((self.trace_time(), event));
    }

    pub fn press(&mut self, button: Button, millis: u32) {
        let site = Site::of_button(Army::South, button);
        self.session.heard.clear();
        for (closed, millis) in [(true, millis), (false, 200)] {
            self.note(TraceEvent::Switch { site, closed });
            self.session.rig.set_switch(site, closed);
            self.wait(millis);
        }
        if self.session.heard.contains(&ToHost::Asked(Ask::Roll)) {
            let roll = Roll::new([(); 4].map(|()| self.dice.random_range(1..=6))).expect("each die shows 1 to 6");
            self.request(Op::Roll { roll: Coded(roll), way: DiceWay::Seeded });
        }
        self.wait(600);
    }

    /// As from the page.
    pub fn request(&mut self, op: Op) {
        self.note(TraceEvent::Request(op.clone()));
        let _ = self.session.request(op);
    }

    fn game(&self) -> Option<&GameState> {
        self.session.library.game(self.game)
    }

    pub fn recorded(&self) -> &[Action] {
        self.game().map_or(&[], GameState::actions)
    }

    /// Follows the game that the board has begun, if it has begun another.
    pub fn take_up_new_game(&mut self) -> bool {
        let on_board = self.status().and_then(|status| status.head).map_or(self.game, |head| head.game);
        std::mem::replace(&mut self.game, on_board) != on_board
    }

    /// The square of the latest roll, and the number of actions before it.
    pub fn last_roll(&self) -> Option<(usize, Square)> {
        self.game()?.last_roll().map(|(actions, roll)| (actions, roll.square()))
    }

    pub fn status(&self) -> Option<&Status> {
        self.session.link.status()
    }

    pub fn into_trace(self) -> Trace {
        self.trace
    }
}
