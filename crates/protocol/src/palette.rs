//! The colours of the lights, and how to make an LED look as bright as is meant. An LED's light is in proportion to
//! its drive, but the eye sees about the 2.2th root of that.

use rlyeh_wiring::SEAT_COLOURS;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Palette {
    #[default]
    Standard,
    /// What hands are to do, and the four armies, stay apart with each of the three kinds of colour blindness.
    ColourBlind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hue {
    South,
    West,
    North,
    East,
    Cthulhu,
    /// Go here.
    Go,
    TakeOff,
    /// Put it back, or think again.
    Back,
    Choose,
    /// Nothing to do.
    Ruin,
    Dark,
}

impl Palette {
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::ColourBlind => "colour-blind",
        }
    }

    /// The light of red, green and blue that makes a hue.
    pub(crate) fn light_of(self, hue: Hue) -> [u8; 3] {
        match (self, hue) {
            (Self::Standard, Hue::South | Hue::West | Hue::East) => SEAT_COLOURS[hue as usize],
            (Self::Standard, Hue::Go) => [0, 255, 0],
            (Self::Standard, Hue::TakeOff) => [255, 0, 0],
            (Self::Standard, Hue::Back) => [255, 220, 0],
            (Self::Standard, Hue::Cthulhu) => [0, 255, 255],
            (Self::ColourBlind, Hue::South) => [150, 54, 20],
            (Self::ColourBlind, Hue::West) => [21, 0, 255],
            (Self::ColourBlind, Hue::East) => [255, 0, 118],
            (Self::ColourBlind, Hue::Go) => [39, 185, 21],
            (Self::ColourBlind, Hue::TakeOff) => [136, 0, 10],
            (Self::ColourBlind, Hue::Back) => [255, 255, 10],
            (Self::ColourBlind, Hue::Cthulhu) => [0, 70, 255],
            (Self::Standard, Hue::North | Hue::Choose) => [240; 3],
            (Self::ColourBlind, Hue::North | Hue::Choose) => SEAT_COLOURS[Hue::North as usize],
            (_, Hue::Ruin) => [48, 0, 110],
            (_, Hue::Dark) => [0; 3],
        }
    }
}

/// The drive, in 256ths, that looks as bright as each tenth: 256 × (n / 10) ^ 2.2.
const GAMMA: [u32; 11] = [0, 2, 7, 18, 34, 56, 83, 117, 157, 203, 256];
/// No light that means something drives its strongest channel with less, so that it shows through the top in a lit room.
const FLOOR: u32 = 48;
/// However far the board is dimmed, a light keeps this much.
const DIMMED_FLOOR: u32 = 3;

fn drive_for(hundredths: u8) -> u32 {
    let (tenth, rest) = (usize::from(hundredths.min(100) / 10), u32::from(hundredths % 10));
    GAMMA[tenth] + GAMMA.get(tenth + 1).map_or(0, |next| (next - GAMMA[tenth]) * rest / 10)
}

/// Scales a colour by `in_256ths`, but not so far that its strongest channel falls below `floor`.
fn scaled(colour: [u8; 3], in_256ths: u32, floor: u32) -> [u8; 3] {
    let strongest = u32::from(colour[0].max(colour[1]).max(colour[2]));
    let factor = if strongest * in_256ths >= floor * 256 {
        in_256ths
    } else {
        (floor * 256).div_ceil(strongest.max(1)).min(256)
    };
    colour.map(|channel| (u32::from(channel) * factor / 256) as u8)
}

/// An LED's drive at a brightness from 1 to 100.
pub fn dimmed(drive: [u8; 3], brightness: u8) -> [u8; 3] {
    if brightness >= 100 { drive } else { scaled(drive, drive_for(brightness), DIMMED_FLOOR) }
}

/// How bright a light looks, in hundredths.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Level(u8);

impl Level {
    pub const STEADY: Self = Self(70);
    pub const FULL: Self = Self(100);

    /// The likeliest square, of heat 7, is as bright as any steady light.
    pub fn of_heat(heat: u8) -> Self {
        Self(Self::STEADY.0 - 4 * (7 - heat))
    }

    /// A screen corrects for the eye by itself.
    pub fn on_screen(self, hue: [u8; 3]) -> [u8; 3] {
        hue.map(|channel| (u16::from(channel) * u16::from(self.0) / 100) as u8)
    }

    pub fn on_led(self, hue: [u8; 3]) -> [u8; 3] {
        scaled(hue, drive_for(self.0), FLOOR)
    }
}
