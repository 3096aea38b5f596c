use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use rand::prelude::*;
use rlyeh_game::Record;
use rlyeh_journal::Folder;
use rlyeh_library::Storage;
use rlyeh_log::{Entry, GameId};
use rlyeh_protocol::{MAX_FRAME_BYTES, Outbox, ToBoard};
use rlyeh_rules::{Action, Position};
use rlyeh_virtual_board::tidy_changes;
use rlyeh_virtual_board::{Rig, VirtualBoard};
use serialport::{SerialPort, TTYPort};

use crate::program::Daemon;

const VIEWERS: usize = 50;
const ACTIONS: usize = 400;
const STORED_GAMES: usize = 20_000;
const IDLE: Duration = Duration::from_secs(30);
const PATIENCE: Duration = Duration::from_secs(5);

/// A random four-player game of [`ACTIONS`] actions, with no promotion to choose.
fn long_game() -> Vec<Action> {
    let games = (0..).map(|seed| {
        let (mut rng, mut position) = (StdRng::seed_from_u64(seed), Position::four_players());
        let next = || {
            let mut actions = Vec::new();
            position.for_each_action(|action| actions.push(action));
            actions.retain(|action| !matches!(action, Action::Move { promotion: Some(_), .. }));
            let action = *actions.choose(&mut rng)?;
            position = position.play_unchecked(action);
            Some(action)
        };
        std::iter::from_fn(next).take(ACTIONS).collect::<Vec<_>>()
    });
    games.into_iter().find(|game| game.len() == ACTIONS).unwrap()
}

/// A board at the far end of a serial port, which only speaks when it is told to.
struct Cable {
    board: VirtualBoard,
    far_end: TTYPort,
    near_end: TTYPort,
}

impl Cable {
    fn new() -> Self {
        let (mut far_end, near_end) = TTYPort::pair().unwrap();
        far_end.set_timeout(Duration::from_millis(10)).unwrap();
        Self { board: VirtualBoard::new(Position::four_players().occupied().into()), far_end, near_end }
    }

    fn daemon(&mut self, data: &Path) -> Daemon {
        let daemon = Daemon::start(data, &["--port", &self.near_end.name().unwrap()]);
        while daemon.get("/api/live")["board"]["at_rest"] != true {
            self.exchange();
        }
        daemon
    }

    fn exchange(&mut self) {
        let mut buffer = [0; 4096];
        let count = self.far_end.read(&mut buffer).unwrap_or(0);
        self.board.write(&buffer[..count]);
        self.board.advance(10);
        self.far_end.write_all(&self.board.read()).unwrap();
    }

    /// The board's time outruns the daemon's pings, so without this it would think that the host had gone.
    fn ping(&mut self) {
        let mut outbox = Outbox::<MAX_FRAME_BYTES>::default();
        assert!(outbox.send(&ToBoard::Ping));
        self.board.write(outbox.pending());
    }
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0;
    println!("{what}: median {:.1} ms, 99th percentile {:.1} ms, of {}", at(0.5), at(0.99), times.len());
}

fn latency(what: &str, data: &Path, game: &[Action]) {
    let mut cable = Cable::new();
    let daemon = cable.daemon(data);
    let (arrived, arrivals) = mpsc::channel();
    for _ in 0..VIEWERS {
        let (mut stream, arrived) = (TcpStream::connect(&daemon.address).unwrap(), arrived.clone());
        // HTTP/1.0 has no chunks to undo.
        write!(stream, "GET /api/events HTTP/1.0\r\nhost: localhost\r\n\r\n").unwrap();
        std::thread::spawn(move || {
            let (mut reader, mut line, mut is_game) = (BufReader::with_capacity(1 << 18, stream), Vec::new(), false);
            while reader.read_until(b'\n', &mut line).is_ok_and(|count| count > 0) {
                if std::mem::replace(&mut is_game, line == b"event: game\n") {
                    arrived.send(Instant::now()).unwrap_or_default();
                }
                line.clear();
            }
        });
    }
    let all_viewers = || [(); VIEWERS].map(|()| arrivals.recv_timeout(PATIENCE).expect("a viewer missed the game"));
    all_viewers();
    let mut times = Vec::new();
    for &action in game {
        cable.ping();
        for (square, closed) in tidy_changes(cable.board.game().position(), action) {
            cable.board.set_switch(square.into(), closed);
            cable.board.advance(80);
            cable.exchange();
        }
        cable.exchange();
        cable.board.advance(500);
        let (bytes, sent) = (cable.board.read(), Instant::now());
        cable.far_end.write_all(&bytes).unwrap();
        times.extend(all_viewers().map(|arrived| arrived.saturating_duration_since(sent)));
    }
    assert_eq!(daemon.actions().len(), game.len());
    report(what, times);
}

fn sync(data: &Path) {
    let mut file = std::fs::File::create(data.join("sync")).unwrap();
    let append = |_| {
        let started = Instant::now();
        file.write_all(&[b'x'; 60]).and_then(|()| file.sync_data()).unwrap();
        started.elapsed()
    };
    report("the disk's sync alone", (0..ACTIONS).map(append).collect());
}

fn idle(data: &Path) {
    let mut cable = Cable::new();
    let daemon = cable.daemon(data);
    let process = format!("/proc/{}", daemon.child.id());
    let busy_nanos = || {
        let threads = std::fs::read_dir(format!("{process}/task")).unwrap();
        let nanos =
            |path: &Path| std::fs::read_to_string(path.join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok();
        threads.map(|thread| nanos(&thread.unwrap().path()).unwrap()).sum::<u64>()
    };
    let (before, started) = (busy_nanos(), Instant::now());
    while started.elapsed() < IDLE {
        cable.exchange();
    }
    let share = (busy_nanos() - before) as f64 / started.elapsed().as_nanos() as f64;
    let status = std::fs::read_to_string(format!("{process}/status")).unwrap();
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap().trim();
    println!("idle with a board: {:.2}% of a core, {resident} resident", share * 100.0);
}

fn start(data: &Path, game: &[Action]) {
    let folder = Folder::new(data);
    drop(folder.lock().unwrap());
    for id in (1..=STORED_GAMES as u64).map(GameId) {
        let lines = game.iter().enumerate().flat_map(|(keep, action)| Entry::lines(keep, std::slice::from_ref(action)));
        let entries = [Entry::begin(id, &Position::four_players())].into_iter().chain(lines);
        folder.append(id, &Record::entries(0, entries).collect::<Vec<_>>()).unwrap();
    }
    let started = Instant::now();
    let daemon = Daemon::start(data, &["--virtual"]);
    assert_eq!(daemon.actions().len(), game.len());
    println!("from start to an answer, with {STORED_GAMES} games: {:.0?}", started.elapsed());
    let list = |what: &str, daemon: &Daemon| {
        let started = Instant::now();
        assert_eq!(daemon.get("/api/games")["games"].as_array().unwrap().len(), STORED_GAMES);
        println!("{what}: {:.0?}", started.elapsed());
    };
    list("the first list of them", &daemon);
    list("the second", &daemon);
    drop(daemon);
    list("the first after a restart", &Daemon::start(data, &["--virtual"]));
}

pub fn measure() {
    let game = long_game();
    let (memory, disk) =
        (tempfile::tempdir_in("/dev/shm").unwrap(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    latency("board's message to each viewer, with no disk", memory.path(), &game);
    latency("the same, with the disk's sync", &disk.path().join("played"), &game);
    sync(disk.path());
    idle(&disk.path().join("idle"));
    start(&disk.path().join("many"), &game);
}
