//! Joins the board's parts, and does its round of work.

use embedded_storage_async::nor_flash::NorFlash;
use rlyeh_log::{Coded, GameState};
use rlyeh_protocol::{Refusal, ResetCause, Scene, Site, ToBoard, ToHost, Traced};
use rlyeh_rules::{Action, Army};
use rlyeh_wiring::Button;

use crate::buttons::Press;
use crate::controls::{Controls, uses_table_dice};
use crate::dice::Dice;
use crate::display::Display;
use crate::frame::Frame;
use crate::keeper::Keeper;
use crate::link::{Link, Request};
use crate::play::{Advice, Mode, Play};
use crate::reflex::Reflex;
use crate::scan::Change;
use crate::sensors::{Sensed, Sensors};
use crate::snapshot::{DiceShown, Moment, Snapshot, is_fresh};
use crate::{requests, show, status};

/// With no switch touched for this long and nothing in the air, an erase disturbs nobody.
const IDLE_MILLIS: u32 = 3000;
/// Each keeps the lights waiting for a millisecond, and the host asks for the rest.
const BATCHES_A_FETCH: usize = 3;

pub struct Board<F: NorFlash> {
    sensors: Sensors,
    keeper: Keeper<F>,
    play: Play,
    dice: Dice,
    link: Link,
    display: Display,
    now: u32,
    /// The moment that the lights show, unless something has happened since.
    shown: Option<Moment>,
    /// The lights have changed, and the host has not been told.
    is_untold: bool,
    /// The last reflex that was taken may no longer be right.
    is_reflex_stale: bool,
    wants_bootloader: bool,
}

impl<F: NorFlash> Board<F> {
    /// A board that has read nothing yet. `noise` seeds its dice. Call [`start`](Self::start) next.
    #[inline(always)]
    pub fn new(flash: F, reset_cause: ResetCause, noise: [u8; 32]) -> Self {
        Self {
            sensors: Sensors::default(),
            keeper: Keeper::new(flash),
            play: Play::new(),
            dice: Dice::new(noise),
            link: Link::new(reset_cause),
            display: Display::new(),
            now: 0,
            shown: None,
            is_untold: false,
            is_reflex_stale: true,
            wants_bootloader: false,
        }
    }

    /// Goes on with the last game in the flash, once the pieces stand as it left them.
    pub fn start(&mut self) {
        self.keeper.mount();
        if self.game().has_begun() {
            self.play.enter(Mode::Playing, &mut self.keeper);
        }
        self.send_entries();
    }

    /// Takes a raw change from the scan. Changes must come in the order of their times.
    pub fn sense(&mut self, change: Change) {
        self.hear_sensors(change.millis);
        self.dice.stir(change.millis);
        // The change has spent the reflex, which may have lit its own frame.
        (self.is_reflex_stale, self.is_untold) = (true, self.is_untold || self.keeper.tracker().is_still());
        self.display.repeat_frame();
        self.link.trace(change.millis, Traced::Switch { site: change.site, closed: change.closed });
        if let Some(square) = change.site.square() {
            self.keeper.edge(square, change.closed, change.millis);
        }
        if change.site.square().is_some() || !self.keeper.settings().ignored.contains(change.site) {
            self.sensors.edge(change);
        }
    }

    /// Does all that is due. Call it after each scan's changes, and at least every few milliseconds while
    /// switches move.
    pub fn poll(&mut self, now: u32) {
        self.follow(now);
        self.light();
    }

    /// The first half of [`poll`](Self::poll), which may take long. Changes that came meanwhile can go before the second.
    pub fn follow(&mut self, now: u32) {
        self.set_time(now);
        self.keeper.set_table_dice(uses_table_dice(self.game().options()));
        self.hear_sensors(now);
        self.serve_request();
        if self.play.poll(&mut self.keeper, now) | self.keeper.poll() | self.controls().roll_if_alone() {
            self.shown = None;
        }
        if self.keeper.tracker().is_still() {
            self.keeper.survey();
        }
        let is_idle = self.sensors.quiet_millis(now) >= IDLE_MILLIS;
        if is_idle && (!self.play.is_playing() || self.keeper.tracker().outlook().lifted.is_empty()) {
            self.keeper.tidy();
        }
    }

