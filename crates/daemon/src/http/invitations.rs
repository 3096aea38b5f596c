//! Giving seats to guests, and taking them back.

use rlyeh_api::{Answer, Call, InvitationView, InvitationsView, json};
use rlyeh_game::Invitation;
use rlyeh_rules::Army;
use rlyeh_table::{Command, Topic};
use rlyeh_wording::{Code, Fault, fault};
use serde::Deserialize;

use super::app::App;
use super::guard::Peer;
use super::work;
use crate::invitation::{origin, qr_svg, seat_link};
use crate::tokens::Role;

fn army(call: &Call) -> Result<Army, Fault> {
    call.part("army").parse().ok().and_then(Army::from_letter).ok_or_else(|| fault!(NotFound, "syntax.army"))
}

async fn view(app: &App, peer: Peer, invitation: Invitation) -> Result<InvitationView, Fault> {
    let guard = app.guard.clone();
    let (token, saved) = work::aside(move || guard.tokens().shown(&Role::Seat { invitation })).await?;
    if let Err(why) = saved {
        app.host.raise(Topic::Pairing, format!("a guest's link works only until the next restart: {why}"));
    }
    let link = seat_link(&app.entrance.public().unwrap_or_else(|| origin(app.entrance.port(), peer.local)), &token);
    Ok(InvitationView { qr: qr_svg(&link), token, link })
}

/// Forgets the tokens of every invitation that has ended, and of this army's.
async fn forget_tokens(app: &App, army: Option<Army>) -> Result<(), Fault> {
    let (guard, views) = (app.guard.clone(), app.host.views());
    let forget = move || {
        let mut tokens = guard.tokens();
        let mut standing = views.borrow().invitations;
        army.into_iter().for_each(|army| standing[army.index()] = None);
        // The journal says which invitations stand, so a token that stays on the disk lets nobody in.
        drop(tokens.revoke(|role| matches!(*role, Role::Seat { invitation } if !standing.contains(&Some(invitation)))));
    };
    work::aside(forget).await
}

pub(super) async fn list(app: &App, call: &Call) -> Answer {
    let (invitations, mut seats) = (app.host.views().borrow().invitations, [const { None }; 4]);
    for (seat, invitation) in seats.iter_mut().zip(invitations) {
        if let Some(invitation) = invitation {
            *seat = Some(view(app, Peer::of(&call.head), invitation).await?);
        }
    }
    let (port, address) = (app.entrance.guest_port.map(|port| port.to_string()), app.entrance.public());
    let local_only = address.is_none() && app.entrance.port().ip().is_loopback();
    json(InvitationsView { port, address, local_only, seats })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Guest {
    name: Option<String>,
}

pub(super) async fn invite(app: &App, mut call: Call) -> Answer {
    let (Guest { name }, invitation) = (call.json().await?, Invitation(rand::random()));
    call.command(Command::Invite(army(&call)?, invitation, name)).await?;
    forget_tokens(app, None).await?;
    app.host.with(|host| host.pairing_mut().devices_changed()).await?;
    json(view(app, Peer::of(&call.head), invitation).await?)
}

pub(super) async fn withdraw(app: &App, call: Call) -> Answer {
    let army = army(&call)?;
    let withdrawn = call.command(Command::Withdraw(army)).await;
    // The guest is shut out even if the journal cannot be written.
    let has_failed = withdrawn.as_ref().is_err_and(|fault| fault.code == Code::Disk);
    forget_tokens(app, has_failed.then_some(army)).await?;
    withdrawn
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Address {
    address: String,
}

pub(super) async fn set_address(app: &App, mut call: Call) -> Answer {
    let (Address { address }, entrance) = (call.json().await?, app.entrance.clone());
    // No tunnel must ever be pointed at the table's own port.
    entrance.guest_port.ok_or_else(|| fault!(Refused, "guests.no-port"))?;
    work::aside(move || entrance.address().set(&address)).await??;
    app.host.with(|host| host.pairing_mut().devices_changed()).await?;
    list(app, &call).await
}
