//! A piece has gone from one square to another: the steps that this can be, and what each costs.

mod price;
mod slots;

use rlyeh_rules::{Action, Square, SquareSet, Turn};

pub(crate) use price::{Journey, Sign};
pub(crate) use slots::{Slot, skip, slots};

use crate::costs::{Bill, Cost, Term};
use crate::geometry::Way;
use crate::reading::Reading;
use crate::step::Step;
use crate::strain;
use crate::successors::{Successors, exchanged, temples};
use crate::switches::{Change, Motion};

/// With more pieces in the air than this, the earlier ones are not tried as the mover.
const MOST_MOVERS: usize = 4;
/// One magnet works two switches at once for no longer than this. A new queen is another magnet.
const OVERLAP_MILLIS: u32 = 500;
/// What is slow to try and seldom true is tried only by readings that trail by less.
const FAR_FETCHED: Cost = 16;

/// Offers each step by which a piece could have come to a switch that has closed or blinked.
pub(crate) fn offer_arrivals(successors: &mut Successors, reading: &Reading, change: Change) {
    let (tree, evidence, to) = (&*successors.tree, successors.evidence, change.square);
    let node = &tree[reading.node];
    let (pieces, is_blink) = (node.occupied - node.ruins, change.motion == Motion::Blinked);
    let mut in_air = evidence.loose(node, reading) & pieces;
    let mut sources = (reading.owed | reading.standing | evidence.trust.numb()) & pieces;
    if change.is_deliberate() && (in_air & node.movers).is_empty() && !(reading.owed | reading.standing).contains(to) {
        sources |= stuck_sources(successors, reading, to);
    }
    for _ in 0..MOST_MOVERS {
        let Some(from) = evidence.latest(in_air) else { break };
        in_air.remove(from);
        sources.insert(from);
    }
    sources |= tree.skips(reading.node).filter_map(|(skip, _)| tree[skip].from).collect();
    // Cthulhu alone can land where he was lifted.
    let may_stay = evidence.facts.has_table_dice() || evidence.facts.landing(&node.position).is_some();
    let was_lifted = !is_blink || change.is_deliberate();
    sources.set(to, was_lifted && may_stay && node.position.turn() == Turn::Cthulhu && node.movers.contains(to));
    for from in sources {
        let journey = Journey { way: Way { from, to }, sign: Sign::Now(change) };
        let mut bill = reading.cost;
        price::departure(evidence, successors.tree, reading, from, to, &mut bill);
        if !successors.can_afford(reading, bill, 0) {
            continue;
        }
        for slot in slots(successors, reading, bill, from, change.is_deliberate()) {
            let Some(next) = play(successors, reading, &slot, journey) else { continue };
            // The next player may have been quick, and have lifted already.
            let lifted = evidence.in_hand(&successors.tree[next.node], &next);
            successors.offer(next.clone());
            lifted.into_iter().for_each(|from| offer_guesses(successors, &next, from));
        }
    }
}

/// Offers that the piece in the hand did arrive on a square that it seemed to pass, and was taken off again at once,
/// as a quick opponent's victim.
pub(crate) fn offer_brief_arrival(successors: &mut Successors, reading: &Reading, change: Change) {
    let (evidence, to) = (successors.evidence, change.square);
    let is_likely = change.is_deliberate() && reading.rank.total <= FAR_FETCHED;
    let Some(from) = evidence.in_hand(&successors.tree[reading.node], reading).filter(|&from| is_likely && from != to)
    else {
        return;
    };
    for slot in slots(successors, reading, reading.cost, from, false) {
        let next = play(successors, reading, &slot, Journey { way: Way { from, to }, sign: Sign::Now(change) });
        let is_prey = |next: &Reading| {
            let node = &successors.tree[next.node];
            node.position.turn() == Turn::Cthulhu || !(node.position.attackers(to) & node.movers).is_empty()
        };
        next.filter(is_prey).into_iter().for_each(|next| successors.offer(next.without(to.into())));
    }
}

