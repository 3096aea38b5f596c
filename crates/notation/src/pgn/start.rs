//! The start of a game, from the tags that speak of it in any order.

use rlyeh_rules::{Army, ArmySet, HouseRules, Position};
use rlyeh_wording::{Message, message};

use crate::error::excerpt;

#[derive(Default)]
pub struct Start {
    position: Option<Position>,
    seats: Option<ArmySet>,
    rules: Option<HouseRules>,
}

/// `2`, `3`, `4`, or two or more seats such as `we`.
pub fn seats(text: &str) -> Option<ArmySet> {
    let letters = match text.trim() {
        "2" => "sn".to_owned(),
        "3" => "swn".to_owned(),
        "4" => "swne".to_owned(),
        letters => letters.to_ascii_lowercase().replace([',', ' '], ""),
    };
    let seats: ArmySet = letters.chars().map(Army::from_letter).collect::<Option<_>>()?;
    (seats.len() >= 2 && seats.len() == letters.len()).then_some(seats)
}

/// Whether a text speaks of our house rules, even with a typing error, and not of some other `Rules`.
pub fn names_a_house_rule(text: &str) -> bool {
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| HouseRules::ALL.iter().any(|rule| word.eq_ignore_ascii_case(rule.name)))
}

impl Start {
    pub fn has_position(&self) -> bool {
        self.position.is_some()
    }

    pub fn set_position(&mut self, position: Position) -> Result<(), Message> {
        self.position.replace(position).map_or(Ok(()), |_| Err(message!("pgn.second-position")))
    }

    pub fn set_seats(&mut self, seats: ArmySet) {
        self.seats = Some(seats);
    }

    pub fn set_rules(&mut self, text: &str) -> Result<(), Message> {
        let plain = text.to_lowercase();
        let is_none = ["-", "?", "none", "standard", "ninguna", "estándar"].contains(&plain.as_str());
        let rules = if is_none { Ok(HouseRules::NONE) } else { plain.parse::<HouseRules>() };
        let rules = rules.map_err(|why| message!("pgn.rules", text = excerpt(text), why = Message::from(why)))?;
        let differs = self.rules.replace(rules).is_some_and(|earlier| earlier != rules);
        if differs { Err(message!("pgn.second-rules")) } else { Ok(()) }
    }

    pub fn position(&self) -> Result<Position, Message> {
        let position = match (self.position, self.seats) {
            (Some(position), _) => position,
            (None, Some(seats)) => Position::start(seats, HouseRules::NONE)?,
            (None, None) => Position::four_players(),
        };
        match (position.house_rules(), self.rules) {
            (own, Some(rules)) if own != HouseRules::NONE && own != rules => {
                Err(message!("pgn.rules-differ", own = own.to_string(), tagged = rules.to_string()))
            }
            (own, rules) => position.with_house_rules(rules.unwrap_or(own)).map_err(Message::from),
        }
    }
}
