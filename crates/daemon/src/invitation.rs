//! The link that pairs a device, and its QR code.

use std::net::SocketAddr;

use qrcode::QrCode;
use qrcode::render::{svg, unicode};

pub(crate) fn host_name() -> String {
    let name = gethostname::gethostname().to_string_lossy().to_lowercase();
    name.split('.').next().unwrap_or_default().to_owned()
}

/// The link by which another device reaches a daemon that listens on this address.
pub(crate) fn link(listen: SocketAddr, token: &str) -> String {
    match listen.ip().is_unspecified() {
        true => format!("http://{}.local:{}/pair?token={token}", host_name(), listen.port()),
        false => format!("http://{listen}/pair?token={token}"),
    }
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
