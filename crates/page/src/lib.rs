//! Internal to rlyeh. The web page: plain ES modules in `files`, all inside the binary.

use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/files");
static CATALOGUE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../wording/catalogue");

/// The media type and the bytes of the file at a URL's path.
pub fn file(path: &str) -> Option<(String, &'static [u8])> {
    let name = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    // The page imports the catalogue by a relative path, which from a URL ends at the root.
    let file = FILES.get_file(name).or_else(|| CATALOGUE.get_file(name.strip_prefix("wording/catalogue/")?))?;
    let media_type = mime_guess::from_path(name).first_or_octet_stream();
    let charset = if media_type.type_() == "text" { "; charset=utf-8" } else { "" };
    Some((format!("{media_type}{charset}"), file.contents()))
}
