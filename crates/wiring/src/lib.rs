//! Internal to rlyeh. The one place that says how the board is wired.
//!
//! The firmware is built from these values, and `hardware/check` holds the circuit against them.
//! A *site* is any of the 15×15 places, corners included. Files and ranks count from 0, at a1.
#![no_std]

/// Sites along one edge of the board.
pub const SIDE: u8 = 15;
/// Sites along one edge of a tile.
pub const TILE_SIDE: u8 = 5;

/// The Pico's GPIO numbers.
pub mod pin {
    /// SPI0 SCK: the shift clock of all four registers.
    pub const SHIFT_CLOCK: u8 = 2;
    /// SPI0 TX: serial input of the 74HC595 that drives rows 0 to 7, which feeds the other.
    pub const ROW_DATA: u8 = 3;
    /// SPI0 RX: serial output of the 74HC165 that reads columns 8 to 15, which the other feeds.
    pub const COLUMN_DATA: u8 = 4;
    /// RCLK of both 74HC595. A rising edge shows the shifted word.
    pub const ROW_LATCH: u8 = 5;
    /// SH/LD of both 74HC165. Low samples the columns.
    pub const COLUMN_LOAD: u8 = 6;
    /// The data line of each LED chain.
    pub const LED_CHAINS: [u8; super::CHAINS] = [10, 11, 12];
}

/// How long a selected row is given to settle before its columns are sampled.
pub const ROW_SETTLE_MICROS: u32 = 25;

/// The word, sent high bit first, that selects the row of `rank`: bit n drives row n, and low selects.
pub const fn row_word(rank: u8) -> u16 {
    !(1 << rank)
}

/// The closed switches of a row, bit n for file n, from the word that the 74HC165s send high bit first.
/// Columns are pulled up, so a closed switch reads low.
pub const fn closed_files(column_word: u16) -> u16 {
    !column_word & ((1 << SIDE) - 1)
}

/// One chain of WS2812B for each row of tiles.
pub const CHAINS: usize = 3;
/// LEDs on one chain.
pub const CHAIN_LENGTH: usize = 75;

/// The chain of a site's LED, and its place on that chain.
///
/// A chain passes its tiles from west to east, and snakes through each from the south-west site.
pub const fn led(file: u8, rank: u8) -> (usize, usize) {
    let (column, row) = (file % TILE_SIDE, rank % TILE_SIDE);
    let along = if row % 2 == 0 { column } else { TILE_SIDE - 1 - column };
    let index = file / TILE_SIDE * TILE_SIDE * TILE_SIDE + row * TILE_SIDE + along;
    ((rank / TILE_SIDE) as usize, index as usize)
}

/// The breadboard rig on which a maker tries reeds and magnets before ordering any circuit board.
///
/// It has one register of each kind. Its 74HC165 feeds its own output back in, so each switch is read twice: in its
/// own file, and [`ECHO_FILES`](trial::ECHO_FILES) further east.
pub mod trial {
    /// The file and rank of each reed. The first three have the first LEDs of the middle chain.
    pub const SITES: [(u8, u8); 6] = [(0, 5), (1, 5), (2, 5), (0, 6), (1, 6), (2, 6)];
    pub const ECHO_FILES: u8 = 8;
    /// The marks on the trial's sheet, in millimetres south-west of a square's centre, which is away from its reed.
    pub const MARKS: [u8; 5] = [0, 4, 6, 8, 10];
    /// The furthest mark from which the design's stiffest reed must still sense a piece.
    pub const NEEDED_REACH: u8 = 6;
}

/// What a dark LED draws.
pub const LED_IDLE_MILLIAMPS: u32 = 1;
/// What one colour channel draws at full brightness.
pub const CHANNEL_MILLIAMPS: u32 = 20;
/// The most that a frame may draw from one chain.
pub const CHAIN_LIMIT_MILLIAMPS: u32 = 1000;
/// The most that a frame may draw in all.
pub const TOTAL_LIMIT_MILLIAMPS: u32 = 2000;

/// The four buttons in the corner at each player's left hand. Each site's LED is that button's lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Go,
    Pick,
    Pause,
    Flag,
}

impl Button {
    pub const ALL: [Self; 4] = [Self::Go, Self::Pick, Self::Pause, Self::Flag];

    /// The file and rank of this button for a seat: 0 is South, then West, North and East.
    pub const fn site(self, seat: u8) -> (u8, u8) {
        let (file, rank) = match self {
            Self::Go => (1, 1),
            Self::Pick => (1, 0),
            Self::Pause => (0, 1),
            Self::Flag => (0, 0),
        };
        let last = SIDE - 1;
        match seat % 4 {
            0 => (file, rank),
            1 => (rank, last - file),
            2 => (last - file, last - rank),
            _ => (last - rank, file),
        }
    }
}

/// Each seat's LED colour as red, green and blue: orange, blue, white and magenta. The pieces match.
pub const SEAT_COLOURS: [[u8; 3]; 4] = [[255, 96, 0], [0, 64, 255], [170, 170, 170], [220, 0, 160]];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_led_belongs_to_one_site() {
        let mut uses = [[0; CHAIN_LENGTH]; CHAINS];
        for site in 0..SIDE * SIDE {
            let (chain, index) = led(site % SIDE, site / SIDE);
            uses[chain][index] += 1;
        }
        assert_eq!(uses, [[1; CHAIN_LENGTH]; CHAINS]);
    }

    #[test]
    fn each_seat_has_the_corner_at_its_left_hand() {
        assert_eq!([0, 1, 2, 3].map(|seat| Button::Flag.site(seat)), [(0, 0), (0, 14), (14, 14), (14, 0)]);
    }
}
