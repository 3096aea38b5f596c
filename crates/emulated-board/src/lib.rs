//! Internal to rlyeh. The firmware's UF2 on an emulated RP2040, driven at its pins and its USB port.
//!
//! It needs Node.js and a built firmware, so this crate's tests are ignored until `firmware/test` runs them.

mod process;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rlyeh_board::Frame;
use rlyeh_protocol::Site;
use rlyeh_virtual_board::Rig;
use rlyeh_wiring::{CHAIN_LENGTH, ROW_SETTLE_MICROS, pin};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::process::Emulator;

/// A path in the project's source tree.
pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Timing {
    /// Leaps over the time in which the firmware would only scan and sleep.
    Skipping,
    /// Every cycle at 125 MHz, with a flash that takes no time.
    Exact,
    /// As `Exact`, and charges for cache misses and for flash writes.
    SlowFlash,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    pub stack_bytes: u32,
    /// The longest time between two samples of one row, while none was skipped.
    pub scan_gap_nanos: f64,
    /// Pages of flash written.
    pub programs: u32,
    /// Sectors of flash erased.
    pub erases: u32,
    pub resets: u32,
    pub in_bootloader: bool,
}

/// What the LEDs read from the waveform at their pins.
pub struct SeenFrame {
    /// From the last move of a switch to the frame's last bit.
    pub nanos: f64,
    pub frame: Frame,
}

/// Once the emulator has failed, as when the firmware breaks a rule of the circuit, the board falls silent and
/// [`check`](Self::check) tells why.
pub struct EmulatedBoard {
    emulator: Emulator,
    failure: Option<anyhow::Error>,
}

impl EmulatedBoard {
    /// Powers a board with no pieces and an empty log. `RLYEH_UF2` names another image than the one last built.
    pub fn start() -> Result<Self> {
        let image = std::env::var_os("RLYEH_UF2").map_or_else(|| project_path("target/firmware/rlyeh.uf2"), Into::into);
        ensure!(image.exists(), "there is no firmware to run: firmware/build makes it");
        let wiring = json!({
            "shiftClock": pin::SHIFT_CLOCK, "rowData": pin::ROW_DATA, "columnData": pin::COLUMN_DATA,
            "rowLatch": pin::ROW_LATCH, "columnLoad": pin::COLUMN_LOAD, "rowSettleMicros": ROW_SETTLE_MICROS,
            "ledChains": pin::LED_CHAINS, "chainLength": CHAIN_LENGTH,
        });
        Ok(Self {
            emulator: Emulator::start(&project_path("firmware/emulator/src/main.js"), &image, &wiring)?,
            failure: None,
        })
    }

    pub fn check(&self) -> Result<()> {
        self.failure.as_ref().map_or(Ok(()), |failure| Err(anyhow::anyhow!("{failure:#}")))
    }

    fn ask<T: DeserializeOwned + Default>(&mut self, command: Value) -> T {
        if self.failure.is_some() {
            return T::default();
        }
        self.emulator.ask(&command).unwrap_or_else(|failure| {
            self.failure = Some(failure);
            T::default()
        })
    }

    pub fn set_timing(&mut self, timing: Timing) {
        self.ask(json!({"do": "timing", "timing": timing}))
    }

    /// Opens a switch at the worst moment: just after its row is next sampled.
    pub fn lift_after_sample(&mut self, site: Site) {
        self.ask(json!({"do": "lift-after-sample", "file": site.file(), "rank": site.rank()}))
    }

    /// Whether the host takes the packets that the board offers.
    pub fn set_host_reads(&mut self, reads: bool) {
        self.ask(json!({"do": "host-reads", "reads": reads}))
    }

    /// Starts the chip again with only its flash and the pieces as they were.
    pub fn cut_power(&mut self) {
        self.ask(json!({"do": "cut-power"}))
    }

    /// Puts bytes in the flash, as an earlier life of the board would have.
    pub fn store(&mut self, offset: usize, bytes: &[u8]) {
        self.ask(json!({"do": "store", "offset": offset, "bytes": bytes}))
    }

    /// Raises a hard fault, which the firmware turns into a panic.
    pub fn fault(&mut self) {
        self.ask(json!({"do": "fault"}))
    }

    /// Traps the main loop, and leaves the interrupts running.
    pub fn hang(&mut self) {
        self.ask(json!({"do": "hang"}))
    }

    /// The figures since the last call.
    pub fn take_figures(&mut self) -> Figures {
        self.ask(json!({"do": "figures"}))
    }

    /// The frames since the last call, or since a switch last moved.
    pub fn take_frames(&mut self) -> Vec<SeenFrame> {
        #[derive(Deserialize)]
        struct Sent {
            nanos: f64,
            /// Green, red and blue for each LED, in hexadecimal.
            colours: String,
        }
        let decode = |Sent { nanos, colours }| {
            let mut frame = Frame::DARK;
            for (index, led) in frame.0.as_flattened_mut().iter_mut().enumerate() {
                let [_, green, red, blue] =
                    u32::from_str_radix(colours.get(6 * index..6 * index + 6)?, 16).ok()?.to_be_bytes();
                *led = [red, green, blue];
            }
            Some(SeenFrame { nanos, frame })
        };
        self.ask::<Vec<Sent>>(json!({"do": "frames"})).into_iter().filter_map(decode).collect()
    }
}

impl Rig for EmulatedBoard {
    fn set_switch(&mut self, site: Site, closed: bool) {
        self.ask(json!({"do": "switch", "file": site.file(), "rank": site.rank(), "closed": closed}))
    }

    fn advance(&mut self, millis: u32) {
        self.ask(json!({"do": "advance", "millis": millis}))
    }

    fn write(&mut self, bytes: &[u8]) {
        self.ask(json!({"do": "write", "bytes": bytes}))
    }

    fn read(&mut self) -> Vec<u8> {
        self.ask(json!({"do": "read"}))
    }
}

/// Lends the board, so that its owner can still ask why it fell silent.
impl Rig for &mut EmulatedBoard {
    fn set_switch(&mut self, site: Site, closed: bool) {
        (**self).set_switch(site, closed);
    }

    fn advance(&mut self, millis: u32) {
        (**self).advance(millis);
    }

    fn write(&mut self, bytes: &[u8]) {
        (**self).write(bytes);
    }

    fn read(&mut self) -> Vec<u8> {
        (**self).read()
    }
}
