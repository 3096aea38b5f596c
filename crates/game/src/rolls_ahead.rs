//! The tag that carries electronic rolls that were shown and have no landing yet, as in `3:1211:electronic`.

use rlyeh_log::DiceWay;
use rlyeh_rules::Roll;

use crate::details::Details;
use crate::throw::Way;

const TAG: &str = "RollsAhead";

/// A round, and its dice.
pub(crate) type RoundRoll = (u32, Roll, DiceWay);

fn read(word: &str) -> Option<RoundRoll> {
    let [round, dice, way] = word.split(':').collect::<Vec<_>>()[..] else { return None };
    let roll = Roll::new(<[u8; 4]>::try_from(dice.as_bytes()).ok()?.map(|digit| digit.wrapping_sub(b'0')))?;
    let Way::Dice(way) = Way::from_name(way)? else { return None };
    Some((round.parse().ok()?, roll, way)).filter(|_| way.is_electronic())
}

/// Removes the tag. One that cannot be read stays as text.
pub(crate) fn take(details: &mut Details) -> Vec<RoundRoll> {
    let mut rolls = Vec::new();
    details.tags.retain(|(name, value)| {
        let read: Option<Vec<_>> = (name == TAG).then(|| value.split_whitespace().map(read).collect()).flatten();
        read.map(|read| rolls.extend(read)).is_none()
    });
    rolls
}

pub(crate) fn put(details: &mut Details, rolls: impl Iterator<Item = RoundRoll>) {
    let word = |(round, roll, way): RoundRoll| {
        format!("{round}:{}:{}", roll.dice().map(|die| die.to_string()).concat(), Way::Dice(way).name())
    };
    let words: Vec<String> = rolls.filter(|(.., way)| way.is_electronic()).map(word).collect();
    details.tags.extend((!words.is_empty()).then(|| (TAG.to_owned(), words.join(" "))));
}
