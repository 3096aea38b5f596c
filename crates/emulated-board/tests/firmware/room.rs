//! A real daemon, joined to the emulated chip's USB port by a pseudo-terminal.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rlyeh_emulated_board::{EmulatedBoard, project_path};
use rlyeh_rules::{Action, Position};
use rlyeh_virtual_board::{Rig, tidy_changes};
use serde_json::{Value, json};
use serialport::{SerialPort, TTYPort};

use crate::table::HAND_MILLIS;

const STEP: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Room {
    pub board: EmulatedBoard,
    cable: TTYPort,
    daemon: Child,
    address: SocketAddr,
    _data: tempfile::TempDir,
    pub position: Position,
    played: Vec<String>,
}

impl Drop for Room {
    fn drop(&mut self) {
        let _ = self.daemon.kill();
        let _ = self.daemon.wait();
    }
}

fn request(address: SocketAddr, line: &str, body: &str) -> Option<Value> {
    let mut stream = TcpStream::connect(address).ok()?;
    stream.set_read_timeout(Some(PATIENCE)).ok()?;
    let headers = format!("Host: {address}\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
    stream.write_all(format!("{line} HTTP/1.0\r\n{headers}\r\n\r\n{body}").as_bytes()).ok()?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply).ok()?;
    serde_json::from_str(reply.split_once("\r\n\r\n")?.1).ok()
}

impl Room {
    /// With a two-player game that the daemon has given the board.
    pub fn new(mut board: EmulatedBoard) -> Self {
        let (mut cable, port) = TTYPort::pair().unwrap();
        cable.set_timeout(Duration::from_millis(1)).unwrap();
        let device = port.name().unwrap();
        drop(port);
        let data = tempfile::tempdir().unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let position = Position::two_players();
        position.occupied().into_iter().for_each(|square| board.set_switch(square.into(), true));
        let program = std::env::var_os("RLYEH").map_or_else(|| project_path("target/release/rlyeh"), Into::into);
        let daemon = Command::new(&program)
            .args(["serve", "--port", &device, "--listen", &address.to_string(), "--players", "2", "--data"])
            .arg(data.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap_or_else(|why| panic!("cannot run {}: {why}", program.display()));
        let mut room = Self { board, cable, daemon, address, _data: data, position, played: Vec::new() };
        room.wait_until("the board has stored the daemon's game", |room| room.board.take_figures().programs > 0);
        room.wait_for_record();
        room.run(500);
        room
    }

    /// Carries bytes both ways, and lets the board's time pass no faster than the daemon's.
    pub fn run(&mut self, millis: u32) {
        for _ in 0..millis / STEP.as_millis() as u32 {
            let began = Instant::now();
            let mut bytes = [0; 4096];
            if let Ok(count) = self.cable.read(&mut bytes) {
                self.board.write(&bytes[..count]);
            }
            self.board.advance(STEP.as_millis() as u32);
            // With no daemon at the other end, the bytes are lost, as on a real port.
            let _ = self.cable.write_all(&self.board.read());
            self.board.check().unwrap();
            std::thread::sleep(STEP.saturating_sub(began.elapsed()));
        }
    }

    /// Keeps the board running, since the daemon may need it in order to answer.
    pub fn call(&mut self, line: &'static str, body: &str) -> Option<Value> {
        let (address, body) = (self.address, body.to_owned());
        let reply = std::thread::spawn(move || request(address, line, &body));
        while !reply.is_finished() {
            self.run(20);
        }
        reply.join().unwrap()
    }

    pub fn wait_until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
            assert!(self.daemon.try_wait().unwrap().is_none(), "the daemon has ended");
            self.run(100);
        }
    }

    pub fn wait_for_record(&mut self) {
        self.wait_until(&format!("the daemon lists {:?}", self.played), |room| {
            let game = room.call("GET /api/game", "").unwrap_or_default();
            game["actions"] == json!(room.played) && game["position"] == room.position.to_string()
        });
    }

    pub fn play(&mut self, action: Action) {
        for (square, closed) in tidy_changes(&self.position, action) {
            self.board.set_switch(square.into(), closed);
            self.run(HAND_MILLIS);
        }
        self.position = self.position.try_play(action).unwrap();
        self.played.push(action.to_string());
        self.wait_for_record();
    }

    pub fn roll(&mut self, body: &'static str) -> Action {
        let roll = self.call("POST /api/roll", body).expect("the daemon answers a roll");
        Action::Landing(roll["square"].as_str().unwrap_or_else(|| panic!("no roll: {roll}")).parse().unwrap())
    }
}
