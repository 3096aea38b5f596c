//! A maker who knows only what each step of the trial asks, at rigs that are sound and rigs that are not.

use rlyeh_bring_up::{BringUp, Cause, Report, Request, Sight, Subject, Task, Verdict};
use rlyeh_notation::Trace;
use rlyeh_protocol::{Hello, Site, Sites};
use rlyeh_wiring::trial::{ECHO_FILES, SITES};

fn site(name: &str) -> Site {
    Site::from_name(name).unwrap()
}

struct Rig {
    trial: BringUp,
    /// From how far off centre each reed senses a piece, in the order of `SITES`.
    reach: [i8; 6],
    closed: Sites,
    now: u32,
}

impl Rig {
    fn new(reach: [i8; 6]) -> Self {
        let trial = BringUp::new(&Subject::TrialRig, Hello::OURS, Sites::EMPTY);
        // The board's clock is about to wrap.
        Self { trial, reach, closed: Sites::EMPTY, now: u32::MAX - 60_000 }
    }

    fn switch(&mut self, site: Site, closed: bool, after: u32) {
        self.now = self.now.wrapping_add(after);
        for site in [site, Site::new(site.file() + ECHO_FILES, site.rank()).unwrap()] {
            if self.closed.contains(site) != closed {
                self.closed.set(site, closed);
                self.trial.edge(site, closed, self.now);
            }
        }
    }

    fn put(&mut self, name: &str, mark: u8) {
        if let Some(reed) = SITES.iter().position(|&at| at == (site(name).file(), site(name).rank())) {
            self.switch(site(name), self.reach[reed] >= mark as i8, 500);
        }
    }

    fn obey(&mut self, Request { task, stand, path, mark, .. }: &Request) {
        if matches!(task, Task::Reach | Task::Crowd | Task::SetUp) {
            SITES.into_iter().for_each(|(file, rank)| self.switch(Site::new(file, rank).unwrap(), false, 300));
            stand.iter().for_each(|name| self.put(name, mark.unwrap_or(0)));
        }
        match task {
            Task::Crowd => [true, false].into_iter().for_each(|closed| self.switch(site(&path[0]), closed, 500)),
            Task::Play => {
                path.iter().zip([false, true].repeat(2)).for_each(|(at, closed)| self.switch(site(at), closed, 500))
            }
            _ => {}
        }
    }

    fn request(&self) -> Option<Request> {
        self.trial.report().step.map(|step| step.request)
    }

    fn finish(&mut self) {
        self.trial.finish_step(self.closed, Sight::default());
    }

    /// Does as asked until that task comes, or to the end.
    fn follow(&mut self, until: Option<Task>) -> Report {
        while let Some(request) = self.request().filter(|request| Some(request.task) != until) {
            self.obey(&request);
            self.finish();
            assert_eq!(self.unmet(), None, "{request:?}");
        }
        self.trial.report()
    }

    fn unmet(&self) -> Option<String> {
        Some(self.trial.report().step?.unmet?.join(" "))
    }

    fn found(&mut self) -> Vec<(Cause, String)> {
        let report = self.follow(None);
        let verdict = if report.results.findings.is_empty() { Verdict::Go } else { Verdict::Change };
        assert_eq!(report.trial.unwrap().verdict, Some(verdict));
        report.results.findings.into_iter().map(|finding| (finding.cause, finding.sites.join(" "))).collect()
    }
}

const SOUND: [i8; 6] = [6, 7, 11, 8, 9, 8];

