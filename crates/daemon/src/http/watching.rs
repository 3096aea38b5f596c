//! The views of the game on the board, once or as they change. A viewer that stops reading holds little memory.
//!
//! axum's server-sent events would give each viewer a whole copy of a view, which may have megabytes. So the few
//! words around a view are written here, and the view itself is shared.

use std::convert::Infallible;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use rlyeh_api::{Access, Call, Worked};

use super::app::App;
use super::work::CHUNK_BYTES;

/// Lets a page notice a dead connection, and us a dead page.
const HEARTBEAT: Duration = Duration::from_secs(10);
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

pub(super) fn once(view: &Arc<String>) -> Response {
    Worked { body: Body::from_stream(stream::iter(Chunks::of(view))), length: view.len() }.respond("application/json")
}

/// The event for a view, if it is not the one that was last sent.
fn event(
    head: &'static str,
    view: &Arc<String>,
    sent: &mut Weak<String>,
) -> Option<impl Iterator<Item = Bytes> + use<>> {
    let is_new = !std::mem::replace(sent, Arc::downgrade(view)).ptr_eq(sent);
    let data = is_new.then(|| Chunks::of(view))?.map(|chunk| chunk.unwrap_or(Bytes::from(ABANDON_EVENT)));
    Some([Bytes::from(head)].into_iter().chain(data).chain([Bytes::from("\n\n")]))
}

/// Server-sent events. A viewer that falls behind gets only the newest views, so nothing queues up for it.
pub(super) fn events(app: &App, Call { head, .. }: Call) -> Response {
    let (mut views, guard) = (app.host.views(), app.guard.clone());
    views.mark_changed();
    let batches = stream::unfold((views, Weak::new(), Weak::new()), async |(mut views, mut game, mut live)| {
        if let Ok(changed) = tokio::time::timeout(HEARTBEAT, views.changed()).await {
            changed.ok()?;
        }
        let newest = views.borrow_and_update().clone();
        let events = [
            event("event: game\ndata: ", &newest.game, &mut game),
            event("event: live\ndata: ", &newest.live, &mut live),
        ];
        let beat = events.iter().all(Option::is_none).then(|| Bytes::from("event: beat\ndata: {}\n\n"));
        Some((
            stream::iter(events.into_iter().flatten().flatten().chain(beat).map(Ok::<_, Infallible>)),
            (views, game, live),
        ))
    });
    // A device that is revoked stops seeing a private table at once.
    let batches = batches.take_while(move |_| std::future::ready(Access::Watchers.check(guard.caller(&head)).is_ok()));
    ([(header::CONTENT_TYPE, "text/event-stream")], Body::from_stream(batches.flatten())).into_response()
}
