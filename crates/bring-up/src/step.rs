//! What one step asks of the maker, and what came of it.

use rlyeh_protocol::{Site, Sites};
use serde::Serialize;

use crate::edges::Edge;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Clear,
    Lights,
    Slide,
    /// With another piece, after many drop-outs.
    SlideAgain,
    Buttons,
    Diodes,
    Buzzer,
    // The trial's own.
    Reach,
    RigLights,
    Steady,
    Crowd,
    SetUp,
    Play,
}

/// A step as the page shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Request {
    pub task: Task,
    pub tile: Option<&'static str>,
    /// Where pieces are to stand, and the sites to visit, in order.
    pub stand: Vec<String>,
    pub path: Vec<String>,
    /// On which of the trial sheet's marks the pieces stand, in millimetres from the centre.
    pub mark: Option<u8>,
    /// How the hand is to make the moves, whose ends are in `path`.
    pub manner: Option<&'static str>,
}

impl From<Task> for Request {
    fn from(task: Task) -> Self {
        Self { task, tile: None, stand: Vec::new(), path: Vec::new(), mark: None, manner: None }
    }
}

/// What only the maker can see or hear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    pub dark: Sites,
    /// They flicker, or show wrong colours.
    pub flicker: bool,
    pub reddish: bool,
    /// Of the buzzer.
    pub silent: bool,
    pub clicks: bool,
}

/// What the switches did during a step, and what the maker saw and heard.
pub(crate) struct Observed<'a> {
    pub began_with: Sites,
    pub edges: &'a [Edge],
    pub closed: Sites,
    pub sight: Sight,
    pub has_gap: bool,
}

pub(crate) fn names(sites: impl IntoIterator<Item = Site>) -> Vec<String> {
    sites.into_iter().map(|site| site.to_string()).collect()
}
