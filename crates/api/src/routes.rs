//! Every route, with who may call it.

use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::Method;
use axum::routing::{MethodFilter, on};
use futures_util::future::BoxFuture;
use rlyeh_wording::fault;

use crate::access::{Access, Caller};
use crate::call::{Answer, Call, OwnRoute, Platform, no_such_route, refusal};
use crate::{
    board, bring_up, companion, dice, download, game, layout, library, notes, pairing, references, review, seats,
    study, virtual_board,
};

pub struct Route {
    pub method: Method,
    pub path: &'static str,
    pub access: &'static [Access],
    handler: fn(Call) -> BoxFuture<'static, Answer>,
}

macro_rules! routes {
    ($($method:ident $path:literal for $($access:ident)|+ => $handler:expr,)*) => {
        [$(Route { method: Method::$method, path: $path, access: &[$(Access::$access),+], handler: |call| Box::pin($handler(call)) }),*]
    };
}

pub static ROUTES: &[Route] = &routes! {
    GET "/api/game" for Watchers | Guests => own(OwnRoute::Game),
    GET "/api/live" for Watchers | Guests => own(OwnRoute::Live),
    GET "/api/events" for Watchers | Guests => own(OwnRoute::Events),
    GET "/api/changes" for Watchers | Guests => own(OwnRoute::Changes),
    GET "/api/odds" for Watchers => dice::odds,
    GET "/api/study" for Watchers => study::study,
    GET "/api/picture/{format}" for Watchers => download::picture,
    GET "/api/layout" for Neighbours | Guests => layout::layout,
    GET "/pieces.svg" for Neighbours | Guests => references::pieces,
    GET "/rules/{language}" for Neighbours | Guests => references::rule_book,
    GET "/cards/{language}/{army}" for Neighbours => references::card,
    GET "/print/{language}" for Neighbours => references::paper_set,

    POST "/api/game/undo" for Players => game::undo,
    POST "/api/game/redo" for Players => game::redo,
    POST "/api/game/correct" for Players => game::correct,
    POST "/api/game/declare" for Players => game::declare,
    POST "/api/game/offer" for Players => game::offer,
    POST "/api/game/promote" for Players => game::promote,
    POST "/api/game/victim" for Players => game::victim,
    POST "/api/game/pause" for Players => game::pause,
    POST "/api/game/adjourn" for Players => game::adjourn,
    POST "/api/game/clocks" for Players => game::clocks,
    POST "/api/game/settings" for Players => game::settings,
    POST "/api/game/suggest" for Players => game::suggest,
    POST "/api/roll" for Players => dice::roll,
    POST "/api/dice/throw" for Players => dice::throw,
    DELETE "/api/dice/throw" for Players => dice::forget_throw,
    POST "/api/dice/photo" for Players => own(OwnRoute::Photo),
    // It shows the room, and not only the game.
    GET "/api/camera" for Players => own(OwnRoute::Camera),
    DELETE "/api/notices/{code}" for Players => game::dismiss,

    POST "/api/companion" for Players => companion::companion,

    POST "/api/board/self-test" for Players => board::self_test,
    GET "/api/board/settings" for Watchers => board::settings,
    POST "/api/board/settings" for Players => board::tune,
    DELETE "/api/board/bad-switches" for Players => board::forget_bad_switches,
    GET "/api/board/bring-up" for Watchers => bring_up::report,
    POST "/api/board/bring-up" for Players => bring_up::start,
    POST "/api/board/bring-up/step" for Players => bring_up::step,
    POST "/api/board/bootloader" for Players => board::bootloader,
    GET "/api/board/firmware" for Watchers => own(OwnRoute::FirmwareProgress),
    POST "/api/board/firmware" for Players => own(OwnRoute::UpdateFirmware),

    GET "/api/games" for Watchers => library::list,
    POST "/api/games" for Players => library::start,
    POST "/api/games/import" for Players => library::import,
    GET "/api/backup" for Players => download::backup,
    POST "/api/games/purge" for Players => library::purge,
    GET "/api/games/{id}" for Watchers => library::review,
    DELETE "/api/games/{id}" for Players => library::delete,
    POST "/api/games/{id}/restore" for Players => library::restore,
    POST "/api/games/{id}/mend" for Players => library::mend,
    POST "/api/games/{id}/resume" for Players => library::resume,
    POST "/api/games/{id}/branch" for Players => library::branch,
    POST "/api/games/{id}/comment" for Players => notes::comment,
    POST "/api/games/{id}/marks" for Players => notes::marks,
    POST "/api/games/{id}/variation" for Players => notes::variation,
    GET "/api/games/{id}/analysis" for Watchers => review::analysis,
    GET "/api/games/{id}/analysis/progress" for Watchers => review::progress,
    GET "/api/games/{id}/engine" for Watchers => review::engine,
    GET "/api/games/{id}/export" for Watchers => download::formats,
    GET "/api/games/{id}/export/{format}" for Watchers => download::export,

    POST "/api/virtual/switch" for Players => virtual_board::switch,
    GET "/api/virtual/leds" for Watchers => virtual_board::leds,
    POST "/api/virtual/lift" for Players => virtual_board::lift,
    POST "/api/virtual/drop" for Players => virtual_board::set_down,
    POST "/api/virtual/tidy" for Players => virtual_board::tidy,
    POST "/api/virtual/press" for Players => virtual_board::press,

    GET "/api/pairing" for Neighbours => own(OwnRoute::Pairing),
    POST "/api/pairing" for Neighbours => own(OwnRoute::RequestPairing),
    POST "/api/pairing/admit" for Players => pairing::admit,
    GET "/pair" for Neighbours => own(OwnRoute::PairByLink),
    DELETE "/api/devices/{id}" for Players => own(OwnRoute::Revoke),

    GET "/api/seats" for Players => own(OwnRoute::Invitations),
    POST "/api/seats/address" for Players => own(OwnRoute::PublicAddress),
    POST "/api/seats/{army}/invite" for Players => own(OwnRoute::Invite),
    DELETE "/api/seats/{army}/invite" for Players => own(OwnRoute::Withdraw),
    GET "/api/seat" for Guests => seats::own,
    POST "/api/seat/move" for Guests => seats::play,
    POST "/api/seat/roll" for Guests => seats::roll,
    POST "/api/seat/offer" for Guests => seats::offer,
    POST "/api/seat/resign" for Guests => seats::resign,
};

