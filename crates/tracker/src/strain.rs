//! What it costs a reading that the pieces stand as they do now. Unlike its other costs, this is lifted again when the
//! pieces are put right, unless play has gone on past them.

use rlyeh_rules::{Square, SquareSet, Turn};

use crate::costs::{Bill, Term};
use crate::evidence::Evidence;
use crate::facts::Word;
use crate::geometry::{is_pillar_or_edge, king_steps};
use crate::reading::Reading;
use crate::tree::Tree;

/// A victim is parked within this time of its capture.
const PARKING_MILLIS: u32 = 6000;

/// The reading's cost, with its strain.
pub(crate) fn rank(evidence: &Evidence, tree: &Tree, reading: &Reading) -> Bill {
    let (node, mut bill) = (&tree[reading.node], reading.cost);
    let since_step = evidence.since(reading.acted_at);
    if !node.is_legal() {
        let flaws = node.flaws;
        for (term, count) in
            [(Term::IllegalStands, flaws.illegal), (Term::SkipStands, flaws.skipped), (Term::LostStands, flaws.lost)]
        {
            evidence.charge_each(&mut bill, evidence.lasting(term, since_step), count.into());
        }
        evidence.charge(&mut bill, Term::PlaysOnFlawed.counted(node.depth - tree[node.legal].depth - flaws.count()));
    }
    if let Some(word) = evidence.facts.word.filter(|_| matches!(node.position.turn(), Turn::Army(_))) {
        let term = match word {
            Word::DiceThrown => Term::DiceEarly,
            Word::RoundOver => Term::GoEarly,
            Word::PiecesRight => Term::HoldEarly,
        };
        evidence.charge(&mut bill, term);
    }
    if !reading.owed.is_empty() {
        evidence.charge(&mut bill, evidence.lasting(Term::Owed, since_step));
        evidence.charge(&mut bill, Term::OwedSquares.counted(reading.owed.len()));
    }
    if reading.is_taken_back && !(reading.replace & evidence.switches.closed()).is_empty() {
        evidence.charge(&mut bill, evidence.lasting(Term::Unreplaced, evidence.quiet_millis()));
    }
    charge_loose(evidence, tree, reading, evidence.loose(node, reading), &mut bill);
    bill
}

/// Lets play go on past these loose squares, so that their strain is paid for good.
pub(crate) fn play_past(evidence: &Evidence, tree: &Tree, reading: &Reading, squares: SquareSet, bill: &mut Bill) {
    charge_loose(evidence, tree, reading, squares, bill);
    evidence.charge_each(bill, Term::PlayedPast, (squares - tree[reading.node].ruins).len());
}

fn charge_loose(evidence: &Evidence, tree: &Tree, reading: &Reading, loose: SquareSet, bill: &mut Bill) {
    if loose.is_empty() {
        return;
    }
    let node = &tree[reading.node];
    let (missing, strays) = ((loose & node.occupied) - node.ruins, loose - node.occupied);
    // Ruins are packed away all together, so only the first is a surprise.
    if let Some(ruin) = (loose & node.ruins).first().filter(|_| (reading.standing & node.ruins).is_empty()) {
        evidence.charge(bill, evidence.lasting(Term::RuinsGone, evidence.age(ruin)));
    }
    strays.into_iter().for_each(|square| charge_stray(evidence, tree, reading, square, bill));
    if !missing.is_empty() {
        charge_missing(evidence, tree, reading, missing, bill);
        if !strays.is_empty() {
            evidence.charge(bill, evidence.lasting(Term::Misplaced, evidence.quiet_millis()));
        }
    }
}

fn charge_stray(evidence: &Evidence, tree: &Tree, reading: &Reading, square: Square, bill: &mut Bill) {
    let (node, age) = (&tree[reading.node], evidence.age(square));
    let after_step = evidence.since(reading.acted_at).saturating_sub(age);
    let follows_step = after_step < PARKING_MILLIS;
    let term = match node.to() {
        Some(_) if follows_step && node.captures && is_pillar_or_edge(square) => Term::Parked,
        Some(to) if follows_step && node.from != Some(square) && king_steps(to, square) == 1 => Term::Straddles,
        _ => Term::Stray,
    };
    evidence.charge(bill, evidence.lasting(term, age));
    evidence.charge(bill, Term::BlippedBefore.counted(evidence.trust.blips(square)));
    if term == Term::Parked && !(reading.standing - node.occupied).is_empty() {
        evidence.charge(bill, Term::ParkedBefore);
    }
}

fn charge_missing(evidence: &Evidence, tree: &Tree, reading: &Reading, missing: SquareSet, bill: &mut Bill) {
    let node = &tree[reading.node];
    let knocked = missing & evidence.switches.knocked();
    let (mut others, mut victims, mut is_first) = (missing, SquareSet::EMPTY, true);
    for turn in tree.open_turns(reading.node).map(|turn| &tree[turn]) {
        if let Some(from) = evidence.latest((others - knocked - reading.replace) & turn.movers) {
            others.remove(from);
            evidence.charge(bill, evidence.lasting(Term::InHand, evidence.age(from)));
            evidence.charge(bill, evidence.lasting(Term::HeldStill, evidence.habits.paced(evidence.quiet_millis())));
            if !others.is_empty() {
                victims = evidence.facts.targets(turn, from);
            }
            is_first = false;
        }
    }
    for square in others {
        let term = match () {
            () if reading.replace.contains(square) => Term::ReplacedInAir,
            () if knocked.contains(square) => Term::KnockedOver,
            () if victims.contains(square) => Term::VictimInAir,
            () if node.to() == Some(square) => Term::LastMoverInAir,
            () if core::mem::take(&mut is_first) => Term::FirstInAir,
            () => Term::Missing,
        };
        if term == Term::VictimInAir {
            victims = SquareSet::EMPTY;
        }
        evidence.charge(bill, evidence.lasting(term, evidence.age(square)));
    }
}
