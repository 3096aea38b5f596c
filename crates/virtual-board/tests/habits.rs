//! Habits that once made a later change of the switches rewrite a finished move.

mod common;

use common::{Table, position, site};
use rlyeh_log::{Coded, Options};
use rlyeh_protocol::Op;
use rlyeh_rules::Kind;

fn table(pieces: &str) -> Table {
    Table::new(&position(pieces), Options::default())
}

fn knock(table: &mut Table, squares: &str) {
    squares.split_whitespace().for_each(|square| table.switch(site(square), false, 30));
    table.0.advance(600);
}

#[test]
fn a_knocked_promotion_keeps_its_choice() {
    for (knocked, mended) in [("c15 e14 f14", "+e14 +c15 +f14"), ("e14 c15", "+c15 +e14")] {
        let mut table = table("sKh1 sPc14 nKk13 nPe14 nPf14 @h8");
        table.hands("-c14 +c15");
        table.request(Op::Promote(Coded(Kind::Mage))).unwrap();
        knock(&mut table, knocked);
        table.hands(mended);
        table.hands("-f14 +f13");
        assert_eq!(table.actions(), "c14c15m f14f13", "{knocked}");
    }
}

#[test]
fn two_knocked_pieces_are_no_second_thought() {
    let mut table = table("sKh1 sNe5 nKh15 nPd7 nPf7 nPm14 @c10");
    table.hands("-e5 -d7 +d7");
    knock(&mut table, "f7 d7");
    table.hands("+d7 +f7 -m14 +m13");
    assert_eq!(table.actions(), "e5d7 m14m13");
}

#[test]
fn two_hands_may_lift_a_mover_and_its_victim_at_once() {
    let mut table = table("sKh1 sNe5 nKh15 nPd7 nPf7 @c10");
    knock(&mut table, "f7 e5");
    table.hands("+f7");
    assert_eq!(table.actions(), "e5f7");
}

#[test]
fn an_unseen_capture_after_a_detour_is_asked_about_as_the_piece_may_only_stand_unsensed() {
    let mut table = table("sKh1 sPd7 sPm2 nKh15 nNe5 @c10");
    table.hands("-m2 +m3 -e5 +g4 -g4");
    assert!(!table.go() && table.status().doubt.contains(site("d7")));
    table.hands("-d7 +d7");
    assert!(table.go());
    assert_eq!(table.actions(), "m2m3 e5d7");
}
