use rlyeh_host::HostCommand;
use rlyeh_library::Edit;
use rlyeh_log::{DiceMode, DiceWay};
use rlyeh_protocol::{Meaning, Site};
use rlyeh_rules::Action;
use rlyeh_table::{Command, Crossing, Reply};
use rlyeh_virtual_board::Rig;
use rlyeh_wiring::Button;
use rlyeh_wording::Code;

use crate::tables::{after_a_round, imported, rewrite, roll, started, typed};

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
    world.press(Button::Go, 200);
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

#[test]
fn a_roll_holds_through_a_takeback_with_no_host() {
    let mut world = after_a_round();
    let rolled = roll(&mut world);
    world.stop_host(60_000);
    world.wait(6000);
    let hands = |world: &mut crate::common::World, from: &str, to: &str| {
        for (site, closed) in [(from, false), (to, true)] {
            world.board.set_switch(Site::from_name(site).unwrap(), closed);
            world.wait(1000);
        }
    };
    hands(&mut world, "c13", "c14");
    world.press(Button::Go, 200);
    assert_eq!(world.board.game().actions().len(), 1);
    hands(&mut world, "c14", "c13");
    hands(&mut world, "h8", if rolled.square().to_string() == "d4" { "e4" } else { "d4" });
    hands(&mut world, "g2", "g4");
    world.settle();
    let ledger = world.table().ledger();
    assert_eq!(ledger.rolls().of_round(1).map(|(roll, _)| roll), Some(rolled));
    assert!(ledger.game().actions().nth(2).is_none_or(|landing| landing == Action::Landing(rolled.square())));
}

#[test]
fn an_imported_roll_holds_after_an_undo_in_a_branch_and_with_no_host() {
    let text = r#"[Players "2"] 1. h2h4 h14h12 @c4 {[%dice 1 2 1 1 electronic]}"#;
    for (branch, has_host) in [None, Some(2), Some(3)].into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut world = imported(text);
        if let Some(actions) = branch {
            let game = world.table().ledger().id();
            let Ok(Reply::Game(id)) = world.command(HostCommand::Library(Edit::Branch { game, actions })) else {
                panic!()
            };
            world.command(Command::Resume(id)).unwrap();
        }
        world.command(rewrite(1, "", Crossing::Confirmed)).unwrap();
        world.mend();
        if !has_host {
            world.stop_host(60_000);
            world.wait(6000);
        }
        world.play("g14g13");
        world.press(Button::Go, 200);
        assert_eq!(world.board.game().waiting_roll().map(|(roll, _)| roll.dice()), Some([1, 2, 1, 1]));
        world.settle();
        assert_eq!(roll(&mut world).dice(), [1, 2, 1, 1]);
    }
}

#[test]
fn a_throw_that_is_sent_twice_is_one_throw() {
    let mut world = after_a_round();
    let throw = Command::ThrowAfter(0, [2, 3], DiceWay::Typed);
    world.command(throw.clone()).unwrap();
    assert_eq!((world.command(throw).unwrap_err().code, world.table().view().throws), (Code::Stale, vec![[2, 3]]));
}

#[test]
fn nobody_sees_a_roll_that_has_not_reached_the_board() {
    let mut world = after_a_round();
    world.plugged_in = false;
    assert_eq!((world.command(Command::Roll).unwrap_err().code, world.table().view().roll), (Code::NoBoard, None));
    world.wait(6000);
    world.press(Button::Go, 200);
    let (_, boards) = world.board.game().last_roll().unwrap();
    world.plugged_in = true;
    world.settle();
    assert_eq!(world.table().ledger().rolls().of_round(1), Some((boards, DiceWay::Electronic)));
}
