//! The words around the moves of a typed score sheet, in English and Spanish: round numbers, seats and results.

use rlyeh_rules::{Army, Turn};

const ROUND_WORDS: [&str; 15] =
    ["round", "ronda", "turno", "turn", "jugada", "move", "vuelta", "rnd", "rd", "r", "no", "nº", "n°", "№", "#"];
const SEATS: [(Turn, &[&str]); 5] = [
    (Turn::Army(Army::South), &["south", "sur", "s"]),
    (Turn::Army(Army::West), &["west", "oeste", "w", "o"]),
    (Turn::Army(Army::North), &["north", "norte", "n"]),
    (Turn::Army(Army::East), &["east", "este", "e"]),
    (Turn::Cthulhu, &["cthulhu", "@"]),
];
/// The results of chess, each first as PGN writes it.
const SCORES: [&[&str]; 3] = [&["1-0", "1:0"], &["0-1", "0:1"], &["1/2-1/2", "½-½", "0.5-0.5", "0,5-0,5"]];
/// Each tag that a line such as `Rules: teams` can stand for.
const TAGS: [(&str, &[&str]); 4] = [
    ("Rules", &["house rules", "houserules", "rules", "reglas de la casa", "reglas"]),
    ("Players", &["players", "jugadores"]),
    ("Letters", &["letters", "letras"]),
    ("Result", &["result", "resultado"]),
];

/// What follows `word`, in any case, unless the word goes on.
fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

pub fn is_round_word(text: &str) -> bool {
    ROUND_WORDS.iter().any(|word| text.trim_end_matches('.').eq_ignore_ascii_case(word))
}

/// The number in `12`, `12.`, `12)`, `#12`, `Round 12:` or `12th round`, and what follows.
pub fn round_number(text: &str) -> Option<(u32, &str)> {
    let named = ROUND_WORDS.iter().find_map(|word| after(word, text));
    let text = named.map_or(text, |rest| rest.trim_start_matches(['.', ' ', '#']));
    let (digits, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()));
    let ordinal = ["st", "nd", "rd", "th", "º", "ª", ".º", ".ª", "°"].iter().find_map(|end| rest.strip_prefix(end));
    let rest = match ordinal {
        Some(rest) => ROUND_WORDS[..2].iter().find_map(|word| after(word, rest.trim_start())).unwrap_or(rest),
        None => rest,
    };
    let ends = |letter: char| letter.is_whitespace() || ",;|\"*_{(…".contains(letter);
    let rest = rest.strip_prefix(['.', ')', ':']).or((rest.is_empty() || rest.starts_with(ends)).then_some(rest))?;
    // `00` is a castling.
    Some((digits.parse().ok().filter(|&number| number > 0)?, rest))
}

/// Whose name a text begins with, and what follows.
pub fn seat(text: &str) -> Option<(Turn, &str)> {
    SEATS.iter().find_map(|(seat, names)| Some((*seat, names.iter().find_map(|name| after(name, text))?)))
}

/// The seat in `South:`, and what follows. Cthulhu needs no colon.
pub fn seat_label(text: &str) -> Option<(Turn, &str)> {
    let (seat, rest) = seat(text)?;
    let is_named = seat == Turn::Cthulhu && !text.starts_with('@');
    Some((seat, rest.trim_start_matches(['*', ' ']).strip_prefix(':').or(is_named.then_some(rest))?))
}

/// The tag that a name such as `Reglas` stands for.
pub fn tag_named(name: &str) -> Option<&'static str> {
    TAGS.iter().find(|(_, names)| names.iter().any(|known| name.eq_ignore_ascii_case(known))).map(|&(tag, _)| tag)
}

/// The tag and its value in a line such as `Rules: teams`, or in the same as two cells.
pub fn tag_line(line: &str) -> Option<(&'static str, &str)> {
    let is_dressing = |letter: char| letter.is_whitespace() || "*\"|,;#".contains(letter);
    let (name, value) = line.trim_start_matches(is_dressing).split_once([':', ',', ';', '\t', '|'])?;
    let is_sentence = value.starts_with(' ') && line.contains(&format!("{name},"));
    let tag = tag_named(name.trim_end_matches(is_dressing)).filter(|_| !is_sentence)?;
    Some((tag, value.trim_matches(is_dressing)))
}

/// Whether it is a result as chess writes it.
pub fn is_score(text: &str) -> bool {
    SCORES.iter().any(|ways| ways[0] == text)
}

pub fn scores_differ(one: &str, other: &str) -> bool {
    is_score(one) && is_score(other) && one != other
}

/// A result at the start of a text, such as `0-1`, `South wins` or `Gana Sur`, and what follows.
pub fn result(text: &str) -> Option<(String, &str)> {
    let word = &text[..text.floor_char_boundary(10)];
    if word.starts_with(['0', '1', '½']) {
        let plain = word.replace(['–', '—', '−', '‑'], "-");
        let (score, way) =
            SCORES.iter().find_map(|ways| Some((ways[0], ways.iter().find(|way| plain.starts_with(**way))?)))?;
        let length = word.chars().take(way.chars().count()).map(char::len_utf8).sum();
        return (!text[length..].starts_with(char::is_alphanumeric)).then(|| (score.to_owned(), &text[length..]));
    }
    let english = || seat(text).and_then(|(seat, rest)| Some((seat, after(" wins", rest)?)));
    let (Turn::Army(army), rest) = english().or_else(|| seat(after("gana", text)?.trim_start()))? else { return None };
    Some((format!("{army} wins"), rest))
}
