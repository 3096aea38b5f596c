//! What it costs a reading that a change of a switch is no step: a lift, a chore, a fidget, a trail or noise.

use rlyeh_rules::Square;

use crate::costs::{Bill, Term};
use crate::evidence::Evidence;
use crate::geometry::{Bearing, is_in_line, king_steps};
use crate::habits::Oddity;
use crate::reading::Reading;
use crate::switches::{Change, Motion};
use crate::time::since;
use crate::tree::{Node, Tree};

/// The reading after a change that leaves its line as it is.
pub(crate) fn absorb(evidence: &Evidence, tree: &Tree, reading: &Reading, change: Change) -> Reading {
    let (square, node) = (change.square, &tree[reading.node]);
    let is_change = matches!(change.motion, Motion::Opened | Motion::Closed);
    let mut next = if is_change { reading.without(square.into()) } else { reading.clone() };
    next.idled.take_if(|_| change.motion == Motion::Closed);
    let held = evidence.latest((evidence.loose(node, reading) & node.movers) - square.into());
    let mut judge = Judge { evidence, tree, node, change, held, reading: &mut next };
    match (change.motion, node.occupied.contains(square)) {
        _ if is_change && reading.owed.contains(square) => judge.chore(),
        _ if is_change && reading.standing.contains(square) => judge.restoration(),
        (Motion::Opened, true) if reading.replace.contains(square) => {}
        (Motion::Closed | Motion::Blinked, true) if reading.replace.contains(square) => next.replace.remove(square),
        (Motion::Opened, true) => judge.lift(),
        (Motion::Closed | Motion::Blinked, true) => judge.piece_back(),
        (Motion::Opened | Motion::Brushed, false) => judge.stray_gone(),
        (Motion::Closed, false) => {}
        (Motion::Brushed, true) => evidence.charge(&mut next.cost, Term::BrushedHome.after(change.lasted)),
        (Motion::Blinked, false) => judge.idle(Term::Flickered),
    }
    next
}

struct Judge<'a> {
    evidence: &'a Evidence,
    tree: &'a Tree,
    node: &'a Node,
    change: Change,
    /// The mover in the hand, if that is another piece.
    held: Option<Square>,
    reading: &'a mut Reading,
}