#[test]
fn a_sound_rig_gets_a_go_with_its_reach_and_five_traces() {
    let mut rig = Rig::new(SOUND);
    assert_eq!(rig.trial.report().trial.unwrap().verdict, None);
    assert_eq!(rig.found(), []);
    let Report { trial, results, .. } = rig.trial.report();
    let reach: Vec<_> = trial.unwrap().reach_mm.into_iter().map(|(at, mm)| format!("{at} {}", mm.unwrap())).collect();
    assert_eq!(reach, ["a6 6", "a7 8", "b6 6", "b7 8", "c6 10", "c7 8"]);
    assert_eq!(results.traces.len(), 5);
    assert!(results.traces[0].trace.ends_with("\n1000 -a6\n1500 +c6\n2000 -c7\n2500 +a7\n"));
    for recording in results.traces {
        let start = recording.trace.parse::<Trace>().unwrap().start;
        let end = recording.actions.iter().try_fold(start, |position, text| position.try_play(text.parse().unwrap()));
        assert!(end.is_ok(), "{recording:?}");
    }
}

#[test]
fn too_little_reach_is_laid_to_one_reed_or_to_the_batch() {
    let cases = [
        ([8, 5, 8, 8, 8, 8], Cause::StiffReed, "b6"),
        ([8, 5, 8, 2, 8, 8], Cause::ShortReach, "b6 a7"),
        ([7; 6], Cause::ShortReach, ""),
        ([8, 8, 8, 8, -1, 8], Cause::RigDeadSquare, "b7"),
    ];
    for (reach, cause, sites) in cases {
        assert_eq!(Rig::new(reach).found(), [(cause, sites.into())]);
    }
}

#[test]
fn a_wrong_wire_ends_the_trial_at_once() {
    let mut rig = Rig::new(SOUND);
    rig.follow(Some(Task::Reach));
    rig.switch(site("d6"), true, 0);
    assert_eq!(rig.found(), [(Cause::RigMiswired, "d6 l6".into())]);
    assert_eq!(rig.trial.report().results.traces, []);
}

#[test]
fn drop_outs_long_bounces_dark_leds_and_a_crowd_that_holds_are_named() {
    let mut rig = Rig::new(SOUND);
    rig.follow(Some(Task::RigLights));
    rig.trial.finish_step(rig.closed, Sight { dark: [site("c6")].into_iter().collect(), ..Sight::default() });
    (0..6).for_each(|edge| rig.switch(site("a7"), edge % 2 == 1, 10));
    rig.follow(Some(Task::Steady));
    (0..4).for_each(|edge| rig.switch(site("b6"), edge % 2 == 1, 100));
    rig.follow(Some(Task::Crowd));
    let crowd = rig.request().unwrap();
    assert_eq!((crowd.path.join(" "), crowd.stand.join(" ")), ("c6".into(), "c7 d7 d6".into()));
    rig.obey(&crowd);
    rig.put("c6", 0);
    rig.finish();
    let expected = [(Cause::RigLights, "c6"), (Cause::WeakReed, "b6 a7"), (Cause::CrowdHolds, "c6")];
    assert_eq!(rig.found(), expected.map(|(cause, sites)| (cause, sites.into())));
    let switches = rig.trial.report().results.switches;
    assert_eq!((switches["a7"].bounce_ms, switches["b6"].dropouts), (50, 2));
}

#[test]
fn a_step_that_was_not_done_is_asked_for_again_and_gives_no_figure() {
    let mut rig = Rig::new(SOUND);
    rig.follow(Some(Task::RigLights));
    rig.finish();
    rig.finish();
    assert_eq!(rig.unmet().unwrap(), "a6 b6 c6 a7 b7 c7", "the pieces were not lifted");
    rig.follow(Some(Task::Crowd));
    rig.finish();
    assert_eq!(rig.unmet().unwrap(), "c6 c7");
    rig.follow(Some(Task::Play));
    rig.finish();
    assert_eq!((rig.request().unwrap().task, rig.unmet().unwrap()), (Task::SetUp, "a6 c6 a7 c7".into()));
    let play = rig.follow(Some(Task::Play)).step.unwrap().request;
    rig.obey(&play);
    rig.trial.note_gap();
    rig.finish();
    assert_eq!((rig.request().unwrap().task, rig.trial.report().results.traces.len()), (Task::SetUp, 0));
    assert_eq!((rig.found(), rig.trial.report().results.traces.len()), (vec![], 5));
}
