//! Work on the library that may be slow, and so is done where it holds up no game.

use rlyeh_game::{Game, Ply, Record};
use rlyeh_library::{FileKind, Library, LibraryView, Search, Shelf};
use rlyeh_log::GameId;
use rlyeh_render::{Audience, ExportError, Format, MAX_ANIMATED_PLIES};
use rlyeh_rules::Army;
use rlyeh_table::BoardKind;
use rlyeh_table::view::ReviewView;
use rlyeh_wording::{Code, Fault, Language, fault, message};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::advice::Question;
use crate::field::parse;
use crate::reader::Reader;
use crate::{analysis, backup};

/// Each can become six bytes in an export, of which several copies are made on the way.
const MOST_SYMBOLS: usize = 1 << 20;

/// Each gives the body of a reply.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Job {
    List {
        shelf: Shelf,
        current: GameId,
        search: Option<Box<Search>>,
    },
    /// Stores every game in a file, or none.
    Import,
    Backup,
    Review(GameId, BoardKind),
    Formats {
        id: GameId,
        with_trace: bool,
    },
    Export(Export),
    /// Gives a name for the game's files.
    FileStem(GameId, Language),
    File(GameId, FileKind),
    /// A journal of the game as it stands, without its history.
    FreshJournal(GameId),
    /// Gives nothing if none is kept.
    KeptAnalysis(GameId),
    Analyse(GameId),
    Advise(GameId, Question),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Export {
    pub(crate) subject: Subject,
    pub(crate) format: String,
    pub(crate) language: Language,
    pub(crate) seat: char,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Subject {
    /// Cut short after so many actions.
    Game(GameId, Option<usize>),
    Position(String),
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
            Self::List { .. }
            | Self::Import
            | Self::Backup
            | Self::Export(Export { subject: Subject::Position(_), .. }) => None,
            Self::Export(Export { subject: Subject::Game(id, _), .. }) => Some(id),
            Self::Review(id, _) | Self::Formats { id, .. } | Self::File(id, _) | Self::FileStem(id, _) => Some(id),
            Self::FreshJournal(id) | Self::KeptAnalysis(id) | Self::Analyse(id) | Self::Advise(id, _) => Some(id),
        }
    }

    /// Whether it makes a GIF, which takes far longer than any other download of the same game.
    pub fn is_animation(&self) -> bool {
        matches!(self, Self::Export(export) if export.format.parse() == Ok(Format::Gif))
    }

    /// A long one fails once its reader has gone.
    pub fn run(self, library: &Library, file: &[u8], reader: &dyn Reader) -> Result<Vec<u8>, Fault> {
        match self {
            Self::List { shelf, current, search } => {
                let (total, games) = match search {
                    Some(search) => library.search(shelf, &search)?,
                    None => library.list(shelf).map(|games| (games.len(), games))?,
                };
                library.save_catalogue();
                Ok(to_json(&LibraryView { total, ..LibraryView::of(current, games) }))
            }
            Self::Import if file.trim_ascii().is_empty() => Err(fault!(BadInput, "file.empty")),
            Self::Import => {
                let read = rlyeh_journal::read_any(file).map_err(|why| Code::BadInput.because(why))?;
                let ids: Vec<String> = library.import(&read.games)?.iter().map(ToString::to_string).collect();
                Ok(to_json(&json!({"ids": ids, "warning": read.warning})))
            }
            Self::Backup => backup::write(library, reader),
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
            Self::Export(wanted) => export(library, wanted, reader),
            // A journal that cannot be read can still be downloaded.
            Self::FileStem(id, language) => Ok(library
                .open(id)
                .map_or_else(|_| format!("rlyeh-{id}"), |ledger| rlyeh_render::file_stem(ledger.game(), language))
                .into()),
            Self::File(id, kind) => {
                library.storage().file(id, kind)?.ok_or_else(|| fault!(NotFound, "stored.no-file", id = id.to_string()))
            }
            Self::FreshJournal(id) => {
                Ok(rlyeh_journal::write_journal(&Record::of_game(id, &library.open(id)?.into_game())).into_bytes())
            }
            Self::KeptAnalysis(id) => Ok(analysis::kept(library, id)?.unwrap_or_default()),
            Self::Analyse(id) => analysis::analyse(library, id, reader),
            Self::Advise(id, question) => Ok(to_json(&question.answer(&library.open(id)?, reader)?)),
        }
    }
}

fn export(
    library: &Library,
    Export { subject, format, language, seat }: Export,
    reader: &dyn Reader,
) -> Result<Vec<u8>, Fault> {
    let game = match subject {
        Subject::Position(text) => Game::new(parse(message!("input.the-position"), &text)?),
        Subject::Game(id, plies) => {
            let mut game = library.open(id)?.into_game();
            game.truncate(plies.unwrap_or(usize::MAX));
            game
        }
    };
    let details = &game.details;
    let texts =
        details.tags.iter().flat_map(|(name, value)| [name, value]).chain([&details.comment]).chain(&details.players);
    let letters = game.every_ply().flat_map(Ply::words).chain(texts.map(String::as_str)).flat_map(str::chars);
    let may_be_escaped = |letter: &char| !letter.is_alphanumeric() && !" .,;:!?'-()".contains(*letter);
    if letters.filter(may_be_escaped).count() > MOST_SYMBOLS {
        return Err(fault!(Export, "stored.too-many-symbols"));
    }
    let audience = Audience { language, seat: Army::from_letter(seat).unwrap_or(Army::South) };
    rlyeh_render::export_for(audience, &game, export_format(&format)?, &|| reader.has_gone()).map_err(|why| match why {
        ExportError::TooLong(count) => {
            fault!(Export, "stored.too-long-to-animate", count = count, most = MAX_ANIMATED_PLIES)
        }
        ExportError::Stopped | ExportError::Illegal(_) | ExportError::Picture(_) => {
            fault!(Export, "refused.other", cause = why.to_string())
        }
    })
}
