//! One request as a handler sees it, and the platform that it can ask for help.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_channel::oneshot;
use futures_util::StreamExt;
use futures_util::future::{BoxFuture, Either, pending, select};
use rlyeh_game::Seen;
use rlyeh_host::HostCommand;
use rlyeh_log::GameId;
use rlyeh_table::{BoardKind, Command, Reply, Role, Sender};
use rlyeh_wording::{Fault, Message, fault};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::access::{Access, Caller};
pub(crate) use crate::field::parse;
use crate::job::Job;

const MAX_JSON_BYTES: usize = 16 << 10;
const BODY_PATIENCE: Duration = Duration::from_secs(60);

pub type Answer = Result<Response, Fault>;
pub type Asker = oneshot::Sender<Result<Reply, Fault>>;
pub type Host = rlyeh_host::Host<Asker>;

/// What the routes need of the place where a host runs.
pub trait Platform: Send + Sync {
    fn abilities(&self) -> Vec<Ability>;

    fn board_kind(&self) -> BoardKind;

    /// Runs this on the host's thread, which then polls the host and shows what has changed.
    fn with_host(&self, work: Box<dyn FnOnce(&mut Host) + Send>);

    /// Runs a job where it holds up no game. An import's file is the call's body.
    fn work<'a>(&'a self, job: Job, call: &'a Call) -> BoxFuture<'a, Result<Worked, Fault>>;

    /// What the job has [told](crate::Reader::tell) so far, if this game is being analysed.
    fn analysed(&self, id: GameId) -> Option<Vec<String>>;

    /// The caller's access has been checked.
    fn answer(&self, route: OwnRoute, call: Call) -> BoxFuture<'_, Answer>;

    /// Where a request's body cannot stall, this need never end.
    fn sleep(&self, _time: Duration) -> BoxFuture<'static, ()> {
        Box::pin(pending())
    }
}

/// What only some platforms can do. The layout tells the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Ability {
    /// Reading dice from a camera or a photo.
    Camera,
    Pairing,
    Firmware,
    /// Giving seats to guests.
    Guests,
    /// Games are kept as files, and not in a browser.
    DataFolder,
}

/// The routes that a platform answers itself, or else refuses with [`no_such_route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnRoute {
    Game,
    Live,
    Events,
    Changes,
    Camera,
    Photo,
    FirmwareProgress,
    UpdateFirmware,
    Pairing,
    RequestPairing,
    PairByLink,
    Revoke,
    Invitations,
    Invite,
    Withdraw,
    PublicAddress,
    PageFile,
}

/// What a job has made.
pub struct Worked {
    pub body: Body,
    pub length: usize,
}

impl From<Vec<u8>> for Worked {
    fn from(bytes: Vec<u8>) -> Self {
        Self { length: bytes.len(), body: bytes.into() }
    }
}

impl Worked {
    pub fn respond(self, media_type: &'static str) -> Response {
        ([(header::CONTENT_TYPE, media_type)], [(header::CONTENT_LENGTH, self.length)], self.body).into_response()
    }
}

pub fn json(value: impl Serialize) -> Answer {
    Ok(axum::Json(value).into_response())
}

