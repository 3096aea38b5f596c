//! The flash as a ring of items, in which the oldest page gives way.
//!
//! sequential-storage writes them: it levels the wear and survives a power cut at any byte. But it reads only from
//! the oldest item on, and takes seconds over a full flash. So they are read here, from any address.

use crc::{Algorithm, CRC_16_MODBUS, CRC_32_ISCSI, Crc};
use embassy_futures::block_on;
use embedded_storage_async::nor_flash::{ErrorType, NorFlash, ReadNorFlash};
use rlyeh_log::MAX_ENTRY_BYTES;
use sequential_storage::cache::Cache;
use sequential_storage::queue::{QueueConfig, QueueStorage};

/// A page begins and ends with a word that marks it. An item is a word of header, and its data in whole words.
/// With smaller words, the library may start an item inside a header that a power cut tore. Once in 256 times the
/// two then read as one sound header, and the new item is lost.
const WORD: u32 = 8;
pub(crate) const MAX_ITEM_BYTES: usize = MAX_ENTRY_BYTES + 1;
/// Read at a time. It holds the longest item.
const CHUNK_BYTES: usize = 2048;
/// Pages kept erased ahead of the writer, so that play never waits for an erase. Each holds about 200 entries.
const SPARE_PAGES: u32 = 4;

static DATA_CRC: Crc<u32> = Crc::<u32>::new(&Algorithm { init: 0x7777_7777, ..CRC_32_ISCSI });
static LENGTH_CRC: Crc<u16> = Crc::<u16>::new(&Algorithm { poly: 0x7458, xorout: 0xffff, ..CRC_16_MODBUS });

/// The data's checksum, its length, and the length's checksum.
type Header = [u8; WORD as usize];

#[inline(always)]
fn data_length(&[.., low, high, sum_low, sum_high]: &Header) -> Option<usize> {
    let mut digest = const { LENGTH_CRC.digest() };
    digest.update(&[low, high]);
    (digest.finalize().min(0xfffe) == u16::from_le_bytes([sum_low, sum_high]))
        .then(|| u16::from_le_bytes([low, high]).into())
}

fn is_sound(&[a, b, c, d, ..]: &Header, data: &[u8]) -> bool {
    let mut digest = const { DATA_CRC.digest() };
    digest.update(data);
    let sum = digest.finalize();
    // The library avoids the first bytes that an erased or removed item has.
    sum ^ u32::from(matches!(sum as u8, 0 | 0xff)) == u32::from_le_bytes([a, b, c, d])
}

/// Notes which page the library erases, since it does not tell.
struct Watched<F> {
    flash: F,
    erased: Option<u32>,
}

impl<F: ErrorType> ErrorType for Watched<F> {
    type Error = F::Error;
}

impl<F: NorFlash> ReadNorFlash for Watched<F> {
    const READ_SIZE: usize = F::READ_SIZE;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), F::Error> {
        self.flash.read(offset, bytes).await
    }

    fn capacity(&self) -> usize {
        self.flash.capacity()
    }
}

impl<F: NorFlash> NorFlash for Watched<F> {
    const WRITE_SIZE: usize = WORD as usize;
    const ERASE_SIZE: usize = F::ERASE_SIZE;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), F::Error> {
        self.erased = Some(from);
        self.flash.erase(from, to).await
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), F::Error> {
        self.flash.write(offset, bytes).await
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Unused,
    BeingFilled,
    Full,
}

/// Word-aligned, which lets a small processor fill it four times as fast.
#[repr(align(4))]
struct Chunk([u8; CHUNK_BYTES]);

pub(crate) struct Ring<F> {
    flash: Watched<F>,
    /// Where the newest item that has been read ends.
    end: u32,
    /// The page being written, and how many pages after it are known to be erased.
    spare: (u32, u32),
    /// The last write or erase failed.
    failed: bool,
}

impl<F: NorFlash> Ring<F> {
    const PAGE: u32 = F::ERASE_SIZE as u32;

    pub fn new(flash: F) -> Self {
        Self { flash: Watched { flash, erased: None }, end: WORD, spare: (0, 0), failed: false }
    }

    fn pages(&self) -> u32 {
        self.flash.capacity() as u32 / Self::PAGE
    }

    fn read(&mut self, address: u32, bytes: &mut [u8]) {
        if block_on(self.flash.flash.read(address, bytes)).is_err() {
            bytes.fill(0xff);
        }
    }

    /// Pages are counted round the ring. One whose erase was cut short is unused.
    fn page(&mut self, page: u32) -> Page {
        let start = page % self.pages() * Self::PAGE;
        let mut is_marked = |address| {
            let mut marker = [0];
            self.read(address, &mut marker);
            marker[0].count_zeros() >= 4
        };
        match (is_marked(start), is_marked(start + Self::PAGE - 1)) {
            (false, _) => Page::Unused,
            (true, false) => Page::BeingFilled,
            (true, true) => Page::Full,
        }
    }

