//! The entry points for a host with a system clock and threads. WebAssembly has neither, and uses a [`Limit`].

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use rlyeh_rules::{Action, Position};

use crate::cores::{THINKING, all_cores};
use crate::level::Request;
use crate::search::Transpositions;
use crate::{Level, Limit};

/// [`Level::choose`] within `time`, or until `cancel` is set, on the caller's thread.
pub fn choose(position: &Position, level: Level, time: Duration, seed: u64, cancel: &AtomicBool) -> Option<Action> {
    choose_on(1, Request { position, level, seed, spares_armies: false }, time, cancel)
}

/// The same on all cores but one, which is left to the board and the page. If it `spares_armies`, it is [`Level::choose_sparingly`].
pub fn choose_on_spare_cores(
    position: &Position,
    level: Level,
    spares_armies: bool,
    time: Duration,
    seed: u64,
    cancel: &AtomicBool,
) -> Option<Action> {
    // The other levels stop at a depth that one thread reaches at once.
    let threads = if level == Level::Master { (all_cores() - 1).max(1) } else { 1 };
    choose_on(threads, Request { position, level, seed, spares_armies }, time, cancel)
}

/// Lazy SMP: all threads search the same position, and the first, which answers, finds the others' work in the table.
fn choose_on(threads: usize, request: Request, time: Duration, cancel: &AtomicBool) -> Option<Action> {
    let (start, is_answered) = (Instant::now(), AtomicBool::new(false));
    let clock = || start.elapsed();
    let stop = || cancel.load(Relaxed) || is_answered.load(Relaxed);
    let table = Transpositions::for_nodes(Limit::time(time, &clock).expected_nodes().saturating_mul(threads as u64));
    let search = |thread: usize| {
        let action = request.search(Limit::time(time.saturating_sub(clock()), &clock).or_when(&stop), &table, thread);
        is_answered.fetch_or(thread == 0, Relaxed);
        action
    };
    THINKING.fetch_add(1, Relaxed);
    let action = thread::scope(|scope| {
        (1..threads).for_each(|thread| drop(scope.spawn(move || search(thread))));
        search(0)
    });
    THINKING.fetch_sub(1, Relaxed);
    action
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn several_threads_find_a_mate_and_then_all_stop() {
        let position: Position =
            "7,nK,7/15/15/15/15/15/15/15/15/15/15/15/4,@,10/12,sR,2/2,sR,4,sK,7 s sn - - 0 1".parse().unwrap();
        let request = Request { position: &position, level: Level::Master, seed: 1, spares_armies: false };
        let action = choose_on(4, request, Duration::MAX, &AtomicBool::new(false)).unwrap();
        assert!(["c1c14", "m2m14"].contains(&action.to_string().as_str()), "{action}");
    }
}
