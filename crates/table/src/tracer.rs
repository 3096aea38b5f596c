//! Puts the board's raw events on one line of time, so that a misread move can be replayed.

use rlyeh_log::{Coded, GameId};
use rlyeh_protocol::{BadSwitches, Op, Settings, Status, Traced};
use rlyeh_rules::Action;

use crate::effect::{Effect, TraceNews};
use crate::moment::Moment;

struct Attached {
    game: GameId,
    /// The time of the last line, and the host's clock then.
    written: (u64, u32),
    /// The sequence number, the board's clock and the time, of the last event.
    heard: Option<(u16, u32, u64)>,
}

impl Attached {
    fn time_at(&self, now: u32) -> u64 {
        self.written.0 + u64::from(now.wrapping_sub(self.written.1))
    }

    fn write_at(&mut self, time: u64, now: u32) -> u64 {
        self.written = (time.max(self.written.0), now);
        self.written.0
    }
}

#[derive(Default)]
pub(crate) struct Tracer(Option<Attached>);

impl Tracer {
    /// After a gap, the trace must say again how the game stands.
    pub fn detach(&mut self) {
        self.0 = None;
    }

    pub fn heard(&mut self, sequence: u16, board_millis: u32, event: Traced, now: u32) -> Option<Effect> {
        self.0.take_if(|attached| attached.heard.is_some_and(|(last, ..)| sequence != last.wrapping_add(1)));
        let attached = self.0.as_mut()?;
        let time = match attached.heard {
            Some((_, then, time)) => time.saturating_add_signed(board_millis.wrapping_sub(then).cast_signed().into()),
            None => attached.time_at(now),
        };
        attached.heard = Some((sequence, board_millis, time));
        Some(Effect::Trace(TraceNews::Heard { millis: attached.write_at(time, now), event }))
    }

    pub fn required(&mut self, action: Action, now: u32) -> Option<Effect> {
        let attached = self.0.as_mut()?;
        Some(Effect::Trace(TraceNews::Required { millis: attached.write_at(attached.time_at(now), now), action }))
    }

    /// Takes the trace up, once the pieces stand as the game says.
    pub fn run(&mut self, moment: Moment, effects: &mut Vec<Effect>) {
        let (game, state) = (moment.ledger.id(), moment.ledger.state());
        let on_board = moment.status.and_then(|status| status.head).map(|head| head.game);
        self.0.take_if(|attached| attached.game != game || on_board != Some(game));
        if self.0.is_some() || !moment.in_step.is_some_and(|status| status.at_rest) {
            return;
        }
        self.0 = Some(Attached { game, written: (0, moment.now), heard: None });
        let attach = TraceNews::Attach { game, start: Box::new(*state.start()), actions: state.actions().to_vec() };
        let roll = state.waiting_roll().map(|(roll, way)| Op::Roll { roll: Coded(roll), way });
        let settings = moment.settings.filter(|&settings| settings != Settings::DEFAULT).map(Op::Settings);
        let bad = moment.status.map(Status::bad_switches).filter(|&bad| bad != BadSwitches::default());
        let told =
            [Op::Options(state.options())].into_iter().chain(settings).chain(bad.map(Op::BadSwitches)).chain(roll);
        let told = told.map(|op| TraceNews::Heard { millis: 0, event: Traced::Op(op) });
        effects.extend([attach].into_iter().chain(told).map(Effect::Trace));
    }
}
