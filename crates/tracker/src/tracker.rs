//! Takes the switches' edges and the players' words, and keeps readings, question and record in step.

use rlyeh_rules::{Action, Kind, Position, Square, SquareSet};

use crate::asking::Asking;
use crate::costs::Costs;
use crate::evidence::{Evidence, STALE_MILLIS};
use crate::explain::{Touch, explain};
use crate::facts::{Past, Word};
use crate::hand::{self, Hand, Held};
use crate::outlook::{MISTAKE_MILLIS, Obstacle, Outlook};
use crate::question::{self, Question};
use crate::reading::Reading;
use crate::readings::Readings;
use crate::record::{self, LET_GO_MILLIS, Revision, SETTLE_MILLIS};
use crate::settling::{self, Episode, Settling};
use crate::step::Step;
use crate::successors::exchanged;
use crate::switches::{Change, Motion};
use crate::tidying::{SCATTERED, Tidying};
use crate::trust::Faults;
use crate::{journey, learning, told};

/// A set-up that comes to rest with no more wrong squares than this may have met a bad switch, so play can begin.
const NEARLY_SET_UP: usize = 4;
const SET_UP_REST_MILLIS: u32 = 1600;
/// How long an ending can still be taken back by hand.
const CLOSE_MILLIS: u32 = 6000;
/// The lengths of a quiet at which the readings are looked at again.
const REVIEWS_MILLIS: [u32; 11] = [
    SETTLE_MILLIS,
    MISTAKE_MILLIS,
    800,
    1100,
    SET_UP_REST_MILLIS,
    2300,
    3200,
    STALE_MILLIS,
    CLOSE_MILLIS,
    9000,
    LET_GO_MILLIS,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    /// No game is being played, so the switches are only followed.
    #[default]
    Idle,
    /// Nothing is read as a move until the pieces stand nearly as the record says.
    SettingUp,
    Reading,
    /// The game is over, and hands can no longer change it.
    Closed,
}

/// Call [`restart`](Self::restart) first. Its default must call no function, or the firmware would build it twice
/// over on a stack that has room for one.
#[derive(Default)]
pub struct Tracker {
    settling: Settling,
    evidence: Evidence,
    readings: Readings,
    stage: Stage,
    asking: Asking,
    tidying: Tidying,
    /// The pieces are being put away, and the record has yet to be told.
    is_tidied: bool,
    /// The number of actions after which GO has been granted the dice.
    granted: Option<usize>,
    outlook: Outlook,
    held: Option<Held>,
    /// How many reviews of the present quiet have been made, or `None` if something new is to be looked at.
    reviewed: Option<usize>,
    #[cfg(feature = "study")]
    study: crate::study::Study,
}

impl Tracker {
    /// Forgets all readings and goes on from a record. What was learnt of switches and hands stays.
    pub fn restart(&mut self, past: &Past, now: u32) {
        self.stage = Stage::Idle;
        self.settle_all();
        let (standing, replace) =
            self.readings.all().first().map_or_else(Default::default, |it| (it.standing, it.replace));
        self.readings.replant(|tree| {
            let root = tree.plant(past.base, past.earlier);
            past.recent.iter().fold(root, |node, &action| tree.child(node, Step::Legal(action)).unwrap_or(node))
        });
        let (tree, recorded) = (self.readings.tree(), self.readings.recorded());
        self.evidence.facts.take_up(past, tree, recorded);
        (self.granted, self.evidence.now) = (None, now);
        let (node, closed) = (&tree[recorded], self.evidence.switches.closed());
        let replace =
            past.rewritten.map(|before| exchanged(before, &node.position, closed) | (replace & node.occupied));
        self.evidence.switches.touch(now);
        self.fall_back_on_record(standing, replace.unwrap_or_default());
        self.look_out();
    }

    /// Stops reading the switches as moves, until the next [`restart`](Self::restart).
    pub fn stop(&mut self) {
        (self.stage, self.held) = (Stage::Idle, None);
    }

