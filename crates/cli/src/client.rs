//! Talks to a running daemon.

use std::net::{ToSocketAddrs, UdpSocket};
use std::time::Duration;

use anyhow::{Context, bail};
use rlyeh_daemon::{DEFAULT_PORT, local_token};
use ureq::http::{Method, Request, Uri};

const MAX_REPLY_BYTES: u64 = 64 << 20;

pub struct Client {
    agent: ureq::Agent,
    base: String,
    token: Option<String>,
}

/// Only a computer's own addresses can be bound there.
fn is_this_computer(host: &str, port: u16) -> bool {
    let mut addresses = format!("{host}:{port}").to_socket_addrs().into_iter().flatten().peekable();
    addresses.peek().is_some()
        && addresses.all(|address| address.ip().is_loopback() || UdpSocket::bind((address.ip(), 0)).is_ok())
}

impl Client {
    /// `address` is a name, a name and a port, the page's address, or a pairing link.
    pub fn new(address: &str) -> anyhow::Result<Self> {
        let address = address.trim();
        let uri = format!("http://{}", address.strip_prefix("http://").unwrap_or(address))
            .parse::<Uri>()
            .ok()
            .filter(|uri| !uri.path().starts_with("//"))
            .with_context(|| {
                format!("{address:?} is no daemon's address; one looks like rlyeh.local or 192.168.1.5:8415")
            })?;
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            // The board is on the home network, where no proxy can reach.
            .proxy(None)
            .timeout_connect(Some(Duration::from_secs(5)))
            .timeout_global(Some(Duration::from_secs(120)));
        let mut query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
        let token = query.find(|(name, _)| name == "token").map(|(_, token)| token.into_owned());
        let (host, port) = (uri.host().unwrap_or_default(), uri.port_u16().unwrap_or(DEFAULT_PORT));
        Ok(Self {
            agent: config.build().into(),
            base: format!("http://{host}:{port}"),
            token: token.or_else(|| local_token(port).filter(|_| is_this_computer(host, port))),
        })
    }

    pub fn get(&self, path: &str) -> anyhow::Result<Vec<u8>> {
        self.send(Method::GET, path, &[])
    }

    pub fn post(&self, path: &str, body: &[u8]) -> anyhow::Result<()> {
        self.send(Method::POST, path, body).map(drop)
    }

    fn send(&self, method: Method, path: &str, body: &[u8]) -> anyhow::Result<Vec<u8>> {
        for _ in 0..100 {
            let mut request = Request::builder().method(method.clone()).uri(format!("{}{path}", self.base));
            if let Some(token) = &self.token {
                request = request.header("authorization", format!("Bearer {token}"));
            }
            let mut reply = self
                .agent
                .run(request.body(body)?)
                .with_context(|| format!("cannot reach a daemon at {}", self.base))?;
            let body = reply
                .body_mut()
                .with_config()
                .limit(MAX_REPLY_BYTES)
                .read_to_vec()
                .context("the reply was cut short")?;
            match reply.status().as_u16() {
                200 => return Ok(body),
                429 => std::thread::sleep(Duration::from_millis(250)),
                401 => {
                    bail!("{} allows that only to paired devices; give its pairing link as the address", self.base)
                }
                status => {
                    let reply: serde_json::Value = serde_json::from_slice(&body).unwrap_or_default();
                    bail!(
                        "{} answered {status}: {}",
                        self.base,
                        crate::output::printable(reply["error"].as_str().unwrap_or("it is no rlyeh daemon"))
                    );
                }
            }
        }
        bail!("{} stays too busy to answer", self.base)
    }

    pub fn json<T: serde::de::DeserializeOwned>(&self, path: &str) -> anyhow::Result<T> {
        serde_json::from_slice(&self.get(path)?).with_context(|| format!("{} is no rlyeh daemon", self.base))
    }
}
