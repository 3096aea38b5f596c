//! What the board wants now, in words. Its lights are painted from the same demand.

use rlyeh_game::{Ledger, Seat};
use rlyeh_log::{Coded, DiceMode};
use rlyeh_protocol::{Demand, Reason, Status};
use rlyeh_rules::{Action, Army, Kind, Piece, Position, Square, Turn};
use rlyeh_wording::{Argument, Message, message};
use serde::Serialize;

use super::proposal;
use crate::guests::roller;

/// A question is about a move of the last round.
const MOST_ACTIONS_BACK: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Demand"))]
pub struct DemandView {
    pub kind: &'static str,
    /// What to do, and then why. One whose key ends in `.hands` is needless on a virtual board.
    #[cfg_attr(feature = "typescript", ts(type = "import('./types.js').Message[]"))]
    pub sentences: Vec<Message>,
    /// The same, in English.
    pub text: String,
    /// A piece that is in the air, such as `wN`.
    pub lifted: Option<String>,
}

/// What the table knows and the board does not.
#[derive(Clone, Copy, Default)]
pub(crate) struct Aside {
    /// By army, the guests who are not connected.
    pub are_away: [bool; 4],
    pub is_held: bool,
    pub is_thinking: bool,
    pub suggestion: Option<Action>,
    pub declined: Option<Army>,
    pub has_first_throw: bool,
    pub camera_is_unsure: bool,
}

struct Teller<'a> {
    ledger: &'a Ledger,
    position: &'a Position,
    status: &'a Status,
    aside: Aside,
}

impl DemandView {
    pub(crate) fn of(status: &Status, ledger: &Ledger, aside: Aside) -> Self {
        let (kind, first, more) = Teller { ledger, position: ledger.position(), status, aside }.tell(status.demand);
        let lifted = status.lifted.map(|(Coded(piece), _)| piece.to_string());
        Self::saying(kind, [first].into_iter().chain(more).collect(), lifted)
    }

    fn saying(kind: &'static str, sentences: Vec<Message>, lifted: Option<String>) -> Self {
        let text = sentences.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        Self { kind, sentences, text, lifted }
    }

    /// Without a suggestion, or what only hands can do.
    pub(super) fn for_guests(mut self) -> Self {
        self.sentences.retain(|sentence| sentence.key() != "demand.suggestion" && !sentence.key().ends_with(".hands"));
        Self::saying(self.kind, self.sentences, self.lifted)
    }
}

