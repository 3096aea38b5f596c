//! Splits PGN into tokens.

use rlyeh_rules::Position;
use rlyeh_wording::{Message, message};

use super::marks;
use super::start::names_a_house_rule;
use crate::error::{at_line, excerpt};
use crate::letters::Letters;
use crate::moves::{ends_in_a_square, looks_like_a_move, resolve};
use crate::text::wrapped_position;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// No position has more words than this, however it was wrapped.
const MAX_POSITION_WORDS: usize = 40;
/// How many bytes decide whether a line is a title.
const LOOK_AHEAD: usize = 400;

pub enum Token<'a> {
    /// A name and its value, still escaped.
    Tag(&'a str, &'a str),
    Position(Box<Position>),
    /// Still escaped.
    Comment(&'a str),
    /// What stands between its brackets.
    Variation(&'a str),
    Round(&'a str),
    Word(&'a str),
    End,
}

pub struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// Skips titles, greetings and signatures up to the next line that opens a game, and tells whether there is one.
    pub fn find_game(&mut self) -> bool {
        loop {
            self.skip_while(char::is_whitespace);
            if self.rest.is_empty() || opens_game(self.rest) {
                return !self.rest.is_empty();
            }
            self.skip_while(|letter| letter != '\n');
        }
    }

    /// The next token and the line on which it starts.
    pub fn next(&mut self) -> Result<Option<(usize, Token<'a>)>, Message> {
        loop {
            self.skip_while(|letter| letter.is_whitespace() || matches!(letter, ',' | '.' | '…' | '|'));
            let line = self.line;
            let Some(first) = self.rest.chars().next() else { return Ok(None) };
            let token = match first {
                '[' => self.tag().map(Some),
                '{' => self.comment().map(Some),
                '(' => self.variation().map(Some),
                ';' | '%' | '#' => {
                    self.skip_while(|letter| letter != '\n');
                    Ok(None)
                }
                _ if after_position_keyword(self.rest).is_some() => self.position().map(Some),
                _ => Ok(self.word()),
            };
            if let Some(token) = token.map_err(|why| at_line(line, why))? {
                return Ok(Some((line, token)));
            }
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        taken
    }

    fn skip_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|letter| !test(letter)).unwrap_or(self.rest.len()))
    }

    fn tag(&mut self) -> Result<Token<'a>, Message> {
        let (name, rest) = tag_opening(self.rest).ok_or_else(|| message!("pgn.tag"))?;
        // Only a quote before the bracket ends the value, so one that a person forgot to escape does no harm.
        let closing = unescaped(rest)
            .filter(|(_, letter)| QUOTES.contains(letter))
            .find_map(|(at, quote)| Some((&rest[..at], rest[at + quote.len_utf8()..].trim_start().strip_prefix(']')?)));
        let swallows_a_tag = |value: &str| value.lines().skip(1).any(|line| tag_opening(line).is_some());
        let (value, after) = closing
            .filter(|(value, _)| !swallows_a_tag(value))
            .ok_or_else(|| message!("pgn.open-tag", name = excerpt(name)))?;
        self.take(self.rest.len() - after.len());
        Ok(Token::Tag(name, value))
    }

    fn comment(&mut self) -> Result<Token<'a>, Message> {
        let (end, _) =
            unescaped(self.rest).find(|&(_, letter)| letter == '}').ok_or_else(|| message!("pgn.open-comment"))?;
        Ok(Token::Comment(&self.take(end + 1)[1..end]))
    }

    fn variation(&mut self) -> Result<Token<'a>, Message> {
        let (text, mut depth) = (self.rest, 0);
        loop {
            self.skip_while(|letter| !matches!(letter, '(' | ')' | '{'));
            match self.rest.chars().next().ok_or_else(|| message!("pgn.open-variation"))? {
                '{' => drop(self.comment()?),
                _ => depth += if self.take(1) == "(" { 1 } else { -1 },
            }
            if depth == 0 {
                return Ok(Token::Variation(&text[1..text.len() - self.rest.len() - 1]));
            }
        }
    }

    fn position(&mut self) -> Result<Token<'a>, Message> {
        self.take("position".len());
        let text = self.rest;
        for _ in 0..MAX_POSITION_WORDS {
            self.skip_while(char::is_whitespace);
            self.skip_while(|letter| !letter.is_whitespace());
            if wrapped_position(&text[..text.len() - self.rest.len()]).is_ok() {
                // Seven fields are a position too, but house rules may follow them.
                while names_a_house_rule(self.rest.split_whitespace().next().unwrap_or_default())
                    && !self.rest.trim_start().starts_with(['{', '[', '(', ';', '#', '%'])
                {
                    self.skip_while(char::is_whitespace);
                    self.skip_while(|letter| !letter.is_whitespace());
                }
                let position = wrapped_position(&text[..text.len() - self.rest.len()]);
                return position.map(|position| Token::Position(position.into())).map_err(Message::from);
            }
        }
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        wrapped_position(first_line).map(|position| Token::Position(position.into())).map_err(Message::from)
    }

    /// `None` for a word that says nothing, such as a dash.
    fn word(&mut self) -> Option<Token<'a>> {
        if let Some((number, _)) = round_number(self.rest) {
            self.take(number.len() + 1);
            return Some(Token::Round(number));
        }
        if let Some(mark) = ["e.p.", "E.P."].into_iter().find(|mark| self.rest.starts_with(mark)) {
            self.take(mark.len());
            return None;
        }
        let length = first_word(self.rest).len();
        let promotes_in_brackets = matches!(self.rest.as_bytes()[length..], [b'(', b'A'..=b'z', b')', ..]);
        let word = self.take(length + if promotes_in_brackets { 3 } else { 0 });
        match word.replace(['–', '—', '−', '‑'], "-").as_str() {
            "*" | "```" | "1-0" | "0-1" | "1/2-1/2" | "½-½" => Some(Token::End),
            // A mail's signature.
            "--" if self.rest.starts_with('\n') || self.rest.starts_with(" \n") => Some(Token::End),
            "ep" => None,
            _ if marks::split(word).0.is_empty() => Some(Token::Word(word)),
            plain if plain.starts_with('$') || plain.chars().all(|letter| "-xX×+!?=_•".contains(letter)) => None,
            plain if plain.bytes().all(|byte| byte.is_ascii_digit()) && plain != "00" && plain != "000" => {
                Some(Token::Round(word))
            }
            _ => Some(Token::Word(word)),
        }
    }
}

