//! The question that is lit, and the three ways to answer it: by a touch, by GO after a hold, and by naming a square.

use rlyeh_rules::Square;

use crate::evidence::{Evidence, STALE_MILLIS};
use crate::facts::Word;
use crate::question::{self, DOUBT, Question, Topic};
use crate::readings::Readings;
use crate::record::{TIE, has_let_go};
use crate::switches::{Change, Motion};
use crate::time::since;
use crate::trust::DROPOUT_MILLIS;

/// Nobody answers a question sooner than this after it is lit, nor with a shorter touch.
const REACTION_MILLIS: u32 = 150;
const LONGEST_TOUCH_MILLIS: u32 = 2500;

#[derive(Clone, Copy)]
struct Lit {
    question: Question,
    since: u32,
    /// GO was refused for it.
    holds_up_dice: bool,
    pointed: Option<Square>,
}

#[derive(Default)]
pub(crate) struct Asking {
    lit: Option<Lit>,
    /// A piece that was asked about has been lifted, and no move has begun since.
    touched: Option<(Question, Square)>,
    /// GO has been held, and no piece has moved since.
    was_held: bool,
}

impl Asking {
    pub fn question(&self) -> Option<Question> {
        self.lit.map(|lit| lit.question)
    }

    pub fn pointed(&self) -> Option<Square> {
        self.lit?.pointed
    }

    pub fn touched(&self) -> Option<Square> {
        self.touched.map(|(_, square)| square)
    }

    /// Follows a change, and gives the question that it answers.
    pub fn hear_change(&mut self, change: Change, readings: &Readings, evidence: &Evidence) -> Option<Question> {
        let Change { square, motion, lasted, began, .. } = change;
        self.was_held &= !matches!(motion, Motion::Opened | Motion::Closed);
        let is_mover = readings.head().movers.contains(square);
        let is_asked = |lit: &Lit| lit.question.is_answered_by(square) && since(lit.since, began) >= REACTION_MILLIS;
        let asked = self.lit.filter(is_asked).map(|lit| (lit.question, square));
        let touched = match motion {
            Motion::Opened if asked.is_some() || is_mover => {
                self.touched = asked;
                None
            }
            Motion::Blinked => asked,
            // A magnet that drops out elsewhere, or comes back, does not spoil a touch.
            Motion::Closed => self.touched.take_if(|(_, touched)| *touched == square || lasted > DROPOUT_MILLIS),
            _ => None,
        };
        let may_move = || readings.within(DOUBT).any(|reading| readings.tree()[reading.node].movers.contains(square));
        // A longer look by the player to move is for the piece's hints.
        let is_touch = lasted >= REACTION_MILLIS
            && evidence.trust.blips(square) < 2
            && (lasted <= LONGEST_TOUCH_MILLIS || !may_move());
        let (question, touched) = touched?;
        (is_touch && touched == square && matches!(question.topic, Topic::Victim(_) | Topic::Arrival))
            .then_some(question)
    }

    /// Takes a press or a hold of GO as far as it bears on the question. Tells whether the best reading can be taken
    /// as it is.
    pub fn hear_word(&mut self, word: Word, readings: &mut Readings, evidence: &Evidence) -> bool {
        let (best, is_hold) = (readings.best().node, word == Word::PiecesRight);
        self.touched = None;
        match self.lit {
            Some(Lit { question, pointed: Some(square), .. }) => {
                self.settle(question, square, true, readings, evidence)
            }
            Some(Lit { question, .. }) if is_hold => question.rule_out_touches(readings, evidence),
            _ => {}
        }
        // A reading that is best only for want of another must at least fit the switches.
        let is_last_resort =
            is_hold && readings.best().node != best && !evidence.loose(readings.head(), readings.best()).is_empty();
        // Whoever holds GO a second time has seen the questions, and must not be asked one after another.
        let is_insisted = is_hold && core::mem::replace(&mut self.was_held, true);
        !is_last_resort
            && (is_insisted || question::dispute(readings, evidence, true).is_none())
            && question::lost_piece(readings, evidence).is_none()
    }

    /// Lights a question once it holds something up: play has gone on, has long stood still, or waits for the dice.
    pub fn choose(&mut self, readings: &Readings, evidence: &Evidence) {
        if self.touched.is_some() && self.lit.is_some() {
            return;
        }
        let (best, head) = (readings.best(), readings.head());
        let pressed = evidence.facts.word.filter(|&word| word >= Word::RoundOver);
        let was_refused = self.lit.is_some_and(|lit| lit.holds_up_dice);
        let doubt = question::dispute(readings, evidence, has_let_go(evidence) || was_refused);
        let question =
            doubt.or_else(|| (pressed.is_some() || was_refused).then(|| question::lost_piece(readings, evidence))?);
        let lit = question.map(|question| {
            let same_step = self.lit.filter(|lit| lit.question.depth == question.depth);
            let same = same_step.filter(|lit| lit.question.topic == question.topic);
            // A hold cannot answer, so the board proposes its best guess, and the next GO takes that.
            let proposed = question.best_answer.filter(|_| pressed == Some(Word::PiecesRight));
            Lit {
                question,
                since: same.map_or(evidence.now, |lit| lit.since),
                holds_up_dice: pressed.is_some() || same_step.is_some_and(|lit| lit.holds_up_dice),
                pointed: same
                    .and_then(|lit| lit.pointed)
                    .filter(|&square| question.is_answered_by(square))
                    .or(proposed),
            }
        });
        self.lit = lit.filter(|&Lit { question, holds_up_dice, .. }| {
            let has_gone_on =
                head.depth > question.depth || head.depth == question.depth && evidence.in_hand(head, best).is_some();
            let has_waited = evidence.quiet_millis() >= STALE_MILLIS;
            let is_final = head.position.is_over() && has_waited;
            // The record cannot settle this by itself, however long it waits.
            let is_tie = question::rivals(readings, TIE).any(|rival| rival.ours.and(rival.theirs).is_some());
            let is_waited_for = evidence.facts.word.is_some() || head.depth > question.depth + 1;
            let is_stuck = is_tie && is_waited_for || has_let_go(evidence) && (head.depth < question.depth || is_tie);
            pressed.is_some()
                || (holds_up_dice || is_final || is_stuck || question.is_pressing && (has_gone_on || has_waited))
                    && !question.could_be_misheard(readings, evidence)
        });
    }

    pub fn settle(
        &mut self,
        question: Question,
        square: Square,
        certain: bool,
        readings: &mut Readings,
        evidence: &Evidence,
    ) {
        question.answer(square, certain, readings, evidence);
        self.lit = None;
        let (tree, legal) = (readings.tree(), readings.head().legal);
        readings.set_played(tree.ancestor(legal, question.depth.max(tree[readings.played()].depth)).unwrap_or(legal));
    }
}
