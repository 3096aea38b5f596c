//! How hands carry out one action.

use rand::prelude::*;
use rlyeh_log::Coded;
use rlyeh_protocol::Op;
use rlyeh_rules::{Action, Kind, Square, SquareSet};
use rlyeh_virtual_board::{Rig, Steps, tidy_changes};

use crate::habit::Habit;
use crate::mishaps;
use crate::people::{Arrival, People};
use crate::truth::Deed;

/// What one action leaves over for the next.
#[derive(Default)]
pub(crate) struct Mover {
    /// How often a capturing piece takes its victim's place in one motion.
    swap_rate: f64,
    /// Chores that hands have put off.
    late: Vec<(Square, bool)>,
    /// The next action, when its piece has been lifted early.
    planned: Option<Action>,
}

impl Mover {
    pub fn new<R: Rig>(people: &mut People<R>) -> Self {
        let swaps = people.happens(0.7);
        Self { swap_rate: if swaps { people.rng.random_range(0.1..0.7) } else { 0.0 }, ..Self::default() }
    }

    pub fn take_planned(&mut self) -> Option<Action> {
        self.planned.take()
    }

    /// Whether nothing is left over, so that the pieces stand as the game does.
    pub fn is_done(&self) -> bool {
        self.late.is_empty() && self.planned.is_none()
    }

    pub fn catch_up<R: Rig>(&mut self, people: &mut People<R>) {
        people.hands.handle_all(std::mem::take(&mut self.late));
    }

    /// Plays an action, and perhaps the next too. `more` is whether another will follow.
    pub fn play<R: Rig>(&mut self, people: &mut People<R>, action: Action, more: bool) {
        let Some(steps) = Steps::of(&people.position(), action) else { return };
        let touched: SquareSet = tidy_changes(&people.position(), action).iter().map(|&(square, _)| square).collect();
        if self.late.iter().any(|&(square, _)| touched.contains(square)) {
            self.catch_up(people);
        }
        // A parked piece is in the way.
        let parked = (touched & people.hands.pieces()) - people.position().occupied();
        people.hands.handle_all(parked.into_iter().map(|square| (square, false)));
        let late = std::mem::take(&mut self.late);
        match action {
            Action::Landing(_) => self.land(people, action, &steps, more),
            _ => self.move_piece(people, action, &steps, touched, more && late.is_empty()),
        }
        people.hands.handle_all(late);
    }

    fn land<R: Rig>(&mut self, people: &mut People<R>, action: Action, steps: &Steps, more: bool) {
        let is_rolled = !people.plan.uses_table_dice();
        let is_untouched = steps.from == steps.to && (is_rolled || people.plan.has(Habit::UntouchedCthulhu) && more);
        if !is_untouched && is_rolled && people.shows(Habit::WrongLanding, 0.4) {
            put_down_wrongly(people, steps.from, steps.to.into(), true);
        }
        people.may_show(&[Deed::Played(action)]);
        if !is_untouched {
            let swaps = is_rolled && (people.shows(Habit::Swap, 0.5) || people.rng.random_bool(self.swap_rate));
            let swaps = swaps && steps.captures && people.hands.pieces().contains(steps.to);
            lift(people, steps, swaps, false);
            set_down(people, steps);
        }
        people.note_played(action);
        if !is_untouched || is_rolled {
            people.now_shows(&[]);
        }
        self.do_chores(people, steps, more);
    }

