//! What hands do between moves that is no part of the game. Each leaves the pieces as it found them.

use rand::prelude::*;
use rlyeh_rules::{Action, Army, Position, Square, SquareSet, Turn};
use rlyeh_virtual_board::{Rig, Steps};

use crate::habit::Habit;
use crate::people::People;
use crate::positions::king_steps;
use crate::truth::Deed;

/// Gives an action that was taken back, if it is to be played again.
pub(crate) fn between_moves<R: Rig>(people: &mut People<R>) -> Option<Action> {
    let position = people.position();
    let would_stay = position.turn() == Turn::Cthulhu && people.plan.uses_table_dice();
    let touchable = people.hands.pieces() - would_stay.then(|| position.cthulhu()).into_iter().collect();
    if let Some(square) = within_reach(people, touchable).filter(|_| people.shows(Habit::Adjust, 0.4)) {
        people.hands.handle(square, false);
        people.think();
        people.hands.handle(square, true);
    }
    if let Turn::Army(army) = position.turn()
        && let Some(square) = people.any_of(position.pieces_of(army) & touchable)
        && people.happens(0.08)
    {
        people.hands.handle(square, false);
        let longest = if people.rng.random_ratio(1, 3) { 28_000 } else { 3000 };
        people.hands.pause(400..longest);
        people.hands.place(square, true);
    }
    if people.shows(Habit::Knock, 0.3) || position.turn() != Turn::Cthulhu && people.happens(0.012) {
        knock(people);
    }
    if people.shows(Habit::Bump, 0.2) {
        bump(people);
    }
    if people.shows(Habit::ClearedRuins, 0.3) {
        clear_ruins(people);
    }
    let length = people.rng.random_range(2..=4);
    let (length, is_disorderly) = match () {
        () if people.shows(Habit::Takeback, 0.3) || people.happens(0.02) => (1, false),
        () if people.shows(Habit::Rewind, 0.25) => (length, false),
        () if people.shows(Habit::DisorderlyTakeback, 0.4) => (1, true),
        () if people.shows(Habit::ShownLine, 0.2) => (length, true),
        () => return None,
    };
    try_line(people, length, is_disorderly).filter(|_| is_disorderly && people.rng.random_bool(0.3))
}

/// One of these squares: often that of the last mover, since a hand has just been there.
fn within_reach<R: Rig>(people: &mut People<R>, squares: SquareSet) -> Option<Square> {
    let last = people.played().last().and_then(|&action| match action {
        Action::Move { to, .. } | Action::Landing(to) => Some(to),
        _ => None,
    });
    last.filter(|&square| squares.contains(square) && people.rng.random_bool(0.3)).or_else(|| people.any_of(squares))
}

pub(crate) fn knock<R: Rig>(people: &mut People<R>) {
    let Some(centre) = within_reach(people, people.hands.pieces()) else { return };
    let mut fallen: Vec<Square> = people.hands.pieces().into_iter().collect();
    fallen.sort_by_key(|&square| king_steps(square, centre));
    fallen.truncate(people.rng.random_range(2..=6));
    fallen.shuffle(&mut people.rng);
    people.hands.pause(200..1500);
    // A sleeve may catch them one after another.
    let is_slow = people.hands.has_reeds() && people.rng.random();
    for &square in &fallen {
        people.hands.pause(3..65);
        if is_slow { people.hands.place(square, false) } else { _ = people.hands.start(square, false, 60..200) }
    }
    fallen.shuffle(&mut people.rng);
    for square in fallen {
        people.hands.pause(if people.plan.has(Habit::Blitz) { 200..500 } else { 450..4000 });
        people.hands.place(square, true);
    }
}

fn bump<R: Rig>(people: &mut People<R>) {
    let (count, millis) = (people.rng.random_range(2..=12), people.rng.random_range(5..120));
    people.hands.pause(200..900);
    for square in (people.hands.pieces() - people.hands.room.held()).into_iter().sample(&mut people.rng, count) {
        people.hands.room.blip(people.rng.random_range(1..20), square, false, millis);
    }
    people.hands.room.wait(millis + 20);
}

fn clear_ruins<R: Rig>(people: &mut People<R>) {
    let position = people.position();
    let Some(fallen) = Army::ALL.into_iter().find(|&army| !position.living().contains(army)) else { return };
    let count = people.rng.random_range(1..20);
    let ruins = (position.pieces_of(fallen) & people.hands.pieces()).into_iter().sample(&mut people.rng, count);
    people.hands.handle_all(ruins.iter().map(|&square| (square, false)));
    if ruins.len() > 2 {
        people.expect_request();
    }
    people.hands.handle_all(ruins.into_iter().map(|square| (square, true)));
}

/// Puts a move's piece back, and then its victim.
pub(crate) fn take_back<R: Rig>(people: &mut People<R>, Steps { from, to, captures, .. }: &Steps) {
    people.hands.handle_all([(*to, false), (*from, true), (*to, *captures)]);
}

/// Plays some actions that need no roll, and takes them back: last first, or with the pieces in any order. Gives the
/// first of them.
fn try_line<R: Rig>(people: &mut People<R>, length: usize, is_disorderly: bool) -> Option<Action> {
    let (mut position, mut line, mut deeds) = (people.position(), Vec::new(), Vec::new());
    if people.hands.pieces() != position.occupied() {
        return None;
    }
    while line.len() < length && (position.turn() != Turn::Cthulhu || is_disorderly && people.plan.uses_table_dice()) {
        let Some((action, steps)) = people.choose(&position).and_then(|it| Some((it, Steps::of(&position, it)?)))
        else {
            break;
        };
        let after = position.play_unchecked(action);
        if after.is_over() || !steps.chores.is_empty() && !is_disorderly || steps.from == steps.to {
            break;
        }
        deeds.push(Deed::Played(action));
        people.may_show(&deeds);
        people.carry_out(&position, action);
        people.now_shows(&deeds);
        people.think();
        line.push((action, steps));
        position = after;
    }
    if is_disorderly {
        (0..deeds.len()).for_each(|kept| people.may_show(&deeds[..kept]));
        restore(people, &position);
        people.now_shows(&[]);
        people.think();
    }
    for (kept, (_, steps)) in line.iter().enumerate().rev().filter(|_| !is_disorderly) {
        people.may_show(&deeds[..kept]);
        if people.plan.minds_lights {
            people.hands.pause(0..3000);
        }
        take_back(people, steps);
        people.now_shows(&deeds[..kept]);
        people.think();
    }
    line.first().map(|&(action, _)| action)
}

/// Takes off every piece that is not where the game has it, and puts each back, in any order that two hands could.
pub(crate) fn restore<R: Rig>(people: &mut People<R>, shown: &Position) {
    let wanted = people.position();
    let moved = (shown.occupied() | wanted.occupied()).into_iter();
    let mut squares: Vec<_> = moved.filter(|&square| shown.piece_at(square) != wanted.piece_at(square)).collect();
    squares.extend(squares.clone());
    squares.shuffle(&mut people.rng);
    let mut emptied = SquareSet::EMPTY;
    for square in squares {
        let is_there = emptied.contains(square) && wanted.piece_at(square).is_some();
        if emptied.contains(square) || people.rng.random_bool(0.8) {
            people.hands.handle(square, is_there);
        } else {
            people.hands.pause(10..90);
            people.hands.place(square, is_there);
        }
        emptied.insert(square);
    }
}
