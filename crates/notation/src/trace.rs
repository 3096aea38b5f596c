//! The sensor trace: what the switches did, and what the board was told. `docs/formats.md` has it.

use std::collections::HashMap;
use std::{fmt, str::FromStr};

use rlyeh_log::{Coded, DiceMode, DiceWay, HintLevel, Options};
use rlyeh_protocol::{BadSwitches, Op, Palette, Settings, Site, Sites};
use rlyeh_rules::{Action, Army, Kind, Position, Roll};
use rlyeh_wiring::Button;

pub const TRACE_VERSION: u8 = 2;
/// A long evening's trace is well under a megabyte.
pub const MAX_TRACE_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TraceEvent {
    Switch {
        site: Site,
        closed: bool,
    },
    Request(Op),
    /// A computer player has chosen this move, so no other is accepted.
    Require(Action),
    /// The trace takes up again after a gap. The game is now these actions, and the pieces stand so.
    Resume(Vec<Action>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    pub start: Position,
    /// With their times in milliseconds, in order.
    pub events: Vec<(u64, TraceEvent)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TraceError {
    #[error("a trace may be at most {} MiB", MAX_TRACE_BYTES >> 20)]
    TooLarge,
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
}

const DICE_MODES: [(DiceMode, &str); 4] = [
    (DiceMode::Press, "press"),
    (DiceMode::Automatic, "automatic"),
    (DiceMode::Table, "table"),
    (DiceMode::Camera, "camera"),
];
const HINT_LEVELS: [(HintLevel, &str); 3] =
    [(HintLevel::Off, "off"), (HintLevel::Legal, "legal"), (HintLevel::Coach, "coach")];
const PALETTES: [(Palette, &str); 2] = [(Palette::Standard, "standard"), (Palette::ColourBlind, "colour-blind")];
const FLAGS: [(bool, &str); 2] = [(true, "on"), (false, "off")];

fn named<T: Copy>(table: &[(T, &str)], word: &str) -> Result<T, String> {
    let names = || table.iter().map(|(_, name)| *name).collect::<Vec<_>>().join(", ");
    table
        .iter()
        .find(|(_, name)| *name == word)
        .map(|&(value, _)| value)
        .ok_or_else(|| format!("{} is none of {}", quoted(word), names()))
}

fn name_of<T: PartialEq>(table: &[(T, &'static str)], value: &T) -> &'static str {
    table.iter().find(|(candidate, _)| candidate == value).map_or("", |&(_, name)| name)
}

fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}

/// Reads names such as `h8,a1`, or `-` for none.
fn sites(word: &str) -> Result<Sites, String> {
    let names = word.split(',').filter(|_| word != "-");
    names
        .map(|name| Site::from_name(name).ok_or_else(|| format!("{} names no site from a1 to o15", quoted(name))))
        .collect()
}

fn listed(sites: Sites) -> String {
    let names: Vec<String> = sites.iter().map(|site| site.to_string()).collect();
    if names.is_empty() { "-".to_owned() } else { names.join(",") }
}

fn actions(words: &[&str]) -> Result<Vec<Action>, String> {
    words.iter().map(|word| word.parse().map_err(|why| format!("{}: {why}", quoted(word)))).collect()
}

impl FromStr for TraceEvent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let op = match words[..] {
            [word] if word.starts_with(['+', '-']) => {
                let site = Site::from_name(&word[1..])
                    .ok_or_else(|| format!("{} names no switch from a1 to o15", quoted(word)))?;
                return Ok(Self::Switch { site, closed: word.starts_with('+') });
            }
            ["require", action] => return Ok(Self::Require(actions(&[action])?[0])),
            ["resume", ref line @ ..] => return Ok(Self::Resume(actions(line)?)),
            ["roll", ref dice @ ..] => Op::Roll { roll: roll(dice)?, way: DiceWay::Typed },
            ["correct-dice", round, ref dice @ ..] => {
                Op::CorrectDice { round: round.parse().map_err(|_| "correct-dice needs a round")?, roll: roll(dice)? }
            }
            ["promote", letter] => {
                let kind =
                    Kind::PROMOTIONS.into_iter().find(|kind| letter.eq_ignore_ascii_case(&kind.letter().to_string()));
                Op::Promote(Coded(kind.ok_or("a pawn becomes q, r, b, n, m or c")?))
            }
            ["declare", action] => Op::Declare(Coded(actions(&[action])?[0])),
            ["keep", count, ref add @ ..] => {
                let keep = count.parse().map_err(|_| "keep needs a number of actions")?;
                let add: Vec<_> = actions(add)?.into_iter().map(Coded).collect();
                Op::Rewrite { keep, add: add[..].try_into().map_err(|_| "keep can add at most 8 actions")? }
            }
            ["options", dice, south, west, north, east] => {
                let level = |word| named(&HINT_LEVELS, word);
                let hints = [level(south)?, level(west)?, level(north)?, level(east)?];
                Op::Options(Options { dice: named(&DICE_MODES, dice)?, hints })
            }
            ["victim", square] => {
                Op::Victim(Coded(square.parse().map_err(|why| format!("{}: {why}", quoted(square)))?))
            }
            ["offer", letter, flag] => {
                let army = Army::ALL.into_iter().find(|army| letter == army.letter().to_string());
                Op::Offer(Coded(army.ok_or("an army is s, w, n or e")?), named(&FLAGS, flag)?)
            }
            ["adjourn"] => Op::Adjourn,
            ["pause", flag] => Op::Pause(named(&FLAGS, flag)?),
            ["settings", brightness, palette, debounce, ignored, bridged] => {
                let number = |word: &str| word.parse().unwrap_or(0);
                let settings = Settings {
                    brightness: number(brightness),
                    palette: named(&PALETTES, palette)?,
                    debounce_millis: number(debounce),
                    ignored: sites(ignored)?,
                    bridged: sites(bridged)?,
                };
                Op::Settings(
                    Some(settings)
                        .filter(Settings::is_valid)
                        .ok_or("brightness is 1 to 100, and the debounce 10 to 100 ms")?,
                )
            }
            ["bad-switches", dead, stuck, unsteady] => {
                Op::BadSwitches(BadSwitches { dead: sites(dead)?, stuck: sites(stuck)?, unsteady: sites(unsteady)? })
            }
            ["self-test", flag] => Op::SelfTest(named(&FLAGS, flag)?),
            _ => {
                return Err(format!(
                    "{} is no event; expected one such as -h2, +h4, roll 3 4 6 1 or promote n",
                    quoted(&text)
                ));
            }
        };
        Ok(Self::Request(op))
    }
}

fn roll(words: &[&str]) -> Result<Coded<Roll>, &'static str> {
    let dice: Option<Vec<u8>> = words.iter().map(|die| die.parse().ok()).collect();
    dice.and_then(|dice| Roll::new(dice.try_into().ok()?)).map(Coded).ok_or("a roll is four dice, each 1 to 6")
}

impl fmt::Display for TraceEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch { site, closed } => write!(f, "{}{site}", if *closed { '+' } else { '-' }),
            Self::Require(action) => write!(f, "require {action}"),
            Self::Resume(line) => {
                f.write_str("resume")?;
                line.iter().try_for_each(|action| write!(f, " {action}"))
            }
            Self::Request(Op::Roll { roll, .. }) => {
                f.write_str("roll")?;
                roll.0.dice().iter().try_for_each(|die| write!(f, " {die}"))
            }
            Self::Request(Op::CorrectDice { round, roll }) => {
                write!(f, "correct-dice {round}")?;
                roll.0.dice().iter().try_for_each(|die| write!(f, " {die}"))
            }
            Self::Request(Op::Promote(kind)) => write!(f, "promote {}", kind.0.letter().to_ascii_lowercase()),
            Self::Request(Op::Declare(action)) => write!(f, "declare {}", action.0),
            Self::Request(Op::Rewrite { keep, add }) => {
                write!(f, "keep {keep}")?;
                add.iter().try_for_each(|action| write!(f, " {}", action.0))
            }
            Self::Request(Op::Options(options)) => {
                write!(f, "options {}", name_of(&DICE_MODES, &options.dice))?;
                options.hints.iter().try_for_each(|level| write!(f, " {}", name_of(&HINT_LEVELS, level)))
            }
            Self::Request(Op::Victim(square)) => write!(f, "victim {}", square.0),
            Self::Request(Op::Offer(army, on)) => write!(f, "offer {} {}", army.0.letter(), name_of(&FLAGS, on)),
            Self::Request(Op::Adjourn) => f.write_str("adjourn"),
            Self::Request(Op::Pause(on)) => write!(f, "pause {}", name_of(&FLAGS, on)),
            Self::Request(Op::Settings(Settings { brightness, palette, debounce_millis, ignored, bridged })) => {
                let (palette, ignored, bridged) = (name_of(&PALETTES, palette), listed(*ignored), listed(*bridged));
                write!(f, "settings {brightness} {palette} {debounce_millis} {ignored} {bridged}")
            }
            Self::Request(Op::BadSwitches(BadSwitches { dead, stuck, unsteady })) => {
                write!(f, "bad-switches {} {} {}", listed(*dead), listed(*stuck), listed(*unsteady))
            }
            Self::Request(Op::SelfTest(on)) => write!(f, "self-test {}", name_of(&FLAGS, on)),
        }
    }
}

