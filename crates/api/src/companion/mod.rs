//! The companion for a game on paper. The caller keeps the game's sheet, so any number of tables can share a host.

use rlyeh_game::{ChosenRule, Companion, Sheet, TimeControl};
use rlyeh_rules::{Army, Roll};
use rlyeh_table::view::turn_letter;
use rlyeh_wording::{Fault, fault};
use serde::{Deserialize, Serialize};

use crate::call::{Answer, Call, json, unreadable};
use crate::library::Form;

/// Room for the longest game.
const MAX_BYTES: usize = 1 << 20;

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Act {
    #[default]
    Look,
    Start(Box<Form>),
    Tap,
    Undo,
    Pause,
    Fell(char),
    Dice([u8; 4]),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    sheet: Option<Sheet>,
    /// In milliseconds since 1970, by the caller's clock.
    now: u64,
    #[serde(default)]
    act: Act,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Companion"))]
pub(crate) struct CompanionView {
    /// To keep, and to send with the next request.
    #[cfg_attr(test, ts(type = "unknown"))]
    sheet: Sheet,
    armies: String,
    names: [String; 4],
    time_controls: [Option<TimeControl>; 4],
    house_rules: Vec<ChosenRule>,
    /// As in position text.
    turn: char,
    round: u32,
    living: String,
    /// Whether the game is over with no count of points.
    won: bool,
    /// The milliseconds that each army has left.
    clocks: [Option<u32>; 4],
    /// The army whose clock is running.
    running: Option<char>,
    paused: bool,
    /// Whether it has paused because nobody was there.
    away: bool,
    /// The army that has just fallen.
    fallen: Option<char>,
    flagged: bool,
    own_dice: bool,
    dice: Option<[u8; 4]>,
    square: Option<String>,
    can_undo: bool,
}

impl CompanionView {
    fn of(companion: &Companion) -> Self {
        let (sheet, order, fallen) = (companion.sheet(), companion.order(), companion.fallen());
        Self {
            sheet: sheet.clone(),
            armies: companion.start().living().to_string(),
            names: sheet.names.clone(),
            time_controls: sheet.time_controls,
            house_rules: ChosenRule::list(order.house_rules()),
            turn: turn_letter(order.turn()),
            round: order.round(),
            living: order.living().to_string(),
            won: order.is_won(),
            clocks: companion.turns().time_left(0),
            running: companion.running().map(Army::letter),
            paused: companion.turns().is_paused(),
            away: companion.was_away(),
            fallen: fallen.map(|fallen| fallen.army.letter()),
            flagged: fallen.is_some_and(|fallen| fallen.on_time),
            own_dice: companion.has_own_dice(),
            dice: companion.roll().map(Roll::dice),
            square: companion.roll().map(|roll| roll.square().to_string()),
            can_undo: companion.can_undo(),
        }
    }
}

fn answer(Request { sheet, now, act }: Request, random: impl Fn() -> u64) -> Result<CompanionView, Fault> {
    let dice = || Roll::new(std::array::from_fn(|_| (random() % 6) as u8 + 1)).expect("each die shows 1 to 6");
    let mut companion = match (&act, sheet) {
        (Act::Start(form), _) => Companion::begin(&form.game()?, now)?,
        (_, Some(sheet)) => Companion::open(sheet)?,
        (_, None) => return Err(fault!(BadInput, "paper.no-sheet")),
    };
    let seen = (companion.turns().number(), companion.turns().is_paused());
    companion.pass_time(now)?;
    match act {
        Act::Look | Act::Start(_) => {}
        // The flag fell first, or the game has paused, so the tap was meant for another state.
        Act::Tap if seen != (companion.turns().number(), companion.turns().is_paused()) => {}
        Act::Tap => companion.tap(dice)?,
        Act::Undo => companion.undo()?,
        Act::Pause => companion.pause()?,
        Act::Fell(letter) => {
            companion.fall(Army::from_letter(letter).ok_or_else(|| fault!(BadInput, "syntax.army"))?)?
        }
        Act::Dice(dice) => {
            companion.enter_dice(Roll::new(dice).ok_or_else(|| fault!(BadInput, "input.dice", count = dice.len()))?)?;
        }
    }
    companion.roll_if_automatic(dice)?;
    Ok(CompanionView::of(&companion))
}

pub(crate) async fn companion(call: Call) -> Answer {
    let request = serde_json::from_slice(&call.bytes(MAX_BYTES).await?).map_err(unreadable)?;
    let library = call.look(|host| host.library().clone()).await?;
    json(answer(request, || library.random())?)
}

#[cfg(test)]
mod tests;
