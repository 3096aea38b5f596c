//! Slips of order and of the rules, and what is done about them on the page.

use rand::prelude::*;
use rlyeh_log::Coded;
use rlyeh_protocol::Op;
use rlyeh_rules::{Action, Army, Position, Square, SquareSet, Turn};
use rlyeh_virtual_board::{Rig, Steps};

use crate::habit::Habit;
use crate::mishaps::{restore, take_back};
use crate::people::{Arrival, People};
use crate::positions::king_steps;
use crate::truth::Deed;

/// Lets a slip happen, if one is due. Tells whether that has played the turn.
pub(crate) fn slip<R: Rig>(people: &mut People<R>) -> bool {
    let is_armys_turn = people.position().turn() != Turn::Cthulhu;
    if people.shows(
        if is_armys_turn { Habit::OutOfTurn } else { Habit::ForgottenRoll },
        if is_armys_turn { 0.2 } else { 0.4 },
    ) {
        move_wrongly(people, false);
    }
    if is_armys_turn && people.shows(Habit::AnsweredIllegalMove, 0.2) {
        move_wrongly(people, true);
    }
    match () {
        () if people.shows(Habit::Undone, 0.06) => undo(people),
        () if people.shows(Habit::PackedRuins, 0.2) => resign(people),
        () if people.shows(Habit::SkippedPlayer, 0.1) => move_late(people, false),
        () if people.shows(Habit::MendedIllegalMove, 0.1) => move_late(people, true),
        () => false,
    }
}

/// A short step by one of an army's pieces that its turn does not allow, away from some squares.
fn wrong_move<R: Rig>(people: &mut People<R>, army: Army, but: SquareSet) -> Option<(Deed, Steps)> {
    let position = people.position();
    let from = people.any_of((position.pieces_of(army) & people.hands.pieces()) - but)?;
    let is_enemy = |&square: &Square| {
        position.commander(square).is_some_and(|owner| owner != army) && king_steps(square, from) <= 2
    };
    let enemies: SquareSet =
        (people.hands.pieces() - position.targets(from) - but).into_iter().filter(is_enemy).collect();
    let victim =
        people.any_of(enemies).filter(|&to| Some(to) != position.commander(to).and_then(|owner| position.king(owner)));
    let to = victim.or_else(|| people.any_empty_near(from, 2, position.targets(from) | but))?;
    Some((
        Deed::Played(Action::Move { from, to, promotion: None }),
        Steps { from, to, captures: victim.is_some(), chores: Vec::new() },
    ))
}

fn make<R: Rig>(people: &mut People<R>, steps: &Steps, deeds: &[Deed]) {
    people.may_show(deeds);
    people.hands.handle_all([(steps.from, false), (steps.to, false), (steps.to, true)]);
    people.now_shows(deeds);
    people.think();
}

/// A move that may not be made, by the player to move and then `answered`, or else by another. It stands until the
/// lights are noticed.
fn move_wrongly<R: Rig>(people: &mut People<R>, answered: bool) {
    let (mut turn, mut deeds, mut made) = (people.position(), Vec::new(), Vec::new());
    let is_mover = |army: &Army| turn.turn() == Turn::Army(*army);
    let (movers, others): (Vec<Army>, Vec<Army>) = turn.living().iter().partition(is_mover);
    for army in movers.into_iter().filter(|_| answered).chain(others.first().copied()) {
        let Some((deed, steps)) =
            wrong_move(people, army, made.iter().flat_map(|(_, it): &(_, Steps)| [it.from, it.to]).collect())
        else {
            continue;
        };
        let kept = deeds.len();
        while turn.turn() != Turn::Army(army) && deeds.len() < 6 {
            deeds.push(Deed::Skipped);
            turn = turn.with_turn_skipped();
        }
        deeds.push(deed);
        turn = turn.with_turn_skipped();
        make(people, &steps, &deeds);
        made.push((kept, steps));
    }
    if !made.is_empty() {
        people.expect_request();
    }
    for (kept, steps) in made.into_iter().rev() {
        people.may_show(&deeds[..kept]);
        take_back(people, &steps);
        people.now_shows(&deeds[..kept]);
    }
}

