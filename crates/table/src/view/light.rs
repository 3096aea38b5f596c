use rlyeh_protocol::{Beat, Light, Palette};
use serde::Serialize;

pub fn hex_colour([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Light"))]
pub struct LightView {
    pub meaning: &'static str,
    pub colour: String,
    pub beat: &'static str,
}

impl LightView {
    pub fn of(light: Light, palette: Palette) -> Self {
        let beat = match light.beat() {
            Beat::Steady => "steady",
            Beat::Pulse => "slow",
        };
        Self { meaning: light.meaning().name(), colour: hex_colour(light.colour_in(palette)), beat }
    }
}
