//! Where guests' links lead.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::public_address::PublicAddress;

#[derive(Clone)]
pub(crate) struct Entrance {
    pub guest_port: Option<SocketAddr>,
    /// The table's own, which takes seats' tokens too.
    own_port: SocketAddr,
    address: Arc<Mutex<PublicAddress>>,
}

impl Entrance {
    pub fn new(guest_port: Option<SocketAddr>, own_port: SocketAddr, address: PublicAddress) -> Self {
        Self { guest_port, own_port, address: Arc::new(Mutex::new(address)) }
    }

    pub fn address(&self) -> MutexGuard<'_, PublicAddress> {
        self.address.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn public(&self) -> Option<String> {
        self.guest_port.and_then(|_| self.address().get())
    }

    pub fn port(&self) -> SocketAddr {
        self.guest_port.unwrap_or(self.own_port)
    }
}
