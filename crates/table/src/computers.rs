//! The move that is lit: a computer's, a guest's or a suggestion. The search itself is the host's.

use rlyeh_game::{Ledger, Level, Seat, Seen};
use rlyeh_log::Coded;
use rlyeh_protocol::{Demand, ToBoard};
use rlyeh_rules::{Action, Army, Position, Turn};
use rlyeh_wording::{Code, Fault, fault};

use crate::effect::{Effect, Search};
use crate::moment::Moment;

const THINKING_MILLIS: u32 = 800;
/// A move takes at most this share of the time that is left.
const CLOCK_SHARE: u32 = 30;
/// The board forgets advice when it restarts, and a message can be lost.
const REPEAT_MILLIS: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// For a person, who may play another move.
    Suggested(Action),
    /// A computer's move, or a guest's.
    Required(Action),
}

struct Thought {
    position: Position,
    /// The mover's.
    seat: Option<Seat>,
    progress: Progress,
}

enum Progress {
    Wanted,
    Searching,
    Found { advice: Advice, told_at: Option<u32> },
}

#[derive(Default)]
pub(crate) struct Computers {
    thought: Option<Thought>,
    /// Who last declined a draw, and when.
    declined: Option<(Army, Seen)>,
}

/// The level of the computer whose turn it is.
pub(crate) fn level_to_move(ledger: &Ledger) -> Option<Level> {
    ledger.seat_to_move()?.level()
}

/// Nobody at the table chooses for a guest, or is shown what to choose.
pub fn check_is_no_guests_turn(ledger: &Ledger) -> Result<(), Fault> {
    if ledger.seat_to_move().is_some_and(Seat::is_guest) { Err(fault!(Refused, "guests.their-turn")) } else { Ok(()) }
}

fn is_usual_start(start: &Position) -> bool {
    start.living().len() > 2 && Position::start(start.living(), start.house_rules()) == Ok(*start)
}

impl Computers {
    /// The move that is lit.
    pub fn advice(&self) -> Option<Advice> {
        match self.thought.as_ref()?.progress {
            Progress::Found { advice, told_at: Some(_) } => Some(advice),
            _ => None,
        }
    }

    /// Whether the board still asks for a move that is no longer anybody's, as after a guest has left.
    pub fn have_left_a_move_lit(&self, moment: Moment) -> bool {
        moment.in_step.is_some_and(|status| matches!(status.demand, Demand::CarryOut(..)))
            && level_to_move(moment.ledger).is_none()
            && !matches!(self.advice(), Some(Advice::Required(_)))
    }

    pub fn decline_draw(&mut self, army: Army, ledger: &Ledger) {
        self.declined = Some((army, ledger.seen()));
    }

    pub fn declined(&self, ledger: &Ledger) -> Option<Army> {
        self.declined.as_ref().filter(|(_, seen)| *seen == ledger.seen()).map(|&(army, _)| army)
    }

    pub fn suggest(&mut self, ledger: &Ledger) -> Result<(), Fault> {
        if !matches!(ledger.position().turn(), Turn::Army(_)) {
            return Err(fault!(NoArmyToMove, "refused.no-army-to-move"));
        }
        check_is_no_guests_turn(ledger)?;
        let (position, seat) = (*ledger.position(), ledger.seat_to_move());
        if self.thought.as_ref().is_none_or(|thought| thought.position != position) {
            self.thought = Some(Thought { position, seat, progress: Progress::Wanted });
        }
        Ok(())
    }

    /// Lights a move that no search of ours has found.
    pub fn light(&mut self, ledger: &Ledger, advice: Advice) -> Result<(), Fault> {
        if matches!(advice, Advice::Suggested(_)) && level_to_move(ledger).is_some() {
            return Err(fault!(ComputersTurn, "refused.computers-turn"));
        }
        check_is_no_guests_turn(ledger)?;
        let (Advice::Suggested(action) | Advice::Required(action)) = advice;
        ledger.position().check(action).map_err(|why| Code::Illegal.because(why))?;
        let progress = Progress::Found { advice, told_at: None };
        self.thought = Some(Thought { position: *ledger.position(), seat: ledger.seat_to_move(), progress });
        Ok(())
    }

    /// Takes the move that a search has found, unless the game has gone on meanwhile.
    pub fn found(&mut self, search: &Search, action: Action) {
        if let Some(thought) = &mut self.thought
            && matches!(thought.progress, Progress::Searching)
            && thought.position == search.position
            && let level = thought.seat.and_then(Seat::level)
            && level.is_none_or(|level| level == search.level)
        {
            let advice = if level.is_some() { Advice::Required(action) } else { Advice::Suggested(action) };
            thought.progress = Progress::Found { advice, told_at: None };
        }
    }

    /// Starts and stops searches, and gives the message that lights a move when one is due.
    pub fn run(
        &mut self,
        moment: Moment,
        time_left: [Option<u32>; 4],
        are_held: bool,
        effects: &mut Vec<Effect>,
    ) -> Option<ToBoard> {
        let (position, seat) = (*moment.ledger.position(), moment.ledger.seat_to_move());
        let (level, chosen) = (level_to_move(moment.ledger), moment.ledger.chosen());
        let has_lapsed = seat.is_some_and(Seat::is_guest) && chosen.is_none();
        let outdated =
            self.thought.take_if(|thought| thought.position != position || thought.seat != seat || has_lapsed);
        effects.extend(outdated.filter(|it| matches!(it.progress, Progress::Searching)).map(|_| Effect::StopThinking));
        let (Some(_), Turn::Army(army)) = (moment.in_step, position.turn()) else { return None };
        if let Some(action) = chosen {
            let progress = Progress::Found { advice: Advice::Required(action), told_at: None };
            self.thought.get_or_insert(Thought { position, seat, progress });
        } else if level.is_some() && !are_held {
            self.thought.get_or_insert(Thought { position, seat, progress: Progress::Wanted });
        }
        let progress = &mut self.thought.as_mut()?.progress;
        match progress {
            Progress::Wanted => {
                *progress = Progress::Searching;
                effects.push(Effect::Think(Box::new(Search {
                    position,
                    level: level.unwrap_or(Level::Master),
                    millis: time_left[army.index()]
                        .map_or(THINKING_MILLIS, |left| (left / CLOCK_SHARE).clamp(5, THINKING_MILLIS)),
                    // Two mages can mate North before his first move, which would be no game for whoever sits there.
                    spares_armies: position.round() == 1 && is_usual_start(&moment.ledger.game().start),
                })));
                None
            }
            Progress::Found { advice, told_at } if told_at.is_none_or(|told| moment.since(told) >= REPEAT_MILLIS) => {
                *told_at = Some(moment.now);
                let (Advice::Suggested(action) | Advice::Required(action)) = *advice;
                let (seen, required) = (moment.ledger.state().head(), matches!(advice, Advice::Required(_)));
                Some(ToBoard::Advise { seen, action: Coded(action), required })
            }
            _ => None,
        }
    }
}
