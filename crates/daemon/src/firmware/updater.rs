//! Runs one update at a time, on a thread of its own, as a drive can keep a writer waiting.

use std::path::PathBuf;
use std::time::Duration;

use rlyeh_host::HostCommand;
use rlyeh_host::firmware::Progress;
use rlyeh_protocol::Hello;
use rlyeh_wording::Fault;
use tokio::runtime::Handle;
use tokio::sync::watch;

use super::image;
use super::update::{self, Pico};
use crate::host_thread::HostThread;
use crate::settings::FirmwareSettings;

struct Linked(HostThread, Handle);

impl Pico for Linked {
    fn hello(&mut self) -> Option<Hello> {
        self.1.block_on(self.0.with(|host| host.table().board().link().state())).ok()?.hello()
    }

    fn enter_bootloader(&mut self) -> Result<(), String> {
        self.1.block_on(self.0.ask(HostCommand::EnterBootloader)).map(drop).map_err(|fault| fault.to_string())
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

    pub fn start(&self, host: HostThread) -> Result<(), Fault> {
        self.progress().check_is_free()?;
        self.progress.send_replace(Progress::Restarting);
        let (Self { image, drive, progress }, mut pico) = (self.clone(), Linked(host, Handle::current()));
        std::thread::spawn(move || {
            let outcome = update::run(&mut pico, &image, drive.as_deref(), |step| drop(progress.send_replace(step)));
            progress.send_replace(outcome.into());
        });
        Ok(())
    }
}
