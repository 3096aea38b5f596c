//! A trace from any board, with the game that was really played. When each action was made is worked out from the
//! switches, the rolls and the corrections.

use rlyeh_notation::{Trace, TraceEvent};
use rlyeh_protocol::Op;
use rlyeh_rules::{Action, IllegalAction, Position, SquareSet};
use rlyeh_virtual_board::{Session, VirtualBoard};

use crate::truth::{Deed, Truth};

/// Switches that lie still for this long show a position, and no move in the making.
const REST_MILLIS: u32 = 400;
/// So many actions in a row may leave no rest that shows them.
const MOST_UNSHOWN: usize = 8;

pub struct Recording {
    trace: Trace,
    actions: Vec<Action>,
    /// Before each action, and after the last.
    positions: Vec<Position>,
}

/// From one event to the next, by the session's clock.
struct Stretch<'a> {
    from: u32,
    to: u32,
    closed: SquareSet,
    ended_by: Option<&'a TraceEvent>,
}

impl Recording {
    /// Fails with the first of the actions that is illegal.
    pub fn new(trace: Trace, actions: Vec<Action>) -> Result<Self, (Action, IllegalAction)> {
        let mut positions = vec![trace.start];
        for (index, &action) in actions.iter().enumerate() {
            positions.push(positions[index].try_play(action).map_err(|why| (action, why))?);
        }
        Ok(Self { trace, actions, positions })
    }

    pub(super) fn play(&self, session: &mut Session<VirtualBoard>) -> Truth {
        let (start, mut stretches, mut last) = (&self.trace.start, Vec::new(), 0);
        let _ = session.begin_replay(&self.trace);
        for (time, event) in &self.trace.events {
            let (from, closed) = (session.now(), session.rig.switches().squares());
            let _ = session.play(start, &[(time - std::mem::replace(&mut last, *time), event.clone())]);
            stretches.push(Stretch { from, to: session.now(), closed, ended_by: Some(event) });
        }
        let (from, closed) = (session.now(), session.rig.switches().squares());
        let _ = session.finish();
        stretches.push(Stretch { from, to: session.now(), closed, ended_by: None });

        // Backwards, since a takeback makes an early rest look like a later one, but never the other way round.
        let (mut known, mut most) = (Vec::new(), self.actions.len());
        for stretch in stretches.iter().rev().filter(|it| it.to - it.from >= REST_MILLIS) {
            if let Some(count) = self.actions_shown(stretch, most) {
                known.push((stretch, count));
                let is_told = matches!(stretch.ended_by, Some(TraceEvent::Request(_)));
                most = if is_told { count } else { count.saturating_sub(1) };
            }
        }
        let mut truth = Truth::default();
        for (stretch, count) in known.into_iter().rev() {
            truth.allow(stretch.from + REST_MILLIS, self.actions[..count].iter().copied().map(Deed::Played).collect());
            truth.forget(stretch.to - u32::from(matches!(stretch.ended_by, Some(TraceEvent::Switch { .. }))));
        }
        truth
    }

    /// How many actions, of at `most` so many, had been played during a rest.
    fn actions_shown(&self, stretch: &Stretch, most: usize) -> Option<usize> {
        let mut counts = (most.saturating_sub(MOST_UNSHOWN)..=most).rev();
        let occupied = |count: usize| self.positions.get(count).map(Position::occupied);
        match stretch.ended_by {
            None => Some(most),
            // A correction says what the pieces had been showing.
            Some(TraceEvent::Request(Op::Rewrite { keep, add })) if !add.is_empty() => {
                let told = self.actions.get(*keep as usize..*keep as usize + add.len())?;
                add.iter().map(|it| &it.0).eq(told).then_some(*keep as usize + add.len())
            }
            Some(TraceEvent::Request(Op::Roll { roll, .. })) => {
                counts.find(|&count| self.actions.get(count) == Some(&Action::Landing(roll.0.square())))
            }
            // When Cthulhu stays, the switches cannot say whether he has yet.
            _ => counts.find(|&count| occupied(count) == Some(stretch.closed)).filter(|&count| {
                occupied(count + 1) != occupied(count) && count.checked_sub(1).and_then(occupied) != occupied(count)
            }),
        }
    }
}
