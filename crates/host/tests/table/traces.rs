use rlyeh_host::{Cue, Simulation};
use rlyeh_library::MemoryStorage;
use rlyeh_notation::Trace;
use serde_json::Value;

use crate::common::seeded;

/// The board alone is held to the same games, so a replay is exactly as strict as a live table.
#[test]
fn a_live_table_reads_every_recorded_trace_as_it_was_played() {
    let files =
        [include_str!("../../../../tests/cases/traces.jsonl"), include_str!("../../../../tests/cases/rough.jsonl")];
    let is_misread = |case: &Value| {
        let trace: Trace = case["trace"].as_str().unwrap().parse().unwrap();
        let (library, dice) = seeded(MemoryStorage::default(), 0);
        let (mut simulation, mut end) = (Simulation::new(library, dice, &trace.start, |_| None), 0);
        for (time, event) in trace.events {
            simulation.advance_to(time);
            (simulation, end) = (simulation.cue(Cue::Trace(event)), time);
        }
        simulation.advance_to(end + 20_000);
        let actions: Vec<String> =
            simulation.host().table().ledger().game().actions().map(|it| it.to_string()).collect();
        case["actions"] != Value::from(actions)
    };
    let cases = files.into_iter().flat_map(str::lines).map(|line| serde_json::from_str(line).unwrap());
    let misread: Vec<Value> = cases.filter(is_misread).map(|mut case| case["name"].take()).collect();
    assert!(misread.is_empty(), "{misread:?}");
}

#[test]
fn corrected_dice_are_read_from_a_trace_as_they_are_written() {
    let line = "correct-dice 12 3 4 6 1";
    assert_eq!(line.parse::<rlyeh_notation::TraceEvent>().unwrap().to_string(), line);
    assert!("correct-dice 3 4 6 1".parse::<rlyeh_notation::TraceEvent>().is_err());
}
