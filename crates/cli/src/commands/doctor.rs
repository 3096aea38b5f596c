//! Checks what a game depends on, and says how to mend each fault.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;
use rlyeh_daemon::Settings;
use rlyeh_protocol::{Decoder, Hello, Outbox, Sites, ToBoard, ToHost};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::client::Client;
use crate::input::Home;
use crate::output::{print_lines, printable};

const HELLO_PATIENCE: Duration = Duration::from_secs(3);
/// Room for several evenings' journals and traces.
const ROOM_BYTES: usize = 4 << 20;

#[derive(clap::Args)]
pub struct Doctor {
    /// The board's serial device [default: found by its USB identity]
    #[arg(long, value_name = "DEVICE")]
    port: Option<String>,
    /// A running daemon, which holds the port and so is asked about the board [default: the one in the settings]
    #[arg(long, value_name = "ADDRESS:PORT", conflicts_with = "port")]
    daemon: Option<String>,
    /// Check as the installed service's user, and under its restrictions. It needs sudo
    #[arg(long, conflicts_with_all = ["port", "daemon", "data", "settings"])]
    as_service: bool,
    #[command(flatten)]
    home: Home,
}

enum Finding {
    Good(String),
    /// A game can be played without it.
    Note(String),
    Fault(String),
}

use Finding::{Fault, Good, Note};

