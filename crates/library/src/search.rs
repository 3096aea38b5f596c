//! Finds games by what people remember of them, in either language, with no regard to case or accents.

use std::collections::BTreeSet;

use rlyeh_game::{Game, Ply, say_date, say_level, say_rules};
use rlyeh_rules::{Army, ArmySet};
use rlyeh_wording::{Argument, Fault, Language, fault, message};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::summary::Summary;

/// A game with more distinct words than fit here is read again for a search, which keeps the catalogue small.
const MOST_WORD_BYTES: usize = 8 << 10;
const MOST_SEARCH_CHARS: usize = 200;

/// A game must meet every part, and an empty part is met by all.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Search {
    /// Each may be anywhere.
    pub words: String,
    pub player: String,
    pub result: String,
    /// Words in its comments or tags.
    pub comment: String,
    /// How many, or their letters.
    pub seats: String,
    /// A house rule's name, or `none`.
    pub rule: String,
    /// A year, a month or a day, as with the next two: `2026-03`.
    pub date: String,
    pub from: String,
    pub to: String,
    pub limit: Option<usize>,
}

/// All that a game can be found by, [`folded`].
#[derive(Serialize, Deserialize)]
pub(crate) struct Keywords {
    players: String,
    result: String,
    facts: String,
    /// `None` if there are too many to keep.
    comments: Option<String>,
}

pub fn without_accents(text: &str) -> String {
    text.nfkd().filter(|&letter| !is_combining_mark(letter)).collect()
}

fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // Unicode takes these for letters of their own.
    let plain = [('ß', "ss"), ('ø', "o"), ('ł', "l"), ('đ', "d"), ('ı', "i"), ('ς', "σ"), ('æ', "ae"), ('’', "'")];
    plain.into_iter().fold(without_accents(text).to_lowercase(), |text, (letter, plain)| text.replace(letter, plain))
}

fn words_of(text: &str) -> Vec<String> {
    folded(text).split_whitespace().map(String::from).collect()
}

/// The distinct words of a game's comments and tags, unless they take more bytes than `most`.
pub(crate) fn comment_words(game: &Game, most: usize) -> Option<String> {
    let about = game.details.tags.iter().map(|(_, value)| value).chain([&game.details.comment]).map(String::as_str);
    let (mut words, mut bytes) = (BTreeSet::new(), 0);
    for word in game.every_ply().flat_map(Ply::words).chain(about).flat_map(str::split_whitespace) {
        bytes += if words.insert(word) { word.len() + 1 } else { 0 };
        if bytes > most {
            return None;
        }
    }
    Some(folded(&Vec::from_iter(words).join(" ")))
}

impl Keywords {
    pub fn of(game: &Game, summary: &Summary) -> Self {
        let in_both = |say: &dyn Fn(Language) -> String| folded(&Language::ALL.map(say).join(" "));
        let name = |army: Army, language| match &*summary.players[army.index()] {
            "" => Argument::from(army).say(language),
            name => name.to_owned(),
        };
        let names = |armies: ArmySet, language| Vec::from_iter(armies.iter().map(|it| name(it, language))).join(" ");
        let (seated, winners) = (game.start.living(), summary.winners.chars().filter_map(Army::from_letter).collect());
        let result = |language| match (summary.over, names(winners, language)) {
            (false, _) => summary.result.clone().unwrap_or_else(|| message!("library.unfinished").say(language)),
            (true, name) if name.is_empty() => message!("result.draw").say(language),
            (true, name) if summary.winners.len() > 1 => message!("result.win", name = name).say(language),
            (true, name) => message!("result.wins", name = name).say(language),
        };
        let count = match seated.len() {
            2 => message!("players.2"),
            3 => message!("players.3"),
            _ => message!("players.4"),
        };
        let facts = |language| {
            let levels = seated.iter().filter_map(|army| game.details.seats[army.index()].level());
            let dates = summary.date.into_iter().flat_map(|date| [date.to_string(), say_date(date, language)]);
            let others = [count.say(language), say_rules(game.start.house_rules(), language)];
            levels.map(|level| say_level(level, language)).chain(dates).chain(others).collect::<Vec<_>>().join(" ")
        };
        Self {
            players: in_both(&|language| names(seated, language)),
            result: in_both(&result),
            facts: in_both(&facts),
            comments: comment_words(game, MOST_WORD_BYTES),
        }
    }
}

