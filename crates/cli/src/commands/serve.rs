//! The three ways to start the daemon: `serve`, `demo`, and no command at all.

use std::io::IsTerminal;
use std::net::{SocketAddr, TcpListener};

use rlyeh_daemon::{BoardSource, Daemon, ServeOptions, Settings};
use rlyeh_engine::Level;
use rlyeh_game::{Game, Seat};
use rlyeh_log::DiceMode;

use crate::input::{Home, Start};
use crate::output::print_lines;

#[derive(clap::Args, Default)]
pub struct Serve {
    /// Use a virtual board, played from the page
    #[arg(long = "virtual")]
    is_virtual: bool,
    /// Join the virtual board in memory, as on Windows, not by a pseudo-terminal
    #[arg(long, requires = "is_virtual")]
    in_memory: bool,
    /// The board's serial device [default: found by its USB identity]
    #[arg(long, value_name = "DEVICE", conflicts_with = "is_virtual")]
    port: Option<String>,
    /// Where to listen. 0.0.0.0:8415 lets the home network in [default: 127.0.0.1:8415]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// Open a second port for friends who play from afar, on which a tunnel can end
    #[arg(long, value_name = "ADDRESS:PORT")]
    guests: Option<SocketAddr>,
    /// Roll the same dice every time. The record says so
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    home: Home,
}

#[derive(clap::Args)]
pub struct Demo {
    /// The computers' level
    #[arg(long, default_value_t = Level::ALL[Level::ALL.len() - 1])]
    level: Level,
    /// Where to listen [default: a free port on this computer]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// Roll the same dice every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// The usual port if it is free, and otherwise any.
fn free_address() -> SocketAddr {
    let is_free = TcpListener::bind(Settings::LOOPBACK).is_ok();
    SocketAddr::new(Settings::LOOPBACK.ip(), if is_free { Settings::LOOPBACK.port() } else { 0 })
}

impl Serve {
    fn options(self, start: &Start) -> anyhow::Result<ServeOptions> {
        let (mut settings, data) = self.home.open()?;
        settings.guests = self.guests.or(settings.guests);
        let board = match self.port.or(settings.port.clone()) {
            _ if self.in_memory => BoardSource::VirtualInMemory,
            _ if self.is_virtual => BoardSource::Virtual,
            Some(port) => BoardSource::Port(port),
            None => BoardSource::Usb,
        };
        let listen = self.listen.or(settings.listen).unwrap_or(Settings::LOOPBACK);
        Ok(ServeOptions {
            board,
            data,
            listen,
            start: start.position()?,
            dice_seed: self.seed,
            first_game: None,
            settings,
        })
    }

    pub fn run(self, start: &Start) -> anyhow::Result<()> {
        run(self.options(start)?, Browser::Leave)
    }
}

impl Demo {
    pub fn run(self, start: &Start) -> anyhow::Result<()> {
        // A demonstration is nobody's game, so it stays out of the library.
        let data = tempfile::tempdir()?;
        let mut game = Game::new(start.position()?);
        game.details.seats = [Seat::Computer(self.level); 4];
        game.options.dice = DiceMode::Automatic;
        let options = ServeOptions {
            board: BoardSource::Virtual,
            data: data.path().to_owned(),
            listen: self.listen.unwrap_or_else(free_address),
            start: game.start,
            dice_seed: self.seed,
            first_game: Some(game),
            settings: Settings::default(),
        };
        run(options, Browser::Open)
    }
}

/// What `cargo run --release` does.
pub fn play(start: &Start) -> anyhow::Result<()> {
    run(Serve { is_virtual: true, listen: Some(free_address()), ..Serve::default() }.options(start)?, Browser::Open)
}

#[derive(PartialEq)]
enum Browser {
    Open,
    Leave,
}

fn run(options: ServeOptions, browser: Browser) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = tokio::task::LocalSet::new().block_on(&runtime, async {
        let daemon = Daemon::start(options).await?;
        let mut lines = vec![format!("The page is at {}", daemon.url())];
        lines.extend(daemon.guest_address().map(|address| format!("Guests come in at {address}")));
        // The link is a secret, so it stays out of systemd's log. `rlyeh pair` shows it.
        let is_logged = std::env::var_os("JOURNAL_STREAM").is_some() && !std::io::stdout().is_terminal();
        let link = (!is_logged).then(|| daemon.pairing_link()).flatten();
        lines.extend(link.as_deref().into_iter().flat_map(super::pair::invitation));
        // Nobody need be reading.
        drop(print_lines(lines));
        if browser == Browser::Open {
            open_in_browser(daemon.url());
        }
        daemon.run().await
    });
    runtime.shutdown_background();
    outcome
}

fn open_in_browser(url: String) {
    let has_desktop = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    // Without one, the opener would start a text browser. The address has been printed, so a failure loses nothing.
    if has_desktop || cfg!(any(windows, target_os = "macos")) {
        std::thread::spawn(move || opener::open_browser(url));
    }
}
