//! Prints the wiring as JSON, so that `hardware/check` holds the circuit against the firmware's own values.

use rlyeh_wiring::{self as wiring, Button, SIDE, pin, trial};

fn main() {
    let leds: Vec<Vec<[usize; 2]>> =
        (0..SIDE).map(|rank| (0..SIDE).map(|file| wiring::led(file, rank).into()).collect()).collect();
    let row_words: Vec<u16> = (0..SIDE).map(wiring::row_word).collect();
    let files_by_low_bit: Vec<u16> = (0..u16::BITS).map(|bit| wiring::closed_files(!(1 << bit))).collect();
    let buttons = Button::ALL.map(|button| {
        let sites = [0, 1, 2, 3].map(|seat| <[u8; 2]>::from(button.site(seat)));
        format!("\"{button:?}\": {sites:?}")
    });

    // The debug form of numbers and their arrays is already JSON.
    let fields = [
        ("version", "1".to_owned()),
        ("side", SIDE.to_string()),
        ("shift_clock", pin::SHIFT_CLOCK.to_string()),
        ("row_data", pin::ROW_DATA.to_string()),
        ("column_data", pin::COLUMN_DATA.to_string()),
        ("row_latch", pin::ROW_LATCH.to_string()),
        ("column_load", pin::COLUMN_LOAD.to_string()),
        ("led_pins", format!("{:?}", pin::LED_CHAINS)),
        ("settle_micros", wiring::ROW_SETTLE_MICROS.to_string()),
        ("row_words", format!("{row_words:?}")),
        ("files_by_low_bit", format!("{files_by_low_bit:?}")),
        ("leds", format!("{leds:?}")),
        ("chain_milliamps", wiring::CHAIN_LIMIT_MILLIAMPS.to_string()),
        ("total_milliamps", wiring::TOTAL_LIMIT_MILLIAMPS.to_string()),
        ("buttons", format!("{{{}}}", buttons.join(", "))),
        ("seat_colours", format!("{:?}", wiring::SEAT_COLOURS)),
        ("trial_sites", format!("{:?}", trial::SITES.map(<[u8; 2]>::from))),
        ("trial_echo_files", trial::ECHO_FILES.to_string()),
        ("trial_marks", format!("{:?}", trial::MARKS)),
        ("trial_needed_reach", trial::NEEDED_REACH.to_string()),
    ];
    println!("{{\n{}\n}}", fields.map(|(name, value)| format!("  \"{name}\": {value}")).join(",\n"));
}