impl Search {
    pub fn check(&self) -> Result<(), Fault> {
        let is_date = |text: &&String| {
            let shape: String = text.chars().map(|it| if it.is_ascii_digit() { '9' } else { it }).collect();
            ["", "9999", "9999-99", "9999-99-99"].contains(&&*shape)
        };
        let is_long = |text: &&String| text.chars().count() > MOST_SEARCH_CHARS;
        if ![&self.date, &self.from, &self.to].iter().all(is_date) {
            Err(fault!(BadInput, "input.search-date"))
        } else if !["2", "3", "4"].contains(&&*self.seats)
            && !self.seats.chars().all(|it| Army::from_letter(it).is_some())
        {
            Err(fault!(BadInput, "input.search-seats"))
        } else if [&self.words, &self.player, &self.result, &self.comment].iter().any(is_long) {
            Err(fault!(BadInput, "input.search-length", most = MOST_SEARCH_CHARS))
        } else {
            Ok(())
        }
    }

    fn fits(&self, game: &Summary) -> bool {
        let (seats, rule) = (&self.seats, self.rule.to_lowercase());
        let has_seats = match seats.parse::<usize>() {
            Ok(count) => game.armies.len() == count,
            _ => {
                seats.is_empty() || game.armies.len() == seats.len() && game.armies.chars().all(|it| seats.contains(it))
            }
        };
        let is_rule = |chosen: &str| chosen == rule || chosen.split('=').next() == Some(&rule);
        let has_rule = rule.is_empty() || game.rules.split(',').any(is_rule) || rule == "none" && game.rules.is_empty();
        let is_then =
            |day: String| day.starts_with(&self.date) && day >= self.from && day.get(..self.to.len()) <= Some(&self.to);
        let is_dated = [&self.date, &self.from, &self.to].iter().any(|text| !text.is_empty());
        has_seats && has_rule && (!is_dated || game.date.map(|date| date.to_string()).is_some_and(is_then))
    }

    /// A test of games. Its last argument gives the words of a game that has too many to keep.
    pub(crate) fn test(&self) -> impl Fn(&Summary, &Keywords, &dyn Fn() -> String) -> bool {
        let [words, player, result, comment] =
            [&self.words, &self.player, &self.result, &self.comment].map(|it| words_of(it));
        move |game, keywords, read_comments| {
            let has_all = |text: &str, words: &[String]| words.iter().all(|word| text.contains(word));
            let is_name = |word: &&String| keywords.players.contains(*word);
            // In "Marta wins", the name next to the result's word must be the winner's.
            let is_about_another = |place: usize| {
                let mut beside = [place.wrapping_sub(1), place + 1]
                    .into_iter()
                    .filter_map(|it| words.get(it))
                    .filter(is_name)
                    .peekable();
                let is_result = keywords.result.contains(&words[place]) && !is_name(&&words[place]);
                is_result && beside.peek().is_some() && !beside.any(|name| keywords.result.contains(name))
            };
            if !(has_all(&keywords.players, &player) && has_all(&keywords.result, &result) && self.fits(game))
                || !game.winners.is_empty() && (0..words.len()).any(is_about_another)
            {
                return false;
            }
            let is_shown = |word: &&String| {
                [&keywords.players, &keywords.result, &keywords.facts].iter().any(|it| it.contains(*word))
            };
            let wanted: Vec<String> = words.iter().filter(|word| !is_shown(word)).chain(&comment).cloned().collect();
            wanted.is_empty()
                || keywords
                    .comments
                    .as_ref()
                    .map_or_else(|| has_all(&read_comments(), &wanted), |it| has_all(it, &wanted))
        }
    }
}
