//! Switches that change in another order than lift, victim, arrival.

use rlyeh_rules::Position;

use crate::table::Table;

#[test]
fn a_piece_may_arrive_before_its_old_switch_opens() {
    for lead in [2, 60, 200, 450, 1000] {
        let mut table = Table::new(Position::two_players());
        table.hands(&format!("+h3 {lead} -h2 1500"));
        assert_eq!(table.actions(), "h2h3", "{lead}");
    }
    for lead in [2, 60, 200] {
        let mut table = Table::with("sKh1 sRd3 nKh15 nPd4 nPc3 @c10");
        table.hands(&format!("-d4 +d4 {lead} -d3 1500"));
        assert_eq!(table.actions(), "d3d4", "{lead}");
    }
}

#[test]
fn a_new_queen_may_stand_before_the_pawn_is_taken_off() {
    for (hands, read) in [("+d15 LEAD -d14 1500", "d14d15q"), ("-e15 +e15 LEAD -d14 1500", "d14e15q")] {
        for lead in ["300", "1400", "3000", "9000"] {
            let mut table = Table::with("sKh1 sPd14 nKm8 nRe15 @c10");
            table.hands(&hands.replace("LEAD", lead));
            assert_eq!(table.actions(), read, "{lead}");
        }
    }
}

#[test]
fn a_piece_that_is_taken_the_moment_it_arrives_did_arrive() {
    let mut table = Table::with("sKh1 sRd3 nKh15 nNe8 @c10");
    table.hands("-d3 200 +d6 200 -d6 200 -e8 200 +d6 2000");
    assert_eq!(table.actions(), "d3d6 e8d6");
}

/// Every order of some changes in which each switch's own stay as they are.
fn orders(changes: &[&'static str]) -> Vec<String> {
    let is_next = |&index: &usize| changes[..index].iter().all(|earlier| earlier[1..] != changes[index][1..]);
    let from = |index| {
        let rest = [&changes[..index], &changes[index + 1..]].concat();
        orders(&rest).into_iter().map(move |rest| format!("{} {rest}", changes[index]))
    };
    if changes.is_empty() { vec![String::new()] } else { (0..changes.len()).filter(is_next).flat_map(from).collect() }
}

#[test]
fn a_castling_promotion_or_summons_is_taken_back_in_any_order_and_played_again() {
    let castling = "7,nK,7/15/15/15/15/2,@,12/15/15/15/15/15/15/15/15/7,sK,4,sR,2 s sn m1 - 0 1";
    let cases: [(&dyn Fn() -> Table, _, _, &[_]); 3] = [
        (&|| Table::new(castling.parse().unwrap()), "h1k1", "-h1 +k1 -m1 +j1", &["-k1", "+h1", "-j1", "+m1"]),
        (&|| Table::with("sKh1 sPd14 nKm8 nRe15 @c10"), "d14e15q", "-d14 -e15 +e15", &["-e15", "+e15", "+d14"]),
        (&|| Table::with("sKh1 sRh3 nKm15 @c10"), "h3h6", "-h3 +h6 +h10", &["-h6", "+h3", "-h10"]),
    ];
    for (table, action, hands, back) in cases {
        for order in orders(back) {
            let mut table = table();
            table.hands(hands);
            table.wait(2000);
            table.hands(&order);
            table.wait(1000);
            assert_eq!(table.actions(), "", "{action} {order}");
            table.hands(hands);
            assert_eq!(table.actions(), action, "{order}");
        }
    }
}

#[test]
fn a_landing_is_taken_back_in_any_order_and_must_be_made_again() {
    for order in orders(&["-e5", "+e5", "+c10"]) {
        let mut table = Table::with("sKh1 sPe5 sPm2 nKh15 nPm14 @c10");
        table.hands("-m2 +m3 -m14 +m13");
        table.roll("e5");
        table.hands("-c10 -e5 +e5 2000");
        table.hands(&order);
        table.wait(1000);
        assert_eq!(table.actions(), "m2m3 m14m13", "{order}");
        table.hands("-c10 -e5 +e5");
        assert_eq!(table.actions(), "m2m3 m14m13 @e5", "{order}");
    }
}
