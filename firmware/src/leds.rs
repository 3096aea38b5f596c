//! Three WS2812B chains, each with its own PIO state machine and DMA channel. A frame goes out from RAM with no
//! help from the processor, so neither an interrupt nor a flash write can tear it. A timer starts the next.

use core::cell::RefCell;

use critical_section::Mutex;
use rlyeh_board::Frame;
use rlyeh_wiring::{CHAIN_LENGTH, CHAINS, pin};
use rp2040_hal::dma::single_buffer::{Config, Transfer};
use rp2040_hal::dma::{CH0, CH1, CH2, Channel, DMAExt, SingleChannel};
use rp2040_hal::fugit::MicrosDurationU32;
use rp2040_hal::gpio::bank0::{Gpio10, Gpio11, Gpio12};
use rp2040_hal::gpio::{FunctionNull, FunctionPio0, Pin, PullDown};
use rp2040_hal::pac::{DMA, Interrupt, NVIC, PIO0, RESETS, interrupt};
use rp2040_hal::pio::{
    InstalledProgram, PIOBuilder, PIOExt, PinDir, SM0, SM1, SM2, ShiftDirection, StateMachineIndex, Tx,
    UninitStateMachine,
};
use rp2040_hal::timer::{Alarm, Alarm1, Timer};

/// At 125 MHz, a step of the PIO program takes 40 ns. A whole divisor adds no jitter.
const PIO_DIVISOR: u16 = 5;
/// Of a 1, which is the longer.
const BIT_NANOS: u32 = 1320;
/// Newer WS2812B need the line low for 280 µs before they show a frame.
const FRAME_MICROS: u32 = CHAIN_LENGTH as u32 * 24 * BIT_NANOS / 1000 + 350;
/// The LEDs have their own supply, which may come on after the Pico's, so an unchanged frame is sent again.
const REFRESH_MICROS: u32 = 1_000_000;

type Unused<Id> = Pin<Id, FunctionNull, PullDown>;
pub type Pins = (Unused<Gpio10>, Unused<Gpio11>, Unused<Gpio12>);
const _: () = assert!(
    matches!(pin::LED_CHAINS, [10, 11, 12]),
    "the HAL names pins by type, and those above no longer match the wiring"
);

type Words = &'static mut [u32; CHAIN_LENGTH];
type Fifo<Machine> = Tx<(PIO0, Machine)>;

/// Holds its last transfer, and is empty only while it starts the next.
struct Chain<Dma: SingleChannel, Machine: StateMachineIndex>(Option<Transfer<Dma, Words, Fifo<Machine>>>);

impl<Dma: SingleChannel, Machine: StateMachineIndex> Chain<Dma, Machine> {
    /// Starts by sending `words`.
    fn new(
        program: InstalledProgram<PIO0>,
        machine: UninitStateMachine<(PIO0, Machine)>,
        pin: u8,
        channel: Dma,
        words: Words,
    ) -> Self {
        let (mut machine, _, fifo) = PIOBuilder::from_installed_program(program)
            .side_set_pin_base(pin)
            .out_shift_direction(ShiftDirection::Left)
            .autopull(true)
            .pull_threshold(24)
            .clock_divisor_fixed_point(PIO_DIVISOR, 0)
            .build(machine);
        machine.set_pindirs([(pin, PinDir::Output)]);
        machine.start();
        Self(Some(Config::new(channel, words, fifo).start()))
    }

    fn send(&mut self, colours: &[[u8; 3]; CHAIN_LENGTH]) {
        self.0 = self.0.take().map(|transfer| {
            let (channel, words, fifo) = transfer.wait();
            for (word, &[red, green, blue]) in words.iter_mut().zip(colours) {
                *word = u32::from_be_bytes([green, red, blue, 0]);
            }
            Config::new(channel, words, fifo).start()
        });
    }
}

