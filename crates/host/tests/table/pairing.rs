use rlyeh_host::PairingRequest;
use rlyeh_protocol::{Meaning, Site};
use rlyeh_rules::Army;
use rlyeh_wiring::Button;

use crate::common::World;
use crate::tables::after_a_round;

fn hold_go_and_pick(world: &mut World) {
    world.hold(&[Button::Go, Button::Pick].map(|button| Site::of_button(Army::South, button)), 2300);
    world.wait(2000);
}

fn is_lit(world: &World) -> bool {
    world.board.scene().lit().any(|(_, light)| light.meaning() == Meaning::Pairing)
}

#[test]
fn a_request_is_lit_and_only_go_and_pick_held_together_let_it_in() {
    let mut world = after_a_round();
    hold_go_and_pick(&mut world);
    assert!(!is_lit(&world));
    world.host().pairing_mut().request(PairingRequest {
        number: 1234,
        name: "a phone".into(),
        address: "192.0.2.7".into(),
    });
    for millis in [200, 2300] {
        world.press(Button::Go, millis);
    }
    assert!(is_lit(&world) && world.host().pairing().admitted().is_none());
    hold_go_and_pick(&mut world);
    assert!(!is_lit(&world) && world.host().pairing().admitted() == Some(1234));
}