    fn move_piece<R: Rig>(
        &mut self,
        people: &mut People<R>,
        action: Action,
        steps: &Steps,
        touched: SquareSet,
        more: bool,
    ) {
        let (position, &Steps { from, to, .. }) = (people.position(), steps);
        let (targets, began) = (position.targets(from), people.hands.room.now());
        let promotion = if let Action::Move { promotion, .. } = action { promotion } else { None };
        if people.hands.pieces().contains(from) {
            second_thoughts(people, steps, targets);
        }
        people.may_show(&[Deed::Played(action)]);
        if let [(home, false), (crossed, true)] = steps.chores[..]
            && position.targets(home).contains(crossed)
            && people.shows(Habit::RookFirst, 0.6)
        {
            people.may_show(&[Deed::Played(Action::Move { from: home, to: crossed, promotion: None })]);
            people.hands.handle_all([(home, false), (crossed, true)]);
        }
        let has_victim = steps.captures && people.hands.pieces().contains(to);
        let has_choice = (targets & position.occupied()).len() > 1;
        let is_tidy = people.hands.pieces() == position.occupied() && !people.plan.minds_lights;
        let is_doubted = has_victim && has_choice && is_tidy && more && people.shows(Habit::UnseenOfSeveral, 0.6);
        let is_swap = !has_choice && people.shows(Habit::Swap, 0.7) || people.rng.random_bool(self.swap_rate);
        let swaps = is_doubted || has_victim && is_swap;

        let after = position.play_unchecked(action);
        let reply = people.choose(&after).and_then(|reply| Some((reply, Steps::of(&after, reply)?)));
        let reply = reply.filter(|(reply, next)| {
            matches!(reply, Action::Move { .. })
                && more
                && !touched.contains(next.from)
                && promotion.is_none()
                && !is_doubted
        });
        let is_plain = |next: &Steps| {
            !swaps
                && !next.captures
                && ![from, to].contains(&next.to)
                && steps.chores.is_empty()
                && next.chores.is_empty()
                && !after.promotes(next.from, next.to)
                && !people.hands.pieces().contains(next.to)
        };
        let may_reply_first = reply.as_ref().is_some_and(|(_, next)| is_plain(next));
        let replies_first = may_reply_first && people.shows(Habit::ReplyFirst, 0.3);
        let overlaps = reply.is_some() && people.shows(Habit::Overlap, 0.4);
        let (holds, knocks) =
            (people.shows(Habit::LongHold, 0.15), !swaps && people.shows(Habit::KnockDuringMove, 0.15));

        let dithers = people.happens(0.003);
        if !swaps
            && !replies_first
            && people.hands.pieces().contains(from)
            && people.shows(Habit::ArrivesFirst, if promotion.is_some() { 1.0 } else { 0.3 })
        {
            let longest = if people.rng.random() { 3000 } else { 15_000 };
            people.hands.handle_all([(to, false)]);
            people.hands.reach();
            people.hands.start(to, true, 20..40);
            people.hands.pause(if promotion.is_some() { 300..longest } else { 1..300 });
            people.hands.start(from, false, 20..40);
            people.hands.room.wait(40);
        } else {
            lift(people, steps, swaps, replies_first || overlaps || holds || dithers || knocks);
            if holds {
                people.now_shows(&[]);
                people.hands.pause(20_000..200_000);
                people.may_show(&[Deed::Played(action)]);
            }
            if dithers {
                people.hands.pause(500..5000);
            }
            if knocks {
                mishaps::knock(people);
            }
            match reply {
                Some((reply, next)) if replies_first => {
                    people.may_show(&[Deed::Unsensed(action), Deed::Played(reply)]);
                    people.hands.handle_all([(next.from, false), (next.to, true), (to, true)]);
                    [action, reply].into_iter().for_each(|action| people.note_played(action));
                    return people.now_shows(&[]);
                }
                Some((reply, next)) if overlaps => {
                    people.hands.handle(next.from, false);
                    self.planned = Some(reply);
                }
                _ => {}
            }
            set_down(people, steps);
        }
        people.note_played(action);
        people.now_shows(&[]);
        people.arrivals.push(Arrival {
            from,
            to,
            is_silent: steps.captures && !people.hands.room.has_opened(to, began),
        });
        if self.planned.is_none() && steps.chores.is_empty() && !after.is_over() {
            after_arrival(people, steps, swaps);
        }
        if is_doubted {
            people.hands.pause(16_000..20_000);
            people.hands.place(to, false);
            people.hands.pause(300..900);
            people.hands.place(to, true);
        }
        self.do_chores(people, steps, more && promotion.is_none());
        if let Some(kind) = promotion.filter(|&kind| kind != Kind::Queen) {
            people.hands.pause(300..2500);
            people.hands.room.request(Op::Promote(Coded(kind)));
        }
    }

    fn do_chores<R: Rig>(&mut self, people: &mut People<R>, steps: &Steps, more: bool) {
        let position = people.position();
        let is_undone = people.hands.pieces() != position.occupied() && !steps.chores.is_empty() && !position.is_over();
        if let [(home, false), (crossed, true)] = steps.chores[..]
            && home != crossed
            && is_undone
            && let Some(wrong) = people.any_empty_near(crossed, 2, home.into())
            && people.shows(Habit::MisplacedRook, 0.8)
        {
            people.hands.handle_all([(home, false), (wrong, true)]);
            people.expect_request();
            people.hands.handle(wrong, false);
        }
        let is_forgotten = is_undone && people.shows(Habit::ForgottenChore, 0.7);
        if is_forgotten {
            people.expect_request();
        }
        self.late.clone_from(&steps.chores);
        let is_summons = matches!(steps.chores[..], [(_, true)]) && is_undone;
        if !(more && (is_forgotten || is_summons && people.shows(Habit::Overlap, 0.5))) {
            self.catch_up(people);
        }
    }
}

