//! Builds games from tokens.

use rlyeh_game::{Details, Game};
use rlyeh_rules::{Army, Position};
use rlyeh_wording::{Message, message};

use super::labels;
use super::line::Line;
use super::start::{Start, names_a_house_rule, seats};
use super::table::{Seats, Table};
use super::tokens::{Token, Tokens};
use crate::date::WrittenDate;
use crate::dialect::{NEWEST_VERSION, VARIANT};
use crate::error::{MAX_GAMES, MAX_TAGS, at_line, excerpt, unknown_version};
use crate::letters::Letters;
use crate::text::{unescape, wrapped_position};

pub fn read(text: &str) -> Result<Vec<Game>, Message> {
    let Some(table) = Table::find(text) else { return read_games(text) };
    // An army whose column is empty may have fallen before its first move, or not be playing.
    read_games(&table.as_pgn(Seats::Headed))
        .or_else(|why| if table.has_idle_seats() { read_games(&table.as_pgn(Seats::Moving)) } else { Err(why) })
}

fn read_games(text: &str) -> Result<Vec<Game>, Message> {
    let mut tokens = Tokens::new(text);
    let mut games = Vec::new();
    let mut tags = 0;
    while let Some(titles) = tokens.find_game() {
        let (mut draft, mut titles) = (Draft::new(), titles.into_iter());
        while let Some((line, token)) = titles.next().map_or_else(|| tokens.next(), |tag| Ok(Some(tag)))? {
            if let Token::End(result) = token {
                result.map_or(Ok(()), |result| draft.result(result)).map_err(|why| at_line(line, why))?;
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
    /// Only if rlyeh wrote it. In version 1, a tag `Rules` that names no house rule is kept as any other.
    version: Option<u32>,
}

impl<'a> Draft<'a> {
    fn new() -> Self {
        let (details, start, letters) = Default::default();
        Self { details, start, letters, main_line: Line::new(), has_content: false, version: None }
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
            Token::Round(1) => has_moves && (position.round() > 1 || position.is_over()),
            _ => false,
        }
    }

    fn take(&mut self, line: usize, token: Token<'a>) -> Result<(), Message> {
        self.has_content |= matches!(token, Token::Tag(..) | Token::Position(_) | Token::Word(_));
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
        let known = labels::tag_named(name).filter(|_| self.version.is_none()).unwrap_or(name);
        match (known.to_ascii_lowercase().as_str(), value.trim()) {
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
            ("rules", text) if self.version != Some(1) || names_a_house_rule(text) => {
                self.start.set_rules(text).map_err(refuse)?
            }
            ("letters", text) => {
                let unknown = || refuse(message!("pgn.letters", text = excerpt(text)));
                self.letters = Letters::named(text).ok_or_else(unknown)?;
            }
            ("rlyehpgn", text) => {
                let version = text.parse().ok().filter(|version| (1..=NEWEST_VERSION).contains(version));
                self.version = Some(version.ok_or_else(|| unknown_version(text))?);
            }
            ("players", "2" | "4") | ("result", "*") | ("date", "????.??.??") => {}
            ("variant", variant) if variant.replace('’', "'").eq_ignore_ascii_case(VARIANT) => {}
            ("date", date) if let WrittenDate::Day(day) = WrittenDate::read(date) => self.details.date = Some(day),
            _ => {
                self.details.tags.push((if known.eq_ignore_ascii_case(name) { name } else { known }.to_owned(), value))
            }
        }
        Ok(())
    }

    /// Takes the result that stands after the last move.
    fn result(&mut self, result: String) -> Result<(), Message> {
        match self.details.typed_result() {
            Some(tagged) if labels::scores_differ(tagged, &result) => {
                return Err(message!("pgn.results-differ", tagged = tagged.clone(), text = result));
            }
            Some(_) => {}
            None => self.details.tags.push(("Result".into(), result)),
        }
        Ok(())
    }

    fn finish(self, games: &mut Vec<Game>) -> Result<(), Message> {
        let (comment, plies) = self.main_line.finish()?;
        let start = self.start.position().expect("each tag was checked as it came");
        let game = Game { plies, details: Details { comment, ..self.details }, ..Game::new(start) };
        games.extend(self.has_content.then_some(game));
        if games.len() > MAX_GAMES { Err(message!("file.too-many-games", most = MAX_GAMES)) } else { Ok(()) }
    }
}
