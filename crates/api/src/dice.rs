use rlyeh_log::DiceWay;
use rlyeh_rules::Roll;
use rlyeh_table::Command;
use rlyeh_table::view::OddsView;
use rlyeh_wording::{Fault, fault};
use serde::Deserialize;

use crate::call::{Answer, Call, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Dice {
    dice: Option<Vec<i64>>,
}

fn faces<const COUNT: usize>(dice: &[i64]) -> Result<[u8; COUNT], Fault> {
    let faces: Option<Vec<u8>> = dice.iter().map(|&die| (1..=6).contains(&die).then_some(die as u8)).collect();
    faces.and_then(|faces| faces.try_into().ok()).ok_or_else(|| fault!(BadInput, "input.dice", count = COUNT))
}

pub(crate) async fn roll(mut call: Call) -> Answer {
    let Dice { dice } = call.json().await?;
    let typed = dice.map(|dice| faces(&dice)).transpose()?.and_then(Roll::new);
    call.command(typed.map_or(Command::Roll, |roll| Command::EnterDice(roll, DiceWay::Typed))).await
}

pub(crate) async fn throw(mut call: Call) -> Answer {
    let Dice { dice } = call.json().await?;
    call.command(throw_command(&call, faces(&dice.unwrap_or_default())?, DiceWay::Typed)?).await
}

/// `?after=` gives the number of throws that the sender saw waiting.
pub fn throw_command(call: &Call, dice: [u8; 2], way: DiceWay) -> Result<Command, Fault> {
    let after = call.query("after").map(str::parse).transpose();
    let after = after.map_err(|_| fault!(BadInput, "input.count", name = "after"))?;
    Ok(after.map_or(Command::Throw(dice, way), |after| Command::ThrowAfter(after, dice, way)))
}

pub(crate) async fn forget_throw(call: Call) -> Answer {
    call.command(Command::ForgetThrow).await
}

pub(crate) async fn odds(call: Call) -> Answer {
    json(call.look(|host| OddsView::of(host.table().ledger())).await?)
}
