//! What the daemon's own routes have.

use std::sync::Arc;

use rlyeh_library::Library;
use rlyeh_table::BoardKind;

use super::entrance::Entrance;
use super::guard::Guard;
use super::work::Work;
use crate::camera::Viewfinder;
use crate::firmware::Updater;
use crate::host_thread::HostThread;

pub(crate) struct App {
    pub host: HostThread,
    pub guard: Arc<Guard>,
    pub(super) entrance: Entrance,
    pub(super) board: BoardKind,
    pub(super) updater: Updater,
    pub(super) viewfinder: Viewfinder,
    pub(super) work: Work,
}

impl App {
    pub fn new(
        host: HostThread,
        board: BoardKind,
        library: Library,
        guard: Guard,
        entrance: Entrance,
        updater: Updater,
        viewfinder: Viewfinder,
    ) -> std::io::Result<Self> {
        Ok(Self { host, guard: Arc::new(guard), entrance, board, updater, viewfinder, work: Work::start(library)? })
    }
}