/// Takes the victim off, unless it is to be swapped out, and the mover too, unless it goes in one motion.
fn lift<R: Rig>(people: &mut People<R>, steps: &Steps, swaps: bool, is_interrupted: bool) {
    let takes_victim = steps.captures && !swaps;
    if takes_victim && people.rng.random_bool(0.04) {
        let mut both = [steps.from, steps.to];
        both.shuffle(&mut people.rng);
        people.hands.reach();
        people.hands.start(both[0], false, 200..400);
        people.hands.pause(5..90);
        people.hands.place(both[1], false);
    }
    let is_victim_first = takes_victim && people.rng.random_bool(0.45);
    let lifts = [
        (steps.to, is_victim_first),
        (steps.from, is_interrupted || takes_victim && !is_victim_first || steps.from == steps.to),
        (steps.to, takes_victim),
    ];
    people.hands.handle_all(lifts.into_iter().filter(|&(_, is_lifted)| is_lifted).map(|(square, _)| (square, false)));
}

fn set_down<R: Rig>(people: &mut People<R>, steps: &Steps) {
    let carry = people.carry();
    match people.hands.pieces().contains(steps.from) {
        true => people.hands.bring(steps.from, steps.to, carry),
        false => people.hands.bring_on(steps.from, steps.to, carry),
    }
}

fn second_thoughts<R: Rig>(people: &mut People<R>, steps: &Steps, targets: SquareSet) {
    let free = targets - people.hands.pieces() - people.position().occupied() - steps.to.into();
    if let Some(square) = people.any_of(free).filter(|_| people.shows(Habit::Hesitate, 0.4)) {
        try_square(people, steps.from, square, false, 0.3);
    }
    if people.shows(Habit::Illegal, 0.3) {
        put_down_wrongly(people, steps.from, targets, false);
    }
}

/// Puts a piece on a square where it may not go, and lifts it again, perhaps to go home first.
fn put_down_wrongly<R: Rig>(people: &mut People<R>, from: Square, allowed: SquareSet, must_be_lit: bool) {
    if let Some(wrong) = people.any_empty_near(from, 5, allowed) {
        try_square(people, from, wrong, must_be_lit, 0.5);
    }
}

fn try_square<R: Rig>(people: &mut People<R>, from: Square, to: Square, must_be_lit: bool, goes_home: f64) {
    let is_cthulhu = people.position().cthulhu() == from;
    let tried: Vec<_> =
        (!is_cthulhu).then_some(Deed::Played(Action::Move { from, to, promotion: None })).into_iter().collect();
    people.may_show(&tried);
    people.hands.handle_all([(from, false), (to, true)]);
    people.now_shows(&tried);
    if must_be_lit {
        people.expect_request();
    }
    people.think();
    people.may_show(&[]);
    people.hands.handle(to, false);
    if people.rng.random_bool(goes_home) {
        people.hands.handle(from, true);
        people.now_shows(&[]);
    }
}

fn after_arrival<R: Rig>(people: &mut People<R>, steps: &Steps, swaps: bool) {
    let is_pushed = steps.captures && people.shows(Habit::PushedVictim, 0.7);
    if let Some(beside) = people.any_empty_near(steps.to, 1, steps.from.into()) {
        if is_pushed || people.shows(Habit::Straddle, 0.3) {
            people.hands.pause(5..60);
            people.hands.brush(beside, 300..2500);
        } else if swaps && !people.hands.has_reeds() && people.happens(0.3) {
            people.hands.reach();
            people.hands.brush(beside, 200..750);
        }
    }
    if swaps && !people.hands.has_reeds() && people.plan.minds_lights {
        people.hands.pause(500..1200);
    }
    if let Some(aside) = people.any_empty_near(steps.to, 14, steps.from.into())
        && steps.captures
        && !swaps
        && people.shows(Habit::ParkedVictim, 0.7)
    {
        people.hands.handle(aside, true);
        people.expect_request();
        people.hands.handle(aside, false);
    }
}
