//! Letting devices in, and out again.

use std::time::Duration;

use axum::http::header;
use axum::http::request::Parts;
use axum::response::{AppendHeaders, IntoResponse, Redirect};
use rlyeh_api::{Answer, Call, DeviceView, PairingView, json};
use rlyeh_host::PairingRequest;
use rlyeh_table::Topic;
use rlyeh_wording::{Fault, fault};
use serde::Deserialize;
use serde_json::json;

use super::app::App;
use super::guard::{COOKIE, Peer};
use super::work;
use crate::devices::{Device, Holder, MAX_DEVICES};
use crate::host_thread::HostThread;
use crate::invitation;

const REQUEST_PATIENCE: Duration = Duration::from_secs(30);
const MAX_NAME_CHARS: usize = 60;
/// Stands for the link's token where a device's id would.
const LINK_ID: &str = "link";

pub(super) fn state(app: &App, head: &Parts) -> Answer {
    let holder = app.guard.holder(head);
    let link = holder.as_ref().and_then(|holder| app.guard.link(holder, Peer::of(head)));
    let view = |Device { id, name, address, date, knows_link, .. }| DeviceView {
        is_you: holder == Some(Holder::Device { id: id.clone() }),
        id,
        name,
        address,
        date,
        knows_link,
    };
    let devices = app.guard.devices().list().iter().filter(|_| holder.is_some()).cloned().map(view).collect();
    let qr = link.as_deref().and_then(invitation::qr_svg);
    json(PairingView { paired: holder.is_some(), private: app.guard.is_private(), qr, link, devices })
}

/// What a browser says that it runs on, which is the first part in brackets of its user agent.
fn device_name(head: &Parts) -> String {
    let agent = head.headers.get(header::USER_AGENT).and_then(|agent| agent.to_str().ok()).unwrap_or_default();
    agent
        .split(['(', ')'])
        .nth(1)
        .unwrap_or(agent)
        .chars()
        .filter(|letter| !letter.is_control())
        .take(MAX_NAME_CHARS)
        .collect()
}

/// Gives the header that hands a new device its token.
async fn pair(app: &App, head: &Parts, invited_by: Option<Holder>) -> Result<[(header::HeaderName, String); 1], Fault> {
    let (guard, name, peer) = (app.guard.clone(), device_name(head), Peer::of(head));
    let add = move || guard.devices().add(name, peer.remote.to_string(), invited_by.as_ref());
    let too_many = || fault!(Refused, "access.too-many-devices", most = MAX_DEVICES);
    let (token, saved) = work::aside(add).await?.ok_or_else(too_many)?;
    app.host.tell(|host| host.pairing_mut().devices_changed());
    if let Err(why) = saved {
        app.host.raise(Topic::Pairing, format!("a device is paired only until the next restart: {why}"));
    }
    Ok([(header::SET_COOKIE, format!("{COOKIE}={token}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax"))])
}

/// Puts the request out, also when its device goes away.
struct Waiting(HostThread);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.tell(|host| host.pairing_mut().withdraw());
    }
}

#[derive(Deserialize)]
struct Numbered {
    number: Option<u16>,
}

/// Waits for the players to let the device in.
pub(super) async fn request(app: &App, mut call: Call) -> Answer {
    let Numbered { number } = call.json().await?;
    let _turn = app.work.pairings.try_turn().ok_or_else(|| fault!(PairingBusy, "access.pairing-busy"))?;
    let _waiting = Waiting(app.host.clone());
    let (number, head) = (number.unwrap_or_else(|| rand::random_range(1000..10_000)), &call.head);
    let request = PairingRequest { number, name: device_name(head), address: Peer::of(head).remote.to_string() };
    app.host.with(|host| host.pairing_mut().request(request)).await?;
    let mut signals = app.host.signals();
    let admitted = tokio::time::timeout(REQUEST_PATIENCE, signals.wait_for(|signals| signals.admitted == Some(number)));
    if !admitted.await.is_ok_and(|seen| seen.is_ok()) {
        return Err(fault!(NoPress, "access.no-press", seconds = REQUEST_PATIENCE.as_secs()));
    }
    Ok((pair(app, head, None).await?, json(json!({"paired": true}))?).into_response())
}

pub(super) async fn by_link(app: &App, call: Call) -> Answer {
    let inviter = call.query("token").and_then(|token| app.guard.devices().holder(token));
    let inviter = inviter.ok_or_else(|| fault!(WrongLink, "access.wrong-link"))?;
    let cookie = match app.guard.holder(&call.head) {
        Some(Holder::Device { .. }) => None,
        _ => Some(pair(app, &call.head, Some(inviter)).await?),
    };
    Ok((AppendHeaders(cookie.into_iter().flatten()), Redirect::to("/")).into_response())
}

pub(super) async fn revoke(app: &App, id: &str) -> Answer {
    let (guard, holder) =
        (app.guard.clone(), if id == LINK_ID { Holder::Link } else { Holder::Device { id: id.to_owned() } });
    guard.devices().token_of(&holder).ok_or_else(|| fault!(NotFound, "access.no-device"))?;
    let saved = work::aside(move || guard.devices().revoke(&holder)).await?;
    app.host.with(|host| host.pairing_mut().devices_changed()).await?;
    saved.map_err(|why| fault!(Disk, "access.revoked-for-now", why = why.message))?;
    json(json!({}))
}