    /// Queues what the host should hear. It is apart from [`poll`](Self::poll) so that the LEDs need not wait for it.
    pub fn report(&mut self) {
        self.send_entries();
        // After the entries, as the host must have the round's last move before it can roll.
        self.link.send_roll_request_if_due();
        if (core::mem::take(&mut self.is_untold) || self.link.owes_state()) && self.link.has_host() {
            self.link.tell(status::state_of(&self.snapshot()));
        }
        self.link.send_scene_if_due(self.display.scene());
    }

    /// Takes bytes from the host. Noise and unknown messages are passed over.
    pub fn receive(&mut self, bytes: &[u8], now: u32) {
        self.set_time(now);
        for &byte in bytes {
            if let Some(message) = self.link.receive(byte) {
                self.handle(message);
            }
            if byte == 0 {
                self.serve_request();
            }
        }
        self.report();
    }

    /// The next bytes for the host. Tell [`sent`](Self::sent) how many were taken.
    pub fn pending(&self) -> &[u8] {
        self.link.pending()
    }

    pub fn sent(&mut self, count: usize) {
        self.link.sent(count);
    }

    /// The LEDs' colours, if they have changed since they were last taken.
    pub fn take_frame(&mut self) -> Option<&Frame> {
        self.display.take_frame()
    }

    /// If it may have changed since it was last taken: the reflex for the scan's next change, or that there is none.
    pub fn take_reflex(&mut self) -> Option<Option<Reflex>> {
        core::mem::take(&mut self.is_reflex_stale).then(|| {
            let snapshot = self.snapshot();
            let is_spent = snapshot.tracker.hand().is_some_and(|hand| hand.next_lifted.is_some());
            Reflex::foreseen(&snapshot).filter(|_| !is_spent).or_else(|| Reflex::at_rest(&snapshot, self.scene()))
        })
    }

    pub fn game(&self) -> &GameState {
        self.keeper.game()
    }

    #[cfg(feature = "study")]
    pub fn tracker_mut(&mut self) -> &mut rlyeh_tracker::Tracker {
        self.keeper.tracker_mut()
    }

    pub fn scene(&self) -> &Scene {
        self.display.scene()
    }

    /// Whether the host has asked for a reboot into the bootloader.
    pub fn wants_bootloader(&self) -> bool {
        self.wants_bootloader
    }

    /// Whether nothing but the passing of time can change anything, so that a simulation may take long steps.
    pub fn is_still(&self) -> bool {
        self.sensors.is_still() && !self.link.has_waiting_request()
    }

    fn set_time(&mut self, now: u32) {
        self.now = now;
        self.keeper.set_time(now);
        self.link.set_time(now);
    }

