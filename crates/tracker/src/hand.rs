//! Which piece is in the hand. Its hints cannot wait for the switches to settle, so this looks at their raw edges too.

use rlyeh_rules::{Position, Square, SquareSet, Turn};

use crate::evidence::Evidence;
use crate::question::DOUBT;
use crate::reading::Reading;
use crate::readings::Readings;
use crate::settling::Settling;
use crate::tree::NodeId;

/// A piece in the hand, and the position in which it may move.
#[derive(Clone, Copy)]
pub struct Hand<'a> {
    pub position: &'a Position,
    pub from: Square,
    /// A square that it may go to, and whose switch has just closed.
    pub arriving: Option<Square>,
    /// Another piece that has begun to leave since then.
    pub next_lifted: Option<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Held {
    pub turn: NodeId,
    pub from: Square,
    /// The switch that it has left: another than `from` when a move is being thought over.
    left: Square,
    pub arriving: Option<Square>,
    pub next_lifted: Option<Square>,
}

/// The piece whose hints to show, given the one that `was` held.
pub(crate) fn find(readings: &Readings, evidence: &Evidence, settling: &Settling, was: Option<Held>) -> Option<Held> {
    let (tree, best) = (readings.tree(), readings.best());
    let episodes = || settling.heard(&evidence.trust);
    let coming_back: SquareSet = episodes().filter(|it| !it.was_closed).map(|it| it.square).collect();
    let settled_lifts = |reading: &Reading| {
        let node = &tree[reading.node];
        (evidence.loose(node, reading) & node.occupied) - evidence.switches.scattered() - coming_back
    };
    // A piece that is taken to have captured unseen may still be in the hand, but a move that was seen stands.
    let last_seen = tree.lineage(best.node).find(|&id| !best.guesses.has(tree[id].depth)).unwrap_or(best.node);
    let held = |turn, from, left| Held { turn, from, left, arriving: None, next_lifted: None };
    let mover = |lifted: &dyn Fn(&Reading) -> SquareSet| {
        let close = readings.within(2 * DOUBT).filter(|reading| tree.leads_to(last_seen, reading.node));
        let mut turns = close.flat_map(|reading| tree.open_turns(reading.node).map(move |turn| (reading, turn)));
        turns.find_map(|(reading, turn)| {
            evidence.latest(lifted(reading) & tree[turn].movers).map(|from| held(turn, from, from))
        })
    };
    let thought_over = |lifted: SquareSet| {
        let (head, before) = (readings.head(), tree.parent(best.node)?);
        let left = head.to().filter(|&to| lifted.contains(to) && head.depth > evidence.facts.settled)?;
        Some(held(before, head.from?, left))
    };
    let reach = |held: &Held| match tree[held.turn].position.turn() {
        Turn::Cthulhu => Square::all().collect(),
        _ => tree[held.turn].targets(held.from),
    };

    // A magnet that leaves may close its reed once more on the way, so a lift counts until its episode is over.
    let leaving = |square| episodes().any(|it| it.square == square && it.was_closed);
    let kept = was.filter(|was| leaving(was.left)).and_then(|was| mover(&|_| was.left.into()));
    let mut hand = kept.or_else(|| mover(&settled_lifts));
    let arrival_of = |hand: &Held| {
        let mut since_lift = episodes().rev().take_while(|it| it.square != hand.left || !it.was_closed);
        since_lift.find(|it| it.is_closed && it.square != hand.left && reach(hand).contains(it.square))
    };
    // With a stray on the board, the piece that seems to be in the hand has more likely come down.
    let strays = evidence.loose(readings.head(), best) - readings.head().occupied;
    for opening in episodes().filter(|it| it.was_closed && !it.is_closed).map(|it| it.square) {
        let is_its_own = |hand: &Held| {
            hand.left == opening || arrival_of(hand).is_some() || reach(hand).contains(opening) && strays.is_empty()
        };
        if !hand.as_ref().is_some_and(is_its_own) {
            hand = mover(&|_| opening.into()).or(hand).or_else(|| thought_over(opening.into()));
        }
    }
    let mut hand = hand.or_else(|| thought_over(settled_lifts(best)))?;
    if let Some(arrival) = arrival_of(&hand) {
        hand.arriving = Some(arrival.square);
        let later = episodes().skip_while(|it| it.square != arrival.square);
        hand.next_lifted = later.filter(|it| it.was_closed && !it.is_closed).map(|it| it.square).last();
    } else if episodes().next().is_none() {
        hand.arriving = evidence.latest(strays & reach(&hand));
    }
    Some(hand)
}
