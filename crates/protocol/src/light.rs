//! What the lights mean, and how each looks. The board drives its LEDs from this table, and the page draws
//! them from it too. `palette.rs` has the colours themselves.
//!
//! A colour says what a hand does there, and a pulse says that it is to be done now.

use heapless::Vec;
use rlyeh_rules::{Army, Piece};
use serde::{Deserialize, Serialize};

use crate::palette::{Hue, Level, Palette};
use crate::site::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Steady,
    /// Once a second. At its dimmest, it is still stronger than a steady light of its colour.
    Pulse,
}

impl Beat {
    /// No light changes more often than this.
    pub const TICK_MILLIS: u32 = 500;
}

/// How a light differs from its meaning's usual look, or for the odds, how likely its square is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tint(u8);

impl Tint {
    pub const CTHULHU: Self = Self(4);
    /// Green, for a piece that comes here for the first time.
    pub const GO: Self = Self(5);
    pub const USUAL: Self = Self(6);
    /// Red and steady, for a piece that stands wrong while another square is the one to see to.
    pub const WRONG: Self = Self(7);

    /// From 0 for the least likely square to 7 for the likeliest.
    pub fn heat(level: u8) -> Self {
        Self(level.min(7))
    }
}

impl From<Army> for Tint {
    fn from(army: Army) -> Self {
        Self(army as u8)
    }
}

impl From<Piece> for Tint {
    fn from(piece: Piece) -> Self {
        match piece {
            Piece::Soldier(army, _) => army.into(),
            Piece::Destroyer(_) => Self::USUAL,
            Piece::Cthulhu => Self::CTHULHU,
        }
    }
}

const TINTS: [Hue; 6] = [Hue::South, Hue::West, Hue::North, Hue::East, Hue::Cthulhu, Hue::Go];
/// So many meanings, from the first, have room for a tint. Each of the others takes the whole byte.
const TINTED_MEANINGS: u8 = 29;

macro_rules! meanings {
    ($($(#[$doc:meta])* $meaning:ident = $name:literal, $hue:ident, $beat:ident;)*) => {
        /// A byte has room for 53.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Meaning { $($(#[$doc])* $meaning),* }

        impl Meaning {
            pub const ALL: &[Self] = &[$(Self::$meaning),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$meaning => $name),* }
            }

            const fn usual_look(self) -> (Hue, Beat) {
                match self { $(Self::$meaning => (Hue::$hue, Beat::$beat)),* }
            }
        }
    };
}

meanings! {
    Off = "off", Dark, Steady;
    /// A piece has been lifted from here.
    Lifted = "lifted", Choose, Steady;
    Move = "move", Go, Steady;
    Capture = "capture", TakeOff, Steady;
    /// A legal square on which the piece could be captured.
    Risky = "risky", Back, Steady;
    /// A capture after which the piece could be captured.
    RiskyCapture = "risky-capture", Back, Steady;
    /// One of the mover's pieces is attacked.
    Attacked = "attacked", Back, Steady;
    /// A king in check, or the king for whose sake the lifted piece cannot move.
    Check = "check", TakeOff, Steady;
    Attacker = "attacker", TakeOff, Steady;
    AttackLine = "attack-line", Ruin, Steady;
    /// A temple in its holder's colour, or a destroyer in its controller's.
    Held = "held", Choose, Steady;
    LastMove = "last-move", Choose, Steady;
    /// The rank, and then the file, that the dice gave.
    DiceLine = "dice-line", Cthulhu, Steady;
    Landing = "landing", Cthulhu, Pulse;
    /// A landing on a piece, which must be taken off.
    Meal = "meal", Cthulhu, Pulse;
    Odds = "odds", Cthulhu, Steady;
    Put = "put", Back, Pulse;
    TakeOff = "take-off", TakeOff, Pulse;
    /// The piece here must be changed for another.
    Replace = "replace", Back, Pulse;
    /// The home square of the piece that is meant.
    Names = "names", Choose, Steady;
    Doubt = "doubt", Choose, Pulse;
    Summons = "summons", Choose, Steady;
    /// The piece on this temple dies with its destroyer.
    Doomed = "doomed", TakeOff, Steady;
    Fallen = "fallen", Ruin, Steady;
    /// The pieces of the winner, or of those who drew.
    Ended = "ended", Choose, Steady;
    /// Where a computer's move or a suggestion starts. Its end is lit as `Put`.
    Advice = "advice", Go, Steady;
    /// A corner's lamp.
    Lamp = "lamp", Choose, Steady;
    DimLamp = "dim-lamp", Choose, Steady;
    /// A corner's lamp, when its button wants a press.
    Press = "press", Choose, Pulse;
    /// The switch and the position disagree, and play goes on past that.
    Standing = "standing", TakeOff, Steady;
    /// A press could not be granted: its button, and what stands in the way.
    Refused = "refused", Back, Pulse;
    /// The army that has still to move, by its king.
    Awaited = "awaited", Choose, Pulse;
    /// The piece from here was lifted out of turn.
    OutOfTurn = "out-of-turn", Back, Pulse;
    /// The piece from here has no legal move.
    NoMove = "no-move", Back, Pulse;
    Ruin = "ruin", Ruin, Steady;
    /// The two buttons to hold, to pair a device that is waiting.
    Pairing = "pairing", Choose, Pulse;
    /// A corner whose clock is running low.
    LowTime = "low-time", TakeOff, Steady;
    /// The pillars, in the last round of a limited game.
    LastRound = "last-round", Back, Steady;
    /// A house rule that is on, or a setting's value.
    Chosen = "chosen", Go, Steady;
    /// Around Cthulhu, when the camera could not read a throw.
    ThrowAgain = "throw-again", Cthulhu, Pulse;
    /// The pillars, when the flash will soon overwrite a game that no host has.
    NearlyFull = "nearly-full", TakeOff, Steady;
}

