//! The Pi's own button, LED and buzzer, behind embedded-hal's traits.

use embedded_hal::digital::{InputPin, OutputPin};

use crate::signals::Signals;

const DEBOUNCE_MILLIS: u32 = 30;
const LONG_PRESS_MILLIS: u32 = 3000;
/// Beeps are patterns of 100 ms steps, lowest bit first.
const STEP_MILLIS: u32 = 100;
const TEST_BEEP_PERIOD_MILLIS: u32 = 2000;
const CHECK_BEEPS: u32 = 0b101;
const CTHULHU_BEEP: u32 = 0b11_1111;
const TEST_BEEP: u32 = 0b111;
const SHUTDOWN_BEEPS: u32 = 0b11_0110_1101;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PanelEvent {
    Press,
    ShutDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a GPIO pin has failed")]
pub(crate) struct PinFailed;

/// The button pulls its pin low. The LED and the buzzer are on when theirs is high.
pub(crate) struct Panel<Button, Led, Buzzer> {
    button: Button,
    led: (Led, Option<bool>),
    buzzer: (Buzzer, Option<bool>),
    /// Since when the button has been down, and whether that has already shut the Pi down.
    down: Option<(u32, bool)>,
    heard: Option<Signals>,
    beeps: (u32, u32),
}

fn drive((pin, level): &mut (impl OutputPin, Option<bool>), on: bool) -> Result<(), PinFailed> {
    if level.replace(on) == Some(on) { Ok(()) } else { pin.set_state(on.into()).map_err(|_| PinFailed) }
}

/// Steady when all is well, a short wink while there is no board, slow when Cthulhu waits, and fast in trouble.
fn led_is_on(signals: &Signals, now: u32) -> bool {
    match signals {
        Signals { trouble: true, .. } => now % 500 < 250,
        Signals { in_step: false, .. } => now % 2000 < 100,
        Signals { cthulhus_turn: true, rolled: None, .. } => now % 1000 < 500,
        _ => true,
    }
}

impl<Button: InputPin, Led: OutputPin, Buzzer: OutputPin> Panel<Button, Led, Buzzer> {
    pub fn new(button: Button, led: Led, buzzer: Buzzer) -> Self {
        Self { button, led: (led, None), buzzer: (buzzer, None), down: None, heard: None, beeps: (0, 0) }
    }

    /// Call it about every 20 ms.
    pub fn step(&mut self, signals: Signals, now: u32) -> Result<Option<PanelEvent>, PinFailed> {
        let event = self.read_button(now)?;
        // What was already so when the daemon started is no news.
        let before = self.heard.replace(signals).unwrap_or(signals);
        if event == Some(PanelEvent::ShutDown) {
            self.beeps = (SHUTDOWN_BEEPS, now);
        } else if signals.check.is_some() && signals.check != before.check {
            self.beeps = (CHECK_BEEPS, now);
        } else if signals.rolled.is_some() && signals.rolled != before.rolled {
            self.beeps = (CTHULHU_BEEP, now);
        } else if signals.tries_buzzer && now.wrapping_sub(self.beeps.1) >= TEST_BEEP_PERIOD_MILLIS {
            self.beeps = (TEST_BEEP, now);
        }
        let (pattern, since) = self.beeps;
        drive(&mut self.led, led_is_on(&signals, now))?;
        drive(
            &mut self.buzzer,
            pattern.checked_shr(now.wrapping_sub(since) / STEP_MILLIS).is_some_and(|rest| rest & 1 != 0),
        )?;
        Ok(event)
    }

    fn read_button(&mut self, now: u32) -> Result<Option<PanelEvent>, PinFailed> {
        if self.button.is_high().map_err(|_| PinFailed)? {
            let was_press =
                self.down.take().is_some_and(|(since, used)| !used && now.wrapping_sub(since) >= DEBOUNCE_MILLIS);
            return Ok(was_press.then_some(PanelEvent::Press));
        }
        let (since, used) = self.down.get_or_insert((now, false));
        let is_long = now.wrapping_sub(*since) >= LONG_PRESS_MILLIS;
        Ok((is_long && !std::mem::replace(used, true)).then_some(PanelEvent::ShutDown))
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::digital::{Mock, State, Transaction};

    use super::*;

    const WELL: Signals = Signals {
        unanswered: false,
        in_step: true,
        trouble: false,
        cthulhus_turn: false,
        check: None,
        rolled: None,
        tries_buzzer: false,
        camera_runs: false,
        camera_looks: false,
        admitted: None,
    };

    /// Runs steps of a time, whether the button is down, and the signals. The LED and the buzzer must be
    /// driven to exactly these levels, in order.
    fn run(steps: &[(u32, bool, Signals)], led: &[bool], buzzer: &[bool]) -> Vec<(u32, PanelEvent)> {
        let state = |high: bool| if high { State::High } else { State::Low };
        let output =
            |levels: &[bool]| Mock::new(&levels.iter().map(|&on| Transaction::set(state(on))).collect::<Vec<_>>());
        let button = Mock::new(&steps.iter().map(|&(_, down, _)| Transaction::get(state(!down))).collect::<Vec<_>>());
        let mut pins = [button, output(led), output(buzzer)];
        let mut panel = Panel::new(pins[0].clone(), pins[1].clone(), pins[2].clone());
        let events =
            steps.iter().filter_map(|&(now, _, signals)| Some((now, panel.step(signals, now).unwrap()?))).collect();
        pins.iter_mut().for_each(Mock::done);
        events
    }

    #[test]
    fn a_press_counts_once_and_a_bounce_not_at_all() {
        let steps = [(0, true), (10, false), (20, true), (120, true), (140, false), (150, true), (160, false)];
        assert_eq!(run(&steps.map(|(now, down)| (now, down, WELL)), &[true], &[false]), [(140, PanelEvent::Press)]);
    }

    #[test]
    fn a_long_press_shuts_down_once_and_does_not_roll() {
        let steps = [(0, true), (2990, true), (3000, true), (9000, true), (9100, false)];
        let events = run(&steps.map(|(now, down)| (now, down, WELL)), &[true], &[false, true, false]);
        assert_eq!(events, [(3000, PanelEvent::ShutDown)]);
    }

    #[test]
    fn check_beeps_twice_and_cthulhu_once() {
        let beeping = |news: Signals| {
            (0..50).map(|step| (step * 20, false, if step == 0 { WELL } else { news })).collect::<Vec<_>>()
        };
        run(&beeping(Signals { check: Some(1), ..WELL }), &[true], &[false, true, false, true, false]);
        run(&beeping(Signals { rolled: Some(1), cthulhus_turn: true, ..WELL }), &[true], &[false, true, false]);
    }

    #[test]
    fn the_buzzer_beeps_again_and_again_while_it_is_tried() {
        let steps: Vec<_> =
            (100..350).map(|step| (step * 20, false, Signals { tries_buzzer: step < 250, ..WELL })).collect();
        run(&steps, &[true], &[true, false, true, false]);
    }

    #[test]
    fn the_led_tells_the_states_apart() {
        let second = |signals: Signals| (0..50).map(|step| (step * 20, false, signals)).collect::<Vec<_>>();
        run(&second(Signals { trouble: true, ..WELL }), &[true, false, true, false], &[false]);
        run(&second(Signals { in_step: false, ..WELL }), &[true, false], &[false]);
        assert!(
            !led_is_on(&Signals { in_step: false, ..WELL }, 300)
                && led_is_on(&Signals { cthulhus_turn: true, ..WELL }, 300)
        );
    }
}
