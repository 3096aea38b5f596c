//! What people who mind the lights do: press GO, answer the board's questions, and as a last resort use the page.

use rlyeh_log::Coded;
use rlyeh_protocol::{Obstacle, Op};
use rlyeh_rules::{Action, Square, SquareSet};
use rlyeh_virtual_board::Rig;
use rlyeh_wiring::Button;

use crate::people::People;

pub(crate) const PRESS_MILLIS: u32 = 150;
const HOLD_MILLIS: u32 = 2200;
/// A finished move must be on the host by then.
const PROMPT_MILLIS: u32 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// About a capture that left no sign on its victim's switch, and answered by a touch.
    Question,
    /// Any other question.
    NeedlessQuestion,
    /// A press of GO that neither rolled nor asked.
    DeadPress,
    SlowMove,
    Hold,
    /// A question was answered with PICK.
    Pick,
    /// The only help that needs a screen.
    Correction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// The record was not the game when the dice were rolled, or at the end.
    Wrong,
    /// The same at the end of a story, but the lights ask for something, or have asked about that action.
    WrongAndLit,
    /// Nothing made the board go on.
    Stuck,
    /// Tidying changed the game that was played or had a sound switch distrusted, or GO did not then begin a new game.
    Spoilt,
}

#[derive(Default)]
pub(crate) struct Answering {
    /// With their times in the trace.
    pub interruptions: Vec<(u64, Interruption)>,
    /// Guests have not been told of PICK.
    pub knows_pick: bool,
}

fn doubt<R: Rig>(people: &People<R>) -> (SquareSet, Option<Obstacle>) {
    people.hands.room.status().map_or((SquareSet::EMPTY, None), |status| (status.doubt.squares(), status.obstacle))
}

/// The first action that the record lacks or has wrong.
pub(crate) fn first_unrecorded<R: Rig>(people: &People<R>) -> usize {
    people.hands.room.recorded().iter().zip(people.played()).take_while(|(recorded, played)| recorded == played).count()
}

impl Answering {
    fn note<R: Rig>(&mut self, people: &People<R>, interruption: Interruption) {
        self.interruptions.push((people.hands.room.trace_time(), interruption));
    }

    /// Checks that the last move reaches the host in time, unless something is known to keep it.
    pub fn glance<R: Rig>(&mut self, people: &mut People<R>) {
        if people.arrivals.iter().all(|it| !it.is_silent) && people.hands.pieces() == people.hands.room.closed() {
            people.hands.room.wait(PROMPT_MILLIS);
            if people.hands.room.recorded() != people.played() {
                self.note(people, Interruption::SlowMove);
            }
        }
    }

    /// Lifts and sets down the piece that the board asks about, for as long as it asks.
    pub fn touch_if_asked<R: Rig>(&mut self, people: &mut People<R>) -> bool {
        let mut has_touched = false;
        while let (asked, Some(obstacle @ (Obstacle::WhichVictim(_) | Obstacle::WhichMove))) = doubt(people) {
            let is_meant = |from: Square| !matches!(obstacle, Obstacle::WhichVictim(origin) if origin != from.into());
            let index = people
                .arrivals
                .iter()
                .rposition(|it| (asked & people.hands.pieces()).contains(it.to) && is_meant(it.from));
            let arrival = index.map(|index| people.arrivals.remove(index));
            let was_needed = arrival.is_some_and(|it| it.is_silent);
            self.note(people, if was_needed { Interruption::Question } else { Interruption::NeedlessQuestion });
            let Some(arrival) = arrival else { break };
            people.hands.handle(arrival.to, false);
            people.hands.pause(300..1100);
            people.hands.place(arrival.to, true);
            people.hands.pause(900..1600);
            has_touched = true;
        }
        has_touched
    }

    /// Steps with PICK to the square that answers the board's question, if it offers that.
    fn pick_if_asked<R: Rig>(&mut self, people: &mut People<R>) -> bool {
        let Some(&Action::Move { from, to, .. }) = people.played().get(first_unrecorded(people)) else { return false };
        let (offered, obstacle) = doubt(people);
        let answer = match obstacle {
            Some(Obstacle::WhereTo(lost)) if lost != from.into() => lost.square(),
            Some(Obstacle::WhichMove) if !offered.contains(to) => Some(from),
            _ => Some(to),
        };
        let Some(answer) = answer.filter(|&square| offered.contains(square) && self.knows_pick) else { return false };
        for _ in 0..offered.len() {
            if people.hands.room.status().and_then(|status| status.pointed) != Some(answer.into()) {
                people.hands.room.press(Button::Pick, PRESS_MILLIS);
            }
        }
        self.note(people, Interruption::Pick);
        true
    }

    fn correct_on_the_page<R: Rig>(&mut self, people: &mut People<R>) {
        let keep = first_unrecorded(people);
        let add: Vec<_> = people.played()[keep..].iter().copied().map(Coded).collect();
        if let Some(add) = add[..].try_into().ok().filter(|_| people.hands.room.recorded() != people.played()) {
            self.note(people, Interruption::Correction);
            people.hands.room.request(Op::Rewrite { keep: keep as u32, add });
            people.hands.room.wait(1500);
        }
    }

    /// Presses GO until the dice are rolled: answering what is asked, then holding it, and last using the page.
    pub fn roll<R: Rig>(&mut self, people: &mut People<R>) -> Result<Square, Loss> {
        let (mut failures, mut millis, earlier) = (0, PRESS_MILLIS, people.hands.room.last_roll());
        for _ in 0..12 {
            people.hands.room.press(Button::Go, millis);
            if let Some((actions, square)) = people.hands.room.last_roll().filter(|&roll| Some(roll) != earlier) {
                people.arrivals.clear();
                return if people.hands.room.recorded()[..actions] == *people.played() {
                    Ok(square)
                } else {
                    Err(Loss::Wrong)
                };
            }
            millis = PRESS_MILLIS;
            if self.touch_if_asked(people) {
                continue;
            }
            self.note(people, Interruption::DeadPress);
            if self.pick_if_asked(people) {
                continue;
            }
            failures += 1;
            match failures {
                1 => {}
                2 => self.correct_on_the_page(people),
                _ => break,
            }
            self.note(people, Interruption::Hold);
            millis = HOLD_MILLIS;
        }
        Err(if first_unrecorded(people) == people.hands.room.recorded().len() { Loss::Stuck } else { Loss::Wrong })
    }

    /// Sees that a game which has ended is recorded whole.
    pub fn see_to_ending<R: Rig>(&mut self, people: &mut People<R>) -> Result<(), Loss> {
        people.hands.room.wait(20_000);
        if first_unrecorded(people) < people.hands.room.recorded().len() {
            return Err(Loss::Wrong);
        }
        if self.touch_if_asked(people) {
            people.hands.room.wait(20_000);
        }
        self.correct_on_the_page(people);
        if people.hands.room.recorded() == people.played() { Ok(()) } else { Err(Loss::Stuck) }
    }
}
