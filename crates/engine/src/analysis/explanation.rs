//! What a blunder cost and to whom, from the search's lines after it and after the better move.

use rlyeh_rules::{Action, Army, Event, Kind, Piece, Position, Turn};
use serde::Serialize;

use super::line::playable;
use crate::evaluation::Evaluator;
use crate::sides::enemies;
use crate::worth::{kind_at, material, worth};

/// The least difference, in hundredths of a pawn, that is put down to a piece or to Cthulhu.
const NOTABLE: i32 = 100;
/// How many actions are given of a line that has no blow to show.
const GLIMPSE: usize = 8;

/// What a blunder cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Cost {
    /// The rival can now fell the army.
    Falls,
    /// The better move would have felled the rival.
    MissesMate,
    /// The rival can now win the piece.
    LosesPiece,
    /// The better move would have won the rival's piece.
    MissesPiece,
    /// The piece is now far likelier to be eaten.
    TemptsCthulhu,
    /// Nothing falls as far as the search saw, but the position is worse. The rival is the strongest enemy.
    LosesGround,
}

/// Why a move was a blunder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// What it cost.
    pub cost: Cost,
    /// The other army in the story.
    pub rival: Army,
    /// The piece in the story, if there is one.
    pub piece: Option<Kind>,
    /// It begins with the blunder, and goes on until a loss has been shown.
    pub line: Vec<Action>,
    /// It begins with the better move, and goes on until a gain has been shown.
    pub better_line: Vec<Action>,
}

/// A piece that changes hands in a line. A king stands for its army's fall.
#[derive(Clone, Copy)]
struct Blow {
    /// How many actions it takes to show.
    length: usize,
    kind: Kind,
    rival: Army,
}

/// A line, and what happens in it to one army's side.
struct Course {
    line: Vec<Action>,
    lost: Vec<Blow>,
    won: Vec<Blow>,
}

impl Course {
    fn of(start: &Position, army: Army, line: Vec<Action>) -> Self {
        let (mut position, mut lost, mut won, side) = (*start, Vec::new(), Vec::new(), start.side(army));
        let mut mover = army;
        for (length, &action) in (1..).zip(&line) {
            let before = position;
            if let Turn::Army(army) = before.turn() {
                mover = army;
            }
            position = before.play_observed(action, &mut |event| {
                let (owner, kind, taker) = match event {
                    Event::Fell(owner, _) => {
                        let checker = before.checkers(owner).into_iter().find_map(|square| before.commander(square));
                        (owner, Kind::King, checker.unwrap_or(mover))
                    }
                    Event::Removed(_, Piece::Soldier(owner, kind)) if before.living().contains(owner) => {
                        (owner, kind, mover)
                    }
                    _ => return,
                };
                match (side.contains(owner), side.contains(taker)) {
                    (true, false) => lost.push(Blow { length, kind, rival: taker }),
                    (false, true) => won.push(Blow { length, kind, rival: owner }),
                    _ => {}
                }
            });
        }
        Self { line, lost, won }
    }

    /// The worth of what the side has won in so many actions.
    fn won_by(&self, length: usize) -> i32 {
        self.won.iter().filter(|blow| blow.length <= length).map(|blow| worth(blow.kind)).sum()
    }
}

/// The heaviest of some blows that the others have no match for.
fn heaviest_beyond(blows: &[Blow], others: &[Blow]) -> Option<Blow> {
    let count = |blows: &[Blow], kind| blows.iter().filter(|blow| blow.kind == kind).count();
    let extra = blows.iter().rev().filter(|blow| count(blows, blow.kind) > count(others, blow.kind));
    extra.max_by_key(|blow| if blow.kind == Kind::King { i32::MAX } else { worth(blow.kind) }).copied()
}

impl Explanation {
    pub(super) fn of(position: &Position, evaluator: &Evaluator, army: Army, lines: &[Vec<Action>; 2]) -> Self {
        let [mut played, mut better] =
            lines.each_ref().map(|line| Course::of(position, army, playable(position, evaluator, line, 0)));
        let moves = lines.each_ref().map(|line| line[0]);
        let (lost, missed) = (heaviest_beyond(&played.lost, &better.lost), heaviest_beyond(&better.won, &played.won));
        // A piece that is given for as much is no loss.
        let lost = lost.filter(|it| it.kind == Kind::King || worth(it.kind) - played.won_by(it.length) > NOTABLE);
        let missed = missed.filter(|it| it.kind == Kind::King || worth(it.kind) - played.won_by(1) > NOTABLE);
        let blow = match (lost, missed) {
            (_, Some(mate @ Blow { kind: Kind::King, length: 1, .. })) => Some((Cost::MissesMate, mate)),
            (Some(fall @ Blow { kind: Kind::King, .. }), _) => Some((Cost::Falls, fall)),
            (_, Some(mate @ Blow { kind: Kind::King, .. })) => Some((Cost::MissesMate, mate)),
            (Some(lost), _) if missed.is_none_or(|it| worth(it.kind) <= worth(lost.kind)) => {
                Some((Cost::LosesPiece, lost))
            }
            (_, missed) => missed.map(|missed| (Cost::MissesPiece, missed)),
        };
        let mut lengths = [GLIMPSE; 2];
        let (cost, rival, piece) = match blow {
            Some((cost, Blow { length, kind, rival })) => {
                let is_loss = matches!(cost, Cost::Falls | Cost::LosesPiece);
                lengths[usize::from(!is_loss)] = length;
                (cost, rival, Some(kind))
            }
            None => {
                let own = evaluator.for_army(position, army);
                let [peril, less] = moves.map(|action| own.peril(&position.play_unchecked(action)));
                let is_tempting = peril - less.max(own.peril(position)) >= NOTABLE;
                let moved = if let Action::Move { from, .. } = moves[0] { kind_at(position, from) } else { None };
                let strongest = enemies(position, army).iter().max_by_key(|&enemy| material(position, enemy));
                let piece = moved.filter(|_| is_tempting);
                (piece.map_or(Cost::LosesGround, |_| Cost::TemptsCthulhu), strongest.unwrap_or(army), piece)
            }
        };
        played.line.truncate(lengths[0]);
        better.line.truncate(lengths[1]);
        Self { cost, rival, piece, line: played.line, better_line: better.line }
    }
}
