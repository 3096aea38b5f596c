use rlyeh_protocol::Site;
use rlyeh_rules::{Action, Army};
use rlyeh_table::{Choices, Command};
use rlyeh_virtual_board::Rig;
use rlyeh_wiring::Button;
use rlyeh_wording::Code;

use crate::common::World;
use crate::tables::{beginners, imported, started};

fn offers(world: &mut World) -> String {
    world.wait(300);
    world.table().view().board.unwrap().draw_offers
}

#[test]
fn an_offer_stands_until_another_army_moves() {
    let mut world = started(|_| ());
    world.choose(Button::Flag, 200);
    world.play("c2c3");
    assert_eq!(offers(&mut world), "s");
    world.play("c14c13");
    assert_eq!(offers(&mut world), "");
    world.command(Command::Offer(Army::North, true)).unwrap();
    world.play("@e7");
    world.choose(Button::Flag, 200);
    assert_eq!(world.recorded(), "c2c3 c14c13 @e7 draw");
}

#[test]
fn a_computer_answers_an_offer_and_nobody_can_accept_for_it() {
    for (norths_piece, recorded) in [("nQ", ""), ("nP", "draw")] {
        let mut world = imported(&format!(
            "position 7,nK,7/15/15/2,{norths_piece},12/15/15/15/7,@,7/15/15/15/15/15/3,sR,11/7,sK,7 s sn - - 0 1"
        ));
        world
            .command(Command::Choose(Box::new(Choices { seats: Some(beginners("n")), ..Choices::default() })))
            .unwrap();
        for closed in [true, false] {
            world.board.set_switch(Site::of_button(Army::North, Button::Flag), closed);
            world.wait(200);
        }
        assert_eq!(world.command(Command::Offer(Army::North, true)).unwrap_err().code, Code::Refused);
        world.choose(Button::Flag, 200);
        assert_eq!((offers(&mut world).as_str(), world.recorded().as_str()), ("", recorded));
        if recorded.is_empty() {
            assert_eq!(world.table().view().declined, Some('n'));
            assert_eq!(world.command(Command::Declare(Action::Draw)).unwrap_err().code, Code::Refused);
        }
    }
}
