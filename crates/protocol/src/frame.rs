//! A frame is a message's postcard bytes and their CRC-32, COBS-encoded, with a zero on each side.
//! The leading zero cuts off any noise, such as a modem manager's AT commands.

use crc::{CRC_32_ISCSI, Crc};
use heapless::{Deque, Vec};
use serde::{Serialize, de::DeserializeOwned};

/// No frame is longer, its zeros apart. A status with every site in each of its sets needs about 460.
pub const MAX_FRAME_BYTES: usize = 480;
const CRC_BYTES: usize = 4;
const MAX_MESSAGE_BYTES: usize = MAX_FRAME_BYTES - CRC_BYTES - 4;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FrameError {
    #[error("a frame is longer than {MAX_FRAME_BYTES} bytes")]
    TooLong,
    #[error("a frame fails its checksum")]
    Damaged,
    #[error("a sound frame holds a message that this release does not know")]
    Unknown,
}

#[derive(Default)]
pub struct Decoder {
    frame: Vec<u8, MAX_FRAME_BYTES>,
    overflowed: bool,
}

impl Decoder {
    /// Takes one byte, and gives a result if it ends a frame.
    pub fn push<M: DeserializeOwned>(&mut self, byte: u8) -> Option<Result<M, FrameError>> {
        if byte != 0 {
            self.overflowed |= self.frame.push(byte).is_err();
            return None;
        }
        let result = match core::mem::take(&mut self.overflowed) {
            true => Some(Err(FrameError::TooLong)),
            false => (!self.frame.is_empty()).then(|| decode(&mut self.frame)),
        };
        self.frame.clear();
        result
    }
}

fn decode<M: DeserializeOwned>(frame: &mut [u8]) -> Result<M, FrameError> {
    let length = cobs::decode_in_place(frame).map_err(|_| FrameError::Damaged)?;
    let (message, crc) = frame[..length].split_last_chunk::<CRC_BYTES>().ok_or(FrameError::Damaged)?;
    if message.is_empty() || CRC.checksum(message) != u32::from_le_bytes(*crc) {
        return Err(FrameError::Damaged);
    }
    match postcard::take_from_bytes(message) {
        Ok((message, [])) => Ok(message),
        _ => Err(FrameError::Unknown),
    }
}

/// Frames that wait to be sent. When the other end stops reading, new ones are dropped whole, and nothing waits.
#[derive(Default)]
pub struct Outbox<const BYTES: usize> {
    bytes: Deque<u8, BYTES>,
}

impl<const BYTES: usize> Outbox<BYTES> {
    /// Queues a message, and tells whether there was room.
    pub fn send(&mut self, message: &impl Serialize) -> bool {
        let mut plain = [0; MAX_MESSAGE_BYTES + CRC_BYTES];
        let Ok(length) = postcard::to_slice(message, &mut plain[..MAX_MESSAGE_BYTES]).map(|used| used.len()) else {
            return false;
        };
        let crc = CRC.checksum(&plain[..length]).to_le_bytes();
        plain[length..length + CRC_BYTES].copy_from_slice(&crc);
        let mut frame = [0; MAX_FRAME_BYTES + 2];
        let length = cobs::encode(&plain[..length + CRC_BYTES], &mut frame[1..]) + 2;
        let fits = length <= self.room();
        if fits {
            self.bytes.extend(&frame[..length]);
        }
        fits
    }

    pub fn room(&self) -> usize {
        BYTES - self.bytes.len()
    }

    /// The next bytes to write. It is empty only when all have been written.
    pub fn pending(&self) -> &[u8] {
        self.bytes.as_slices().0
    }

    /// Forgets bytes that have been written.
    pub fn consume(&mut self, count: usize) {
        for _ in 0..count {
            self.bytes.pop_front();
        }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
    }
}