/// The characters that no backslash protects, with their offsets.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut escaped = false;
    text.char_indices().filter(move |&(_, letter)| {
        let protected = escaped;
        escaped = !protected && letter == '\\';
        !protected
    })
}

/// The name in `[Name "`, and what follows the quote.
fn tag_opening(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter))?);
    Some((name, rest.trim_start().strip_prefix(QUOTES)?)).filter(|_| !name.is_empty())
}

/// The number in `12.`, `12)` or `12:`, and what follows.
fn round_number(text: &str) -> Option<(&str, &str)> {
    let (number, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    Some((number, rest.strip_prefix(['.', ')', ':'])?)).filter(|_| !number.is_empty())
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| letter.is_whitespace() || ",.…|;[{(".contains(letter)).next().unwrap_or_default()
}

fn after_position_keyword(text: &str) -> Option<&str> {
    let (keyword, rest) = text.split_at_checked("position".len())?;
    (keyword.eq_ignore_ascii_case("position") && rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
}

fn opens_game(text: &str) -> bool {
    // A bounded look keeps the time in step with the file's size.
    let text = &text[..text.floor_char_boundary(LOOK_AHEAD)];
    if let Some(board) = after_position_keyword(text) {
        return board.split_whitespace().next().is_some_and(|word| word.contains([',', '/']));
    }
    if tag_opening(text).is_some() || text.starts_with('{') {
        return true;
    }
    let numbered = round_number(text).map(|(_, rest)| rest).or(text.strip_prefix("1 "));
    let moves = numbered.map_or(text, |rest| rest.trim_start_matches(['.', ' ', '\t', '\n']));
    let words: Vec<&str> = moves
        .lines()
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .map(|word| marks::split(first_word(word)).0)
        .collect();
    let count = words.iter().filter(|word| looks_like_a_move(word)).count();
    let is_above_tags = || text.lines().skip(1).any(|line| tag_opening(line).is_some());
    match words[..] {
        [] => false,
        [word] if word.eq_ignore_ascii_case("draw") => true,
        _ if text.starts_with(['#', ';', '%']) => false,
        // A first move with a typing error must be reported, not skipped with its line.
        _ if numbered.is_some() => count > 0 || words.iter().any(|word| ends_in_a_square(word)),
        _ if count == 0 => false,
        [first, ..] if is_above_tags() => {
            looks_like_a_move(first) && resolve(&Position::four_players(), first, Letters::English).is_ok()
        }
        [first, ..] => looks_like_a_move(first) || 2 * count > words.len(),
    }
}
