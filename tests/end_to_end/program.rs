//! Runs the binary, as a command or as a daemon on a free loopback port.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rlyeh_rules::{Action, Position};
use rlyeh_virtual_board::tidy_changes;
use serde_json::{Value, json};

/// `$RLYEH` can name another build, with the emulator that runs it in front.
fn command() -> Command {
    let Ok(words) = std::env::var("RLYEH") else { return Command::new(env!("CARGO_BIN_EXE_rlyeh")) };
    let mut words = words.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}

/// Gives standard output, or on a failure, standard error.
pub fn run_with(arguments: &[&str], input: &[u8]) -> Result<String, String> {
    let mut child =
        command().args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command may stop reading early.
    drop(child.stdin.take().unwrap().write_all(input));
    let output = child.wait_with_output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(!error.contains("panicked"), "{error}");
    if output.status.success() { Ok(out) } else { Err(out + &error) }
}

pub fn run(arguments: &[&str]) -> Result<String, String> {
    run_with(arguments, b"")
}

/// The warnings of a command that succeeds.
#[track_caller]
pub fn warnings_of(arguments: &[&str]) -> String {
    let output = command().args(arguments).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
    said.lines().filter(|line| line.contains("warning: ")).collect()
}

/// Waits for something that the daemon does in its own time. The limit is only there to end a failed test.
#[track_caller]
pub fn eventually(mut is_so: impl FnMut() -> bool) {
    let since = Instant::now();
    while !is_so() {
        assert!(since.elapsed() < Duration::from_secs(60), "it never happened");
        sleep(Duration::from_millis(15));
    }
}

pub struct Daemon {
    pub child: Child,
    pub address: String,
    agent: ureq::Agent,
}

impl Drop for Daemon {
    /// As when the plug is pulled: it gets no chance to tidy up.
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

impl Daemon {
    pub fn start(data: &Path, arguments: &[&str]) -> Self {
        Self::of(&[&["serve", "--data", data.to_str().unwrap()], arguments].concat())
    }

    /// Starts it under a limit of the shell's `ulimit`.
    #[cfg(unix)]
    pub fn limited(limit: &str, data: &Path, arguments: &[&str]) -> Self {
        let (mut shell, program) = (Command::new("sh"), command());
        shell
            .args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh"])
            .arg(program.get_program())
            .args(program.get_args());
        Self::run(shell, &[&["serve", "--data", data.to_str().unwrap()], arguments].concat())
    }

    pub fn of(arguments: &[&str]) -> Self {
        Self::run(command(), arguments)
    }

    pub fn run(mut command: Command, arguments: &[&str]) -> Self {
        command.args(arguments).args(["--listen", "127.0.0.1:0"]).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address =
            line.split("http://").nth(1).expect("the page's address").trim_end_matches(['/', '\r', '\n']).to_owned();
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None).build().into();
        Self { child, address, agent }
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> (u16, Vec<u8>) {
        self.send_to(&self.address, method, path, headers, body)
    }

    /// The same, to one of its ports.
    pub fn send_to(
        &self,
        port: &str,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> (u16, Vec<u8>) {
        let request = ureq::http::Request::builder().method(method).uri(format!("http://{port}{path}"));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let mut reply = self.agent.run(request.body(body).unwrap()).unwrap();
        (reply.status().as_u16(), reply.body_mut().with_config().read_to_vec().unwrap())
    }

    /// The token that a reply sets as its cookie.
    pub fn cookie_from(&self, method: &str, path: &str) -> String {
        let request = ureq::http::Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let reply = self.agent.run(request.body(&[][..]).unwrap()).unwrap();
        reply.headers()["set-cookie"].to_str().unwrap().split(['=', ';']).nth(1).unwrap().to_owned()
    }

    /// Gives the id of the file's first game.
    #[track_caller]
    pub fn import(&self, file: impl AsRef<[u8]>) -> String {
        let (status, reply) = self.send("POST", "/api/games/import", &[], file.as_ref());
        let reply: Value = serde_json::from_slice(&reply).unwrap();
        assert_eq!(status, 200, "{reply}");
        reply["ids"][0].as_str().unwrap().to_owned()
    }

    pub fn download(&self, path: &str) -> Vec<u8> {
        let (status, body) = self.send("GET", path, &[], b"");
        assert_eq!(status, 200, "{path}: {}", String::from_utf8_lossy(&body));
        body
    }

    pub fn get(&self, path: &str) -> Value {
        serde_json::from_slice(&self.download(path)).unwrap()
    }

    pub fn try_post(&self, path: &str, body: Value) -> (u16, Value) {
        let (status, body) = self.send("POST", path, &[], body.to_string().as_bytes());
        (status, serde_json::from_slice(&body).unwrap())
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        let (status, reply) = self.try_post(path, body);
        assert_eq!(status, 200, "{path}: {reply}");
        reply
    }

    pub fn id(&self) -> String {
        self.get("/api/game")["id"].as_str().unwrap().to_owned()
    }

    pub fn position(&self) -> Position {
        self.get("/api/game")["position"].as_str().unwrap().parse().unwrap()
    }

    pub fn actions(&self) -> Vec<String> {
        serde_json::from_value(self.get("/api/game")["actions"].take()).unwrap()
    }

    /// Sets a switch, and waits until the board's debounce has seen it.
    pub fn switch(&self, square: &str, closed: bool) {
        self.post("/api/virtual/switch", json!({"square": square, "closed": closed}));
        eventually(|| {
            self.get("/api/live")["board"]["closed"]
                .as_array()
                .is_some_and(|sites| sites.contains(&json!(square)) == closed)
        });
    }

    /// Carries out an action by switches alone, and waits until it is in the record.
    pub fn carry_out(&self, action: Action) {
        let (position, count) = (self.position(), self.actions().len());
        tidy_changes(&position, action)
            .into_iter()
            .for_each(|(square, closed)| self.switch(&square.to_string(), closed));
        if let Action::Move { promotion: Some(kind), .. } = action {
            self.post("/api/game/promote", json!({"kind": kind.letter()}));
        }
        eventually(|| self.actions().get(count) == Some(&action.to_string()));
    }

    pub fn play(&self, actions: &str) {
        actions.split_whitespace().for_each(|action| self.carry_out(action.parse().unwrap()));
    }
}
