//! The letters that name the pieces, in English and in Spanish, and the figurines that need no language.

use rlyeh_wording::Language;

const ENGLISH: &str = Language::English.piece_letters();
/// Rey, dama, torre, alfil, caballo, peón, mago, sectariano, castiGador and dEstructor.
const SPANISH: &str = Language::Spanish.piece_letters();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    #[default]
    English,
    Spanish,
}

impl Letters {
    /// From a language's code or name.
    pub fn named(name: &str) -> Option<Self> {
        match name.trim().to_lowercase().split(['-', '_']).next()? {
            "en" | "english" | "inglés" | "ingles" => Some(Self::English),
            "es" | "spanish" | "español" | "espanol" | "castellano" => Some(Self::Spanish),
            _ => None,
        }
    }

    /// In the order of `Kind::ALL`, and then the destroyer's.
    pub fn all(self) -> &'static str {
        match self {
            Self::English => ENGLISH,
            Self::Spanish => SPANISH,
        }
    }

    /// The English capital for one of these letters, in either case.
    pub(crate) fn in_english(self, letter: char) -> Option<char> {
        ENGLISH.chars().nth(self.all().find(letter.to_ascii_uppercase())?)
    }
}

/// The English letter for a figurine of either colour.
pub fn figurine(sign: char) -> Option<char> {
    ENGLISH.chars().nth("♔♕♖♗♘♙♚♛♜♝♞♟".chars().position(|figurine| figurine == sign)? % 6)
}