    /// Keeps only the reading in which the record is right, and all that differs from it is to be put right.
    fn fall_back_on_record(&mut self, standing: SquareSet, replace: SquareSet) {
        let node = self.readings.recorded();
        let (recorded, evidence) = (&self.readings.tree()[node], &mut self.evidence);
        let wrong = evidence.wrong(recorded);
        let standing = wrong & ((standing & recorded.ruins) | evidence.trust.numb());
        let owed = wrong - standing;
        self.stage = match (owed - recorded.ruins).len() {
            _ if recorded.position.is_over() => Stage::Closed,
            count if count > SCATTERED => Stage::SettingUp,
            _ => Stage::Reading,
        };
        evidence.facts.mending = (!owed.is_empty() && self.stage != Stage::Closed).then_some(recorded.depth);
        evidence.switches.forget_knock(evidence.switches.knocked());
        self.readings.keep_only(
            evidence,
            Reading { node, owed, standing, replace, acted_at: evidence.now, ..Reading::default() },
        );
        self.readings.set_played(node);
        (self.asking, self.reviewed, self.is_tidied) = (Asking::default(), None, false);
    }

    /// Takes a raw edge of a switch. Edges must come in the order of their times.
    pub fn edge(&mut self, square: Square, closed: bool, now: u32) {
        self.settle_ended(now);
        if let Some(oldest) = self.settling.edge(square, closed, now, &self.evidence.trust) {
            self.hear_episode(oldest);
        }
        self.find_hand();
    }

    fn enough_millis(&self) -> u32 {
        settling::enough_millis(self.stage == Stage::Reading)
    }

    fn settle_ended(&mut self, now: u32) {
        while let Some(mut episode) = self.settling.take_ended(&self.evidence.trust, now, self.enough_millis()) {
            if self.evidence.trust.is_unheard(episode.square) {
                // It is heard late, and must not turn the clock back.
                (episode.began, episode.ended) = (self.known_until(now), self.known_until(now));
            }
            self.hear_episode(episode);
        }
    }

    /// Takes the switches as they are now, since somebody has spoken.
    fn settle_all(&mut self) {
        while let Some(episode) = self.settling.take_any(&self.evidence.trust) {
            self.hear_episode(episode);
        }
    }

    fn hear_episode(&mut self, episode: Episode) {
        let (change, square) = (self.evidence.switches.describe(&episode), episode.square);
        let (trust, is_change) = (&mut self.evidence.trust, episode.is_change());
        let is_unheard = trust.ignored().contains(square) || trust.is_unheard(square) && !is_change;
        if episode.is_restless() || is_unheard && !is_change {
            trust.blip(square, if is_change { 0 } else { change.lasted });
        }
        if is_change {
            let (it, none) = (square.into(), SquareSet::EMPTY);
            if episode.is_closed { trust.acquit(it, none) } else { trust.acquit(none, it) }
        }
        if self.stage == Stage::Reading && !is_unheard && !self.is_tidied {
            return self.read(&episode, change);
        }
        self.evidence.switches.take(&episode);
        if !is_unheard
            && (is_change || change.motion == Motion::Blinked)
            && self.stage != Stage::Idle
            && !self.is_tidied
        {
            self.evidence.now = episode.ended;
            self.evidence.switches.touch(episode.ended);
            let (stage, best) = (self.stage, self.readings.best());
            self.fall_back_on_record(best.standing, best.replace - square.into());
            self.stage = if self.evidence.facts.mending.is_some() { stage } else { self.stage };
        }
    }

    fn read(&mut self, episode: &Episode, change: Change) {
        let Self { evidence, readings, .. } = self;
        let stirring = self.settling.heard(&evidence.trust).map(|it| it.square).collect();
        let is_near_a_hand =
            change.motion != Motion::Closed && learning::is_near_a_hand(change, stirring, readings, evidence);
        evidence.now = episode.ended;
        if episode.is_change() || is_near_a_hand {
            self.tidying.note_rest(change, readings, evidence);
            evidence.switches.touch(episode.ended);
            evidence.facts.word = None;
        }
        evidence.switches.take(episode);
        let answered = self.asking.hear_change(change, readings, evidence);
        let touch = match answered {
            Some(_) => Touch::Answer,
            None if self.asking.touched() == Some(change.square) => Touch::Begun,
            None => Touch::None,
        };
        // The lights have asked for another piece on this square, so its blink is no fault of the switch.
        let is_exchange = readings.best().replace.contains(change.square);
        readings.advance(evidence, |successors, reading| explain(successors, reading, change, touch));
        match answered {
            Some(question) => self.asking.settle(question, change.square, false, readings, evidence),
            None if is_exchange => {}
            None => learning::from_change(change, is_near_a_hand, readings, evidence),
        }
        if (evidence.wrong(&readings.tree()[readings.recorded()]) - readings.best().standing).is_empty() {
            evidence.facts.mending = None;
        }
        self.is_tidied = Tidying::has_begun(readings, evidence, false);
        self.reviewed = None;
        self.observe();
    }

