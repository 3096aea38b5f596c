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
use crate::host_thread::HostThread;
use crate::tokens::{Device, MAX_DEVICES, Role};
use crate::{invitation, supplies};

const REQUEST_PATIENCE: Duration = Duration::from_secs(30);
const MAX_NAME_CHARS: usize = 60;
/// Stands for the pairing links where a device's id would.
const LINK_ID: &str = "link";

pub(super) fn state(app: &App, head: &Parts) -> Answer {
    let role = app.guard.role(head);
    let link = role.as_ref().and_then(|_| app.guard.link(Peer::of(head)));
    let view = |device: &Device| {
        let Device { id, name, address, date } = device.clone();
        DeviceView { is_you: role == Some(Role::Device(device.clone())), id, name, address, date, knows_link: false }
    };
    let devices = app.guard.tokens().devices().filter(|_| role.is_some()).map(view).collect();
    let qr = link.as_deref().and_then(invitation::qr_svg);
    json(PairingView { paired: role.is_some(), private: app.guard.is_private(), qr, link, devices })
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
async fn pair(app: &App, head: &Parts) -> Result<[(header::HeaderName, String); 1], Fault> {
    let (id, address) = (hex::encode(rand::random::<[u8; 4]>()), Peer::of(head).remote.to_string());
    let device = Device { id, name: device_name(head), address, date: supplies::today().map(|date| date.to_string()) };
    let guard = app.guard.clone();
    let add = move || {
        let mut tokens = guard.tokens();
        (tokens.devices().count() < MAX_DEVICES).then(|| tokens.grant(Role::Device(device)))
    };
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
    Ok((pair(app, head).await?, json(json!({"paired": true}))?).into_response())
}

pub(super) async fn by_link(app: &App, call: Call) -> Answer {
    if call.query("token").and_then(|token| app.guard.tokens().role_of(token)) != Some(Role::Link) {
        return Err(fault!(WrongLink, "access.wrong-link"));
    }
    let cookie = match app.guard.role(&call.head) {
        Some(Role::Device(_)) => None,
        _ => Some(pair(app, &call.head).await?),
    };
    Ok((AppendHeaders(cookie.into_iter().flatten()), Redirect::to("/")).into_response())
}

pub(super) async fn revoke(app: &App, id: &str) -> Answer {
    let (guard, id) = (app.guard.clone(), id.to_owned());
    if id != LINK_ID && guard.tokens().devices().all(|device| device.id != id) {
        return Err(fault!(NotFound, "access.no-device"));
    }
    // The device may have seen a pairing link, so those end too.
    let is_revoked = move |role: &Role| *role == Role::Link || matches!(role, Role::Device(device) if device.id == id);
    let saved = work::aside(move || guard.tokens().revoke(is_revoked)).await?;
    app.host.with(|host| host.pairing_mut().devices_changed()).await?;
    saved.map_err(|why| fault!(Disk, "access.revoked-for-now", why = why.message))?;
    json(json!({}))
}
