use crc::{CRC_64_XZ, Crc};
use rlyeh_game::{Game, StoredDetails};

static CRC: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

/// The same for equal games, on any computer.
pub fn digest(game: &Game) -> u64 {
    let whole = (game.start.to_string(), &game.plies, StoredDetails::of(game.details.clone(), false), game.options);
    CRC.checksum(&serde_json::to_vec(&whole).expect("a game is plain data"))
}