    /// The time up to which all that the switches have done is known.
    fn known_until(&self, now: u32) -> u32 {
        self.settling.heard(&self.evidence.trust).next().map_or(now, |_| self.evidence.now)
    }

    fn reviews_due(&self, now: u32) -> usize {
        let quiet = self.evidence.switches.quiet_millis(self.known_until(now));
        REVIEWS_MILLIS.into_iter().filter(|&mark| quiet >= mark).count()
    }

    /// Whether [`poll`](Self::poll) has anything to look at.
    pub fn is_due(&self, now: u32) -> bool {
        self.settling.has_ended(&self.evidence.trust, now, self.enough_millis())
            || self.stage != Stage::Idle && self.reviewed.is_none_or(|made| made < self.reviews_due(now))
    }

    /// Lets time pass, and returns what the record should now say differently. Call it often.
    pub fn poll(&mut self, now: u32) -> Option<Revision> {
        self.settle_ended(now);
        if !self.is_due(now) {
            return None;
        }
        self.evidence.now = self.known_until(now);
        let quiet = self.evidence.quiet_millis();
        if self.stage == Stage::SettingUp && quiet >= SET_UP_REST_MILLIS && self.squares_to_set_up() <= NEARLY_SET_UP {
            self.stage = Stage::Reading;
        }
        if self.stage == Stage::Reading && quiet >= SETTLE_MILLIS {
            self.readings.revise(&self.evidence, |_, _| true);
            self.observe();
        }
        let revision = self.review(true);
        let (best, head) = (self.readings.best(), self.readings.head());
        let last_stands = head.to().is_none_or(|to| !self.evidence.loose(head, best).contains(to));
        let has_ended = head.position.is_over() && best.node == self.readings.recorded();
        if quiet >= CLOSE_MILLIS && has_ended && last_stands && !self.outlook.unsure {
            self.fall_back_on_record(best.standing, SquareSet::EMPTY);
            self.look_out();
        }
        self.reviewed = Some(self.reviews_due(now));
        revision
    }

    fn observe(&mut self) {
        #[cfg(feature = "study")]
        self.study.observe(&self.readings, &self.evidence);
    }

    fn squares_to_set_up(&self) -> usize {
        (self.readings.best().owed - self.readings.head().ruins).len()
    }

    /// Brings the readings up to the moment at which somebody has spoken.
    fn catch_up(&mut self, now: u32) {
        self.settle_ended(now);
        self.settle_all();
        (self.evidence.now, self.reviewed) = (now, None);
    }

    /// Records the best reading now, if only its settling time is missing.
    pub fn flush(&mut self, now: u32) -> Option<Revision> {
        self.catch_up(now);
        self.review(false)
    }

    fn review(&mut self, may_slide: bool) -> Option<Revision> {
        let Self { readings, evidence, .. } = self;
        let mut revision = None;
        let has_rested = !may_slide || evidence.quiet_millis() >= SETTLE_MILLIS;
        if self.stage == Stage::Reading && (self.is_tidied || Tidying::has_begun(readings, evidence, has_rested)) {
            let standing = readings.best().standing;
            revision = self.tidying.undo(readings, evidence);
            self.fall_back_on_record(standing, SquareSet::EMPTY);
        } else if self.stage == Stage::Reading {
            if readings.played() == readings.best().node {
                self.tidying.note_faults(evidence.trust.faults());
            }
            self.asking.choose(readings, evidence);
            let sure = record::sure_line(readings, evidence, may_slide);
            if sure != readings.recorded() {
                #[cfg(feature = "study")]
                self.study.note_revision(sure, readings, evidence);
                learning::from_record(sure, readings, evidence);
                revision = record::move_to(sure, readings, evidence);
                self.tidying.note_record(readings);
                evidence.facts.mending = None;
            }
        }
        self.granted.take_if(|_| revision.is_some());
        self.look_out();
        revision
    }

    fn look_out(&mut self) {
        self.outlook = match self.stage {
            Stage::Idle | Stage::Closed => Outlook::default(),
            Stage::SettingUp => Outlook::of_set_up(self.readings.head(), self.readings.best()),
            Stage::Reading => Outlook { unsure: self.doubt().is_some(), ..Outlook::of(&self.readings, &self.evidence) },
        };
        self.outlook.add_question(&self.asking);
        self.find_hand();
    }

