//! The self-test: every LED in turn, and which switches chatter or never open.

use rlyeh_protocol::{Site, Sites};

/// Each LED lights once a lap, so none flashes quickly.
const STEP_MILLIS: u32 = 80;
/// One lap for each. The LED is white on the first, which shows a dead channel as a wrong colour.
const LAP_COLOURS: [[u8; 3]; 4] = [[200, 200, 200], [255, 0, 0], [0, 255, 0], [0, 0, 255]];
/// A weak magnet lets its switch open for up to this long.
const DROPOUT_MILLIS: u32 = 2000;
const PASSING_MILLIS: u32 = 1000;
/// A maker who adjusts a piece looks the same as one dropout, so it takes several to name a square.
const FAULTS_TO_NAME: u8 = 5;

pub(crate) struct SelfTest {
    since: u32,
    stuck: Sites,
    faults: [u8; Site::COUNT],
    unsteady: Sites,
    last_opened: Option<(Site, u32)>,
    /// When each of the last two switches to move did so, the later first.
    last_moved: [Option<(Site, u32)>; 2],
}

impl SelfTest {
    pub fn new(closed: Sites, now: u32) -> Self {
        Self {
            since: now,
            stuck: closed,
            faults: [0; Site::COUNT],
            unsteady: Sites::EMPTY,
            last_opened: None,
            last_moved: [None; 2],
        }
    }

    pub fn changed(&mut self, site: Site, closed: bool, now: u32) {
        self.stuck.set(site, false);
        let opened = core::mem::replace(&mut self.last_opened, (!closed).then_some((site, now)));
        if opened.is_some_and(|(opened, then)| opened == site && now.wrapping_sub(then) <= DROPOUT_MILLIS) {
            self.chattered(site, now);
        }
        self.note_move(site, now);
    }

    fn note_move(&mut self, site: Site, now: u32) {
        let other = self.last_moved.into_iter().flatten().find(|&(other, _)| other != site);
        self.last_moved = [Some((site, now)), other];
    }

    pub fn chattered(&mut self, site: Site, now: u32) {
        self.note_move(site, now);
        // A magnet that is slid along opens and closes each reed twice.
        if self.last_moved[1].is_some_and(|(_, then)| now.wrapping_sub(then) < PASSING_MILLIS) {
            return;
        }
        let faults = &mut self.faults[site.index()];
        *faults = faults.saturating_add(1);
        self.unsteady.set(site, *faults >= FAULTS_TO_NAME);
    }

    /// Closed at the start, and never open since.
    pub fn stuck(&self) -> Sites {
        self.stuck
    }

    pub fn unsteady(&self) -> Sites {
        self.unsteady
    }

    /// The LED whose turn it is, and its colour.
    pub fn walker(&self, now: u32) -> Option<(Site, [u8; 3])> {
        let step = (now.wrapping_sub(self.since) / STEP_MILLIS) as usize;
        Some((Site::try_from((step % Site::COUNT) as u8).ok()?, LAP_COLOURS[step / Site::COUNT % LAP_COLOURS.len()]))
    }
}
