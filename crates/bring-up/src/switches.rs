//! What an empty board, and one piece slid over a tile, tell of its switches and cables.

use rlyeh_protocol::{Site, Sites};
use rlyeh_wiring::{SIDE, TILE_SIDE};

use crate::edges::Closing;
use crate::finding::{Cause, Finding};
use crate::part::{CONTROLLER, Kind};
use crate::tile::{Tile, part};

/// Switches that are closed with nothing on them.
pub(crate) fn closed_alone(closed: Sites) -> Vec<Finding> {
    let on_file = |file: u8| closed.iter().filter(move |site| site.file() == file);
    let diagnose = |file| match on_file(file).collect::<Vec<_>>() {
        sites if sites.len() == usize::from(SIDE) => {
            let parts = [Kind::PullUp.on(CONTROLLER, file + 1), Tile::of(sites[0]).column_cable()];
            vec![Cause::ShortedFile.at([sites[0], sites[sites.len() - 1]], parts).along(file)]
        }
        sites => sites.into_iter().map(stuck).collect(),
    };
    (0..SIDE).flat_map(diagnose).collect()
}

pub(crate) fn stuck(site: Site) -> Finding {
    match site.button() {
        Some(_) => Cause::ButtonActsAlone.at([site], [part(Kind::Reed, site), part(Kind::Button, site)]),
        None => Cause::StuckSquare.at([site], [part(Kind::Reed, site)]),
    }
}

/// Faults that put a tile's switches in the wrong places, after which nothing else about it can be trusted.
pub(crate) fn miswired(tile: Tile, visited: &[Site], closings: &[Closing]) -> Vec<Finding> {
    // Turned, the cable grounds two ranks, so that a piece on either closes its file for every rank.
    let floods = |closing: &Closing| {
        closing.sites.len() > 2 * usize::from(TILE_SIDE)
            && closing.sites.iter().all(|site| site.file() == closing.sites[0].file())
    };
    if closings.iter().any(floods) {
        return vec![Cause::TurnedRowCable.at([], [tile.row_cable()]).along(tile.row)];
    }
    let count = |other: &Tile| visited.iter().filter(|&&site| Tile::of(site) == *other).count();
    let Some(shown) = Tile::all().filter(|other| count(other) > 0).max_by_key(|other| (count(other), *other == tile))
    else {
        return vec![Cause::DeadTile.at([], [tile.row_cable(), tile.column_cable()])];
    };
    let sorted = |one: u8, other: u8| [one.min(other), one.max(other)];
    let rows = sorted(tile.row, shown.row).map(|row| Tile { row, column: 0 }.row_cable());
    let columns = sorted(tile.column, shown.column).map(|column| Tile { row: 0, column }.column_cable());
    let found = [
        (shown.row != tile.row).then(|| Cause::CrossedRowCables.at([], rows)),
        (shown.column != tile.column).then(|| Cause::CrossedColumnCables.at([], columns)),
        is_mirrored(visited).then(|| Cause::TurnedColumnCable.at([], [tile.column_cable()]).along(tile.column)),
    ];
    found.into_iter().flatten().collect()
}

/// A turned 6-way cable swaps the first file with ground, and mirrors the other four.
fn is_mirrored(visited: &[Site]) -> bool {
    let along_ranks = || visited.windows(2).filter(|pair| pair[0].rank() == pair[1].rank());
    let goes_east = |site: Site| (site.rank() % TILE_SIDE).is_multiple_of(2);
    let backwards = along_ranks().filter(|pair| (pair[0].file() < pair[1].file()) != goes_east(pair[0])).count();
    2 * backwards > along_ranks().count() && !visited.iter().any(|site| site.file().is_multiple_of(TILE_SIDE))
}

/// Squares that never saw the piece, of those that could have.
pub(crate) fn unseen(tile: Tile, squares: &[Site], visited: &[Site]) -> Vec<Finding> {
    let (mut found, mut explained) = (Vec::new(), Sites::EMPTY);
    let kinds = [
        (Cause::DeadRank, Site::rank as fn(Site) -> u8, tile.row_cable()),
        (Cause::DeadFile, Site::file, tile.column_cable()),
    ];
    for (cause, line_of, cable) in kinds {
        for line in 0..SIDE {
            let sites: Vec<_> = squares.iter().copied().filter(|&site| line_of(site) == line).collect();
            if sites.len() > 1 && !sites.iter().any(|site| visited.contains(site)) {
                sites.iter().for_each(|&site| explained.set(site, true));
                let pin = line % TILE_SIDE + if cause == Cause::DeadRank { 6 } else { 1 };
                found.push(cause.at(sites, [cable.clone().at_pin(pin)]).along(line));
            }
        }
    }
    let dead = squares.iter().filter(|&site| !visited.contains(site) && !explained.contains(*site));
    found.extend(dead.map(|&site| Cause::DeadSquare.at([site], [part(Kind::Reed, site), part(Kind::Diode, site)])));
    found
}
