//! Why an action is illegal, in words that a player can act on.

use core::fmt;

use crate::attacks::Enemies;
use crate::geometry::between;
use crate::{Action, Army, Kind, Piece, Position, Roll, Square, SquareSet, Turn};

/// Why an action cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the variants")]
pub enum IllegalAction {
    #[error("the game is over")]
    GameOver,
    #[error("{0} has already fallen, or is not in this game")]
    NotLiving(Army),
    #[error("it is Cthulhu's turn, so a landing such as @h8 must come first")]
    CthulhusTurn,
    #[error("it is {0}'s turn, and Cthulhu lands only after the round")]
    NotCthulhusTurn(Army),
    #[error("the dice cannot give {0}: Cthulhu lands on files c to m and ranks 3 to 13")]
    OutOfDiceRange(Square),
    #[error("nothing stands on {0}")]
    NoPiece(Square),
    #[error("the piece on {square} is {commander}'s, and it is {turn}'s turn")]
    OutOfTurn { square: Square, commander: Army, turn: Army },
    #[error("the piece on {0} is a ruin, and ruins never move{ruling}", ruling = Ruling(11))]
    Ruin(Square),
    #[error("nobody holds the temple of the destroyer on {0}")]
    IdleDestroyer(Square),
    #[error("Cthulhu moves only by the dice")]
    MovesCthulhu,
    #[error("{0} is a pillar, where only Cthulhu may stand")]
    Pillar(Square),
    #[error("the mover's own piece stands on {0}")]
    OwnPiece(Square),
    #[error("neither a destroyer nor Cthulhu can be captured, and one stands on {0}")]
    Uncapturable(Square),
    #[error("the piece on {from} cannot reach {to}: {}", HowItMoves(*piece))]
    OutOfReach { piece: Piece, from: Square, to: Square },
    #[error("castling needs a king and a rook that have not moved, and four empty squares between them{ruling}", ruling = Ruling(6))]
    CannotCastle,
    #[error("the king may not castle out of check or across an attacked square{ruling}", ruling = Ruling(6))]
    CastlesThroughCheck,
    #[error("it would leave {army}'s king in check from {attacker}")]
    LeavesCheck { army: Army, attacker: Square },
    #[error("the pawn promotes on {0}, so the move must end in q, r, b, n, m or c")]
    PromotionMissing(Square),
    #[error("only a pawn that reaches the end of its line promotes, and never to a king, pawn or sectarian")]
    NoPromotion,
    #[error("a partner's piece cannot be captured")]
    CapturesPartner,
    #[error("the truce forbids a capture in round 1")]
    CapturesInTruce,
    #[error("the truce forbids a check in round 1, and {0}'s king would be in check")]
    ChecksInTruce(Army),
    #[error("castling takes the king exactly three squares toward a rook, here to {0}{ruling}", ruling = Ruling(6))]
    CastlingDistance(Square),
    #[error("the pillar on {0} is in the way, and only a leap crosses one{ruling}", ruling = Ruling(2))]
    PastPillar(Square),
}

/// A reason that is not in the author's rules, by its number in the rule book.
struct Ruling(u8);

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, " (our ruling {}, not the author's)", self.0)
    }
}

struct HowItMoves(Piece);

impl fmt::Display for HowItMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Piece::Soldier(_, kind) = self.0 else {
            return f.write_str("a destroyer moves as a rook, and only to capture");
        };
        let how = match kind {
            Kind::King => "moves one square",
            Kind::Queen => "moves along a clear rank, file or diagonal",
            Kind::Rook => "moves along a clear rank or file",
            Kind::Bishop => "moves along a clear diagonal",
            Kind::Knight => "leaps two squares one way and one square across",
            Kind::Pawn => "moves one square forward (two from its second row) and captures diagonally forward",
            Kind::Mage => "repeats one knight's leap, by way of empty squares",
            Kind::Sectarian => "steps to an empty square in a rank or file, and captures one square diagonally",
            Kind::Castigator => "moves only to capture a piece that attacks it",
        };
        write!(f, "a {kind} {how}")
    }
}

impl Position {
    /// Tells whether an action is legal, and why not.
    pub fn check(&self, action: Action) -> Result<(), IllegalAction> {
        match (action, self.turn) {
            (_, Turn::Over) => Err(IllegalAction::GameOver),
            (Action::Resign(army) | Action::Flag(army), _) if !self.living.contains(army) => {
                Err(IllegalAction::NotLiving(army))
            }
            (Action::Resign(_) | Action::Flag(_) | Action::Draw, _) => Ok(()),
            (Action::Landing(_), Turn::Army(army)) => Err(IllegalAction::NotCthulhusTurn(army)),
            (Action::Landing(square), _) if Roll::ways_to(square) == 0 => Err(IllegalAction::OutOfDiceRange(square)),
            (Action::Landing(_), _) => Ok(()),
            (Action::Move { .. }, Turn::Cthulhu) => Err(IllegalAction::CthulhusTurn),
            (Action::Move { from, to, .. }, Turn::Army(army)) if !self.targets(from).contains(to) => {
                Err(self.explain(army, from, to))
            }
            (Action::Move { from, to, promotion }, Turn::Army(army)) => match (self.promotes(from, to), promotion) {
                (false, None) => Ok(()),
                (true, None) => Err(IllegalAction::PromotionMissing(to)),
                (true, Some(kind)) if Kind::PROMOTIONS.contains(&kind) => {
                    // In a truce, one piece may give check where another would not.
                    self.house_objection(army, from, to, promotion).map_or(Ok(()), Err)
                }
                (_, Some(_)) => Err(IllegalAction::NoPromotion),
            },
        }
    }

