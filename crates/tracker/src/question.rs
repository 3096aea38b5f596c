//! When two games fit the switches: what the board asks, and what an answer does.

use rlyeh_rules::{Action, Square, SquareSet};

use crate::costs::{Cost, Term};
use crate::evidence::Evidence;
use crate::geometry::Way;
use crate::journey::{self, Journey, Sign};
use crate::reading::Reading;
use crate::readings::Readings;
use crate::step::Step;
use crate::tree::{Node, NodeId, Tree};

/// The board asks before it rolls if another game trails an unseen capture by no more than this: odds of about 1 in 700.
pub(crate) const DOUBT: Cost = 26;
/// Nobody expects a question about any other move, so that takes odds of about 1 in 40.
const DOUBT_OF_SEEN: Cost = 15;
/// Once it asks, it offers the answers that trail by up to this.
const POSSIBLE: Cost = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// Which piece the one from this square has captured. Lifting it and setting it down is the answer.
    Victim(Square),
    /// Where the piece from this square went, or whether it ever left.
    Destination(Square),
    /// Which of several moves was played, by the squares that they end on, or if that is one, that they start from.
    Arrival,
    Departure,
}

impl Topic {
    fn answer_of(self, step: &Node) -> Option<Square> {
        if self == Self::Departure { step.from } else { step.to() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub topic: Topic,
    /// The depth of the step that is asked about.
    pub depth: usize,
    pub squares: SquareSet,
    /// The best reading's answer. Among victims it may be a plain move's square, which is lit as the last move.
    pub best_answer: Option<Square>,
    /// Whether it is worth asking before anybody presses GO.
    pub is_pressing: bool,
}

/// A reading that is close to the best, and where their lines part.
pub(crate) struct Rival<'a> {
    pub reading: &'a Reading,
    pub lag: Cost,
    /// The last node that the two share, and the best's and the rival's next, if their lines go on.
    pub fork: NodeId,
    pub ours: Option<NodeId>,
    pub theirs: Option<NodeId>,
}

pub(crate) fn rivals(readings: &Readings, margin: Cost) -> impl Iterator<Item = Rival<'_>> {
    let (tree, best) = (readings.tree(), readings.best());
    readings.within(margin).skip(1).map(move |reading| {
        let fork = tree.fork(best.node, reading.node);
        let [ours, theirs] = [best, reading].map(|it| tree.ancestor(it.node, tree[fork].depth + 1));
        Rival { reading, lag: reading.rank.total, fork, ours, theirs }
    })
}

/// Whether a step is a capture that no switch saw, on a square where a touch would be seen.
fn is_touchable_guess(tree: &Tree, evidence: &Evidence, reading: &Reading, step: NodeId) -> bool {
    let Some(Step::Legal(Action::Move { to, .. })) = tree[step].step else { return false };
    reading.guesses.has(tree[step].depth) && tree[step].captures && !evidence.trust.numb().contains(to)
}

/// The earliest step on which close readings disagree. Until the hands have `let_go`, a line that only stops short of
/// another is no disagreement.
pub(crate) fn dispute(readings: &Readings, evidence: &Evidence, let_go: bool) -> Option<Question> {
    let (tree, best) = (readings.tree(), readings.best());
    let is_legal = |step: Option<NodeId>| step.is_some_and(|step| tree[step].is_legal());
    let counts = |rival: &Rival| {
        let depth = tree[rival.fork].depth;
        let is_seen =
            is_legal(rival.ours) && !rival.ours.is_some_and(|ours| is_touchable_guess(tree, evidence, best, ours));
        depth >= evidence.facts.settled
            && (!is_seen || rival.lag <= DOUBT_OF_SEEN)
            && (is_legal(rival.ours) || is_legal(rival.theirs))
            && (let_go || rival.ours.is_some() && rival.theirs.is_some())
    };
    let Rival { fork, ours, .. } = rivals(readings, DOUBT).filter(counts).min_by_key(|it| tree[it.fork].depth)?;
    let depth = tree[fork].depth + 1;
    let others = || rivals(readings, POSSIBLE).filter(|rival| rival.fork == fork).map(|it| (it.reading, it.theirs));
    let answers = || [(best, ours)].into_iter().chain(others()).filter(|&(_, step)| is_legal(step));
    let steps = || answers().filter_map(|(_, step)| Some(&tree[step?]));
    let ask = |topic: Topic, squares, is_pressing| {
        let best_answer =
            ours.map(|ours| &tree[ours]).filter(|step| step.is_legal()).and_then(|step| topic.answer_of(step));
        Some(Question { topic, depth, squares, best_answer, is_pressing })
    };

    let is_guess =
        |reading, step: Option<NodeId>| step.is_some_and(|step| is_touchable_guess(tree, evidence, reading, step));
    let guess = answers().find(|&(reading, step)| reading.rank.total <= DOUBT && is_guess(reading, step));
    if let Some(from) = guess.and_then(|(_, step)| tree[step?].from) {
        let victims: SquareSet =
            steps().filter(|it| it.from == Some(from) && it.captures).filter_map(|it| it.to()).collect();
        let may_be_illegal = ours.is_some_and(|ours| matches!(tree[ours].step, Some(Step::Illegal(_))));
        let is_open =
            rivals(readings, DOUBT).any(|rival| rival.fork == fork && is_legal(rival.theirs)) && victims.len() > 1;
        return ask(
            Topic::Victim(from),
            victims,
            is_open && (ours.is_none() || is_guess(best, ours)) || may_be_illegal,
        );
    }
    if !is_legal(ours) {
        return None;
    }
    let arrivals: SquareSet = steps().filter_map(|step| step.to()).collect();
    let departures: SquareSet = steps().filter_map(|step| step.from).collect();
    if arrivals.len() == 1 && departures.len() > 1 {
        return ask(Topic::Departure, departures, false);
    }
    ask(Topic::Arrival, arrivals, false)
}

