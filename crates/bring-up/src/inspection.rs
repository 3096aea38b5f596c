//! The bring-up of a built board, tile by tile.

use rlyeh_protocol::{Site, Sites};
use rlyeh_wiring::TILE_SIDE;

use crate::edges::{self, Closing, Measure};
use crate::finding::{Cause, Finding};
use crate::part::Kind;
use crate::report::Results;
use crate::step::{Observed, Request, Task, names};
use crate::tile::{Tile, part};
use crate::{diodes, lights, switches};

pub(crate) struct Inspection {
    pub tiles: Vec<Tile>,
    steps: Vec<(Task, Option<Tile>)>,
    pub done: usize,
    /// Closed with nothing on them, and named already.
    stuck: Sites,
    /// Those that have answered a piece or a finger.
    working: Sites,
}

fn path(task: Task, tile: Tile) -> Vec<Site> {
    match task {
        Task::Buttons => tile.buttons(),
        Task::Diodes => diodes::path(tile),
        _ => tile.squares(),
    }
}

/// A reed opens for a moment as a magnet passes right over it, which one does on its way to or from the north or east.
fn passes_over_reed(path: &[Site], place: usize) -> u32 {
    let beside = [place.checked_sub(1), Some(place + 1)].into_iter().flatten().filter_map(|other| path.get(other));
    beside.filter(|other| other.file() > path[place].file() || other.rank() > path[place].rank()).count() as u32
}

fn measured(task: Task, tile: Tile, seen: &Observed) -> Vec<(Site, Measure)> {
    let (measures, path) = (edges::measures(seen.edges), path(task, tile));
    let measure = |(place, &site): (usize, &Site)| {
        let Measure { bounce_ms, dropouts } = *measures.get(&site.index())?;
        Some((site, Measure { bounce_ms, dropouts: dropouts.saturating_sub(passes_over_reed(&path, place)) }))
    };
    path.iter().enumerate().filter_map(measure).collect()
}

fn drops_out_widely(tile: Tile, seen: &Observed) -> bool {
    let dropping = measured(Task::Slide, tile, seen).into_iter().filter(|(_, measure)| measure.dropouts > 0);
    3 * dropping.count() >= tile.squares().len()
}

