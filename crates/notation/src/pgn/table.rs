//! Turns a spreadsheet or a Markdown table into PGN, line for line. Its headings say what each column holds.

use rlyeh_rules::{Army, ArmySet, Turn};

use super::{labels, prose};
use crate::moves::looks_like_a_move;
use crate::text::wrapped_position;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// Headings are looked for this many lines above the first move.
const HEADING_LINES: usize = 8;
const MOST_COLUMNS: usize = 64;
const DICE_WORDS: [&str; 4] = ["dice", "dados", "roll", "tirada"];
/// What people write for an army that does not move.
const NO_MOVE_WORDS: [&str; 6] = ["pass", "passes", "pasa", "out", "fallen", "caído"];

/// In the order in which a row is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Round,
    /// By its place in the order of play.
    Army(usize),
    /// Anybody's.
    Moves,
    Cthulhu,
    Dice,
    /// It is kept as a comment.
    Other,
}

/// Which armies play, if no tag says.
#[derive(Clone, Copy)]
pub enum Seats {
    Headed,
    Moving,
}

struct Row<'a> {
    /// With its line ends.
    text: &'a str,
    cells: Vec<String>,
}

pub struct Table<'a> {
    above: &'a str,
    separator: char,
    /// From the headings on.
    text: &'a str,
    headings: Vec<String>,
    columns: Vec<Column>,
    moving: ArmySet,
}

fn rows(text: &str, separator: char) -> impl Iterator<Item = Row<'_>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8).quoting(separator != '|');
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    // A spreadsheet needs an apostrophe before an `@`.
    let cell = |cell: &str| cell.trim_matches([' ', '\t', '"', '*', '`']).trim_start_matches('\'').to_owned();
    std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        Some(Row { text: &text[start..reader.position().byte() as usize], cells: record.iter().map(cell).collect() })
    })
}

fn is_move(cell: &str) -> bool {
    prose::words(cell).first().is_some_and(|word| looks_like_a_move(word))
}

/// What a heading says of its column, and the player that it names, as in `South (Ana)`.
fn headed(heading: &str) -> Option<(Column, &str)> {
    match labels::seat(heading) {
        _ if is_move(heading) => None,
        _ if labels::is_round_word(heading) => Some((Column::Round, "")),
        Some((Turn::Army(army), rest)) if rest.is_empty() || rest.trim_start().starts_with(['(', ':', '-']) => {
            Some((Column::Army(army.index()), rest.trim_matches([' ', '(', ')', ':', '-'])))
        }
        Some((Turn::Cthulhu, _)) => Some((Column::Cthulhu, "")),
        _ => DICE_WORDS.iter().any(|word| heading.eq_ignore_ascii_case(word)).then_some((Column::Dice, "")),
    }
}

/// What a column holds, by its heading and its first cell.
fn column(heading: &str, first: &str) -> Column {
    match headed(heading) {
        Some((Column::Round, _)) | None if first.starts_with('@') => Column::Cthulhu,
        Some((Column::Round, _)) | None if is_move(first) && prose::is_mostly_moves(first) => Column::Moves,
        Some((column, _)) => column,
        None => Column::Other,
    }
}

/// Gives the columns of moves that are headed by players' names to the seats that have none, if that can be done.
fn seat_players(columns: &mut [Column]) {
    let free: Vec<usize> = (0..Army::ALL.len()).filter(|&army| !columns.contains(&Column::Army(army))).collect();
    let unseated: Vec<&mut Column> = columns.iter_mut().filter(|column| **column == Column::Moves).collect();
    let seats = match (unseated.len(), free.len()) {
        (1, 4) => return,
        (2, 4) => vec![Army::South.index(), Army::North.index()],
        _ => free,
    };
    let mut seats = seats.into_iter();
    unseated.into_iter().for_each(|column| *column = seats.next().map_or(Column::Other, Column::Army));
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('}', "\\}").replace('{', "\\u007b").replace('"', "\\\"").replace('\n', "\\n")
}

impl<'a> Table<'a> {
    /// The table of a file whose first move has headings above it.
    pub fn find(text: &'a str) -> Option<Self> {
        let mut starts = Vec::new();
        let (mut offset, mut lines) = (0, text.split_inclusive('\n'));
        while let Some(line) = lines.next().filter(|line| !line.trim_start().starts_with('{')) {
            let position = prose::after_position_keyword(line).filter(|_| prose::opens_game(&text[offset..]));
            let is_tag = prose::tag_opening(line).is_some() || position.is_some();
            // The commas of a position that a mailer has wrapped make no table.
            if is_tag && !line.contains(']') && position.is_none_or(|text| wrapped_position(text).is_err()) {
                return None;
            }
            let has_moves = || prose::glance(line).split(SEPARATORS).filter(|cell| is_move(cell)).count();
            if !is_tag && (prose::opens_moves(line) || has_moves() > 1) {
                let candidates = starts.iter().rev().take(HEADING_LINES).rev();
                let tables = candidates.flat_map(|&start| SEPARATORS.map(|it| (start, it)));
                let known = |&(start, separator): &(usize, char)| {
                    let line = prose::first_line(&text[start..]);
                    let cells = rows(line, separator).next().map(|row| row.cells).unwrap_or_default();
                    let is_over_table = cells.len() > 1 && text[offset..].lines().next()?.contains(separator);
                    Some(cells.iter().filter_map(|cell| headed(cell)).count())
                        .filter(|&count| count > 0 && is_over_table)
                };
                let (_, (start, separator)) = tables.filter_map(|it| Some((known(&it)?, it))).max_by_key(|it| it.0)?;
                return Self::at(&text[..start], &text[start..], separator);
            }
            starts.extend((!is_tag && !line.trim().is_empty()).then_some(offset));
            offset += line.len();
        }
        None
    }

