//! The steps, one after another, and what each has shown.

use std::collections::BTreeMap;

use rlyeh_protocol::{Hello, Site, Sites};
use rlyeh_wiring::TILE_SIDE;

use crate::edges::{self, Closing, Edge, Measure};
use crate::finding::{Cause, Finding, names};
use crate::lights::{self, Sight};
use crate::report::{Report, StepView, Task};
use crate::tile::{Tile, button, part, reed};
use crate::{diodes, switches};

const MOST_EDGES_IN_A_STEP: usize = 20_000;
/// One drop-out may be a hand that wavered.
const DROPOUTS_TO_NAME: u32 = 2;
const BOUNCE_TO_NAME_MILLIS: u32 = 40;

pub struct BringUp {
    firmware: Hello,
    tiles: Vec<Tile>,
    steps: Vec<(Task, Option<Tile>)>,
    done: usize,
    /// The switches when this step began, and their edges since.
    began_with: Sites,
    edges: Vec<Edge>,
    /// Closed with nothing on them, and named already.
    stuck: Sites,
    findings: Vec<Finding>,
    measures: BTreeMap<String, Measure>,
    gaps: u32,
}

fn path(task: Task, tile: Tile) -> Vec<Site> {
    match task {
        Task::Buttons => tile.buttons(),
        Task::Diodes => diodes::path(tile),
        _ => tile.squares(),
    }
}

impl BringUp {
    pub fn new(fitted: &[Tile], firmware: Hello, closed: Sites) -> Self {
        let tiles: Vec<_> = Tile::all().filter(|tile| fitted.contains(tile)).collect();
        let of_tile = |&tile: &Tile| {
            let tasks = [Task::Slide, Task::Buttons, Task::Diodes].into_iter();
            tasks.filter(move |&task| !path(task, tile).is_empty()).map(move |task| (task, Some(tile)))
        };
        let steps = [(Task::Clear, None), (Task::Lights, None)].into_iter().chain(tiles.iter().flat_map(of_tile));
        let (steps, (edges, stuck, findings, measures)) = (steps.collect(), Default::default());
        Self { firmware, tiles, steps, done: 0, began_with: closed, edges, stuck, findings, measures, gaps: 0 }
    }

    /// Counts from 1. `None` once all are done.
    pub fn step(&self) -> Option<usize> {
        (self.done < self.steps.len()).then_some(self.done + 1)
    }

    pub fn edge(&mut self, site: Site, closed: bool, millis: u32) {
        match self.step() {
            Some(_) if self.edges.len() < MOST_EDGES_IN_A_STEP => self.edges.push(Edge { site, closed, millis }),
            _ => self.note_gap(),
        }
    }

    pub fn note_gap(&mut self) {
        self.gaps = self.gaps.saturating_add(self.step().is_some().into());
    }

    /// Forgets what the switches have done in this step.
    pub fn begin_step(&mut self, closed: Sites) {
        (self.began_with, self.edges) = (closed, Vec::new());
    }

    /// Judges this step, and begins the next. Only that of the lights uses `sight`.
    pub fn finish_step(&mut self, closed: Sites, sight: Sight) {
        let Some(&step) = self.steps.get(self.done) else { return };
        self.done += 1;
        let found = match step {
            (Task::Lights, _) => lights::diagnose(&self.tiles, sight),
            (Task::Slide, Some(tile)) => self.judge_slide(tile, closed),
            (Task::SlideAgain, Some(tile)) if self.drops_out_widely(tile) => vec![Cause::WideGap.at([], [])],
            (Task::SlideAgain, _) => vec![Cause::WeakMagnet.at([], [])],
            (Task::Buttons, Some(tile)) => self.judge_buttons(tile),
            (Task::Diodes, Some(tile)) => diodes::diagnose(tile, &self.closings()),
            _ => self.judge_empty(closed),
        };
        for finding in found {
            if !self.findings.iter().any(|earlier| finding.repeats(earlier)) {
                self.findings.push(finding);
            }
        }
        self.begin_step(closed);
    }

    fn closings(&self) -> Vec<Closing> {
        edges::closings(self.began_with.iter().filter(|&site| !self.stuck.contains(site)).collect(), &self.edges)
    }

    fn judge_empty(&mut self, closed: Sites) -> Vec<Finding> {
        let new: Sites = closed.iter().filter(|&site| !self.stuck.contains(site)).collect();
        new.iter().for_each(|site| self.stuck.set(site, true));
        switches::closed_alone(new)
    }

