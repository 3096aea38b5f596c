//! The table of costs: its columns, and its text.

use core::fmt;

use super::term::{Scale, Term};

pub(crate) type Cost = i32;

const COLUMNS: usize = 12;
const SHORTEST_MILLIS: u32 = 25;
const LONGEST_COLUMN: u8 = 10;
const TOLD_COLUMN: u8 = 11;
const LARGEST_COUNT_COLUMN: u8 = 6;
const VERSION: &str = "version 1";

/// One number of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    pub term: Term,
    pub column: u8,
}

/// How often `value` has doubled since it reached `unit`, counting that as the first time.
fn doublings(value: u32, unit: u32, most: u8) -> u8 {
    (0..most).take_while(|&column| value >= unit << column).count() as u8
}

impl Term {
    pub const fn columns(self) -> u8 {
        match self.scale() {
            Scale::Once => 1,
            Scale::Time => TOLD_COLUMN + 1,
            Scale::Count => LARGEST_COUNT_COLUMN + 1,
        }
    }

    pub(crate) fn after(self, millis: u32) -> Item {
        debug_assert_eq!(self.scale(), Scale::Time, "{self:?}");
        Item { term: self, column: doublings(millis, SHORTEST_MILLIS, LONGEST_COLUMN) }
    }

    /// Once the players have said that every hand has let go, it no longer matters how long ago that was.
    pub(crate) fn told(self) -> Item {
        Item { term: self, column: TOLD_COLUMN }
    }

    pub(crate) fn counted(self, count: usize) -> Item {
        debug_assert_eq!(self.scale(), Scale::Count, "{self:?}");
        Item { term: self, column: doublings(count as u32, 1, LARGEST_COUNT_COLUMN) }
    }
}

impl From<Term> for Item {
    fn from(term: Term) -> Self {
        debug_assert_eq!(term.scale(), Scale::Once, "{term:?}");
        Self { term, column: 0 }
    }
}

impl Item {
    pub const COUNT: usize = Term::ALL.len() * COLUMNS;

    pub fn all() -> impl Iterator<Item = Self> {
        Term::ALL.iter().flat_map(|&term| (0..term.columns()).map(move |column| Self { term, column }))
    }

    /// Under [`COUNT`](Self::COUNT).
    pub fn index(self) -> usize {
        self.term as usize * COLUMNS + usize::from(self.column)
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.term.meaning())?;
        match (self.term.scale(), self.column) {
            (Scale::Once, _) => Ok(()),
            (Scale::Time, TOLD_COLUMN) => f.write_str(" (at GO)"),
            (Scale::Time, LONGEST_COLUMN) => write!(f, " ({} ms or more)", SHORTEST_MILLIS << (LONGEST_COLUMN - 1)),
            (Scale::Time, column) => write!(f, " (under {} ms)", SHORTEST_MILLIS << column),
            (Scale::Count, column @ (0 | 1)) => write!(f, " ({column})"),
            (Scale::Count, column) => write!(f, " ({} or more)", 1 << (column - 1)),
        }
    }
}

/// A sum of costs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bill {
    pub total: Cost,
    /// Its latest charge in the study's account.
    #[cfg(feature = "study")]
    pub latest: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs([i8; Item::COUNT]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostsError {
    Version,
    /// The line, counted from 1, that does not begin with this term's name.
    Expected(usize, Term),
    Numbers(usize),
    Surplus(usize),
}

impl fmt::Display for CostsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version => write!(f, "a table of costs begins with `{VERSION}`"),
            Self::Expected(line, term) => write!(f, "line {line}: the row `{}` is expected here", term.name()),
            Self::Numbers(line) => write!(f, "line {line}: a row has one number from -128 to 127 for each column"),
            Self::Surplus(line) => write!(f, "line {line}: the table has no further row"),
        }
    }
}

impl core::error::Error for CostsError {}

/// The bytes up to the first `end` or `#`, trimmed, and those after that `end`.
const fn split(bytes: &[u8], end: u8) -> (&[u8], &[u8]) {
    let (mut length, mut next) = (0, 0);
    while next < bytes.len() && bytes[next] != end {
        length += (length == next && bytes[next] != b'#') as usize;
        next += 1;
    }
    (bytes.split_at(length).0.trim_ascii(), bytes.split_at(next + (next < bytes.len()) as usize).1)
}

impl Costs {
    pub const FITTED: Self = match Self::parse(include_str!("../../costs.txt")) {
        Ok(costs) => costs,
        Err(_) => panic!("costs.txt must have a row for each term, in their order"),
    };

    /// Reads what [`Display`](fmt::Display) writes. The last number of a short row stands for the rest too.
    pub const fn parse(text: &str) -> Result<Self, CostsError> {
        let (mut costs, mut rest, mut number, mut rows) = (Self([0; Item::COUNT]), text.as_bytes(), 0, 0);
        while !rest.is_empty() {
            let line;
            (line, rest) = split(rest, b'\n');
            number += 1;
            let (name, numbers) = split(line, b' ');
            match rows {
                _ if line.is_empty() => continue,
                0 if line.eq_ignore_ascii_case(VERSION.as_bytes()) => {}
                0 => return Err(CostsError::Version),
                _ if rows > Term::ALL.len() => return Err(CostsError::Surplus(number)),
                _ if !name.eq_ignore_ascii_case(Term::ALL[rows - 1].name().as_bytes()) => {
                    return Err(CostsError::Expected(number, Term::ALL[rows - 1]));
                }
                _ if !costs.read_row(Term::ALL[rows - 1], numbers) => return Err(CostsError::Numbers(number)),
                _ => {}
            }
            rows += 1;
        }
        match rows {
            0 => Err(CostsError::Version),
            _ if rows <= Term::ALL.len() => Err(CostsError::Expected(number + 1, Term::ALL[rows - 1])),
            _ => Ok(costs),
        }
    }

    const fn read_row(&mut self, term: Term, mut numbers: &[u8]) -> bool {
        let (mut column, mut word) = (0, b"".as_slice());
        while column < term.columns() as usize {
            if !numbers.is_empty() {
                (word, numbers) = split(numbers.trim_ascii(), b' ');
            }
            let Ok(word) = str::from_utf8(word) else { return false };
            let Ok(cost) = i8::from_str_radix(word, 10) else { return false };
            self.0[term as usize * COLUMNS + column] = cost;
            column += 1;
        }
        numbers.is_empty()
    }

    pub fn of(&self, item: Item) -> i8 {
        self.0[item.index()]
    }

    pub fn set(&mut self, item: Item, cost: i8) {
        self.0[item.index()] = cost;
    }
}

impl Default for Costs {
    fn default() -> Self {
        Self::FITTED
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# Fitted, and not to be edited. docs/recognition.md has the command, and says what the columns are.\n{VERSION}"
        )?;
        for &term in Term::ALL {
            write!(f, "{:22}", term.name())?;
            (0..term.columns()).try_for_each(|column| write!(f, " {:3}", self.of(Item { term, column })))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
