//! Scans the matrix from a timer interrupt, into a queue of timed changes. A lift gets its hints at once.

use core::cell::RefCell;
use core::sync::atomic::{AtomicU32, Ordering};

use critical_section::Mutex;
use embedded_hal::{delay::DelayNs, spi::MODE_0};
use heapless::Deque;
use rlyeh_board::{Change, Reflex, Scanner};
use rlyeh_wiring::pin;
use rp2040_hal::fugit::{HertzU32, MicrosDurationU32};
use rp2040_hal::gpio::bank0::{Gpio2, Gpio3, Gpio4, Gpio5, Gpio6};
use rp2040_hal::gpio::{FunctionNull, FunctionSioOutput, FunctionSpi, Pin, PinState, PullDown};
use rp2040_hal::pac::{Interrupt, NVIC, RESETS, SPI0, interrupt};
use rp2040_hal::spi::{Enabled, Spi};
use rp2040_hal::timer::{Alarm, Alarm0, Timer};

/// A scan takes about a quarter of this.
const PERIOD: MicrosDurationU32 = MicrosDurationU32::millis(2);
/// Well within what 74HC registers take at 3.3 V.
const SHIFT_RATE: HertzU32 = HertzU32::MHz(4);

type Unused<Id> = Pin<Id, FunctionNull, PullDown>;
type BusPin<Id> = Pin<Id, FunctionSpi, PullDown>;
type Output<Id> = Pin<Id, FunctionSioOutput, PullDown>;
type Bus = Spi<Enabled, SPI0, (BusPin<Gpio3>, BusPin<Gpio4>, BusPin<Gpio2>)>;

/// The shift clock, row data, column data, row latch and column load.
pub type Pins = (Unused<Gpio2>, Unused<Gpio3>, Unused<Gpio4>, Unused<Gpio5>, Unused<Gpio6>);
const _: () = assert!(
    matches!([pin::SHIFT_CLOCK, pin::ROW_DATA, pin::COLUMN_DATA, pin::ROW_LATCH, pin::COLUMN_LOAD], [2, 3, 4, 5, 6]),
    "the HAL names pins by type, and those above no longer match the wiring"
);

/// The HAL counts the timer's ticks, so its delay can end almost a microsecond early: one of 200 ns, at once.
struct FullDelay(Timer);

impl DelayNs for FullDelay {
    #[inline]
    fn delay_ns(&mut self, nanos: u32) {
        const CYCLE_NANOS: u32 = 8;
        cortex_m::asm::delay(nanos.div_ceil(CYCLE_NANOS));
    }

    #[inline]
    fn delay_us(&mut self, micros: u32) {
        self.0.delay_us(micros + 1);
    }
}

struct Scan {
    scanner: Scanner<Bus, Output<Gpio5>, Output<Gpio6>, FullDelay>,
    timer: Timer,
    alarm: Alarm0,
}

static HANDED_OVER: Mutex<RefCell<Option<Scan>>> = Mutex::new(RefCell::new(None));
/// What does not fit is reported again by the next scan.
static CHANGES: Mutex<RefCell<Deque<Change, 128>>> = Mutex::new(RefCell::new(Deque::new()));
/// For the next change only.
static REFLEX: Mutex<RefCell<Option<Reflex>>> = Mutex::new(RefCell::new(None));
static FINISHED: AtomicU32 = AtomicU32::new(0);

/// The main loop's end of the queue.
pub struct Scans {
    seen: u32,
}

impl Scans {
    pub fn next_change(&mut self) -> Option<Change> {
        critical_section::with(|section| CHANGES.borrow_ref_mut(section).pop_front())
    }

    pub fn has_change(&self) -> bool {
        critical_section::with(|section| !CHANGES.borrow_ref(section).is_empty())
    }

    /// Sets what the next change is to light, unless one is waiting already.
    pub fn arm(&self, reflex: Option<Reflex>) {
        critical_section::with(|section| *REFLEX.borrow_ref_mut(section) = reflex.filter(|_| !self.has_change()));
    }

    /// Whether a scan has finished since the last call.
    pub fn has_advanced(&mut self) -> bool {
        let finished = FINISHED.load(Ordering::Relaxed);
        core::mem::replace(&mut self.seen, finished) != finished
    }
}

pub fn start(spi: SPI0, pins: Pins, mut timer: Timer, peripheral_clock: HertzU32, resets: &mut RESETS) -> Scans {
    let (clock, rows, columns, latch, load) = pins;
    let bus = Spi::new(spi, (rows.into_function(), columns.into_function(), clock.into_function()));
    let scanner = Scanner::new(
        bus.init(resets, peripheral_clock, SHIFT_RATE, MODE_0),
        latch.into_push_pull_output_in_state(PinState::Low),
        load.into_push_pull_output_in_state(PinState::High),
        FullDelay(timer),
    );
    let mut alarm = timer.alarm_0().expect("the alarm is free at the start");
    alarm.enable_interrupt();
    alarm.schedule(PERIOD).expect("the period is within the alarm's reach");
    critical_section::with(|section| HANDED_OVER.replace(section, Some(Scan { scanner, timer, alarm })));
    // SAFETY: no critical section relies on this interrupt being masked.
    unsafe { NVIC::unmask(Interrupt::TIMER_IRQ_0) };
    Scans { seen: 0 }
}

#[inline(never)]
fn react(change: Change) {
    let reflex = critical_section::with(|section| REFLEX.take(section));
    if let Some(frame) = reflex.and_then(|reflex| reflex.frame(change)) {
        crate::leds::show(&frame);
    }
}

#[interrupt]
fn TIMER_IRQ_0() {
    static mut SCAN: Option<Scan> = None;
    if SCAN.is_none() {
        *SCAN = critical_section::with(|section| HANDED_OVER.take(section));
    }
    let Some(Scan { scanner, timer, alarm }) = SCAN else { return };
    alarm.clear_interrupt();
    // Counted from now, so that no burst of scans follows a flash erase.
    alarm.schedule(PERIOD).expect("the period is within the alarm's reach");
    let mut first = None;
    let queue = |change| {
        first.get_or_insert(change);
        critical_section::with(|section| CHANGES.borrow_ref_mut(section).push_back(change).is_ok())
    };
    scanner.scan(crate::clock::millis(*timer), queue).expect("the chip's pins and SPI cannot fail");
    first.into_iter().for_each(react);
    FINISHED.store(FINISHED.load(Ordering::Relaxed).wrapping_add(1), Ordering::Relaxed);
}
