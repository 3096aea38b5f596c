//! The known moves that a maker plays on the trial's rig, so that the tracker can be fitted to real reeds.

use rlyeh_notation::{Trace, TraceEvent};
use rlyeh_protocol::{Site, Sites};
use rlyeh_rules::{Action, Position};
use serde::Serialize;

use crate::edges::Edge;

/// The first edge's time in a trace, which leaves the board a moment with the pieces at rest.
const LEAD_MILLIS: u64 = 1000;

/// South moves, and then North.
pub(crate) struct Story {
    pub manner: &'static str,
    /// Ranks 7 and 6 of the position text.
    ranks: &'static str,
    actions: [&'static str; 2],
}

/// Each capture has other victims to choose from, and the moves cross the reeds from every side.
pub(crate) const STORIES: [Story; 5] = [
    Story { manner: "lifted", ranks: "2,nR,12/sR,14", actions: ["a6c6", "c7a7"] },
    Story { manner: "slid", ranks: "nR,14/2,sR,12", actions: ["c6a6", "a7c7"] },
    Story { manner: "carried-low", ranks: "2,nB,12/sB,14", actions: ["a6b7", "c7b6"] },
    Story { manner: "victim-first", ranks: "nN,nB,13/sQ,1,nN,12", actions: ["a6c6", "b7c6"] },
    Story { manner: "pushed-off", ranks: "nN,nR,nN,12/1,sQ,13", actions: ["b6c7", "b7c7"] },
];

/// A sensor trace with its true game, as the tracker is fitted from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Recording {
    pub name: String,
    pub trace: String,
    pub actions: [&'static str; 2],
}

impl Story {
    /// The kings and Cthulhu, whom every game needs, stand far from the rig and never move.
    fn start(&self) -> Position {
        let text = format!("12,nK,2/15/15/15/15/15/15/7,@,7/{}/15/15/15/15/12,sK,2 s sn - - 0 1", self.ranks);
        text.parse().expect("a story's position is valid")
    }

    fn actions(&self) -> [Action; 2] {
        self.actions.map(|text| text.parse().expect("a story's actions are valid"))
    }

    pub fn before(&self) -> Sites {
        self.start().occupied().into()
    }

    pub fn after(&self) -> Sites {
        let play = |position: Position, action| position.try_play(action).expect("a story's actions are legal");
        self.actions().into_iter().fold(self.start(), play).occupied().into()
    }

    /// Where each move starts and ends.
    pub fn path(&self) -> Vec<String> {
        self.actions.iter().flat_map(|text| <[&str; 2]>::from(text.split_at(2))).map(String::from).collect()
    }

    pub fn record(&self, edges: &[Edge], is_real: impl Fn(Site) -> bool) -> Recording {
        let first = edges.first().map_or(0, |edge| edge.millis);
        let event = |&Edge { site, closed, millis }: &Edge| {
            (LEAD_MILLIS + u64::from(millis.wrapping_sub(first)), TraceEvent::Switch { site, closed })
        };
        let events = edges.iter().filter(|edge| is_real(edge.site)).map(event).collect();
        let trace = Trace { start: self.start(), events }.to_string();
        Recording { name: format!("trial-{}", self.manner), trace, actions: self.actions }
    }
}
