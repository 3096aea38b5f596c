//! Runs one update at a time, on a thread of its own, as a drive can keep a writer waiting.

use std::path::PathBuf;
use std::time::Duration;

use rlyeh_protocol::Hello;
use rlyeh_table::{Code, Command, Fault};
use tokio::runtime::Handle;
use tokio::sync::watch;

use super::image;
use super::update::{self, Pico, Progress};
use crate::owner::Owner;
use crate::settings::FirmwareSettings;

struct Linked(Owner, Handle);

impl Pico for Linked {
    fn hello(&mut self) -> Option<Hello> {
        self.1.block_on(self.0.with(|driver| driver.table().link_state())).ok()?.hello()
    }

    fn enter_bootloader(&mut self) -> Result<(), String> {
        let reply = self.1.block_on(self.0.command(Command::EnterBootloader, None));
        reply.map_err(|why| why.to_string())?.map(drop).map_err(|fault| fault.message)
    }

    fn wait(&mut self, time: Duration) {
        std::thread::sleep(time);
    }
}

#[derive(Clone)]
pub(crate) struct Updater {
    image: PathBuf,
    drive: Option<PathBuf>,
    progress: watch::Sender<Progress>,
}

impl Updater {
    pub fn new(FirmwareSettings { image, drive }: FirmwareSettings) -> Self {
        let image = image.unwrap_or_else(|| image::find(&std::env::current_exe().unwrap_or_default()));
        Self { image, drive, progress: watch::Sender::default() }
    }

    pub fn progress(&self) -> Progress {
        self.progress.borrow().clone()
    }

    pub fn start(&self, owner: Owner) -> Result<(), Fault> {
        if !matches!(self.progress(), Progress::Idle | Progress::Done { .. } | Progress::Failed(_)) {
            return Err(Code::Busy.because("the firmware is already being updated"));
        }
        self.progress.send_replace(Progress::Restarting);
        let (Self { image, drive, progress }, mut pico) = (self.clone(), Linked(owner, Handle::current()));
        std::thread::spawn(move || {
            let outcome = update::run(&mut pico, &image, drive.as_deref(), |step| drop(progress.send_replace(step)));
            progress.send_replace(outcome.map_or_else(Progress::Failed, |firmware| Progress::Done { firmware }));
        });
        Ok(())
    }
}
