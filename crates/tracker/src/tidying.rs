//! Putting the pieces away can begin with steps that look like moves and takebacks, and is known only by its end: a
//! board in disorder, or one that is set up again. So the tracker remembers how far the game was really *played*, and
//! takes the record back there.

use rlyeh_rules::{Army, Position, Square, SquareSet};

use crate::evidence::{Evidence, STALE_MILLIS};
use crate::question::DOUBT;
use crate::reading::Reading;
use crate::readings::Readings;
use crate::record::{self, Revision, TIE};
use crate::switches::{Change, Motion};
use crate::tree::Node;
use crate::trust::Faults;

/// With more wrong squares than this, the board has been swept or cleared, and no move is read from it.
pub(crate) const SCATTERED: usize = 10;

#[derive(Default)]
pub(crate) struct Tidying {
    /// The longest that these players have lately thought, which fades with each rest.
    longest_rest: u32,
    /// The last rest, if it was so much longer that it may have been a handshake.
    handshake: Option<u32>,
    /// The switches that were known to be bad when the record was last all play.
    faults: Faults,
}

fn goes_home(node: &Node) -> bool {
    node.to().is_some_and(|to| Position::four_players().piece_at(to) == node.position.piece_at(to))
}

/// Whether the switches show a start: Cthulhu in the centre, and two or more whole armies at home.
fn is_set_up(evidence: &Evidence) -> bool {
    let (start, closed, numb) = (Position::four_players(), evidence.switches.closed(), evidence.trust.numb());
    let armies =
        Army::ALL.into_iter().map(|army| start.pieces_of(army)).filter(|&home| (home - closed - numb).is_empty());
    let occupied = armies.clone().fold(SquareSet::from(start.cthulhu()), |occupied, home| occupied | home);
    armies.count() >= 2 && ((occupied ^ closed) - numb).is_empty()
}

/// The reading by which nothing was left undone when hands went on with this change. A piece that had not come down
/// by then has captured unseen, if it had one piece to take.
fn at_rest<'a>(change: Change, readings: &'a Readings, evidence: &Evidence) -> Option<&'a Reading> {
    let (tree, head) = (readings.tree(), readings.head());
    let held = evidence.in_hand(head, readings.best());
    let comes_down =
        |from: Square| change.motion != Motion::Opened && head.targets(from).with(from).contains(change.square);
    let mut whole = readings.within(if held.is_some() { 2 * DOUBT } else { DOUBT }).filter(|reading| {
        let node = &tree[reading.node];
        let is_refuted =
            reading.guesses.has(node.depth) && (held.is_some_and(comes_down) || node.from == Some(change.square));
        node.is_legal()
            && node.depth >= evidence.facts.settled
            && !is_refuted
            && (evidence.loose(node, reading) - node.ruins).is_empty()
    });
    whole.next().filter(|first| whole.next().is_none_or(|second| second.rank.total > first.rank.total + TIE))
}

impl Tidying {
    /// Call it while all is play, as tidying can make sound switches look bad.
    pub fn note_faults(&mut self, faults: Faults) {
        self.faults = faults;
    }

    /// Takes the record and the trust in the switches back to the end of play.
    pub fn undo(&self, readings: &mut Readings, evidence: &mut Evidence) -> Option<Revision> {
        evidence.trust.set_faults(self.faults);
        record::move_to(readings.played(), readings, evidence)
    }

    /// Call it when the record has changed. A step is plainly play if it was seen and ends on nobody's home, where a
    /// piece may have come from the box. After a takeback or a handshake, it takes two steps to show that.
    pub fn note_record(&self, readings: &mut Readings) {
        let (tree, recorded, played) = (readings.tree(), readings.recorded(), readings.played());
        let last = &tree[recorded];
        let fills_home = last.to().is_some_and(|to| Position::four_players().piece_at(to).is_some()) && !last.captures;
        let is_plain = !fills_home && !goes_home(last) && !readings.best().guesses.has(last.depth);
        let is_in_question = self.handshake.is_some() || !tree.leads_to(played, recorded);
        if is_plain && last.depth > tree[played].depth + usize::from(is_in_question) {
            readings.set_played(recorded);
        }
    }

    /// Call it before each change is read. Tidying goes on with hardly a rest, so what stood through one was play.
    pub fn note_rest(&mut self, change: Change, readings: &mut Readings, evidence: &Evidence) {
        let (tree, played, rest) = (readings.tree(), readings.played(), change.quiet);
        let Some(reading) = (rest >= STALE_MILLIS / 2).then(|| at_rest(change, readings, evidence)).flatten() else {
            return;
        };
        let (end, fork) = (reading.node, tree.fork(played, reading.node));
        let is_guess = reading.guesses.has(tree[end].depth);
        let homeward = tree.path(fork, end).iter().rev().take_while(|&&id| goes_home(&tree[id])).count();
        let taken_back = tree[played].depth.saturating_sub(tree[end].depth - homeward);
        let has_stood = match homeward + taken_back {
            0 if !is_guess => true,
            // One step home or back may well be a game's last, but hardly two.
            0 | 1 => rest >= self.handshake.unwrap_or(0),
            _ => false,
        };
        if has_stood && rest >= STALE_MILLIS {
            readings.set_played(end);
        }
        if end == readings.played() && !is_guess {
            self.handshake = Some(rest).filter(|&rest| rest >= STALE_MILLIS && rest > 2 * self.longest_rest);
            let faded = self.longest_rest - self.longest_rest / 32;
            self.longest_rest = rest.min(4 * self.longest_rest.max(STALE_MILLIS)).max(faded);
        }
    }

    /// Whether the pieces are being put away, or have been. A bump opens many switches for a moment, so until the
    /// board has `rested` it takes twice the disorder.
    pub fn has_begun(readings: &Readings, evidence: &Evidence, rested: bool) -> bool {
        let (best, head, played, numb) = (readings.best(), readings.head(), readings.played(), evidence.trust.numb());
        let disorder = (evidence.wrong(head) - head.ruins - best.owed - numb).len() + 2 * head.flaws.count();
        let is_explained =
            disorder == 0 && (best.owed.is_empty() || best.node == played) && head.depth >= evidence.facts.settled;
        let has_left_game =
            || evidence.facts.mending.is_none() && !(evidence.wrong(&readings.tree()[played]) - numb).is_empty();
        disorder > if rested { SCATTERED } else { 2 * SCATTERED }
            || rested && !is_explained && is_set_up(evidence) && has_left_game()
    }
}
