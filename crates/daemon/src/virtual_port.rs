//! A pseudo-terminal between the table and its virtual board, so that play goes through the code of a real port.

use anyhow::Context;
use rlyeh_virtual_board::Rig;
use serialport::{SerialPort, TTYPort};
use tokio::task::spawn_local;
use tokio_serial::SerialStream;

use crate::host_thread::HostThread;
use crate::serial;

pub(crate) struct VirtualPort {
    far_end: SerialStream,
    near_end: TTYPort,
    /// By which the daemon opens the near end, as it would a real port.
    path: String,
}

impl VirtualPort {
    pub fn open() -> anyhow::Result<Self> {
        let (far_end, near_end) = TTYPort::pair()?;
        Ok(Self { path: near_end.name().context("it has no name")?, far_end: far_end.try_into()?, near_end })
    }

    pub fn plug_in(self, host: HostThread) {
        let Self { far_end, near_end, path } = self;
        let (writer, outgoing) = tokio::sync::mpsc::channel(256);
        host.set_far_end(writer);
        let follow = serial::follow_board(host.clone(), Some(path));
        // The far end would read an error whenever nobody had the near end open.
        spawn_local(async move { (follow.await, drop(near_end)) });
        let receive = async move |bytes: Vec<u8>| {
            host.tell(move |host| host.virtual_board().into_iter().for_each(|board| board.write(&bytes)));
        };
        spawn_local(serial::pump(far_end, outgoing, receive));
    }
}
