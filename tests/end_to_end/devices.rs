//! The daemon and the doctor against devices that the tests make: a board on a pseudo-terminal, and a camera.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rlyeh_protocol::{Hello, Outbox, Site, ToHost};
use rlyeh_rules::Position;
use rlyeh_virtual_board::{Rig, VirtualBoard};
use serde_json::json;
use serialport::{SerialPort, TTYPort};

use crate::program::{Daemon, eventually, run};

/// A device under a name of the test's choosing. Dropping it unplugs it.
struct Plugged(Arc<AtomicBool>, Option<JoinHandle<()>>);

impl Plugged {
    /// `device` makes a function from the host's bytes and the milliseconds that have passed to the device's bytes.
    fn in_as<D: FnMut(&[u8], u32) -> Vec<u8>>(name: &Path, device: impl FnOnce() -> D + Send + 'static) -> Self {
        let (mut far_end, near_end) = TTYPort::pair().unwrap();
        drop(std::fs::remove_file(name));
        std::os::unix::fs::symlink(near_end.name().unwrap(), name).unwrap();
        far_end.set_timeout(Duration::from_millis(5)).unwrap();
        let unplugged = Arc::new(AtomicBool::new(false));
        let stop = unplugged.clone();
        let thread = std::thread::spawn(move || {
            let (_near_end, mut device, mut buffer, started, mut lived) =
                (near_end, device(), [0; 1024], Instant::now(), 0);
            while !stop.load(Ordering::Relaxed) {
                let count = far_end.read(&mut buffer).unwrap_or(0);
                let now = started.elapsed().as_millis() as u32;
                drop(far_end.write_all(&device(&buffer[..count], now - std::mem::replace(&mut lived, now))));
            }
        });
        Self(unplugged, Some(thread))
    }

    /// A board with an empty flash and these pieces on it, whose switch at `chatters` is faulty.
    fn board(name: &Path, position: Position, chatters: Option<&str>) -> Self {
        let chatters = chatters.and_then(Site::from_name);
        Self::in_as(name, move || {
            let mut board = VirtualBoard::new(position.occupied().into());
            // A board counts chatter only in a game or the self-test, so GO begins one.
            for closed in chatters.into_iter().flat_map(|_| [true, false]) {
                board.set_switch(Site::from_name("b2").unwrap(), closed);
                board.advance(300);
            }
            for (site, closed) in chatters.into_iter().flat_map(|site| [(site, true), (site, false)].repeat(9)) {
                board.set_switch(site, closed);
                board.advance(if closed { 5 } else { 700 });
            }
            move |bytes: &[u8], millis| {
                board.write(bytes);
                board.advance(millis);
                board.read()
            }
        })
    }
}

impl Drop for Plugged {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
        drop(self.1.take().map(JoinHandle::join));
    }
}

#[test]
fn the_daemon_follows_a_board_through_unplugging_and_a_new_device() {
    let data = tempfile::tempdir().unwrap();
    let name = data.path().join("board");
    let daemon = Daemon::start(data.path(), &["--port", name.to_str().unwrap(), "--players", "2"]);
    let link_is = |state: &str| daemon.get("/api/live")["link"]["state"] == state;
    for _ in 0..2 {
        eventually(|| link_is("searching"));
        let _board = Plugged::board(&name, Position::two_players(), None);
        eventually(|| link_is("connected") && daemon.get("/api/live")["board"]["at_rest"] == true);
        let report = run(&["doctor", "--daemon", &daemon.address, "--data", data.path().to_str().unwrap()]).unwrap();
        assert!(report.contains("ok     switches: 41 are closed"), "{report}");
    }
    assert_eq!(daemon.try_post("/api/virtual/tidy", json!({})).0, 404);
}

