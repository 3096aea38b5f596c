//! Only the maker can see the LEDs. This turns what was seen into parts.

use rlyeh_protocol::{Site, Sites};

use crate::finding::{Cause, Finding};
use crate::part::{CONTROLLER, Kind};
use crate::step::Sight;
use crate::tile::{Tile, part};

pub(crate) fn diagnose(tiles: &[Tile], Sight { dark, flicker, reddish, .. }: Sight) -> Vec<Finding> {
    let chains: Vec<Vec<Site>> = tiles
        .chunk_by(|one, next| one.row == next.row)
        .map(|band| band.iter().flat_map(|tile| tile.sites()).collect())
        .collect();
    let is_all_dark = chains.iter().flatten().all(|&site| dark.contains(site));
    let mut found: Vec<_> = [
        is_all_dark.then(|| Cause::NoSupply.at([], [Kind::Fuse.on(CONTROLLER, 1_u8)])),
        flicker.then(|| Cause::Flicker.at([], [Kind::LevelShifter.on(CONTROLLER, 5_u8)])),
        reddish.then(|| Cause::Sag.at([], [])),
    ]
    .into_iter()
    .flatten()
    .collect();
    // With one chain, its own fuse looks the same as the supply.
    if !is_all_dark || chains.len() == 1 {
        found.extend(chains.iter().flat_map(|chain| diagnose_chain(chain, dark)));
    }
    found
}

fn diagnose_chain(chain: &[Site], dark: Sites) -> Vec<Finding> {
    let reached = chain.iter().rposition(|&site| !dark.contains(site)).map_or(0, |last| last + 1);
    let (lit, beyond) = chain.split_at(reached);
    let dead = lit.iter().filter(|&&site| dark.contains(site));
    let cut = beyond.first().map(|&first| {
        let (tile, led) = (Tile::of(first), part(Kind::Led, first));
        match lit.last() {
            None => Cause::DarkChain.at([first], [Kind::Fuse.on(CONTROLLER, 2 + tile.row), led, tile.row_cable()]),
            Some(&last) => {
                let cable = (Tile::of(last) != tile).then(|| tile.row_cable());
                Cause::BrokenChain.at([first], [part(Kind::Led, last), led].into_iter().chain(cable))
            }
        }
    });
    dead.map(|&site| Cause::DeadLed.at([site], [part(Kind::Led, site)])).chain(cut).collect()
}