    fn judge_slide(&mut self, tile: Tile, closed: Sites) -> Vec<Finding> {
        let visited = edges::visited(&self.edges);
        let miswired = switches::miswired(tile, &visited, &self.closings());
        if !miswired.is_empty() {
            // The file that a turned cable grounds has no fault of its own.
            let is_turned = miswired.iter().any(|finding| finding.cause == Cause::TurnedColumnCable);
            self.findings
                .retain(|earlier| !(is_turned && earlier.is_along(Cause::ShortedFile, tile.column * TILE_SIDE)));
            let later = self.steps.split_off(self.done);
            self.steps.extend(later.into_iter().filter(|&(_, other)| other != Some(tile)));
            return miswired;
        }
        let is_testable = |site: &Site| !self.stuck.contains(*site) && !self.began_with.contains(*site);
        let squares: Vec<_> = tile.squares().into_iter().filter(is_testable).collect();
        let mut found = switches::unseen(tile, &squares, &visited);
        found.extend(tile.buttons().into_iter().filter(|site| visited.contains(site)).map(switches::stuck));
        found.extend(self.judge_empty(closed.iter().filter(|&site| Tile::of(site) == tile).collect()));
        found.extend(self.judge_steadiness(tile));
        found
    }

    fn measured(&self, tile: Tile) -> Vec<(Site, Measure)> {
        let measures = edges::measures(&self.edges);
        tile.sites().into_iter().filter_map(|site| Some((site, *measures.get(&site.index())?))).collect()
    }

    fn drops_out_widely(&self, tile: Tile) -> bool {
        3 * self.measured(tile).iter().filter(|(_, measure)| measure.dropouts > 0).count() >= tile.squares().len()
    }

    fn judge_steadiness(&mut self, tile: Tile) -> Vec<Finding> {
        let measured = self.measured(tile);
        self.measures.extend(measured.iter().map(|(site, measure)| (site.to_string(), *measure)));
        if self.drops_out_widely(tile) {
            self.steps.insert(self.done, (Task::SlideAgain, Some(tile)));
            return Vec::new();
        }
        let is_weak =
            |measure: Measure| measure.dropouts >= DROPOUTS_TO_NAME || measure.bounce_ms >= BOUNCE_TO_NAME_MILLIS;
        let weak = measured.into_iter().filter(|&(_, measure)| is_weak(measure));
        weak.map(|(site, _)| Cause::WeakReed.at([site], [reed(site)])).collect()
    }

    fn judge_buttons(&mut self, tile: Tile) -> Vec<Finding> {
        self.measures.extend(self.measured(tile).iter().map(|(site, measure)| (site.to_string(), *measure)));
        let visited = edges::visited(&self.edges);
        let is_explained = |site: Site| {
            let is_on_dead_line = |finding: &Finding| {
                finding.is_along(Cause::DeadRank, site.rank()) || finding.is_along(Cause::DeadFile, site.file())
            };
            self.stuck.contains(site) || self.findings.iter().any(is_on_dead_line)
        };
        let dead = tile.buttons().into_iter().filter(|&site| !visited.contains(&site) && !is_explained(site));
        dead.map(|site| Cause::DeadButton.at([site], [button(site), part("D", site)])).collect()
    }

    pub fn report(&self) -> Report {
        let step = self.steps.get(self.done).map(|&(task, tile)| StepView {
            number: self.done + 1,
            of: self.steps.len(),
            task,
            tile: tile.map(Tile::name),
            stand: names(tile.filter(|_| task == Task::Diodes).into_iter().flat_map(diodes::cross)),
            path: match task {
                Task::Lights => names(self.tiles.iter().flat_map(|tile| tile.sites())),
                _ => names(tile.into_iter().flat_map(|tile| path(task, tile))),
            },
            seen: names(edges::visited(&self.edges)),
        });
        let [major, minor, patch] = self.firmware.release;
        Report {
            format: "rlyeh-bring-up",
            version: 1,
            release: env!("CARGO_PKG_VERSION"),
            firmware: format!("{major}.{minor}.{patch}, protocol {}", self.firmware.version),
            tiles: self.tiles.iter().map(|tile| tile.name()).collect(),
            step,
            findings: self.findings.clone(),
            switches: self.measures.clone(),
            gaps: self.gaps,
        }
    }
}
