//! An update where the host cannot reach the Pico's drive, as in a browser. It restarts the board, and sees what answers.

use rlyeh_protocol::Hello;
use rlyeh_table::BoardKind;
use rlyeh_wording::Fault;

use super::progress::{Cause, PATIENCE, Progress, check_hello};
use crate::host::Host;

#[derive(Default)]
pub struct UpdateByHand {
    progress: Progress,
    /// The firmware that it is to replace.
    old: Option<Hello>,
    restarting_millis: u32,
}

fn real_hello<Asker>(host: &Host<Asker>) -> Option<Hello> {
    host.table().board().link().state().hello().filter(|_| host.board_kind() == BoardKind::Real)
}

impl UpdateByHand {
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn begin<Asker>(&mut self, host: &mut Host<Asker>) -> Result<(), Fault> {
        self.progress.check_is_free()?;
        let old = real_hello(host);
        let progress = match old {
            Some(_) => host.table_mut().board_mut().enter_bootloader().map(|()| Progress::Restarting)?,
            None => Progress::Copy { bootsel: true },
        };
        *self = Self { progress, old, restarting_millis: 0 };
        Ok(())
    }

    /// Call it after each poll of the host, with the time that has passed.
    pub fn watch<Asker>(&mut self, host: &Host<Asker>, millis: u32) {
        self.restarting_millis = self.restarting_millis.saturating_add(millis);
        self.progress = match (&self.progress, real_hello(host)) {
            (Progress::Restarting, None) => Progress::Copy { bootsel: false },
            (Progress::Restarting, Some(_)) if u128::from(self.restarting_millis) > PATIENCE.as_millis() => {
                Progress::Failed(Cause::NoDrive.because("the board did not restart"))
            }
            (Progress::Copy { .. }, Some(hello)) if hello != Hello::OURS && self.old == Some(hello) => {
                Progress::Failed(Cause::NotTaken.because("the board has started its old firmware again"))
            }
            (Progress::Copy { .. }, Some(hello)) => check_hello(hello).into(),
            _ => return,
        };
    }
}