    /// The enemies that keep the piece on `from` from some square that it could otherwise go to, because
    /// they would then attack its king. It is empty unless the army to move commands that piece.
    pub fn restrainers(&self, from: Square) -> SquareSet {
        let Some(army) = self.commander(from).filter(|&army| self.turn == Turn::Army(army)) else {
            return SquareSet::EMPTY;
        };
        let checkers = |to| self.with_pieces_moved(army, from, to, None).checkers(army);
        let is_open = |&to: &Square| {
            let objection = self.house_objection(army, from, to, None);
            !matches!(objection, Some(IllegalAction::CapturesPartner | IllegalAction::CapturesInTruce))
        };
        self.reach_with_en_passant(army, from)
            .into_iter()
            .filter(is_open)
            .map(checkers)
            .fold(SquareSet::EMPTY, |all, more| all | more)
    }

    /// Where the piece on `from` could go if it were its commander's turn, leaving castling and checks aside.
    pub fn reach_of(&self, from: Square) -> SquareSet {
        self.commander(from).map_or(SquareSet::EMPTY, |army| self.reach_with_en_passant(army, from))
    }

    fn reach_with_en_passant(&self, army: Army, from: Square) -> SquareSet {
        let mut reach = self.reach(from, army, &Enemies::of(army, self));
        self.for_each_en_passant(army, |capturer, to| {
            if capturer == from {
                reach.insert(to);
            }
        });
        reach
    }

    fn explain(&self, army: Army, from: Square, to: Square) -> IllegalAction {
        let Some(piece) = self.piece_at(from) else { return IllegalAction::NoPiece(from) };
        match (self.commander(from), piece) {
            (Some(commander), _) if commander == army => {}
            (Some(commander), _) => return IllegalAction::OutOfTurn { square: from, commander, turn: army },
            (None, Piece::Soldier(..)) => return IllegalAction::Ruin(from),
            (None, Piece::Destroyer(_)) => return IllegalAction::IdleDestroyer(from),
            (None, Piece::Cthulhu) => return IllegalAction::MovesCthulhu,
        }
        let is_king = piece == Piece::Soldier(army, Kind::King);
        let castles_by = |step: i8| is_king && from.step(3 * step) == to;
        if self.reach_with_en_passant(army, from).contains(to)
            || [army.right(), -army.right()]
                .into_iter()
                .any(|step| castles_by(step) && self.is_clear_to_castle(army, step))
        {
            let promotion = self.promotes(from, to).then_some(Kind::Queen);
            let attacker = self.with_pieces_moved(army, from, to, None).checkers(army).first();
            return match (self.house_objection(army, from, to, promotion), attacker) {
                (Some(IllegalAction::ChecksInTruce(_)) | None, Some(attacker)) => {
                    IllegalAction::LeavesCheck { army, attacker }
                }
                (Some(objection), _) => objection,
                (None, None) => IllegalAction::CastlesThroughCheck,
            };
        }
        let is_at_home = Self::four_players().king(army) == Some(from);
        let along_home_row = [army.right(), -army.right()]
            .into_iter()
            .find(|&step| is_king && is_at_home && [2, 4, 5].into_iter().any(|far| from.step(far * step) == to));
        match self.piece_at(to) {
            _ if castles_by(army.right()) || castles_by(-army.right()) => IllegalAction::CannotCastle,
            _ if let Some(step) = along_home_row => IllegalAction::CastlingDistance(from.step(3 * step)),
            Some(Piece::Soldier(owner, _)) if owner == army => IllegalAction::OwnPiece(to),
            Some(Piece::Destroyer(_) | Piece::Cthulhu) => IllegalAction::Uncapturable(to),
            _ if to.is_pillar() => IllegalAction::Pillar(to),
            _ if let Some(pillar) = pillar_in_the_way(piece, from, to) => IllegalAction::PastPillar(pillar),
            _ => IllegalAction::OutOfReach { piece, from, to },
        }
    }
}

/// A pillar on the line along which a sliding piece would have gone.
fn pillar_in_the_way(piece: Piece, from: Square, to: Square) -> Option<Square> {
    let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
    let is_its_line = match piece {
        Piece::Soldier(_, Kind::Rook) | Piece::Destroyer(_) => files.min(ranks) == 0,
        Piece::Soldier(_, Kind::Bishop) => files == ranks,
        Piece::Soldier(_, Kind::Queen) => files.min(ranks) == 0 || files == ranks,
        _ => false,
    };
    is_its_line.then(|| between(from, to).into_iter().find(|square| square.is_pillar()))?
}
