//! Puts the daemon together.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use rlyeh_game::Game;
use rlyeh_host::{Board, Cable, Host, HostCommand};
use rlyeh_journal::{Folder, FolderLock};
use rlyeh_rules::Position;
use rlyeh_table::{BoardKind, Command, Topic};
use tokio::net::TcpListener;
use tokio::task::spawn_local;

use crate::firmware::Updater;
use crate::host_thread::HostThread;
use crate::http::{self, App, Entrance, Guard};
use crate::public_address::PublicAddress;
use crate::settings::Settings;
use crate::tokens::Tokens;
use crate::{camera, serial, supplies};

const VIRTUAL_BOARD_PATIENCE: Duration = Duration::from_secs(20);

pub enum BoardSource {
    Virtual,
    /// The virtual board with no pseudo-terminal, as on Windows.
    VirtualInMemory,
    /// Whichever device has the board's USB identity.
    Usb,
    Port(String),
}

pub struct ServeOptions {
    pub board: BoardSource,
    pub data: PathBuf,
    pub listen: SocketAddr,
    /// Where a game starts if there is none to resume.
    pub start: Position,
    pub dice_seed: Option<u64>,
    /// A game to start at once.
    pub first_game: Option<Game>,
    pub settings: Settings,
}

/// A daemon that is ready to answer. It must be started and run inside a tokio `LocalSet`.
pub struct Daemon {
    listener: TcpListener,
    address: SocketAddr,
    guest_address: Option<SocketAddr>,
    app: Arc<App>,
    _lock: FolderLock,
}

impl Daemon {
    pub async fn start(options: ServeOptions) -> anyhow::Result<Self> {
        #[cfg(unix)]
        survive_file_size_limit()?;
        let folder = Folder::new(options.data);
        let lock = folder.lock()?;
        let listener = http::listen(options.listen).with_context(|| format!("cannot listen on {}", options.listen))?;
        let address = listener.local_addr()?;
        let listen_for_guests = |at| http::listen(at).with_context(|| format!("cannot listen for guests on {at}"));
        let guest_listener = options.settings.guests.map(listen_for_guests).transpose()?;
        let guest_address = guest_listener.as_ref().map(TcpListener::local_addr).transpose()?;
        let (tokens, mut pairing_troubles) = Tokens::open(folder.clone());
        let (public_address, trouble) = PublicAddress::open(folder.clone());
        pairing_troubles.extend(trouble);
        let library = supplies::library(folder);
        let (board, plug_in) = choose_board(options.board);
        let (its_library, dice, trouble) =
            (library.clone(), supplies::dice_cup(options.dice_seed), lock.trouble.clone());
        let open = move || {
            let mut host = Host::open(its_library, dice, board, &options.start);
            trouble.iter().for_each(|why| host.table_mut().notices_mut().disk_failed(why));
            let ledger = host.table().ledger();
            log::info!("game {} is on, with {} actions so far", ledger.id(), ledger.game().plies.len());
            host
        };
        let host = HostThread::spawn(open)?;
        if !pairing_troubles.is_empty() {
            host.raise(Topic::Pairing, pairing_troubles.join("; "));
        }
        if let Some(game) = options.first_game {
            host.ask(HostCommand::Table(Command::Start(Box::new(game)))).await?;
        }
        plug_in(host.clone());
        let kind = wait_until_ready(&host).await?;
        if options.settings.gpio.enabled {
            #[cfg(target_os = "linux")]
            spawn_local(crate::gpio::run(host.clone(), options.settings.gpio.clone()));
            #[cfg(not(target_os = "linux"))]
            log::info!("running without the Pi's button, LED and buzzer: this is not a Raspberry Pi");
        }
        let viewfinder = camera::Viewfinder::new();
        spawn_local(camera::run(host.clone(), viewfinder.clone(), options.settings.camera.command.clone()));
        let guard = Guard::new(tokens, host.views(), &options.settings, address);
        #[cfg(target_os = "linux")]
        if let Err(why) = crate::own_commands::serve(address.port(), guard.tokens().grant_to_owner()) {
            log::warn!("commands on this computer count as any other program's requests: {why}");
        }
        let entrance = Entrance::new(guest_address, address, public_address);
        let updater = Updater::new(options.settings.firmware);
        let app = Arc::new(App::new(host, kind, library, guard, entrance, updater, viewfinder)?);
        guest_listener.map(|listener| http::guest_port::spawn(listener, app.clone())).transpose()?;
        Ok(Self { listener, address, guest_address, app, _lock: lock })
    }

    /// Where a tunnel for guests can end, if anywhere.
    pub fn guest_address(&self) -> Option<SocketAddr> {
        self.guest_address
    }

    /// The page's address, for a browser on this computer.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(std::net::Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// The link that pairs a device, if any can need it.
    pub fn pairing_link(&self) -> Option<String> {
        self.app.guard.own_link()
    }

    /// Serves until the process is asked to stop.
    pub async fn run(self) -> anyhow::Result<()> {
        let host = self.app.host.clone();
        let mut views = host.views();
        tokio::select! {
            () = http::serve(self.listener, http::router(self.app)) => {}
            asked = asked_to_stop() => asked.context("cannot listen for signals")?,
            // A daemon whose host has failed must not look alive: systemd then starts a new one.
            () = async { while views.changed().await.is_ok() {} } => anyhow::bail!("the game's thread has failed"),
        }
        Ok(host.with(|host| host.table_mut().save_clocks()).await?)
    }
}

/// The host's board, and what joins it once the host runs.
fn choose_board(source: BoardSource) -> (Board, Box<dyn FnOnce(HostThread)>) {
    let follow = |named| Box::new(|host| drop(spawn_local(serial::follow_board(host, named))));
    match source {
        BoardSource::Usb => return (Board::Real, follow(None)),
        BoardSource::Port(port) => return (Board::Real, follow(Some(port))),
        #[cfg(unix)]
        BoardSource::Virtual => match crate::virtual_port::VirtualPort::open() {
            Ok(port) => return (Board::Virtual(Cable::Port), Box::new(|host| port.plug_in(host))),
            Err(why) => log::info!("no pseudo-terminal can be had ({why}), so the virtual board is joined in memory"),
        },
        _ => {}
    }
    (Board::Virtual(Cable::Direct), Box::new(drop))
}

/// Waits until the views are there, and a virtual board has the game.
async fn wait_until_ready(host: &HostThread) -> anyhow::Result<BoardKind> {
    let kind = host.with(|host| host.board_kind()).await?;
    let (mut views, deadline) = (host.views(), tokio::time::Instant::now() + VIRTUAL_BOARD_PATIENCE);
    while kind == BoardKind::Virtual && !host.with(|host| host.table().is_ready()).await? {
        ensure!(tokio::time::timeout_at(deadline, views.changed()).await.is_ok(), "the virtual board did not start");
    }
    Ok(kind)
}

/// A limit on the size of files is then an error, like a full disk, and no longer ends the process.
#[cfg(unix)]
fn survive_file_size_limit() -> std::io::Result<()> {
    tokio::signal::unix::signal(tokio::signal::unix::SignalKind::from_raw(libc::SIGXFSZ)).map(drop)
}

#[cfg(unix)]
async fn asked_to_stop() -> std::io::Result<()> {
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    tokio::select! { interrupted = tokio::signal::ctrl_c() => interrupted, _ = terminate.recv() => Ok(()) }
}

#[cfg(not(unix))]
async fn asked_to_stop() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}
