use std::fmt;
use std::str::FromStr;

use rlyeh_game::Game;
use rlyeh_notation::{Story, write_action_list, write_json, write_pgn};

use crate::draw::{Diagram, rasterise};
use crate::error::{ExportError, MAX_ANIMATED_PLIES};
use crate::{animation, html};

const PNG_SCALE: f32 = 0.64;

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

/// The game as a file. SVG and PNG show its final position.
pub fn export(game: &Game, format: Format) -> Result<Vec<u8>, ExportError> {
    if !format.holds(game.plies.len()) {
        return Err(ExportError::TooLong(game.plies.len()));
    }
    let story = Story::of(game)?;
    let picture = || {
        let diagram = Diagram::after(story.end, game.plies.last().map(|ply| ply.action));
        Diagram { points: story.outcome.points(), ..diagram }.document(&story.end.to_string())
    };
    Ok(match format {
        Format::Actions => write_action_list(game).into(),
        Format::Pgn => write_pgn(&story).into(),
        Format::Json => write_json(&story).into(),
        Format::Svg => picture().into(),
        Format::Png => rasterise(&picture(), PNG_SCALE)?.encode_png().map_err(ExportError::picture)?,
        Format::Gif => animation::write(&story)?,
        Format::Html => html::write(&story).into(),
    })
}
