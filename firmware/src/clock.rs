use rp2040_hal::Timer;

/// The board's time. It wraps after 49 days, which the board allows for.
pub fn millis(timer: Timer) -> u32 {
    (timer.get_counter().ticks() / 1000) as u32
}
