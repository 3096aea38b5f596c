//! The address at which guests reach their port from outside, which the file `public-address` keeps.

use axum::http::Uri;
use rlyeh_journal::{Folder, SmallFile, read_small_file};
use rlyeh_wording::{Fault, fault};

const FILE: &str = "public-address";
const MAX_BYTES: usize = 300;

pub(crate) struct PublicAddress {
    folder: Folder,
    origin: Option<String>,
}

/// A scheme, a host and perhaps a port, or `None` for an empty text. The page must lie at the root.
fn read(text: &str) -> Result<Option<String>, Fault> {
    let text = text.trim().to_lowercase();
    if text.is_empty() {
        return Ok(None);
    }
    let origin = text.trim_end_matches('/');
    let is_origin = |uri: Uri| {
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.host()) else { return false };
        let port = uri.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
        let is_name = !host.is_empty() && host.chars().all(|it| it.is_ascii_alphanumeric() || "-._[]:".contains(it));
        is_name && origin == format!("{scheme}://{host}{port}")
    };
    match origin.len() <= MAX_BYTES && origin.parse().is_ok_and(is_origin) {
        true => Ok(Some(origin.to_owned())),
        false => Err(fault!(BadInput, "guests.bad-address")),
    }
}

impl PublicAddress {
    /// Also gives what the players must be told.
    pub fn open(folder: Folder) -> (Self, Option<String>) {
        let origin = match read_small_file(&folder.root().join(FILE), 1) {
            SmallFile::Sound { body, .. } => read(&body).ok(),
            SmallFile::Missing => Some(None),
            SmallFile::Damaged | SmallFile::Newer(_) => None,
        };
        let told =
            origin.is_none().then(|| format!("the file `{FILE}` cannot be read, so set the guests' address again"));
        (Self { folder, origin: origin.flatten() }, told)
    }

    pub fn get(&self) -> Option<String> {
        self.origin.clone()
    }

    pub fn set(&mut self, text: &str) -> Result<(), Fault> {
        let origin = read(text)?;
        self.folder.write_small_file(FILE, 1, &format!("{}\n", origin.as_deref().unwrap_or_default()))?;
        self.origin = origin;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_an_origin_and_nothing_more() {
        for (typed, origin) in [
            (" HTTPS://Deep-Ones.example/ \r\n", "https://deep-ones.example"),
            ("http://192.0.2.1:8416", "http://192.0.2.1:8416"),
            ("http://[2001:db8::1]:8416/", "http://[2001:db8::1]:8416"),
        ] {
            assert_eq!(read(typed), Ok(Some(origin.to_owned())));
        }
        assert_eq!(read(" "), Ok(None));
        for wrong in
            ["a.example", "javascript://a", "https://", "https://a/b", "https://a?b", "https://a#b", "https://a@b"]
                .into_iter()
                .chain(["https://a:99999", "https://a b", "https://a'b", "https://:80"])
        {
            assert!(read(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn version_1_opens() {
        let data = tempfile::tempdir().unwrap();
        std::fs::write(data.path().join(FILE), include_bytes!("../../../tests/samples/public-address-v1")).unwrap();
        let (address, told) = PublicAddress::open(Folder::new(data.path()));
        assert_eq!((address.get().as_deref(), told), (Some("https://table.example"), None));
    }
}
