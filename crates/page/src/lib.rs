//! Internal to rlyeh. The web page: plain ES modules in `files`, all inside the binary.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "files"]
struct Files;

/// The page imports it by a relative path, which from a URL ends at the root.
#[derive(rust_embed::Embed)]
#[folder = "../wording/catalogue"]
#[prefix = "wording/catalogue/"]
struct Catalogue;

/// The media type and the bytes of the file at a URL's path.
pub fn file(path: &str) -> Option<(String, Cow<'static, [u8]>)> {
    let name = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    let file = Files::get(name).or_else(|| Catalogue::get(name))?;
    let media_type = file.metadata.mimetype();
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    Some((format!("{media_type}{charset}"), file.data))
}
