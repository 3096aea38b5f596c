//! Shows the host to the rest of the daemon.

use std::collections::VecDeque;
use std::sync::Arc;

use rlyeh_api::Host;
use rlyeh_host::{LiveView, Views};
use tokio::sync::watch;

use crate::signals::Signals;

/// Outdated game views are kept up to this size in all, so that a slow viewer can finish the one that it has begun.
const OUTDATED_BYTES: usize = 8 << 20;
const MOST_OUTDATED: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Published {
    pub game: Arc<String>,
    pub live: Arc<String>,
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
        if changed.game || changed.live {
            self.published.send_replace(Published { game: self.views.game().clone(), live: self.views.live().clone() });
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
