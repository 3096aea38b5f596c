//! Every request to the table's own port passes these checks first, and is told here who its caller is.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use headers::authorization::Bearer;
use headers::{Authorization, Cookie, HeaderMapExt};
use rlyeh_api::{Caller, refusal};
use rlyeh_game::Invitation;
use rlyeh_wording::{Fault, fault};
use tokio::sync::watch;

use crate::invitation::{self, host_name};
use crate::publisher::Published;
use crate::settings::Settings;
use crate::tokens::{Role, Tokens};

pub(super) const COOKIE: &str = "rlyeh";

/// For each address on the network. This computer itself has no limit.
pub(super) const REQUESTS_PER_SECOND: NonZeroU32 = NonZeroU32::new(50).unwrap();
pub(super) const BURST: NonZeroU32 = NonZeroU32::new(200).unwrap();
/// What home routers and mDNS put after a machine's name.
const LOCAL_DOMAINS: [&str; 6] = ["", ".local", ".lan", ".home", ".home.arpa", ".localdomain"];
const PROXY_HEADERS: [&str; 6] =
    ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via"];
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; \
    base-uri 'none'; form-action 'self'";

/// The two ends of a connection.
#[derive(Clone, Copy)]
pub(super) struct Peer {
    pub remote: IpAddr,
    pub local: IpAddr,
}

impl Peer {
    pub fn of(head: &Parts) -> Self {
        *head.extensions.get().expect("each connection names its ends")
    }
}

pub(crate) struct Guard {
    tokens: Mutex<Tokens>,
    /// They say which invitations stand.
    views: watch::Receiver<Published>,
    listen: SocketAddr,
    private: bool,
    trusts_loopback: bool,
    names: Vec<String>,
    rate: DefaultKeyedRateLimiter<IpAddr>,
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
    pub fn new(tokens: Tokens, views: watch::Receiver<Published>, settings: &Settings, listen: SocketAddr) -> Self {
        let own = LOCAL_DOMAINS.map(|domain| host_name() + domain);
        let names = own
            .into_iter()
            .chain(["localhost".into()])
            .chain(settings.names.iter().map(|name| name.to_lowercase()))
            .collect();
        let (private, trusts_loopback) = (settings.private, settings.trust_loopback != Some(false));
        let rate = RateLimiter::keyed(Quota::per_second(REQUESTS_PER_SECOND).allow_burst(BURST));
        Self { tokens: Mutex::new(tokens), views, listen, private, trusts_loopback, names, rate }
    }

    pub fn tokens(&self) -> MutexGuard<'_, Tokens> {
        self.tokens.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_private(&self) -> bool {
        self.private
    }

    /// The link that pairs a device, if any can need one.
    pub(super) fn link(&self, peer: Peer) -> Option<String> {
        let is_needed = !self.listen.ip().is_loopback() || !self.trusts_loopback;
        // A disk that fails has its notice.
        let token = || self.tokens().shown(&Role::Link).0;
        is_needed.then(|| invitation::pairing_link(&invitation::origin(self.listen, peer.local), &token()))
    }

    pub fn own_link(&self) -> Option<String> {
        let here = Ipv4Addr::LOCALHOST.into();
        self.link(Peer { remote: here, local: here })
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

    /// The invitation of a request's token, if it still stands.
    pub(super) fn invitation(&self, head: &Parts) -> Option<Invitation> {
        let bearer = head.headers.typed_get::<Authorization<Bearer>>()?;
        let Role::Seat { invitation } = self.tokens().role_of(bearer.token())? else { return None };
        self.views.borrow().invitations.contains(&Some(invitation)).then_some(invitation)
    }

    /// That of a request's token, unless it is a seat's. This computer needs none while it is trusted, unless it only passes the request on.
    pub(super) fn role(&self, head: &Parts) -> Option<Role> {
        let (cookies, bearer) = (head.headers.typed_get::<Cookie>(), head.headers.typed_get::<Authorization<Bearer>>());
        let ours = cookies.iter().flat_map(Cookie::iter).filter_map(|(name, token)| (name == COOKIE).then_some(token));
        let is_proxied = PROXY_HEADERS.iter().any(|&name| head.headers.contains_key(name));
        let trusted =
            (self.trusts_loopback && Peer::of(head).remote.is_loopback() && !is_proxied).then_some(Role::Owner);
        let mut roles = ours.chain(bearer.iter().map(Authorization::token)).filter_map(|it| self.tokens().role_of(it));
        roles.find(|role| !matches!(role, Role::Seat { .. })).or(trusted)
    }

    pub(super) fn caller(&self, head: &Parts) -> Caller {
        match self.role(head) {
            _ if let Some(invitation) = self.invitation(head) => Caller::Guest(invitation),
            Some(Role::Device(_) | Role::Link | Role::Owner) => Caller::Player,
            None | Some(Role::Seat { .. }) if self.private => Caller::Stranger,
            None | Some(Role::Seat { .. }) => Caller::Watcher,
        }
    }

    fn admit(&self, head: &Parts) -> Result<Caller, Fault> {
        let (headers, peer) = (&head.headers, Peer::of(head));
        if !peer.remote.is_loopback() {
            self.rate.retain_recent();
            self.rate
                .check_key(&peer.remote)
                .map_err(|_| fault!(Busy, "access.rate", most = REQUESTS_PER_SECOND.get()))?;
        }
        let host = text(headers, &header::HOST).unwrap_or_default();
        if !self.is_own_host(host, peer) {
            return Err(fault!(ForeignHost, "access.foreign-host"));
        }
        let is_own_origin = |origin: &str| {
            origin
                .strip_prefix("http://")
                .or(origin.strip_prefix("https://"))
                .is_some_and(|it| it.eq_ignore_ascii_case(host))
        };
        if text(headers, &header::ORIGIN).is_some_and(|origin| !is_own_origin(origin)) {
            return Err(fault!(ForeignOrigin, "access.foreign-origin"));
        }
        Ok(self.caller(head))
    }
}

pub(super) async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    answer(request, next, "same-origin", |head| guard.admit(head)).await
}

