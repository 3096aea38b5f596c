//! What never changes: the pieces' drawings, the rule book, the cards and the set to print.

use axum::http::header;
use axum::response::{Html, IntoResponse};
use rlyeh_rules::Army;
use rlyeh_wording::{Code, Fault, Language, fault};

use crate::call::{Answer, Call};

pub(crate) async fn pieces(_: Call) -> Answer {
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], rlyeh_render::PIECE_SPRITE).into_response())
}

fn language(call: &Call) -> Result<Language, Fault> {
    call.part("language").parse().map_err(|why| Code::NotFound.because(why))
}

pub(crate) async fn rule_book(call: Call) -> Answer {
    Ok(Html(rlyeh_render::rule_book_html(language(&call)?)).into_response())
}

pub(crate) async fn paper_set(call: Call) -> Answer {
    Ok(Html(rlyeh_render::paper_set_html(language(&call)?)).into_response())
}

pub(crate) async fn card(call: Call) -> Answer {
    let army =
        call.part("army").parse().ok().and_then(Army::from_letter).ok_or_else(|| fault!(NotFound, "syntax.army"))?;
    Ok(Html(rlyeh_render::reference_card_html(language(&call)?, army)).into_response())
}