    fn find_hand(&mut self) {
        let is_hinted = self.stage == Stage::Reading && self.asking.touched().is_none();
        self.held = is_hinted.then(|| hand::find(&self.readings, &self.evidence, &self.settling, self.held)).flatten();
    }

    fn doubt(&self) -> Option<Question> {
        question::dispute(&self.readings, &self.evidence, record::has_let_go(&self.evidence))
    }

    /// Takes a press or a hold of GO. Gives what to record, and then whether the dice may be rolled.
    pub fn hear(&mut self, word: Word, now: u32) -> (Option<Revision>, Result<(), Obstacle>) {
        self.catch_up(now);
        let depth = self.readings.tree()[self.readings.recorded()].depth;
        match self.stage {
            // These are the dice that GO asked for, and what hands have done since is not meant by them.
            _ if word == Word::DiceThrown && self.granted == Some(depth) => return (None, Ok(())),
            Stage::Idle | Stage::Closed => return (None, Err(Obstacle::GameOver)),
            Stage::SettingUp if word < Word::PiecesRight && self.squares_to_set_up() > NEARLY_SET_UP => {
                return (None, Err(Obstacle::Misplaced));
            }
            _ => self.stage = Stage::Reading,
        }
        self.evidence.facts.word = Some(word);
        told::let_go(&mut self.readings, &self.evidence);
        self.observe();
        let is_accepted = self.asking.hear_word(word, &mut self.readings, &self.evidence);
        if is_accepted {
            told::accept(word, &mut self.readings, &mut self.evidence);
            self.evidence.facts.mending = None;
        }
        let revision = self.review(false);
        let obstacle = self
            .outlook
            .obstacle(word, &self.readings, &self.evidence)
            .or((!is_accepted).then_some(Obstacle::Misplaced));
        self.granted = obstacle.is_none().then(|| self.readings.tree()[self.readings.recorded()].depth);
        (revision, obstacle.map_or(Ok(()), Err))
    }

    /// Takes the answer to the open question, lit or not. Tells whether the square was one of its choices.
    pub fn answer(&mut self, square: Square, now: u32) -> bool {
        self.catch_up(now);
        let open = self.asking.question().or_else(|| question::dispute(&self.readings, &self.evidence, true));
        open.filter(|question| self.stage == Stage::Reading && question.is_answered_by(square))
            .map(|question| self.asking.settle(question, square, true, &mut self.readings, &self.evidence))
            .is_some()
    }

    /// Takes the square that the dice gave, when the record waits for Cthulhu. That closes the moves before it.
    pub fn roll(&mut self, square: Square, now: u32) {
        if self.stage == Stage::Idle {
            return;
        }
        self.catch_up(now);
        let standing = self.readings.best().standing;
        if !told::roll(square, &mut self.readings, &mut self.evidence) {
            self.fall_back_on_record(standing, SquareSet::EMPTY);
        }
        let (best, head) = (self.readings.best(), self.readings.head());
        if head.is_legal() && self.evidence.facts.mending.is_none() {
            self.evidence.trust.suspect((best.standing | best.owed) - head.ruins, self.evidence.switches.closed());
        }
        self.readings.set_played(self.readings.recorded());
        (self.asking, self.granted) = (Asking::default(), None);
        self.look_out();
    }

    /// Whether the best reading has gone on into a later round than the record has.
    pub fn is_a_round_ahead(&self) -> bool {
        self.position().round() > self.readings.tree()[self.readings.recorded()].position.round()
    }

    /// Has Cthulhu stay where he is, when the record waits for him. Gives what to record.
    pub fn stay(&mut self, now: u32) -> Option<Revision> {
        self.catch_up(now);
        told::stay(&mut self.readings, &self.evidence);
        self.evidence.facts.word = None;
        self.review(false)
    }

    /// After a [`restart`](Self::restart) in the middle of play: these pieces are only in the hand, and whatever else
    /// is wrong is a chore that play need not wait for.
    pub fn play_on(&mut self, lifted: SquareSet) {
        if self.stage != Stage::Closed {
            (self.stage, self.evidence.facts.mending) = (Stage::Reading, None);
            self.readings.advance(&self.evidence, |successors, reading| {
                let held = lifted & successors.tree[reading.node].movers;
                let reading = Reading { way: None, ..reading.without(held) };
                successors.offer(reading.clone());
                held.into_iter().for_each(|from| journey::offer_guesses(successors, &reading, from));
            });
            self.look_out();
        }
    }

