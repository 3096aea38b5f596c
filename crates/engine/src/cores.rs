//! The use of a host's spare cores. WebAssembly reports none, and then no thread is started.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// How many computer players are thinking. The cores are the whole program's, and so is this.
pub(crate) static THINKING: AtomicUsize = AtomicUsize::new(0);
const PAUSE: Duration = Duration::from_millis(10);

pub(crate) fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Works on the numbers below `count`, each thread taking the next, and hands over the results in order until `take`
/// breaks. While a computer player thinks, only the caller's thread works.
pub(crate) fn in_order<R: Send>(
    threads: usize,
    count: usize,
    work: impl Fn(usize) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<()>,
) {
    if threads < 2 {
        _ = (0..count).map(work).try_for_each(take);
        return;
    }
    let (next, (sender, finished)) = (AtomicUsize::new(0), mpsc::channel());
    let work_on_next = || Some(next.fetch_add(1, Relaxed)).filter(|&item| item < count).map(|item| (item, work(item)));
    let help = |sender: mpsc::Sender<_>| {
        while next.load(Relaxed) < count {
            match THINKING.load(Relaxed) {
                0 => drop(work_on_next().map(|result| sender.send(result))),
                _ => thread::sleep(PAUSE),
            }
        }
    };
    thread::scope(|scope| {
        // A helper that cannot be started leaves its share to the others.
        for sender in std::iter::repeat_n(sender, threads - 1) {
            drop(thread::Builder::new().spawn_scoped(scope, || help(sender)));
        }
        let (mut waiting, mut taken) = (BTreeMap::new(), 0);
        'all: while let Some(result) = work_on_next().or_else(|| finished.recv().ok()) {
            waiting.extend(finished.try_iter().chain([result]));
            while let Some(result) = waiting.remove(&taken) {
                taken += 1;
                if take(result).is_break() {
                    break 'all;
                }
            }
        }
        next.store(count, Relaxed);
    });
}