    fn at(above: &'a str, text: &'a str, separator: char) -> Option<Self> {
        let mut all = rows(text, separator);
        let mut headings = all.next()?.cells;
        headings.truncate(MOST_COLUMNS);
        let mut firsts = vec![String::new(); headings.len()];
        for Row { cells, .. } in all.skip_while(|row| !row.cells.iter().any(|cell| is_move(cell))) {
            let said = firsts.iter_mut().zip(cells).filter(|(first, cell)| first.is_empty() && !Self::is_blank(cell));
            said.for_each(|(first, cell)| *first = cell);
        }
        let mut columns: Vec<Column> = headings.iter().zip(&firsts).map(|(it, first)| column(it, first)).collect();
        seat_players(&mut columns);
        let moves = |army: &Army| {
            columns.iter().zip(&firsts).any(|(&it, first)| it == Column::Army(army.index()) && !first.is_empty())
        };
        Some(Self { above, separator, text, moving: Army::ALL.into_iter().filter(moves).collect(), headings, columns })
    }

    fn is_blank(cell: &str) -> bool {
        cell.chars().all(|letter| "-–—:.…".contains(letter)) || NO_MOVE_WORDS.contains(&cell.to_lowercase().as_str())
    }

    fn seats(&self, which: Seats) -> ArmySet {
        match which {
            Seats::Headed => {
                Army::ALL.into_iter().filter(|it| self.columns.contains(&Column::Army(it.index()))).collect()
            }
            Seats::Moving => self.moving,
        }
    }

    pub fn has_idle_seats(&self) -> bool {
        self.moving.len() >= 2 && self.moving != self.seats(Seats::Headed)
    }

    pub fn as_pgn(&self, seats: Seats) -> String {
        let (mut pgn, mut has_begun) = (self.above.to_owned(), false);
        for (number, Row { text, cells }) in rows(self.text, self.separator).enumerate() {
            has_begun |= cells.iter().any(|cell| is_move(cell));
            let body = text.trim_start_matches('\n');
            pgn += &text[..text.len() - body.len()];
            if number > 0 && has_begun && cells.len() == 1 {
                pgn += body;
                continue;
            } else if number == 0 {
                pgn += &self.tags(self.seats(seats));
            } else if has_begun && cells != self.headings {
                pgn += &self.movetext(&cells);
            }
            pgn.extend(body.matches('\n'));
        }
        pgn
    }

    /// What the headings say of the players.
    fn tags(&self, seats: ArmySet) -> String {
        let names_start = |line: &str| {
            let tag = prose::tag_opening(line).map(|(name, _)| name).or(labels::tag_line(line).map(|(name, _)| name));
            let says_seats = || line.split(['"', ':', ',', ';']).skip(1).any(|it| super::start::seats(it).is_some());
            tag.is_some_and(|name| labels::tag_named(name) == Some("Players")) && says_seats()
        };
        let is_open = seats.len() >= 2 && !self.above.lines().any(names_start);
        let mut tags = if is_open && seats.len() < 4 { format!("[Players \"{seats}\"]") } else { String::new() };
        for (heading, column) in self.headings.iter().zip(&self.columns) {
            let name = headed(heading).map_or(heading.as_str(), |(_, name)| name);
            if let (Column::Army(army), false) = (column, name.is_empty()) {
                tags += &format!("[{} \"{}\"]", Army::ALL[*army], escaped(name));
            }
        }
        tags
    }

    fn movetext(&self, cells: &[String]) -> String {
        if let Some(("Result", result)) = labels::tag_line(&cells.join(";")) {
            return format!("Result: {}", escaped(result));
        }
        let mut said: Vec<_> = cells.iter().enumerate().filter(|(_, cell)| !Self::is_blank(cell)).collect();
        // A cell with no heading is read as it stands.
        let column = |place: usize| self.columns.get(place).copied();
        said.sort_by_key(|&(place, _)| column(place).unwrap_or(Column::Other));
        let entry = |(place, cell): (usize, &String)| match (column(place), cell.replace('\n', " ")) {
            (Some(Column::Round), cell) => match cell.parse::<f64>() {
                Ok(number) if number >= 1.0 && number.is_finite() => format!("{number}."),
                _ if labels::round_number(&cell).is_some() => cell,
                _ => format!("{{{}}}", escaped(&cell)),
            },
            (Some(Column::Army(army)), cell) => format!("{}: {cell}", Army::ALL[army]),
            (Some(Column::Cthulhu), cell) => format!("Cthulhu: {cell}"),
            (Some(Column::Dice), cell) => {
                format!("{{[%dice {}]}}", cell.replace(|it: char| !it.is_alphanumeric(), " "))
            }
            (Some(Column::Other), _) => format!("{{{}}}", escaped(cell)),
            (Some(Column::Moves) | None, cell) => cell,
        };
        said.into_iter().map(entry).collect::<Vec<_>>().join(" ; ")
    }
}