/// The movers that could have come to a square although their switches are still closed.
fn stuck_sources(successors: &Successors, reading: &Reading, to: Square) -> SquareSet {
    let (node, facts) = (&successors.tree[reading.node], &successors.evidence.facts);
    let mut sources = SquareSet::EMPTY;
    if reading.rank.total > FAR_FETCHED || facts.mending.is_some() {
        return sources;
    }
    if facts.landing(&node.position) == Some(to) {
        sources = node.movers;
    } else if node.occupied.contains(to) && !node.ruins.contains(to) {
        sources = node.position.attackers(to) & node.movers;
    } else if node.position.turn() != Turn::Cthulhu
        && successors.can_afford(
            reading,
            reading.cost,
            FAR_FETCHED + Cost::from(successors.evidence.costs.of(Term::FromStuck.into())),
        )
    {
        node.position.for_each_action(|action| match action {
            Action::Move { from, to: target, .. } if target == to => sources.insert(from),
            _ => {}
        });
    }
    sources & successors.evidence.switches.closed()
}

/// Offers the steps that a lifted piece may have made with no switch seeing it arrive after its lift: by taking its
/// victim's place at once, by going to a switch that does not work, or by arriving first.
pub(crate) fn offer_guesses(successors: &mut Successors, reading: &Reading, from: Square) {
    let evidence = successors.evidence;
    let mut bill = reading.cost;
    price::departure(evidence, successors.tree, reading, from, from, &mut bill);
    let (node, closed) = (&successors.tree[reading.node], evidence.switches.closed());
    let may_skip = node.position.turn() == Turn::Cthulhu || evidence.in_hand(node, reading).is_some();
    if !successors.can_afford(reading, bill, 0) {
        return;
    }
    for slot in slots(successors, reading, bill, from, may_skip) {
        let (before, head) = (&successors.tree[slot.before], &successors.tree[reading.node]);
        let (occupied, is_landing) = (head.occupied, before.position.turn() == Turn::Cthulhu);
        let strays = evidence.loose(head, reading) - occupied;
        let reach = evidence.facts.targets(before, slot.origin) - from.into();
        let targets = match () {
            () if evidence.facts.awaits_dice(&before.position) => reach & strays,
            () if is_landing => reach,
            () => reach & (occupied | closed | evidence.trust.numb()),
        };
        for to in targets {
            let stirred = evidence.switches.still_millis(to, evidence.now);
            let most_lead = match () {
                () if successors.tree[slot.before].position.promotes(slot.origin, to) => u32::MAX,
                () if strays.contains(to) => 3 * OVERLAP_MILLIS,
                () => OVERLAP_MILLIS,
            };
            let is_early = closed.contains(to)
                && (reading.idled == Some(to) || strays.contains(to))
                && stirred.saturating_sub(evidence.age(from)) < most_lead
                && !evidence.trust.is_unheard(to);
            let signs = [is_early.then_some(Sign::Earlier), Some(Sign::None)];
            for sign in signs.into_iter().flatten() {
                let next = play(successors, reading, &slot, Journey { way: Way { from, to }, sign });
                next.into_iter().for_each(|next| successors.offer(next));
            }
        }
    }
}

