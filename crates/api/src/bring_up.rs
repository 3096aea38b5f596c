//! The guided bring-up.

use rlyeh_bring_up::{Sight, Tile};
use rlyeh_host::{BringUpCommand, HostCommand};
use rlyeh_wording::fault;
use serde::Deserialize;

use crate::board::sites;
use crate::call::{Answer, Call, json};

pub(crate) async fn report(call: Call) -> Answer {
    json(call.look(|host| host.bring_up_report()).await?)
}

async fn obey(call: Call, command: BringUpCommand) -> Answer {
    call.submit(HostCommand::BringUp(command)).await?;
    report(call).await
}

#[derive(Deserialize)]
struct Fitted {
    tiles: Vec<String>,
}

pub(crate) async fn start(mut call: Call) -> Answer {
    let Fitted { tiles } = call.json().await?;
    let tile = |name: &String| Tile::from_name(name).ok_or_else(|| fault!(BadInput, "input.tile", text = name.clone()));
    obey(call, BringUpCommand::Start(tiles.iter().map(tile).collect::<Result<_, _>>()?)).await
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    step: usize,
    repeat: bool,
    dark: Vec<String>,
    flicker: bool,
    reddish: bool,
}

pub(crate) async fn step(mut call: Call) -> Answer {
    let Step { step, repeat, dark, flicker, reddish } = call.json().await?;
    let sight = Sight { dark: sites(dark)?, flicker, reddish };
    obey(call, if repeat { BringUpCommand::Repeat { step } } else { BringUpCommand::Finish { step, sight } }).await
}