/// Moves by one army after another that change only their own two squares, of which no two share one.
fn plain_line<R: Rig>(people: &mut People<R>, length: usize) -> Option<(Vec<(Position, Action)>, SquareSet)> {
    let (mut position, mut touched, mut line) = (people.position(), SquareSet::EMPTY, Vec::new());
    while line.len() < length {
        let action @ Action::Move { from, to, promotion: None } = people.choose(&position)? else { return None };
        let after = position.play_unchecked(action);
        let is_plain = Steps::of(&position, action)?.chores.is_empty() && after.living() == position.living();
        if !is_plain || after.is_over() || touched.contains(from) || touched.contains(to) {
            return None;
        }
        touched = touched.with(from).with(to);
        line.push((std::mem::replace(&mut position, after), action));
    }
    Some((line, touched))
}

/// Others move before the player whose turn it is has made a legal move: as he was skipped, or made an `illegal` one.
fn move_late<R: Rig>(people: &mut People<R>, illegal: bool) -> bool {
    let length = if illegal { 2 } else { people.rng.random_range(2..=3) };
    let Some((line, touched)) = plain_line(people, length) else { return false };
    let ((position, first), Turn::Army(army)) = (line[0], line[0].0.turn()) else { return false };
    let wrong = wrong_move(people, army, touched).filter(|_| illegal);
    let mut deeds = vec![wrong.as_ref().map_or(Deed::Skipped, |&(deed, _)| deed)];
    wrong.iter().for_each(|(_, steps)| make(people, steps, &deeds));
    for &(before, action) in &line[1..] {
        deeds.push(Deed::Played(action));
        people.may_show(&deeds);
        people.carry_out(&before, action);
        people.now_shows(&deeds);
        people.hands.pause(800..5000);
    }
    if let Some((_, steps)) = wrong {
        if let Some(reply) = Steps::of(&line[1].0, line[1].1).filter(|_| people.rng.random()) {
            people.may_show(&deeds[..1]);
            people.may_show(&[]);
            take_back(people, &reply);
            take_back(people, &steps);
            people.now_shows(&[]);
            return false;
        }
        deeds[0] = Deed::Skipped;
        people.may_show(&deeds);
        take_back(people, &steps);
        people.now_shows(&deeds);
    }
    deeds[0] = Deed::Played(first);
    people.may_show(&deeds);
    people.carry_out(&position, first);
    for (_, action) in line {
        people.note_played(action);
        if let Action::Move { from, to, .. } = action {
            people.arrivals.push(Arrival { from, to, is_silent: false });
        }
    }
    people.now_shows(&[]);
    true
}

/// Moves of this round are undone on the page. The pieces go back in any order, and some are only nudged at first.
fn undo<R: Rig>(people: &mut People<R>) -> bool {
    let moves = people.played().iter().rev().take_while(|action| matches!(action, Action::Move { .. })).count();
    let shown = people.position();
    if moves == 0 || people.hands.pieces() != shown.occupied() || people.hands.room.recorded() != people.played() {
        return false;
    }
    let keep = people.played().len() - people.rng.random_range(1..=moves);
    people.hands.room.request(Op::Rewrite { keep: keep as u32, add: Default::default() });
    people.go_back_to(keep);
    people.now_shows(&[]);
    people.hands.pause(800..3000);
    for stray in people.hands.pieces() - people.position().occupied() {
        if people.rng.random_bool(0.2) {
            people.hands.handle(stray, false);
            people.hands.pause(100..600);
            people.hands.place(stray, true);
        }
    }
    restore(people, &shown);
    true
}

fn resign<R: Rig>(people: &mut People<R>) -> bool {
    let position = people.position();
    if position.living().len() < Army::ALL.len() || people.hands.room.recorded() != people.played() {
        return false;
    }
    let army = Army::ALL[people.rng.random_range(0..Army::ALL.len())];
    people.hands.room.request(Op::Declare(Coded(Action::Resign(army))));
    people.note_played(Action::Resign(army));
    people.now_shows(&[]);
    people.hands.pause(1000..4000);
    let gone = if people.rng.random_ratio(1, 4) {
        position.king(army).into_iter().collect()
    } else {
        position.pieces_of(army)
    };
    people.hands.handle_all(gone.into_iter().map(|square| (square, false)));
    true
}
