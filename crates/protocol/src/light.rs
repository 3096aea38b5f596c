//! What the lights mean, and how each looks. The board drives its LEDs from this table, and the page draws
//! them from it too. `palette.rs` has the colours themselves.

use heapless::Vec;
use rlyeh_rules::{Army, Piece};
use serde::{Deserialize, Serialize};

use crate::palette::{Hue, Level, Palette};
use crate::site::Site;

/// How a light changes with time. A pulse only dims, so a square that means something is never dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Steady,
    /// Once a second.
    Slow,
    /// Twice a second.
    Fast,
}

impl Beat {
    /// No light changes more often than this.
    pub const TICK_MILLIS: u32 = 250;

    fn is_dimmed(self, now: u32) -> bool {
        let tick = now / Self::TICK_MILLIS;
        match self {
            Self::Steady => false,
            Self::Slow => tick & 2 != 0,
            Self::Fast => tick & 1 != 0,
        }
    }
}

/// Whose colour a light takes, or for the heat map, how hot it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tint(u8);

impl Tint {
    pub const CTHULHU: Self = Self(4);
    pub const DESTROYER: Self = Self(5);
    pub const PLAIN: Self = Self(6);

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
            Piece::Destroyer(_) => Self::DESTROYER,
            Piece::Cthulhu => Self::CTHULHU,
        }
    }
}

const TINTS: [Hue; 8] =
    [Hue::South, Hue::West, Hue::North, Hue::East, Hue::Cthulhu, Hue::Destroyer, Hue::Plain, Hue::Plain];
/// Brighter as it gets hotter, so that it reads with no colour vision.
const HEAT: [[u8; 3]; 8] =
    [[0, 0, 48], [0, 12, 56], [0, 28, 68], [0, 50, 84], [0, 82, 104], [10, 126, 130], [60, 180, 170], [170, 255, 240]];
/// So many meanings, from the first, have room for a tint. Each of the others takes the whole byte.
const TINTED_MEANINGS: u8 = 29;

macro_rules! meanings {
    ($($(#[$doc:meta])* $meaning:ident = $name:literal, $hue:expr, $level:ident, $beat:ident;)*) => {
        /// A byte has room for 53.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Meaning { $($(#[$doc])* $meaning),* }

        impl Meaning {
            pub const ALL: &[Self] = &[$(Self::$meaning),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$meaning => $name),* }
            }

            /// A hue of its own, if it takes no tint; how bright it looks; and its beat.
            const fn look(self) -> (Option<Hue>, Level, Beat) {
                match self { $(Self::$meaning => ($hue, Level::$level, Beat::$beat)),* }
            }
        }
    };
}