/// What one line of a trace says, with `E` for its event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TraceLine<E> {
    /// A blank line or a comment.
    Nothing,
    /// Of the lines that follow.
    Version(u8),
    Position(Box<Position>),
    Event(u64, E),
}

impl<E: FromStr<Err = String>> TraceLine<E> {
    /// `last` is the time of the last event, if there has been one.
    pub fn read(line: &str, last: Option<u64>) -> Result<Self, String> {
        let line = line.split('#').next().unwrap_or_default().trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match first {
            "" => Ok(Self::Nothing),
            "version" if let Ok(version @ 1..=TRACE_VERSION) = rest.trim().parse() => Ok(Self::Version(version)),
            "version" => Err(format!(
                "this release reads traces up to version {TRACE_VERSION}, not {}; update rlyeh",
                quoted(rest)
            )),
            "position" if last.is_none() => Ok(Self::Position(Box::new(rest.parse().map_err(|why| format!("{why}"))?))),
            "position" => Err("the position must come before the first event".into()),
            _ => {
                let time: u64 =
                    first.parse().map_err(|_| format!("{} is not a time in milliseconds", quoted(first)))?;
                match last {
                    Some(last) if time < last => Err(format!("the time goes back, from {last} to {time}")),
                    _ => Ok(Self::Event(time, rest.parse()?)),
                }
            }
        }
    }
}