/// For any path that no other route has.
static PAGE: [Route; 1] = routes! {
    GET "/" for Everybody => own(OwnRoute::PageFile),
};

fn own(route: OwnRoute) -> impl Fn(Call) -> BoxFuture<'static, Answer> {
    move |call| Box::pin(async move { call.platform.clone().answer(route, call).await })
}

impl Route {
    async fn answer(&self, platform: Arc<dyn Platform>, request: Request) -> Answer {
        request.extensions().get::<Caller>().copied().unwrap_or_default().check(self.access)?;
        (self.handler)(Call::new(platform, request).await?).await
    }
}

pub fn router(platform: Arc<dyn Platform>) -> Router {
    let serve = |route: &'static Route| {
        let platform = platform.clone();
        let method = MethodFilter::try_from(route.method.clone()).expect("it is a method of HTTP's own");
        on(method, async move |request: Request| route.answer(platform, request).await.unwrap_or_else(refusal))
    };
    ROUTES
        .iter()
        .fold(Router::new(), |router, route| router.route(route.path, serve(route)))
        .method_not_allowed_fallback(async || refusal(fault!(Method, "access.method")))
        .fallback_service(serve(&PAGE[0]).fallback(async || refusal(no_such_route())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_players_change_anything_and_strangers_see_no_game() {
        for Route { method, path, access, .. } in ROUTES {
            let doer = if path.starts_with("/api/seat/") { Access::Guests } else { Access::Players };
            assert!(method == Method::GET || *access == [doer] || *path == "/api/pairing", "{path}");
            let is_open = !path.starts_with("/api/") || ["/api/layout", "/api/pairing"].contains(path);
            assert_eq!(Caller::Stranger.check(access).is_ok(), is_open, "{path}");
        }
    }

    #[test]
    fn the_manual_has_every_route() {
        let manual = include_str!("../../../docs/api.md").replace("{en,es}", "{language}");
        for Route { path, .. } in ROUTES {
            assert!(["`", "?"].iter().any(|end| manual.contains(&format!(" {path}{end}"))), "{path}");
        }
    }
}
