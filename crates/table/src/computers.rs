//! Computer players and suggestions. The search itself is the host's.

use rlyeh_game::{Ledger, Level, Seen};
use rlyeh_log::Coded;
use rlyeh_protocol::ToBoard;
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
    /// A computer's move.
    Required(Action),
}

struct Thought {
    position: Position,
    /// The level of the computer in the mover's seat.
    seat: Option<Level>,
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
    let Turn::Army(army) = ledger.position().turn() else { return None };
    ledger.details().seats[army.index()].level()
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
        let (position, seat) = (*ledger.position(), level_to_move(ledger));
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
        let (Advice::Suggested(action) | Advice::Required(action)) = advice;
        ledger.position().check(action).map_err(|why| Code::Illegal.because(why))?;
        let progress = Progress::Found { advice, told_at: None };
        self.thought = Some(Thought { position: *ledger.position(), seat: level_to_move(ledger), progress });
        Ok(())
    }

    /// Takes the move that a search has found, unless the game has gone on meanwhile.
    pub fn found(&mut self, search: &Search, action: Action) {
        if let Some(thought) = &mut self.thought
            && matches!(thought.progress, Progress::Searching)
            && thought.position == search.position
            && thought.seat.is_none_or(|level| level == search.level)
        {
            let advice = if thought.seat.is_some() { Advice::Required(action) } else { Advice::Suggested(action) };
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
        let (position, seat) = (*moment.ledger.position(), level_to_move(moment.ledger));
        let outdated = self.thought.take_if(|thought| thought.position != position || thought.seat != seat);
        effects.extend(outdated.filter(|it| matches!(it.progress, Progress::Searching)).map(|_| Effect::StopThinking));
        let (Some(_), Turn::Army(army)) = (moment.in_step, position.turn()) else { return None };
        if seat.is_some() && !are_held {
            self.thought.get_or_insert(Thought { position, seat, progress: Progress::Wanted });
        }
        let progress = &mut self.thought.as_mut()?.progress;
        match progress {
            Progress::Wanted => {
                *progress = Progress::Searching;
                effects.push(Effect::Think(Box::new(Search {
                    position,
                    level: seat.unwrap_or(Level::Master),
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
