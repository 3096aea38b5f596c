//! The board itself, apart from any game.

use rlyeh_host::HostCommand;
use rlyeh_protocol::{BadSwitches, Palette, Site, Sites};
use rlyeh_table::view::SettingsView;
use rlyeh_table::{Command, Tuning};
use rlyeh_wording::{Fault, fault};
use serde::Deserialize;

use crate::call::{Answer, Call, json};
use crate::game::Switched;

pub(crate) async fn self_test(mut call: Call) -> Answer {
    let Switched { on } = call.json().await?;
    call.command(if on { Command::StartSelfTest } else { Command::EndSelfTest }).await
}

pub(crate) async fn forget_bad_switches(call: Call) -> Answer {
    call.command(Command::Distrust(BadSwitches::default())).await
}

pub(crate) async fn bootloader(call: Call) -> Answer {
    call.submit(HostCommand::EnterBootloader).await
}

pub(crate) async fn settings(call: Call) -> Answer {
    json(SettingsView::from(call.look(|host| host.table().board().settings()).await??))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Changes {
    brightness: Option<u32>,
    palette: Option<Palette>,
    debounce_ms: Option<u32>,
    ignored: Option<Vec<String>>,
    bridged: Option<Vec<String>>,
}

pub(crate) fn sites(names: Vec<String>) -> Result<Sites, Fault> {
    let site = |name: &String| {
        Site::from_name(&name.trim().to_lowercase()).ok_or_else(|| fault!(BadInput, "input.site", text = name.clone()))
    };
    names.iter().map(site).collect()
}

pub(crate) async fn tune(mut call: Call) -> Answer {
    let changes: Changes = call.json().await?;
    // The table names the limits of a number that is too large.
    let byte = |number: u32| number.try_into().unwrap_or(u8::MAX);
    let tuning = Tuning {
        brightness: changes.brightness.map(byte),
        palette: changes.palette,
        debounce_millis: changes.debounce_ms.map(byte),
        ignored: changes.ignored.map(sites).transpose()?,
        bridged: changes.bridged.map(sites).transpose()?,
    };
    call.command(Command::Tune(tuning)).await?;
    settings(call).await
}
