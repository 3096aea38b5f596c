//! The ways in which one reading can go on when a switch has settled.

use crate::reading::Reading;
use crate::successors::Successors;
use crate::switches::{Change, Motion};
use crate::{journey, no_move, takeback};

/// How a change bears on the question that is lit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Touch {
    None,
    /// A piece that was asked about is lifted, for an answer or for a move.
    Begun,
    /// It says which answer is right, and nothing about any other step.
    Answer,
}

pub(crate) fn explain(successors: &mut Successors, reading: &Reading, change: Change, touch: Touch) {
    let same = match touch {
        Touch::None => no_move::absorb(successors.evidence, successors.tree, reading, change),
        Touch::Begun | Touch::Answer => reading.without(change.square.into()),
    };
    successors.offer(same.clone());
    if touch == Touch::Answer {
        return;
    }
    let is_piece = successors.tree[reading.node].occupied.contains(change.square);
    match change.motion {
        Motion::Opened if is_piece => journey::offer_guesses(successors, &same, change.square),
        Motion::Closed => journey::offer_arrivals(successors, reading, change),
        Motion::Blinked if is_piece => journey::offer_arrivals(successors, reading, change),
        Motion::Brushed => journey::offer_brief_arrival(successors, reading, change),
        _ => {}
    }
    if matches!(change.motion, Motion::Opened | Motion::Closed) {
        takeback::offer_takebacks(successors, &same, change.square);
    }
}
