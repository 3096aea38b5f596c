//! Splits PGN into tokens.

use rlyeh_rules::{Position, Turn};
use rlyeh_wording::{Message, message};

use super::prose::{self, QUOTES, after_position_keyword, first_line, glance, is_separator, tag_opening};
use super::start::names_a_house_rule;
use super::{labels, marks};
use crate::error::{at_line, excerpt};
use crate::text::wrapped_position;

/// No position has more words than this, however it was wrapped.
const MAX_POSITION_WORDS: usize = 40;
/// Markdown puts these around a word.
const EMPHASIS: [char; 3] = ['*', '_', '`'];

pub enum Token<'a> {
    /// A name and its value, still escaped.
    Tag(&'a str, &'a str),
    Position(Box<Position>),
    /// Still escaped.
    Comment(&'a str),
    /// The words after a `;`, `#` or `%`.
    Remark {
        text: &'a str,
        /// Whether a move at its start may have been meant as played.
        is_doubtful: bool,
    },
    /// What stands between its brackets.
    Variation(&'a str),
    Round(u32),
    /// Whose the next word is.
    Seat(Turn),
    Word(&'a str),
    /// With the result, if one is given.
    End(Option<String>),
}

pub struct Tokens<'a> {
    rest: &'a str,
    line: usize,
    /// The line of the last token or sign.
    last_line: usize,
    has_star_bullets: bool,
    /// rlyeh wrote the file, so a comment that is on one line is whole.
    is_ours: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, last_line: 0, has_star_bullets: false, is_ours: false }
    }

    /// For the text of a variation, whose comments have been checked.
    pub fn inside_brackets(text: &'a str) -> Self {
        Self { last_line: 1, is_ours: true, ..Self::new(text) }
    }

    /// Skips titles, greetings and signatures up to the next line that opens a game, if there is one. Gives the tags
    /// that lines such as `Rules: teams` stand for, each with its line.
    pub fn find_game(&mut self) -> Option<Vec<(usize, Token<'a>)>> {
        let mut tags = Vec::new();
        loop {
            self.skip_while(char::is_whitespace);
            if self.rest.is_empty() || prose::opens_game(self.rest) {
                return (!self.rest.is_empty()).then_some(tags);
            }
            let (line, title) = (self.line, self.skip_while(|letter| letter != '\n'));
            tags.extend(labels::tag_line(title).map(|(name, value)| (line, Token::Tag(name, value))));
        }
    }

    /// The next token and the line on which it starts.
    pub fn next(&mut self) -> Result<Option<(usize, Token<'a>)>, Message> {
        loop {
            self.skip_while(is_separator);
            let line = self.line;
            let opens_line = std::mem::replace(&mut self.last_line, line) != line;
            let Some(first) = self.rest.chars().next() else { return Ok(None) };
            let token = match first {
                '[' => self.tag().map(Some),
                '{' => self.comment().map(Some),
                _ if let Some(label) = self.label(opens_line) => Ok(Some(label)),
                '(' => self.variation().map(Some),
                ';' | '%' | '#' => Ok(self.remark(opens_line)),
                '*' | '_' | '`' => Ok(self.star(opens_line)),
                _ if after_position_keyword(self.rest).is_some() => self.position().map(Some),
                _ => Ok(self.word()),
            };
            self.last_line = self.line;
            if let Some(token) = token.map_err(|why| at_line(line, why))? {
                return Ok(Some((line, token)));
            }
        }
    }

    fn skip_to(&mut self, rest: &str) {
        self.take(self.rest.len() - rest.len());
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
        self.skip_to(after);
        self.is_ours |= name == "RlyehPgn";
        Ok(Token::Tag(name, value))
    }

    fn comment(&mut self) -> Result<Token<'a>, Message> {
        let (end, _) =
            unescaped(self.rest).find(|&(_, letter)| letter == '}').ok_or_else(|| message!("pgn.open-comment"))?;
        let text = &self.rest[1..end];
        // One that is left open ends where the next one does, and would swallow the moves between them.
        if let Some((swallowed, _)) = text.rsplit_once('{').filter(|(_, last)| !last.contains('}'))
            && (swallowed.contains('\n') || !self.is_ours)
            && prose::count_moves(&swallowed.split(|it| is_separator(it) || it == ';').collect::<Vec<_>>()) > 0
        {
            return Err(message!("pgn.open-comment"));
        }
        self.take(end + 1);
        Ok(Token::Comment(text))
    }

    /// A round's number, a seat's name or a result.
    fn label(&mut self, opens_line: bool) -> Option<Token<'a>> {
        let text = self.rest;
        let bracketed = || text.strip_prefix('(').filter(|_| opens_line).filter(|it| it.starts_with(char::is_numeric));
        let in_brackets = || {
            bracketed()
                .and_then(labels::round_number)
                .filter(|(_, rest)| text[..text.len() - rest.len()].ends_with(')'))
        };
        let (token, rest) = if let Some((result, rest)) = labels::result(text) {
            (Token::End(Some(result)), rest)
        } else if let Some((number, rest)) = labels::round_number(text).or_else(in_brackets) {
            (Token::Round(number), rest)
        } else if let Some((seat, rest)) = labels::seat_label(text) {
            (Token::Seat(seat), rest)
        } else if text.starts_with(['R', 'r'])
            && let line = first_line(glance(text))
            && let Some(("Result", result)) = labels::tag_line(line)
        {
            (Token::End(Some(result.to_owned())), &text[line.len()..])
        } else {
            return None;
        };
        self.skip_to(rest);
        Some(token)
    }

    /// A `;` may part two moves, and a `#` may mark a mate or a heading. Before other words, they open a remark.
    fn remark(&mut self, opens_line: bool) -> Option<Token<'a>> {
        let sign = self.take(1);
        let signs = if sign == "#" { self.skip_while(|letter| letter == '#').len() } else { 0 };
        let first_part = glance(self.rest).split([';', '#', '%', '\n']).next().unwrap_or_default();
        let is_heading = sign == "#" && labels::round_number(prose::undressed(first_part)).is_some();
        let is_empty_cell = sign == ";" && self.rest[first_part.len()..].starts_with(';');
        if (!opens_line || is_heading || is_empty_cell) && !prose::is_remark(first_part) {
            return None;
        }
        let text = self.skip_while(|letter| letter != '\n' && (letter != ';' || opens_line));
        // A line that is put out of use, as in a script, holds one action.
        let is_doubtful = !opens_line || signs > 0 || prose::count_moves(&prose::words(text)) > 1;
        Some(Token::Remark { text, is_doubtful })
    }

    /// A `*` ends the game, as the end of a Markdown fence does, unless it is a bullet or emphasis.
    fn star(&mut self, opens_line: bool) -> Option<Token<'a>> {
        let signs = self.skip_while(|letter| EMPHASIS.contains(&letter));
        let line = first_line(glance(self.rest));
        let is_bullet = opens_line
            && !line.trim().is_empty()
            && (self.has_star_bullets || tag_opening(line).is_none() && prose::opens_moves(self.rest));
        self.has_star_bullets |= is_bullet;
        let is_emphasis = line.starts_with(|letter: char| letter.is_alphanumeric() || letter == '@');
        (signs == "```" || signs == "*" && !is_bullet && !is_emphasis).then_some(Token::End(None))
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
        if let Some(mark) = ["e.p.", "E.P."].into_iter().find(|mark| self.rest.starts_with(mark)) {
            self.take(mark.len());
            return None;
        }
        let length = self.rest.find(|it| is_separator(it) || ";[{(".contains(it)).unwrap_or(self.rest.len());
        let promotes_in_brackets = matches!(self.rest.as_bytes()[length..], [b'(', b'A'..=b'z', b')', ..]);
        let word = self.take(length + if promotes_in_brackets { 3 } else { 0 }).trim_end_matches(EMPHASIS);
        match word.replace(['–', '—', '−', '‑'], "-").as_str() {
            // A mail's signature.
            "--" if self.rest.starts_with('\n') || self.rest.starts_with(" \n") => Some(Token::End(None)),
            "ep" => None,
            // The line under a heading.
            rule if rule.starts_with("===") => None,
            _ if marks::split(word).0.is_empty() => Some(Token::Word(word)),
            plain if plain.starts_with('$') || plain.chars().all(|letter| "-xX×+!?=:".contains(letter)) => None,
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
