//! The views of the game on the board, once or as they change. A viewer that stops reading holds little memory.
//!
//! axum's server-sent events would give each viewer a whole copy of a view, which may have megabytes. So the few
//! words around a view are written here, and the view itself is shared.

use std::convert::Infallible;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use rlyeh_api::{Answer, Call, Caller, Worked};
use rlyeh_wording::{Fault, fault};
use tokio::sync::watch;
use tokio::time::Instant;

use super::app::App;
use super::guard::Guard;
use super::work::CHUNK_BYTES;
use crate::host_thread::HostThread;
use crate::publisher::Published;

/// Lets a page notice a dead connection, and the table a guest who has gone.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// A viewer keeps a view of up to this size alive for itself.
const OWN_VIEW_BYTES: usize = 64 << 10;
/// Ends an event whose view is gone. An event's last name counts, and nobody listens for this one.
const ABANDON_EVENT: &str = "\nevent: abandoned\n\n";

/// A view in chunks. It ends with `Err` if the view is outdated and gone before its reader has had it all.
struct Chunks {
    view: Weak<String>,
    _own: Option<Arc<String>>,
    sent: usize,
    length: usize,
}

impl Chunks {
    fn of(view: &Arc<String>) -> Self {
        let _own = (view.len() <= OWN_VIEW_BYTES).then(|| view.clone());
        Self { view: Arc::downgrade(view), _own, sent: 0, length: view.len() }
    }
}

impl Iterator for Chunks {
    type Item = Result<Bytes, &'static str>;

    fn next(&mut self) -> Option<Self::Item> {
        let range = Some(self.sent..self.length.min(self.sent + CHUNK_BYTES)).filter(|range| !range.is_empty())?;
        let view = self.view.upgrade();
        self.sent = if view.is_some() { range.end } else { self.length };
        Some(view.map(|view| Bytes::copy_from_slice(&view.as_bytes()[range])).ok_or("the game has gone on"))
    }
}

fn hear_guest(host: &HostThread, head: &Parts) {
    if let Some(&Caller::Guest(invitation)) = head.extensions.get() {
        host.tell(move |host| host.table_mut().hear_guest(invitation));
    }
}

/// The game view, or else the live view.
pub(super) fn once(app: &App, call: &Call, is_game: bool) -> Answer {
    let [game, live] = app.host.views().borrow().seen_by(call.caller())?;
    hear_guest(&app.host, &call.head);
    let view = if is_game { game.json } else { live.json };
    let body = Body::from_stream(stream::iter(Chunks::of(&view)));
    Ok(Worked { body, length: view.len() }.respond("application/json"))
}

/// One viewer who waits for changes. One who falls behind gets only the newest views, so nothing queues up.
struct Viewer {
    guard: Arc<Guard>,
    host: HostThread,
    head: Parts,
    views: watch::Receiver<Published>,
    /// Those of the views that the viewer has.
    tags: [u64; 2],
}

impl Viewer {
    fn new(app: &App, head: Parts, tags: [u64; 2]) -> Self {
        Self { guard: app.guard.clone(), host: app.host.clone(), head, views: app.host.views(), tags }
    }

    /// The views that are new, by name, once any is or the time is up. A viewer who is shut out is told at once.
    async fn next(&mut self, patience: Duration) -> Result<Vec<(&'static str, Arc<String>)>, Fault> {
        let deadline = Instant::now() + patience;
        hear_guest(&self.host, &self.head);
        loop {
            let caller = match self.head.extensions.get() {
                Some(&guest @ Caller::Guest(_)) => guest,
                _ => self.guard.caller(&self.head),
            };
            let views = self.views.borrow_and_update().seen_by(caller)?;
            let old = std::mem::replace(&mut self.tags, views.each_ref().map(|view| view.tag));
            let new = ["game", "live"].into_iter().zip(views).zip(old).filter(|((_, view), old)| view.tag != *old);
            let new: Vec<_> = new.map(|((name, view), _)| (name, view.json)).collect();
            if !new.is_empty() {
                return Ok(new);
            }
            match tokio::time::timeout_at(deadline, self.views.changed()).await {
                Ok(changed) => changed.map_err(|_| fault!(Stopping, "refused.stopping"))?,
                Err(_) => return Ok(new),
            }
        }
    }
}

/// The changes since the reply that gave `?after=`, as one whole reply, which any proxy passes on.
pub(super) async fn changes(app: &App, call: Call) -> Answer {
    let mut tags = call.query("after").unwrap_or_default().split('-').map(|tag| u64::from_str_radix(tag, 16));
    let tags = [(); 2].map(|()| tags.next().and_then(Result::ok).unwrap_or_default());
    let patience = if call.query("wait").is_some() { HEARTBEAT } else { Duration::ZERO };
    let mut viewer = Viewer::new(app, call.head, tags);
    let views = viewer.next(patience).await?;
    let text = |text: String| std::iter::once(Ok(Bytes::from(text)));
    let fields: Vec<_> =
        views.iter().map(|(name, view)| text(format!(",\"{name}\":")).chain(Chunks::of(view))).collect();
    let start = text(format!("{{\"after\":\"{:x}-{:x}\"", viewer.tags[0], viewer.tags[1]));
    let body = Body::from_stream(stream::iter(start.chain(fields.into_iter().flatten()).chain(text("}".into()))));
    Ok(([(header::CONTENT_TYPE, "application/json")], body).into_response())
}

fn event(name: &str, view: &Arc<String>) -> impl Iterator<Item = Bytes> + use<> {
    let data = Chunks::of(view).map(|chunk| chunk.unwrap_or(Bytes::from(ABANDON_EVENT)));
    [Bytes::from(format!("event: {name}\ndata: "))].into_iter().chain(data).chain([Bytes::from("\n\n")])
}

/// Server-sent events.
pub(super) fn events(app: &App, call: Call) -> Response {
    let batches = stream::unfold(Viewer::new(app, call.head, [0; 2]), async |mut viewer| {
        let views = viewer.next(HEARTBEAT).await.ok()?;
        let beat = views.is_empty().then(|| Bytes::from("event: beat\ndata: {}\n\n"));
        let events: Vec<_> = views.iter().map(|(name, view)| event(name, view)).collect();
        Some((stream::iter(events.into_iter().flatten().chain(beat).map(Ok::<_, Infallible>)), viewer))
    });
    // nginx would otherwise hold the events back.
    let headers = [("content-type", "text/event-stream"), ("x-accel-buffering", "no")];
    (headers, Body::from_stream(batches.flatten())).into_response()
}
