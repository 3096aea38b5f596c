use rlyeh_log::{DiceMode, DiceWay};
use rlyeh_protocol::Meaning;
use rlyeh_rules::Action;
use rlyeh_table::{Command, Crossing};
use rlyeh_wiring::Button;
use rlyeh_wording::Code;

use crate::tables::{after_a_round, press, rewrite, roll, started, typed};

#[test]
fn no_restart_or_takeback_rolls_a_round_again() {
    let mut world = after_a_round();
    let rolled = roll(&mut world);
    world.stop_host(0);
    world.settle();
    assert_eq!(roll(&mut world), rolled);
    assert_eq!(world.command(typed([1; 4])).unwrap_err().code, Code::AlreadyRolled);

    assert_eq!(world.command(rewrite(1, "", Crossing::AskFirst)).unwrap_err().code, Code::ConfirmRoll);
    world.command(rewrite(1, "", Crossing::Confirmed)).unwrap();
    world.mend();
    world.play("d14d13");
    assert_eq!(world.board.game().waiting_roll().map(|(waiting, _)| waiting), Some(rolled));
    world.carry_out(Action::Landing(rolled.square()));
    let game = world.table().ledger().game();
    assert!(game.plies[2].replayed && game.details.tags.iter().any(|(name, _)| name == "DiceSeed"));
    assert_eq!(game.plies[2].throw.unwrap().roll, Some(rolled));
}

#[test]
fn real_dice_can_be_corrected_until_cthulhu_is_set_down() {
    let mut world = after_a_round();
    for dice in [[1, 1, 1, 1], [2, 2, 3, 3]] {
        world.command(typed(dice)).unwrap();
    }
    world.play("@g5");
    assert_eq!(world.table().ledger().game().plies[2].throw.unwrap().dice(), Some([2, 2, 3, 3]));
    assert_eq!(world.command(typed([1; 4])).unwrap_err().code, Code::NotCthulhusTurn);
}

#[test]
fn dice_roll_on_a_press_and_unasked_only_if_the_players_chose_that() {
    let mut world = after_a_round();
    world.wait(20_000);
    assert_eq!(world.table().ledger().waiting_roll(), None);
    press(&mut world, Button::Go, 200);
    world.wait(200);
    assert!(world.board.game().last_roll().is_some());

    let mut world = started(|game| game.options.dice = DiceMode::Automatic);
    world.play("c2c3 c14c13");
    assert_eq!(world.table().ledger().waiting_roll(), None);
    world.wait(2000);
    assert!(world.board.game().last_roll().is_some());
}

#[test]
fn the_lights_ask_for_another_throw_and_show_the_rank_that_counted() {
    let mut world = after_a_round();
    let mut after = |command| {
        world.command(command).unwrap();
        world.wait(200);
        [Meaning::ThrowAgain, Meaning::DiceLine].map(|meaning| {
            let lit = world.board.scene().lit().filter(|(_, light)| light.meaning() == meaning);
            lit.map(|(site, _)| site.to_string()).collect::<Vec<_>>().join(" ")
        })
    };
    let (around, third) = ("g7 h7 i7 g8 h8 i8 g9 h9 i9", "a3 b3 c3 d3 e3 f3 g3 h3 i3 j3 k3 l3 m3 n3 o3");
    assert_eq!(after(Command::CameraIsUnsure), [around, ""]);
    assert_eq!(after(Command::Throw([1, 1], DiceWay::Camera)), ["", third]);
    assert_eq!(after(Command::CameraIsUnsure), [around, third]);
    assert_eq!(after(Command::ForgetThrow), ["", ""]);
}
