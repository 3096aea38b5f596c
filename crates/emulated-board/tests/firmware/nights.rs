//! Play with only pieces, buttons and lights.

use rlyeh_emulated_board::EmulatedBoard;
use rlyeh_people::{Habit, Night, Plan};
use rlyeh_protocol::Site;
use rlyeh_rules::{Army, Position};
use rlyeh_virtual_board::{Rig, Session};
use rlyeh_wiring::Button;

use crate::table::{actions, play, recorded, two_players};

#[test]
#[ignore = "needs the emulator: run firmware/test"]
fn a_night_of_two_games_with_slid_magnets_and_undos_goes_as_on_the_virtual_board() {
    let plan = Plan { actions: 50, ..Plan::night(4, &[Habit::Slide, Habit::Undone, Habit::SecondGame]) };
    let mut chip = Session::new(EmulatedBoard::start().unwrap());
    let night = Night::play(&mut chip, &plan);
    chip.rig.check().unwrap();
    assert_eq!((night.loss, night.is_smooth(), chip.rig.take_figures().resets), (None, true, 0));
    assert!(night.played.len() >= 10 && chip.library.games().count() == 2);
    assert_eq!(night.played, Night::on_virtual_board(&plan).played);
}

#[test]
#[ignore = "needs the emulator: run firmware/test"]
fn two_boots_roll_different_dice_for_the_very_same_hands() {
    let roll = || {
        let (mut table, mut position) = (two_players(), Position::two_players());
        table.request(rlyeh_protocol::Op::Options(Default::default())).unwrap().unwrap();
        table.rig.advance(6000);
        play(&mut table.rig, &mut position, &actions(&["h2h4", "h14h12"]));
        for closed in [true, false] {
            table.rig.set_switch(Site::of_button(Army::South, Button::Go), closed);
            table.rig.advance(200);
        }
        recorded(&mut table);
        table.game().unwrap().last_roll().expect("with no host, the board rolls").1
    };
    // Three fair rolls are all alike less than once in a million times.
    let first = roll();
    assert!(roll() != first || roll() != first);
}
