//! Chooses the most urgent of all that the board could ask for.

use rlyeh_log::Coded;
use rlyeh_protocol::{Demand, Reason};
use rlyeh_rules::{Action, Piece, Position, Square, SquareSet, Turn};
use rlyeh_tracker::{Obstacle, Outlook};

use crate::controls::uses_table_dice;
use crate::lobby::is_a_start;
use crate::play::Mode;
use crate::proposals::Pending;
use crate::snapshot::Snapshot;

/// With more pieces than this to take off, as when an army is cleared, play does not wait for them.
const MOST_URGENT_REMOVALS: usize = 2;

/// A demand, with its squares.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    pub demand: Demand,
    /// Where a hand is wanted.
    pub squares: SquareSet,
    /// Where pieces stand wrong meanwhile, and where they are to be changed for others.
    pub strays: SquareSet,
    pub changed: SquareSet,
    /// Whether the squares would not say which piece is meant.
    pub needs_name: bool,
}

impl From<Demand> for Wish {
    fn from(demand: Demand) -> Self {
        let none = SquareSet::EMPTY;
        Self { demand, squares: none, strays: none, changed: none, needs_name: false }
    }
}

fn at(demand: Demand, squares: SquareSet) -> Wish {
    Wish { squares, ..demand.into() }
}

fn only(squares: SquareSet) -> Option<Square> {
    squares.first().filter(|_| squares.len() == 1)
}

fn others(squares: SquareSet) -> u8 {
    squares.len().saturating_sub(1) as u8
}

impl Wish {
    pub fn of(snapshot: &Snapshot) -> Self {
        let wish = Self::of_mode(snapshot);
        match (snapshot.play.proposals().pending(), wish.demand) {
            (Some((army, Pending::Proposed(proposal))), _) => Demand::Confirm(Coded(army), proposal).into(),
            (
                Some((army, Pending::Confirmed(proposal))),
                Demand::Move(_) | Demand::Over | Demand::Paused | Demand::Resume | Demand::Begin,
            ) => Self { demand: Demand::Confirmed(Coded(army), proposal), ..wish },
            _ => wish,
        }
    }

    fn of_mode(snapshot: &Snapshot) -> Self {
        let Snapshot { play, tracker, closed, .. } = *snapshot;
        match play.mode() {
            _ if play.self_test().is_some() => Demand::SelfTest.into(),
            Mode::Loading { .. } => Demand::Wait.into(),
            Mode::Lobby(lobby) => match snapshot.lobby_start(&lobby) {
                Some(_) if lobby.ready(closed, tracker.distrusted()).is_some() => Demand::Begin.into(),
                Some(start) => Self::of_start(&start, snapshot),
                None => Demand::Resume.into(),
            },
            Mode::Clearing => at(Demand::Clear, closed - tracker.distrusted()),
            Mode::Paused { .. } => Demand::Paused.into(),
            Mode::Playing => match snapshot.next_start() {
                Some((_, true)) => Demand::Begin.into(),
                Some((start, false)) => Self::of_start(&start, snapshot),
                None if tracker.is_closed() => Demand::Over.into(),
                None => Self::in_play(snapshot),
            },
        }
    }

    fn of_start(start: &Position, snapshot: &Snapshot) -> Self {
        let wrong = (start.occupied() ^ snapshot.closed) - snapshot.tracker.distrusted();
        let (missing, strays) = (wrong & start.occupied(), wrong - start.occupied());
        match strays.first().filter(|_| missing.is_empty()) {
            Some(square) => at(Demand::TakeOff { square: Coded(square), others: others(strays) }, strays),
            None => Self { strays, ..at(Demand::SetUpStart, missing) },
        }
    }

    fn in_play(snapshot: &Snapshot) -> Self {
        let Snapshot { play, tracker, .. } = *snapshot;
        let (outlook, position, hand) = (tracker.outlook(), tracker.position(), tracker.hand());
        if let Some(demand) = Self::question(snapshot) {
            return at(demand, outlook.asked);
        }
        // The piece of an illegal move is lifted again in order to mend it.
        let is_being_mended =
            matches!((outlook.slip, hand), (Some(Obstacle::Illegal(from, _)), Some(hand)) if hand.from == from);
        let is_mistake = matches!(outlook.slip, Some(Obstacle::Illegal(..) | Obstacle::Misplaced)) && !is_being_mended;
        let mending = (is_mistake || hand.is_none()).then(|| Self::mending(snapshot, is_mistake)).flatten();
        if let Some(wish) = mending {
            return wish;
        }
        let refusal = play.obstacle().filter(|_| play.refused().is_some());
        let demand = match (hand, outlook.slip, refusal) {
            (Some(hand), ..) => Self::of_turn(snapshot, hand.position, Some(hand.from)),
            (_, Some(Obstacle::Skipped(army)), _) | (.., Some(Obstacle::Turn(army))) => Demand::CatchUp(Coded(army)),
            (.., Some(Obstacle::Misplaced)) => Demand::Misplaced,
            _ => match Self::idle_lift(snapshot) {
                Some((piece, square)) => Demand::PutBack(Coded(piece), Coded(square)),
                None => Self::of_turn(snapshot, position, None),
            },
        };
        Self { strays: outlook.take_off, ..demand.into() }
    }

