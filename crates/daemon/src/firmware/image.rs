//! The UF2 file, and whether it is safe to write.

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rlyeh_host::firmware::{Cause, Failure};
use uftwo::{BLOCK_SIZE, Block, BlockError, Flags, MAGIC_NUMBER};

const NAME: &str = "rlyeh.uf2";
const PAGE_BYTES: u32 = 256;
const RP2040_FAMILY: u32 = 0xe48b_ff56;
/// The flash's second MiB holds the games and settings.
const PROGRAM_FLASH: Range<u32> = 0x1000_0000..0x1010_0000;
/// Twice the whole flash, as half of each block is padding.
const MAX_BYTES: u64 = 4 << 20;

/// Beside the program, or else where the package puts it.
pub(super) fn find(program: &Path) -> PathBuf {
    let packaged = program.ancestors().nth(2).map(|prefix| prefix.join("share/rlyeh").join(NAME));
    let beside = program.with_file_name(NAME);
    packaged.filter(|packaged| !beside.exists() && packaged.exists()).unwrap_or(beside)
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|why| Cause::NoImage.because(format!("cannot read {}: {why}", path.display())))?;
    check(&bytes).map_err(|why| Cause::BadImage.because(format!("{} {why}", path.display())))?;
    Ok(bytes)
}

/// A block is read in place, as words.
#[repr(align(4))]
struct Aligned([u8; BLOCK_SIZE]);

/// The bootloader passes over a block that it dislikes, and then waits for ever with half a program.
fn check(bytes: &[u8]) -> Result<(), &'static str> {
    const OUT_OF_ORDER: &str = "is cut short, or its blocks are out of order";
    let require = |holds: bool, otherwise| holds.then_some(()).ok_or(otherwise);
    require(bytes.len() as u64 <= MAX_BYTES, "is larger than the Pico's flash")?;
    require(bytes.starts_with(&MAGIC_NUMBER[0].to_le_bytes()), "is no UF2 file")?;
    let (blocks, rest) = bytes.as_chunks::<BLOCK_SIZE>();
    require(rest.is_empty(), "is cut short")?;
    for (index, bytes) in (0..).zip(blocks) {
        let block = Block::from_bytes(&Aligned(*bytes).0).map_err(|why| match why {
            BlockError::BlockNumberInvalid => OUT_OF_ORDER,
            _ => "has a damaged block",
        })?;
        let Block { flags, target_addr: address, data_len: size, board_family_id_or_file_size: family, .. } = block;
        require(flags.contains(Flags::FamilyId) && family == RP2040_FAMILY, "is not for an RP2040")?;
        require(address < PROGRAM_FLASH.end, "reaches past the flash's first MiB, into the games and settings")?;
        require(
            !flags.contains(Flags::NotMainFlash) && address >= PROGRAM_FLASH.start,
            "has a block that is not for the flash",
        )?;
        require(index > 0 || address == PROGRAM_FLASH.start, "does not begin where the Pico starts")?;
        require(size == PAGE_BYTES && address.is_multiple_of(PAGE_BYTES), "has a block that is no whole page")?;
        require(block.block == index && block.total_blocks as usize == blocks.len(), OUT_OF_ORDER)?;
    }
    Ok(())
}

#[cfg(test)]
pub(super) fn sample(pages: u32) -> Vec<u8> {
    let block = |index: u32| {
        let address = PROGRAM_FLASH.start + index * PAGE_BYTES;
        let header = [
            MAGIC_NUMBER[0],
            MAGIC_NUMBER[1],
            Flags::FamilyId.bits(),
            address,
            PAGE_BYTES,
            index,
            pages,
            RP2040_FAMILY,
        ];
        header.into_iter().chain([index; 119]).chain([MAGIC_NUMBER[2]]).flat_map(u32::to_le_bytes)
    };
    (0..pages).flat_map(block).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_may_fill_the_first_half_of_the_flash_and_no_more() {
        assert_eq!(check(&sample(4096)), Ok(()));
        assert!(check(&sample(4097)).unwrap_err().contains("games and settings"));
    }

    #[test]
    fn each_flaw_is_named() {
        let with = |word: usize, value: u32| {
            let mut bytes = sample(3);
            bytes[word * 4..][..4].copy_from_slice(&value.to_le_bytes());
            bytes
        };
        for (bytes, cause) in [
            (Vec::new(), "no UF2"),
            (b"<html>Not found".to_vec(), "no UF2"),
            (sample(3)[..1000].to_vec(), "cut short"),
            (sample(3)[..1024].to_vec(), "cut short"),
            (with(255, 0), "damaged"),
            (with(7, 0xe48b_ff59), "not for an RP2040"),
            (with(2, (Flags::FamilyId | Flags::NotMainFlash).bits()), "not for the flash"),
            (with(3, 0x1000_0100), "does not begin"),
            (with(128 + 3, 0x101f_0000), "games and settings"),
            (with(4, 476), "no whole page"),
            (with(128 + 5, 0), "out of order"),
            (sample(8193), "larger"),
        ] {
            assert!(check(&bytes).unwrap_err().contains(cause), "{cause}");
        }
    }

    #[test]
    fn the_image_beside_the_program_comes_before_the_packaged_one() {
        let root = tempfile::tempdir().unwrap();
        let [program, beside, packaged] =
            ["bin/rlyeh", "bin/rlyeh.uf2", "share/rlyeh/rlyeh.uf2"].map(|path| root.path().join(path));
        assert_eq!(find(&program), beside);
        for image in [packaged, beside] {
            std::fs::create_dir_all(image.parent().unwrap()).unwrap();
            std::fs::write(&image, "").unwrap();
            assert_eq!(find(&program), image);
        }
    }
}
