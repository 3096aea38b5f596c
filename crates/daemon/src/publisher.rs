//! Shows the host to the rest of the daemon.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rlyeh_api::{Access, Caller, Host};
use rlyeh_game::{Invitation, Seat};
use rlyeh_host::{LiveView, Views};
use rlyeh_table::no_seat;
use rlyeh_wording::Fault;
use tokio::sync::watch;

use crate::signals::Signals;

/// Outdated game views are kept up to this size in all, so that a slow viewer can finish the one that it has begun.
const OUTDATED_BYTES: usize = 8 << 20;
const MOST_OUTDATED: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct View {
    pub json: Arc<String>,
    /// Equal for equal texts, across a restart too.
    pub tag: u64,
}

impl View {
    fn of(json: Arc<String>) -> Self {
        let mut hasher = DefaultHasher::new();
        json.hash(&mut hasher);
        Self { json, tag: hasher.finish() }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Published {
    game: View,
    live: View,
    live_for_guests: View,
    /// By army. They go with the views, so that no guest sees the game after theirs.
    pub invitations: [Option<Invitation>; 4],
}

impl Published {
    /// The game view and the live view, as this caller may see them.
    pub fn seen_by(&self, caller: Caller) -> Result<[View; 2], Fault> {
        let live = match caller {
            Caller::Guest(invitation) if self.invitations.contains(&Some(invitation)) => &self.live_for_guests,
            Caller::Guest(_) => return Err(no_seat()),
            _ => caller.check(&[Access::Watchers]).map(|()| &self.live)?,
        };
        Ok([self.game.clone(), live.clone()])
    }
}

#[derive(Default)]
pub(crate) struct Publisher {
    views: Views,
    published: watch::Sender<Published>,
    signals: watch::Sender<Signals>,
    logged: Option<LiveView>,
    outdated: VecDeque<Arc<String>>,
}

impl Publisher {
    pub fn subscribe(&self) -> (watch::Receiver<Published>, watch::Receiver<Signals>) {
        (self.published.subscribe(), self.signals.subscribe())
    }

    pub fn publish(&mut self, host: &Host) {
        let old_game = self.views.game().clone();
        let changed = self.views.refresh(host);
        if changed.game {
            self.keep_outdated(old_game);
        }
        if changed.live {
            self.log_news(host.live_view());
        }
        let invitations = host.table().ledger().details().seats.map(Seat::invitation);
        let mut next = self.published.borrow().clone();
        let seats_changed = std::mem::replace(&mut next.invitations, invitations) != invitations;
        if changed.game {
            next.game = View::of(self.views.game().clone());
        }
        if changed.live {
            next.live = View::of(self.views.live().clone());
        }
        if changed.live && invitations != [None; 4] {
            let json = serde_json::to_string(&host.live_view().for_guests()).expect("a view is plain data");
            next.live_for_guests = View::of(Arc::new(json));
        }
        if changed.game || changed.live || seats_changed {
            self.published.send_replace(next);
        }
        let signals = Signals::of(host);
        self.signals.send_if_modified(|old| std::mem::replace(old, signals) != signals);
    }

    fn keep_outdated(&mut self, game: Arc<String>) {
        self.outdated.push_back(game);
        while self.outdated.len() > MOST_OUTDATED
            || self.outdated.iter().map(|view| view.len()).sum::<usize>() > OUTDATED_BYTES
        {
            self.outdated.pop_front();
        }
    }

    fn log_news(&mut self, live: LiveView) {
        if self.logged.as_ref().is_some_and(|old| old.table.link.message != live.table.link.message) {
            log::info!("{}", live.table.link.message);
        }
        for notice in
            live.notices.iter().filter(|notice| self.logged.as_ref().is_none_or(|old| !old.notices.contains(notice)))
        {
            log::warn!("{}", notice.message);
        }
        self.logged = Some(live);
    }
}
