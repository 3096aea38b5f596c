//! The log's part of the flash. The program runs from the same chip, which cannot be read while it is written:
//! for that time interrupts are off, and only RAM and the boot ROM are used.

use core::sync::atomic::{Ordering, compiler_fence};

use embedded_storage_async::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use rp2040_hal::{Watchdog, pac, rom_data};

/// The second-stage bootloader, which sets up fast reads. It suits the Pico's W25Q16JV.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// The second of the Pico's two MiB. A firmware update leaves it alone.
const LOG_START: u32 = 1 << 20;
const LOG_BYTES: usize = 1 << 20;
/// Where the flash is mapped.
const XIP_BASE: u32 = 0x1000_0000;
const PROGRAM_BYTES: usize = 256;
const SECTOR_BYTES: usize = 4096;
/// The ROM takes these for erasing large blocks, which one sector never fills.
const BLOCK_BYTES: u32 = 1 << 16;
const BLOCK_ERASE: u8 = 0xd8;
const READ_UNIQUE_ID: u8 = 0x4b;

/// The boot ROM's routines, looked up beforehand as the lookup's own code is in flash.
struct Rom {
    connect: unsafe extern "C" fn(),
    exit_xip: unsafe extern "C" fn(),
    erase: unsafe extern "C" fn(u32, usize, u32, u8),
    program: unsafe extern "C" fn(u32, *const u8, usize),
    flush_cache: unsafe extern "C" fn(),
}

/// Programs one page, or with none erases one sector.
///
/// # Safety
/// Interrupts must be off, `address` must be aligned and outside the program, and all that the other arguments
/// point to must be in RAM or ROM.
#[unsafe(link_section = ".data.change_flash")]
#[inline(never)]
unsafe fn change_flash(rom: &Rom, enter_xip: unsafe extern "C" fn(), address: u32, page: Option<&[u8; PROGRAM_BYTES]>) {
    // SAFETY: this is the order that the datasheet gives, and nothing here calls into flash.
    unsafe {
        (rom.connect)();
        (rom.exit_xip)();
        match page {
            Some(bytes) => (rom.program)(address, bytes as *const _ as *const u8, PROGRAM_BYTES),
            None => (rom.erase)(address, SECTOR_BYTES, BLOCK_BYTES, BLOCK_ERASE),
        }
        (rom.flush_cache)();
        enter_xip();
    }
}

/// Sends the chip `bytes` as one command, and replaces each with the byte that came back meanwhile.
///
/// # Safety
/// As for [`change_flash`].
#[unsafe(link_section = ".data.command_flash")]
#[inline(never)]
unsafe fn command_flash(rom: &Rom, enter_xip: unsafe extern "C" fn(), bytes: &mut [u8]) {
    // SAFETY: nothing else uses these registers while interrupts are off, and nothing here calls into flash.
    unsafe {
        let (ssi, select) = (&*pac::XIP_SSI::ptr(), (*pac::IO_QSPI::ptr()).gpio_qspiss().gpio_ctrl());
        (rom.connect)();
        (rom.exit_xip)();
        // Left to itself, the controller would end the command between two bytes.
        select.write(|control| control.outover().low());
        for byte in bytes {
            ssi.dr0().write(|data| data.bits(u32::from(*byte)));
            while ssi.sr().read().rfne().bit_is_clear() {}
            *byte = ssi.dr0().read().bits() as u8;
        }
        select.write(|control| control.outover().high());
        // This also hands the chip select back to the controller.
        (rom.flush_cache)();
        enter_xip();
    }
}

pub struct LogFlash<'a> {
    rom: Rom,
    /// A copy in RAM. The ROM's own way back to reading would leave the flash several times slower.
    boot2: [u32; 64],
    /// Replaying the longest game, or erasing the whole log, outlasts the watchdog.
    watchdog: &'a Watchdog,
}

