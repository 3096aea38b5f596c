//! A device that waits to be paired, and the deliberate act that lets it in.

use rlyeh_wording::{Fault, fault};
use serde::Serialize;

/// A device that waits to be paired.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PairingRequest {
    /// The device shows it too.
    pub number: u16,
    pub name: String,
    pub address: String,
}

/// One device at a time may wait, so that one act cannot let in two.
#[derive(Default)]
pub struct Pairing {
    waiting: Option<PairingRequest>,
    is_admitted: bool,
    devices_revision: u64,
}

impl Pairing {
    pub fn request(&mut self, request: PairingRequest) {
        (self.waiting, self.is_admitted) = (Some(request), false);
    }

    pub fn withdraw(&mut self) {
        (self.waiting, self.is_admitted) = (None, false);
    }

    /// Tells that a device has been paired or revoked.
    pub fn devices_changed(&mut self) {
        self.devices_revision += 1;
    }

    pub(crate) fn devices_revision(&self) -> u64 {
        self.devices_revision
    }

    pub fn waiting(&self) -> Option<&PairingRequest> {
        self.waiting.as_ref().filter(|_| !self.is_admitted)
    }

    /// The number of the request that the players have let in.
    pub fn admitted(&self) -> Option<u16> {
        self.waiting.as_ref().filter(|_| self.is_admitted).map(|request| request.number)
    }

    /// Somebody at the board has held the two buttons that the request lights.
    pub(crate) fn admit_by_gesture(&mut self) {
        self.is_admitted = self.waiting.is_some();
    }

    /// Somebody on a paired device has let in the request with this number.
    pub(crate) fn admit(&mut self, number: u16) -> Result<(), Fault> {
        if self.waiting.as_ref().is_none_or(|request| request.number != number) {
            return Err(fault!(Stale, "access.not-waiting"));
        }
        self.is_admitted = true;
        Ok(())
    }
}
