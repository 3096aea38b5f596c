//! How much a search may spend, and the meter that stops it. The caller gives the clock, if there is one.

use std::time::Duration;

/// The time since any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> Duration;

/// When a search must stop. It then gives the best move that it has found so far.
#[derive(Clone, Copy)]
pub struct Limit<'a> {
    nodes: u64,
    time: Option<(Duration, Clock<'a>)>,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Limit<'a> {
    /// After so many positions, which gives the same move on any machine under any load.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, time: None, stop: &|| false }
    }

    /// After so much time by the caller's clock.
    pub fn time(time: Duration, clock: Clock<'a>) -> Self {
        Self { time: Some((time, clock)), ..Self::nodes(u64::MAX) }
    }

    /// Or sooner, once `stop` says so.
    #[must_use]
    pub fn or_when(self, stop: &'a dyn Fn() -> bool) -> Self {
        Self { stop, ..self }
    }

    /// Roughly how many positions this buys, to size the table by.
    pub(crate) fn expected_nodes(self) -> u64 {
        self.time.map_or(self.nodes, |(time, _)| time.as_micros().try_into().unwrap_or(u64::MAX))
    }
}

/// The search reached its limit.
pub(crate) struct Spent;

pub(crate) struct Meter<'a> {
    nodes_left: u64,
    deadline: Option<(Duration, Clock<'a>)>,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Meter<'a> {
    const NODES_BETWEEN_LOOKS: u64 = 32;

    pub fn start(Limit { nodes, time, stop }: Limit<'a>) -> Self {
        Self { nodes_left: nodes, deadline: time.map(|(time, clock)| (clock().saturating_add(time), clock)), stop }
    }

    pub fn nodes_left(&self) -> u64 {
        self.nodes_left
    }

    pub fn allow(&mut self, nodes: u64) {
        self.nodes_left = nodes;
    }

    /// Counts one position.
    pub fn tick(&mut self) -> Result<(), Spent> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Spent)?;
        if self.nodes_left.is_multiple_of(Self::NODES_BETWEEN_LOOKS)
            && ((self.stop)() || self.deadline.is_some_and(|(end, clock)| clock() >= end))
        {
            self.nodes_left = 0;
        }
        Ok(())
    }
}
