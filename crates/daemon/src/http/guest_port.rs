//! The port on which a tunnel ends. Every request may come from loopback and under any name, so only a seat's token
//! counts: each seat has its own share of requests and connections, and all who have no seat share one more.
//!
//! It has a thread of its own, so that a flood holds up neither the serial port nor the table's own pages. It reads no
//! cookie, so another site's page can do nothing in a guest's name.

use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::Request;
use axum::http::request::Parts;
use axum::middleware::{Next, from_fn};
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use rlyeh_api::Caller;
use rlyeh_game::Invitation;
use rlyeh_wording::{Fault, fault};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use super::app::App;
use super::connections::{accept, converse};
use super::guard::{self, BURST, Guard, REQUESTS_PER_SECOND};

const MAX_CONNECTIONS: usize = 128;
/// The page has about 150 files, and three guests may open it at once.
const OUTSIDERS_PER_SECOND: NonZeroU32 = NonZeroU32::new(100).unwrap();
const OUTSIDERS_BURST: NonZeroU32 = NonZeroU32::new(600).unwrap();

/// The seat for which a connection has last asked, if any.
#[derive(Clone, Default)]
struct Holder(Arc<Mutex<Option<Invitation>>>);

impl Holder {
    fn get(&self) -> Option<Invitation> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, invitation: Option<Invitation>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = invitation;
    }
}

struct Gate {
    guard: Arc<Guard>,
    seats: DefaultKeyedRateLimiter<Invitation>,
    outsiders: DefaultDirectRateLimiter,
}

impl Gate {
    fn admit(&self, head: &Parts) -> Result<Caller, Fault> {
        let invitation = self.guard.invitation(head);
        head.extensions.get::<Holder>().expect("each connection has one").set(invitation);
        let (allowed, most) = match invitation {
            Some(invitation) => (self.seats.check_key(&invitation), REQUESTS_PER_SECOND),
            None => (self.outsiders.check(), OUTSIDERS_PER_SECOND),
        };
        allowed.map_err(|_| fault!(Busy, "access.rate", most = most.get()))?;
        Ok(invitation.map_or(Caller::Outsider, Caller::Guest))
    }
}

/// The oldest connection of whoever has most. Refusing the newest instead would let idle ones shut the guests out.
fn to_close(holders: &[Option<Invitation>]) -> Option<usize> {
    let mut everybody = holders.to_vec();
    everybody.sort_unstable_by_key(|holder| holder.map(|Invitation(number)| number));
    let greediest = everybody.chunk_by(PartialEq::eq).max_by_key(|connections| connections.len())?[0];
    holders.iter().position(|&holder| holder == greediest)
}

async fn serve(listener: TcpListener, app: Arc<App>) {
    let gate = Arc::new(Gate {
        guard: app.guard.clone(),
        seats: RateLimiter::keyed(Quota::per_second(REQUESTS_PER_SECOND).allow_burst(BURST)),
        outsiders: RateLimiter::direct(Quota::per_second(OUTSIDERS_PER_SECOND).allow_burst(OUTSIDERS_BURST)),
    });
    let router = rlyeh_api::router(app).layer(from_fn(move |request: Request, next: Next| {
        let gate = gate.clone();
        guard::answer(request, next, "no-referrer", move |head| gate.admit(head))
    }));
    let mut open: Vec<(Holder, JoinHandle<()>)> = Vec::new();
    loop {
        let (stream, _) = accept(&listener).await;
        open.retain(|(_, task)| !task.is_finished());
        if open.len() >= MAX_CONNECTIONS
            && let Some(place) = to_close(&open.iter().map(|(holder, _)| holder.get()).collect::<Vec<_>>())
        {
            open.remove(place).1.abort();
        }
        let holder = Holder::default();
        open.push((holder.clone(), tokio::spawn(converse(stream, router.clone(), holder))));
        // So that a connection is read before the next ones can crowd it out.
        tokio::task::yield_now().await;
    }
}

pub(crate) fn spawn(listener: TcpListener, app: Arc<App>) -> std::io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = listener.into_std().and_then(|listener| {
        let _inside = runtime.enter();
        TcpListener::from_std(listener)
    })?;
    std::thread::Builder::new().name("guests".into()).spawn(move || runtime.block_on(serve(listener, app))).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whoever_has_most_connections_loses_the_oldest() {
        let [one, other] = [1, 2].map(|number| Some(Invitation(number)));
        assert_eq!(to_close(&[one, None, other, None, None, one]), Some(1));
        assert_eq!(to_close(&[None, one, other, other, other, None]), Some(2));
    }
}
