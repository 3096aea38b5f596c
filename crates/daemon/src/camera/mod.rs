//! Reads the dice tray, while the game's dice are the camera's or somebody is watching its picture.

mod capture;
mod viewfinder;

use std::time::Duration;

use rlyeh_dice::{TrayEvent, TrayWatcher};
use rlyeh_log::DiceWay;
use rlyeh_table::{Command, Role, Topic};
use tokio::sync::watch;
use tokio::time::sleep;

pub use capture::capture_one_frame;
pub(crate) use viewfinder::{Sight, Viewfinder};

use crate::host_thread::HostThread;

const RETRY: Duration = Duration::from_secs(5);

async fn read_frames(
    host: &HostThread,
    viewfinder: &Viewfinder,
    mut frames: watch::Receiver<Vec<u8>>,
) -> anyhow::Result<()> {
    let (mut watcher, mut was_looking) = (TrayWatcher::new(), false);
    loop {
        frames.changed().await?;
        let looking = host.signals().borrow().camera_looks;
        if !std::mem::replace(&mut was_looking, looking) || !looking {
            watcher.begin();
        }
        if !looking && !viewfinder.is_watched() {
            continue;
        }
        let mut frame = frames.borrow_and_update().clone();
        let event;
        (event, watcher, frame) = tokio::task::spawn_blocking(move || (watcher.see(&frame), watcher, frame)).await?;
        let event = event?;
        host.clear(Topic::Camera);
        // While no throw is wanted, no die is older than another.
        let dice = watcher.sightings().iter().map(|&die| rlyeh_dice::Sighting { is_old: die.is_old && looking, ..die });
        viewfinder.show(Ok(Sight { frame, dice: dice.collect() }));
        match event {
            TrayEvent::Throw(dice) => host.order(Command::Throw(dice, DiceWay::Camera), Role::Host),
            TrayEvent::Unsure => host.order(Command::CameraIsUnsure, Role::Host),
            TrayEvent::Nothing => {}
        }
    }
}

pub(crate) async fn run(host: HostThread, viewfinder: Viewfinder, configured: Vec<String>) {
    let mut signals = host.signals();
    loop {
        tokio::select! {
            wanted = signals.wait_for(|signals| signals.camera_runs) => if wanted.is_err() { return },
            () = viewfinder.watched() => {}
        }
        let unwanted = async {
            while signals.wait_for(|signals| !signals.camera_runs).await.is_ok() && viewfinder.is_watched() {
                sleep(Duration::from_secs(1)).await;
            }
        };
        let (sender, frames) = watch::channel(Vec::new());
        let outcome = tokio::select! {
            failed = capture::capture(&configured, &sender) => failed,
            failed = read_frames(&host, &viewfinder, frames) => failed,
            () = unwanted => Ok(()),
        };
        match &outcome {
            Err(why) if signals.borrow().camera_runs => {
                let message =
                    format!("the camera cannot be read ({why}). Type the dice, or send a photo from the page");
                host.raise(Topic::Camera, message);
            }
            _ => host.clear(Topic::Camera),
        }
        if let Err(why) = outcome {
            viewfinder.show(Err(why.to_string()));
            sleep(RETRY).await;
        }
    }
}
