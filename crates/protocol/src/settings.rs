//! What a board keeps about itself, apart from any game. The flash stores these bytes, so they are frozen.

use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::palette::Palette;
use crate::site::Sites;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// As it looks, in hundredths.
    pub brightness: u8,
    pub palette: Palette,
    /// How long a switch must lie still before it is believed.
    pub debounce_millis: u8,
    /// Switches that are not listened to.
    pub ignored: Sites,
    /// LEDs that a wire has taken out of their chain.
    pub bridged: Sites,
}

impl Settings {
    pub const BRIGHTNESS: RangeInclusive<u8> = 1..=100;
    /// A hand needs at least 120 ms to open and close a switch.
    pub const DEBOUNCE_MILLIS: RangeInclusive<u8> = 10..=100;

    /// Noise lasts up to 25 ms.
    pub const DEFAULT: Self = Self {
        brightness: 100,
        palette: Palette::Standard,
        debounce_millis: 40,
        ignored: Sites::EMPTY,
        bridged: Sites::EMPTY,
    };

    pub fn is_valid(&self) -> bool {
        Self::BRIGHTNESS.contains(&self.brightness) && Self::DEBOUNCE_MILLIS.contains(&self.debounce_millis)
    }
}

/// The switches that a board has learnt to distrust. It keeps them in its flash, so the fields are frozen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BadSwitches {
    /// Open under a piece.
    pub dead: Sites,
    /// Closed with no piece.
    pub stuck: Sites,
    /// They change by themselves.
    pub unsteady: Sites,
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}
