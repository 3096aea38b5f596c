//! Lets rlyeh's commands in on the daemon's own computer, though loopback is not trusted. They ask for a token at a
//! Unix socket that is named after the port, which no tunnel to that port can reach. Only Linux has such names.

/// A token of the daemon that listens on this port of this computer, if it gives one.
#[cfg(not(target_os = "linux"))]
pub fn local_token(_port: u16) -> Option<String> {
    None
}

#[cfg(target_os = "linux")]
pub use linux::local_token;
#[cfg(target_os = "linux")]
pub(crate) use linux::serve;

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{self, Read};
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
    use std::time::Duration;

    use tokio::io::AsyncWriteExt;

    const PATIENCE: Duration = Duration::from_secs(2);
    /// Debian's users below this are services.
    const FIRST_PERSON: u32 = 1000;

    fn address(port: u16) -> io::Result<SocketAddr> {
        SocketAddr::from_abstract_name(format!("rlyeh-{port}"))
    }

    /// A token of the daemon that listens on this port of this computer, if it gives one.
    pub fn local_token(port: u16) -> Option<String> {
        let (stream, mut token) = (UnixStream::connect_addr(&address(port).ok()?).ok()?, String::new());
        stream.set_read_timeout(Some(PATIENCE)).and_then(|()| stream.take(64).read_to_string(&mut token)).ok()?;
        hex::decode(&token).is_ok_and(|bytes| !bytes.is_empty()).then_some(token)
    }

    /// A person's daemon is for that person, and a service is for all who can log in.
    fn may_ask(user: u32, owner: u32) -> bool {
        user == 0 || user == owner || owner < FIRST_PERSON && user >= FIRST_PERSON
    }

    pub fn serve(port: u16, token: String) -> io::Result<()> {
        let listener = UnixListener::bind_addr(&address(port)?)?;
        listener.set_nonblocking(true)?;
        let listener = tokio::net::UnixListener::from_std(listener)?;
        let owner = tokio::net::UnixStream::pair()?.0.peer_cred()?.uid();
        tokio::task::spawn_local(async move {
            loop {
                match listener.accept().await {
                    Ok((mut stream, _)) if stream.peer_cred().is_ok_and(|peer| may_ask(peer.uid(), owner)) => {
                        drop(stream.write_all(token.as_bytes()).await);
                    }
                    Ok(_) => {}
                    Err(_) => tokio::time::sleep(PATIENCE).await,
                }
            }
        });
        Ok(())
    }

    #[test]
    fn a_service_answers_people_and_a_persons_daemon_answers_nobody_else() {
        assert_eq!([0, 104, 33, 1000].map(|user| may_ask(user, 104)), [true, true, false, true]);
        assert_eq!([0, 33, 1000, 1001].map(|user| may_ask(user, 1000)), [true, false, true, false]);
    }
}