    fn controls(&mut self) -> Controls<'_, F> {
        Controls {
            play: &mut self.play,
            keeper: &mut self.keeper,
            dice: &mut self.dice,
            link: &mut self.link,
            now: self.now,
        }
    }

    fn hear_sensors(&mut self, now: u32) {
        while let Some(sensed) = self.sensors.next(now, self.keeper.settings().debounce_millis) {
            // In play, the lights follow the tracker and not the debounce.
            let (tracker, has_pending) = (self.keeper.tracker(), self.play.proposals().pending().is_some());
            if !self.play.is_playing() || tracker.is_closed() || tracker.is_mending() || has_pending {
                self.shown = None;
            }
            self.is_untold = true;
            match sensed {
                Sensed::Square { square, closed, millis } => {
                    self.keeper.switch(square, closed);
                    self.play.square_changed(square, &mut self.keeper, millis);
                }
                Sensed::Blink(square) => self.play.square_chattered(square, now),
                Sensed::Press(army, press) => self.press(army, press),
                Sensed::Nothing => {}
            }
        }
    }

    fn press(&mut self, army: Army, press: Press) {
        self.controls().press(army, press);
        self.shown = None;
    }

    fn handle(&mut self, message: ToBoard) {
        match message {
            // The host asks again.
            ToBoard::List { .. } if !self.keeper.survey() => {}
            ToBoard::List { after } => {
                self.link.send(&ToHost::Listed { after, head: self.keeper.game_after(after) });
            }
            ToBoard::Fetch { game, from } => {
                let mut more = 1..BATCHES_A_FETCH;
                self.keeper.fetch(game, from, &mut |batch| self.link.send_entries(batch) && more.next().is_some());
            }
            ToBoard::Load { batch, total } => {
                let Some(was_legal) = self.keeper.load(&batch) else { return };
                self.play.enter(Mode::Loading { heard_at: self.now }, &mut self.keeper);
                if !was_legal || self.game().head().length >= total {
                    self.play.begin(&mut self.keeper);
                }
                (self.shown, self.is_untold) = (None, true);
            }
            ToBoard::Advise { seen, action: Coded(action), required } => {
                let position = self.game().position();
                if seen == self.game().head() && matches!(action, Action::Move { .. }) && position.check(action).is_ok()
                {
                    self.play.advise(
                        Some(Advice { fingerprint: position.fingerprint(), action, required }),
                        &mut self.keeper,
                    );
                    self.shown = None;
                }
            }
            ToBoard::Hand { is_holding: true } => self.keeper.still_holding(),
            ToBoard::Hand { is_holding: false } => {
                self.keeper.flush();
                (self.shown, self.is_untold) = (None, true);
            }
            ToBoard::BackedUp(head) => self.keeper.note_backup(head),
            ToBoard::Bootloader => self.wants_bootloader = true,
            ToBoard::Go if self.play.is_playing() && !self.keeper.tracker().is_closed() => {
                // A replay must see the press too.
                let site = Site::of_button(Army::South, Button::Go);
                self.link.trace(self.now.wrapping_sub(150), Traced::Switch { site, closed: true });
                self.link.trace(self.now, Traced::Switch { site, closed: false });
                self.press(Army::South, Press::Short(Button::Go));
            }
            _ => {}
        }
    }

    /// A request waits for switches that had moved before it came, so that the two are taken in their true order.
    fn serve_request(&mut self) {
        let wait = if self.sensors.is_still() { 0 } else { u32::from(self.keeper.settings().debounce_millis) + 1 };
        let Some(Request { id, seen, op, since }) = self.link.request_older_than(wait) else { return };
        let refusal = requests::perform(&op, seen, &mut self.play, &mut self.keeper, self.now).err();
        // Dice that came too early for the record still told the tracker that the round was over.
        if refusal.is_none() || refusal == Some(Refusal::NotCthulhusTurn) {
            self.link.trace(since, Traced::Op(op));
        }
        self.keeper.poll();
        (self.shown, self.is_untold) = (None, true);
        self.report();
        self.link.answer(id, refusal);
    }

    fn send_entries(&mut self) {
        while let Some(batch) = self.keeper.take_unsent() {
            self.link.send_entries(&batch);
        }
    }

    fn moment(&self) -> Moment {
        Moment {
            hand: self.keeper.tracker().hand().map(|hand| (hand.from, hand.next_lifted)),
            dice: DiceShown::of(self.keeper.news(), self.now),
            news_is_fresh: is_fresh(self.keeper.news(), self.now),
            walker: self.play.self_test().and_then(|test| test.walker(self.now)),
            signs: self.link.signs(),
            awaits_roll: self.link.awaits_roll(),
            is_nearly_full: self.keeper.flash_is_nearly_full(),
            ripe: self.sensors.ripe(self.now),
        }
    }

    fn snapshot(&self) -> Snapshot<'_> {
        Snapshot {
            play: &self.play,
            game: self.keeper.game(),
            tracker: self.keeper.tracker(),
            news: self.keeper.news(),
            settings: self.keeper.settings(),
            stable: self.sensors.stable(),
            closed: self.sensors.closed(),
            is_asked_for: self.keeper.is_asked_for(),
            flash_failed: self.keeper.flash_has_failed(),
            moment: self.moment(),
        }
    }

    /// The second half of [`poll`](Self::poll).
    pub fn light(&mut self) {
        let moment = self.moment();
        if self.shown.replace(moment) != Some(moment) {
            let snapshot = self.snapshot();
            let scene = Reflex::early_hints(&snapshot).unwrap_or_else(|| show::paint(&snapshot));
            if self.display.show(scene) {
                self.link.scene_changed();
            }
            (self.is_untold, self.is_reflex_stale) = (true, true);
        }
        self.display.draw(&self.keeper.settings(), moment.walker, self.now);
    }
}
