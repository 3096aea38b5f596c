//! The host's side of the serial port that `page/serial.js` opens.

use rlyeh_protocol::usb;
use wasm_bindgen::prelude::*;

use crate::driver;

/// A page is not told a port's name.
const PORT_NAME: &str = "USB";

/// The vendor and the product.
#[wasm_bindgen(js_name = usbIdentity)]
pub fn usb_identity() -> Vec<u16> {
    vec![usb::VENDOR_ID, usb::PRODUCT_ID]
}

#[wasm_bindgen(js_name = setPort)]
pub fn set_port(is_open: bool) {
    driver::with(|host| host.table_mut().board_mut().set_port(is_open.then(|| PORT_NAME.to_owned())));
}

/// Takes bytes from the port, and tells whether a board is known to be there.
#[wasm_bindgen]
pub fn receive(bytes: &[u8]) -> bool {
    driver::with(|host| {
        host.receive(bytes);
        host.table().board().link().state().hello().is_some()
    })
}

#[wasm_bindgen(js_name = portIsUnanswered)]
pub fn port_is_unanswered() -> bool {
    driver::with(|host| host.table().board().link().is_unanswered())
}