impl<'a> LogFlash<'a> {
    pub fn new(watchdog: &'a Watchdog) -> Self {
        let rom = Rom {
            connect: rom_data::connect_internal_flash::ptr(),
            exit_xip: rom_data::flash_exit_xip::ptr(),
            erase: rom_data::flash_range_erase::ptr(),
            program: rom_data::flash_range_program::ptr(),
            flush_cache: rom_data::flash_flush_cache::ptr(),
        };
        let (words, _) = BOOT2.as_chunks();
        Self { rom, boot2: core::array::from_fn(|index| u32::from_le_bytes(words[index])), watchdog }
    }

    /// The number that the chip's maker gave it, and no other.
    pub fn unique_id(&mut self) -> u64 {
        // The command, four dummy bytes, and the eight of the reply.
        let mut bytes = [0; 13];
        bytes[0] = READ_UNIQUE_ID;
        let enter_xip = self.enter_xip();
        // SAFETY: interrupts are off, the second core never starts, DMA reads only RAM, and all else is on the stack.
        critical_section::with(|_| unsafe { command_flash(&self.rom, enter_xip, &mut bytes) });
        let [_, _, _, _, _, id @ ..] = bytes;
        u64::from_be_bytes(id)
    }

    fn change(&mut self, offset: u32, page: Option<&[u8; PROGRAM_BYTES]>) {
        self.watchdog.feed();
        let enter_xip = self.enter_xip();
        // SAFETY: interrupts are off, the second core never starts, and DMA reads only RAM. The callers have
        // checked the offset, and both `self` and the page are on the stack.
        critical_section::with(|_| unsafe { change_flash(&self.rom, enter_xip, LOG_START + offset, page) });
        compiler_fence(Ordering::SeqCst);
    }

    fn enter_xip(&self) -> unsafe extern "C" fn() {
        let thumb_entry = self.boot2.as_ptr().cast::<u8>().wrapping_add(1);
        // SAFETY: boot2 is Thumb code that runs at any word-aligned address, and returns to a caller if it has one.
        unsafe { core::mem::transmute::<*const u8, unsafe extern "C" fn()>(thumb_entry) }
    }

    /// The log's bytes, which must not be held across a change.
    fn bytes(&self, offset: u32, length: usize) -> Result<&[u8], NorFlashErrorKind> {
        // SAFETY: the range is mapped, no Rust object lives there, and it changes only through `&mut self`.
        let log = unsafe { core::slice::from_raw_parts((XIP_BASE + LOG_START) as *const u8, LOG_BYTES) };
        log.get(offset as usize..).and_then(|rest| rest.get(..length)).ok_or(NorFlashErrorKind::OutOfBounds)
    }
}

impl ErrorType for LogFlash<'_> {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for LogFlash<'_> {
    const READ_SIZE: usize = 1;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.watchdog.feed();
        bytes.copy_from_slice(self.bytes(offset, bytes.len())?);
        Ok(())
    }

    fn capacity(&self) -> usize {
        LOG_BYTES
    }
}

impl NorFlash for LogFlash<'_> {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = SECTOR_BYTES;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.bytes(from, to.wrapping_sub(from) as usize)?;
        if !((from | to) as usize).is_multiple_of(SECTOR_BYTES) {
            return Err(NorFlashErrorKind::NotAligned);
        }
        // A sector at a time, so that the scan runs between them.
        (from..to).step_by(SECTOR_BYTES).for_each(|sector| self.change(sector, None));
        Ok(())
    }

    async fn write(&mut self, mut offset: u32, mut bytes: &[u8]) -> Result<(), Self::Error> {
        self.bytes(offset, bytes.len())?;
        while !bytes.is_empty() {
            // The ROM programs only whole pages, and a byte of ones changes nothing.
            let within = offset as usize % PROGRAM_BYTES;
            let (part, rest) = bytes.split_at(bytes.len().min(PROGRAM_BYTES - within));
            let mut page = [0xff; PROGRAM_BYTES];
            page[within..within + part.len()].copy_from_slice(part);
            self.change(offset - within as u32, Some(&page));
            // The ROM reports no failure, so a worn cell shows only as a bit that has stayed set.
            if self.bytes(offset, part.len())?.iter().zip(part).any(|(stored, wanted)| stored & !wanted != 0) {
                return Err(NorFlashErrorKind::Other);
            }
            (offset, bytes) = (offset + part.len() as u32, rest);
        }
        Ok(())
    }
}
