//! The trial on a breadboard: whether the maker's own reeds, magnets and top will do, before any board is ordered.

use std::collections::BTreeMap;

use rlyeh_protocol::{Site, Sites};
use rlyeh_wiring::trial::{ECHO_FILES, MARKS, NEEDED_REACH, SITES};

use crate::edges;
use crate::finding::{Cause, Finding};
use crate::report::Results;
use crate::step::{Observed, Request, Task, names};
use crate::stories::STORIES;

/// Where pieces stand while they are shaken, and as a crowd.
const NEAR_MARK: u8 = MARKS[1];
/// The sites of the first rank have an LED each.
const LIT_SITES: usize = 3;

#[derive(Clone, Copy)]
enum Step {
    Clear,
    Reach(u8),
    Lights,
    Steady,
    Crowd,
    /// With the number of a story.
    SetUp(usize),
    Play(usize),
}

pub(crate) struct Trial {
    steps: Vec<Step>,
    pub done: usize,
    /// The furthest mark from which each reed has sensed a piece, by its place in `SITES`.
    reach: [Option<u8>; SITES.len()],
}

fn reeds() -> [Site; SITES.len()] {
    SITES.map(|(file, rank)| Site::new(file, rank).expect("the rig's sites are on the board"))
}

fn is_reed(site: Site) -> bool {
    reeds().contains(&site)
}

fn on_rig(sites: Sites) -> Sites {
    sites.iter().filter(|&site| is_reed(site)).collect()
}

/// Closed switches that are neither the rig's reeds nor their echoes.
fn strays(closed: Sites) -> Vec<Site> {
    let is_echo = |site: Site| {
        let source = site.file().checked_sub(ECHO_FILES).and_then(|file| Site::new(file, site.rank()));
        source.is_some_and(is_reed)
    };
    closed.iter().filter(|&site| !is_reed(site) && !is_echo(site)).collect()
}

/// The neighbours whose fields add up at a reed. Those on the other side would cancel them.
fn crowd_of(site: Site) -> impl Iterator<Item = Site> {
    [(0, 1), (1, 1), (1, 0)]
        .into_iter()
        .filter_map(move |(east, north)| Site::new(site.file() + east, site.rank() + north))
}

fn finding_at(cause: Cause, sites: Vec<Site>) -> Option<Finding> {
    (!sites.is_empty()).then(|| cause.at(sites, []))
}

