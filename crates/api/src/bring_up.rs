//! The guided bring-up.

use rlyeh_bring_up::{Sight, Subject, Tile};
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

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fitted {
    tiles: Vec<String>,
    buzzer: bool,
    trial: bool,
}

pub(crate) async fn start(mut call: Call) -> Answer {
    let Fitted { tiles, buzzer, trial } = call.json().await?;
    let tile = |name: &String| Tile::from_name(name).ok_or_else(|| fault!(BadInput, "input.tile", text = name.clone()));
    let tiles = tiles.iter().map(tile).collect::<Result<_, _>>()?;
    let subject = if trial { Subject::TrialRig } else { Subject::Board { tiles, has_buzzer: buzzer } };
    obey(call, BringUpCommand::Start(subject)).await
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    step: usize,
    repeat: bool,
    dark: Vec<String>,
    flicker: bool,
    reddish: bool,
    silent: bool,
    clicks: bool,
}

pub(crate) async fn step(mut call: Call) -> Answer {
    let Step { step, repeat, dark, flicker, reddish, silent, clicks } = call.json().await?;
    let sight = Sight { dark: sites(dark)?, flicker, reddish, silent, clicks };
    obey(call, if repeat { BringUpCommand::Repeat { step } } else { BringUpCommand::Finish { step, sight } }).await
}
