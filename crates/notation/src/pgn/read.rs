//! Builds games from tokens.

use rlyeh_game::{Details, Game};
use rlyeh_rules::{Army, Position};
use rlyeh_wording::{Message, message};

use super::line::Line;
use super::start::{Start, names_a_house_rule, seats};
use super::tokens::{Token, Tokens};
use crate::date::WrittenDate;
use crate::dialect::{NEWEST_VERSION, VARIANT};
use crate::error::{MAX_GAMES, MAX_TAGS, at_line, excerpt, unknown_version};
use crate::letters::Letters;
use crate::text::{unescape, wrapped_position};

pub fn read(text: &str) -> Result<Vec<Game>, Message> {
    let mut tokens = Tokens::new(text);
    let mut games = Vec::new();
    let mut tags = 0;
    while tokens.find_game() {
        let mut draft = Draft::new();
        while let Some((line, token)) = tokens.next()? {
            if matches!(token, Token::End) {
                break;
            }
            tags += usize::from(matches!(token, Token::Tag(..)));
            if tags > MAX_TAGS {
                return Err(message!("file.too-many-tags", most = MAX_TAGS));
            }
            if draft.is_ended_by(&token) {
                let next = draft.next(&token);
                std::mem::replace(&mut draft, next).finish(&mut games)?;
            }
            draft.take(line, token)?;
        }
        draft.finish(&mut games)?;
    }
    match games[..] {
        [] if text.trim().is_empty() => Ok(vec![Game::new(Position::four_players())]),
        [] => Err(message!("file.no-game")),
        _ => Ok(games),
    }
}

struct Draft<'a> {
    details: Details,
    start: Start,
    letters: Letters,
    main_line: Line<'a>,
    /// Whether there is more to it than comments.
    has_content: bool,
}

impl<'a> Draft<'a> {
    fn new() -> Self {
        let (details, start, letters) = Default::default();
        Self { details, start, letters, main_line: Line::new(), has_content: false }
    }

    /// The game that `token` opens. One with no tags of its own goes on in the same letters.
    fn next(&self, token: &Token) -> Self {
        let mut next = Self::new();
        if !matches!(token, Token::Tag(..)) {
            next.letters = self.letters;
            next.main_line.begin_at(Position::four_players(), self.letters);
        }
        next
    }

    /// Whether the token opens the next game, although this one has no end mark.
    fn is_ended_by(&self, token: &Token) -> bool {
        let (has_moves, position) = (self.main_line.has_plies(), self.main_line.position());
        match token {
            Token::Tag(..) => has_moves,
            Token::Position(_) => has_moves || self.start.has_position(),
            Token::Round("1") => has_moves && (position.round() > 1 || position.is_over()),
            _ => false,
        }
    }

    fn take(&mut self, line: usize, token: Token<'a>) -> Result<(), Message> {
        self.has_content |= !matches!(token, Token::Comment(_) | Token::Variation(_));
        let refuse = |why: Message| at_line(line, why);
        match token {
            Token::Tag(name, raw) => self.tag(line, name, raw)?,
            Token::Position(start) => self.start.set_position(*start).map_err(refuse)?,
            token => return self.main_line.take(line, token),
        }
        self.main_line.begin_at(self.start.position().map_err(refuse)?, self.letters);
        Ok(())
    }

    fn tag(&mut self, line: usize, name: &str, raw: &str) -> Result<(), Message> {
        let value = unescape(raw);
        if let Some(army) = Army::ALL.into_iter().find(|army| name.eq_ignore_ascii_case(&army.to_string())) {
            self.details.players[army.index()] = value;
            return Ok(());
        }
        let refuse = |why: Message| at_line(line, why);
        match (name.to_ascii_lowercase().as_str(), value.trim()) {
            ("position", _) => {
                let position = wrapped_position(raw).map_err(|error| refuse(error.into()))?;
                self.start.set_position(position).map_err(refuse)?;
            }
            ("players", text)
                if !self.start.has_position()
                    && let Some(seats) = seats(text) =>
            {
                self.start.set_seats(seats)
            }
            ("rules", text) if names_a_house_rule(text) => self.start.set_rules(text).map_err(refuse)?,
            ("letters", text) => {
                let unknown = || refuse(message!("pgn.letters", text = excerpt(text)));
                self.letters = Letters::named(text).ok_or_else(unknown)?;
            }
            ("rlyehpgn", version) if !matches!(version.parse(), Ok(1..=NEWEST_VERSION)) => {
                return Err(unknown_version(version));
            }
            ("rlyehpgn", _) | ("players", "2" | "4") | ("result", "*") | ("date", "????.??.??") => {}
            ("variant", variant) if variant.replace('’', "'").eq_ignore_ascii_case(VARIANT) => {}
            ("date", date) if let WrittenDate::Day(day) = WrittenDate::read(date) => self.details.date = Some(day),
            _ => self.details.tags.push((name.to_owned(), value)),
        }
        Ok(())
    }

    fn finish(self, games: &mut Vec<Game>) -> Result<(), Message> {
        let (comment, plies, end) = self.main_line.finish()?;
        let start = self.start.position().expect("each tag was checked as it came");
        let mut game = Game { plies, details: Details { comment, ..self.details }, ..Game::new(start) };
        // The moves decide the result. In an unfinished game it is a person's word, and is kept.
        if end.is_over() {
            game.details.forget_result();
        }
        games.extend(self.has_content.then_some(game));
        if games.len() > MAX_GAMES { Err(message!("file.too-many-games", most = MAX_GAMES)) } else { Ok(()) }
    }
}
