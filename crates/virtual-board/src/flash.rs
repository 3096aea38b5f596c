use std::cell::RefCell;
use std::rc::Rc;

use embedded_storage_async::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use rlyeh_board::FlashLog;
use rlyeh_protocol::Settings;

const PAGE_BYTES: usize = 4096;

struct Chip {
    bytes: Vec<u8>,
    /// How many more bytes can be changed before the power fails.
    power_left: Option<usize>,
    erases: usize,
    /// How many of the next writes fail, with the power on.
    failing_writes: usize,
}

impl Chip {
    fn change(&mut self, offset: usize, change: impl FnOnce(u8) -> u8) -> Result<(), NorFlashErrorKind> {
        if let Some(left) = &mut self.power_left {
            *left = left.checked_sub(1).ok_or(NorFlashErrorKind::Other)?;
        }
        let byte = self.bytes.get_mut(offset).ok_or(NorFlashErrorKind::OutOfBounds)?;
        *byte = change(*byte);
        Ok(())
    }
}

/// NOR flash in memory: a write only clears bits. Clones share one chip, which so outlives a reboot.
#[derive(Clone)]
pub struct SimulatedFlash(Rc<RefCell<Chip>>);

impl SimulatedFlash {
    pub fn erased(pages: usize) -> Self {
        Self::holding(vec![0xff; pages * PAGE_BYTES])
    }

    pub fn holding(bytes: Vec<u8>) -> Self {
        Self(Rc::new(RefCell::new(Chip { bytes, power_left: None, erases: 0, failing_writes: 0 })))
    }

    /// As if a board had been given these.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        if settings != Settings::DEFAULT {
            let mut log = FlashLog::new(self.clone());
            log.mount();
            log.store_settings(settings);
        }
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.borrow().bytes.clone()
    }

    pub fn erases(&self) -> usize {
        self.0.borrow().erases
    }

    /// Lets only so many more bytes be written or erased, or with `None`, brings the power back.
    pub fn cut_power_after(&self, bytes: Option<usize>) {
        self.0.borrow_mut().power_left = bytes;
    }

    /// Has the next so many writes fail half way.
    pub fn fail_writes(&self, count: usize) {
        self.0.borrow_mut().failing_writes = count;
    }

    pub fn has_power(&self) -> bool {
        self.0.borrow().power_left != Some(0)
    }
}

impl ErrorType for SimulatedFlash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for SimulatedFlash {
    const READ_SIZE: usize = 1;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        let (chip, offset) = (self.0.borrow(), offset as usize);
        bytes.copy_from_slice(chip.bytes.get(offset..offset + bytes.len()).ok_or(NorFlashErrorKind::OutOfBounds)?);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.borrow().bytes.len()
    }
}

impl NorFlash for SimulatedFlash {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = PAGE_BYTES;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        let mut chip = self.0.borrow_mut();
        chip.erases += 1;
        (from..to).try_for_each(|offset| chip.change(offset as usize, |_| 0xff))
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        let mut chip = self.0.borrow_mut();
        let fails = chip.failing_writes > 0;
        chip.failing_writes -= usize::from(fails);
        let taken = &bytes[..if fails { bytes.len() / 2 } else { bytes.len() }];
        (offset as usize..).zip(taken).try_for_each(|(offset, &new)| chip.change(offset, |old| old & new))?;
        if fails { Err(NorFlashErrorKind::Other) } else { Ok(()) }
    }
}
