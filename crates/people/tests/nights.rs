//! A seeded sample of what `examples/nights.rs` measures at length. `RLYEH_SEEDS=N` takes the Nth other sample.

use rlyeh_people::fit::for_seeds;
use rlyeh_people::{Habit, Interruption, Loss, Night, Plan};
use rlyeh_protocol::Sites;
use rlyeh_virtual_board::{Session, VirtualBoard, replay};

fn play(count: u64, plan: impl Fn(u64) -> Plan + Sync) -> Vec<(u64, Night)> {
    let first = 10_000 * std::env::var("RLYEH_SEEDS").map_or(0, |set| set.parse().unwrap());
    for_seeds(first..first + count, |seed| (seed, Night::on_virtual_board(&plan(seed))))
}

fn seeds(nights: &[(u64, Night)], is_it: impl Fn(&Night) -> bool) -> Vec<u64> {
    nights.iter().filter(|(_, night)| is_it(night)).map(|&(seed, _)| seed).collect()
}

fn short(plan: Plan) -> Plan {
    Plan { actions: 60, ..plan }
}

#[test]
fn nights_with_magnets_are_smooth() {
    let manners: [&[Habit]; 4] = [&[], &[Habit::CarryLow], &[Habit::Slide], &[Habit::CarryLow, Habit::Careless]];
    let nights = play(40, |seed| short(Plan::night(seed, manners[seed as usize % manners.len()])));
    let (lost, rough) = (seeds(&nights, |night| night.loss.is_some()), seeds(&nights, |night| !night.is_smooth()));
    assert!(lost.is_empty() && rough.len() <= 3, "{lost:?} were lost, and {rough:?} were not smooth");
}

#[test]
fn tidying_seldom_spoils_a_game_and_the_next_is_played() {
    let nights = play(40, |seed| Plan::night(seed, &[Habit::SecondGame]));
    let lost = seeds(&nights, |night| night.loss.is_some());
    assert!(lost.len() <= 3, "{lost:?}");
}

#[test]
fn troubled_nights_are_seldom_lost_and_need_little_help() {
    let trouble = |seed| [Habit::TROUBLES[seed as usize % Habit::TROUBLES.len()]];
    let nights = play(60, |seed| short(Plan { has_reeds: seed % 20 < 10, ..Plan::night(seed, &trouble(seed)) }));
    let help = [Interruption::Hold, Interruption::Pick, Interruption::Correction];
    let help: usize = nights.iter().flat_map(|(_, night)| help.map(|it| night.count(it))).sum();
    let lost = seeds(&nights, |night| night.loss.is_some());
    assert!(lost.len() <= 2 && help <= nights.len() / 2, "{lost:?} were lost, and people helped {help} times");
}

#[test]
fn stories_of_every_habit_nearly_all_end_right_or_in_a_request() {
    let stories = play(4 * (2 * Habit::EVERYDAY.len() + Habit::AWKWARD.len()) as u64, Plan::story);
    let (silent, wrong) = (seeds(&stories, |it| it.loss == Some(Loss::Wrong)), seeds(&stories, |it| it.loss.is_some()));
    assert!(silent.len() <= 2 && wrong.len() <= 6, "{wrong:?} were wrong, and {silent:?} in silence");
}

#[test]
fn a_nights_trace_replays_to_the_game_that_the_board_recorded() {
    for (seed, &trouble) in (0..).zip(Habit::TROUBLES) {
        let mut session = Session::new(VirtualBoard::new(Sites::EMPTY));
        let trace = Night::play(&mut session, &Plan { actions: 40, ..Plan::night(seed, &[trouble]) }).trace;
        assert_eq!(replay(VirtualBoard::new(Sites::EMPTY), &trace), session.finish(), "{trouble:?}");
    }
}
