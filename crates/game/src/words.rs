//! A game's date, house rules and computers, as the page words them.

use jiff::civil::Date;
use rlyeh_engine::Level;
use rlyeh_rules::HouseRules;
use rlyeh_wording::{Language, Sentence, message};

use crate::house_rule::ChosenRule;

/// The page's tests hold every level and house rule against the catalogue.
fn text(key: &str, language: Language) -> &'static str {
    Sentence::find(key).map_or("", |sentence| sentence.text(language))
}

pub fn say_date(date: Date, language: Language) -> String {
    let months = message!("date.months").say(language);
    let month = months.split(' ').nth(date.month() as usize - 1).unwrap_or_default();
    message!("date.long", day = date.day().to_string(), month = month, year = date.year().to_string()).say(language)
}

pub fn say_level(level: Level, language: Language) -> String {
    text(&format!("level.{level}"), language).to_owned()
}

pub fn say_rules(rules: HouseRules, language: Language) -> String {
    let say = |ChosenRule { name, number }| match number {
        Some(count) => text(&format!("house.{name}.count"), language).replace("{count}", &count.to_string()),
        None => text(&format!("house.{name}"), language).to_owned(),
    };
    ChosenRule::list(rules).into_iter().map(say).collect::<Vec<_>>().join(", ")
}