impl Teller<'_> {
    fn tell(&self, demand: Demand) -> (&'static str, Message, Vec<Message>) {
        let alone = |kind, message| (kind, message, Vec::new());
        let with = |kind, message, more: Option<Message>| (kind, message, Vec::from_iter(more));
        match demand {
            Demand::Wait => alone("wait", message!("phase.loading")),
            Demand::SelfTest => alone("self-test", message!("phase.self-test")),
            Demand::Confirm(Coded(army), proposal) => {
                let [asked, _] = proposal::words(army, proposal);
                with("confirm", asked, Some(message!("demand.confirm")))
            }
            Demand::Confirmed(Coded(army), proposal) => {
                let [_, told] = proposal::words(army, proposal);
                alone("confirmed", told)
            }
            Demand::SetUpStart => alone("set-up", message!("demand.set-up-start")),
            Demand::Begin => alone("begin", message!("demand.begin")),
            Demand::Resume => alone("resume", message!("demand.resume")),
            Demand::Clear => alone("clear", message!("demand.clear")),
            Demand::Paused => alone("paused", message!("demand.paused")),
            Demand::Over => alone("over", message!("demand.over")),
            Demand::ConfirmTakeback => alone("takeback", message!("demand.takeback")),
            Demand::WhichVictim(Coded(from)) if let Some(piece) = self.piece_lately_on(from) => {
                alone("question", message!("demand.which-victim", piece = piece, from = from))
            }
            Demand::WhereTo(Coded(from)) if let Some(piece) = self.piece_lately_on(from) => {
                alone("question", message!("demand.where-to", piece = piece, from = from))
            }
            Demand::WhichVictim(_) | Demand::WhereTo(_) | Demand::WhichMove => {
                alone("question", message!("demand.which-move"))
            }
            Demand::Accept(Coded(square)) => alone("question", message!("demand.accept", square = square)),
            Demand::Put { piece: Coded(piece), square: Coded(square), stray, others, reason } => {
                let stray = stray.map(|Coded(stray)| stray);
                let why = stray.filter(|_| reason == Reason::Slip).and_then(|to| self.why_not(piece, square, to));
                let others = (others > 0).then(|| message!("demand.put.others", count = others));
                with("put", self.put(piece, square, stray, reason), why.or(others))
            }
            Demand::TakeOff { square: Coded(square), others: 0 } => {
                alone("take-off", message!("demand.take-off", square = square))
            }
            Demand::TakeOff { square: Coded(square), .. } => {
                alone("take-off", message!("demand.take-off.others", square = square))
            }
            Demand::Replace(Coded(piece), Coded(square)) => {
                alone("replace", message!("demand.replace", piece = piece, square = square))
            }
            Demand::Misplaced => alone("misplaced", message!("demand.misplaced")),
            Demand::CatchUp(Coded(army)) => alone("catch-up", message!("demand.catch-up", army = army)),
            Demand::PutBack(Coded(piece), Coded(square)) => alone("put-back", put_back(piece, square)),
            Demand::SetDown(Coded(piece), Coded(square)) => match self.why_stuck(piece, square) {
                Some(why) => with("put-back", self.put(piece, square, None, Reason::Slip), Some(why)),
                None => alone("set-down", set_down(piece, square)),
            },
            Demand::CarryOut(Coded(piece), Coded(action), stray) => self.carry_out(piece, action, stray),
            Demand::Land(Coded(square), Some(Coded(wrong))) => {
                alone("land", message!("demand.land.wrong", square = square, wrong = wrong))
            }
            Demand::Land(Coded(square), None) => match self.position.piece_at(square) {
                None | Some(Piece::Cthulhu) => {
                    with("land", message!("demand.land", square = square), Some(message!("demand.land.hands")))
                }
                Some(piece) => with(
                    "land",
                    message!("demand.land.meal", square = square, piece = piece),
                    Some(message!("demand.land.meal.hands")),
                ),
            },
            Demand::Roll => with("roll", self.roll(), self.aside.is_held.then(|| message!("status.held"))),
            Demand::Move(Coded(army)) => ("move", self.turn(army), self.asides()),
        }
    }

    fn piece_lately_on(&self, square: Square) -> Option<Piece> {
        let state = self.ledger.state();
        let counts = (0..=state.actions().len()).rev().take(MOST_ACTIONS_BACK);
        counts.map(|count| state.position_after(count)).find_map(|position| position.piece_at(square))
    }

    fn put(&self, piece: Piece, square: Square, stray: Option<Square>, reason: Reason) -> Message {
        match (piece, reason, stray) {
            (Piece::Cthulhu, ..) => message!("demand.put.cthulhu", square = square),
            (Piece::Destroyer(_), Reason::Chore, _) => message!("demand.put.summons", piece = piece, square = square),
            (Piece::Soldier(army, _), Reason::Chore, _) => {
                message!("demand.put.castling", army = army, square = square)
            }
            (Piece::Soldier(army, kind), Reason::Slip, _) if self.position.turn() == Turn::Army(army) => {
                message!("demand.belongs.mover", army = army, kind = kind, square = square)
            }
            (Piece::Soldier(army, kind), Reason::Slip, _) if self.position.living().contains(army) => {
                message!("demand.belongs", army = army, kind = kind, square = square)
            }
            (_, _, Some(from)) => message!("demand.put.from", piece = piece, from = from, square = square),
            _ => message!("demand.put", piece = piece, square = square),
        }
    }

    /// Why the rules refuse to have a piece where it has been set down.
    fn why_not(&self, piece: Piece, from: Square, to: Square) -> Option<Message> {
        let promotion = self.position.promotes(from, to).then_some(Kind::Queen);
        let action = if piece == Piece::Cthulhu { Action::Landing(to) } else { Action::Move { from, to, promotion } };
        let why = self.position.check(action).err().filter(|_| self.position.piece_at(from) == Some(piece))?;
        Some(message!("demand.why", square = to, why = Message::brief(why)))
    }

    /// Why the mover's piece in the hand has no move, if it has none.
    fn why_stuck(&self, piece: Piece, from: Square) -> Option<Message> {
        let position = self.position;
        let army = position.commander(from).filter(|&army| position.turn() == Turn::Army(army))?;
        if position.piece_at(from) != Some(piece) || !position.targets(from).is_empty() {
            return None;
        }
        let enemy = position.restrainers(from).first().and_then(|square| Some((position.piece_at(square)?, square)));
        Some(match enemy {
            None => message!("demand.no-move"),
            Some(_) if position.king(army) == Some(from) => message!("demand.no-move.king"),
            Some((piece, square)) if position.checkers(army).contains(square) => {
                message!("demand.no-move.check", piece = piece, square = square)
            }
            Some((piece, square)) => message!("demand.no-move.pin", piece = piece, square = square),
        })
    }

    fn carry_out(
        &self,
        piece: Piece,
        action: Action,
        stray: Option<Coded<Square>>,
    ) -> (&'static str, Message, Vec<Message>) {
        let Action::Move { from, to, promotion } = action else { return self.tell(Demand::Wait) };
        let (told, hands) = match self.position.turn() {
            Turn::Army(army) if self.ledger.seat_to_move().is_some_and(Seat::is_guest) => (
                message!("guests.carry-out", name = self.name(army), piece = piece, from = from, to = to),
                message!("guests.carry-out.hands"),
            ),
            _ => {
                (message!("demand.carry-out", piece = piece, from = from, to = to), message!("demand.carry-out.hands"))
            }
        };
        let more = [
            promotion.map(|kind| message!("demand.carry-out.promotion", kind = kind)),
            stray.map(|Coded(square)| message!("demand.not-there", square = square)),
            Some(hands),
        ];
        ("carry-out", told, more.into_iter().flatten().collect())
    }

    fn name(&self, army: Army) -> Argument {
        let name = &self.ledger.details().players[army.index()];
        if name.is_empty() { army.into() } else { name.as_str().into() }
    }

    fn roll(&self) -> Message {
        match self.ledger.game().options.dice {
            _ if self.aside.camera_is_unsure => message!("demand.roll.again"),
            _ if self.aside.has_first_throw => message!("demand.roll.file"),
            _ if let Some(army) = roller(self.ledger) => message!("guests.roll", name = self.name(army)),
            DiceMode::Press => message!("demand.roll"),
            DiceMode::Automatic => message!("status.dice.automatic"),
            DiceMode::Table => message!("status.dice.table"),
            DiceMode::Camera => message!("status.dice.camera"),
        }
    }

    fn turn(&self, army: Army) -> Message {
        let checker = self.position.checkers(army).first().filter(|_| self.position.turn() == Turn::Army(army));
        match checker.and_then(|square| Some((self.position.piece_at(square)?, square))) {
            _ if self.aside.is_thinking && self.aside.is_held => message!("status.held.computer"),
            _ if self.ledger.details().seats[army.index()].is_computer() => {
                message!("demand.move.thinking", army = army)
            }
            _ if self.aside.are_away[army.index()] => message!("guests.away", name = self.name(army)),
            _ if self.ledger.details().seats[army.index()].is_guest() => {
                message!("guests.thinking", name = self.name(army))
            }
            Some((piece, square)) => message!("demand.move.check", army = army, piece = piece, square = square),
            None => message!("demand.move", army = army),
        }
    }

    /// What else the army to move should know.
    fn asides(&self) -> Vec<Message> {
        let Aside { is_held, is_thinking, suggestion, declined, .. } = self.aside;
        let suggestion = suggestion.and_then(|action| match action {
            Action::Move { from, to, .. } => {
                Some(message!("demand.suggestion", piece = self.position.piece_at(from)?, from = from, to = to))
            }
            _ => None,
        });
        let offers = Army::ALL.into_iter().filter(|army| self.status.draw_offers[army.index()]);
        let others = [
            suggestion,
            declined.map(|army| message!("status.declined", name = army)),
            (is_held && !is_thinking).then(|| message!("status.held")),
        ];
        offers.map(|army| message!("demand.offer", army = army)).chain(others.into_iter().flatten()).collect()
    }
}

fn put_back(piece: Piece, square: Square) -> Message {
    match piece {
        Piece::Soldier(army, kind) => message!("demand.out-of-turn", army = army, kind = kind, square = square),
        Piece::Destroyer(_) => message!("demand.put-back", piece = piece, square = square),
        Piece::Cthulhu => message!("demand.put-back.cthulhu", square = square),
    }
}

fn set_down(piece: Piece, square: Square) -> Message {
    match piece {
        Piece::Soldier(army, kind) => message!("demand.set-down", army = army, kind = kind, square = square),
        Piece::Destroyer(_) => message!("demand.set-down.other", piece = piece, square = square),
        Piece::Cthulhu => message!("demand.set-down.cthulhu"),
    }
}
