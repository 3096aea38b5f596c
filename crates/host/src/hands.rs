//! Simulated hands. They only move magnets: the board's own code reads the game from that.

use std::collections::VecDeque;

use rlyeh_game::Seat;
use rlyeh_log::GameId;
use rlyeh_protocol::{Demand, Phase, Site, Sites, ToBoard};
use rlyeh_rules::{Action, Army, Kind, Position, Square, Turn};
use rlyeh_table::{Command, Role, Table, check_is_no_guests_turn};
use rlyeh_virtual_board::tidy_changes;
use rlyeh_wiring::Button;
use rlyeh_wording::{Code, Fault, fault};
use serde::Serialize;

use crate::chore::Chore;

/// Long enough for the debounce to see each change, and too slow to be taken for a knock.
const PACE_MILLIS: u32 = 110;
/// Time to see the rank, the file and the square light up, or a computer's move.
const SHOW_ROLL_MILLIS: u32 = 1900;
const SHOW_MOVE_MILLIS: u32 = 500;
const LONG_PRESS_MILLIS: u32 = 2200;
const TWO_HANDS_MILLIS: u32 = 1200;
const PATIENCE_MILLIS: u32 = 2000;
const REASSURE_MILLIS: u32 = 5000;
/// Lights that ask for more than this many chores in a row will never be satisfied.
const MOST_CHORES: u8 = 8;