impl Inspection {
    pub fn new(fitted: &[Tile], has_buzzer: bool) -> Self {
        let tiles: Vec<_> = Tile::all().filter(|tile| fitted.contains(tile)).collect();
        let of_tile = |&tile: &Tile| {
            let tasks = [Task::Slide, Task::Buttons, Task::Diodes].into_iter();
            tasks.filter(move |&task| !path(task, tile).is_empty()).map(move |task| (task, Some(tile)))
        };
        let steps = [(Task::Clear, None), (Task::Lights, None)].into_iter().chain(tiles.iter().flat_map(of_tile));
        let steps = steps.chain(has_buzzer.then_some((Task::Buzzer, None))).collect();
        Self { tiles, steps, done: 0, stuck: Sites::EMPTY, working: Sites::EMPTY }
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    pub fn request(&self) -> Option<Request> {
        let &(task, tile) = self.steps.get(self.done)?;
        Some(Request {
            tile: tile.map(Tile::name),
            stand: names(tile.filter(|_| task == Task::Diodes).into_iter().flat_map(diodes::cross)),
            path: match task {
                Task::Lights => names(self.tiles.iter().flat_map(|tile| tile.sites())),
                _ => names(tile.into_iter().flat_map(|tile| path(task, tile))),
            },
            ..task.into()
        })
    }

    pub fn finish(&mut self, seen: &Observed, results: &mut Results) {
        let Some(&step) = self.steps.get(self.done) else { return };
        self.done += 1;
        edges::visited(seen.edges).into_iter().for_each(|site| self.working.set(site, true));
        let found = match step {
            (Task::Lights, _) => lights::diagnose(&self.tiles, seen.sight),
            (Task::Slide, Some(tile)) => self.judge_slide(tile, seen, results),
            (Task::SlideAgain, Some(tile)) if drops_out_widely(tile, seen) => vec![Cause::WideGap.at([], [])],
            (Task::SlideAgain, _) => vec![Cause::WeakMagnet.at([], [])],
            (Task::Buttons, Some(tile)) => self.judge_buttons(tile, seen, results),
            (Task::Diodes, Some(tile)) => {
                let working = self.working.iter().filter(|&site| !self.stuck.contains(site)).collect();
                let skipped = diodes::skipped(tile, working, seen);
                diodes::diagnose(tile, &self.closings(seen)).into_iter().chain(skipped).collect()
            }
            (Task::Buzzer, _) => {
                let heard = [(seen.sight.silent, Cause::SilentBuzzer), (seen.sight.clicks, Cause::PassiveBuzzer)];
                heard.into_iter().filter(|&(is_so, _)| is_so).map(|(_, cause)| cause.at([], [])).collect()
            }
            _ => self.judge_empty(seen.closed),
        };
        results.add(found);
    }

    fn closings(&self, seen: &Observed) -> Vec<Closing> {
        edges::closings(seen.began_with.iter().filter(|&site| !self.stuck.contains(site)).collect(), seen.edges)
    }

    fn judge_empty(&mut self, closed: Sites) -> Vec<Finding> {
        let new: Sites = closed.iter().filter(|&site| !self.stuck.contains(site)).collect();
        new.iter().for_each(|site| self.stuck.set(site, true));
        switches::closed_alone(new)
    }

    fn judge_slide(&mut self, tile: Tile, seen: &Observed, results: &mut Results) -> Vec<Finding> {
        let visited = edges::visited(seen.edges);
        let miswired = switches::miswired(tile, &visited, &self.closings(seen));
        if !miswired.is_empty() {
            // The file that a turned cable grounds has no fault of its own.
            let is_turned = miswired.iter().any(|finding| finding.cause == Cause::TurnedColumnCable);
            let grounded = tile.column * TILE_SIDE;
            results.findings.retain(|earlier| !(is_turned && earlier.is_along(Cause::ShortedFile, grounded)));
            let later = self.steps.split_off(self.done);
            self.steps.extend(later.into_iter().filter(|&(_, other)| other != Some(tile)));
            return miswired;
        }
        let is_testable = |site: &Site| !self.stuck.contains(*site) && !seen.began_with.contains(*site);
        let squares: Vec<_> = tile.squares().into_iter().filter(is_testable).collect();
        let mut found = switches::unseen(tile, &squares, &visited);
        found.extend(tile.buttons().into_iter().filter(|site| visited.contains(site)).map(switches::stuck));
        found.extend(self.judge_empty(seen.closed.iter().filter(|&site| Tile::of(site) == tile).collect()));
        found.extend(self.judge_steadiness(tile, seen, results));
        found
    }

    fn judge_steadiness(&mut self, tile: Tile, seen: &Observed, results: &mut Results) -> Vec<Finding> {
        let measured = measured(Task::Slide, tile, seen);
        results.keep(&measured);
        if drops_out_widely(tile, seen) {
            self.steps.insert(self.done, (Task::SlideAgain, Some(tile)));
            return Vec::new();
        }
        let weak = measured.into_iter().filter(|(_, measure)| measure.is_unsteady());
        weak.map(|(site, _)| Cause::WeakReed.at([site], [part(Kind::Reed, site)])).collect()
    }

    fn judge_buttons(&self, tile: Tile, seen: &Observed, results: &mut Results) -> Vec<Finding> {
        results.keep(&measured(Task::Buttons, tile, seen));
        let visited = edges::visited(seen.edges);
        let is_explained = |site: Site| {
            let is_on_dead_line = |finding: &Finding| {
                finding.is_along(Cause::DeadRank, site.rank()) || finding.is_along(Cause::DeadFile, site.file())
            };
            self.stuck.contains(site) || results.findings.iter().any(is_on_dead_line)
        };
        let dead = tile.buttons().into_iter().filter(|&site| !visited.contains(&site) && !is_explained(site));
        dead.map(|site| Cause::DeadButton.at([site], [part(Kind::Button, site), part(Kind::Diode, site)])).collect()
    }
}