/// Answers a request for the caller that `admit` names, with the headers that every reply has.
pub(super) async fn answer(
    request: Request,
    next: Next,
    referrer_policy: &'static str,
    admit: impl FnOnce(&Parts) -> Result<Caller, Fault>,
) -> Response {
    let (mut head, body) = request.into_parts();
    let mut response = match admit(&head) {
        Ok(caller) => {
            head.extensions.insert(caller);
            next.run(Request::from_parts(head, body)).await
        }
        Err(fault) => refusal(fault),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, referrer_policy),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;

    const PHONE: Peer = Peer {
        remote: IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 7)),
        local: IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1)),
    };
    const HOST: (&str, &str) = ("host", "192.0.2.1:8415");

    fn guard(settings: Settings) -> (Guard, String) {
        let folder = tempfile::tempdir().unwrap();
        let (mut tokens, _) = Tokens::open(rlyeh_journal::Folder::new(folder.path()));
        let (secret, _) = tokens.shown(&Role::Link);
        let settings = Settings { names: vec!["Table.example".into()], ..settings };
        (Guard::new(tokens, watch::channel(Published::default()).1, &settings, Settings::LOOPBACK), secret)
    }

    fn admit(guard: &Guard, headers: &[(&str, &str)]) -> Result<Caller, u16> {
        let request = headers.iter().fold(Request::builder(), |request, &(name, value)| request.header(name, value));
        guard
            .admit(&request.extension(PHONE).body(()).unwrap().into_parts().0)
            .map_err(|fault| fault.code.http_status())
    }

    fn status(guard: &Guard, headers: &[(&str, &str)]) -> u16 {
        admit(guard, headers).err().unwrap_or(200)
    }

    #[test]
    fn the_network_may_watch_but_must_pair_to_play() {
        for (private, unpaired) in [(false, Caller::Watcher), (true, Caller::Stranger)] {
            let (guard, secret) = guard(Settings { private, ..Settings::default() });
            assert_eq!([admit(&guard, &[HOST]), admit(&guard, &[HOST, ("cookie", "rlyeh=00")])], [Ok(unpaired); 2]);
            for (name, value) in
                [("cookie", format!("a=b; rlyeh={secret}")), ("authorization", format!("Bearer {secret}"))]
            {
                assert_eq!(admit(&guard, &[HOST, (name, &value)]), Ok(Caller::Player));
            }
        }
    }

    #[test]
    fn only_our_own_names_and_origins_pass() {
        let (guard, _) = guard(Settings::default());
        let by_host = |host: &str| status(&guard, &[("host", host)]);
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
        let by_origin = |origin| status(&guard, &[HOST, ("origin", origin)]);
        assert_eq!(
            ["http://192.0.2.1:8415", "http://192.0.2.1:80", "http://evil.example", "null"].map(by_origin),
            [200, 403, 403, 403]
        );
    }

    #[test]
    fn a_device_has_a_burst_and_then_a_rate() {
        let (guard, _) = guard(Settings::default());
        let began = Instant::now();
        let passed = || (0..500).filter(|_| status(&guard, &[HOST]) == 200).count();
        let burst = passed();
        std::thread::sleep(Duration::from_millis(100));
        let all = burst + passed();
        assert!(
            burst >= 200 && (204..=201 + began.elapsed().as_millis() as usize / 20).contains(&all),
            "{burst} {all}"
        );
    }
}
