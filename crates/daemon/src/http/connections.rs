//! Accepts connections, up to the limits. Each is served by its own task, so a stalled one delays nobody.

use std::cell::RefCell;
use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};

use super::guard::Peer;

const MAX_CONNECTIONS: usize = 400;
/// The network can never use up the connections that this computer needs.
const MAX_FROM_NETWORK: usize = 200;
const MAX_FROM_ONE_ADDRESS: usize = 64;
/// It also ends a kept-alive connection that has gone quiet.
const HEADER_PATIENCE: Duration = Duration::from_secs(30);
const MAX_HEADER_BYTES: usize = 32 << 10;
/// Linux doubles it. Left alone, it grows to megabytes for a viewer that has stopped reading.
const SEND_BUFFER_BYTES: u32 = 32 << 10;

const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\ncontent-type: application/json\r\nconnection: close\r\n\r\n\
    {\"error\":\"too many connections are open\",\"code\":\"busy\",\"reason\":\"access.connections\",\"arguments\":{}}";

#[derive(Default)]
struct Open(HashMap<IpAddr, usize>);

impl Open {
    fn admit(&mut self, address: IpAddr) -> bool {
        let count = |test: &dyn Fn(&IpAddr) -> bool| {
            self.0.iter().filter(|(it, _)| test(it)).map(|(_, count)| count).sum::<usize>()
        };
        let network_has_room =
            count(&|it| !it.is_loopback()) < MAX_FROM_NETWORK && count(&|it| *it == address) < MAX_FROM_ONE_ADDRESS;
        let admitted = count(&|_| true) < MAX_CONNECTIONS && (address.is_loopback() || network_has_room);
        if admitted {
            *self.0.entry(address).or_default() += 1;
        }
        admitted
    }

    fn leave(&mut self, address: IpAddr) {
        self.0.entry(address).and_modify(|count| *count -= 1);
        self.0.retain(|_, count| *count > 0);
    }
}

pub(crate) fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    // Each connection inherits it.
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(MAX_CONNECTIONS as u32)
}

pub(super) async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            // Out of file descriptors, most likely. Some will be free soon.
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

/// Answers a connection's requests, each with `mark` among its extensions, until it ends.
pub(super) async fn converse(stream: TcpStream, router: Router, mark: impl Clone + Send + Sync + 'static) {
    drop(stream.set_nodelay(true));
    let service = TowerToHyperService::new(tower_layer::Layer::layer(&Extension(mark), router));
    let mut server = http1::Builder::new();
    server.timer(TokioTimer::new()).header_read_timeout(HEADER_PATIENCE).max_buf_size(MAX_HEADER_BYTES);
    // hyper panics on a date past the year 9999, and no reply is cached.
    server.auto_date_header(false);
    // A connection that breaks is its client's affair.
    drop(server.serve_connection(TokioIo::new(stream), service).await);
}

pub(crate) async fn serve(listener: TcpListener, router: Router) {
    let open = Rc::new(RefCell::new(Open::default()));
    loop {
        let (stream, remote) = accept(&listener).await;
        let Ok(local) = stream.local_addr() else { continue };
        let peer = Peer { remote: remote.ip().to_canonical(), local: local.ip().to_canonical() };
        if !open.borrow_mut().admit(peer.remote) {
            if let Ok(mut stream) = stream.into_std() {
                drop(std::io::Write::write(&mut stream, BUSY));
            }
            continue;
        }
        let (open, router) = (open.clone(), router.clone());
        tokio::task::spawn_local(async move {
            converse(stream, router, peer).await;
            open.borrow_mut().leave(peer.remote);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_one_device_nor_the_whole_network_can_take_every_connection() {
        let mut open = Open::default();
        let device = |number| IpAddr::from([192, 0, 2, number]);
        assert_eq!((0..100).filter(|_| open.admit(device(1))).count(), MAX_FROM_ONE_ADDRESS);
        assert_eq!(
            (2..=255).filter(|&number| open.admit(device(number))).count(),
            MAX_FROM_NETWORK - MAX_FROM_ONE_ADDRESS
        );
        open.leave(device(1));
        assert!(open.admit(device(1)));
        assert_eq!((0..999).filter(|_| open.admit([127, 0, 0, 1].into())).count(), MAX_CONNECTIONS - MAX_FROM_NETWORK);
    }
}
