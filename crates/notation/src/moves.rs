//! Finds the legal action that a person meant.

use rlyeh_game::{Wing, castling_square, letter_of, readable};
use rlyeh_rules::{Action, Army, Kind, Position, Square, Turn};
use rlyeh_wording::{Argument, Message, message};

use crate::letters::{Letters, figurine};

const LONGEST_MOVE: usize = 24;

/// Whether a word is a move or a mistyped one, and so must not be skipped as part of a title.
pub fn looks_like_a_move(word: &str) -> bool {
    let text = tidy(word).to_ascii_lowercase();
    let starts_with_a_square =
        matches!(text.as_bytes(), [b'a'..=b'o', b'1'..=b'9', ..] | [b'a'..=b's' | b'@', b'a'..=b'o', b'1'..=b'9', ..]);
    let is_written = [Letters::English, Letters::Spanish].iter().any(|&letters| Written::parse(&text, letters).is_ok());
    starts_with_a_square || is_written || wing(&text).is_some() || giving_up(&text).is_some()
}

/// Whether a word is short and ends as a move does, whatever alphabet it begins in.
pub fn ends_in_a_square(word: &str) -> bool {
    let text = tidy(word);
    let starts = text.char_indices().map(|(at, _)| at).take(6);
    starts.into_iter().any(|at| text[at..].parse::<Square>().is_ok())
}

/// The legal action that `word` names, or the reason why there is not exactly one.
pub fn resolve(position: &Position, word: &str, letters: Letters) -> Result<Action, Message> {
    let text = tidy(word);
    let lower = text.to_ascii_lowercase();
    let action = if lower == "draw" {
        Action::Draw
    } else if let Some(action) = giving_up(&lower) {
        action
    } else if let Some(square) = lower.strip_prefix('@') {
        Action::Landing(square.trim_start_matches('x').parse::<Square>()?)
    } else if let (Some(wing), Turn::Army(army)) = (wing(&lower), position.turn()) {
        castling(position, army, wing)?
    } else {
        return resolve_move(position, &text, letters);
    };
    legal(position, action)
}

/// A move in English letters may have been meant in Spanish ones, and then must not pass for a pawn's.
fn resolve_move(position: &Position, text: &str, letters: Letters) -> Result<Action, Message> {
    let as_piece = |letters| Written::parse(text, letters).ok()?.as_piece()?.resolve(position).ok();
    let in_spanish = || as_piece(Letters::Spanish).filter(|_| letters == Letters::English);
    let named = |action| named(position, action);
    let written = Written::parse(text, letters);
    let action = written.clone().and_then(|written| written.resolve(position));
    let action = action
        .map_err(|why| in_spanish().map_or(why, |action| message!("written.in-spanish", action = named(action))))?;
    let written = written?;
    if !written.may_name_a_piece() || as_piece(letters) == Some(action) {
        return Ok(action);
    }
    let pawn = named(action);
    match (as_piece(letters), in_spanish()) {
        (Some(other), _) => Err(ambiguous(position, action, [other])),
        (None, Some(other)) if other != action => {
            Err(message!("written.maybe-spanish", pawn = pawn, other = named(other)))
        }
        _ if written.repeats_its_file() && written.is_capital() => {
            Err(message!("written.maybe-pawn", square = written.to, pawn = pawn))
        }
        _ => Ok(action),
    }
}

fn named(position: &Position, action: Action) -> Argument {
    Argument::Move { r#move: readable(position, action) }
}

fn ambiguous(position: &Position, first: Action, others: impl IntoIterator<Item = Action>) -> Message {
    let or = |one, other| message!("written.or", one = one, other = named(position, other)).into();
    message!("written.ambiguous", choices = others.into_iter().fold(named(position, first), or))
}

fn legal(position: &Position, action: Action) -> Result<Action, Message> {
    position.check(action).map(|()| action).map_err(Message::from)
}

/// Drops the marks that carry no meaning here.
fn tidy(word: &str) -> String {
    let kept = word.chars().filter(|&letter| !"-–—−‑=/()+#!?\u{fe0e}\u{fe0f}".contains(letter)).take(LONGEST_MOVE);
    kept.map(|letter| if matches!(letter, '×' | ':') { 'x' } else { letter }).collect()
}

fn wing(text: &str) -> Option<Wing> {
    match text {
        "oo" | "00" => Some(Wing::Right),
        "ooo" | "000" => Some(Wing::Left),
        _ => None,
    }
}

fn castling(position: &Position, army: Army, wing: Wing) -> Result<Action, Message> {
    let to = castling_square(army, wing);
    let is_home = |from: &Square| from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank()) == 3;
    let from = position.king(army).filter(is_home).ok_or_else(|| message!("written.king-moved"))?;
    Ok(Action::Move { from, to, promotion: None })
}

