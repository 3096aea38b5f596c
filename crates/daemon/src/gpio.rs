//! The only place that knows rppal, which runs on a Raspberry Pi alone.

use std::time::{Duration, Instant};

use embedded_hal::digital::{InputPin, OutputPin};
use rlyeh_table::{Command, Role, Topic};
use rppal::gpio::{Error, Gpio};

use crate::host_thread::HostThread;
use crate::panel::{Panel, PanelEvent};
use crate::settings::GpioSettings;

const OPEN_TRIES: u32 = 60;
const OPEN_PAUSE: Duration = Duration::from_secs(1);

fn open(
    settings: &GpioSettings,
) -> anyhow::Result<Panel<impl InputPin + use<>, impl OutputPin + use<>, impl OutputPin + use<>>> {
    let gpio = Gpio::new()?;
    let button = gpio.get(settings.button)?.into_input_pullup();
    Ok(Panel::new(button, gpio.get(settings.led)?.into_output_low(), gpio.get(settings.buzzer)?.into_output_low()))
}

/// At boot, the daemon may start before udev has made the GPIO's devices or given them to its group.
async fn patiently<T>(mut open: impl FnMut() -> anyhow::Result<T>, pause: Duration) -> anyhow::Result<T> {
    for _ in 1..OPEN_TRIES {
        match open() {
            Err(why) if matches!(why.downcast_ref(), Some(Error::PermissionDenied(_) | Error::Io(_))) => {
                tokio::time::sleep(pause).await;
            }
            outcome => return outcome,
        }
    }
    open()
}

/// Opens the pins, and tells whether this is a Pi at all. It changes no pin, so a running daemon is not disturbed.
pub fn probe_gpio(settings: &GpioSettings) -> anyhow::Result<bool> {
    let gpio = match Gpio::new() {
        Err(Error::UnknownModel) => return Ok(false),
        opened => opened?,
    };
    for pin in [settings.button, settings.led, settings.buzzer] {
        gpio.get(pin)?;
    }
    Ok(true)
}

/// Serves the Pi's button, LED and buzzer. Anywhere else it says so once, and ends.
pub(crate) async fn run(host: HostThread, settings: GpioSettings) {
    let outcome = async { serve(patiently(|| open(&settings), OPEN_PAUSE).await?, &host, &settings).await }.await;
    if let Err(why) = outcome {
        log::info!("running without the Pi's button, LED and buzzer: {why}");
    }
}

async fn serve(
    mut panel: Panel<impl InputPin, impl OutputPin, impl OutputPin>,
    host: &HostThread,
    settings: &GpioSettings,
) -> anyhow::Result<()> {
    let started = Instant::now();
    loop {
        tokio::time::sleep(Duration::from_millis(25)).await;
        let signals = *host.signals().borrow();
        match panel.step(signals, started.elapsed().as_millis() as u32)? {
            Some(PanelEvent::Press) => host.order(Command::Roll, Role::Button),
            Some(PanelEvent::ShutDown) => drop(tokio::spawn(shut_down(host.clone(), settings.shutdown.clone()))),
            None => {}
        }
    }
}

async fn shut_down(host: HostThread, command: Vec<String>) {
    let Some((program, arguments)) = command.split_first() else { return };
    log::info!("the button was held, so shutting down");
    let _ = host.with(|host| host.table_mut().save_clocks()).await;
    let message = match tokio::process::Command::new(program).args(arguments).status().await {
        Ok(status) if status.success() => return,
        Ok(status) => format!("cannot shut down: {program} ended with {status}"),
        Err(why) => format!("cannot shut down: {program}: {why}"),
    };
    host.raise(Topic::Shutdown, message);
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn tries(failures: u32, error: fn() -> Error) -> (u32, bool) {
        let mut count = 0;
        let open = || {
            count += 1;
            if count > failures { Ok(()) } else { Err(error().into()) }
        };
        let has_opened = patiently(open, Duration::ZERO).await.is_ok();
        (count, has_opened)
    }

    #[tokio::test]
    async fn pins_that_udev_has_not_yet_handed_over_are_waited_for_but_only_on_a_pi() {
        assert_eq!(tries(3, || Error::PermissionDenied("/dev/gpiomem".into())).await, (4, true));
        assert_eq!(tries(u32::MAX, || Error::Io(std::io::ErrorKind::NotFound.into())).await, (OPEN_TRIES, false));
        assert_eq!(tries(3, || Error::UnknownModel).await, (1, false));
    }
}
