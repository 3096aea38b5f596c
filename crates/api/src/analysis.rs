//! The engine's view of a stored game. It is kept beside the journal until the game's actions change.

use std::ops::ControlFlow;

use rlyeh_engine::{Assessment, Cost, Explanation, analyse_within, key_moments};
use rlyeh_game::{Seen, readable};
use rlyeh_library::{FileKind, Library};
use rlyeh_log::GameId;
use rlyeh_rules::{Action, Position, Roll};
use rlyeh_wording::{Fault, fault};
use serde::{Deserialize, Serialize};

use crate::reader::Reader;

const VERSION: u32 = 2;
/// Shared among a game's actions, most of which need a small part of their share. Counting positions, and not time,
/// makes it come out the same twice.
const NODES_IN_ALL: u64 = 5_000_000;
const MOST_NODES_AN_ACTION: u64 = 40_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Analysis {
    #[serde(flatten)]
    stamp: Stamp,
    /// One for each action.
    assessments: Vec<Verdict>,
    /// The weightiest first.
    moments: Vec<KeyMoment>,
}

/// What a kept analysis must match.
#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Stamp {
    version: u32,
    seen: Seen,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Verdict {
    #[serde(flatten)]
    assessment: Assessment,
    /// For a blunder.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    explanation: Option<ExplanationView>,
    /// For luck, the chance of that very landing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    odds: Option<f32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Explanation"))]
struct ExplanationView {
    cost: Cost,
    rival: char,
    /// A kind's letter.
    piece: Option<char>,
    line: Line,
    better_line: Line,
}

/// Some actions, in coordinates and as people write them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Line {
    actions: Vec<String>,
    texts: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct KeyMoment {
    index: usize,
    /// As people write it.
    better: Option<String>,
}

impl Line {
    pub fn of(mut position: Position, actions: &[Action]) -> Self {
        let text = |&action| {
            let after = position.play_unchecked(action);
            readable(&std::mem::replace(&mut position, after), action)
        };
        Self { actions: actions.iter().map(Action::to_string).collect(), texts: actions.iter().map(text).collect() }
    }
}

impl Verdict {
    fn of(before: Position, action: Action, mut assessment: Assessment) -> Self {
        let view = |Explanation { cost, rival, piece, line, better_line }| {
            let [line, better_line] = [line, better_line].map(|it| Line::of(before, &it));
            ExplanationView { cost, rival: rival.letter(), piece: piece.map(|kind| kind.letter()), line, better_line }
        };
        let odds = match (action, assessment.turn) {
            (Action::Landing(square), Some(_)) => Some(Roll::ways_to(square) as f32 / Roll::OUTCOMES as f32),
            _ => None,
        };
        Self { explanation: assessment.explanation.take().map(view), assessment, odds }
    }
}

/// It can be worked out again, so one that is damaged, outdated or of another version is simply not there.
pub(crate) fn kept(library: &Library, id: GameId) -> Result<Option<Vec<u8>>, Fault> {
    let wanted = Stamp { version: VERSION, seen: library.open(id)?.seen() };
    let stored = library.storage().file(id, FileKind::Analysis).unwrap_or_default();
    Ok(stored.filter(|json| serde_json::from_slice(json).is_ok_and(|stamp| wanted == stamp)))
}

/// The reader is told each assessment as it comes.
pub(crate) fn analyse(library: &Library, id: GameId, reader: &dyn Reader) -> Result<Vec<u8>, Fault> {
    // Another reader may have had it made while this one waited.
    if let Some(kept) = kept(library, id)? {
        return Ok(kept);
    }
    let ledger = library.open(id)?;
    let actions = ledger.state().actions();
    let nodes = (NODES_IN_ALL / (actions.len() as u64 + 1)).min(MOST_NODES_AN_ACTION);
    let (mut verdicts, mut position) = (Vec::new(), ledger.game().start);
    let assessments = analyse_within(&ledger.game().start, actions, nodes, |done| {
        for (index, assessment) in done.iter().enumerate().skip(verdicts.len()) {
            verdicts.push(Verdict::of(position, actions[index], assessment.clone()));
            position = position.play_unchecked(actions[index]);
            reader.tell(serde_json::to_string(&verdicts[index]).expect("it is plain data"));
        }
        if reader.has_gone() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if assessments.len() < actions.len() {
        return Err(fault!(Failed, "refused.work-failed"));
    }
    verdicts.iter_mut().zip(&assessments).for_each(|(verdict, weighed)| verdict.assessment.weight = weighed.weight);
    let better = |index: usize| verdicts[index].explanation.as_ref()?.better_line.texts.first().cloned();
    let moments =
        key_moments(&assessments).into_iter().map(|index| KeyMoment { index, better: better(index) }).collect();
    let analysis = Analysis { stamp: Stamp { version: VERSION, seen: ledger.seen() }, assessments: verdicts, moments };
    let json = serde_json::to_string(&analysis).expect("an analysis is plain data");
    library.storage().keep_analysis(id, &json);
    Ok(json.into_bytes())
}
