//! A bridged diode shows only under a piece that has one neighbour in its rank and one in its file. So eight pieces
//! stand in a cross on the tile, and a ninth visits every other site.

use rlyeh_protocol::{Site, Sites};
use rlyeh_wiring::TILE_SIDE;

use crate::edges::Closing;
use crate::finding::{Cause, Finding};
use crate::part::Kind;
use crate::step::Observed;
use crate::tile::{Tile, part};

/// On how many of the tile's two middle lines a site lies.
fn middle_lines(site: Site) -> usize {
    [site.file(), site.rank()].into_iter().filter(|line| line % TILE_SIDE == TILE_SIDE / 2).count()
}

pub(crate) fn cross(tile: Tile) -> Vec<Site> {
    tile.sites().into_iter().filter(|&site| middle_lines(site) == 1).collect()
}

/// The centre comes last.
pub(crate) fn path(tile: Tile) -> Vec<Site> {
    let mut path: Vec<_> = tile.sites().into_iter().filter(|&site| middle_lines(site) != 1).collect();
    path.sort_by_key(|&site| middle_lines(site));
    path
}

/// What the scan reads if the diode at `bridged` conducts both ways.
fn with_ghosts(pieces: Sites, bridged: Site) -> Sites {
    let leaked = pieces.0[usize::from(bridged.rank())];
    Sites(pieces.0.map(|files| if files >> bridged.file() & 1 == 1 { files | leaked } else { files }))
}

/// Each pair of a site that the piece was put on, and a bridged diode, that would give these very switches.
fn explanations(Closing { before, sites }: &Closing) -> Vec<(Site, Site)> {
    let after: Sites = before.iter().chain(sites.iter().copied()).collect();
    let explain = |&real: &Site| {
        let pieces: Sites = before.iter().chain([real]).collect();
        pieces.iter().filter(move |&diode| with_ghosts(pieces, diode) == after).map(move |diode| (real, diode))
    };
    sites.iter().flat_map(explain).collect()
}

pub(crate) fn diagnose(tile: Tile, closings: &[Closing]) -> Vec<Finding> {
    let (path, mut next, mut named, mut found) = (path(tile), 0, Sites::EMPTY, Vec::new());
    for closing in closings {
        let mut fits = if closing.sites.len() > 1 { explanations(closing) } else { Vec::new() };
        // Under the cross, four diodes give the same ghosts, and only the order of the path tells which it is.
        let known = fits.iter().find(|&&(_, diode)| named.contains(diode));
        if let Some(&fit) = known.or_else(|| fits.iter().find(|(real, _)| path.get(next) == Some(real))) {
            fits = vec![fit];
        }
        let real = fits.first().map_or(closing.sites[0], |&(real, _)| real);
        next = path.iter().position(|&site| site == real).map_or(next, |place| place + 1);
        let diodes: Vec<_> = fits.iter().map(|&(_, diode)| diode).filter(|&diode| !named.contains(diode)).collect();
        diodes.iter().for_each(|&diode| named.set(diode, true));
        if !diodes.is_empty() {
            found.push(Cause::BridgedDiode.at(diodes.clone(), diodes.iter().map(|&diode| part(Kind::Diode, diode))));
        }
    }
    found
}

/// The sites that no piece visited while the cross stood. Those that never work have their own finding.
pub(crate) fn skipped(tile: Tile, working: Sites, seen: &Observed) -> Option<Finding> {
    let (cross, mut closed, mut untried) = (cross(tile), seen.began_with, working);
    for edge in seen.edges {
        closed.set(edge.site, edge.closed);
        if edge.closed && cross.iter().all(|&site| closed.contains(site) || !working.contains(site)) {
            untried.set(edge.site, false);
        }
    }
    let untried: Vec<_> = path(tile).into_iter().filter(|&site| untried.contains(site)).collect();
    (!untried.is_empty()).then(|| Cause::DiodesSkipped.at(untried, []))
}
