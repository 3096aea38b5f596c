use rlyeh_tracker::{Costs, CostsError, Term};

use crate::table::Table;

#[test]
fn the_table_is_written_as_it_is_read() {
    assert_eq!(Costs::FITTED.to_string(), include_str!("../../costs.txt"));
    let saved_on_windows = Costs::FITTED.to_string().replace('\n', " # noted\r\n\r\n");
    assert_eq!(Costs::parse(&saved_on_windows), Ok(Costs::FITTED));
}

#[test]
fn a_wrong_table_is_refused_with_its_line() {
    let table = Costs::FITTED.to_string();
    let mut lines: Vec<&str> = table.lines().collect();
    assert_eq!(Costs::parse(&table.replace("version 1", "version 2")), Err(CostsError::Version));
    assert_eq!(Costs::parse(&format!("{table}More 1")), Err(CostsError::Surplus(lines.len() + 1)));
    for row in ["LiftsReply", "LiftsReply 300", "LiftsReply 1.5", "LiftsReply 1 1 1 1 1 1 1 1 1 1 1 1 1"] {
        lines[2] = row;
        assert_eq!(Costs::parse(&lines.join("\n")), Err(CostsError::Numbers(3)), "{row}");
    }
    lines.remove(2);
    assert_eq!(Costs::parse(&lines.join("\n")), Err(CostsError::Expected(3, Term::LiftsReply)));
}

#[test]
fn the_costs_decide_the_reading() {
    let mut costs = Costs::FITTED;
    costs.set(Term::CapturesUnseen.into(), i8::MAX);
    for (costs, read) in [(Costs::FITTED, "e5d7"), (costs, "")] {
        let mut table = Table::with("sKh1 sNe5 nKh15 nPd7 @c10");
        table.tracker.set_costs(costs);
        table.hands("-e5 16000");
        assert_eq!(table.actions(), read);
    }
}
