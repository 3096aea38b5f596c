use rlyeh_game::{Game, Ply};
use rlyeh_rules::{Army, HouseRules, Position};

use super::comment::is_ours;
use super::start::seats;
use super::{labels, marks};
use crate::dialect::{NEWEST_VERSION, VARIANT};
use crate::story::{Step, Story, clock_text};
use crate::text::is_odd_space;

const LINE_WIDTH: usize = 79;

pub fn write_action_list(game: &Game) -> String {
    let start = (game.start != Position::four_players()).then(|| format!("position {}\n", game.start));
    start.into_iter().chain(game.plies.iter().map(|ply| format!("{}\n", ply.action))).collect()
}

pub fn write_pgn(story: &Story) -> String {
    let mut text: String =
        tags(story).iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escape(value, '"'))).collect();
    text.push('\n');
    if !story.game.details.comment.is_empty() {
        text += &format!("{{{}}}\n", escape_comment(&story.game.details.comment));
    }
    let (mut round, mut line) = (None, String::new());
    for step in story.steps() {
        let opens_round = round.replace(step.before.round()) != Some(step.before.round());
        let lead = if opens_round { format!("{}.", step.before.round()) } else { "..".into() };
        let entry = format!("{lead} {}", entry(&step));
        if !line.is_empty() {
            if opens_round || line.len() + 1 + entry.len() > LINE_WIDTH {
                text += &std::mem::take(&mut line);
                text.push('\n');
            }
            line.push_str(match (opens_round, line.is_empty()) {
                (true, _) => "",
                (false, true) => "   ",
                (false, false) => " ",
            });
        }
        line += &entry;
    }
    let end = story.outcome.typed().filter(|result| labels::is_score(result)).unwrap_or("*");
    format!("{text}{line}{}{end}\n", if line.is_empty() { "" } else { "\n" })
}

/// A ply with its marks, its comment and its variations.
fn entry(step: &Step) -> String {
    let braced = |text: &str| (!text.is_empty()).then(|| format!("{{{}}}", escape_comment(text)));
    let variations = step.ply.lines(step.before).map(|line| {
        let preface = braced(line[0].preface()).map(|text| text + " ").unwrap_or_default();
        let afterword = braced(line[0].afterword()).map(|text| format!(" {text}")).unwrap_or_default();
        format!(" ({preface}{}){afterword}", write_variation(line, step.before))
    });
    step.notation() + &marks::written(&step.ply.marks) + &comment(step) + &variations.collect::<String>()
}

/// The plies must be legal from `start`.
pub fn write_variation(plies: &[Ply], start: Position) -> String {
    let mut round = None;
    let numbered = |step: Step| match round.replace(step.before.round()) {
        Some(last) if last == step.before.round() => format!(".. {}", entry(&step)),
        _ => format!("{}. {}", step.before.round(), entry(&step)),
    };
    Step::along(plies, start).map(numbered).collect::<Vec<_>>().join(" ")
}

fn tags(story: &Story) -> Vec<(String, String)> {
    let game = story.game;
    let mut tags = vec![("Variant".to_owned(), VARIANT.to_owned()), ("RlyehPgn".into(), NEWEST_VERSION.to_string())];
    tags.extend(game.details.date.map(|date| ("Date".into(), date.to_string().replace('-', "."))));
    let names = Army::ALL.map(|army| (army.to_string(), game.details.players[army.index()].clone()));
    tags.extend(names.iter().filter(|(_, name)| !name.is_empty()).cloned());
    tags.push(("Result".into(), story.outcome.result().unwrap_or("*".into())));
    tags.extend(story.termination().map(|how| ("Termination".into(), how.into())));
    if game.start.house_rules() != HouseRules::NONE {
        tags.push(("Rules".into(), game.start.house_rules().to_string()));
    }
    if game.start != Position::four_players() {
        tags.push(("Position".into(), game.start.to_string()));
    }

    // A kept tag must not pass for one that the reader acts on.
    let mut taken: Vec<String> = tags.iter().chain(&names).map(|(name, _)| name.to_ascii_lowercase()).collect();
    taken.extend(["position", "letters", "rules"].map(String::from));
    for (name, value) in story.tags().into_iter().filter(|(name, _)| !name.eq_ignore_ascii_case("Result")) {
        let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
        let lower = name.to_ascii_lowercase();
        let clashes = name.is_empty() || taken.contains(&lower) || lower == "players" && seats(&value).is_some();
        tags.push((if clashes { format!("Other{name}") } else { name }, value));
    }
    tags
}

fn comment(step: &Step) -> String {
    let ply = step.ply;
    let mut parts = Vec::new();
    if let Some(throw) = ply.throw {
        let faces: String = throw.dice().iter().flatten().map(|face| format!("{face} ")).collect();
        parts.push(format!("[%dice {faces}{}]", throw.way.name()));
    }
    parts.extend(ply.replayed.then(|| "[%replayed]".to_owned()));
    parts.extend(ply.clock_ms.map(|ms| format!("[%clk {}]", clock_text(ms))));
    parts.extend(step.consequences().map(|(keyword, details)| format!("[%{keyword} {details}]")));
    parts.extend((!ply.comment.is_empty()).then(|| escape_comment(&ply.comment)));
    if parts.is_empty() { String::new() } else { format!(" {{{}}}", parts.join(" ")) }
}

fn escape_comment(text: &str) -> String {
    let plain = escape(text, '}');
    let mut parts = plain.split("[%");
    let mut escaped = parts.next().unwrap_or_default().to_owned();
    // Other programs' commands go back as they came.
    escaped.extend(parts.flat_map(|part| [if is_ours(part) { "[\\%" } else { "[%" }, part]));
    // The reader trims a comment.
    if escaped.starts_with(' ') {
        escaped.replace_range(..1, "\\u0020");
    }
    if escaped.ends_with(' ') {
        escaped.replace_range(escaped.len() - 1.., "\\u0020");
    }
    escaped
}

fn escape(text: &str, closer: char) -> String {
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        // The reader accepts curly quotes around a tag's value too.
        let ends_a_tag = "“”„".contains(letter) && text[at + letter.len_utf8()..].trim_start().starts_with(']');
        match letter {
            '\n' => escaped.push_str("\\n"),
            _ if letter == '\\' || letter == closer => escaped.extend(['\\', letter]),
            _ if letter.is_control() || is_odd_space(letter) || ends_a_tag => {
                escaped += &format!("\\u{:04x}", u32::from(letter));
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}
