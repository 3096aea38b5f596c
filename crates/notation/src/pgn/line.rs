//! Builds one line of play, the game's own or a variation, checking each move as it comes.

use rlyeh_game::{MAX_MARKS, MAX_VARIATION_DEPTH, Ply};
use rlyeh_rules::{Action, Position, Square, Turn};
use rlyeh_wording::{Message, message};

use super::numbering::Numbering;
use super::tokens::{Token, Tokens};
use super::{comment, marks, prose};
use crate::error::{at_line, at_move, excerpt};
use crate::letters::Letters;
use crate::moves::resolve;

pub struct Line<'a> {
    plies: Vec<Ply>,
    /// What was said before the first ply.
    preface: String,
    before_last: Position,
    position: Position,
    letters: Letters,
    depth: usize,
    /// The first half of a move typed with a space in it, such as `h2 h4` or `@ h8`, and its line.
    half_move: Option<(usize, &'a str)>,
    /// Whose the next action is said to be.
    seat: Option<Turn>,
    numbering: Numbering,
}

impl<'a> Line<'a> {
    pub fn new() -> Self {
        let (position, letters) = (Position::four_players(), Letters::English);
        Self {
            plies: Vec::new(),
            preface: String::new(),
            before_last: position,
            position,
            letters,
            depth: 0,
            half_move: None,
            seat: None,
            numbering: Numbering::default(),
        }
    }

    /// Only before the first ply.
    pub fn begin_at(&mut self, start: Position, letters: Letters) {
        (self.position, self.letters) = (start, letters);
    }

    pub fn has_plies(&self) -> bool {
        !self.plies.is_empty()
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn take(&mut self, line: usize, token: Token<'a>) -> Result<(), Message> {
        match token {
            Token::Comment(raw) => self.comment(line, raw)?,
            Token::Variation(raw) => self.variation(raw),
            Token::Word(word) => self.word(line, word)?,
            Token::Remark { text, is_doubtful } => self.remark(line, text, is_doubtful)?,
            // A variation's place is plain without them.
            Token::Round(_) if self.depth > 0 => {}
            Token::Round(number) => self.numbering.note(line, number),
            Token::Seat(seat) => self.seat = Some(seat),
            Token::Tag(..) | Token::Position(_) | Token::End(_) => {
                return Err(at_line(line, message!("pgn.in-variation")));
            }
        }
        Ok(())
    }

    /// The preface and the plies.
    pub fn finish(mut self) -> Result<(String, Vec<Ply>), Message> {
        if let Some((line, word)) = self.half_move {
            self.play(line, word)?;
        }
        Ok((self.preface, self.plies))
    }

    fn word(&mut self, line: usize, word: &'a str) -> Result<(), Message> {
        let (word, marks) = marks::split(word);
        if !word.is_empty() {
            match self.half_move.take() {
                Some((line, first)) => self.play(line, &format!("{first}{word}"))?,
                None if self.is_half_move(word) => self.half_move = Some((line, word)),
                None => self.play(line, word)?,
            }
        }
        if let Some(ply) = self.plies.last_mut() {
            ply.marks.extend(marks);
            if ply.marks.len() > MAX_MARKS {
                return Err(at_line(line, message!("stored.marks", most = MAX_MARKS)));
            }
        }
        Ok(())
    }

    /// No move ends on the mover's own piece, so a word that names one goes on in the next word.
    fn is_half_move(&self, word: &str) -> bool {
        let Turn::Army(army) = self.position.turn() else { return word == "@" };
        let word = word.trim_end_matches(['-', 'x']).to_ascii_lowercase();
        let mut after_letter = word.chars();
        let square =
            word.parse().ok().or_else(|| after_letter.next().and(after_letter.as_str().parse::<Square>().ok()));
        square.is_some_and(|square| self.position.commander(square) == Some(army))
    }

    fn play(&mut self, line: usize, word: &str) -> Result<(), Message> {
        self.numbering.check(self.position.round())?;
        let seat = self.seat.take();
        let action = self.action(seat, word).map_err(|reason| at_move(line, self.position.round(), word, reason))?;
        (self.before_last, self.position) = (self.position, self.position.play_unchecked(action));
        self.plies.push(Ply::new(action));
        Ok(())
    }

    /// Under a seat's name, Cthulhu needs no `@`, and a resignation no army.
    fn action(&self, seat: Option<Turn>, word: &str) -> Result<Action, Message> {
        let resigns = ["resigns", "resign", "abandona"].iter().any(|it| word.eq_ignore_ascii_case(it));
        let word = match seat {
            Some(Turn::Cthulhu) if word.trim_start_matches('x').to_lowercase().parse::<Square>().is_ok() => {
                &format!("@{word}")
            }
            Some(Turn::Army(army)) if resigns => &Action::Resign(army).to_string(),
            _ => word,
        };
        match (resolve(&self.position, word, self.letters)?, seat, self.position.turn()) {
            (Action::Move { .. }, Some(seat), Turn::Army(army)) if seat != Turn::Army(army) => {
                Err(message!("sheet.other-seat", army = army))
            }
            (action, ..) => Ok(action),
        }
    }

    fn remark(&mut self, line: usize, text: &str, is_doubtful: bool) -> Result<(), Message> {
        let is_legal = |word: &&str| resolve(&self.position, word, self.letters).is_ok();
        let suspects = if prose::is_mostly_moves(text) { usize::MAX } else { 1 };
        if let Some(word) = prose::words(text).into_iter().take(suspects).find(|word| is_doubtful && is_legal(word)) {
            return Err(at_line(line, message!("sheet.move-or-remark", text = excerpt(word))));
        }
        self.say(text);
        Ok(())
    }

    fn say(&mut self, raw: &str) {
        match self.plies.last_mut() {
            Some(ply) => ply.go_on_saying(|said| comment::append(said, raw)),
            None => comment::append(&mut self.preface, raw),
        }
    }

    fn comment(&mut self, line: usize, raw: &str) -> Result<(), Message> {
        let Some(ply) = self.plies.last_mut() else {
            comment::append(&mut self.preface, raw);
            return Ok(());
        };
        let round = self.position.round() - u32::from(matches!(ply.action, Action::Landing(_)));
        comment::annotate(ply, raw).map_err(|reason| at_move(line, round, &ply.action.to_string(), reason))
    }

    /// Words in brackets that are no legal line in place of the last ply are somebody's remark, and are kept as one.
    fn variation(&mut self, raw: &'a str) {
        let variation = self.read_variation(raw);
        match (self.plies.last_mut(), variation) {
            (Some(ply), Some(variation)) => ply.variations.push(variation),
            _ => self.say(&format!("({raw})")),
        }
    }

    fn read_variation(&self, raw: &'a str) -> Option<Vec<Ply>> {
        let (letters, depth) = (self.letters, Some(self.depth + 1).filter(|&depth| depth <= MAX_VARIATION_DEPTH)?);
        let (mut tokens, mut variation) =
            (Tokens::inside_brackets(raw), Self { position: self.before_last, letters, depth, ..Self::new() });
        while let Some((line, token)) = tokens.next().ok()? {
            variation.take(line, token).ok()?;
        }
        let (preface, mut plies) = variation.finish().ok()?;
        plies.shrink_to_fit();
        plies.first_mut()?.frame(|framing| framing.preface = preface);
        Some(plies)
    }
}
