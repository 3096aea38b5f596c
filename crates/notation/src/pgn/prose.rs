//! Tells a line of moves from a title or a remark.

use rlyeh_rules::Position;

use super::{labels, marks};
use crate::letters::Letters;
use crate::moves::{ends_in_a_square, looks_like_a_move, resolve};

pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// How many bytes decide what a line is. It keeps the time in step with the file's size.
const LOOK_AHEAD: usize = 400;

pub fn glance(text: &str) -> &str {
    &text[..text.floor_char_boundary(LOOK_AHEAD)]
}

pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// Whether it parts two words, and says nothing itself.
pub fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",.…|•◦‣▪·".contains(letter) || QUOTES.contains(&letter)
}

/// A line without its bullet, its heading's marks or its first cell's edge.
pub fn undressed(line: &str) -> &str {
    line.trim_start_matches(|letter| letter != '\n' && (is_separator(letter) || "*_`+-–—#".contains(letter)))
}

/// The name in `[Name "`, and what follows the quote.
pub fn tag_opening(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter))?);
    Some((name, rest.trim_start().strip_prefix(QUOTES)?)).filter(|_| !name.is_empty())
}

pub fn after_position_keyword(text: &str) -> Option<&str> {
    let (keyword, rest) = text.split_at_checked("position".len())?;
    (keyword.eq_ignore_ascii_case("position") && rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
}

/// The words of a line up to any comment, less their marks, and less its numbers, labels and result.
pub fn words(line: &str) -> Vec<&str> {
    let (mut rest, mut words) = (glance(line).split(['{', '(', '\n']).next().unwrap_or_default(), Vec::new());
    loop {
        rest = undressed(rest).trim_start_matches(';');
        let label = labels::result(rest).map(|(_, rest)| rest).or(labels::round_number(rest).map(|(_, rest)| rest));
        let (word, later) = match label.or(labels::seat_label(rest).map(|(_, rest)| rest)) {
            Some(later) => ("", later),
            None if rest.is_empty() => return words,
            None => rest.split_at(rest.find(|letter| is_separator(letter) || letter == ';').unwrap_or(rest.len())),
        };
        words.extend(Some(marks::split(word.trim_end_matches(['*', '_', '`'])).0).filter(|word| !word.is_empty()));
        rest = later;
    }
}

pub fn count_moves(words: &[&str]) -> usize {
    words.iter().filter(|word| looks_like_a_move(word) || word.eq_ignore_ascii_case("draw")).count()
}

/// Whether most of a line's words are moves, or it has none.
pub fn is_mostly_moves(line: &str) -> bool {
    let words = words(line);
    words.is_empty() || 2 * count_moves(&words) > words.len()
}

/// Whether words that may be a remark are one, and not moves or a mistyped move.
pub fn is_remark(text: &str) -> bool {
    let is_one_code = matches!(words(text)[..], [word] if word.contains(|letter: char| letter.is_ascii_digit()));
    !(is_mostly_moves(text) || is_one_code || labels::seat_label(undressed(text)).is_some_and(|_| text.contains(':')))
}

/// Whether a game begins at the start of this text.
pub fn opens_game(text: &str) -> bool {
    let text = glance(text);
    match after_position_keyword(text) {
        Some(board) => board.split_whitespace().next().is_some_and(|word| word.contains([',', '/'])),
        None => tag_opening(text).is_some() || text.starts_with('{') || opens_moves(text),
    }
}

pub fn opens_moves(text: &str) -> bool {
    let text = glance(text);
    let bare = undressed(text);
    let numbered = labels::round_number(bare.strip_prefix('(').unwrap_or(bare)).map(|(_, rest)| rest);
    // A heading has its moves on a later line.
    let moves = numbered.map_or(text, |rest| rest.trim_start_matches(|it| is_separator(it) || "*_=-:".contains(it)));
    let words = words(moves);
    let count = words.iter().filter(|word| looks_like_a_move(word)).count();
    let is_above_tags = || text.lines().skip(1).any(|line| tag_opening(line).is_some());
    match words[..] {
        [] => false,
        [word] if word.eq_ignore_ascii_case("draw") => true,
        // A first move with a typing error must be reported, not skipped with its line.
        _ if numbered.is_some() => count > 0 || words.iter().any(|word| ends_in_a_square(word)),
        _ if count == 0 || text.starts_with('%') || text.starts_with(['#', ';']) && count < 3 => false,
        [first, ..] if is_above_tags() => {
            looks_like_a_move(first) && resolve(&Position::four_players(), first, Letters::English).is_ok()
        }
        [first, ..] => looks_like_a_move(first) || 2 * count > words.len(),
    }
}
