//! What the switches did during one step, before any debouncing.

use std::collections::BTreeMap;

use rlyeh_protocol::{Site, Sites};
use serde::Serialize;

/// Edges of one switch that are closer together than this are one bounce.
const BOUNCE_GAP_MILLIS: u32 = 20;
/// After longer, it was the hand that took the piece away and brought it back.
const LONGEST_DROPOUT_MILLIS: u32 = 2000;
/// No hand closes two switches within one scan and the next.
const TOGETHER_MILLIS: u32 = 3;
/// One drop-out may be a hand that wavered.
const DROPOUTS_TO_NAME: u32 = 2;
const BOUNCE_TO_NAME_MILLIS: u32 = 40;

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub site: Site,
    pub closed: bool,
    pub millis: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Measure {
    /// The longest, from its first edge to its last.
    pub bounce_ms: u32,
    pub dropouts: u32,
}

impl Measure {
    pub(crate) fn is_unsteady(&self) -> bool {
        self.dropouts >= DROPOUTS_TO_NAME || self.bounce_ms >= BOUNCE_TO_NAME_MILLIS
    }
}

/// Switches that closed at one moment, and all that were closed before it.
pub(crate) struct Closing {
    pub before: Sites,
    pub sites: Vec<Site>,
}

/// Each site that closed, in the order in which they first did.
pub(crate) fn visited(edges: &[Edge]) -> Vec<Site> {
    let mut seen = Sites::EMPTY;
    let is_new = |&site: &Site| (!seen.contains(site), seen.set(site, true)).0;
    edges.iter().filter(|edge| edge.closed).map(|edge| edge.site).filter(is_new).collect()
}

/// How often a switch opened, with each bounce counted once.
pub(crate) fn openings(edges: &[Edge], site: Site) -> u32 {
    let own: Vec<_> = edges.iter().filter(|edge| edge.site == site).collect();
    let bounces = own.chunk_by(|one, next| next.millis.wrapping_sub(one.millis) < BOUNCE_GAP_MILLIS);
    bounces.filter(|bounce| !bounce[0].closed).count() as u32
}

pub(crate) fn closings(mut closed: Sites, edges: &[Edge]) -> Vec<Closing> {
    let moments = edges.chunk_by(|one, next| next.millis.wrapping_sub(one.millis) <= TOGETHER_MILLIS);
    let closing = |moment: &[Edge]| {
        moment.iter().filter(|edge| !edge.closed).for_each(|edge| closed.set(edge.site, false));
        let before = closed;
        moment.iter().for_each(|edge| closed.set(edge.site, edge.closed));
        Closing { before, sites: closed.differences(&before).iter().collect() }
    };
    moments.map(closing).filter(|closing| !closing.sites.is_empty()).collect()
}

/// By the site's index.
pub(crate) fn measures(edges: &[Edge]) -> BTreeMap<usize, Measure> {
    let mut measures = BTreeMap::<usize, Measure>::new();
    // For each site, the times of its last edge and of the first in that bounce.
    let mut times = BTreeMap::<usize, (u32, u32)>::new();
    let mut last_closed = None;
    for &Edge { site, closed, millis } in edges {
        let measure = measures.entry(site.index()).or_default();
        let (last, first) = times.entry(site.index()).or_insert((millis, millis));
        let gap = millis.wrapping_sub(std::mem::replace(last, millis));
        if gap >= BOUNCE_GAP_MILLIS {
            *first = millis;
            measure.dropouts += u32::from(closed && last_closed == Some(site) && gap <= LONGEST_DROPOUT_MILLIS);
        }
        measure.bounce_ms = measure.bounce_ms.max(millis.wrapping_sub(*first));
        last_closed = if closed { Some(site) } else { last_closed };
    }
    measures
}
