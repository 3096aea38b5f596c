//! Tiles, and the names that the build guide gives their parts and cables.

use rlyeh_protocol::Site;
use rlyeh_wiring::{TILE_SIDE, led};

use crate::part::{CONTROLLER, Header, Kind, Part};

const NAMES: [[&str; 3]; 3] = [["SW", "S", "SE"], ["W", "C", "E"], ["NW", "N", "NE"]];

/// In their order, every tile comes after those that feed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    pub(crate) row: u8,
    pub(crate) column: u8,
}

impl Tile {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..9).map(|index| Self { row: index / 3, column: index % 3 })
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|tile| tile.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.row)][usize::from(self.column)]
    }

    pub(crate) fn of(site: Site) -> Self {
        Self { row: site.rank() / TILE_SIDE, column: site.file() / TILE_SIDE }
    }

    /// In the order of its LEDs, which snake from the south-west.
    pub(crate) fn sites(self) -> Vec<Site> {
        let mut sites: Vec<_> = Site::all().filter(|&site| Self::of(site) == self).collect();
        sites.sort_by_key(|&site| number(site));
        sites
    }

    pub(crate) fn squares(self) -> Vec<Site> {
        self.sites().into_iter().filter(|site| site.square().is_some()).collect()
    }

    pub(crate) fn buttons(self) -> Vec<Site> {
        self.sites().into_iter().filter(|site| site.button().is_some()).collect()
    }

    /// The cable that brings it its ranks and its LEDs' supply and data.
    pub(crate) fn row_cable(self) -> Part {
        let from = match self.column {
            0 => Header { board: CONTROLLER, number: 2 + self.row },
            column => Self { column: column - 1, ..self }.header(2),
        };
        Part::Cable { wires: 10, from, to: self.header(1), pin: None }
    }

    pub(crate) fn column_cable(self) -> Part {
        let from = match self.row {
            0 => Header { board: CONTROLLER, number: 5 + self.column },
            row => Self { row: row - 1, ..self }.header(4),
        };
        Part::Cable { wires: 6, from, to: self.header(3), pin: None }
    }

    fn header(self, number: u8) -> Header {
        Header { board: self.name(), number }
    }
}

fn number(site: Site) -> usize {
    led(site.file() % TILE_SIDE, site.rank() % TILE_SIDE).1 + 1
}

/// A site's reed, diode, LED or button.
pub(crate) fn part(kind: Kind, site: Site) -> Part {
    kind.on(Tile::of(site).name(), number(site) + if kind == Kind::Button { 100 } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cable_and_button_is_named_as_in_the_build_guide() {
        let guide = include_str!("../../../docs/build-guide.md");
        let cells = |line: &'static str| line.split('|').map(str::trim).collect::<Vec<_>>();
        let end = |cell: &'static str| cell.split(" (").next().unwrap();
        let listed = guide.lines().filter(|line| line.contains("-way | ")).map(cells);
        let listed: Vec<_> = listed.map(|row| format!("{}, {} to {}", row[1], end(row[2]), end(row[3]))).collect();
        for tile in Tile::all() {
            assert!(
                [tile.row_cable(), tile.column_cable()].iter().all(|it| listed.contains(&it.to_string())),
                "{tile:?}"
            );
            let names = tile
                .buttons()
                .into_iter()
                .map(|site| part(Kind::Button, site).to_string())
                .collect::<Vec<_>>()
                .join(", ");
            let row = format!("| {} | {} |", tile.name(), names.replace(&format!("tile {} ", tile.name()), ""));
            assert!(names.is_empty() || guide.contains(&row), "{row}");
        }
    }
}