fn giving_up(text: &str) -> Option<Action> {
    let army = |name: &str| {
        Army::ALL
            .into_iter()
            .find(|army| name.chars().eq([army.letter()]) || name.eq_ignore_ascii_case(&army.to_string()))
    };
    let resigns = text.strip_prefix("resign").and_then(army).map(Action::Resign);
    resigns.or_else(|| text.strip_prefix("flag").and_then(army).map(Action::Flag))
}

/// A move, split up but not yet matched with a piece.
#[derive(Clone, Copy)]
struct Written<'a> {
    /// The piece's sign, file and rank that stand before the target, as far as they were given.
    origin: &'a str,
    /// The English letter of the piece that the origin's first sign may name.
    piece: Option<char>,
    /// Whether that sign may be a file instead.
    may_be_file: bool,
    to: Square,
    promotion: Option<Kind>,
    /// Whether the writer tells capitals (pieces) from small letters (files).
    minds_case: bool,
}

/// One way to read an origin: `b` may be a bishop or a file.
#[derive(Clone, Copy)]
struct Origin {
    letter: Option<char>,
    file: Option<u8>,
    rank: Option<u8>,
}

impl<'a> Written<'a> {
    fn parse(text: &'a str, letters: Letters) -> Result<Self, Message> {
        let no_move = || message!("written.no-move");
        let piece = |sign| figurine(sign).or_else(|| letters.in_english(sign));
        let rank_end = text.rfind(|sign: char| sign.is_ascii_digit()).ok_or_else(no_move)?;
        let file_at = text[..rank_end].rfind(|sign: char| !sign.is_ascii_digit()).ok_or_else(no_move)?;
        let to = text[file_at..=rank_end].to_ascii_lowercase().parse::<Square>()?;
        let promotion = match text[rank_end + 1..].to_ascii_uppercase().chars().collect::<Vec<_>>()[..] {
            [] | ['E'] | ['E', 'P'] => None,
            // Coordinates end in an English letter whatever the language, and no pawn becomes a rey.
            [sign] => Some(
                Kind::from_letter(piece(sign).filter(|&letter| letter != 'K').unwrap_or(sign)).ok_or_else(no_move)?,
            ),
            _ => return Err(no_move()),
        };
        // Four-player PGN names the captured piece after the x.
        let (origin, captured) = text[..file_at].split_once(['x', 'X']).unwrap_or((&text[..file_at], ""));
        let minds_case = text.as_bytes()[file_at].is_ascii_lowercase();
        let written =
            Self { origin, piece: origin.chars().next().and_then(piece), may_be_file: true, to, promotion, minds_case };
        let names_a_victim = captured.chars().count() <= 1 && captured.chars().all(|sign| piece(sign).is_some());
        if names_a_victim && written.readings() != [None, None] { Ok(written) } else { Err(no_move()) }
    }

    fn as_piece(self) -> Option<Self> {
        self.readings()[0].map(|_| Self { may_be_file: false, ..self })
    }

    fn is_capital(&self) -> bool {
        self.origin.starts_with(|sign: char| sign.is_ascii_uppercase())
    }

    /// As in `dd4`, which nobody writes for a pawn.
    fn repeats_its_file(&self) -> bool {
        Origin::at(self.origin).is_some_and(|origin| origin.file == Some(self.to.file()) && origin.rank.is_none())
    }