meanings! {
    Off = "off", None, OFF, Steady;
    /// A piece has been lifted from here.
    Lifted = "lifted", Some(Hue::Plain), HALF, Steady;
    Move = "move", Some(Hue::Move), FULL, Steady;
    Capture = "capture", Some(Hue::Danger), FULL, Fast;
    /// A legal square on which the piece could be captured.
    Risky = "risky", Some(Hue::Risk), FULL, Slow;
    /// A capture after which the piece could be captured.
    RiskyCapture = "risky-capture", Some(Hue::Risk), FULL, Fast;
    /// One of the mover's pieces is attacked.
    Attacked = "attacked", Some(Hue::Risk), DIM, Steady;
    /// A king in check, or the king for whose sake the lifted piece cannot move.
    Check = "check", Some(Hue::Danger), FULL, Slow;
    Attacker = "attacker", Some(Hue::Risk), FULL, Steady;
    AttackLine = "attack-line", Some(Hue::Risk), DIM, Steady;
    /// A temple in its holder's colour, or a destroyer in its controller's.
    Held = "held", None, HALF, Steady;
    LastMove = "last-move", None, DIM, Steady;
    /// The rank, and then the file, that the dice gave.
    DiceLine = "dice-line", Some(Hue::Cthulhu), HALF, Steady;
    Landing = "landing", Some(Hue::Cthulhu), FULL, Slow;
    /// A landing on a piece, which must be taken off.
    Meal = "meal", Some(Hue::Cthulhu), FULL, Fast;
    Odds = "odds", None, FULL, Steady;
    Put = "put", None, FULL, Slow;
    TakeOff = "take-off", Some(Hue::Danger), FULL, Fast;
    /// The piece here must be changed for one of this colour.
    Replace = "replace", None, FULL, Fast;
    /// The home square of the kind of piece that is meant.
    Names = "names", Some(Hue::Move), FULL, Slow;
    Doubt = "doubt", Some(Hue::Plain), FULL, Fast;
    Summons = "summons", Some(Hue::Destroyer), FULL, Slow;
    /// The piece on this temple dies with its destroyer.
    Doomed = "doomed", Some(Hue::Destroyer), FULL, Fast;
    Fallen = "fallen", None, HALF, Fast;
    /// The pieces of the winner, or of those who drew.
    Ended = "ended", None, HALF, Slow;
    /// Where a computer's move or a suggestion starts. Its end is lit as `Put`.
    Advice = "advice", None, FULL, Steady;
    /// A corner's lamp.
    Lamp = "lamp", None, FULL, Steady;
    DimLamp = "dim-lamp", None, DIM, Steady;
    /// A corner's lamp, when its button wants a press.
    Press = "press", None, FULL, Slow;
    /// The switch and the position disagree, and play goes on past that.
    Standing = "standing", Some(Hue::Danger), DIM, Steady;
    /// A press could not be granted: its button, and what stands in the way.
    Refused = "refused", Some(Hue::Risk), FULL, Fast;
    /// The army that has still to move, by its king.
    Awaited = "awaited", Some(Hue::Plain), FULL, Slow;
    /// The piece from here was lifted out of turn.
    OutOfTurn = "out-of-turn", Some(Hue::Risk), HALF, Slow;
    /// The piece from here has no legal move.
    NoMove = "no-move", Some(Hue::Danger), FULL, Steady;
    Ruin = "ruin", Some(Hue::Destroyer), DIM, Steady;
    /// The two buttons to hold, to pair a device that is waiting.
    Pairing = "pairing", Some(Hue::Destroyer), FULL, Fast;
    /// A corner whose clock is running low.
    LowTime = "low-time", Some(Hue::Danger), FULL, Fast;
    /// The pillars, in the last round of a limited game.
    LastRound = "last-round", Some(Hue::Risk), FULL, Slow;
    /// A house rule that is on, or a setting's value.
    Chosen = "chosen", Some(Hue::Move), FULL, Steady;
    /// Around Cthulhu, when the camera could not read a throw.
    ThrowAgain = "throw-again", Some(Hue::Risk), FULL, Slow;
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

    pub fn beat(self) -> Beat {
        self.meaning().look().2
    }

    fn hue(self, palette: Palette) -> [u8; 3] {
        let tint = usize::from(self.0 & 7);
        match self.meaning() {
            Meaning::Odds => HEAT[tint],
            meaning => palette.light_of(meaning.look().0.unwrap_or(TINTS[tint])),
        }
    }

    /// Red, green and blue for a screen, at the bright end of the beat.
    pub fn colour(self) -> [u8; 3] {
        self.colour_in(Palette::Standard)
    }

    pub fn colour_in(self, palette: Palette) -> [u8; 3] {
        self.meaning().look().1.on_screen(self.hue(palette))
    }

    /// Red, green and blue for an LED at full brightness.
    pub fn drive(self, palette: Palette, now: u32) -> [u8; 3] {
        let (meaning, level) = (self.meaning(), self.meaning().look().1);
        match self.beat().is_dimmed(now) {
            false => level.on_led(self.hue(palette)),
            // By turns red and white, which no hint is.
            true if meaning == Meaning::TakeOff => Level::HALF.on_led(palette.light_of(Hue::Plain)),
            true => level.on_led(self.hue(palette)).map(|channel| channel / 5),
        }
    }
}

impl From<Meaning> for Light {
    fn from(meaning: Meaning) -> Self {
        if meaning == Meaning::Off { Self::OFF } else { Self::tinted(meaning, Tint::PLAIN) }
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