impl Trial {
    pub fn new() -> Self {
        let reach = MARKS.into_iter().flat_map(|mark| {
            let then = [(mark == 0).then_some(Step::Lights), (mark == NEAR_MARK).then_some(Step::Steady)];
            [Step::Reach(mark)].into_iter().chain(then.into_iter().flatten())
        });
        let stories = (0..STORIES.len()).flat_map(|story| [Step::SetUp(story), Step::Play(story)]);
        let steps = [Step::Clear].into_iter().chain(reach).chain([Step::Crowd]).chain(stories).collect();
        Self { steps, done: 0, reach: Default::default() }
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    pub fn reach(&self) -> BTreeMap<String, Option<u8>> {
        names(reeds()).into_iter().zip(self.reach).collect()
    }

    /// The one that a crowd is likeliest to hold closed.
    fn keenest(&self) -> Site {
        reeds().into_iter().zip(self.reach).max_by_key(|&(_, reach)| reach).map_or(reeds()[0], |(site, _)| site)
    }

    pub fn request(&self) -> Option<Request> {
        let standing = |task: Task, mark| Request { stand: names(reeds()), mark: Some(mark), ..task.into() };
        Some(match *self.steps.get(self.done)? {
            Step::Clear => Task::Clear.into(),
            Step::Reach(mark) => standing(Task::Reach, mark),
            Step::Lights => {
                Request { path: names(reeds().into_iter().take(LIT_SITES)), ..standing(Task::RigLights, 0) }
            }
            Step::Steady => standing(Task::Steady, NEAR_MARK),
            Step::Crowd => Request {
                stand: names(crowd_of(self.keenest())),
                path: names([self.keenest()]),
                ..standing(Task::Crowd, NEAR_MARK)
            },
            Step::SetUp(story) => {
                Request { stand: names(on_rig(STORIES[story].before()).iter()), ..Task::SetUp.into() }
            }
            Step::Play(story) => {
                Request { path: STORIES[story].path(), manner: Some(STORIES[story].manner), ..Task::Play.into() }
            }
        })
    }

    /// Moves cannot be played again from where they have left the pieces.
    pub fn repeat(&mut self) {
        self.done -= usize::from(matches!(self.steps.get(self.done), Some(Step::Play(_))));
    }

    /// A step that was not done as asked measures nothing, so it is asked for again. The error has the squares at fault.
    pub fn finish(&mut self, seen: &Observed, results: &mut Results) -> Result<(), Sites> {
        let Some(&step) = self.steps.get(self.done) else { return Ok(()) };
        let unmet = self.unmet(step, seen);
        if unmet != Sites::EMPTY || (seen.has_gap && matches!(step, Step::Play(_))) {
            self.repeat();
            return Err(unmet);
        }
        self.done += 1;
        let wiring = match step {
            Step::Clear => finding_at(Cause::RigMiswired, seen.closed.iter().collect()),
            Step::Reach(0) => finding_at(Cause::RigMiswired, strays(seen.closed)).or(finding_at(
                Cause::RigDeadSquare,
                Sites::from_iter(reeds()).differences(&on_rig(seen.closed)).iter().collect(),
            )),
            _ => None,
        };
        if let Some(finding) = wiring {
            // Nothing can be measured on a rig that does not work.
            self.steps.truncate(self.done);
            results.add([finding]);
            return Ok(());
        }
        match step {
            Step::Reach(mark) => self.measure_reach(mark, seen, results),
            Step::Lights => results.add(
                (seen.sight.flicker || seen.sight.dark != Sites::EMPTY)
                    .then(|| Cause::RigLights.at(seen.sight.dark.iter(), [])),
            ),
            Step::Steady => measure_steadiness(seen, results),
            Step::Crowd => {
                results.add(seen.closed.contains(self.keenest()).then(|| Cause::CrowdHolds.at([self.keenest()], [])))
            }
            Step::Play(story) => results.traces.push(STORIES[story].record(seen.edges, is_reed)),
            Step::Clear | Step::SetUp(_) => {}
        }
        Ok(())
    }

    fn unmet(&self, step: Step, seen: &Observed) -> Sites {
        let has_edge = |site, closed| seen.edges.iter().any(|edge| (edge.site, edge.closed) == (site, closed));
        match step {
            // A reed holds on to a piece that is slid away for longer than it would take to notice one set down there.
            Step::Reach(_) => on_rig(seen.began_with).iter().filter(|&site| !has_edge(site, false)).collect(),
            Step::Crowd => {
                let absent = crowd_of(self.keenest())
                    .filter(|&site| self.senses(site, NEAR_MARK) && !seen.closed.contains(site));
                absent.chain(Some(self.keenest()).filter(|&site| !has_edge(site, true))).collect()
            }
            Step::SetUp(story) => on_rig(STORIES[story].before().differences(&seen.closed)),
            Step::Play(story) => on_rig(STORIES[story].after().differences(&seen.closed)),
            Step::Clear | Step::Lights | Step::Steady => Sites::EMPTY,
        }
    }

    fn senses(&self, site: Site, mark: u8) -> bool {
        reeds().into_iter().zip(self.reach).any(|(reed, reach)| reed == site && reach >= Some(mark))
    }

    fn measure_reach(&mut self, mark: u8, seen: &Observed, results: &mut Results) {
        let nearer = MARKS.into_iter().rfind(|&other| other < mark);
        let bounces = edges::measures(seen.edges);
        for (site, reach) in reeds().into_iter().zip(&mut self.reach) {
            if *reach == nearer && seen.closed.contains(site) {
                *reach = Some(mark);
            }
            let longest = &mut results.switches.entry(site.to_string()).or_default().bounce_ms;
            *longest = bounces.get(&site.index()).map_or(0, |measure| measure.bounce_ms).max(*longest);
        }
        if Some(&mark) == MARKS.last() {
            results.add(self.judge_reach());
            let is_unsteady = |site: &Site| results.switches[&site.to_string()].is_unsteady();
            let unsteady = reeds().into_iter().filter(is_unsteady).collect();
            results.add(finding_at(Cause::WeakReed, unsteady));
        }
    }

    /// One stiff reed is that reed's fault. A batch in which none does better than the least allowed is too stiff as well.
    fn judge_reach(&self) -> Option<Finding> {
        let short: Vec<_> = reeds().into_iter().filter(|&site| !self.senses(site, NEEDED_REACH)).collect();
        match short.len() {
            0 | 1 if self.senses(self.keenest(), NEEDED_REACH + 1) => finding_at(Cause::StiffReed, short),
            _ => Some(Cause::ShortReach.at(short, [])),
        }
    }
}

/// The pieces never leave their marks, so every opening is a drop-out.
fn measure_steadiness(seen: &Observed, results: &mut Results) {
    for site in reeds() {
        results.switches.entry(site.to_string()).or_default().dropouts = edges::openings(seen.edges, site);
    }
}