type Report = Vec<(&'static str, Finding)>;

/// The sites with each kind of fault.
struct BadSwitches {
    unsteady: Vec<String>,
    dead: Vec<String>,
    stuck: Vec<String>,
}

fn switches(closed: usize, BadSwitches { unsteady, dead, stuck }: BadSwitches, flash_failed: bool) -> Report {
    let faults = [
        (unsteady, "chatter or drop out. Try another piece there; if that is no better, resolder the reed"),
        (dead, "stayed open under a piece. Resolder the reed and its diode there, or replace the reed"),
        (stuck, "stayed closed with no piece. Look for a solder bridge or a stray magnet, or replace the reed"),
    ];
    let faults = faults.into_iter().filter(|(sites, _)| !sites.is_empty());
    let mut switches: Report =
        faults.map(|(sites, what)| ("switches", Fault(format!("{} {what}", sites.join(", "))))).collect();
    if switches.is_empty() {
        let good = format!("{closed} are closed, and none has chattered. The self-test on the page tries each one");
        switches.push(("switches", Good(good)));
    }
    let flash = flash_failed.then(|| {
        ("flash", Fault("the board cannot write its flash. Keep a host connected, and replace the Pico".into()))
    });
    switches.into_iter().chain(flash).collect()
}

fn from_daemon(live: &Value) -> Report {
    let message = printable(live["link"]["message"].as_str().unwrap_or_default());
    let notices = live["notices"].as_array().into_iter().flatten();
    let mut report: Report =
        notices.map(|notice| ("daemon", Fault(printable(notice["message"].as_str().unwrap_or_default())))).collect();
    report.extend(match live["link"]["state"].as_str() {
        Some("connected") => vec![("port", Good("a running daemon has it open".into())), ("firmware", Good(message))],
        Some("too-new" | "too-old") => vec![("firmware", Fault(message))],
        Some("greeting") => vec![("firmware", Fault(format!("{message}. {NO_ANSWER}")))],
        _ => vec![("port", Fault(NO_BOARD.into()))],
    });
    let board = &live["board"];
    if let Some(closed) = board["closed"].as_array() {
        let named =
            |key: &str| board[key].as_array().into_iter().flatten().filter_map(Value::as_str).map(printable).collect();
        let bad = BadSwitches { unsteady: named("unsteady"), dead: named("dead"), stuck: named("stuck_in_play") };
        report.extend(switches(closed.len(), bad, board["flash_failed"] == true));
    }
    report
}

const NO_BOARD: &str = "no board is on USB. The Pico runs from USB alone, so try another port, and a cable that carries data. \
    If it shows as a drive called RPI-RP2, copy rlyeh.uf2 on to it";
const NO_ANSWER: &str = "Unplug the board and plug it in again. If it stays silent, flash rlyeh.uf2 with BOOTSEL held";

async fn from_port(port: &str) -> Report {
    let mut stream = match rlyeh_daemon::open_port(port) {
        Ok(stream) => stream,
        Err(why) if why.kind() == serialport::ErrorKind::Io(std::io::ErrorKind::PermissionDenied) => {
            let mend = format!(
                "{port} may not be opened by this user. Run `sudo usermod -aG dialout $USER`, and log in again"
            );
            return vec![("port", Good(port.into())), ("permissions", Fault(mend))];
        }
        Err(why) => {
            return vec![(
                "port",
                Fault(format!(
                    "cannot open {port}: {why}. Check the name, and stop any other program that has it open"
                )),
            )];
        }
    };
    let (mut outbox, mut decoder, mut buffer) = (Outbox::<64>::default(), Decoder::default(), [0; 1024]);
    outbox.send(&ToBoard::Hello(Hello::OURS));
    let (mut hello, mut status, started) = (None, None, Instant::now());
    let is_foreign = |hello: Option<Hello>| hello.is_some_and(|hello| !hello.speaks_our_version());
    while status.is_none() && !is_foreign(hello) && started.elapsed() < HELLO_PATIENCE {
        let exchange =
            async { AsyncWriteExt::write_all(&mut stream, outbox.pending()).await.and(stream.read(&mut buffer).await) };
        let count =
            tokio::time::timeout(Duration::from_millis(500), exchange).await.ok().and_then(Result::ok).unwrap_or(0);
        for message in buffer[..count].iter().filter_map(|&byte| decoder.push(byte)?.ok()) {
            match message {
                ToHost::Hello(theirs) => hello = Some(theirs),
                ToHost::Status(theirs) if hello.is_some_and(Hello::speaks_our_version) => status = Some(theirs),
                _ => {}
            }
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    let firmware = match hello {
        None => Fault(format!("nothing on {port} answers the hello. {NO_ANSWER}")),
        Some(hello) if hello.speaks_our_version() => Good(format!("release {}", hello.release_name())),
        Some(hello) => Fault(rlyeh_table::view::other_version(port, hello).1),
    };
    let mut report =
        vec![("port", Good(port.into())), ("permissions", Good("the port opens".into())), ("firmware", firmware)];
    let names = |sites: Sites| sites.iter().map(|site| site.to_string()).collect::<Vec<_>>();
    if let Some(status) = status {
        let bad = BadSwitches {
            unsteady: names(status.unsteady),
            dead: names(status.dead),
            stuck: names(status.stuck_in_play),
        };
        report.extend(switches(status.closed.iter().count(), bad, status.flash_failed));
    }
    report
}

async fn camera(settings: &Settings) -> Finding {
    let mend = "It is needed only to read real dice. Install rpicam-apps for a Pi camera or ffmpeg for a webcam, or set \
        camera.command in the settings. A daemon that is using the camera keeps it busy";
    let read = rlyeh_daemon::capture_one_frame(&settings.camera.command).await.and_then(|(program, frame)| {
        rlyeh_dice::read_photo(&frame)?;
        Ok(program)
    });
    match read {
        Ok(program) => Good(format!("{program} gives frames")),
        Err(why) if settings.camera.command.is_empty() => Note(format!("none was found ({why}). {mend}")),
        Err(why) => Fault(format!("{why}. {mend}")),
    }
}

#[cfg(target_os = "linux")]
fn gpio(settings: &Settings) -> Finding {
    if !settings.gpio.enabled {
        return Note("it is turned off in the settings".into());
    }
    match rlyeh_daemon::probe_gpio(&settings.gpio) {
        Ok(true) => Good("the pins of the button, LED and buzzer can be opened".into()),
        Ok(false) => Note("this is no Raspberry Pi, so there is no roll button, LED or buzzer".into()),
        Err(why) => Fault(format!(
            "the pins cannot be opened: {why}. This user must be in the group gpio, and /dev/gpiochip0 and /dev/gpiomem \
            or /dev/gpiomem0 must exist. Install the package, whose udev rule links the first, and restart the Pi"
        )),
    }
}

#[cfg(not(target_os = "linux"))]
fn gpio(_: &Settings) -> Finding {
    Note("this is no Raspberry Pi, so there is no roll button, LED or buzzer".into())
}

fn disk(data: &Path) -> Finding {
    let nearest = data.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    let tried = tempfile::tempfile_in(nearest)
        .and_then(|mut file| file.write_all(&vec![0; ROOM_BYTES]).and_then(|()| file.sync_all()));
    match tried {
        Ok(()) => Good(format!("{} can be written, and has room", data.display())),
        Err(why) if why.kind() == std::io::ErrorKind::PermissionDenied => Fault(format!(
            "{} may not be written by this user. For the installed service, run `sudo rlyeh doctor --as-service`",
            data.display()
        )),
        Err(why) => Fault(format!(
            "{} cannot be written: {why}. Free some space, or give another --data folder",
            data.display()
        )),
    }
}

impl Doctor {
    pub fn run(self) -> anyhow::Result<()> {
        if self.as_service {
            return crate::service::run_as_service("doctor");
        }
        let (settings, data) = self.home.or_installed().open()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listen = settings.local_address();
        let live = match (&self.daemon, &self.port) {
            (Some(address), _) => Some(Client::new(address)?.json("/api/live")?),
            (None, None) => {
                Client::new(&listen.to_string())?.json::<Value>("/api/live").ok().filter(|live| live["hand"].is_null())
            }
            (None, Some(_)) => None,
        };
        let mut report = match (live, self.port.or(settings.port.clone()).or_else(|| rlyeh_daemon::find_boards().pop()))
        {
            (Some(live), _) => from_daemon(&live),
            (None, Some(port)) => runtime.block_on(from_port(&port)),
            (None, None) => vec![("port", Fault(NO_BOARD.into()))],
        };
        if !report.iter().any(|(subject, _)| *subject == "switches") {
            report.push(("switches", Note("they cannot be checked until the board answers".into())));
        }
        report.extend([
            ("camera", runtime.block_on(camera(&settings))),
            ("gpio", gpio(&settings)),
            ("disk", disk(&data)),
        ]);
        print_lines(report.iter().map(|(subject, finding)| match finding {
            Good(text) => format!("ok     {subject}: {text}"),
            Note(text) => format!("note   {subject}: {text}"),
            Fault(text) => format!("FAULT  {subject}: {text}"),
        }))?;
        let faults = report.iter().filter(|(_, finding)| matches!(finding, Fault(_))).count();
        ensure!(faults == 0, "{faults} of the checks found a fault");
        Ok(())
    }
}
