//! Finds the board, and pumps bytes between its port and the table for as long as the daemon runs.

use std::time::Duration;

use rlyeh_protocol::usb;
use rlyeh_table::Topic;
use serialport::{SerialPortInfo, SerialPortType};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio_serial::{SerialPortBuilderExt, SerialStream};

use crate::host_thread::HostThread;

const SEARCH_PERIOD: Duration = Duration::from_millis(500);

fn is_board(port: &SerialPortInfo) -> bool {
    let SerialPortType::UsbPort(info) = &port.port_type else { return false };
    // Other hobby devices share the test identity. Windows reports its driver's name in place of the product's.
    let named =
        cfg!(windows) || info.product.as_deref().is_some_and(|product| product.replace('_', " ") == usb::PRODUCT);
    // macOS lists each port twice. `/dev/cu.*` is the one for a program that calls out.
    let is_dial_in = port.port_name.starts_with("/dev/tty.");
    (info.vid, info.pid) == (usb::VENDOR_ID, usb::PRODUCT_ID) && named && !is_dial_in
}

/// The serial devices with the board's USB identity. No other is ever opened unless it is named.
pub fn find_boards() -> Vec<String> {
    // On Linux the library panics if there is no sysfs, as in some containers.
    if cfg!(target_os = "linux") && !std::path::Path::new("/sys/class/tty").is_dir() {
        return Vec::new();
    }
    serialport::available_ports().unwrap_or_default().into_iter().filter(is_board).map(|port| port.port_name).collect()
}

pub fn open_port(path: &str) -> serialport::Result<SerialStream> {
    // USB ignores the speed. On macOS a pseudo-terminal refuses any but 0. Some firmware is silent without DTR.
    let speed = if cfg!(target_os = "macos") && path.starts_with("/dev/ttys") { 0 } else { 115_200 };
    tokio_serial::new(path, speed).dtr_on_open(true).open_native_async()
}

/// Copies both ways until the stream fails or ends.
pub(crate) async fn pump(
    stream: impl AsyncRead + AsyncWrite,
    mut outgoing: mpsc::Receiver<Vec<u8>>,
    mut incoming: impl AsyncFnMut(Vec<u8>),
) {
    let (mut reader, mut writer) = tokio::io::split(stream);
    let read = async {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = reader.read(&mut buffer).await {
            incoming(buffer[..count].to_vec()).await;
        }
    };
    let write = async {
        while let Some(bytes) = outgoing.recv().await {
            if writer.write_all(&bytes).await.is_err() {
                return;
            }
        }
    };
    tokio::select! { () = read => {}, () = write => {} }
}

/// Joins an open port to the table, until it fails or no board answers on it.
async fn attach(host: &HostThread, name: &str, stream: impl AsyncRead + AsyncWrite) {
    let (sender, outgoing) = mpsc::channel(64);
    host.set_port(Some((name.to_owned(), sender)));
    let mut signals = host.signals();
    let silence = async {
        // Until the host has taken the new port, the signals are still those of the last.
        drop(host.with(|_| ()).await);
        drop(signals.wait_for(|signals| signals.unanswered).await);
    };
    // Waiting for the table keeps a noisy device from filling the memory.
    let receiver = host.clone();
    let receive = async move |bytes: Vec<u8>| receiver.with(move |host| host.receive(&bytes)).await.unwrap_or_default();
    tokio::select! { () = pump(stream, outgoing, receive) => {}, () = silence => {} }
    host.set_port(None);
}

/// Follows the board through unplugging, renaming and rebooting. With `named`, only that device is used.
pub(crate) async fn follow_board(host: HostThread, named: Option<String>) {
    loop {
        let ports = match &named {
            Some(port) => vec![port.clone()],
            None => tokio::task::spawn_blocking(find_boards).await.unwrap_or_default(),
        };
        for port in ports {
            match open_port(&port) {
                Ok(stream) => {
                    host.clear(Topic::Port);
                    attach(&host, &port, stream).await;
                }
                Err(why) => {
                    let message = format!("cannot open {port}: {why}. `rlyeh doctor` says how to mend that");
                    host.raise(Topic::Port, message);
                }
            }
        }
        tokio::time::sleep(SEARCH_PERIOD).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usb_port(vid: u16, pid: u16, product: &str) -> SerialPortInfo {
        let info = serialport::UsbPortInfo {
            vid,
            pid,
            serial_number: None,
            manufacturer: None,
            product: Some(product.into()),
        };
        SerialPortInfo { port_name: "port".into(), port_type: SerialPortType::UsbPort(info) }
    }

    #[test]
    fn only_a_device_with_the_boards_identity_is_a_candidate() {
        assert!(is_board(&usb_port(usb::VENDOR_ID, usb::PRODUCT_ID, usb::PRODUCT)));
        assert!(!is_board(&usb_port(0x2e8a, 0x000a, usb::PRODUCT)));
        assert_eq!(is_board(&usb_port(usb::VENDOR_ID, usb::PRODUCT_ID, "somebody's keyboard")), cfg!(windows));
        assert!(!is_board(&SerialPortInfo { port_name: "port".into(), port_type: SerialPortType::Unknown }));
    }

    #[test]
    fn a_board_on_a_mac_is_one_port() {
        let board = usb_port(usb::VENDOR_ID, usb::PRODUCT_ID, usb::PRODUCT);
        let named = |name: &str| is_board(&SerialPortInfo { port_name: name.into(), ..board.clone() });
        assert_eq!(["/dev/cu.usbmodem1", "/dev/tty.usbmodem1", "/dev/ttyACM0"].map(named), [true, false, true]);
    }
}
