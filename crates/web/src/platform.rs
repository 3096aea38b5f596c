//! This tab as the routes' platform. It answers the page's requests with no network between.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::Request;
use futures_util::future::BoxFuture;
use rlyeh_api::{Ability, Answer, Call, Caller, Host, Job, OwnRoute, Platform, Worked, json, no_such_route};
use rlyeh_log::GameId;
use rlyeh_notation::MAX_FILE_BYTES;
use rlyeh_table::BoardKind;
use rlyeh_wording::Fault;
use tower_service::Service;
use wasm_bindgen::prelude::*;

use crate::{driver, worker};

thread_local! {
    static ROUTER: Router = rlyeh_api::router(Arc::new(Tab));
}

struct Tab;

impl Platform for Tab {
    fn abilities(&self) -> Vec<Ability> {
        vec![Ability::Firmware]
    }

    fn board_kind(&self) -> BoardKind {
        driver::with(|host| host.board_kind())
    }

    fn with_host(&self, work: Box<dyn FnOnce(&mut Host) + Send>) {
        driver::with(work);
    }

    fn work<'a>(&'a self, job: Job, call: &'a Call) -> BoxFuture<'a, Result<Worked, Fault>> {
        let library = driver::with(|host| host.library().clone());
        Box::pin(async move {
            let made = match job {
                Job::Import => worker::run(job, call.bytes(MAX_FILE_BYTES).await?).await.inspect(|_| library.changed()),
                Job::Export(_) | Job::Backup | Job::Analyse(_) | Job::Advise(..) => worker::run(job, Vec::new()).await,
                quick => quick.run(&library, &[], &()),
            };
            made.map(Worked::from)
        })
    }

    fn analysed(&self, id: GameId) -> Option<Vec<String>> {
        worker::analysed(id)
    }

    fn answer(&self, route: OwnRoute, _: Call) -> BoxFuture<'_, Answer> {
        Box::pin(std::future::ready(match route {
            OwnRoute::Game => json(driver::with(|host| host.game_view())),
            OwnRoute::Live => json(driver::with(|host| host.live_view())),
            OwnRoute::FirmwareProgress => driver::drive(|driver| json(driver.update.progress())),
            OwnRoute::UpdateFirmware => driver::drive(|driver| {
                driver.update.begin(&mut driver.host).and_then(|()| json(driver.update.progress()))
            }),
            _ => Err(no_such_route()),
        }))
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Response {
    pub status: u16,
    /// As a JSON list of pairs.
    pub headers: String,
    pub body: Vec<u8>,
}

#[wasm_bindgen]
pub async fn request(method: String, path: String, body: Vec<u8>) -> Result<Response, JsError> {
    let request =
        Request::builder().method(method.as_str()).uri(path).extension(Caller::Player).body(Body::from(body))?;
    let (head, body) = ROUTER.with(Router::clone).call(request).await?.into_parts();
    let headers: Vec<_> = head.headers.iter().map(|(name, value)| (name.as_str(), value.to_str().ok())).collect();
    let (status, headers) = (head.status.as_u16(), serde_json::to_string(&headers)?);
    Ok(Response { status, headers, body: to_bytes(body, usize::MAX).await?.into() })
}