    /// Makes the oldest item the next that [`read_on`](Self::read_on) gives.
    pub fn rewind(&mut self) {
        let pages = self.pages();
        let mut first = |from: u32, wanted| (from..from + pages).find(|&page| self.page(page) == wanted);
        let youngest =
            first(0, Page::BeingFilled).or_else(|| first(0, Page::Full).and_then(|it| first(it, Page::Unused)));
        let oldest = youngest.map_or(0, |youngest| first(youngest, Page::Full).unwrap_or(youngest));
        self.end = oldest % pages * Self::PAGE + WORD;
    }

    /// As [`walk`](Self::walk), over the items that have not been read yet.
    pub fn read_on(&mut self, is_wanted: impl Fn(&[u8]) -> bool, visit: impl FnMut(u32, &[u8]) -> bool) {
        self.end = self.walk(self.end, is_wanted, visit);
    }

    /// Gives the sound items from `address` on that are wanted, each with its address, while `visit` takes them.
    /// Tells the address at which it stopped. Those that are not wanted go unchecked, which is much quicker.
    pub fn walk(
        &mut self,
        mut address: u32,
        is_wanted: impl Fn(&[u8]) -> bool,
        mut visit: impl FnMut(u32, &[u8]) -> bool,
    ) -> u32 {
        let Chunk(buffer) = &mut Chunk([0; _]);
        for _ in 0..self.pages() {
            let page = address / Self::PAGE;
            let limit = (page + 1) * Self::PAGE - WORD;
            let mut unread: &[u8] = &[];
            while address < limit {
                let room = (limit - address) as usize;
                if unread.len() < room.min(WORD as usize + MAX_ITEM_BYTES) {
                    let chunk = &mut buffer[..room.min(CHUNK_BYTES)];
                    self.read(address, chunk);
                    unread = chunk;
                }
                let Some((header, rest)) = unread.split_first_chunk() else { break };
                let size = match data_length(header).filter(|length| WORD as usize + length <= room) {
                    None if *header == [0xff; WORD as usize] => break,
                    None => WORD as usize,
                    Some(length) => {
                        let data = rest.get(..length).filter(|data| is_wanted(data) && is_sound(header, data));
                        if data.is_some_and(|data| !visit(address, data)) {
                            return address;
                        }
                        (WORD as usize + length).next_multiple_of(WORD as usize)
                    }
                };
                (address, unread) = (address + size as u32, unread.get(size..).unwrap_or_default());
            }
            if self.page(page) != Page::Full || self.page(page + 1) == Page::Unused {
                break;
            }
            address = (page + 1) % self.pages() * Self::PAGE + WORD;
        }
        address
    }

    /// Whether no more than this part of the ring can be written before an address is erased.
    pub fn will_soon_erase(&self, address: u32, part: u32) -> bool {
        let pages = self.pages();
        let ahead = (address / Self::PAGE + pages - 1 - self.end / Self::PAGE) % pages;
        ahead < SPARE_PAGES + pages.div_ceil(part)
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    /// Adds an item. Even if that fails, it may have been written.
    pub fn push(&mut self, item: &[u8]) {
        let (page, pages) = (self.end / Self::PAGE, self.pages());
        // The library looks through all the pages that it is given, and this one and the next are all it can need.
        let is_usual = page + 2 <= pages && self.page(page) == Page::BeingFilled;
        let given = if is_usual { page..page + 2 } else { 0..pages };
        let config = QueueConfig::new(given.start * Self::PAGE..given.end * Self::PAGE);
        self.failed =
            block_on(QueueStorage::new(&mut self.flash, config, Cache::new_uncached()).push(item, true)).is_err();
    }

    /// The addresses that have been erased, if a page has since the last call.
    pub fn take_erased(&mut self) -> Option<core::ops::Range<u32>> {
        self.flash.erased.take().map(|start| start..start + Self::PAGE)
    }

    fn erase_if_used(&mut self, page: u32) {
        let (start, mut chunk) = (page % self.pages() * Self::PAGE, [0; 256]);
        let is_blank = (start..start + Self::PAGE).step_by(chunk.len()).all(|address| {
            self.read(address, &mut chunk);
            chunk == [0xff; 256]
        });
        if !is_blank {
            self.failed |= block_on(self.flash.erase(start, start + Self::PAGE)).is_err();
        }
    }

    pub fn erase_all(&mut self) {
        (0..self.pages()).for_each(|page| self.erase_if_used(page));
        (self.end, self.flash.erased) = (WORD, None);
    }

    /// Erases at most one page ahead of the writer. Tells whether it did.
    pub fn erase_ahead(&mut self) -> bool {
        let writing = self.end / Self::PAGE;
        if self.spare.0 != writing {
            self.spare = (writing, 0);
        }
        if self.spare.1 < SPARE_PAGES {
            self.spare.1 += 1;
            self.erase_if_used(writing + self.spare.1);
        }
        self.flash.erased.is_some()
    }
}
