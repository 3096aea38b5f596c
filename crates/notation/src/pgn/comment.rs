//! Reads a PGN comment: commands such as `[%clk 0:04:59]`, and users' text.

use rlyeh_game::{Ply, Throw, Way};
use rlyeh_log::DiceWay;
use rlyeh_rules::Roll;
use rlyeh_wording::{Message, message};

use crate::text::unescape;

/// These follow from the rules, and are written for people.
const DERIVED: [&str; 6] = ["meal", "summons", "fall", "pass", "cleared", "points"];

/// Whether the reader would act on a command that begins so.
pub fn is_ours(command: &str) -> bool {
    let name = command.trim_start().split([' ', ']']).next().unwrap_or_default();
    ["dice", "clk", "replayed"].iter().chain(&DERIVED).any(|ours| name.eq_ignore_ascii_case(ours))
}

/// Moves a comment's commands and text into the ply that it follows.
pub fn annotate(ply: &mut Ply, raw: &str) -> Result<(), Message> {
    let (mut text, mut rest) = (String::new(), raw);
    while let Some((before, after)) = rest.split_once("[%")
        && let Some((command, after)) = after.split_once(']')
    {
        text.push_str(before);
        rest = after;
        if !obey(ply, command)? {
            text += &format!("[%{command}]");
        } else if text.ends_with(' ') {
            rest = rest.strip_prefix(' ').unwrap_or(rest);
        }
    }
    ply.go_on_saying(|said| append(said, &(text + rest)));
    ply.check_throw()
}

pub fn append(comment: &mut String, raw: &str) {
    let text = unescape(raw.trim());
    if !comment.is_empty() && !text.is_empty() {
        comment.push(' ');
    }
    comment.push_str(&text);
}

/// Whether the command is one of ours. Others stay in the text.
fn obey(ply: &mut Ply, command: &str) -> Result<bool, Message> {
    let command = command.to_ascii_lowercase();
    let words: Vec<&str> = command.split_whitespace().collect();
    match words[..] {
        ["dice", ref details @ ..] => {
            ply.throw = Some(throw(details)?);
        }
        ["clk", time] => ply.clock_ms = Some(milliseconds(time).ok_or_else(|| message!("pgn.clock"))?),
        ["replayed"] => ply.replayed = true,
        [name, ..] if DERIVED.contains(&name) => {}
        _ => return Ok(false),
    }
    Ok(true)
}

fn throw(details: &[&str]) -> Result<Throw, Message> {
    let named = Way::ALL.into_iter().find(|way| details.last() == Some(&way.name()));
    let faces = details[..details.len() - usize::from(named.is_some())].concat().replace(',', "");
    let roll = match *faces.as_bytes() {
        [] if named.is_some() => None,
        [a, b, c, d] => {
            Some(Roll::new([a, b, c, d].map(|digit| digit.wrapping_sub(b'0'))).ok_or_else(|| message!("input.die"))?)
        }
        _ => return Err(message!("pgn.dice")),
    };
    Ok(Throw { way: named.unwrap_or(Way::Dice(DiceWay::Typed)), roll })
}

fn milliseconds(time: &str) -> Option<u32> {
    let (whole, fraction) = time.split_once(['.', ',']).unwrap_or((time, ""));
    let seconds = whole.split(':').try_fold(0u32, |sum, part| sum.checked_mul(60)?.checked_add(part.parse().ok()?))?;
    seconds.checked_mul(1000)?.checked_add(format!("{fraction:0<3.3}").parse().ok()?)
}
