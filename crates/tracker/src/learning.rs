//! What the best reading teaches of the table's habits and its switches.

use rlyeh_rules::{Square, SquareSet, Turn};

use crate::evidence::{Evidence, STALE_MILLIS};
use crate::geometry::is_in_line;
use crate::habits::{Capture, Oddity};
use crate::readings::Readings;
use crate::switches::{Change, Motion};
use crate::tree::NodeId;

/// A magnet that stirred a switch this long ago may still be on its way.
const PASSING_MILLIS: u32 = 2500;
/// Nobody lifts a piece and puts it back in less.
const SHORTEST_LOOK_MILLIS: u32 = 300;

/// Whether a magnet may have been passing: one of the switches in line with this one has just stirred, is `stirring`,
/// or is that of a piece in the air.
pub(crate) fn is_near_a_hand(change: Change, stirring: SquareSet, readings: &Readings, evidence: &Evidence) -> bool {
    let (head, square) = (readings.head(), change.square);
    let in_air = evidence.loose(head, readings.best()) & head.occupied;
    let has_stirred = |other| evidence.switches.still_millis(other, change.began) < PASSING_MILLIS;
    let is_active = |other| (in_air | stirring).contains(other) || has_stirred(other);
    let is_target = |from| evidence.facts.targets(head, from).contains(square);
    !readings.best().owed.is_empty()
        || evidence.in_hand(head, readings.best()).is_some_and(is_target)
        || Square::all().any(|other| {
            other != square && is_in_line(other, square) && is_active(other) && !evidence.trust.is_unheard(other)
        })
}

/// Learns from what the best reading made of a change.
pub(crate) fn from_change(change: Change, is_near_a_hand: bool, readings: &Readings, evidence: &mut Evidence) {
    let (best, head, square) = (readings.best(), readings.head(), change.square);
    let is_piece = head.occupied.contains(square);
    let has_acted = best.acted_at == evidence.now;
    if let Some(way) = best.way.filter(|way| has_acted && way.to == square && change.motion == Motion::Closed) {
        if head.to() != Some(square) && evidence.age(way.from) >= STALE_MILLIS {
            return evidence.habits.note_oddity(Oddity::Unsensed);
        }
        let mover = evidence.age(way.from);
        let victim = if head.captures { change.lasted } else { mover };
        return evidence.habits.note_pace(mover.min(victim).max(mover.abs_diff(victim)));
    }
    let has_gone_back = is_piece == matches!(change.motion, Motion::Closed | Motion::Blinked);
    let is_handled = head.movers.contains(square) || head.to() == Some(square) || head.ruins.contains(square);
    let had_reason = match change.motion {
        Motion::Closed => {
            is_handled && (change.lasted >= SHORTEST_LOOK_MILLIS || change.is_amid_others)
                || change.was_knocked
                || evidence.facts.mending.is_some()
        }
        Motion::Opened => is_near_a_hand || !head.is_legal(),
        Motion::Blinked | Motion::Brushed => is_near_a_hand,
    };
    if has_gone_back && !has_acted && !had_reason {
        let oddity = Oddity::lasting(change.lasted);
        evidence.habits.note_oddity(oddity);
        if oddity != Oddity::Fidget {
            evidence.trust.blip(square, change.lasted);
        }
    }
}

/// Learns from the steps by which the record is about to reach `sure`.
pub(crate) fn from_record(sure: NodeId, readings: &Readings, evidence: &mut Evidence) {
    let (tree, best, closed) = (readings.tree(), readings.best(), evidence.switches.closed());
    let added = tree.path(tree.fork(sure, readings.recorded()), sure);
    // A switch that was stuck before the power was cut may have been mended meanwhile.
    evidence.trust.acquit(closed, evidence.trust.faults().stuck - closed);
    if sure == best.node && !added.is_empty() {
        evidence.trust.suspect(best.standing - tree[sure].ruins, closed);
    }
    for &id in &added {
        let node = &tree[id];
        if let Some(before) = tree.parent(id).filter(|&before| tree[before].position.turn() == Turn::Cthulhu) {
            evidence.facts.landed_unrolled = evidence.facts.awaits_dice(&tree[before].position);
        }
        let squares: SquareSet = node.from.into_iter().chain(node.to()).collect();
        evidence.switches.forget_knock(squares - readings.head().occupied);
        if node.from != node.to() {
            evidence.trust.suspect((squares & best.standing) - readings.head().ruins, closed);
            evidence.trust.convict(squares);
        }
        evidence.trust.count_action();
        evidence.habits.count_action();
        if node.captures {
            let is_silent = node.to().is_some_and(|to| {
                evidence.switches.still_millis(to, evidence.now) > evidence.since(node.made_at.get())
            });
            evidence.habits.note_capture(match () {
                () if best.blinks.has(node.depth) => Capture::Blink,
                () if is_silent || best.guesses.has(node.depth) => Capture::Silent,
                () => Capture::Plain,
            });
        }
    }
}
