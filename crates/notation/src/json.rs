//! The JSON format. `game.schema.json` is made from these types.

use rlyeh_game::{Details, Framing, Game, MAX_MARKS, MAX_VARIATION_DEPTH, Ply, Throw};
use rlyeh_rules::{Army, Position};
use rlyeh_wording::{Message, message};
use serde::{Deserialize, Serialize};

use crate::date::WrittenDate;
use crate::dialect::NEWEST_VERSION;
use crate::error::{MAX_GAMES, at_move, unknown_version};
use crate::letters::Letters;
use crate::moves::resolve;
use crate::story::{Step, Story};
use crate::text::{is_odd_space, wrapped_position};

const FORMAT: &str = "rlyeh-game";

/// A game of Los 4 Ejércitos del R'Lyeh. Fields marked "derived" are worked out again on import.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct GameFile {
    #[cfg_attr(test, schemars(extend("const" = FORMAT)))]
    format: String,
    #[cfg_attr(test, schemars(extend("enum" = [1, NEWEST_VERSION])))]
    version: u32,
    /// Position text.
    start: String,
    #[serde(default)]
    players: Players,
    /// YYYY-MM-DD.
    date: Option<String>,
    #[serde(default)]
    tags: Vec<Tag>,
    #[serde(default)]
    comment: String,
    plies: Vec<PlyFields>,
    /// Derived: "South wins", "South and North win" or "Draw"; or else the tag Result, or null.
    result: Option<String>,
    /// Derived: how the game ended.
    termination: Option<String>,
    /// Derived: from 1, for South, West, North and East; null for an empty seat or an army that still plays.
    #[serde(default)]
    places: [Option<u8>; 4],
    /// Derived: with a round limit, the points of each army's side, while it lives or if they were counted.
    #[serde(default)]
    points: [Option<u32>; 4],
    /// Derived: the position text after the last ply.
    position: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct Players {
    south: String,
    west: String,
    north: String,
    east: String,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Tag {
    name: String,
    value: String,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PlyFields {
    /// In coordinates: i1j3, c14c15q, @h8, resign-w, flag-w or draw.
    action: String,
    /// Derived: the readable move.
    notation: Option<String>,
    /// Derived.
    round: Option<u32>,
    /// Derived: s, w, n or e; null for a landing or an agreed draw.
    army: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<schema::Throw>"))]
    throw: Option<Throw>,
    /// The mover's time left.
    #[serde(skip_serializing_if = "Option::is_none")]
    clock_ms: Option<u32>,
    /// A takeback crossed this roll after it was shown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    replayed: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    /// Derived: meals, summons, falls and passes, worded as in PGN.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    events: Vec<String>,
    /// PGN's numbers for signs such as ! (1), ? (2) and ± (16).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<u8>,
    /// Lines that might have been played in its place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Vec<PlyFields>>,
    /// On a variation's first ply, the words that lead into the variation.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    preface: String,
    /// On a variation's first ply, the words that follow the variation.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    afterword: String,
}

impl PlyFields {
    fn of(step: Step) -> Self {
        let fields = |line| Step::along(line, step.before).map(Self::of).collect();
        Self {
            action: step.ply.action.to_string(),
            notation: Some(step.notation()),
            round: Some(step.before.round()),
            army: step.army().map(Army::letter),
            throw: step.ply.throw,
            clock_ms: step.ply.clock_ms,
            replayed: step.ply.replayed,
            comment: step.ply.comment.clone(),
            events: step.consequences().map(|(keyword, details)| format!("{keyword} {details}")).collect(),
            marks: step.ply.marks.to_vec(),
            variations: step.ply.lines(step.before).map(fields).collect(),
            preface: step.ply.preface().to_owned(),
            afterword: step.ply.afterword().to_owned(),
        }
    }
}

pub fn write_json(story: &Story) -> String {
    let game = story.game;
    let [south, west, north, east] = game.details.players.clone();
    let file = GameFile {
        format: FORMAT.into(),
        version: NEWEST_VERSION,
        start: game.start.to_string(),
        players: Players { south, west, north, east },
        date: game.details.date.map(|date| date.to_string()),
        tags: story.tags().into_iter().map(|(name, value)| Tag { name, value }).collect(),
        comment: game.details.comment.clone(),
        plies: story.steps().map(PlyFields::of).collect(),
        result: story.outcome.result(),
        termination: story.termination().map(String::from),
        places: story.outcome.places(),
        points: story.outcome.points(),
        position: Some(story.end.to_string()),
    };
    let mut text = String::new();
    for letter in serde_json::to_string_pretty(&file).expect("every key is a string").chars() {
        if is_odd_space(letter) {
            text += &format!("\\u{:04x}", u32::from(letter));
        } else {
            text.push(letter);
        }
    }
    text + "\n"
}

/// The JSON in a file, without a title or a Markdown fence around it, and with its lines numbered as before.
pub fn extract(text: &str) -> Option<String> {
    let opens = |line: &&str| line.trim_start().starts_with(['{', '[']);
    let title: Vec<&str> = text.split_inclusive('\n').take_while(|line| !opens(line)).collect();
    let json = &text[title.iter().map(|line| line.len()).sum()..];
    is_json(json).then(|| "\n".repeat(title.len()) + json.trim_end().trim_end_matches('`'))
}

/// A PGN may also open with a brace, but not with a quoted word and a colon.
fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let first_key =
        || text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{')?.trim_start().strip_prefix('"');
    first_key().and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

/// An array of values, or one or more in a row.
fn values<'a, T: Deserialize<'a>>(text: &'a str) -> Result<Vec<T>, Message> {
    let values = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::Deserializer::from_str(text).into_iter().collect()
    };
    values.map_err(|error| message!("json.unreadable", cause = error.to_string()))
}

pub fn read(text: &str) -> Result<Vec<Game>, Message> {
    let headers = values::<Header>(text)?;
    if headers.len() > MAX_GAMES {
        return Err(message!("file.too-many-games", most = MAX_GAMES));
    }
    for Header { format, version } in headers {
        if format != FORMAT {
            return Err(message!("json.format", format = FORMAT));
        } else if !(1..=NEWEST_VERSION).contains(&version) {
            return Err(unknown_version(&version.to_string()));
        }
    }
    let mut reader = PlyReader { text, actions_seen: 0 };
    let read_game = |file| to_game(file, &mut reader);
    values(text)?.into_iter().map(read_game).collect()
}

fn to_game(file: GameFile, reader: &mut PlyReader) -> Result<Game, Message> {
    let start = wrapped_position(&file.start).map_err(|error| message!("json.start", why = Message::from(error)))?;
    let Players { south, west, north, east } = file.players;
    let tags = file.tags.into_iter().map(|tag| (tag.name, tag.value)).collect();
    let details = Details { players: [south, west, north, east], tags, comment: file.comment, ..Details::default() };
    let mut game = Game { details, ..Game::new(start) };
    match file.date.map(|text| (WrittenDate::read(&text), text)) {
        Some((WrittenDate::Day(day), _)) => game.details.date = Some(day),
        // Files of version 1 may have such days.
        Some((WrittenDate::NoSuchDay, text)) => game.details.tags.push(("Date".into(), text)),
        Some((WrittenDate::Unreadable, _)) => return Err(message!("json.date")),
        None => {}
    }
    game.plies = reader.line(file.plies, start, 0)?;
    Ok(game)
}

/// Counts the actions as it goes, to name the line of a bad one.
struct PlyReader<'a> {
    text: &'a str,
    actions_seen: usize,
}

impl PlyReader<'_> {
    fn line(&mut self, entries: Vec<PlyFields>, mut position: Position, depth: usize) -> Result<Vec<Ply>, Message> {
        let mut plies = Vec::with_capacity(entries.len());
        for entry in entries {
            let (text, index) = (self.text, self.actions_seen);
            self.actions_seen += 1;
            let refuse =
                |reason: Message| at_move(line_of_action(text, index), position.round(), &entry.action, reason);
            let action = resolve(&position, entry.action.trim(), Letters::English).map_err(refuse)?;
            if entry.marks.len() > MAX_MARKS || depth > MAX_VARIATION_DEPTH {
                return Err(refuse(message!("json.limits", marks = MAX_MARKS, depth = MAX_VARIATION_DEPTH)));
            }
            let variations = entry.variations.into_iter().map(|line| self.line(line, position, depth + 1));
            let variations = variations.collect::<Result<_, _>>()?;
            let PlyFields { throw, clock_ms, replayed, comment, marks, preface, afterword, .. } = entry;
            let mut ply =
                Ply { throw, clock_ms, replayed, comment, marks: marks.into(), variations, ..Ply::new(action) };
            if depth > 0 && plies.is_empty() {
                ply.frame(|framing| *framing = Framing { preface, afterword });
            } else if !preface.is_empty() || !afterword.is_empty() {
                return Err(refuse(message!("stored.no-framing")));
            }
            ply.check_throw().map_err(refuse)?;
            plies.push(ply);
            position = position.play_unchecked(action);
        }
        Ok(plies)
    }
}

