use core::{fmt, str::FromStr};

/// One of the board's 209 squares. Squares are ordered by rank, and then by file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

/// The text names no square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a file from a to o and a rank from 1 to 15, outside the four corners")]
pub struct ParseSquareError;

impl Square {
    /// The number of files, and of ranks.
    pub const SIDE: u8 = 15;
    /// h8, where Cthulhu starts.
    pub const CENTRE: Self = Self::at(7, 7);

    /// The square at a file and rank that count from 0, or `None` in a corner or off the board.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        let in_corner = (file < 2 || file > 12) && (rank < 2 || rank > 12);
        if file >= Self::SIDE || rank >= Self::SIDE || in_corner { None } else { Some(Self::at(file, rank)) }
    }

    pub(crate) const fn at(file: u8, rank: u8) -> Self {
        Self(rank * 16 + file)
    }

    /// The inverse of [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: u8) -> Option<Self> {
        Self::new(index % 16, index / 16)
    }

    /// `16 × rank + file`, for use in tables of 256 entries.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// 0 for file a, up to 14 for file o.
    pub const fn file(self) -> u8 {
        self.0 % 16
    }

    /// 0 for rank 1, up to 14 for rank 15.
    pub const fn rank(self) -> u8 {
        self.0 / 16
    }

    /// Every square, pillars included, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).filter_map(Self::from_index)
    }

    /// Whether only Cthulhu may stand here.
    pub const fn is_pillar(self) -> bool {
        matches!((self.file(), self.rank()), (5 | 9, 5 | 9))
    }

    /// The square that many files east and ranks north, if there is one.
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// Where this square goes when the board turns by one seat, which takes South's rows to West's.
    #[must_use]
    pub const fn turned(self) -> Self {
        Self::at(self.rank(), Self::SIDE - 1 - self.file())
    }

    /// Adds a step of the mailbox. The result may be a wall, so it must be looked up before it is handed out.
    #[inline(always)]
    pub(crate) const fn step(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// Reads a square from the start of `text`, and returns what follows it.
    pub(crate) fn split(text: &str) -> Result<(Self, &str), ParseSquareError> {
        let (file, rank, length) = match *text.as_bytes() {
            [file @ b'a'..=b'o', b'1', units @ b'0'..=b'9', ..] => (file, 9 + units - b'0', 3),
            [file @ b'a'..=b'o', units @ b'1'..=b'9', ..] => (file, units - b'1', 2),
            _ => return Err(ParseSquareError),
        };
        Ok((Self::new(file - b'a', rank).ok_or(ParseSquareError)?, &text[length..]))
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::split(text)? {
            (square, "") => Ok(square),
            _ => Err(ParseSquareError),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
