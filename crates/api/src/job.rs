//! Work on the library that may be slow, and so is done where it holds up no game.

use std::ops::ControlFlow;

use rlyeh_game::{Game, Ply, Record};
use rlyeh_library::{FileKind, Library, LibraryView, Shelf};
use rlyeh_log::GameId;
use rlyeh_render::{ExportError, Format, MAX_ANIMATED_PLIES};
use rlyeh_table::BoardKind;
use rlyeh_table::view::ReviewView;
use rlyeh_wording::{Code, Fault, fault};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::analysis;

/// Each can become six bytes in an export, of which several copies are made on the way.
const MOST_SYMBOLS: usize = 1 << 20;

/// Each gives the body of a reply.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Job {
    List {
        shelf: Shelf,
        current: GameId,
    },
    /// Stores every game in a file, or none.
    Import,
    Review(GameId, BoardKind),
    Formats {
        id: GameId,
        with_trace: bool,
    },
    Export {
        id: GameId,
        format: String,
        plies: usize,
    },
    File(GameId, FileKind),
    /// A journal of the game as it stands, without its history.
    FreshJournal(GameId),
    /// Gives nothing if none is kept.
    KeptAnalysis(GameId),
    Analyse(GameId),
}

fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("a view is plain data")
}

pub(crate) fn export_format(name: &str) -> Result<Format, Fault> {
    name.parse().map_err(|_| fault!(BadInput, "input.format", formats = Format::ALL.map(Format::name).join(", ")))
}

impl Job {
    /// The one stored game that it reads, if that is all that it does read.
    pub fn game(&self) -> Option<GameId> {
        match *self {
            Self::List { .. } | Self::Import => None,
            Self::Review(id, _) | Self::Formats { id, .. } | Self::Export { id, .. } | Self::File(id, _) => Some(id),
            Self::FreshJournal(id) | Self::KeptAnalysis(id) | Self::Analyse(id) => Some(id),
        }
    }

    /// An analysis tells `go_on` how many actions are done, and fails if that stops it.
    pub fn run(
        self,
        library: &Library,
        file: &[u8],
        go_on: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Vec<u8>, Fault> {
        match self {
            Self::List { shelf, current } => {
                let games = library.list(shelf)?;
                library.save_catalogue();
                Ok(to_json(&LibraryView::of(current, games)))
            }
            Self::Import if file.trim_ascii().is_empty() => Err(fault!(BadInput, "file.empty")),
            Self::Import => {
                let read = rlyeh_journal::read_any(file).map_err(|why| Code::BadInput.because(why))?;
                let ids: Vec<String> = library.import(&read.games)?.iter().map(ToString::to_string).collect();
                Ok(to_json(&json!({"ids": ids, "warning": read.warning})))
            }
            Self::Review(id, board) => {
                let view = ReviewView::of(&library.open(id)?, board);
                Ok(to_json(&view))
            }
            Self::Formats { id, with_trace } => {
                let plies = library.open(id)?.game().plies.len();
                let made = Format::ALL.into_iter().filter(|format| format.holds(plies)).map(Format::name);
                let is_kept = |&kind: &FileKind| {
                    (with_trace || kind != FileKind::Trace) && library.storage().file_size(id, kind).is_some()
                };
                let kept = [FileKind::Journal, FileKind::Trace].into_iter().filter(is_kept).map(FileKind::name);
                Ok(to_json(&json!({"formats": made.chain(kept).collect::<Vec<_>>()})))
            }
            Self::Export { id, format, plies } => export(library.open(id)?.into_game(), plies, export_format(&format)?),
            Self::File(id, kind) => {
                library.storage().file(id, kind)?.ok_or_else(|| fault!(NotFound, "stored.no-file", id = id.to_string()))
            }
            Self::FreshJournal(id) => {
                Ok(rlyeh_journal::write_journal(&Record::of_game(id, &library.open(id)?.into_game())).into_bytes())
            }
            Self::KeptAnalysis(id) => Ok(analysis::kept(library, id)?.unwrap_or_default()),
            Self::Analyse(id) => analysis::analyse(library, id, go_on).map(String::into_bytes),
        }
    }
}

fn export(mut game: Game, plies: usize, format: Format) -> Result<Vec<u8>, Fault> {
    game.truncate(plies);
    let details = &game.details;
    let texts =
        details.tags.iter().flat_map(|(name, value)| [name, value]).chain([&details.comment]).chain(&details.players);
    let letters = game.every_ply().flat_map(Ply::words).chain(texts.map(String::as_str)).flat_map(str::chars);
    let may_be_escaped = |letter: &char| !letter.is_alphanumeric() && !" .,;:!?'-()".contains(*letter);
    if letters.filter(may_be_escaped).count() > MOST_SYMBOLS {
        return Err(fault!(Export, "stored.too-many-symbols"));
    }
    rlyeh_render::export(&game, format).map_err(|why| match why {
        ExportError::TooLong(count) => {
            fault!(Export, "stored.too-long-to-animate", count = count, most = MAX_ANIMATED_PLIES)
        }
        ExportError::Illegal(_) | ExportError::Picture(_) => fault!(Export, "refused.other", cause = why.to_string()),
    })
}
