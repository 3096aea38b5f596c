//! When a reading is sure enough to record. Too eager, and the page flickers and the flash wears.

use heapless::Vec;
use rlyeh_rules::Action;

use crate::costs::Cost;
use crate::evidence::Evidence;
use crate::facts::Word;
use crate::question::{DOUBT, Rival, rivals};
use crate::readings::Readings;
use crate::step::Step;
use crate::tree::{LINE_LENGTH, NodeId};

/// How many actions hands can take back.
pub const TAKEBACK_DEPTH: usize = 14;
/// Longer than a sliding piece rests on a square along its way.
pub(crate) const SETTLE_MILLIS: u32 = 400;
/// After this, a lifted piece with one capture is taken to have made it. Putting it down revises that.
pub(crate) const LET_GO_MILLIS: u32 = 15_000;
/// A step is not recorded while a rival with another trails by no more than this.
pub(crate) const TIE: Cost = 4;
/// With more squares unaccounted for than this, the board has been knocked or is being cleared, and the record waits.
const MOST_IN_DISORDER: usize = 2;
/// How many recorded actions a trailing reading may disagree about.
const RIVAL_PATIENCE: usize = 6;
const MOST_UNRECORDED: usize = LINE_LENGTH - TAKEBACK_DEPTH - 2;

/// Keep the first `keep` actions of the game, then add these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Revision {
    pub keep: usize,
    pub add: Vec<Action, LINE_LENGTH>,
}

/// Whether no piece can be taken to be in a hand any longer.
pub(crate) fn has_let_go(evidence: &Evidence) -> bool {
    evidence.facts.word.is_some() || evidence.quiet_millis() >= LET_GO_MILLIS
}

/// The line that the record should hold now. With `may_slide`, the last mover may still be on its way.
pub(crate) fn sure_line(readings: &Readings, evidence: &Evidence, may_slide: bool) -> NodeId {
    let (tree, best, head, recorded) = (readings.tree(), readings.best(), readings.head(), readings.recorded());
    let (loose, is_told) = (evidence.loose(head, best) - head.ruins, evidence.facts.word.is_some());
    let has_settled = |millis| !may_slide || millis >= SETTLE_MILLIS;
    // A takeback past a roll waits for the players' word.
    if loose.len() > MOST_IN_DISORDER && !is_told || tree[head.legal].depth < evidence.facts.settled {
        return recorded;
    }

    let is_let_go = is_told || has_let_go(evidence) && (loose | best.owed).is_empty();
    let blocks = |rival: &Rival| {
        let Some(ours) = rival.ours.filter(|&ours| !tree.leads_to(ours, recorded)) else { return false };
        if evidence.facts.word == Some(Word::PiecesRight) {
            return false;
        }
        let is_guess = best.guesses.has(tree[ours].depth);
        match rival.theirs.and_then(|theirs| tree[theirs].step) {
            None => !is_let_go && (is_guess || rival.lag <= TIE),
            // A guess is not recorded in place of what may be an illegal capture.
            Some(Step::Illegal(_)) => {
                is_guess && rival.theirs.is_some_and(|theirs| tree[theirs].captures) || rival.lag <= TIE
            }
            Some(Step::Skipped(_)) => false,
            Some(Step::Legal(_)) => rival.lag <= TIE,
        }
    };
    let legal_depth = tree[head.legal].depth;
    let agreed =
        rivals(readings, DOUBT).filter(blocks).map(|rival| tree[rival.fork].depth).fold(legal_depth, usize::min);
    // A question that is never answered must not stop the record for good, as a line has only so much room.
    let mut depth = agreed.max(legal_depth.saturating_sub(MOST_UNRECORDED));
    let is_lifted_again = head.to().is_some_and(|to| loose.contains(to)) && !is_told;
    if depth == head.depth && (is_lifted_again || !has_settled(evidence.since(head.made_at.get()))) {
        depth = depth.saturating_sub(1);
    }

    let sure = tree.ancestor(best.node, depth).unwrap_or(tree.root());
    if !tree.leads_to(sure, recorded) {
        return sure;
    }
    // The record is cut back only once the hands are at rest, and not for what the best reading still holds.
    let unsettled = loose | best.owed;
    let is_calm = has_settled(evidence.quiet_millis())
        && evidence.in_hand(head, best).is_none()
        && evidence.stale_among(unsettled) == unsettled;
    if is_calm || is_told { tree.fork(best.node, recorded) } else { recorded }
}

/// Makes the record end at `sure`, and drops the readings that can no longer overtake it.
pub(crate) fn move_to(sure: NodeId, readings: &mut Readings, evidence: &Evidence) -> Option<Revision> {
    let (tree, best, recorded) = (readings.tree(), readings.best(), readings.recorded());
    if sure == recorded {
        return None;
    }
    let fork = tree.fork(sure, recorded);
    let add = tree.path(fork, sure).iter().filter_map(|&id| tree[id].step?.action()).collect();
    let revision = Revision { keep: tree[fork].depth, add };
    let (depth, shared) = (tree[sure].depth, tree.fork(sure, best.node));
    let oldest = tree.ancestor(shared, depth.saturating_sub(TAKEBACK_DEPTH)).unwrap_or(tree.root());
    if !tree.leads_to(oldest, readings.played()) {
        readings.set_played(sure);
    }
    readings.set_recorded(sure);
    // A rival that has trailed for a whole round would only wait for some later mistake to overtake by.
    readings.revise(evidence, |tree, reading| {
        let is_recent = tree[tree.fork(reading.node, sure)].depth + RIVAL_PATIENCE >= depth;
        (is_recent || reading.rank.total <= TIE) && tree.leads_to(oldest, reading.node)
    });
    readings.forget_before(oldest);
    Some(revision)
}
