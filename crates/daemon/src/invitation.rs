//! The links that pair a device and seat a guest, and their QR codes.

use std::net::{IpAddr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::{svg, unicode};

pub(crate) fn host_name() -> String {
    let name = gethostname::gethostname().to_string_lossy().to_lowercase();
    name.split('.').next().unwrap_or_default().to_owned()
}

/// How a link to a port begins. `reached_at` is the address by which the device that shows the link has come.
pub(crate) fn origin(listen: SocketAddr, reached_at: IpAddr) -> String {
    match (listen.ip().is_unspecified(), reached_at.is_loopback()) {
        (false, _) => format!("http://{listen}"),
        // That address works for its neighbours too, even where mDNS does not.
        (true, false) => format!("http://{}", SocketAddr::new(reached_at, listen.port())),
        (true, true) => format!("http://{}.local:{}", host_name(), listen.port()),
    }
}

pub(crate) fn pairing_link(origin: &str, token: &str) -> String {
    format!("{origin}/pair?token={token}")
}

/// A browser sends no fragment, so the token is in no proxy's log and no `Referer`.
pub(crate) fn seat_link(origin: &str, token: &str) -> String {
    format!("{origin}/#/seat/{token}")
}

pub(crate) fn qr_svg(link: &str) -> Option<String> {
    Some(QrCode::new(link).ok()?.render::<svg::Color>().min_dimensions(220, 220).build())
}

/// A QR code for a terminal with light text on a dark ground.
pub fn qr_text(link: &str) -> Option<String> {
    let code = QrCode::new(link).ok()?;
    Some(
        code.render::<unicode::Dense1x2>()
            .dark_color(unicode::Dense1x2::Light)
            .light_color(unicode::Dense1x2::Dark)
            .build(),
    )
}
