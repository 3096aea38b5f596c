//! The rules crate's errors as messages. Its enums may grow, and the lint then names the variant that has no arm.
#![deny(clippy::wildcard_enum_match_arm)]

use rlyeh_rules::{
    HouseRules, IllegalAction, Kind, ParseActionError, ParseHouseRulesError, ParsePositionError, ParseSquareError,
    Piece, SetupError,
};

use crate::message;
use crate::message::Message;

fn unworded(why: impl ToString) -> Message {
    message!("refused.other", cause = why.to_string())
}

fn ruled(number: u8, why: Message) -> Message {
    message!("illegal.ruling", why = why, number = number)
}

fn reach(piece: Piece) -> Message {
    let Piece::Soldier(_, kind) = piece else { return message!("reach.destroyer") };
    match kind {
        Kind::King => message!("reach.king"),
        Kind::Queen => message!("reach.queen"),
        Kind::Rook => message!("reach.rook"),
        Kind::Bishop => message!("reach.bishop"),
        Kind::Knight => message!("reach.knight"),
        Kind::Pawn => message!("reach.pawn"),
        Kind::Mage => message!("reach.mage"),
        Kind::Sectarian => message!("reach.sectarian"),
        Kind::Castigator => message!("reach.castigator"),
    }
}

impl Message {
    /// The reason alone, for a sentence that has named the squares already.
    pub fn brief(why: IllegalAction) -> Self {
        if let IllegalAction::OutOfReach { piece, .. } = why { reach(piece) } else { why.into() }
    }
}

impl From<IllegalAction> for Message {
    fn from(why: IllegalAction) -> Self {
        use IllegalAction::*;
        match why {
            GameOver => message!("illegal.game-over"),
            NotLiving(army) => message!("illegal.not-living", army = army),
            CthulhusTurn => message!("illegal.cthulhus-turn"),
            NotCthulhusTurn(army) => message!("illegal.not-cthulhus-turn", army = army),
            OutOfDiceRange(square) => message!("illegal.out-of-dice-range", square = square),
            NoPiece(square) => message!("illegal.no-piece", square = square),
            OutOfTurn { square, commander, turn } => {
                message!("illegal.out-of-turn", square = square, commander = commander, turn = turn)
            }
            Ruin(square) => ruled(11, message!("illegal.ruin", square = square)),
            IdleDestroyer(square) => message!("illegal.idle-destroyer", square = square),
            MovesCthulhu => message!("illegal.moves-cthulhu"),
            Pillar(square) => message!("illegal.pillar", square = square),
            OwnPiece(square) => message!("illegal.own-piece", square = square),
            Uncapturable(square) => message!("illegal.uncapturable", square = square),
            OutOfReach { piece, from, to } => {
                message!("illegal.out-of-reach", from = from, to = to, how = reach(piece))
            }
            CannotCastle => ruled(6, message!("illegal.cannot-castle")),
            CastlesThroughCheck => ruled(6, message!("illegal.castles-through-check")),
            CastlingDistance(square) => ruled(6, message!("illegal.castling-distance", square = square)),
            PastPillar(square) => ruled(2, message!("illegal.past-pillar", square = square)),
            LeavesCheck { army, attacker } => message!("illegal.leaves-check", army = army, attacker = attacker),
            PromotionMissing(square) => message!("illegal.promotion-missing", square = square),
            NoPromotion => message!("illegal.no-promotion"),
            CapturesPartner => message!("illegal.captures-partner"),
            CapturesInTruce => message!("illegal.captures-in-truce"),
            ChecksInTruce(army) => message!("illegal.checks-in-truce", army = army),
            _ => unworded(why),
        }
    }
}

impl From<SetupError> for Message {
    fn from(why: SetupError) -> Self {
        use SetupError::*;
        match why {
            NoCthulhu => message!("setup.no-cthulhu"),
            Duplicate(piece) => message!("setup.duplicate", piece = piece.to_string()),
            NoKing(army) => message!("setup.no-king", army = army),
            OnPillar(square) => message!("illegal.pillar", square = square),
            TooFewArmies => message!("setup.too-few-armies"),
            FallenToMove(army) => message!("setup.fallen-to-move", army = army),
            NotUnmoved(square) => message!("setup.not-unmoved", square = square),
            NotSkipped(army, square) => message!("setup.not-skipped", army = army, square = square),
            RoundZero => message!("setup.round-zero"),
            TeamsNeedFour => message!("setup.teams-need-four"),
            _ => unworded(why),
        }
    }
}

impl From<ParsePositionError> for Message {
    fn from(why: ParsePositionError) -> Self {
        use ParsePositionError::*;
        match why {
            FieldCount(count) => message!("syntax.field-count", count = count),
            RankCount(count) => message!("syntax.rank-count", count = count),
            RankWidth(rank) => message!("syntax.rank-width", rank = rank),
            Item { rank, item } => message!("syntax.item", rank = rank, item = item),
            InCorner(rank) => message!("syntax.in-corner", rank = rank),
            Turn => message!("syntax.turn"),
            Living => message!("syntax.living"),
            Unmoved => message!("syntax.unmoved"),
            EnPassant => message!("syntax.en-passant"),
            QuietCount => message!("syntax.quiet-count"),
            Round => message!("syntax.round"),
            Unplayable(why) => why.into(),
            HouseRules(why) => message!("syntax.house-rules", why = Self::from(why)),
            _ => unworded(why),
        }
    }
}

impl From<ParseHouseRulesError> for Message {
    fn from(why: ParseHouseRulesError) -> Self {
        use ParseHouseRulesError::*;
        match why {
            Unknown(number) => {
                message!("syntax.unknown-rule", number = number, names = HouseRules::usage().to_string())
            }
            Repeated(name) => message!("syntax.repeated-rule", name = name),
            RoundLimit => message!("syntax.round-limit"),
            _ => unworded(why),
        }
    }
}

impl From<ParseActionError> for Message {
    fn from(why: ParseActionError) -> Self {
        use ParseActionError::*;
        match why {
            Square(why) => message!("syntax.action", square = Self::from(why)),
            Promotion => message!("syntax.promotion"),
            Army => message!("syntax.army"),
            _ => unworded(why),
        }
    }
}

impl From<ParseSquareError> for Message {
    fn from(_: ParseSquareError) -> Self {
        message!("syntax.square")
    }
}

#[cfg(test)]
mod tests {
    use rlyeh_rules::{Action, Position, Square};

    use super::*;
    use crate::Language;

    fn check(why: impl ToString + Copy + Into<Message>) {
        let (english, spanish) = (why.to_string(), why.into().say(Language::Spanish));
        assert_eq!(why.into().to_string(), english);
        assert!(spanish != english && !spanish.contains('{'), "{spanish}");
    }

    #[test]
    fn the_english_is_that_of_the_rules_crate() {
        let start = Position::four_players();
        let moves =
            Square::all().flat_map(|from| Square::all().map(move |to| Action::Move { from, to, promotion: None }));
        moves.chain([Action::Landing(Square::CENTRE)]).filter_map(|action| start.check(action).err()).for_each(check);
        let text = format!("{start} truce,rounds=9");
        for (at, wrong) in (0..text.len()).flat_map(|at| ["", "0", "w", " ", "@,"].map(|wrong| (at, wrong))) {
            format!("{}{wrong}{}", &text[..at], &text[at + 1..]).parse::<Position>().err().into_iter().for_each(check);
        }
        ["z", "h2h4x", "resign-x"].into_iter().for_each(|text| check(text.parse::<Action>().unwrap_err()));
    }
}
