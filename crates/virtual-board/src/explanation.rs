//! Says which readings competed each time that the record changed or GO was pressed, and why one won.

use std::fmt::Write;

use rlyeh_protocol::Sites;
use rlyeh_rules::Action;
use rlyeh_tracker::study::{Candidate, Charge, Findings, Moment};
use rlyeh_tracker::{Costs, Item, Step};

use crate::{ReplayError, Session, Trace, VirtualBoard};

const MOST_RIVALS: usize = 3;

fn line(candidate: &Candidate) -> String {
    let step = |step: &Step| match step {
        Step::Legal(action) => action.to_string(),
        Step::Illegal(action) => format!("{action} (illegal)"),
        Step::Skipped(None) => "(a skipped turn)".to_owned(),
        Step::Skipped(Some(from)) => format!("(the piece from {from} is lost)"),
    };
    let steps: Vec<String> = candidate.steps.iter().map(step).collect();
    if steps.is_empty() { "no move".to_owned() } else { steps.join(" ") }
}

/// The charges of one bill that the other lacks, the earliest first.
fn surplus(own: &[Charge], other: &[Charge]) -> Vec<(u32, Item, u8)> {
    let key = |charge: &Charge| (charge.millis, charge.item, charge.times);
    let mut own: Vec<_> = own.iter().rev().map(key).collect();
    for shared in other.iter().map(key) {
        own.iter().position(|&charge| charge == shared).map(|index| own.remove(index));
    }
    own
}

/// As [`replay`](crate::replay()) on a virtual board that reads by these costs, with the explanation as comment lines.
pub fn explained_replay(trace: &Trace, costs: &Costs) -> Result<(Vec<Action>, String), ReplayError> {
    let mut session = Session::new(VirtualBoard::new(Sites::EMPTY));
    session.rig.tracker_mut().begin_study(costs.clone());
    session.begin_replay(trace)?;
    // A replay cuts long waits short, so each event's time is noted by both clocks.
    let mut clocks = vec![(session.rig.now(), 0)];
    for (time, event) in &trace.events {
        session.play(&trace.start, &[(time - clocks[clocks.len() - 1].1, event.clone())])?;
        clocks.push((session.rig.now(), *time));
    }
    let actions = session.finish()?;
    let trace_time = |millis: u32| {
        let (board, trace) = clocks[clocks.partition_point(|&(board, _)| board <= millis).saturating_sub(1)];
        trace + u64::from(millis.saturating_sub(board))
    };
    let (findings, mut text) = (session.rig.tracker_mut().findings(), String::new());
    for moment in findings.moments.iter().filter(|moment| moment.recorded.is_some() || moment.is_told) {
        let _ = explain_moment(&mut text, moment, &findings, costs, &trace_time);
    }
    Ok((actions, text))
}

fn explain_moment(
    text: &mut String,
    moment: &Moment,
    findings: &Findings,
    costs: &Costs,
    trace_time: &impl Fn(u32) -> u64,
) -> std::fmt::Result {
    let [best, rivals @ ..] = &moment.candidates[..] else { return Ok(()) };
    let time = trace_time(moment.millis);
    match moment.recorded {
        Some(length) => write!(text, "# At {time} ms the record has {length} actions.")?,
        None => write!(text, "# At {time} ms the dice are asked for.")?,
    }
    writeln!(text, " The best reading after action {} is {}.", moment.shared, line(best))?;
    for (place, rival) in rivals.iter().take(MOST_RIVALS).enumerate() {
        writeln!(text, "#   {} points behind: {}", rival.lag, line(rival))?;
        let [ours, theirs] = &findings.charges(&[best, rival])[..] else { continue };
        for (payer, own, other) in
            [("the best", ours, theirs), ("the rival", theirs, ours)].into_iter().filter(|_| place == 0)
        {
            for (millis, item, times) in surplus(own, other) {
                let points = i32::from(costs.of(item)) * i32::from(times);
                if points != 0 {
                    writeln!(text, "#     {payer:9} pays {points:3} at {} ms: {item}", trace_time(millis))?;
                }
            }
        }
    }
    Ok(())
}