struct Leds {
    south: Chain<Channel<CH0>, SM0>,
    middle: Chain<Channel<CH1>, SM1>,
    north: Chain<Channel<CH2>, SM2>,
    /// Rings when the chains are free again, and then when the frame is due to be refreshed.
    alarm: Alarm1,
    is_busy: bool,
    frame: Frame,
    is_sent: bool,
}

static LEDS: Mutex<RefCell<Option<Leds>>> = Mutex::new(RefCell::new(None));

fn with_leds(act: impl FnOnce(&mut Leds)) {
    critical_section::with(|section| LEDS.borrow_ref_mut(section).as_mut().map(act));
}

impl Leds {
    fn new(pio: PIO0, dma: DMA, pins: Pins, alarm: Alarm1, resets: &mut RESETS) -> Self {
        // A 0 is high for 320 ns and a 1 for 720 ns. With no data the machine waits at `out`, with the line low.
        let program = pio::pio_asm!(
            ".side_set 1",
            ".wrap_target",
            "next_bit:",
            "    out x, 1      side 0 [14]",
            "    jmp !x zero   side 1 [7]",
            "    jmp next_bit  side 1 [9]",
            "zero:",
            "    nop           side 0 [8]",
            ".wrap",
        );
        let (mut pio, first, second, third, _) = pio.split(resets);
        let mut install = || pio.install(&program.program).expect("three copies fit in the PIO's memory");
        let dma = dma.split(resets);
        let [south, middle, north] =
            cortex_m::singleton!(: [[u32; CHAIN_LENGTH]; CHAINS] = [[0; CHAIN_LENGTH]; CHAINS])
                .expect("the LEDs are set up once");
        pins.0.into_function::<FunctionPio0>();
        pins.1.into_function::<FunctionPio0>();
        pins.2.into_function::<FunctionPio0>();
        Self {
            south: Chain::new(install(), first, pin::LED_CHAINS[0], dma.ch0, south),
            middle: Chain::new(install(), second, pin::LED_CHAINS[1], dma.ch1, middle),
            north: Chain::new(install(), third, pin::LED_CHAINS[2], dma.ch2, north),
            alarm,
            is_busy: true,
            frame: Frame::DARK,
            is_sent: true,
        }
    }

    fn ring_in(&mut self, micros: u32) {
        self.alarm.schedule(MicrosDurationU32::micros(micros)).expect("the time is within the alarm's reach");
        // A ring that was already due would be taken for this one.
        self.alarm.clear_interrupt();
        NVIC::unpend(Interrupt::TIMER_IRQ_1);
    }

    fn send(&mut self) {
        let [south, middle, north] = &self.frame.0;
        self.south.send(south);
        self.middle.send(middle);
        self.north.send(north);
        (self.is_busy, self.is_sent) = (true, true);
        self.ring_in(FRAME_MICROS);
    }
}

/// Darkens the LEDs, which keep their colours through a reset of the chip.
pub fn start(pio: PIO0, dma: DMA, pins: Pins, mut timer: Timer, resets: &mut RESETS) {
    let mut leds = Leds::new(pio, dma, pins, timer.alarm_1().expect("the alarm is free at the start"), resets);
    leds.alarm.enable_interrupt();
    leds.ring_in(FRAME_MICROS);
    critical_section::with(|section| LEDS.replace(section, Some(leds)));
    // SAFETY: no critical section relies on this interrupt being masked.
    unsafe { NVIC::unmask(Interrupt::TIMER_IRQ_1) };
}

/// Sends a frame now, or as soon as the chains are free.
pub fn show(frame: &Frame) {
    with_leds(|leds| {
        if leds.frame != *frame {
            leds.frame.clone_from(frame);
            leds.is_sent = false;
            if !leds.is_busy {
                leds.send();
            }
        }
    });
}

#[interrupt]
fn TIMER_IRQ_1() {
    with_leds(|leds| {
        if core::mem::take(&mut leds.is_busy) && leds.is_sent { leds.ring_in(REFRESH_MICROS) } else { leds.send() }
    });
}