/// Asks after a piece that left its square and was not seen to arrive.
pub(crate) fn lost_piece(readings: &Readings, evidence: &Evidence) -> Option<Question> {
    let (tree, best) = (readings.tree(), readings.best());
    let before = &tree[readings.head().legal];
    let from = match tree.ancestor(best.node, before.depth + 1) {
        Some(flaw) => tree[flaw].from.filter(|_| tree[flaw].is_skip())?,
        None => evidence.in_hand(before, best)?,
    };
    let (topic, squares) = (Topic::Destination(from), evidence.facts.targets(before, from).with(from));
    before.position.commander(from).map(|_| Question {
        topic,
        depth: before.depth + 1,
        squares,
        best_answer: None,
        is_pressing: false,
    })
}

impl Question {
    pub fn is_answered_by(&self, square: Square) -> bool {
        self.squares.contains(square) || self.best_answer == Some(square)
    }

    /// Takes one of its squares as the answer. A touch may have had another cause, so it is not `certain`.
    pub fn answer(&self, square: Square, certain: bool, readings: &mut Readings, evidence: &Evidence) {
        if let Topic::Destination(from) = self.topic {
            return self.place_lost_piece(Way { from, to: square }, readings, evidence);
        }
        readings.revise(evidence, |tree, reading| {
            let step = tree.ancestor(reading.node, self.depth).map(|id| &tree[id]).filter(|step| step.is_legal());
            let named = step.and_then(|step| self.topic.answer_of(step));
            if named == Some(square) {
                reading.guesses.set(self.depth, false);
            } else {
                evidence.charge(&mut reading.cost, Term::Contradicted);
            }
            named == Some(square) || !certain
        });
    }

    fn place_lost_piece(&self, way: Way, readings: &mut Readings, evidence: &Evidence) {
        let best = readings.best().node;
        readings.advance(evidence, |successors, reading| {
            let told = match way.from == way.to {
                _ if reading.node != best => None,
                true => Some(reading.clone()),
                false => journey::slots(successors, reading, reading.cost, way.from, false)
                    .iter()
                    .find(|slot| successors.tree[slot.before].depth + 1 == self.depth)
                    .and_then(|slot| journey::play(successors, reading, slot, Journey { way, sign: Sign::Told })),
            };
            if let Some(mut told) = told.map(|told| told.without(way.to.into())) {
                told.standing.set(way.to, evidence.wrong(&successors.tree[told.node]).contains(way.to));
                successors.offer(told);
            }
        });
    }

    /// Takes the players' word that none of the squares that they could have touched is the answer.
    pub fn rule_out_touches(&self, readings: &mut Readings, evidence: &Evidence) {
        readings.revise(evidence, |tree, reading| {
            let step = tree.ancestor(reading.node, self.depth).filter(|_| matches!(self.topic, Topic::Victim(_)));
            !step.is_some_and(|step| is_touchable_guess(tree, evidence, reading, step))
        });
    }

    /// Whether a touch of one of its squares might instead be a later capture, by a piece that is in the hand.
    pub fn could_be_misheard(&self, readings: &Readings, evidence: &Evidence) -> bool {
        readings.within(DOUBT / 2).any(|reading| {
            let node = &readings.tree()[reading.node];
            let reaches = |from| !(evidence.facts.targets(node, from) & self.squares).is_empty();
            node.depth >= self.depth && evidence.in_hand(node, reading).is_some_and(reaches)
        })
    }
}