/// What the hands can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// A piece that is already in the hand goes back first.
    Lift(Square),
    /// Also takes any victim off, and does the move's chores. A piece that may not go there goes back.
    SetDown {
        to: Square,
        promotion: Option<Kind>,
    },
    /// Does what the lights ask for: setting up, mending, and then a landing or one computer's move.
    Tidy,
    Press(Site),
    /// No elbow does this, so it also confirms what the hold has proposed, or at GO, what stood proposed.
    Hold(Site),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum HandEffect<Asker> {
    Switch { site: Site, closed: bool },
    Done(Asker, Result<(), Fault>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Hand"))]
pub struct HandView {
    pub held: Option<String>,
    /// The squares on which the held pawn would promote.
    pub promotes_on: Vec<String>,
    /// Whether the lights ask for something that the hands can do.
    pub chores: bool,
}

enum Step {
    Switch(Sites, bool),
    Wait(u32),
    /// Holds two corners' GO, if a button has proposed something.
    Confirm,
    /// Tells the board that the piece is going no further.
    LetGo,
    /// Until the table has taken in all that the switches say.
    Settle,
    Grasp(Square),
    Promote(Kind),
    /// Looks for a chore, with so many left to do.
    Tidy(u8),
    /// Lets the players see a chore's lights, and does it if it is still wanted then.
    Show(Action),
    Refuse(Fault),
}

/// A piece in the hand, and how things stood when it was lifted.
#[derive(Clone, Copy)]
struct Held {
    square: Square,
    scene: (GameId, Position, bool, bool),
    reassured_at: u32,
}

/// Whether the hands do chores unasked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    /// Nobody has used them yet, so a script may be about to play by switches. They serve only computers and guests.
    Waiting,
    Serving,
    /// A script is setting the switches. It cannot know when a guest will move, so they still make that move.
    Dismissed,
}

/// One pair of hands, which does one gesture after another, each for an `Asker`.
pub(crate) struct Hands<Asker> {
    closed: Sites,
    duty: Duty,
    held: Option<Held>,
    gestures: VecDeque<(Asker, Gesture)>,
    /// `None` while the steps are the hands' own idea.
    asker: Option<Asker>,
    steps: VecDeque<Step>,
    /// The steps are a person's lift, move or press.
    act_for_person: bool,
    /// When the first step became the first.
    since: u32,
}

fn is_nobodys_turn_here(table: &Table) -> bool {
    table.ledger().seat_to_move().is_some_and(|seat| seat != Seat::Person)
}

/// A change in any of these ends the reason for holding a piece.
fn scene(table: &Table) -> (GameId, Position, bool, bool) {
    (table.ledger().id(), *table.ledger().position(), is_nobodys_turn_here(table), table.ledger().is_paused())
}

fn is_proposing(table: &Table) -> bool {
    table.board().link().status().is_some_and(|status| matches!(status.demand, Demand::Confirm(..)))
}

fn is_settled(table: &Table) -> bool {
    let is_quiet = |phase| !matches!(phase, Phase::Playing | Phase::Mending | Phase::Loading);
    table.is_idle() && table.status_in_step().is_some_and(|status| status.at_rest || is_quiet(status.phase))
}

/// The action that setting the held piece down on `to` would be, if it is legal.
fn action_for(table: &Table, from: Square, to: Square, promotion: Option<Kind>) -> Result<Action, Fault> {
    let position = table.ledger().position();
    if table.status_in_step().is_none_or(|status| status.phase != Phase::Playing) && !position.is_over() {
        return Err(fault!(NotPlaying, "refused.not-playing"));
    }
    if table.is_computers_turn() {
        return Err(fault!(ComputersTurn, "refused.computers-turn"));
    }
    check_is_no_guests_turn(table.ledger())?;
    let action = match (position.turn(), table.ledger().waiting_roll()) {
        (Turn::Cthulhu, Some((roll, _))) if from == position.cthulhu() && to != roll.square() => {
            return Err(fault!(AlreadyRolled, "refused.dice-gave", round = position.round(), square = roll.square()));
        }
        (Turn::Cthulhu, _) if from == position.cthulhu() => Action::Landing(to),
        _ => {
            Action::Move { from, to, promotion: position.promotes(from, to).then(|| promotion.unwrap_or(Kind::Queen)) }
        }
    };
    position.check(action).map(|()| action).map_err(|why| Code::Illegal.because(why))
}

fn put(site: impl Into<Site>) -> [Step; 2] {
    [Step::Switch([site.into()].into_iter().collect(), true), Step::Wait(PACE_MILLIS)]
}

fn take(site: impl Into<Site>) -> [Step; 2] {
    [Step::Switch([site.into()].into_iter().collect(), false), Step::Wait(PACE_MILLIS)]
}

/// The steps of an action, but for its first `done` changes.
fn carry_out(table: &Table, action: Action, done: usize) -> impl Iterator<Item = Step> + use<> {
    let changes = tidy_changes(table.ledger().position(), action).into_iter().skip(done);
    let promotion = if let Action::Move { promotion, .. } = action { promotion } else { None };
    let steps = changes.flat_map(|(square, closed)| if closed { put(square) } else { take(square) });
    steps.chain(promotion.map(Step::Promote)).chain([Step::LetGo, Step::Settle])
}

impl<Asker> Hands<Asker> {
    /// The pieces stand on these sites.
    pub fn new(closed: Sites) -> Self {
        let (gestures, steps) = Default::default();
        Self { closed, duty: Duty::Waiting, held: None, gestures, asker: None, steps, act_for_person: false, since: 0 }
    }

    pub fn ask(&mut self, asker: Asker, gesture: Gesture) {
        if matches!(gesture, Gesture::Lift(_) | Gesture::SetDown { .. })
            || (gesture, self.duty) == (Gesture::Tidy, Duty::Waiting)
        {
            self.duty = Duty::Serving;
        }
        self.gestures.push_back((asker, gesture));
    }

    /// Tells of a command to the table. If it puts another game on the board, the hands are to set that up.
    pub fn overhear(&mut self, command: &Command) {
        if matches!(command, Command::Start(_) | Command::Resume(_)) {
            self.duty = Duty::Serving;
        }
    }

    /// Tells that a script has set a switch. The hands then do nothing unasked until a piece is lifted.
    pub fn step_aside(&mut self, site: Site, closed: bool) {
        self.closed.set(site, closed);
        (self.duty, self.held) = (Duty::Dismissed, None);
        if self.asker.is_none() && self.are_only_watching() {
            self.steps.clear();
        }
    }

    /// Whether they are doing something, and so want polling every few milliseconds.
    pub fn are_busy(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Whether they are moving pieces that no person has lifted.
    pub fn do_chores(&self) -> bool {
        self.are_busy() && !self.act_for_person
    }

    pub fn are_only_watching(&self) -> bool {
        matches!(self.steps.front(), None | Some(Step::Show(_)))
    }

    pub fn view(&self, table: &Table) -> HandView {
        let (position, held) = (table.ledger().position(), self.held.map(|held| held.square));
        let promotions = |from| position.targets(from).into_iter().filter(move |&to| position.promotes(from, to));
        HandView {
            held: held.map(|square| square.to_string()),
            promotes_on: held.into_iter().flat_map(promotions).map(|to| to.to_string()).collect(),
            chores: held.is_none() && self.duty != Duty::Dismissed && Chore::next(table).is_some(),
        }
    }

    /// Does all that is due. Call it before the table's own poll.
    pub fn poll(&mut self, table: &mut Table, now: u32) -> Vec<HandEffect<Asker>> {
        let mut effects = Vec::new();
        if let Some(held) = self.held.as_mut().filter(|held| now.wrapping_sub(held.reassured_at) >= REASSURE_MILLIS) {
            held.reassured_at = now;
            table.board_mut().tell(&ToBoard::Hand { is_holding: true });
        }
        // What the hands have only been looking at gives way to a player.
        let is_waited_for = self.gestures.front().is_some_and(|&(_, gesture)| gesture != Gesture::Tidy);
        if self.asker.is_none() && self.are_only_watching() && is_waited_for {
            self.steps.clear();
        }
        if self.asker.is_none() && !self.steps.is_empty() {
            self.asker = self.gestures.pop_front_if(|(_, gesture)| *gesture == Gesture::Tidy).map(|(asker, _)| asker);
        }
        if self.steps.is_empty() {
            self.since = now;
            self.plan(table);
        }
        while let Some(step) = self.steps.pop_front_if(|step| is_due(step, table, now.wrapping_sub(self.since))) {
            self.since = now;
            self.take_step(step, table, now, &mut effects);
        }
        if self.steps.is_empty() {
            effects.extend(self.asker.take().map(|asker| HandEffect::Done(asker, Ok(()))));
        }
        effects
    }

    fn plan(&mut self, table: &Table) {
        self.act_for_person = self.gestures.front().is_some_and(|&(_, gesture)| gesture != Gesture::Tidy);
        let Some((asker, gesture)) = self.gestures.pop_front() else { return self.plan_unasked(table) };
        self.asker = Some(asker);
        match gesture {
            Gesture::Lift(square) => {
                self.steps.extend(self.held.take().into_iter().flat_map(|held| put(held.square)));
                self.steps.extend([Step::Settle, Step::Grasp(square)]);
            }
            Gesture::SetDown { to, promotion } => match self.held.take().map(|held| held.square) {
                None => self.steps.push_back(Step::Refuse(fault!(EmptyHand, "refused.empty-hand"))),
                Some(from) if from == to => self.steps.extend(put(from)),
                Some(from) => match action_for(table, from, to, promotion) {
                    Ok(action) => self.steps.extend(carry_out(table, action, 1)),
                    Err(why) => self.steps.extend(put(from).into_iter().chain([Step::Refuse(why)])),
                },
            },
            Gesture::Tidy => self.steps.push_back(Step::Tidy(MOST_CHORES)),
            Gesture::Press(site) => self.steps.extend(put(site).into_iter().chain(take(site))),
            Gesture::Hold(site) => {
                if !is_proposing(table) || site.button().is_none_or(|(_, button)| button != Button::Go) {
                    self.steps.extend(put(site).into_iter().chain([Step::Wait(LONG_PRESS_MILLIS)]).chain(take(site)));
                }
                self.steps.push_back(Step::Confirm);
            }
        }
    }

    fn plan_unasked(&mut self, table: &Table) {
        let (ledger, living) = (table.ledger(), table.ledger().position().living());
        let has_absent_player = living.iter().any(|army| ledger.details().seats[army.index()] != Seat::Person);
        if let Some(held) = self.held.take_if(|held| held.scene != scene(table) || is_nobodys_turn_here(table)) {
            self.steps.extend(put(held.square));
        } else if self.duty == Duty::Serving
            || (self.duty == Duty::Waiting && has_absent_player)
            || ledger.chosen().is_some()
        {
            self.steps.push_back(Step::Tidy(MOST_CHORES));
        }
    }

    fn take_step(&mut self, step: Step, table: &mut Table, now: u32, effects: &mut Vec<HandEffect<Asker>>) {
        let chore = |hands: &Self| {
            let is_wanted = hands.asker.is_some() || hands.duty != Duty::Dismissed;
            let guests_move = table.ledger().chosen().map(Chore::CarryOut);
            Chore::next(table).filter(|&chore| hands.held.is_none() && (is_wanted || Some(chore) == guests_move))
        };
        match step {
            Step::Switch(sites, closed) => {
                sites.iter().for_each(|site| self.closed.set(site, closed));
                effects.extend(sites.iter().map(|site| HandEffect::Switch { site, closed }));
            }
            Step::Confirm if is_proposing(table) => {
                let both: Sites =
                    [Army::South, Army::East].map(|army| Site::of_button(army, Button::Go)).into_iter().collect();
                self.steps.extend([Step::Switch(both, true), Step::Wait(TWO_HANDS_MILLIS)]);
                self.steps.extend([Step::Switch(both, false), Step::Wait(PACE_MILLIS)]);
            }
            Step::Wait(_) | Step::Settle | Step::Confirm => {}
            Step::LetGo => table.board_mut().tell(&ToBoard::Hand { is_holding: false }),
            Step::Grasp(square) if self.closed.contains(square.into()) => {
                self.held = Some(Held { square, scene: scene(table), reassured_at: now });
                self.steps.extend(take(square));
            }
            Step::Grasp(square) => {
                self.steps.push_back(Step::Refuse(fault!(Illegal, "illegal.no-piece", square = square)))
            }
            Step::Promote(kind) => _ = table.submit(Command::Promote(kind), Role::Host.into(), now),
            Step::Tidy(0) => {}
            Step::Tidy(left) => match chore(self) {
                Some(Chore::Arrange { take_off, put }) => self.steps.extend([
                    Step::Switch(take_off.into(), false),
                    Step::Wait(PACE_MILLIS),
                    Step::Switch(put.into(), true),
                    Step::Wait(PACE_MILLIS),
                    Step::Tidy(left - 1),
                ]),
                Some(Chore::CarryOut(action)) => self.steps.push_back(Step::Show(action)),
                None => {}
            },
            Step::Show(action) if chore(self) == Some(Chore::CarryOut(action)) => {
                self.steps.extend(carry_out(table, action, 0))
            }
            Step::Show(_) => self.steps.push_back(Step::Tidy(MOST_CHORES)),
            Step::Refuse(why) => effects.extend(self.asker.take().map(|asker| HandEffect::Done(asker, Err(why)))),
        }
    }
}

fn is_due(step: &Step, table: &Table, waited: u32) -> bool {
    match *step {
        Step::Wait(millis) => waited >= millis,
        Step::Settle => is_settled(table) || waited >= PATIENCE_MILLIS,
        Step::Show(action) if Chore::next(table) != Some(Chore::CarryOut(action)) => true,
        Step::Show(Action::Landing(_)) => waited >= SHOW_ROLL_MILLIS,
        Step::Show(_) => waited >= SHOW_MOVE_MILLIS || table.ledger().chosen().is_some(),
        _ => true,
    }
}
