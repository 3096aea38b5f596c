//! Works a lost entry out from the entries after it.

use rlyeh_game::Ledger;
use rlyeh_log::{Coded, Entry};
use rlyeh_rules::Action;

/// Enough to tell the candidates apart, if anything can.
pub(crate) const LOOK_AHEAD: usize = 2000;
/// The version of the journal since which a host's electronic dice have an entry of their own.
const FIRST_WITH_HOST_ROLLS: u32 = 3;

/// The entry that lets all of `later` be played: one that changes no action, or else the only action that does.
pub(crate) fn lost_entry(ledger: &Ledger, later: &[Entry], version: u32) -> Option<Entry> {
    let state = ledger.state();
    let fits = |candidate: &Entry| {
        let mut state = Box::new(state.clone());
        [candidate].into_iter().chain(later).all(|entry| state.apply(entry).is_ok())
    };
    let idle = match ledger.waiting_roll().filter(|_| state.waiting_roll().is_none()) {
        Some((roll, way)) if version < FIRST_WITH_HOST_ROLLS => Entry::Roll { roll: Coded(roll), way },
        Some((roll, way)) => Entry::roll_from_host(roll, way),
        None => Entry::Options(state.options()),
    };
    if fits(&idle) {
        return Some(idle);
    }
    let mut actions = Vec::new();
    match ledger.waiting_roll() {
        Some((roll, _)) => actions.push(Action::Landing(roll.square())),
        None => state.position().for_each_action(|action| actions.push(action)),
    }
    actions.extend(state.position().living().iter().map(Action::Resign));
    let candidates = actions.chunks(1).flat_map(|action| Entry::lines(state.actions().len(), action));
    let mut fitting = candidates.filter(fits);
    fitting.next().filter(|_| fitting.next().is_none())
}