/// A meaning and a tint, in one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Light(u8);

impl Light {
    pub const OFF: Self = Self(0);

    pub fn tinted(meaning: Meaning, tint: impl Into<Tint>) -> Self {
        match (meaning as u8).checked_sub(TINTED_MEANINGS) {
            None => Self((meaning as u8) << 3 | tint.into().0),
            Some(later) => Self((TINTED_MEANINGS << 3) + later),
        }
    }

    pub fn meaning(self) -> Meaning {
        let index = self.0.checked_sub(TINTED_MEANINGS << 3).map_or(self.0 >> 3, |later| TINTED_MEANINGS + later);
        Meaning::ALL.get(usize::from(index)).copied().unwrap_or(Meaning::Off)
    }

    fn look(self) -> (Hue, Beat, Level) {
        let (meaning, tint) = (self.meaning(), Tint(self.0 & 7));
        let (hue, beat) = match (meaning, meaning.usual_look()) {
            (Meaning::Odds, (hue, beat)) => return (hue, beat, Level::of_heat(tint.0)),
            (_, usual) if meaning == Meaning::Off || meaning as u8 >= TINTED_MEANINGS || tint == Tint::USUAL => usual,
            _ if tint == Tint::WRONG => (Hue::TakeOff, Beat::Steady),
            (_, (_, beat)) => (TINTS[usize::from(tint.0)], beat),
        };
        (hue, beat, if beat == Beat::Pulse { Level::FULL } else { Level::STEADY })
    }

    pub fn beat(self) -> Beat {
        self.look().1
    }

    /// Red, green and blue for a screen, at the bright end of the beat.
    pub fn colour(self) -> [u8; 3] {
        self.colour_in(Palette::Standard)
    }

    pub fn colour_in(self, palette: Palette) -> [u8; 3] {
        let (hue, _, level) = self.look();
        level.on_screen(palette.light_of(hue))
    }

    /// Red, green and blue for an LED at full brightness.
    pub fn drive(self, palette: Palette, now: u32) -> [u8; 3] {
        let (hue, beat, level) = self.look();
        let is_dimmed = beat == Beat::Pulse && (now / Beat::TICK_MILLIS) % 2 == 1;
        level.on_led(palette.light_of(hue)).map(|channel| channel >> u8::from(is_dimmed))
    }
}

impl From<Meaning> for Light {
    fn from(meaning: Meaning) -> Self {
        if meaning == Meaning::Off { Self::OFF } else { Self::tinted(meaning, Tint::USUAL) }
    }
}

/// The light of every site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene(Vec<Light, { Site::COUNT }>);

impl Default for Scene {
    fn default() -> Self {
        Self(Vec::from_array([Light::OFF; Site::COUNT]))
    }
}

impl Scene {
    pub fn at(&self, site: impl Into<Site>) -> Light {
        self.0.get(site.into().index()).copied().unwrap_or_default()
    }

    /// Lights a site, over whatever it showed.
    pub fn light(&mut self, site: impl Into<Site>, light: impl Into<Light>) {
        if let Some(slot) = self.0.get_mut(site.into().index()) {
            *slot = light.into();
        }
    }

    pub fn light_all(&mut self, sites: impl IntoIterator<Item = impl Into<Site>>, light: impl Into<Light>) {
        let light = light.into();
        sites.into_iter().for_each(|site| self.light(site, light));
    }

    pub fn lit(&self) -> impl Iterator<Item = (Site, Light)> {
        Site::all().zip(self.0.iter().copied()).filter(|&(_, light)| light != Light::OFF)
    }
}
