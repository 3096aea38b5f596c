//! Where squares lie to one another, as a hand that carries a piece passes them.

use rlyeh_rules::Square;

fn offset(from: Square, to: Square) -> (i32, i32) {
    (i32::from(to.file()) - i32::from(from.file()), i32::from(to.rank()) - i32::from(from.rank()))
}

pub(crate) fn king_steps(a: Square, b: Square) -> u8 {
    a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank()))
}

/// Whether a piece that leaves `from` may well pass over `square`: it is near, or on a rank, file or diagonal.
pub(crate) fn is_in_line(from: Square, square: Square) -> bool {
    let (files, ranks) = offset(from, square);
    files == 0 || ranks == 0 || files.abs() == ranks.abs() || king_steps(from, square) <= 2
}

pub(crate) fn is_pillar_or_edge(square: Square) -> bool {
    square.is_pillar() || [square.file(), square.rank()].iter().any(|&line| line == 0 || line == Square::SIDE - 1)
}

/// The straight way by which a piece has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Way {
    pub from: Square,
    pub to: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bearing {
    On,
    /// Next to its end, where a victim is pushed.
    Beyond,
    Beside,
    Apart,
}

impl Way {
    pub fn bearing(self, square: Square) -> Bearing {
        let ((files, ranks), (across, up)) = (offset(self.from, self.to), offset(self.from, square));
        let (length, along, aside) =
            (files * files + ranks * ranks, files * across + ranks * up, files * up - ranks * across);
        // All three are scaled by the way's length, and a magnet reaches about half a square.
        let (is_in_line, is_abreast) = (4 * aside * aside <= length, (0..=length).contains(&along));
        match king_steps(self.to, square) {
            _ if is_in_line && is_abreast && length > 0 => Bearing::On,
            1 if is_in_line && along > length => Bearing::Beyond,
            0 | 1 => Bearing::Beside,
            _ if is_abreast && aside * aside <= length && length > 0 => Bearing::Beside,
            _ => Bearing::Apart,
        }
    }
}
