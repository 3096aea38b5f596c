//! Runs the host by the browser's clock, and does what its outputs ask.

use std::cell::RefCell;

use rlyeh_api::Host;
use rlyeh_host::firmware::UpdateByHand;
use rlyeh_host::{Board, Cable, Output, TraceWriter, Views};
use rlyeh_library::Library;
use rlyeh_rules::Position;
use rlyeh_table::{BoardKind, DiceCup, Search, Topic};
use wasm_bindgen::prelude::*;

use crate::{browser, storage, worker};

/// After this long a board has taken its host for gone.
const ABSENCE_MILLIS: u32 = 5000;

pub(crate) struct Driver {
    pub host: Host,
    pub update: UpdateByHand,
    views: Views,
    trace: TraceWriter,
    /// The browser's time that the host has reached.
    reached: u64,
    /// The wall clock then, which alone goes on while a device sleeps.
    wall_clock: u64,
}

thread_local! {
    static DRIVER: RefCell<Driver> = RefCell::new(Driver::open());
}

/// With the board that the player has chosen.
fn open_host(library: Library) -> Host {
    let dice = DiceCup { roll: Box::new(|| std::array::from_fn(|_| rand::random_range(1..=6))), seed: None };
    let board = if browser::has_real_board() { Board::Real } else { Board::Virtual(Cable::Direct) };
    Host::open(library, dice, board, &Position::four_players())
}

impl Driver {
    fn open() -> Self {
        let library = storage::library();
        let (host, trace) = (open_host(library.clone()), TraceWriter::new(library));
        let (reached, wall_clock) = (browser::now() as u64, js_sys::Date::now() as u64);
        Self { host, update: UpdateByHand::default(), views: Views::default(), trace, reached, wall_clock }
    }

    fn has_real_board(&self) -> bool {
        self.host.board_kind() == BoardKind::Real
    }

    /// The game goes on as after a restart, unless a real board brings its own.
    fn change_board(&mut self) {
        self.host.table_mut().save_clocks();
        worker::stop_thinking();
        (self.host, self.views) = (open_host(self.host.library().clone()), Views::default());
        self.host.table_mut().expect_another_board();
        if !self.has_real_board() {
            self.update = UpdateByHand::default();
        }
    }

    /// Tells how many milliseconds have passed.
    fn catch_up(&mut self) -> u32 {
        let before = std::mem::replace(&mut self.reached, browser::now() as u64);
        let passed = self.reached.saturating_sub(before);
        let before = std::mem::replace(&mut self.wall_clock, js_sys::Date::now() as u64);
        let slept = self.wall_clock.saturating_sub(before).saturating_sub(passed);
        let [passed, slept] = [passed, slept].map(|millis| millis.try_into().unwrap_or(u32::MAX));
        let had_board = self.has_real_board() && self.host.table().board().link().status().is_some();
        if had_board && passed.saturating_add(slept) >= ABSENCE_MILLIS {
            let message = "The board went on by itself, and no clock ran. Nothing that was played is lost.";
            self.host.table_mut().notices_mut().raise(Topic::Slept, message);
        }
        self.host.pass_real_time(passed, slept);
        passed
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
                Output::ToBoard(bytes) => browser::send_to_board(&bytes),
                Output::Trace(news) if self.has_real_board() => self.trace.take(news),
                // A virtual board's cable is direct, and its trace would tell nothing.
                Output::FromVirtualBoard(_) | Output::Trace(_) => {}
            }
        }
        browser::wake_in(self.host.patience());
    }
}

/// Works on the driver as it is now, and then shows the page what has changed.
pub(crate) fn drive<T>(work: impl FnOnce(&mut Driver) -> T) -> T {
    DRIVER.with_borrow_mut(|driver| {
        let passed = driver.catch_up();
        if driver.has_real_board() != browser::has_real_board() {
            driver.change_board();
        }
        let result = work(driver);
        driver.poll();
        driver.update.watch(&driver.host, passed);
        result
    })
}

pub(crate) fn with<T>(work: impl FnOnce(&mut Host) -> T) -> T {
    drive(|driver| work(&mut driver.host))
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
