use rand::prelude::*;
use rlyeh_board::{Board, Frame};
use rlyeh_protocol::{ResetCause, Scene, Settings, Site, Sites};
use rlyeh_tracker::Tracker;

use crate::defect::{self, Defect};
use crate::pins::{self, SharedMatrix, SimulatedScanner};
use crate::{Rig, SimulatedFlash};

/// With no switch moving, the board only waits for timers, none of which is shorter than a few of these.
const IDLE_STEP_MILLIS: u32 = 50;
const SETTLING_STEP_MILLIS: u32 = 4;

/// A board in virtual time. Magnets move under its pins, and its LEDs are kept as they were last driven.
pub struct VirtualBoard {
    matrix: SharedMatrix,
    scanner: SimulatedScanner,
    flash: SimulatedFlash,
    board: Box<Board<SimulatedFlash>>,
    leds: Frame,
    now: u32,
    /// Stands in for the chip's noise.
    noise: StdRng,
}

impl VirtualBoard {
    /// Switches on a board with an empty flash, with pieces on these sites.
    pub fn new(closed: Sites) -> Self {
        Self::with_flash(closed, SimulatedFlash::erased(32))
    }

    pub fn with_flash(closed: Sites, flash: SimulatedFlash) -> Self {
        Self::seeded(closed, flash, 0)
    }

    /// `seed` decides the board's own dice, and the names of the games that it begins.
    pub fn seeded(closed: Sites, flash: SimulatedFlash, seed: u64) -> Self {
        let mut noise = StdRng::seed_from_u64(seed);
        let matrix = SharedMatrix::default();
        matrix.borrow_mut().closed = closed;
        let mut board = Box::new(Board::new(flash.clone(), ResetCause::PowerOn, noise.random()));
        board.start();
        let mut this = Self { scanner: pins::scanner(&matrix), matrix, flash, board, leds: Frame::DARK, now: 0, noise };
        this.advance(2 * u32::from(Settings::DEFAULT.debounce_millis));
        this
    }

    /// Cuts the power and brings it back. Only the flash, the pieces and any defects stay.
    pub fn reboot(&mut self) {
        self.flash.cut_power_after(None);
        let defects = self.matrix.borrow().defects.clone();
        *self = Self::seeded(self.switches(), self.flash.clone(), self.noise.random());
        self.matrix.borrow_mut().defects = defects;
    }

    pub fn flash(&self) -> &SimulatedFlash {
        &self.flash
    }

    pub fn switches(&self) -> Sites {
        self.matrix.borrow().closed
    }

    pub fn leds(&self) -> &Frame {
        &self.leds
    }

    pub fn plant(&mut self, defect: Defect) {
        self.matrix.borrow_mut().defects.push(defect);
    }

    /// Whether an LED is driven, and no defect keeps it dark.
    pub fn shines(&self, site: Site) -> bool {
        self.leds.at(site) != [0; 3] && !self.matrix.borrow().defects.iter().any(|&fault| defect::darkens(fault, site))
    }

    pub fn scene(&self) -> &Scene {
        self.board.scene()
    }

    pub fn game(&self) -> &rlyeh_log::GameState {
        self.board.game()
    }

    pub fn tracker_mut(&mut self) -> &mut Tracker {
        self.board.tracker_mut()
    }

    /// The board's own clock.
    pub fn now(&self) -> u32 {
        self.now
    }

    pub fn wants_bootloader(&self) -> bool {
        self.board.wants_bootloader()
    }

    pub fn is_still(&self) -> bool {
        self.board.is_still()
    }

    fn scan_and_poll(&mut self) {
        let board = &mut self.board;
        let scanned = self.scanner.scan(self.now, |change| {
            board.sense(change);
            true
        });
        debug_assert_eq!(scanned, Ok(()), "simulated pins cannot fail");
        self.board.poll(self.now);
        if let Some(frame) = self.board.take_frame() {
            self.leds.clone_from(frame);
        }
        self.board.report();
    }
}

impl Rig for VirtualBoard {
    fn set_switch(&mut self, site: Site, closed: bool) {
        self.matrix.borrow_mut().closed.set(site, closed);
    }

    fn advance(&mut self, mut millis: u32) {
        self.scan_and_poll();
        while millis > 0 {
            let step = millis.min(if self.board.is_still() { IDLE_STEP_MILLIS } else { SETTLING_STEP_MILLIS });
            self.now = self.now.wrapping_add(step);
            millis -= step;
            self.scan_and_poll();
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        self.board.receive(bytes, self.now);
    }

    fn read(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        while !self.board.pending().is_empty() {
            bytes.extend(self.board.pending());
            self.board.sent(self.board.pending().len());
        }
        bytes
    }
}
