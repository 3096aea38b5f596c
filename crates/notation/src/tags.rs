//! A game's time controls, computers, hints and dice, as the tags that PGN and JSON carry them in.

use rlyeh_game::{Game, Seat, TimeControl};
use rlyeh_log::Options;
use rlyeh_rules::Army;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

const TIME_CONTROL: &str = "TimeControl";
const COMPUTER: &str = "Computer";
const HINTS: &str = "Hints";
const DICE_MODE: &str = "DiceMode";

fn word(choice: impl Serialize) -> String {
    serde_json::to_value(choice).ok().and_then(|value| value.as_str().map(String::from)).unwrap_or_default()
}

fn from_word<T: DeserializeOwned>(word: &str) -> Option<T> {
    serde_json::from_value(Value::from(word.to_ascii_lowercase())).ok()
}

/// `600+5`, or `600`. A delay follows, as in `600d5` or `600+2d5`.
fn time_control(text: &str) -> Option<TimeControl> {
    let (text, delay) = text.split_once(['d', 'D']).unwrap_or((text, "0"));
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    let [base, increment, delay] = [base, increment, delay].map(|seconds| seconds.trim().parse().ok());
    let control = TimeControl { base_seconds: base?, increment_seconds: increment?, delay_seconds: delay? };
    control.is_in_range().then_some(control)
}

fn control_text(TimeControl { base_seconds, increment_seconds, delay_seconds }: TimeControl) -> String {
    match (increment_seconds, delay_seconds) {
        (_, 0) => format!("{base_seconds}+{increment_seconds}"),
        (0, _) => format!("{base_seconds}d{delay_seconds}"),
        _ => format!("{base_seconds}+{increment_seconds}d{delay_seconds}"),
    }
}

fn choices(game: &Game) -> Vec<(String, String)> {
    let (details, seated, usual) = (&game.details, game.start.living(), Options::default());
    let control = |army: Army| details.time_controls[army.index()].map(control_text);
    let shared =
        seated.iter().map(control).reduce(|one, other| one.filter(|one| other.as_ref() == Some(one))).flatten();
    let hints = |army: Army| {
        (game.options.hints[army.index()] != usual.hints[army.index()]).then(|| word(game.options.hints[army.index()]))
    };
    let by_army = |name: &'static str, value: &dyn Fn(Army) -> Option<String>| {
        Army::ALL.map(|army| Some((format!("{army}{name}"), value(army)?)))
    };
    [shared.clone().map(|control| (TIME_CONTROL.to_owned(), control))]
        .into_iter()
        .chain(by_army(TIME_CONTROL, &|army| control(army).filter(|_| shared.is_none() || !seated.contains(army))))
        .chain(by_army(COMPUTER, &|army| details.seats[army.index()].level().map(|level| level.to_string())))
        .chain(by_army(HINTS, &hints))
        .chain([(game.options.dice != usual.dice).then(|| (DICE_MODE.to_owned(), word(game.options.dice)))])
        .flatten()
        .collect()
}

/// The game's own tags, and then those that say its choices.
pub fn tags_of(game: &Game) -> Vec<(String, String)> {
    let mut tags = game.details.tags.clone();
    for (name, value) in choices(game) {
        let is_named = |(kept, _): &(String, String)| kept.eq_ignore_ascii_case(&name);
        let is_same_control = |kept: &str| time_control(kept).is_some_and(|it| time_control(&value) == Some(it));
        if !tags.iter().any(|tag| is_named(tag) && is_same_control(&tag.1)) {
            tags.retain(|tag| !is_named(tag));
            tags.push((name, value));
        }
    }
    tags
}

/// Moves what the tags say of the choices into the game. A tag that cannot be read stays as text.
pub fn take_choices(game: &mut Game) {
    let mut tags = std::mem::take(&mut game.details.tags);
    tags.retain(|(name, value)| take_choice(game, name, value.trim()).is_none());
    game.details.tags = tags;
}

/// `Some` if the tag has nothing more to say.
fn take_choice(game: &mut Game, name: &str, value: &str) -> Option<()> {
    let name = name.to_ascii_lowercase();
    let (owner, name) = Army::ALL
        .into_iter()
        .find_map(|army| Some((Some(army), name.strip_prefix(&army.to_string().to_ascii_lowercase())?)))
        .unwrap_or((None, &name));
    let is = |wanted: &str| name.eq_ignore_ascii_case(wanted);
    match owner {
        _ if is(TIME_CONTROL) => {
            let (control, controls) = (time_control(value)?, &mut game.details.time_controls);
            match owner {
                Some(army) => controls[army.index()] = Some(control),
                None => game.start.living().iter().for_each(|army| _ = controls[army.index()].get_or_insert(control)),
            }
            // Bare seconds are written again as they were.
            value.contains(['+', 'd', 'D']).then_some(())?;
        }
        Some(army) if is(COMPUTER) => game.details.seats[army.index()] = Seat::Computer(value.parse().ok()?),
        Some(army) if is(HINTS) => game.options.hints[army.index()] = from_word(value)?,
        None if is(DICE_MODE) => game.options.dice = from_word(value)?,
        _ => return None,
    }
    Some(())
}
