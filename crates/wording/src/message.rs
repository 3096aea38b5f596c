//! A sentence as data, which can be said in any language.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use rlyeh_rules::{Action, Army, Square};
use serde::{Deserialize, Serialize};

use crate::sentence::{Language, Sentence};

/// A [`Message`], from a key of the catalogue and a value for each blank of its sentence.
#[macro_export]
macro_rules! message {
    ($key:literal $(, $blank:ident = $value:expr)* $(,)?) => {{
        const KEY: &str = $crate::Sentence::checked($key, &[$(stringify!($blank)),*]);
        $crate::Message::unchecked(KEY, [$((stringify!($blank), $crate::Argument::from($value))),*])
    }};
}

/// It displays in English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// The sentence's key.
    reason: Cow<'static, str>,
    arguments: BTreeMap<Cow<'static, str>, Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Argument {
    Number(u64),
    /// The same in every language.
    Text(String),
    /// As in `Nk1-j3`. Each language has letters of its own for the pieces.
    Move {
        r#move: String,
    },
    Message(Message),
}

impl Message {
    pub fn key(&self) -> &str {
        &self.reason
    }

    #[doc(hidden)]
    pub fn unchecked<const COUNT: usize>(key: &'static str, arguments: [(&'static str, Argument); COUNT]) -> Self {
        Self { reason: key.into(), arguments: arguments.map(|(blank, value)| (blank.into(), value)).into() }
    }

    pub fn reason(&self) -> &str {
        &self.reason
    }

    pub fn say(&self, language: Language) -> String {
        let mut parts = Sentence::find(&self.reason).map_or(&*self.reason, |it| it.text(language)).split('{');
        let mut said = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once('}').and_then(|(blank, rest)| Some((self.arguments.get(blank)?, rest))) {
                Some((argument, rest)) => said.extend([&argument.say(language), rest]),
                None => said.extend(["{", part]),
            }
        }
        said
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.say(Language::English))
    }
}

impl std::error::Error for Message {}

impl Language {
    /// The pieces' letters, in the order of `Kind::ALL`, and then the destroyer's.
    pub const fn piece_letters(self) -> &'static str {
        const { Sentence::find("written.letters").expect("the catalogue has the letters") }.text(self)
    }
}

impl std::str::FromStr for Language {
    type Err = Message;

    /// A region, as in `es-MX`, changes nothing.
    fn from_str(text: &str) -> Result<Self, Message> {
        let code = text.split(['-', '_']).next().unwrap_or_default();
        Self::ALL.into_iter().find(|it| it.code().eq_ignore_ascii_case(code)).ok_or_else(|| message!("input.language"))
    }
}

impl Argument {
    pub fn say(&self, language: Language) -> String {
        let in_language =
            |letter| language.piece_letters().chars().nth(Language::English.piece_letters().find(letter)?);
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::Move { r#move } => r#move.chars().map(|letter| in_language(letter).unwrap_or(letter)).collect(),
            Self::Message(message) => message.say(language),
        }
    }
}

macro_rules! arguments {
    ($($($kind:ty),+ => $convert:expr;)*) => {$($(
        impl From<$kind> for Argument {
            fn from(value: $kind) -> Self {
                $convert(value)
            }
        }
    )+)*};
}

arguments! {
    u8, u32, usize => |number| Self::Number(number as u64);
    &str, Square, Action => |value| Self::Text(ToString::to_string(&value));
    u64 => Self::Number;
    String => Self::Text;
    Message => Self::Message;
    Army => |army| Self::Message(match army {
        Army::South => message!("army.s"),
        Army::West => message!("army.w"),
        Army::North => message!("army.n"),
        Army::East => message!("army.e"),
    });
}