    /// Whether the origin is one letter that is no plain way to give a pawn's file.
    fn may_name_a_piece(&self) -> bool {
        self.origin.len() == 1 && (self.is_capital() || self.repeats_its_file())
    }

    /// The origin read with its first sign as a piece, and read with no piece's sign.
    fn readings(&self) -> [Option<(Option<char>, &'a str)>; 2] {
        let after_sign = self.origin.get(self.origin.ceil_char_boundary(1)..).unwrap_or_default();
        let with_piece = self.piece.map(|letter| (Some(letter), after_sign));
        let without = self.may_be_file.then_some((None, self.origin));
        [with_piece, without].map(|reading| reading.filter(|&(_, place)| Origin::at(place).is_some()))
    }

    fn resolve(&self, position: &Position) -> Result<Action, Message> {
        let action = |from| Action::Move { from, to: self.to, promotion: self.promotion };
        let Turn::Army(army) = position.turn() else { return legal(position, action(self.to)) };
        let [with_piece, without] = self
            .readings()
            .map(|reading| reading.and_then(|(letter, place)| Some(Origin { letter, ..Origin::at(place)? })));
        let capital = self.is_capital();
        let as_sectarian = without.map(|origin| Origin { letter: Some(Kind::Sectarian.letter()), ..origin });
        // Each tier is tried only if the one before fits no legal move. Plain coordinates are never anything else.
        let tiers = match without.and_then(Origin::square) {
            Some(_) if capital && self.minds_case => [[with_piece, without], [None, None]],
            Some(_) => [[without, None], [None, None]],
            None if !self.minds_case => [[with_piece, without], [as_sectarian, None]],
            None if capital => [[with_piece, None], [without, as_sectarian]],
            None => [[without, None], [with_piece, as_sectarian]],
        };

        let mut candidates = Vec::new();
        for tier in tiers {
            let mut fitting: Vec<Square> =
                tier.iter().flatten().flat_map(|origin| origin.pieces(position, army)).collect();
            fitting.sort();
            fitting.dedup();
            let able: Vec<Square> =
                fitting.iter().copied().filter(|&from| position.targets(from).contains(self.to)).collect();
            match able[..] {
                [] => candidates.extend(fitting),
                [from] => return legal(position, action(from)),
                [first, ref others @ ..] => {
                    return Err(ambiguous(position, action(first), others.iter().copied().map(action)));
                }
            }
        }
        let named = with_piece.and_then(Origin::square).or(without.and_then(Origin::square));
        match (named, &candidates[..]) {
            (Some(from), _) | (None, &[from]) => {
                legal(position, action(from)).and_then(|_| Err(message!("written.wrong-letter", square = from)))
            }
            _ if position.is_in_check(army) => Err(message!("written.in-check", army = army, square = self.to)),
            _ => Err(message!("written.no-such-piece", army = army, square = self.to)),
        }
    }
}

impl Origin {
    /// From a file, a rank, both or neither.
    fn at(place: &str) -> Option<Self> {
        let file =
            place.bytes().next().map(|byte| byte.to_ascii_lowercase()).filter(|byte| matches!(byte, b'a'..=b'o'));
        let rank = match &place[usize::from(file.is_some())..] {
            "" => None,
            digits => Some(digits.parse::<u8>().ok().filter(|rank| (1..=Square::SIDE).contains(rank))? - 1),
        };
        Some(Self { letter: None, file: file.map(|file| file - b'a'), rank })
    }

    fn square(self) -> Option<Square> {
        Square::new(self.file?, self.rank?)
    }

    /// The army's pieces that fit. With no letter it is a pawn, unless the whole square is given.
    fn pieces(self, position: &Position, army: Army) -> impl Iterator<Item = Square> {
        let letter = self.letter.or(self.square().is_none().then_some(Kind::Pawn.letter()));
        self.square().map_or_else(|| position.occupied(), Into::into).into_iter().filter(move |&square| {
            position.commander(square) == Some(army)
                && self.file.is_none_or(|file| file == square.file())
                && self.rank.is_none_or(|rank| rank == square.rank())
                && (letter.is_none() || position.piece_at(square).and_then(letter_of) == letter)
        })
    }
}