impl FromStr for Trace {
    type Err = TraceError;

    fn from_str(text: &str) -> Result<Self, TraceError> {
        Self::read(text, Position::four_players())
    }
}

impl Trace {
    /// Reads a trace, which begins from `start` unless it names a position.
    pub fn read(text: &str, start: Position) -> Result<Self, TraceError> {
        if text.len() > MAX_TRACE_BYTES {
            return Err(TraceError::TooLarge);
        }
        let mut trace = Self { start, events: Vec::new() };
        let (mut last, mut version, mut old_buttons) = (None, TRACE_VERSION, OldButtons::default());
        for (index, line) in text.lines().enumerate() {
            match TraceLine::read(line, last).map_err(|cause| TraceError::Line { line: index + 1, cause })? {
                TraceLine::Nothing => {}
                TraceLine::Position(start) => trace.start = *start,
                TraceLine::Version(number) => version = number,
                TraceLine::Event(time, event) => {
                    last = Some(time);
                    old_buttons.add(&mut trace.events, time, event, version);
                }
            }
        }
        Ok(trace)
    }
}

/// In version 1, a corner button acted by itself. Each press is given the two hands that now confirm it.
#[derive(Default)]
struct OldButtons {
    down_since: HashMap<usize, u64>,
    /// How much later everything comes, for the time that those hands take.
    delay: u64,
}

impl OldButtons {
    const LONGEST_PRESS_MILLIS: u64 = 2200;
    const TWO_HANDS_MILLIS: u64 = 1200;
    const BETWEEN_MILLIS: u64 = 150;

    fn add(&mut self, events: &mut Vec<(u64, TraceEvent)>, time: u64, event: TraceEvent, version: u8) {
        let switch = |site, closed| TraceEvent::Switch { site, closed };
        let (site, button, closed) = match event {
            TraceEvent::Switch { site, closed }
                if version == 1
                    && let Some((_, button)) = site.button() =>
            {
                (site, button, closed)
            }
            _ => return events.push((time.saturating_add(self.delay), event)),
        };
        let mut now = time.saturating_add(self.delay);
        if closed {
            self.down_since.insert(site.index(), now);
            return events.push((now, event));
        }
        // A hold acted after two seconds, however long it went on.
        let longest =
            self.down_since.remove(&site.index()).map_or(now, |since| since.saturating_add(Self::LONGEST_PRESS_MILLIS));
        let released = now.min(longest);
        events.insert(events.partition_point(|&(time, _)| time <= released), (released, event));
        if button != Button::Go && self.down_since.is_empty() {
            for (closed, after) in [(true, Self::BETWEEN_MILLIS), (false, Self::TWO_HANDS_MILLIS)] {
                now = now.saturating_add(after);
                events.extend(
                    [Army::South, Army::East].map(|army| (now, switch(Site::of_button(army, Button::Go), closed))),
                );
            }
            self.delay += Self::TWO_HANDS_MILLIS + 2 * Self::BETWEEN_MILLIS;
        }
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version {TRACE_VERSION}\nposition {}", self.start)?;
        self.events.iter().try_for_each(|(time, event)| writeln!(f, "{time} {event}"))
    }
}