/// The reading in which a journey is the slot's step.
pub(crate) fn play(successors: &mut Successors, reading: &Reading, slot: &Slot, journey: Journey) -> Option<Reading> {
    let (evidence, Way { from, to }) = (successors.evidence, journey.way);
    let (before, head) = (&successors.tree[slot.before], &successors.tree[reading.node]);
    let touched = SquareSet::from(from).with(to);
    if evidence.facts.mending == Some(head.depth) && !((reading.owed | reading.replace) & touched).is_empty() {
        return None;
    }
    let (step, mut bill) = (evidence.facts.step(before, slot.origin, to)?, slot.bill);
    let mut strain_to_come = 0;
    if matches!(step, Step::Illegal(_)) {
        let is_plain =
            matches!(journey.sign, Sign::Now(change) if change.is_deliberate() && change.motion != Motion::Brushed);
        if !is_plain || !slot.may_be_illegal || slot.origin == to {
            return None;
        }
        price::illegality(evidence, before, slot.origin, to, &mut bill);
        strain_to_come = evidence.costs.of(Term::IllegalStands.after(0)).into();
    }
    price::arrival(evidence, before, head, reading, slot.origin, journey, &mut bill);
    let loose = evidence.loose(head, reading);
    if matches!(journey.sign, Sign::None) && loose.contains(to) && !head.occupied.contains(to) {
        // The step hides the stray there, but does not say where it came from.
        strain::play_past(evidence, successors.tree, reading, to.into(), &mut bill);
    }
    if !((loose - touched) & head.occupied & before.targets(slot.origin)).is_empty() {
        evidence.charge(
            &mut bill,
            if matches!(journey.sign, Sign::None) { Term::GuessSparesLifted } else { Term::SparesLifted },
        );
    }
    if !successors.can_afford(reading, bill, strain_to_come) {
        return None;
    }
    let depth = before.depth + 1;
    let node = successors.splice(slot.end, slot.before, step)?;
    let tree = &*successors.tree;
    let made = &tree[tree.ancestor(node, depth)?];
    made.made_at.set(evidence.now);
    let mut next = successors.carry_over(reading, node, touched);
    (next.cost, next.way) = (bill, Some(journey.way));
    if slot.is_instead {
        let rook = tree[reading.node].to().filter(|&rook| tree[node].occupied.contains(rook));
        evidence.charge(&mut next.cost, if rook.is_some() { Term::Castles } else { Term::MovesInstead });
    }
    for skipped in tree[reading.node].depth + 1..depth {
        next.guesses.set(skipped, slot.unseen_landing == Some(skipped));
    }
    if reading.is_taken_back && !((reading.replace - touched) & evidence.switches.closed()).is_empty() {
        evidence.charge(&mut next.cost, Term::Unreplaced.told());
    }
    next.replace = exchanged(&tree[reading.node].position, &tree[node].position, temples() - touched);
    next.guesses.set(depth, matches!(journey.sign, Sign::None));
    next.blinks.set(depth, matches!(journey.sign, Sign::Now(Change { motion: Motion::Blinked, .. })));
    // A switch that stayed closed as its piece left is stuck, and no chore.
    if next.owed.contains(from) && evidence.switches.closed().contains(from) && !evidence.trust.is_unheard(from) {
        next.owed.remove(from);
        next.standing.insert(from);
    }
    settle_others(successors, reading, &mut next, touched, made.spared);
    Some(next)
}

/// Accounts for the other wrong squares. The step may have called for some, and play has gone on past the stale ones:
/// but not past the victims that it has `spared`, as its piece may yet go on to one.
fn settle_others(
    successors: &Successors,
    reading: &Reading,
    next: &mut Reading,
    touched: SquareSet,
    spared: SquareSet,
) {
    let (evidence, tree) = (successors.evidence, &*successors.tree);
    let (old, new) = (&tree[reading.node], &tree[next.node]);
    let (loose, wrong) = (evidence.loose(old, reading) - touched, evidence.wrong(new));
    let bill: &mut Bill = &mut next.cost;
    if new.flaws.lost <= old.flaws.lost {
        evidence.charge_each(bill, Term::EarlyRemoval, ((loose & old.occupied) - wrong).len());
    }
    evidence.charge_each(bill, Term::EarlyChore, (loose - old.occupied - wrong).len());
    evidence.charge_each(bill, Term::HidesChore, (reading.standing - old.ruins - wrong - touched).len());
    let left = (loose & wrong) - next.owed - next.standing - spared - evidence.switches.knocked();
    let lifted = next.way.map_or(0, |way| evidence.age(way.from));
    let earlier_strays =
        (left - old.occupied).into_iter().filter(|&stray| evidence.age(stray) > lifted + OVERLAP_MILLIS);
    let passed = evidence.stale_among(left) | earlier_strays.collect();
    if !passed.is_empty() {
        strain::play_past(evidence, tree, reading, passed, &mut next.cost);
        // A missing piece and a stray together are a piece on the wrong square, which must be put right.
        let is_misplaced = !((passed & old.occupied) - old.ruins).is_empty() && !(passed - old.occupied).is_empty();
        *if is_misplaced { &mut next.owed } else { &mut next.standing } |= passed;
    }
}
