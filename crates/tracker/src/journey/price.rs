//! What a journey costs, by what its two switches have shown.

use rlyeh_rules::{Square, Turn};

use crate::costs::{Bill, Term};
use crate::evidence::Evidence;
use crate::geometry::{Way, is_pillar_or_edge, king_steps};
use crate::habits::Capture;
use crate::reading::Reading;
use crate::switches::{Change, Motion};
use crate::tree::{Node, Tree};

/// A piece that goes this far is longer on its way.
const FAR_SQUARES: u8 = 5;

/// What shows that the piece has arrived.
#[derive(Clone, Copy)]
pub(crate) enum Sign {
    /// The switch has just closed or blinked.
    Now(Change),
    /// It had done so before the piece's own switch opened.
    Earlier,
    None,
    /// The players have said so.
    Told,
}

#[derive(Clone, Copy)]
pub(crate) struct Journey {
    pub way: Way,
    pub sign: Sign,
}

/// What it costs that, of all pieces, the one from `from` has moved.
pub(super) fn departure(
    evidence: &Evidence,
    tree: &Tree,
    reading: &Reading,
    from: Square,
    to: Square,
    bill: &mut Bill,
) {
    let (switches, node) = (&evidence.switches, &tree[reading.node]);
    let term = match () {
        () if !node.occupied.contains(from)
            || tree.skips(reading.node).any(|(skip, _)| tree[skip].from == Some(from)) =>
        {
            return evidence.charge(bill, Term::FromLost.after(evidence.age(from)));
        }
        () if reading.owed.contains(from) => Term::FromOwed,
        () if reading.standing.contains(from) => Term::FromStanding,
        () if evidence.trust.ignored().contains(from) => Term::FromNumb,
        () if switches.closed().contains(from) && from != to && evidence.trust.numb().contains(from) => Term::FromNumb,
        () if switches.closed().contains(from) && from != to => Term::FromStuck,
        () if switches.scattered().contains(from) => Term::FromKnock,
        () if switches.knocked().contains(from) => Term::FromPair,
        () => {
            let in_air = (evidence.loose(node, reading) & node.occupied) - switches.knocked();
            let lead =
                evidence.latest(in_air).map_or(0, |latest| evidence.age(from).saturating_sub(evidence.age(latest)));
            return evidence.charge_each(bill, evidence.paced(Term::Overtaken, lead), (lead > 0).into());
        }
    };
    evidence.charge(bill, term);
}

/// What it costs that the piece which stood on `origin` in `before` has arrived as it has, on a board like `head`.
pub(super) fn arrival(
    evidence: &Evidence,
    before: &Node,
    head: &Node,
    reading: &Reading,
    origin: Square,
    Journey { way, sign }: Journey,
    bill: &mut Bill,
) {
    let (from, to, switches) = (way.from, way.to, &evidence.switches);
    let (is_capture, is_closed) = (head.occupied.contains(to), switches.closed().contains(to));
    let is_landing = before.position.turn() == Turn::Cthulhu;
    let is_lifted = !switches.closed().contains(from)
        && !(reading.owed | reading.standing).contains(from)
        && head.occupied.contains(from);
    let is_unrolled = evidence.facts.awaits_dice(&before.position) && !evidence.facts.has_table_dice();
    evidence.charge_each(bill, Term::LandsUnrolled, is_unrolled.into());
    let is_far = king_steps(from, to) >= FAR_SQUARES;
    let (arrives, captures) =
        if is_far { (Term::ArrivesFromFar, Term::CapturesFromFar) } else { (Term::Arrives, Term::Captures) };
    let item = match sign {
        Sign::Told => return,
        Sign::Now(change) if change.motion == Motion::Brushed => {
            evidence.charge(bill, evidence.paced(Term::Arrives, switches.age(from, change.began)));
            Term::ArrivesBriefly.after(change.lasted)
        }
        Sign::Now(change) if from == to => Term::Stays.after(change.lasted),
        Sign::Now(_) if !is_capture && !is_lifted => return,
        Sign::Now(_) if !is_capture => evidence.paced(arrives, evidence.age(from)),
        Sign::Now(_) if reading.owed.contains(to) => Term::OntoOwed.into(),
        Sign::Now(_) if reading.standing.contains(to) && head.ruins.contains(to) => {
            evidence.paced(Term::CapturesPackedRuin, evidence.age(from))
        }
        Sign::Now(_) if reading.standing.contains(to) => Term::OntoMissing.into(),
        Sign::Now(change) if change.was_knocked && !switches.knocked().contains(from) => Term::OntoKnocked.into(),
        Sign::Now(change) => {
            let is_blink = change.motion == Motion::Blinked;
            let (victim, mover) =
                (if is_blink { evidence.since(change.began) } else { change.lasted }, evidence.age(from));
            let order = if victim > mover { Term::VictimFirst } else { Term::VictimSecond };
            evidence.charge_each(bill, evidence.paced(order, victim.abs_diff(mover)), is_lifted.into());
            if is_blink {
                Term::CapturesByBlink.after(change.lasted)
            } else {
                evidence.paced(captures, if is_lifted { victim.min(mover) } else { victim })
            }
        }
        Sign::Earlier => {
            let lead = switches.still_millis(to, evidence.now).saturating_sub(evidence.age(from));
            let is_promotion = before.position.promotes(origin, to);
            let term = match () {
                () if is_promotion => Term::PromotesEarly,
                () if is_capture => Term::CapturesEarly,
                () => Term::ArrivesEarly,
            };
            term.after(lead)
        }
        Sign::None if evidence.trust.faults().unsteady.contains(to) && is_capture => Term::CapturesOnUnsteady.into(),
        Sign::None if evidence.trust.faults().unsteady.contains(to) => Term::OntoUnsteady.into(),
        Sign::None if evidence.trust.numb().contains(to) && (!is_closed || is_capture) => Term::OntoNumb.into(),
        Sign::None
            if is_closed && !is_capture && is_pillar_or_edge(to) && !evidence.trust.faults().stuck.contains(to) =>
        {
            Term::OntoParked.into()
        }
        Sign::None if is_closed && !is_capture => Term::OntoStray.into(),
        Sign::None if is_closed => {
            let habits = &evidence.habits;
            evidence.charge(bill, Term::CapturesBefore.counted(habits.captures(Capture::Plain)));
            evidence.charge(bill, Term::SwapsBefore.counted(habits.captures(Capture::Blink)));
            evidence.charge(bill, Term::SilentBefore.counted(habits.captures(Capture::Silent)));
            if is_landing { Term::EatsUnseen } else { Term::CapturesUnseen }.into()
        }
        Sign::None if is_landing => Term::LandsUnseen.into(),
        Sign::None if head.ruins.contains(to) && reading.standing.contains(to) => Term::OntoPackedRuin.into(),
        Sign::None => Term::OntoOpen.into(),
    };
    evidence.charge(bill, item);
}

pub(super) fn illegality(evidence: &Evidence, before: &Node, from: Square, to: Square, bill: &mut Bill) {
    evidence.charge(bill, if before.flaws.skips() > 0 { Term::IllegalAfterSkip } else { Term::Illegal });
    let is_out_of_reach = before.occupied.contains(to) && !before.position.attackers(to).contains(from);
    evidence.charge_each(bill, Term::IllegalCapture, is_out_of_reach.into());
}
