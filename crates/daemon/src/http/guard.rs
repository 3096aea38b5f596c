//! Only the players get in: every request passes these checks first.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use rlyeh_api::HttpError;

use crate::devices::{Devices, Holder};
use crate::invitation::{self, host_name};
use crate::settings::Settings;

pub(super) const COOKIE: &str = "rlyeh";

/// For each address on the network. This computer itself has no limit.
const REQUESTS_PER_SECOND: f64 = 50.0;
const BURST: f64 = 200.0;
/// What home routers and mDNS put after a machine's name.
const LOCAL_DOMAINS: [&str; 6] = ["", ".local", ".lan", ".home", ".home.arpa", ".localdomain"];
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; \
    base-uri 'none'; form-action 'self'";

/// The two ends of a connection.
#[derive(Clone, Copy)]
pub(super) struct Peer {
    pub remote: IpAddr,
    pub local: IpAddr,
}

pub(crate) struct Guard {
    devices: Mutex<Devices>,
    listen: SocketAddr,
    private: bool,
    trusts_loopback: bool,
    names: Vec<String>,
    /// Each address's requests in hand, and when that was.
    allowances: Mutex<HashMap<IpAddr, (f64, Instant)>>,
}

fn text<'a>(headers: &'a HeaderMap, name: &header::HeaderName) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// The second machine of a name on one network becomes `name-2.local`. No site on the internet can have such a name.
fn is_renamed_by_mdns(name: &str) -> bool {
    let renamed = name.strip_suffix(".local").and_then(|name| name.rsplit_once('-'));
    renamed.is_some_and(|(stem, number)| stem == host_name() && number.bytes().all(|digit| digit.is_ascii_digit()))
}

impl Guard {
    pub fn new(devices: Devices, settings: &Settings, listen: SocketAddr) -> Self {
        let own = LOCAL_DOMAINS.map(|domain| host_name() + domain);
        let names = own
            .into_iter()
            .chain(["localhost".into()])
            .chain(settings.names.iter().map(|name| name.to_lowercase()))
            .collect();
        let (private, trusts_loopback) = (settings.private, settings.trust_loopback);
        Self { devices: Mutex::new(devices), listen, private, trusts_loopback, names, allowances: Mutex::default() }
    }

    pub(super) fn devices(&self) -> MutexGuard<'_, Devices> {
        self.devices.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_private(&self) -> bool {
        self.private
    }

    /// The link with which a holder can invite another device, if any can need one.
    pub(super) fn link(&self, holder: &Holder, peer: Peer) -> Option<String> {
        // The address by which this device came works for its neighbours too, even where mDNS does not.
        let address =
            if peer.local.is_loopback() { self.listen } else { SocketAddr::new(peer.local, self.listen.port()) };
        let is_needed = !self.listen.ip().is_loopback() || !self.trusts_loopback;
        self.devices().token_of(holder).filter(|_| is_needed).map(|token| invitation::link(address, token))
    }

    pub fn own_link(&self) -> Option<String> {
        let here = std::net::Ipv4Addr::LOCALHOST.into();
        self.link(&Holder::Link, Peer { remote: here, local: here })
    }

    /// A page of another site can reach us under its own name, by pointing that name at our address.
    fn is_own_host(&self, host: &str, peer: Peer) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        let name = authority.host().trim_matches(['[', ']']).trim_end_matches('.').to_lowercase();
        let is_own_address = |address: IpAddr| {
            address == peer.local || (address.is_loopback() || address.is_unspecified()) && peer.remote.is_loopback()
        };
        self.names.contains(&name) || is_renamed_by_mdns(&name) || name.parse().is_ok_and(is_own_address)
    }

    /// Whose token a request has. This computer, while it is trusted, stands for the link's.
    pub(super) fn holder(&self, headers: &HeaderMap, peer: Peer) -> Option<Holder> {
        let cookies = text(headers, &header::COOKIE).into_iter().flat_map(|cookies| cookies.split(';'));
        let bearer = text(headers, &header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        let mut offered =
            cookies.filter_map(|cookie| cookie.trim().strip_prefix(COOKIE)?.strip_prefix('=')).chain(bearer);
        let trusted = (self.trusts_loopback && peer.remote.is_loopback()).then_some(Holder::Link);
        offered.find_map(|token| self.devices().holder(token)).or(trusted)
    }

    pub(super) fn may_watch(&self, headers: &HeaderMap, peer: Peer) -> bool {
        !self.private || self.holder(headers, peer).is_some()
    }

    fn has_allowance(&self, address: IpAddr, now: Instant) -> bool {
        let mut allowances = self.allowances.lock().unwrap_or_else(PoisonError::into_inner);
        let refilled =
            |&(left, then): &(f64, Instant)| left + now.duration_since(then).as_secs_f64() * REQUESTS_PER_SECOND;
        allowances.retain(|_, allowance| refilled(allowance) < BURST);
        let left = allowances.get(&address).map_or(BURST, refilled);
        allowances.insert(address, (if left >= 1.0 { left - 1.0 } else { left }, now));
        left >= 1.0
    }

    fn admit(
        &self,
        method: &Method,
        path: &str,
        headers: &HeaderMap,
        peer: Peer,
        now: Instant,
    ) -> Result<(), HttpError> {
        if !peer.remote.is_loopback() && !self.has_allowance(peer.remote, now) {
            return Err(HttpError::new(
                429,
                "busy",
                format!("a device may make {REQUESTS_PER_SECOND} requests a second"),
            ));
        }
        let host = text(headers, &header::HOST).unwrap_or_default();
        if !self.is_own_host(host, peer) {
            return Err(HttpError::new(
                403,
                "foreign-host",
                "the Host header is not this machine's; add the name to `names` in the settings",
            ));
        }
        let is_own_origin = |origin: &str| {
            origin
                .strip_prefix("http://")
                .or(origin.strip_prefix("https://"))
                .is_some_and(|it| it.eq_ignore_ascii_case(host))
        };
        if text(headers, &header::ORIGIN).is_some_and(|origin| !is_own_origin(origin)) {
            return Err(HttpError::new(403, "foreign-origin", "pages of other sites may not use this daemon"));
        }
        let only_reads = matches!(*method, Method::GET | Method::HEAD);
        let is_open = match path {
            "/api/pairing" | "/api/layout" => true,
            // It shows the room, and not only the game.
            "/api/camera" => false,
            _ => only_reads && !(self.private && path.starts_with("/api/")),
        };
        if is_open || self.holder(headers, peer).is_some() {
            return Ok(());
        }
        Err(HttpError::new(401, "unpaired", "this device is not paired; pair it on the page, or open the pairing link"))
    }
}

