use rlyeh_protocol::Meaning;
use rlyeh_table::Advice;

use crate::tables::{beginners, clocks, started};

#[test]
fn a_computers_move_is_lit_and_then_played_and_its_clock_does_not_wait_for_hands() {
    let mut world = started(|game| (game.details.seats, game.details.time_controls) = (beginners("s"), clocks(2, 0)));
    world.wait(60_000);
    let Some(Advice::Required(action)) = world.table().advice() else { panic!("no move is lit") };
    assert!(world.board.scene().lit().any(|(_, light)| light.meaning() == Meaning::Advice));
    world.carry_out(action);
    assert_eq!((world.recorded(), world.table().advice()), (action.to_string(), None));
}
