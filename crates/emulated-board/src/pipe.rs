//! A board, emulated or virtual, that does one step for each line of JSON, and answers it with one.

use std::io::{self, Read, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use rlyeh_emulated_board::EmulatedBoard;
use rlyeh_protocol::{Site, Sites};
use rlyeh_virtual_board::{Rig, SimulatedFlash, VirtualBoard};
use serde::Deserialize;
use serde_json::json;
use serialport::{SerialPort, TTYPort};

const LOG_PAGES: usize = 256;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Step {
    restart: bool,
    switches: Vec<(String, bool)>,
    write: Vec<u8>,
    millis: u32,
    /// Its cable goes to the pseudo-terminal, where a daemon may be.
    at_terminal: bool,
}

trait Chip: Rig {
    fn restart(&mut self);
    fn is_in_bootloader(&mut self) -> Result<bool>;
}

impl Chip for VirtualBoard {
    fn restart(&mut self) {
        self.reboot();
    }

    fn is_in_bootloader(&mut self) -> Result<bool> {
        Ok(self.wants_bootloader())
    }
}

impl Chip for EmulatedBoard {
    fn restart(&mut self) {
        self.cut_power();
    }

    fn is_in_bootloader(&mut self) -> Result<bool> {
        let figures = self.take_figures();
        self.check().map(|()| figures.in_bootloader)
    }
}

pub(crate) fn run(is_emulated: bool) -> Result<()> {
    let mut board: Box<dyn Chip> = match is_emulated {
        true => Box::new(EmulatedBoard::start()?),
        false => Box::new(VirtualBoard::with_flash(Sites::EMPTY, SimulatedFlash::erased(LOG_PAGES))),
    };
    let (mut terminal, far_end) = TTYPort::pair()?;
    terminal.set_timeout(Duration::ZERO)?;
    for line in io::stdin().lines() {
        let mut step: Step = serde_json::from_str(&line?)?;
        if step.restart {
            board.restart();
        }
        for (name, closed) in step.switches {
            board.set_switch(Site::from_name(&name).with_context(|| format!("{name} is no switch"))?, closed);
        }
        if step.at_terminal {
            // It ends with a timeout, once nothing more waits.
            drop(terminal.read_to_end(&mut step.write));
        }
        board.write(&step.write);
        board.advance(step.millis);
        let mut read = board.read();
        if step.at_terminal {
            drop(terminal.write(&std::mem::take(&mut read)));
        }
        let reply = json!({"read": read, "inBootloader": board.is_in_bootloader()?, "terminal": far_end.name()});
        writeln!(io::stdout(), "{reply}")?;
    }
    Ok(())
}
