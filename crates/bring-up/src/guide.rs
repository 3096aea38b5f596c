//! Walks a maker through the steps, and gives each what the switches did meanwhile.

use rlyeh_protocol::{Hello, Site, Sites};

use crate::edges::{self, Edge};
use crate::finding::Cause;
use crate::inspection::Inspection;
use crate::report::{Report, Results, StepView, TrialView, Verdict};
use crate::step::{Observed, Request, Sight, Task, names};
use crate::tile::Tile;
use crate::trial::Trial;

const MOST_EDGES_IN_A_STEP: usize = 20_000;

/// What is plugged in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Board { tiles: Vec<Tile>, has_buzzer: bool },
    TrialRig,
}

enum Course {
    Board(Inspection),
    Rig(Trial),
}

pub struct BringUp {
    firmware: Hello,
    course: Course,
    /// The switches when this step began, their edges since, and whether any of those were lost.
    began_with: Sites,
    edges: Vec<Edge>,
    has_gap: bool,
    /// If this step is asked for again, the squares that were not as it asked.
    unmet: Option<Sites>,
    results: Results,
}

impl BringUp {
    pub fn new(subject: &Subject, firmware: Hello, closed: Sites) -> Self {
        let course = match subject {
            Subject::Board { tiles, has_buzzer } => Course::Board(Inspection::new(tiles, *has_buzzer)),
            Subject::TrialRig => Course::Rig(Trial::new()),
        };
        let (edges, has_gap, unmet, results) = Default::default();
        Self { firmware, course, began_with: closed, edges, has_gap, unmet, results }
    }

    /// How many steps are done, and how many there are.
    fn progress(&self) -> (usize, usize) {
        match &self.course {
            Course::Board(board) => (board.done, board.length()),
            Course::Rig(trial) => (trial.done, trial.length()),
        }
    }

    fn request(&self) -> Option<Request> {
        match &self.course {
            Course::Board(board) => board.request(),
            Course::Rig(trial) => trial.request(),
        }
    }

    /// Counts from 1. `None` once all are done.
    pub fn step(&self) -> Option<usize> {
        let (done, length) = self.progress();
        (done < length).then_some(done + 1)
    }

    pub fn wants_beeps(&self) -> bool {
        self.request().is_some_and(|request| request.task == Task::Buzzer)
    }

    pub fn edge(&mut self, site: Site, closed: bool, millis: u32) {
        match self.step() {
            Some(_) if self.edges.len() < MOST_EDGES_IN_A_STEP => self.edges.push(Edge { site, closed, millis }),
            _ => self.note_gap(),
        }
    }

    pub fn note_gap(&mut self) {
        if self.step().is_some() {
            self.has_gap = true;
            self.results.gaps = self.results.gaps.saturating_add(1);
        }
    }

    /// The board has stopped answering over USB.
    pub fn note_lost_board(&mut self) {
        if self.step().is_some() {
            self.has_gap = true;
            self.results.add([Cause::UsbDrops.at([], [])]);
        }
    }

    /// Forgets what the switches have done in this step.
    pub fn repeat_step(&mut self, closed: Sites) {
        if let Course::Rig(trial) = &mut self.course {
            trial.repeat();
        }
        self.begin_step(closed, None);
    }

    /// Judges this step, and begins the next. Only those of the lights and the buzzer use `sight`.
    pub fn finish_step(&mut self, closed: Sites, sight: Sight) {
        let step = self.step();
        let seen = Observed { began_with: self.began_with, edges: &self.edges, closed, sight, has_gap: self.has_gap };
        let unmet = match &mut self.course {
            Course::Board(board) => {
                board.finish(&seen, &mut self.results);
                None
            }
            Course::Rig(trial) => trial.finish(&seen, &mut self.results).err(),
        };
        match self.step() == step {
            // What was done of it still counts, so the maker need only do the rest.
            true => self.unmet = unmet,
            false => self.begin_step(closed, unmet),
        }
    }

    fn begin_step(&mut self, closed: Sites, unmet: Option<Sites>) {
        (self.began_with, self.edges, self.has_gap, self.unmet) = (closed, Vec::new(), false, unmet);
    }

    pub fn report(&self) -> Report {
        let (done, of) = self.progress();
        let step = self.request().map(|request| StepView {
            number: done + 1,
            of,
            request,
            seen: names(edges::visited(&self.edges)),
            unmet: self.unmet.map(|sites| names(sites.iter())),
        });
        let verdict = if self.results.findings.is_empty() { Verdict::Go } else { Verdict::Change };
        let (tiles, trial) = match &self.course {
            Course::Board(board) => (board.tiles.iter().map(|tile| tile.name()).collect(), None),
            Course::Rig(trial) => {
                (Vec::new(), Some(TrialView { verdict: step.is_none().then_some(verdict), reach_mm: trial.reach() }))
            }
        };
        let [major, minor, patch] = self.firmware.release;
        Report {
            format: "rlyeh-bring-up",
            version: 1,
            release: env!("CARGO_PKG_VERSION"),
            firmware: format!("{major}.{minor}.{patch}, protocol {}", self.firmware.version),
            tiles,
            trial,
            step,
            results: self.results.clone(),
        }
    }
}
