use std::fmt;
use std::str::FromStr;

use rlyeh_game::Game;
use rlyeh_notation::{Story, write_action_list, write_json, write_pgn};
use rlyeh_rules::Action;
use rlyeh_wording::Language;
use unicode_normalization::UnicodeNormalization;

use crate::draw::{Diagram, rasterise};
use crate::error::{ExportError, MAX_ANIMATED_PLIES};
use crate::narrator::{Audience, Narrator};
use crate::{animation, html, picture};

const PNG_SCALE: f32 = 0.64;
const NAME_LETTERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Actions,
    Pgn,
    Json,
    Svg,
    Png,
    Gif,
    Html,
}

impl Format {
    pub const ALL: [Self; 7] = [Self::Actions, Self::Pgn, Self::Json, Self::Svg, Self::Png, Self::Gif, Self::Html];

    /// What [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        ["actions", "pgn", "json", "svg", "png", "gif", "html"][self as usize]
    }

    /// Whether a game of so many plies can be written in it.
    pub fn holds(self, plies: usize) -> bool {
        !matches!(self, Self::Gif | Self::Html) || plies <= MAX_ANIMATED_PLIES
    }

    pub fn extension(self) -> &'static str {
        if self == Self::Actions { "txt" } else { self.name() }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Actions => "text/plain; charset=utf-8",
            Self::Pgn => "application/vnd.chess-pgn; charset=utf-8",
            Self::Json => "application/json",
            Self::Svg => "image/svg+xml",
            Self::Png => "image/png",
            Self::Gif => "image/gif",
            Self::Html => "text/html; charset=utf-8",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the format must be one of {}", Format::ALL.map(Format::name).join(", "))]
pub struct UnknownFormat;

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let is_named =
            |format: &Self| [format.name(), format.extension()].iter().any(|name| text.eq_ignore_ascii_case(name));
        Self::ALL.into_iter().find(is_named).ok_or(UnknownFormat)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// `rlyeh-2026-03-01-Marta-Luis`. It has only letters, digits and hyphens.
pub fn file_stem(game: &Game, language: Language) -> String {
    let narrator = Narrator { game, audience: Audience { language, ..Audience::default() } };
    let names = game.start.living().iter().map(|army| narrator.name(army).nfc().take(NAME_LETTERS).collect::<String>());
    let parts: Vec<String> = game.details.date.map(|date| date.to_string()).into_iter().chain(names).collect();
    let words = parts.iter().flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric()));
    ["rlyeh"].into_iter().chain(words.filter(|word| !word.is_empty())).collect::<Vec<_>>().join("-")
}

/// The game as a file, in English and from South's seat. SVG and PNG show its final position.
pub fn export(game: &Game, format: Format) -> Result<Vec<u8>, ExportError> {
    export_for(Audience::default(), game, format, &|| false)
}

/// The formats that programs read are the same for every audience. A GIF is given up once `stop` says so.
pub fn export_for(
    audience: Audience,
    game: &Game,
    format: Format,
    stop: &dyn Fn() -> bool,
) -> Result<Vec<u8>, ExportError> {
    if !format.holds(game.plies.len()) {
        return Err(ExportError::TooLong(game.plies.len()));
    }
    let (story, narrator) = (Story::of(game)?, Narrator { game, audience });
    let picture = || {
        let last = story.steps().last();
        let action = last.as_ref().map(|step| step.ply.action);
        let arrows = if let Some(Action::Move { from, to, .. }) = action { vec![(from, to)] } else { Vec::new() };
        let diagram = Diagram {
            points: story.outcome.points(),
            seat: audience.seat,
            arrows,
            ..Diagram::after(story.end, action)
        };
        picture::document(&narrator, &diagram, &picture::caption(&narrator, &story.end, last.as_ref()))
    };
    Ok(match format {
        Format::Actions => write_action_list(game).into(),
        Format::Pgn => write_pgn(&story).into(),
        Format::Json => write_json(&story).into(),
        Format::Svg => picture().into(),
        Format::Png => rasterise(&picture(), PNG_SCALE)?.encode_png().map_err(ExportError::picture)?,
        Format::Gif => animation::write(&story, &narrator, stop)?,
        Format::Html => html::write(&story, &narrator).into(),
    })
}