    fn question(snapshot: &Snapshot) -> Option<Demand> {
        let outlook = snapshot.tracker.outlook();
        match (outlook.question, snapshot.pointed()) {
            _ if outlook.takeback.is_some() => Some(Demand::ConfirmTakeback),
            (Some(_), Some(square)) => Some(Demand::Accept(Coded(square))),
            (Some(Obstacle::WhichVictim(from)), _) => Some(Demand::WhichVictim(Coded(from))),
            (Some(Obstacle::WhereTo(from)), _) => Some(Demand::WhereTo(Coded(from))),
            (question, _) => question.map(|_| Demand::WhichMove),
        }
    }

    /// Reeds cannot tell pieces apart, so they are asked for one sort at a time.
    fn mending(snapshot: &Snapshot, is_mistake: bool) -> Option<Self> {
        let Snapshot { play, tracker, .. } = *snapshot;
        let (outlook, position) = (tracker.outlook(), tracker.position());
        let Outlook { put, take_off: strays, replace: changed, .. } = *outlook;
        let illegal =
            if let Some(Obstacle::Illegal(from, to)) = outlook.slip { Some((from, to)) } else { outlook.nudged };
        let strays = strays | outlook.nudged.map(|(_, to)| to).into_iter().collect();
        let wanted = illegal.map_or(put, |(from, _)| from.into());
        let Some(piece) = wanted.into_iter().filter_map(|square| position.piece_at(square)).min() else {
            let is_urgent = strays.len() <= MOST_URGENT_REMOVALS || is_mistake || tracker.is_mending();
            let removal = strays.first().filter(|_| is_urgent).map(|square| Self {
                changed,
                ..at(Demand::TakeOff { square: Coded(square), others: others(strays) }, strays)
            });
            let exchange =
                |square| Some(at(Demand::Replace(Coded(position.piece_at(square)?), Coded(square)), square.into()));
            return removal.or_else(|| changed.into_iter().find_map(exchange));
        };
        if tracker.is_mending() && is_a_start(position) && put.len() > 1 {
            return Some(Self { strays, changed, ..at(Demand::SetUpStart, put) });
        }
        let squares: SquareSet =
            wanted.into_iter().filter(|&square| position.piece_at(square) == Some(piece)).collect();
        let (square, is_alone) = (squares.first()?, put.len() == 1 || illegal.is_some());
        let stray = illegal.map(|(_, to)| to).or(only(strays | changed).filter(|_| is_alone)).map(Coded);
        let required = play.advice(position).filter(|advice| advice.required).map(|advice| advice.action);
        let reason = match () {
            () if outlook.chores.contains(square) => Reason::Chore,
            () if tracker.is_mending() => Reason::SetUp,
            () => Reason::Slip,
        };
        // A piece that is due elsewhere need not go back first.
        let demand = match (snapshot.landing(position), required) {
            (Some(landing), _) if piece == Piece::Cthulhu && reason == Reason::Slip => {
                Demand::Land(Coded(landing), stray)
            }
            (_, Some(action @ Action::Move { from, .. })) if from == square && reason == Reason::Slip => {
                Demand::CarryOut(Coded(piece), Coded(action), stray)
            }
            _ => Demand::Put { piece: Coded(piece), square: Coded(square), stray, others: others(squares), reason },
        };
        let needs_name = reason == Reason::SetUp && stray.is_none() || squares != wanted;
        Some(Self { demand, squares, strays, changed, needs_name })
    }

    /// A piece in the air that is no part of a move. One of another army may be a victim, which is taken off first.
    fn idle_lift(snapshot: &Snapshot) -> Option<(Piece, Square)> {
        let (position, outlook) = (snapshot.tracker.position(), snapshot.tracker.outlook());
        let may_be_meal = snapshot.landing(position).is_some() || uses_table_dice(snapshot.game.options());
        let is_idle = |&square: &Square| match (position.turn(), position.commander(square)) {
            (Turn::Army(mover), Some(owner)) => {
                owner != mover
                    && position.attackers(square).into_iter().all(|from| position.commander(from) != Some(mover))
            }
            (Turn::Army(_), None) => position.cthulhu() == square,
            (Turn::Cthulhu, owner) => owner.is_some() && !may_be_meal,
            (Turn::Over, _) => false,
        };
        let square = outlook.lifted.into_iter().find(is_idle)?;
        Some((position.piece_at(square)?, square))
    }

    /// What the game itself calls for, with any piece that is in the hand.
    fn of_turn(snapshot: &Snapshot, position: &Position, held: Option<Square>) -> Demand {
        let advice = snapshot.play.advice(position).filter(|advice| advice.required).map(|advice| advice.action);
        let piece_on = |square| position.piece_at(square).map(Coded);
        match (position.turn(), advice, held.and_then(|square| Some((piece_on(square)?, square)))) {
            _ if let Some(square) = snapshot.landing(position) => Demand::Land(Coded(square), None),
            (_, Some(action @ Action::Move { from, .. }), _) if let Some(piece) = piece_on(from) => {
                Demand::CarryOut(piece, Coded(action), None)
            }
            (_, _, Some((piece, square))) => Demand::SetDown(piece, Coded(square)),
            (Turn::Army(army), ..) => Demand::Move(Coded(army)),
            (Turn::Cthulhu, ..) => Demand::Roll,
            (Turn::Over, ..) => Demand::Over,
        }
    }
}
