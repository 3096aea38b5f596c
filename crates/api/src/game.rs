//! All that can be said to the board about its game.

use rlyeh_game::{Level, Seat};
use rlyeh_host::HostCommand;
use rlyeh_log::{DiceMode, HintLevel};
use rlyeh_notation::{Letters, read_move};
use rlyeh_rules::{Army, Kind, Roll};
use rlyeh_table::{Choices, Command, Crossing};
use rlyeh_wording::{Fault, fault, message};
use serde::Deserialize;

use crate::call::{Answer, Call, parse};

pub(crate) fn promotion(letter: &str) -> Result<Kind, Fault> {
    let kind = Kind::PROMOTIONS.into_iter().find(|kind| letter.eq_ignore_ascii_case(&kind.letter().to_string()));
    kind.ok_or_else(|| fault!(BadInput, "input.promotion"))
}

/// From each army's computer level, if it has one.
pub(crate) fn seats(levels: [Option<String>; 4]) -> Result<[Seat; 4], Fault> {
    let unknown = |_| fault!(BadInput, "input.level", levels = Level::ALL.map(Level::name).join(", "));
    let [south, west, north, east] =
        levels.map(|level| level.map_or(Ok(Seat::Person), |name| name.parse().map(Seat::Computer).map_err(unknown)));
    Ok([south?, west?, north?, east?])
}

fn crossing(is_confirmed: bool) -> Crossing {
    if is_confirmed { Crossing::Confirmed } else { Crossing::AskFirst }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Undo {
    keep: Option<usize>,
    #[serde(default)]
    confirm: bool,
}

pub(crate) async fn undo(mut call: Call) -> Answer {
    let undo: Undo = call.json().await?;
    let crossing = crossing(undo.confirm);
    call.command(undo.keep.map_or(Command::Undo(crossing), |keep| Command::Rewrite { keep, add: Vec::new(), crossing }))
        .await
}

pub(crate) async fn redo(mut call: Call) -> Answer {
    call.object().await?;
    call.command(Command::Redo).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Correction {
    index: usize,
    /// In coordinates, or as people write it.
    action: Option<String>,
    letters: Option<String>,
    dice: Option<[u8; 4]>,
    #[serde(default)]
    confirm: bool,
}

pub(crate) async fn correct(mut call: Call) -> Answer {
    let correction: Correction = call.json().await?;
    let (index, crossing) = (correction.index, crossing(correction.confirm));
    let command = match (correction.action, correction.dice) {
        (Some(text), None) => {
            let name = correction.letters.as_deref().unwrap_or("en");
            let letters = Letters::named(name).ok_or_else(|| fault!(BadInput, "pgn.letters", text = name))?;
            let before = call.look(move |host| host.table().ledger().state().position_after(index)).await?;
            // Coordinates go to the table as they are, which says why they are illegal, if they are.
            let action =
                text.trim().to_lowercase().parse().or_else(|_| read_move(&before, &text.replace(' ', ""), letters));
            let action = action
                .map_err(|why| fault!(BadInput, "input.field", field = message!("input.the-action"), why = why))?;
            Command::Correct { index, action, crossing }
        }
        (None, Some(dice)) => {
            let roll = Roll::new(dice).ok_or_else(|| fault!(BadInput, "input.die"))?;
            Command::CorrectDice { index, roll, crossing }
        }
        _ => return Err(fault!(BadInput, "input.either", one = "action", other = "dice")),
    };
    call.command(command).await
}

#[derive(Deserialize)]
struct Declaration {
    action: String,
}

pub(crate) async fn declare(mut call: Call) -> Answer {
    let declaration: Declaration = call.json().await?;
    call.command(Command::Declare(parse(message!("input.the-action"), &declaration.action)?)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Offer {
    army: String,
    on: bool,
}

pub(crate) async fn offer(mut call: Call) -> Answer {
    let Offer { army: letter, on } = call.json().await?;
    let army = Army::ALL.into_iter().find(|army| letter == army.letter().to_string());
    call.command(Command::Offer(army.ok_or_else(|| fault!(BadInput, "input.one-army"))?, on)).await
}

pub(crate) async fn adjourn(mut call: Call) -> Answer {
    call.object().await?;
    call.command(Command::Adjourn).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Clocks {
    seconds: [Option<u32>; 4],
}

pub(crate) async fn clocks(mut call: Call) -> Answer {
    let Clocks { seconds } = call.json().await?;
    call.command(Command::SetClocks(seconds)).await
}

#[derive(Deserialize)]
struct Promotion {
    kind: String,
}

pub(crate) async fn promote(mut call: Call) -> Answer {
    let choice: Promotion = call.json().await?;
    call.command(Command::Promote(promotion(&choice.kind)?)).await
}

#[derive(Deserialize)]
struct Victim {
    square: String,
}

pub(crate) async fn victim(mut call: Call) -> Answer {
    let victim: Victim = call.json().await?;
    call.command(Command::Victim(parse(message!("input.the-square"), &victim.square)?)).await
}

#[derive(Deserialize)]
pub(crate) struct Switched {
    pub on: bool,
}

pub(crate) async fn pause(mut call: Call) -> Answer {
    let Switched { on } = call.json().await?;
    call.command(if on { Command::Pause } else { Command::Unpause }).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Changes {
    names: Option<[String; 4]>,
    computers: Option<[Option<String>; 4]>,
    dice: Option<DiceMode>,
    hints: Option<[HintLevel; 4]>,
}

pub(crate) async fn settings(mut call: Call) -> Answer {
    let Changes { names, computers, dice, hints } = call.json().await?;
    let seats = computers.map(seats).transpose()?;
    call.command(Command::Choose(Box::new(Choices { names, seats, dice, hints }))).await
}

#[derive(Deserialize)]
struct Pointed {
    action: Option<String>,
}

pub(crate) async fn suggest(mut call: Call) -> Answer {
    let pointed: Pointed = call.json().await?;
    let action = pointed.action.map(|action| parse(message!("input.the-action"), &action)).transpose()?;
    call.command(action.map_or(Command::Suggest, Command::Point)).await
}

pub(crate) async fn dismiss(call: Call) -> Answer {
    call.submit(HostCommand::Dismiss(call.part("code").to_owned())).await
}