#[test]
fn one_request_updates_the_firmware_and_the_game_stays() {
    let data = tempfile::tempdir().unwrap();
    let [name, image, drive, settings] = ["board", "new.uf2", "drive", "settings"].map(|name| data.path().join(name));
    std::fs::write(&settings, format!("[firmware]\nimage = {image:?}\ndrive = {drive:?}")).unwrap();
    let header = [0x0a32_4655, 0x9e5d_5157, 0x2000, 0x1000_0000, 256, 0, 1, 0xe48b_ff56];
    let uf2: Vec<u8> = header.into_iter().chain([7; 119]).chain([0x0ab1_6f30]).flat_map(u32::to_le_bytes).collect();
    let expected = uf2.clone();
    let _board = Plugged::in_as(&name, move || {
        let mut board = VirtualBoard::new(Position::two_players().occupied().into());
        move |bytes: &[u8], millis| {
            if !board.wants_bootloader() {
                board.write(bytes);
                board.advance(millis);
                return board.read();
            }
            if std::fs::read(drive.join("rlyeh.uf2")).is_ok_and(|written| written == expected) {
                std::fs::remove_dir_all(&drive).unwrap();
                board.reboot();
            } else if std::fs::create_dir(&drive).is_ok() {
                std::fs::write(drive.join("INFO_UF2.TXT"), "Board-ID: RPI-RP2").unwrap();
            }
            Vec::new()
        }
    });
    let arguments = ["--port", name.to_str().unwrap(), "--players", "2", "--settings", settings.to_str().unwrap()];
    let daemon = Daemon::start(data.path(), &arguments);
    let (game, progress) = (daemon.id(), || daemon.get("/api/board/firmware"));
    let is_in_step = || daemon.get("/api/live")["link"]["in_step"] == true;
    eventually(is_in_step);
    daemon.post("/api/board/settings", json!({"brightness": 33}));

    daemon.post("/api/board/firmware", json!({}));
    eventually(|| progress()["cause"] == "no-image");
    std::fs::write(&image, uf2).unwrap();
    daemon.post("/api/board/firmware", json!({}));
    eventually(|| progress()["step"] == "done");
    eventually(is_in_step);
    assert_eq!((daemon.id(), &daemon.get("/api/board/settings")["brightness"]), (game, &json!(33)));
}

#[test]
fn a_firmware_from_the_future_gets_a_message_that_says_what_to_do() {
    let data = tempfile::tempdir().unwrap();
    let name = data.path().join("board");
    let _board = Plugged::in_as(&name, || {
        let mut outbox = Outbox::<64>::default();
        outbox.send(&ToHost::Hello(Hello { version: 9, oldest: 8, release: [3, 0, 0], ..Hello::OURS }));
        move |bytes: &[u8], _| if bytes.is_empty() { Vec::new() } else { outbox.pending().to_vec() }
    });
    let arguments = ["--port", name.to_str().unwrap(), "--data", data.path().to_str().unwrap()];
    assert!(run(&[&["doctor"], &arguments[..]].concat()).unwrap_err().contains("3.0.0, is newer"));
    let daemon = Daemon::start(data.path(), &arguments[..2]);
    eventually(|| {
        daemon.get("/api/live")["link"]["message"].as_str().unwrap().contains("Update rlyeh on this computer")
    });
}

#[test]
fn the_doctor_names_each_fault_and_its_mend() {
    let data = tempfile::tempdir().unwrap();
    let (name, settings) = (data.path().join("board"), data.path().join("settings.toml"));
    std::fs::write(&settings, "[camera]\ncommand = ['sh', '-c', 'echo no cameras available >&2']").unwrap();
    let doctor = |data: &Path| {
        let paths = [&name, &settings, data].map(|path| path.to_str().unwrap().to_owned());
        run(&["doctor", "--port", &paths[0], "--settings", &paths[1], "--data", &paths[2]]).unwrap_err()
    };
    let report = doctor(&settings.join("under a file"));
    let camera = "FAULT  camera: sh: it ended without a frame, and said: no cameras available";
    for fault in ["FAULT  port: cannot open", camera, " gpio: ", "FAULT  disk"] {
        assert!(report.contains(fault), "{report}");
    }
    let _board = Plugged::board(&name, Position::two_players(), Some("e7"));
    let report = doctor(data.path());
    for line in ["ok     permissions", "ok     firmware: release", "FAULT  switches: e7 chatter", "ok     disk"] {
        assert!(report.contains(line), "{report}");
    }
}

