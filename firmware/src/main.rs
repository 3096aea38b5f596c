//! The board's firmware for the Raspberry Pi Pico. All behaviour is in `rlyeh-board`; this gives it the chip.
//!
//! Interrupts scan the switches, light a lifted piece's hints, feed the LEDs and answer the host's driver. The main
//! loop does the rest, so that neither a slow move nor a deaf host can hold those up.
#![no_std]
#![no_main]

mod clock;
mod flash;
mod leds;
mod noise;
mod reset;
mod scan;
mod usb;

use rlyeh_board::Board;
use rp2040_hal::{Clock, Sio, Timer, Watchdog, clocks::init_clocks_and_plls, gpio::Pins, pac};

use crate::clock::millis;

const CRYSTAL_HERTZ: u32 = 12_000_000;
/// So that a switch which never rests cannot keep the lights and the host waiting.
const MOST_OVERTAKINGS: u8 = 2;

#[rp2040_hal::entry]
fn main() -> ! {
    let mut chip = pac::Peripherals::take().expect("the peripherals are free at the start");
    let resets = &mut chip.RESETS;
    let mut watchdog = Watchdog::new(chip.WATCHDOG);
    let clocks =
        init_clocks_and_plls(CRYSTAL_HERTZ, chip.XOSC, chip.CLOCKS, chip.PLL_SYS, chip.PLL_USB, resets, &mut watchdog)
            .unwrap_or_else(|_| panic!("the clocks did not start"));
    let cause = reset::cause(&watchdog);
    let watchdog = reset::start_watchdog(watchdog);
    let timer = Timer::new(chip.TIMER, resets, &clocks);
    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);

    let led_pins = (pins.gpio10, pins.gpio11, pins.gpio12);
    leds::start(chip.PIO0, chip.DMA, led_pins, timer, resets);
    let mut flash = flash::LogFlash::new(&watchdog);
    let serial_number = flash.unique_id();
    let mut board = Board::new(flash, cause, noise::gather(chip.ROSC));
    board.start();
    // Only now, as the scan would take a quarter of the time in which the log is read.
    let scan_pins = (pins.gpio2, pins.gpio3, pins.gpio4, pins.gpio5, pins.gpio6);
    let mut scans = scan::start(chip.SPI0, scan_pins, timer, clocks.peripheral_clock.freq(), resets);
    usb::start(chip.USBCTRL_REGS, chip.USBCTRL_DPRAM, clocks.usb_clock, serial_number, resets);

    let mut overtakings = 0;
    loop {
        // Fed only while both the scan and this loop run.
        if scans.has_advanced() {
            watchdog.feed();
        }
        // Taken before the changes, so that no switch is called settled while its next edge is still queued.
        let now = millis(timer);
        while let Some(change) = scans.next_change() {
            board.sense(change);
        }
        board.follow(now);
        // A piece that was lifted meanwhile gets its hints before any time goes on what is already out of date.
        let is_patient = overtakings < MOST_OVERTAKINGS;
        let is_overtaken = || is_patient && scans.has_change();
        overtakings += u8::from(is_patient);
        if is_overtaken() {
            continue;
        }
        board.light();
        // As one step, so that this frame cannot follow the newer one of a reflex.
        let shown = critical_section::with(|_| (!is_overtaken()).then(|| board.take_frame().map(leds::show)));
        if shown.is_none() {
            continue;
        }
        board.take_reflex().into_iter().for_each(|reflex| scans.arm(reflex));
        if is_overtaken() {
            continue;
        }
        overtakings = 0;
        board.report();

        let mut received = [0; 64];
        let count = usb::read(&mut received);
        board.receive(&received[..count], millis(timer));
        board.sent(usb::write(board.pending()));
        if board.wants_bootloader() {
            reset::enter_bootloader();
        }
        if count == 0 {
            // An interrupt since the last wait ends this one at once, so no work is left lying.
            cortex_m::asm::wfe();
        }
    }
}
