//! The daemon as the routes' platform.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header;
use axum::response::IntoResponse;
use futures_util::future::BoxFuture;
use rlyeh_api::{Ability, Answer, Call, Host, Job, OwnRoute, Platform, Worked, json, no_such_route};
use rlyeh_log::GameId;
use rlyeh_table::BoardKind;
use rlyeh_wording::{Fault, fault};

use super::app::App;
use super::{camera, dice, guard, invitations, pairing, watching};

pub(crate) fn router(app: Arc<App>) -> Router {
    let guard = axum::middleware::from_fn_with_state(app.guard.clone(), guard::check);
    rlyeh_api::router(app).layer(guard)
}

impl Platform for App {
    fn abilities(&self) -> Vec<Ability> {
        vec![Ability::Camera, Ability::Pairing, Ability::Firmware, Ability::Guests, Ability::DataFolder]
    }

    fn board_kind(&self) -> BoardKind {
        self.board
    }

    fn with_host(&self, work: Box<dyn FnOnce(&mut Host) + Send>) {
        self.host.tell(work);
    }

    fn work<'a>(&'a self, job: Job, call: &'a Call) -> BoxFuture<'a, Result<Worked, Fault>> {
        Box::pin(self.work.run(job, call))
    }

    fn analysed(&self, id: GameId) -> Option<Vec<String>> {
        self.work.analysed(id)
    }

    fn answer(&self, route: OwnRoute, call: Call) -> BoxFuture<'_, Answer> {
        Box::pin(async move {
            match route {
                OwnRoute::Game | OwnRoute::Live => watching::once(self, &call, route == OwnRoute::Game),
                OwnRoute::Changes => watching::changes(self, call).await,
                OwnRoute::Events => Ok(watching::events(self, call)),
                OwnRoute::Camera => camera::sight(self).await,
                OwnRoute::Photo => dice::photo(self, call).await,
                OwnRoute::FirmwareProgress => json(self.updater.progress()),
                OwnRoute::UpdateFirmware if self.board == BoardKind::Virtual => Err(fault!(Virtual, "refused.virtual")),
                OwnRoute::UpdateFirmware => {
                    self.updater.start(self.host.clone()).and_then(|()| json(self.updater.progress()))
                }
                OwnRoute::Pairing => pairing::state(self, &call.head),
                OwnRoute::RequestPairing => pairing::request(self, call).await,
                OwnRoute::PairByLink => pairing::by_link(self, call).await,
                OwnRoute::Revoke => pairing::revoke(self, call.part("id")).await,
                OwnRoute::Invitations => invitations::list(self, &call).await,
                OwnRoute::Invite => invitations::invite(self, call).await,
                OwnRoute::Withdraw => invitations::withdraw(self, call).await,
                OwnRoute::PublicAddress => invitations::set_address(self, call).await,
                OwnRoute::PageFile => {
                    let (media_type, bytes) = rlyeh_page::file(call.head.uri.path()).ok_or_else(no_such_route)?;
                    Ok(([(header::CONTENT_TYPE, media_type)], bytes).into_response())
                }
            }
        })
    }

    fn sleep(&self, time: Duration) -> BoxFuture<'static, ()> {
        Box::pin(tokio::time::sleep(time))
    }
}