    /// The latest promotion that can still be changed: its square and what the pawn now is.
    pub fn open_promotion(&self) -> Option<(Square, Kind)> {
        match self.readings.head().step {
            Some(Step::Legal(Action::Move { to, promotion: Some(kind), .. })) if self.stage == Stage::Reading => {
                Some((to, kind))
            }
            _ => None,
        }
    }

    /// Changes what the pawn just promoted has become. Tells whether any close reading had such a pawn.
    pub fn promote(&mut self, kind: Kind, now: u32) -> bool {
        self.catch_up(now);
        let was_open = self.stage == Stage::Reading && told::promote(kind, &mut self.readings, &mut self.evidence);
        if was_open {
            self.evidence.switches.touch(now);
        }
        self.find_hand();
        was_open
    }

    /// Notes that a hand is known to be holding a piece still, so that the wait is not read as a capture.
    pub fn still_holding(&mut self, now: u32) {
        self.readings.revise(&self.evidence, |tree, reading| !reading.guesses.has(tree[reading.node].depth));
        self.evidence.switches.touch(now);
        self.find_hand();
    }

    pub fn set_table_dice(&mut self, table_dice: bool) {
        self.evidence.facts.table_dice = table_dice;
    }

    /// Accepts only this move in that position, as when a computer player has chosen it.
    pub fn require(&mut self, required: Option<(&Position, Action)>) {
        self.evidence.facts.required = required.map(|(position, action)| (position.fingerprint(), action));
    }

    /// Sets the switches that are not to be listened to.
    pub fn ignore(&mut self, squares: SquareSet) {
        self.evidence.trust.ignore(squares);
        if !self.readings.all().is_empty() {
            self.readings.revise(&self.evidence, |_, reading| {
                *reading = reading.without(squares);
                true
            });
        }
        self.reviewed = None;
    }

    /// The position after the legal part of the best reading, which may not be sure enough to record.
    pub fn position(&self) -> &Position {
        &self.readings.tree()[self.readings.head().legal].position
    }

    /// Whether the next lift of a piece would be the start of a move in that position.
    pub fn awaits_move(&self) -> bool {
        self.stage == Stage::Reading
            && self.readings.head().is_legal()
            && self.held.is_none()
            && self.asking.question().is_none()
    }

    pub fn outlook(&self) -> &Outlook {
        &self.outlook
    }

    /// The piece whose hints to show.
    pub fn hand(&self) -> Option<Hand<'_>> {
        let Held { turn, from, arriving, next_lifted, .. } = self.held?;
        Some(Hand { position: &self.readings.tree()[turn].position, from, arriving, next_lifted })
    }

    /// Whether all that the switches have done has been read.
    pub fn is_still(&self) -> bool {
        self.settling.heard(&self.evidence.trust).next().is_none()
    }

    pub fn faults(&self) -> Faults {
        self.evidence.trust.faults()
    }

    /// Forgets what has been learnt of the switches, and takes these as known.
    pub fn set_faults(&mut self, faults: Faults) {
        self.evidence.trust.set_faults(faults);
        self.tidying.note_faults(faults);
    }

    /// The switches whose word is not to be taken, when a position is set up.
    pub fn distrusted(&self) -> SquareSet {
        let Faults { dead, stuck, unsteady } = self.faults();
        self.evidence.trust.ignored() | dead | stuck | unsteady
    }

    /// Whether the pieces are still being brought to the position that the record was last given.
    pub fn is_mending(&self) -> bool {
        self.evidence.facts.mending.is_some()
    }

    pub fn is_closed(&self) -> bool {
        self.stage == Stage::Closed
    }

    pub fn set_costs(&mut self, costs: Costs) {
        self.evidence.costs = costs;
    }

    /// Reads by these costs from now on, and keeps an account of them.
    #[cfg(feature = "study")]
    pub fn begin_study(&mut self, costs: Costs) {
        self.set_costs(costs);
        self.evidence.account.open();
    }

    #[cfg(feature = "study")]
    pub fn findings(&self) -> crate::study::Findings<'_> {
        self.study.findings(&self.evidence.account)
    }
}