pub(super) async fn check(
    State(guard): State<Arc<Guard>>,
    axum::Extension(peer): axum::Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let mut response =
        match guard.admit(request.method(), request.uri().path(), request.headers(), peer, Instant::now()) {
            Ok(()) => next.run(request).await,
            Err(fault) => fault.into_response(),
        };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const PHONE: Peer = Peer {
        remote: IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 7)),
        local: IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1)),
    };
    const HOST: (&str, &str) = ("host", "192.0.2.1:8415");

    fn guard(settings: Settings) -> (Guard, String) {
        let folder = tempfile::tempdir().unwrap();
        let (devices, _) = Devices::open(rlyeh_journal::Folder::new(folder.path()));
        let secret = devices.token_of(&Holder::Link).unwrap().to_owned();
        let settings = Settings { names: vec!["Table.example".into()], ..settings };
        (Guard::new(devices, &settings, Settings::LOOPBACK), secret)
    }

    fn status(guard: &Guard, method: Method, path: &str, headers: &[(&'static str, &str)], now: Instant) -> u16 {
        let headers = headers
            .iter()
            .map(|&(name, value)| (header::HeaderName::from_static(name), value.parse().unwrap()))
            .collect();
        guard.admit(&method, path, &headers, PHONE, now).map_or_else(|fault| fault.status, |()| 200)
    }

    #[test]
    fn the_network_may_watch_but_must_pair_to_play() {
        let ((open, secret), now) = (guard(Settings::default()), Instant::now());
        assert_eq!(status(&open, Method::GET, "/api/game", &[HOST], now), 200);
        assert_eq!(status(&open, Method::POST, "/api/pairing", &[HOST], now), 200);
        assert_eq!(status(&open, Method::GET, "/api/camera", &[HOST], now), 401);
        for method in [Method::POST, Method::DELETE] {
            assert_eq!(status(&open, method.clone(), "/api/roll", &[HOST], now), 401);
            assert_eq!(status(&open, method.clone(), "/api/roll", &[HOST, ("cookie", "rlyeh=00")], now), 401);
            assert_eq!(
                status(&open, method.clone(), "/api/roll", &[HOST, ("cookie", &format!("a=b; rlyeh={secret}"))], now),
                200
            );
            assert_eq!(
                status(&open, method, "/api/roll", &[HOST, ("authorization", &format!("Bearer {secret}"))], now),
                200
            );
        }
        let (private, _) = guard(Settings { private: true, ..Settings::default() });
        assert_eq!(
            ["/api/game", "/api/events", "/"].map(|path| status(&private, Method::GET, path, &[HOST], now)),
            [401, 401, 200]
        );
    }

    #[test]
    fn only_our_own_names_and_origins_pass() {
        let ((guard, _), now) = (guard(Settings::default()), Instant::now());
        let by_host = |host: &str| status(&guard, Method::GET, "/", &[("host", host)], now);
        for own in [format!("{}.local:8415", host_name()), "table.example.".into(), "192.0.2.1".into()] {
            assert_eq!(by_host(&own), 200, "{own}");
        }
        let renamed = |ending: &str| by_host(&format!("{}-{ending}", host_name()));
        assert_eq!(["2.local:8415", "2.example", "2.local.example", "x.local"].map(renamed), [200, 403, 403, 403]);
        for foreign in
            ["evil.example", "192.0.2.9", "localhost.evil.example", "evil.example@192.0.2.1", "127.0.0.1", ""]
        {
            assert_eq!(by_host(foreign), 403, "{foreign}");
        }
        let by_origin = |origin| status(&guard, Method::GET, "/", &[HOST, ("origin", origin)], now);
        assert_eq!(
            ["http://192.0.2.1:8415", "http://192.0.2.1:80", "http://evil.example", "null"].map(by_origin),
            [200, 403, 403, 403]
        );
    }

    #[test]
    fn a_device_has_a_burst_and_then_a_rate() {
        let ((guard, _), now) = (guard(Settings::default()), Instant::now());
        let passed = |now| (0..500).filter(|_| status(&guard, Method::GET, "/", &[HOST], now) == 200).count();
        assert_eq!([passed(now), passed(now + Duration::from_secs(1))], [200, 50]);
    }
}