pub fn refusal(Fault { code, message }: Fault) -> Response {
    #[derive(Serialize)]
    struct Refusal {
        error: String,
        code: &'static str,
        #[serde(flatten)]
        message: Message,
    }
    let status = StatusCode::from_u16(code.http_status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    (status, axum::Json(Refusal { error: message.to_string(), code: code.name(), message })).into_response()
}

pub fn no_such_route() -> Fault {
    fault!(NotFound, "access.no-route")
}

pub(crate) fn game_id(text: &str) -> Result<GameId, Fault> {
    text.parse().map_err(|_| fault!(NotFound, "input.game-id"))
}

pub(crate) fn unreadable(why: serde_json::Error) -> Fault {
    fault!(BadInput, "input.body", cause = why.to_string())
}

fn too_large(limit: usize) -> Fault {
    fault!(TooLarge, "input.too-large", kib = limit >> 10)
}

fn stopping(_: oneshot::Canceled) -> Fault {
    fault!(Stopping, "refused.stopping")
}

pub struct Call {
    pub(crate) platform: Arc<dyn Platform>,
    pub head: Parts,
    body: Mutex<Body>,
    path: HashMap<String, String>,
    query: HashMap<String, String>,
    /// From the query, or from the body once that has been read.
    seen: Option<Seen>,
}

impl Call {
    pub(crate) async fn new(platform: Arc<dyn Platform>, request: Request) -> Result<Self, Fault> {
        let (mut head, body) = request.into_parts();
        let path = Path::from_request_parts(&mut head, &()).await.map(|Path(path)| path).unwrap_or_default();
        let mut query: HashMap<_, String> =
            Query::try_from_uri(&head.uri).map(|Query(query)| query).unwrap_or_default();
        let mut call =
            Self { platform, head, body: Mutex::new(body), path, seen: query.remove("seen").map(Seen::from), query };
        // A reply that overtakes its request's body ends the connection, so a small body is read even if nobody wants it.
        if call.head.headers.contains_key(header::CONTENT_LENGTH) && call.body_size(MAX_JSON_BYTES).is_ok() {
            call.body = Mutex::new(call.bytes(MAX_JSON_BYTES).await?.into());
        }
        Ok(call)
    }

    /// What stands for `{name}` in the route's path.
    pub fn part(&self, name: &str) -> &str {
        self.path.get(name).map_or("", String::as_str)
    }

    pub fn query(&self, name: &str) -> Option<&str> {
        self.query.get(name).map(String::as_str)
    }

    pub fn caller(&self) -> Caller {
        self.head.extensions.get().copied().unwrap_or_default()
    }

    /// For a route that shows players more than it shows watchers.
    pub(crate) fn check_is_player(&self) -> Result<(), Fault> {
        self.caller().check(&[Access::Players])
    }

    pub(crate) fn count(&self, name: &str) -> Result<Option<usize>, Fault> {
        self.query(name).map(str::parse).transpose().map_err(|_| fault!(BadInput, "input.count", name = name))
    }

    pub(crate) fn game_id(&self) -> Result<GameId, Fault> {
        game_id(self.part("id"))
    }

    /// The most bytes that the body can turn out to have. One that says it is past the limit is refused unread.
    pub fn body_size(&self, limit: usize) -> Result<usize, Fault> {
        match self.head.headers.get(header::CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse::<u64>().ok()) {
            Some(length) if length > limit as u64 => Err(too_large(limit)),
            declared => Ok(declared.map_or(limit, |length| length as usize)),
        }
    }

    /// Reads a body of at most `limit` bytes, with no second copy.
    pub async fn bytes(&self, limit: usize) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::with_capacity(self.body_size(limit)?);
        let body = std::mem::take(&mut *self.body.lock().unwrap_or_else(PoisonError::into_inner));
        let (mut chunks, mut deadline) = (body.into_data_stream(), self.platform.sleep(BODY_PATIENCE));
        loop {
            match select(chunks.next(), &mut deadline).await {
                Either::Left((None, _)) => return Ok(bytes),
                Either::Left((Some(Ok(chunk)), _)) if bytes.len() + chunk.len() <= limit => bytes.extend(&chunk),
                Either::Left((Some(Ok(_)), _)) => return Err(too_large(limit)),
                Either::Left((Some(Err(_)), _)) => return Err(fault!(BadInput, "input.cut-short")),
                Either::Right(_) => return Err(fault!(Timeout, "input.too-slow")),
            }
        }
    }

    /// The body is a JSON object, whatever its content type says. An empty one is `{}`, and any may carry `seen`.
    pub async fn json<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        serde_json::from_value(self.object().await?).map_err(unreadable)
    }

    pub(crate) async fn object(&mut self) -> Result<Value, Fault> {
        let mut fields = match self.bytes(MAX_JSON_BYTES).await?.trim_ascii() {
            [] => Map::new(),
            object @ [b'{', ..] => serde_json::from_slice(object).map_err(unreadable)?,
            _ => return Err(fault!(BadInput, "input.not-an-object")),
        };
        if let Some(seen) = fields.remove("seen") {
            self.seen = serde_json::from_value(seen).map_err(|_| fault!(BadInput, "input.seen"))?;
        }
        Ok(fields.into())
    }

    pub(crate) async fn look<T: Send + 'static>(
        &self,
        look: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let (done, seen) = oneshot::channel();
        self.platform.with_host(Box::new(move |host| drop(done.send(look(host)))));
        seen.await.map_err(stopping)
    }

    /// It ends once the views show what the command did. The host finishes it even if the caller goes away.
    pub async fn submit(&self, command: HostCommand) -> Answer {
        let ((asker, reply), sender) = (oneshot::channel(), Sender { role: Role::Player, seen: self.seen.clone() });
        self.platform.with_host(Box::new(move |host| host.submit(command, sender, asker)));
        json(match reply.await.map_err(stopping)?? {
            Reply::Done => json!({}),
            Reply::Game(id) => json!({"id": id.to_string()}),
            Reply::Rolled(roll) => json!({"dice": roll.dice(), "square": roll.square().to_string()}),
        })
    }

    pub async fn command(&self, command: Command) -> Answer {
        self.submit(HostCommand::Table(command)).await
    }

    pub(crate) async fn work(&self, job: Job) -> Result<Worked, Fault> {
        self.platform.work(job, self).await
    }

    /// Answers with the JSON that a job makes.
    pub(crate) async fn report(&self, job: Job) -> Answer {
        Ok(self.work(job).await?.respond("application/json"))
    }
}
