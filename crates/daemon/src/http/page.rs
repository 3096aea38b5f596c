//! The page's files, all inside the binary.

use axum::http::{Method, Uri, header};
use axum::response::IntoResponse;
use rlyeh_api::HttpError;

pub(super) async fn file(method: Method, uri: Uri) -> Result<impl IntoResponse, HttpError> {
    let found = rlyeh_page::file(uri.path()).filter(|_| matches!(method, Method::GET | Method::HEAD));
    let (media_type, bytes) = found.ok_or_else(|| HttpError::not_found("there is no such route"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], bytes))
}
