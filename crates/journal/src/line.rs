//! The lines of a journal: a header, and then a checksum and one JSON record on each.

use crc::{CRC_32_ISCSI, Crc};
use rlyeh_game::Record;

pub(crate) const MAGIC: &str = "rlyeh-journal ";
pub(crate) const NEWEST_VERSION: u32 = 3;
pub(crate) const CHECKSUM_DIGITS: usize = 8;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);

#[derive(Clone)]
pub(crate) enum Line {
    Header { version: u32 },
    Record(Record),
}

/// The JSON of a line whose checksum is right.
pub(crate) fn checked(line: &[u8]) -> Option<&[u8]> {
    let (sum, rest) = line.trim_ascii().split_at_checked(CHECKSUM_DIGITS)?;
    let json = rest.strip_prefix(b" ")?;
    (u32::from_str_radix(str::from_utf8(sum).ok()?, 16).ok()? == CRC.checksum(json)).then_some(json)
}

impl Line {
    pub fn read(line: &[u8]) -> Option<Self> {
        match line.trim_ascii().strip_prefix(MAGIC.as_bytes()) {
            Some(version) => Some(Self::Header { version: str::from_utf8(version).ok()?.parse().ok()? }),
            None => serde_json::from_slice(checked(line)?).ok().map(Self::Record),
        }
    }
}

/// The text that adds these to a journal.
pub fn write_lines(records: &[Record]) -> String {
    let line = |record| {
        let json = serde_json::to_string(record).expect("a record is plain data");
        format!("{:08x} {json}\n", CRC.checksum(json.as_bytes()))
    };
    records.iter().map(line).collect()
}

/// The text of a whole journal.
pub fn write_journal(records: &[Record]) -> String {
    format!("{MAGIC}{NEWEST_VERSION}\n{}", write_lines(records))
}
