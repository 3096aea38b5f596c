//! What the best reading means for the players: what to put right, what is only left standing, and why GO waits.

use rlyeh_rules::{Action, Army, Square, SquareSet, Turn};

use crate::asking::Asking;
use crate::evidence::{Evidence, STALE_MILLIS};
use crate::facts::Word;
use crate::question::Topic;
use crate::reading::Reading;
use crate::readings::Readings;
use crate::step::Step;
use crate::tree::Node;

/// A sliding piece rests on a wrong square for less than this.
pub(crate) const MISTAKE_MILLIS: u32 = 600;

/// Why the dice cannot be rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// This army has still to move.
    Turn(Army),
    /// This army has still to move, although others have gone on.
    Skipped(Army),
    /// The move from the first square to the second is not allowed.
    Illegal(Square, Square),
    /// Pieces stand on wrong squares, or are still to be set up.
    Misplaced,
    /// The piece from this square has captured unseen, or so it seems.
    WhichVictim(Square),
    /// The piece from this square has not been seen to arrive.
    WhereTo(Square),
    /// Several moves fit the switches.
    WhichMove,
    /// The dice have been rolled, and Cthulhu has still to land.
    Landing,
    GameOver,
}

/// How the board stands, by the best reading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// What hands should do now.
    pub put: SquareSet,
    pub take_off: SquareSet,
    /// Squares on which a takeback or an illegal capture has left the wrong piece.
    pub replace: SquareSet,
    /// The squares that the last step has filled or emptied besides its own two, as a summons or a castling does.
    pub chores: SquareSet,
    /// Wrong squares that play goes on past.
    pub standing: SquareSet,
    pub lifted: SquareSet,
    /// A mistake is standing: an illegal move, a skipped turn or a misplaced piece.
    pub slip: Option<Obstacle>,
    /// A piece has gone between these squares out of turn, in a way that could not stand in its turn either.
    pub nudged: Option<(Square, Square)>,
    /// The record says all that the switches do, and nothing is in the air.
    pub at_rest: bool,
    /// What the board is asking, the squares that it offers, and the one that it proposes after a hold of GO.
    pub question: Option<Obstacle>,
    pub asked: SquareSet,
    pub pointed: Option<Square>,
    /// Close readings disagree, so the dice must wait, even if nothing has been asked yet.
    pub unsure: bool,
    /// The number of actions to keep, if the pieces have been put back to before a roll. That needs a player's word.
    pub takeback: Option<usize>,
    /// The last legal action, and the square that its piece left.
    pub last_action: Option<(Action, Square)>,
}

impl Outlook {
    /// For a board that waits for a recorded position to be set up.
    pub(crate) fn of_set_up(node: &Node, reading: &Reading) -> Self {
        Self { replace: reading.replace - reading.owed, ..Self::of_wrong(node, reading.owed) }
    }

    fn of_wrong(node: &Node, wrong: SquareSet) -> Self {
        Self { put: wrong & node.occupied, take_off: wrong - node.occupied, ..Self::default() }
    }

    pub(crate) fn of(readings: &Readings, evidence: &Evidence) -> Self {
        let (tree, best) = (readings.tree(), readings.best());
        let (head, quiet) = (readings.head(), evidence.quiet_millis());
        let legal = &tree[head.legal];
        let (loose, owed) = (evidence.loose(head, best) - head.ruins, best.owed);
        let (missing, strays) = (loose & head.occupied, loose - head.occupied);
        let stale = evidence.stale_among(loose);
        let has_rested = quiet >= MISTAKE_MILLIS;
        let is_misplaced =
            has_rested && !missing.is_empty() && !strays.is_empty() || quiet >= STALE_MILLIS && missing.len() > 2;
        let in_hand: SquareSet = evidence.in_hand(head, best).into_iter().collect();

        let mut loud = owed | (missing & evidence.switches.knocked() & evidence.switches.scattered());
        if is_misplaced {
            loud |= loose;
        } else if evidence.facts.mending.is_some() {
            loud |= strays | (missing & best.replace);
        } else if has_rested {
            loud |= strays - stale;
        }
        let mut outlook = Self::of_wrong(head, loud);
        if let Some(before) = tree.parent(best.node) {
            outlook.chores = (head.occupied ^ tree[before].occupied) - head.from.into_iter().chain(head.to()).collect();
        }
        // A step that exchanges a piece has mostly done so before the board knows.
        if best.way.is_none() {
            outlook.replace = best.replace - loud;
        }
        outlook.lifted = (missing - loud - stale) | (in_hand - loud);
        outlook.standing = evidence.wrong(head) - loud - outlook.lifted - (strays - stale);
        outlook.slip = is_misplaced.then_some(Obstacle::Misplaced);
        outlook.at_rest = best.node == readings.recorded() && (loud | outlook.lifted | (strays - stale)).is_empty();
        outlook.last_action = legal.step.and_then(Step::action).zip(legal.from);
        if head.depth < evidence.facts.settled {
            outlook.takeback = (loose | owed).is_empty().then_some(head.depth);
        }
        if has_rested || head.depth > legal.depth + 1 {
            outlook.add_flaws(readings, evidence);
        }
        outlook
    }

