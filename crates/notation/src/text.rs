//! Undoes what editors and mail do to a text file.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use rlyeh_rules::{ParsePositionError, Position};

/// Text from UTF-8, marked UTF-16 or an encoding such as Windows-1252, with `\n` for every line end, plain spaces and no byte-order marks.
pub fn decode_text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The domain says which legacy encoding is likeliest. A byte-order mark wins over the guess.
    let (text, ..) = detector.guess(Some(b"es"), Utf8Detection::Allow).decode(bytes);
    // Old DOS editors end a file with Ctrl-Z, and a twice-converted file has two CRs.
    let text = text.trim_end_matches('\u{1a}').replace("\r\r\n", "\n").replace("\r\n", "\n");
    let plain = |letter| match letter {
        '\u{feff}' | '\u{200b}' => None,
        '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if is_odd_space(letter) => Some(' '),
        _ => Some(letter),
    };
    text.chars().filter_map(plain).collect()
}

/// The characters beyond ASCII that [`decode_text`] changes, and that writers must therefore escape.
pub fn is_odd_space(letter: char) -> bool {
    !letter.is_ascii() && (letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}'))
}

/// Takes the `>` marks off a quoted mail, and leaves the lines where they are.
pub fn without_mail_quotes(text: &str) -> Cow<'_, str> {
    let count = |test: fn(&str) -> bool| text.lines().filter(|line| test(line)).count();
    if 2 * count(|line| line.starts_with('>')) <= count(|line| !line.trim().is_empty()) {
        return text.into();
    }
    text.split_inclusive('\n').map(|line| line.trim_start_matches(['>', ' '])).collect::<String>().into()
}

/// Users' text from a tag or comment. A line break is a mailer's wrapping, since a real one is written `\n`.
pub fn unescape(raw: &str) -> String {
    let joined =
        if raw.contains('\n') { raw.split('\n').map(str::trim).collect::<Vec<_>>().join(" ") } else { raw.to_owned() };
    let (mut text, mut rest) = (String::new(), joined.as_str());
    while let Some((before, after)) = rest.split_once('\\') {
        let code = || char::from_u32(u32::from_str_radix(after.get(1..5)?, 16).ok()?);
        let (letter, length) = match after.chars().next() {
            Some(letter @ ('\\' | '"' | '}' | '%')) => (letter, 1),
            Some('n') => ('\n', 1),
            Some('u') => code().map_or(('\\', 0), |letter| (letter, 5)),
            _ => ('\\', 0),
        };
        text.push_str(before);
        text.push(letter);
        rest = &after[length..];
    }
    text + rest
}

/// Reads position text, even if a mailer broke its lines inside a field or an editor lengthened its dashes.
pub fn wrapped_position(text: &str) -> Result<Position, ParsePositionError> {
    let text = text.replace(['–', '—'], "-");
    text.parse().or_else(|error| {
        let mut joined = String::new();
        for word in text.split_whitespace() {
            let continues = joined.ends_with([',', '/']) || word.starts_with([',', '/']);
            if !continues && joined.matches('/').nth(13).is_some() {
                joined.push(' ');
            }
            joined.push_str(word);
            if joined.len() > 4096 {
                return Err(error);
            }
        }
        joined.parse().or_else(|_| text.replace('\n', "").parse()).map_err(|_| error)
    })
}
