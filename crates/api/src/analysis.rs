//! The engine's view of a stored game. It is kept beside the journal until the game's actions change.

use std::ops::ControlFlow;

use rlyeh_engine::{Assessment, analyse_within, key_moments};
use rlyeh_game::{Seen, readable};
use rlyeh_library::{FileKind, Library};
use rlyeh_log::GameId;
use rlyeh_wording::{Fault, fault};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
/// About 12 s of one core of a laptop, however long the game. Counting positions, and not time, makes it come out the same twice.
const NODES_IN_ALL: u64 = 5_000_000;
const MOST_NODES_AN_ACTION: u64 = 40_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Analysis {
    #[serde(flatten)]
    stamp: Stamp,
    /// One for each action.
    assessments: Vec<Assessment>,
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
struct KeyMoment {
    index: usize,
    /// As people write it.
    better: Option<String>,
}

/// It can be worked out again, so one that is damaged, outdated or of another version is simply not there.
pub(crate) fn kept(library: &Library, id: GameId) -> Result<Option<Vec<u8>>, Fault> {
    let wanted = Stamp { version: VERSION, seen: library.open(id)?.seen() };
    let stored = library.storage().file(id, FileKind::Analysis).unwrap_or_default();
    Ok(stored.filter(|json| serde_json::from_slice(json).is_ok_and(|stamp| wanted == stamp)))
}

pub(crate) fn analyse(
    library: &Library,
    id: GameId,
    go_on: &mut dyn FnMut(usize) -> ControlFlow<()>,
) -> Result<String, Fault> {
    let (start, actions, seen) =
        library.open(id).map(|it| (it.game().start, it.state().actions().to_vec(), it.seen()))?;
    let nodes = (NODES_IN_ALL / (actions.len() as u64 + 1)).min(MOST_NODES_AN_ACTION);
    let assessments = analyse_within(&start, &actions, nodes, go_on);
    if assessments.len() < actions.len() {
        return Err(fault!(Failed, "refused.work-failed"));
    }
    let moment = |index: usize| {
        let before = actions[..index].iter().fold(start, |position, &action| position.play_unchecked(action));
        let better = assessments[index].better.as_ref().and_then(|better| better.parse().ok());
        KeyMoment { index, better: better.map(|better| readable(&before, better)) }
    };
    let moments = key_moments(&assessments).into_iter().map(moment).collect();
    let analysis = Analysis { stamp: Stamp { version: VERSION, seen }, assessments, moments };
    let json = serde_json::to_string(&analysis).expect("an analysis is plain data");
    library.storage().keep_analysis(id, &json);
    Ok(json)
}
