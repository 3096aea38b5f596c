//! Differences of times on a clock that wraps.

/// An episode is told some time after it began, so times can seem to run back by up to this.
const DISORDER_MILLIS: u32 = 5000;

pub(crate) fn since(then: u32, now: u32) -> u32 {
    if then.wrapping_sub(now) < DISORDER_MILLIS { 0 } else { now.wrapping_sub(then) }
}
