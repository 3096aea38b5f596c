//! Runs a table's searches, each on threads of its own, so that they hold up nothing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use rlyeh_engine::choose_on_spare_cores;
use rlyeh_rules::Action;
use rlyeh_table::Search;

/// Stops a search when it is dropped.
#[derive(Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }
}

impl Drop for Stop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub(crate) struct Thinker {
    running: Option<(Stop, mpsc::Receiver<(Search, Action)>)>,
    /// Has the host's thread look again, so that a computer's clock does not run while its move lies waiting.
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Thinker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { running: None, wake: Arc::new(wake) }
    }

    pub fn start(&mut self, search: Search) {
        let (stop, (found, result)) = (Stop::default(), mpsc::channel());
        let (stopped, wake) = (stop.flag(), self.wake.clone());
        self.running = Some((stop, result));
        std::thread::spawn(move || {
            let time = Duration::from_millis(search.millis.into());
            let Search { position, level, spares_armies, .. } = &search;
            let action = choose_on_spare_cores(position, *level, *spares_armies, time, rand::random(), &stopped)?;
            found.send((search, action)).ok().inspect(|()| wake())
        });
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    pub fn result(&mut self) -> Option<(Search, Action)> {
        self.running.as_ref()?.1.try_recv().ok()
    }
}