fn line_of_action(text: &str, index: usize) -> usize {
    let mut keys =
        text.match_indices("\"action\"").filter(|(at, key)| text[at + key.len()..].trim_start().starts_with(':'));
    keys.nth(index).map_or(0, |(at, _)| text[..at].matches('\n').count()) + 1
}

#[cfg(test)]
mod schema {
    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

    pub struct Throw;

    impl JsonSchema for Throw {
        fn schema_name() -> std::borrow::Cow<'static, str> {
            "Throw".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!({
                "description": "How Cthulhu's square was chosen.",
                "type": "object",
                "properties": {
                    "way": {"type": "string", "enum": rlyeh_game::Way::ALL.map(rlyeh_game::Way::name)},
                    "dice": {
                        "description": "Two dice for the rank, then two for the file.",
                        "type": ["array", "null"],
                        "items": {"type": "integer", "minimum": 1, "maximum": 6},
                        "minItems": 4,
                        "maxItems": 4,
                    },
                },
                "required": ["way"],
            })
        }
    }

    #[test]
    fn the_committed_one_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/game.schema.json");
        let schema = serde_json::to_string_pretty(&schemars::schema_for!(super::GameFile)).unwrap() + "\n";
        if std::env::var_os("RLYEH_REGENERATE").is_some() {
            std::fs::write(path, &schema).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == schema, "run RLYEH_REGENERATE=1 cargo test --lib");
    }
}
