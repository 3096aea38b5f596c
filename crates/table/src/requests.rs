//! What the host asks of the board, which orders all actions. One request is in flight at a time.

use std::collections::VecDeque;

use rlyeh_game::{Ledger, Seen};
use rlyeh_log::{Coded, Entry, GameId, Head};
use rlyeh_protocol::{Op, Refusal};
use rlyeh_rules::Action;
use rlyeh_wording::{Fault, fault};

use crate::command::{Reply, Ticket};
use crate::effect::Effect;
use crate::moment::Moment;
use crate::tuning::Tuning;

/// What one request to the board can add.
pub(crate) const MOST_ADDED: usize = 8;
const PATIENCE_MILLIS: u32 = 4000;
const MOST_WAITING: usize = 32;

pub(crate) fn no_board() -> Fault {
    fault!(NoBoard, "refused.no-board")
}

pub(crate) fn refused(refusal: Refusal) -> Fault {
    match refusal {
        Refusal::Stale => fault!(Stale, "refused.stale"),
        Refusal::NoGame => fault!(Refused, "refused.no-game"),
        Refusal::NotCthulhusTurn => fault!(NotCthulhusTurn, "refused.not-cthulhus-turn"),
        Refusal::AlreadyRolled => fault!(AlreadyRolled, "refused.already-rolled"),
        Refusal::Illegal => fault!(Illegal, "refused.illegal"),
        Refusal::NoPromotion => fault!(Refused, "refused.no-promotion"),
        Refusal::NoDoubt => fault!(Refused, "refused.no-doubt"),
    }
}

/// What must still be so when the board is asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The same game. A move in between only delays the request.
    Game,
    /// The same actions.
    Seen(Seen),
    /// Exactly this log.
    Log(Head),
}

pub(crate) enum Change {
    Op(Op),
    /// It changes the settings as they are when its turn comes.
    Tune(Tuning),
    /// It is one entry of the log, so it is made whole or not at all.
    Line {
        keep: usize,
        add: Vec<Action>,
    },
}

struct Request {
    change: Change,
    game: GameId,
    basis: Basis,
    since: u32,
    /// The log with which it was last sent.
    sent_at: Option<Head>,
    /// `None` if the table asks for itself.
    ticket: Option<Ticket>,
}

impl Request {
    fn op(&self, moment: Moment) -> Op {
        match &self.change {
            Change::Op(op) => op.clone(),
            Change::Tune(tuning) => Op::Settings(tuning.applied_to(moment.settings.unwrap_or_default())),
            Change::Line { keep, add } => {
                Op::Rewrite { keep: *keep as u32, add: add.iter().copied().map(Coded).collect() }
            }
        }
    }

    fn is_stale(&self, ledger: &Ledger) -> bool {
        match &self.basis {
            _ if self.game != ledger.id() => true,
            Basis::Game => false,
            Basis::Seen(seen) => *seen != ledger.seen(),
            Basis::Log(head) => *head != ledger.state().head(),
        }
    }

    /// Whether the log shows it granted, as it does when the board restarted before its answer got through.
    fn is_granted(&self, moment: Moment) -> bool {
        let ledger = moment.ledger;
        let asked_at = if let Basis::Log(head) = self.basis { Some(head) } else { self.sent_at };
        match (self.op(moment), asked_at) {
            _ if self.game != ledger.id() => false,
            (Op::Declare(Coded(action)), _) if asked_at.is_some() || self.basis == Basis::Game => {
                ledger.state().actions().contains(&action)
            }
            (Op::Rewrite { keep, add }, Some(head)) => {
                ledger.log().entry(head.length) == Some(Entry::Line { keep, add: add.into_iter().collect() })
            }
            _ => false,
        }
    }
}

#[derive(Default)]
pub(crate) struct Requests {
    waiting: VecDeque<Request>,
    in_flight: bool,
    /// The board's word on the first in line.
    answer: Option<Result<(), Refusal>>,
}

impl Requests {
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn is_in_flight(&self) -> bool {
        self.in_flight
    }

    pub fn is_rewriting(&self) -> bool {
        self.waiting.front().is_some_and(|request| matches!(request.change, Change::Line { .. }))
    }

    pub fn push(&mut self, moment: Moment, change: Change, basis: Basis, ticket: Option<Ticket>) -> Result<(), Fault> {
        if self.waiting.len() >= MOST_WAITING {
            return Err(fault!(Busy, "refused.board-busy"));
        }
        self.waiting.push_back(Request {
            change,
            game: moment.ledger.id(),
            basis,
            since: moment.now,
            sent_at: None,
            ticket,
        });
        Ok(())
    }

    pub fn answered(&mut self, answer: Result<(), Refusal>) {
        // What a stale request comes to is judged once the logs agree again.
        self.answer = Some(answer).filter(|answer| self.in_flight && *answer != Err(Refusal::Stale));
        self.in_flight = false;
    }

    /// Replies to those that are settled, and gives the next to send, with the log that it is for.
    pub fn run(&mut self, moment: Moment, effects: &mut Vec<Effect>) -> Option<(Option<Head>, Op)> {
        loop {
            let request = self.waiting.front_mut()?;
            let outcome = if let Some(answer) = self.answer.take() {
                answer.map_err(refused)
            } else if moment.since(request.since) > PATIENCE_MILLIS {
                Err(no_board())
            } else if self.in_flight {
                return None;
            } else if let Change::Tune(_) = request.change {
                self.in_flight = moment.settings.is_some();
                return self.in_flight.then(|| (None, request.op(moment)));
            } else if let (Change::Op(Op::SelfTest(_) | Op::BadSwitches(_)), Some(_)) = (&request.change, moment.status)
            {
                self.in_flight = true;
                return Some((None, request.op(moment)));
            } else if moment.in_step.is_none() {
                return None;
            } else if request.is_granted(moment) {
                Ok(())
            } else if request.is_stale(moment.ledger) {
                Err(refused(Refusal::Stale))
            } else {
                (self.in_flight, request.sent_at) = (true, Some(moment.ledger.state().head()));
                return Some((request.sent_at, request.op(moment)));
            };
            self.in_flight = false;
            let reply = match request.change {
                Change::Op(Op::Roll { roll: Coded(roll), .. }) => Reply::Rolled(roll),
                _ => Reply::Done,
            };
            effects.extend(request.ticket.map(|ticket| Effect::Reply(ticket, outcome.map(|()| reply))));
            self.waiting.pop_front();
        }
    }
}