/// A JPEG of a green tray with white dice in it, each a face and a centre.
fn tray(dice: &[(u8, i32, i32)]) -> Vec<u8> {
    let pips = |face: u8| {
        let pairs =
            [(face >= 2, (1, 1)), (face >= 4, (1, -1)), (face == 6, (1, 0))].into_iter().filter(|(has, _)| *has);
        pairs.flat_map(|(_, (x, y))| [(x, y), (-x, -y)]).chain((face % 2 == 1).then_some((0, 0)))
    };
    let picture = image::RgbImage::from_fn(640, 480, |x, y| {
        let on_die = dice
            .iter()
            .map(|&(face, left, top)| (face, x as i32 - left, y as i32 - top))
            .find(|(_, x, y)| x.abs().max(y.abs()) <= 36 && x * x + y * y < 2200);
        image::Rgb(match on_die {
            Some((face, x, y))
                if pips(face).any(|(across, down)| (x - 19 * across).pow(2) + (y - 19 * down).pow(2) <= 45) =>
            {
                [25; 3]
            }
            Some(_) => [232; 3],
            None => [30, 90, 50],
        })
    });
    let mut bytes = Vec::new();
    picture.write_to(&mut std::io::Cursor::new(&mut bytes), image::ImageFormat::Jpeg).unwrap();
    bytes
}

#[test]
fn the_camera_reads_the_rank_and_then_the_file_and_a_phone_can_stand_in() {
    let data = tempfile::tempdir().unwrap();
    let [frame, draft, shots, settings] =
        ["frame", "draft", "shots", "settings.toml"].map(|name| data.path().join(name));
    let show = |dice: &[(u8, i32, i32)]| {
        std::fs::write(&draft, tray(dice)).and_then(|()| std::fs::rename(&draft, &frame)).unwrap();
        let taken = || std::fs::read(&shots).map_or(0, |marks| marks.len());
        let before = taken();
        move || taken() >= before + 8
    };
    let _ = show(&[(6, 100, 100), (6, 400, 300)]);
    let capture = json!(["sh", "-c", "cat \"$0\"; echo >> \"$1\"", frame, shots]);
    std::fs::write(&settings, format!("[camera]\ncommand = {capture}")).unwrap();
    let daemon = Daemon::start(data.path(), &["--virtual", "--players", "2", "--settings", settings.to_str().unwrap()]);
    daemon.post("/api/game/settings", json!({"dice": "camera"}));
    daemon.play("c2c3 c14c13");
    let live = || daemon.get("/api/live");

    eventually(show(&[(6, 100, 100), (6, 400, 300)]));
    assert_eq!(live()["throws"], json!([]), "dice that were left lying are no throw");
    let _ = show(&[(2, 200, 150), (5, 450, 200)]);
    eventually(|| live()["throws"] == json!([[2, 5]]));
    let _ = show(&[(5, 150, 350), (2, 330, 100)]);
    eventually(|| daemon.actions().len() == 3);
    assert_eq!(
        (&daemon.get("/api/game")["moves"][2]["dice"], daemon.actions()[2].as_str()),
        (&json!([2, 5, 2, 5]), "@h8")
    );

    daemon.play("d2d3 d14d13");
    let photo = |dice: &[(u8, i32, i32)]| daemon.send("POST", "/api/dice/photo", &[], &tray(dice)).0;
    assert_eq!([photo(&[]), photo(&[(3, 200, 200)]), photo(&[(1, 200, 200), (3, 400, 200)])], [422, 422, 200]);
    daemon.post("/api/dice/throw", json!({"dice": [4, 4]}));
    assert_eq!(live()["roll"]["square"], "i5");
}
