//! Seats that are played from afar: what their guests can do, and what the owner is told of them.

use rlyeh_game::Invitation;
use rlyeh_host::HostCommand;
use rlyeh_table::view::SeatView;
use rlyeh_table::{GuestCommand, no_seat};
use rlyeh_wording::{Fault, message};
use serde::{Deserialize, Serialize};

use crate::access::Caller;
use crate::call::{Answer, Call, json, parse};
use crate::game::Switched;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Invitations"))]
pub struct InvitationsView {
    /// The address of the guests' port, if it is open.
    pub port: Option<String>,
    /// What the owner has set for links to begin with.
    pub address: Option<String>,
    /// Whether links lead nowhere on any other computer.
    pub local_only: bool,
    /// By army, and null for a seat that is not a guest's.
    pub seats: [Option<InvitationView>; 4],
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Invitation"))]
pub struct InvitationView {
    pub token: String,
    pub link: String,
    pub qr: Option<String>,
}

fn invitation(call: &Call) -> Result<Invitation, Fault> {
    if let Caller::Guest(invitation) = call.caller() { Ok(invitation) } else { Err(no_seat()) }
}

async fn submit(call: &Call, command: GuestCommand) -> Answer {
    call.submit(HostCommand::Guest(invitation(call)?, command)).await
}

pub(crate) async fn own(call: Call) -> Answer {
    let invitation = invitation(&call)?;
    let view = call.look(move |host| {
        let ledger = host.table().ledger();
        ledger.details().army_of(invitation).map(|army| SeatView::of(army, ledger))
    });
    json(view.await?.ok_or_else(no_seat)?)
}

#[derive(Deserialize)]
struct Move {
    action: String,
}

pub(crate) async fn play(mut call: Call) -> Answer {
    let Move { action } = call.json().await?;
    submit(&call, GuestCommand::Move(parse(message!("input.the-action"), &action.trim().to_lowercase())?)).await
}

/// Refuses `dice`, which a guest could otherwise take to have counted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Nothing {}

pub(crate) async fn roll(mut call: Call) -> Answer {
    let Nothing {} = call.json().await?;
    submit(&call, GuestCommand::Roll).await
}

pub(crate) async fn offer(mut call: Call) -> Answer {
    let Switched { on } = call.json().await?;
    submit(&call, GuestCommand::Offer(on)).await
}

pub(crate) async fn resign(mut call: Call) -> Answer {
    let Nothing {} = call.json().await?;
    submit(&call, GuestCommand::Resign).await
}
