//! Runs the host by the browser's clock, and does what its outputs ask.

use std::cell::RefCell;

use rlyeh_api::Host;
use rlyeh_host::{Board, Cable, Output, Views};
use rlyeh_rules::Position;
use rlyeh_table::{DiceCup, Search};
use wasm_bindgen::prelude::*;

use crate::{browser, storage, worker};

struct Driver {
    host: Host,
    views: Views,
    /// The browser's time that the host has reached.
    reached: u64,
    /// The wall clock then, which alone goes on while a device sleeps.
    wall_clock: u64,
}

thread_local! {
    static DRIVER: RefCell<Driver> = RefCell::new(Driver::open());
}

impl Driver {
    fn open() -> Self {
        let dice = DiceCup { roll: Box::new(|| std::array::from_fn(|_| rand::random_range(1..=6))), seed: None };
        let (library, board) = (storage::library(), Board::Virtual(Cable::Direct));
        let host = Host::open(library, dice, board, &Position::four_players());
        Self { host, views: Views::default(), reached: browser::now() as u64, wall_clock: js_sys::Date::now() as u64 }
    }

    fn poll(&mut self) {
        let (outputs, changed) = (self.host.poll(), self.views.refresh(&self.host));
        for (name, is_new, view) in
            [("game", changed.game, self.views.game()), ("live", changed.live, self.views.live())]
        {
            if is_new {
                browser::publish(name, view);
            }
        }
        for output in outputs {
            match output {
                Output::Reply(asker, reply) => drop(asker.send(reply)),
                Output::Think(search) => wasm_bindgen_futures::spawn_local(think(*search)),
                Output::StopThinking => worker::stop_thinking(),
                // The cable is direct, and no trace is kept.
                Output::ToBoard(_) | Output::FromVirtualBoard(_) | Output::Trace(_) => {}
            }
        }
        browser::wake_in(self.host.patience());
    }
}

/// Works on the host as it is now, and then shows the page what has changed.
pub(crate) fn with<T>(work: impl FnOnce(&mut Host) -> T) -> T {
    DRIVER.with_borrow_mut(|driver| {
        let before = std::mem::replace(&mut driver.reached, browser::now() as u64);
        let passed = driver.reached.saturating_sub(before);
        let before = std::mem::replace(&mut driver.wall_clock, js_sys::Date::now() as u64);
        let slept = driver.wall_clock.saturating_sub(before).saturating_sub(passed);
        let [passed, slept] = [passed, slept].map(|millis| millis.try_into().unwrap_or(u32::MAX));
        driver.host.pass_real_time(passed, slept);
        let result = work(&mut driver.host);
        driver.poll();
        result
    })
}

async fn think(search: Search) {
    if let Some(action) = worker::think(&search).await {
        with(|host| host.table_mut().thought(&search, action));
    }
}

/// Does all that is due. The first call opens the host.
#[wasm_bindgen]
pub fn tick() {
    with(|_| ());
}

#[wasm_bindgen(js_name = saveClocks)]
pub fn save_clocks() {
    with(|host| host.table_mut().save_clocks());
}