    /// Illegal moves are to be taken back. Moves that only came too early can stay.
    fn add_flaws(&mut self, readings: &Readings, evidence: &Evidence) {
        let (tree, best) = (readings.tree(), readings.best());
        let legal = tree[best.node].legal;
        for id in tree.path(legal, best.node) {
            let (node, squares) = (&tree[id], tree[id].from.into_iter().chain(tree[id].to()).collect::<SquareSet>());
            let is_first = node.depth == tree[legal].depth + 1;
            match (node.step, node.from.zip(node.to()), tree[legal].position.turn()) {
                (Some(Step::Illegal(_)), Some((from, to)), _) if node.flaws.skips() == 0 => {
                    self.put.insert(from);
                    if node.captures {
                        self.replace.insert(to)
                    } else {
                        self.take_off.insert(to)
                    }
                    self.slip = self.slip.filter(|_| !is_first).or(Some(Obstacle::Illegal(from, to)));
                }
                (_, _, Turn::Army(army)) if is_first => {
                    self.standing |= squares;
                    self.slip = self.slip.or(Some(Obstacle::Skipped(army)));
                }
                _ => self.standing |= squares,
            }
        }
        let head = readings.head();
        let is_unrolled =
            matches!(head.step, Some(Step::Legal(Action::Landing(_)))) && !evidence.facts.has_table_dice();
        if head.flaws.skips() > 0 && (is_unrolled || matches!(head.step, Some(Step::Illegal(_)))) {
            self.nudged = head.from.zip(head.to());
        }
        self.standing -= self.put | self.take_off | self.replace;
    }

    pub(crate) fn add_question(&mut self, asking: &Asking) {
        let Some(question) = asking.question() else { return };
        (self.asked, self.pointed, self.at_rest) = (question.squares, asking.pointed(), false);
        self.question = Some(match question.topic {
            Topic::Victim(from) => Obstacle::WhichVictim(from),
            Topic::Destination(from) => Obstacle::WhereTo(from),
            Topic::Arrival | Topic::Departure => Obstacle::WhichMove,
        });
    }

    /// What keeps the dice from being rolled at this word.
    pub(crate) fn obstacle(&self, word: Word, readings: &Readings, evidence: &Evidence) -> Option<Obstacle> {
        let (tree, recorded) = (readings.tree(), readings.recorded());
        let is_misplaced = word == Word::RoundOver && Self::has_misplaced_piece(readings, evidence);
        match (self.slip, tree[recorded].position.turn()) {
            _ if self.question.is_some() => self.question,
            (Some(slip @ (Obstacle::Illegal(..) | Obstacle::Skipped(_))), _) => Some(slip),
            _ if is_misplaced || readings.head().legal != recorded => Some(Obstacle::Misplaced),
            (_, Turn::Army(army)) => Some(Obstacle::Turn(army)),
            (_, Turn::Over) => Some(Obstacle::GameOver),
            (_, Turn::Cthulhu) => evidence.facts.landing(&tree[recorded].position).map(|_| Obstacle::Landing),
        }
    }

    /// Whether some piece seems to stand on another square than its own.
    fn has_misplaced_piece(readings: &Readings, evidence: &Evidence) -> bool {
        let (best, head) = (readings.best(), &readings.tree()[readings.best().node]);
        let wrong = evidence.wrong(head) - best.standing - head.ruins;
        let missing = wrong & head.occupied;
        !missing.is_empty() && wrong != missing || missing.len() > 2
    }
}