impl Judge<'_> {
    fn bill(&mut self) -> &mut Bill {
        &mut self.reading.cost
    }

    fn since_step(&self) -> u32 {
        since(self.reading.acted_at, self.change.began)
    }

    fn follows_guess(&self) -> bool {
        self.reading.guesses.has(self.node.depth) && self.node.to().is_some()
    }

    /// How the square lies to the way of the last step, while no other move has begun.
    fn bearing(&self) -> Bearing {
        self.reading.way.filter(|_| self.held.is_none()).map_or(Bearing::Apart, |way| way.bearing(self.change.square))
    }

    fn chore(&mut self) {
        let item = Term::ChoreDone.after(self.since_step());
        self.evidence.charge(self.bill(), item);
    }

    fn restoration(&mut self) {
        let Self { evidence, change, .. } = *self;
        let item = match () {
            () if self.node.ruins.contains(change.square) => Term::RuinBack.into(),
            () => Term::Restored.after(change.lasted),
        };
        evidence.charge(self.bill(), item);
    }

    fn lift(&mut self) {
        let Self { evidence, node, change: Change { square, began, .. }, .. } = *self;
        let (is_mover, is_spared, follows_guess) =
            (node.movers.contains(square), node.spared.contains(square), self.follows_guess());
        let term = match self.held {
            _ if evidence.switches.knocked().contains(square) || node.ruins.contains(square) => return,
            Some(from) if evidence.facts.targets(node, from).contains(square) => Term::LiftsVictim,
            Some(_) if is_mover => Term::LiftsSecond,
            Some(_) => Term::LiftsDuringMove,
            None if node.to() == Some(square) => Term::LiftsAgain,
            None if is_spared && follows_guess && is_mover => Term::RepliesWithSpared,
            None if is_spared && follows_guess => Term::LiftsSparedByGuess,
            None if is_spared => Term::LiftsSpared,
            None if is_mover && follows_guess => Term::LiftsReplyToGuess,
            None if is_mover => Term::LiftsReply,
            None if follows_guess => Term::LiftsOtherAfterGuess,
            None => Term::LiftsOther,
        };
        // A piece that was never seen to leave its square, and is now gone again, was more likely a flicker.
        let is_unlifted = |from| evidence.switches.closed().contains(from) && !evidence.trust.numb().contains(from);
        let is_ghost = term == Term::LiftsAgain
            && node.from.is_some_and(|from| !node.occupied.contains(from) && is_unlifted(from));
        evidence.charge_each(self.bill(), Term::FromStuck, is_ghost.into());
        let gap = self.held.map_or(self.since_step(), |from| evidence.switches.age(from, began));
        let is_paced = matches!(term, Term::LiftsReplyToGuess | Term::LiftsOtherAfterGuess | Term::RepliesWithSpared);
        evidence.charge(self.bill(), if is_paced { evidence.paced(term, gap) } else { term.after(gap) });
    }

    fn piece_back(&mut self) {
        let Self { evidence, tree, node, change, .. } = *self;
        let (square, is_blink) = (change.square, change.motion == Motion::Blinked);
        self.reading.idled = Some(square).filter(|_| !change.was_knocked);
        let guessed_here = || {
            let mut guesses = tree.lineage(self.reading.node).filter(|&id| self.reading.guesses.has(tree[id].depth));
            guesses.find(|&id| tree[id].to() == Some(square)).map(|id| tree[id].depth)
        };
        let term = match (self.held, self.bearing()) {
            _ if node.ruins.contains(square) && self.held.is_none() && !is_blink && node.to() != Some(square) => {
                return evidence.charge(self.bill(), Term::RuinBack);
            }
            _ if change.was_knocked => Term::StoodUp,
            (None, _) if node.to() == Some(square) && self.follows_guess() => {
                self.reading.acted_at = evidence.now;
                Term::VictimBlinked
            }
            (Some(from), _) if evidence.facts.targets(node, from).contains(square) => Term::VictimDropped,
            (Some(from), _) if is_blink && is_in_line(from, square) => Term::BlinkedByMover,
            (Some(_), _) => Term::DroppedDuringMove,
            _ if !is_blink && guessed_here().is_some() => Term::GuessTouched,
            _ if node.to() == Some(square) && change.is_amid_others => Term::AdjustedAmid,
            _ if node.to() == Some(square) => Term::Adjusted,
            _ if node.spared.contains(square) && node.movers.contains(square) && !is_blink => Term::LookedAtSpared,
            _ if node.spared.contains(square) && self.follows_guess() => Term::SparedByGuessBlinked,
            _ if node.spared.contains(square) => Term::SparedBlinked,
            (_, Bearing::Beyond) if is_blink && self.follows_guess() => Term::BlinkedBeyondGuess,
            (_, Bearing::On | Bearing::Beyond | Bearing::Beside) if is_blink => Term::BlinkedAfterMove,
            _ if node.movers.contains(square) && !is_blink => Term::Looked,
            _ => Term::Fidgeted,
        };
        match term {
            Term::VictimBlinked => {
                self.reading.guesses.set(node.depth, false);
                self.reading.blinks.set(node.depth, is_blink);
                evidence.charge(self.bill(), term.after(change.lasted));
            }
            Term::BlinkedBeyondGuess | Term::BlinkedAfterMove => self.follows_step(term),
            Term::VictimDropped
            | Term::DroppedDuringMove
            | Term::SparedBlinked
            | Term::SparedByGuessBlinked
            | Term::Fidgeted => self.idle(term),
            _ => evidence.charge(self.bill(), term.after(change.lasted)),
        }
    }

    fn stray_gone(&mut self) {
        let Self { evidence, node, change, .. } = *self;
        let in_air = evidence.loose(node, self.reading) & node.occupied;
        match (self.bearing(), node.to().filter(|_| self.follows_guess())) {
            _ if self.reading.way.is_some_and(|way| way.from == change.square) => {
                self.follows_step(Term::BrushedOrigin)
            }
            (Bearing::On, Some(to)) => {
                evidence.charge(self.bill(), Term::TrailShortBy.counted(king_steps(change.square, to).into()));
                self.follows_step(Term::TrailOfGuess);
            }
            (Bearing::Beyond, Some(_)) => self.follows_step(Term::VictimPushed),
            (Bearing::Beside, Some(_)) => self.follows_step(Term::BesideGuess),
            _ if in_air.into_iter().any(|from| is_in_line(from, change.square)) || !self.reading.owed.is_empty() => {
                evidence.charge(self.bill(), Term::TrailOfMover.after(change.lasted));
            }
            _ if !in_air.is_empty() => self.idle(Term::OffTrail),
            (Bearing::Apart, _) => self.idle(Term::Flickered),
            _ => self.follows_step(Term::BesideMove),
        }
    }

    /// The switch was stirred by the last step's piece or its victim, so the time since that step counts too.
    fn follows_step(&mut self, term: Term) {
        let Self { evidence, change, .. } = *self;
        let began =
            if change.motion == Motion::Opened { change.began.wrapping_sub(change.lasted) } else { change.began };
        let timing = if self.follows_guess() { Term::SinceGuess } else { Term::SinceMove };
        let gap = since(self.reading.acted_at, began);
        evidence.charge(self.bill(), term.after(change.lasted));
        evidence.charge(self.bill(), timing.after(gap));
        if self.follows_guess() {
            self.reading.acted_at = evidence.now;
        }
    }

    /// No move had a use for the change, so it is likelier on a switch and at a table that have had others.
    fn idle(&mut self, term: Term) {
        let Self { evidence, change, .. } = *self;
        evidence.charge(self.bill(), term.after(change.lasted));
        let oddity = Oddity::lasting(change.lasted);
        let habit = match oddity {
            Oddity::Noise => Term::SinceNoise,
            Oddity::Dropout => Term::SinceDropout,
            _ => Term::SinceFidget,
        };
        evidence.charge(self.bill(), habit.counted(evidence.habits.actions_since(oddity)));
        evidence.charge(self.bill(), Term::BlippedBefore.counted(evidence.trust.blips(change.square)));
    }
}
