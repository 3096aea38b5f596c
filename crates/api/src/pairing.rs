//! Who may change the game.

use rlyeh_host::HostCommand;
use serde::{Deserialize, Serialize};

use crate::call::{Answer, Call};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Pairing"))]
pub struct PairingView {
    pub paired: bool,
    pub private: bool,
    pub qr: Option<String>,
    pub link: Option<String>,
    /// Empty for a device that is not paired.
    pub devices: Vec<DeviceView>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Device"))]
pub struct DeviceView {
    pub id: String,
    pub name: String,
    pub address: String,
    pub date: Option<String>,
    /// Whether it could pair again once it is revoked. It cannot, since that ends every link.
    pub knows_link: bool,
    /// It is the one that asks.
    pub is_you: bool,
}

#[derive(Deserialize)]
struct Admission {
    number: u16,
}

pub(crate) async fn admit(mut call: Call) -> Answer {
    let Admission { number } = call.json().await?;
    call.submit(HostCommand::Admit(number)).await
}
