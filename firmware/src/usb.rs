//! The USB serial port. Its interrupt answers the host's driver, however long the main loop is away.

use core::{cell::RefCell, fmt::Write};

use critical_section::Mutex;
use heapless::{Deque, String, Vec};
use rlyeh_protocol::usb::{PRODUCT, PRODUCT_ID, VENDOR_ID};
use rp2040_hal::pac::{Interrupt, NVIC, RESETS, USBCTRL_DPRAM, USBCTRL_REGS, interrupt};
use rp2040_hal::{clocks::UsbClock, usb::UsbBus};
use usb_device::{bus::UsbBusAllocator, prelude::*};
use usbd_serial::{CdcAcmClass, USB_CLASS_CDC};

/// By erratum RP2040-E15, a packet of over 50 bytes to a Raspberry Pi 4 can hang the controller. The HAL has no remedy.
const PACKET_BYTES: usize = 32;
/// The erratum concerns only bulk endpoints.
const CONTROL_PACKET_BYTES: u8 = 64;

struct Port {
    device: UsbDevice<'static, UsbBus>,
    serial: CdcAcmClass<'static, UsbBus>,
    received: Deque<u8, 512>,
    unsent: Vec<u8, 128>,
    /// The host's read goes on until a packet that is not full, so an empty one may have to follow.
    was_full: bool,
}

impl Port {
    fn send_packet(&mut self) {
        let packet = &self.unsent[..self.unsent.len().min(PACKET_BYTES)];
        if (self.was_full || !packet.is_empty())
            && let Ok(count) = self.serial.write_packet(packet)
        {
            self.unsent.drain(..count);
            self.was_full = count == PACKET_BYTES;
        }
    }
}

static PORT: Mutex<RefCell<Option<Port>>> = Mutex::new(RefCell::new(None));

fn with_port<T: Default>(act: impl FnOnce(&mut Port) -> T) -> T {
    critical_section::with(|section| PORT.borrow_ref_mut(section).as_mut().map(act).unwrap_or_default())
}

fn listen() {
    // SAFETY: the port is guarded by critical sections, and not by this mask.
    unsafe { NVIC::unmask(Interrupt::USBCTRL_IRQ) };
}

/// Call this after the GPIO bank is out of reset, which the HAL's remedy for erratum RP2040-E5 needs.
pub fn start(registers: USBCTRL_REGS, memory: USBCTRL_DPRAM, clock: UsbClock, id: u64, resets: &mut RESETS) {
    // The Pico does not wire VBUS to the controller, and runs only while it is there.
    let bus = UsbBusAllocator::new(UsbBus::new(registers, memory, clock, true, resets));
    let bus = &*cortex_m::singleton!(: UsbBusAllocator<UsbBus> = bus).expect("USB is set up once");
    let serial = CdcAcmClass::new(bus, PACKET_BYTES as u16);
    // Without one, a browser forgets that it may use the port whenever the board is unplugged.
    let serial_number = cortex_m::singleton!(: String<16> = String::new()).expect("USB is set up once");
    write!(serial_number, "{id:016X}").expect("sixteen digits fit");
    let device = UsbDeviceBuilder::new(bus, UsbVidPid(VENDOR_ID, PRODUCT_ID))
        .strings(&[StringDescriptors::default().manufacturer("rlyeh").product(PRODUCT).serial_number(serial_number)])
        .and_then(|builder| builder.max_packet_size_0(CONTROL_PACKET_BYTES))
        .expect("the descriptors are valid")
        .device_class(USB_CLASS_CDC)
        .build();
    let port = Port { device, serial, received: Deque::new(), unsent: Vec::new(), was_full: false };
    critical_section::with(|section| PORT.replace(section, Some(port)));
    listen();
}

/// Takes what the host has sent, up to the end of one message, and tells how many bytes that is.
pub fn read(bytes: &mut [u8]) -> usize {
    with_port(|port| {
        let mut count = 0;
        while count < bytes.len()
            && !matches!(bytes[..count], [.., 1..=255, 0])
            && let Some(byte) = port.received.pop_front()
        {
            bytes[count] = byte;
            count += 1;
        }
        if count > 0 {
            listen();
        }
        count
    })
}

/// Sends what there is room for, and tells how many bytes that is. It never waits.
pub fn write(bytes: &[u8]) -> usize {
    if bytes.is_empty() {
        return 0;
    }
    with_port(|port| {
        if port.device.state() != UsbDeviceState::Configured {
            return 0;
        }
        let taken = &bytes[..bytes.len().min(port.unsent.capacity() - port.unsent.len())];
        port.unsent.extend_from_slice(taken).expect("only what fits is taken");
        port.send_packet();
        taken.len()
    })
}

#[interrupt]
fn USBCTRL_IRQ() {
    with_port(|port| {
        port.device.poll(&mut [&mut port.serial]);
        match port.device.state() {
            UsbDeviceState::Configured => port.send_packet(),
            UsbDeviceState::Suspend => {}
            // The bus was reset, so whoever listens next did not ask for this.
            _ => port.unsent.clear(),
        }
        let mut packet = [0; PACKET_BYTES];
        if port.received.capacity() - port.received.len() < packet.len() {
            // An unread packet keeps this interrupt raised, which would starve the loop that makes room.
            NVIC::mask(Interrupt::USBCTRL_IRQ);
        } else if let Ok(count) = port.serial.read_packet(&mut packet) {
            port.received.extend(&packet[..count]);
        }
    });
}
