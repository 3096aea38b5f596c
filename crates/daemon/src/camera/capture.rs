//! Gets frames from a capture command.

use std::io::ErrorKind;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use rlyeh_dice::MAX_PHOTO_BYTES;
use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStderr, ChildStdout, Command};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

/// Without the mode, a Camera Module 3 crops its sensor and sees about half of the tray. Left to itself, it would
/// also encode at a quality of 50, and refocus on every hand. The lens position is the inverse of the dice's distance.
const PI_CAMERA: &str = "rpicam-vid --nopreview --timeout 0 --codec mjpeg --mode 2304:1296 --width 960 --height 720 --framerate 3 --quality 85 --lens-position 6.3 --flush --output -";
const WEBCAM: &str = "ffmpeg -loglevel error -f v4l2 -i /dev/video0 -vf fps=3,scale=960:-2 -q:v 3 -f mjpeg -";
const FRAME_PATIENCE: Duration = Duration::from_secs(10);
/// Between runs of a command that takes one photo.
const SHOT_PERIOD: Duration = Duration::from_millis(250);

/// The length of the JPEG at the start of `bytes`, once all of it is there. Segments are skipped by their
/// lengths, since one can hold a thumbnail with an end marker of its own.
fn jpeg_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 2;
    loop {
        match *bytes.get(at..at + 2)? {
            [0xff, 0xd9] => return Some(at + 2),
            [0xff, 0xc0..=0xcf | 0xda..=0xfe] => {
                at += 2 + usize::from(u16::from_be_bytes([*bytes.get(at + 2)?, *bytes.get(at + 3)?]))
            }
            _ => at += 1,
        }
    }
}

/// The last two lines of a command's errors. All are read, since rpicam-vid writes one a frame and would block.
async fn last_words(mut errors: ChildStderr) -> String {
    const KEPT_BYTES: usize = 400;
    let mut tail = Vec::new();
    while errors.read_buf(&mut tail).await.is_ok_and(|count| count > 0) {
        tail.drain(..tail.len().saturating_sub(KEPT_BYTES));
    }
    let text = String::from_utf8_lossy(&tail).replace(|char: char| char.is_control() && char != '\n', " ");
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(2)..].join(" ")
}

struct Capture {
    /// Killed when dropped.
    child: Child,
    output: ChildStdout,
    complaint: JoinHandle<String>,
    buffer: Vec<u8>,
}

impl Capture {
    fn start(command: &[String]) -> anyhow::Result<Self> {
        let (program, arguments) = command.split_first().context("the command is empty")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .map_err(
                |why| if why.kind() == ErrorKind::NotFound { anyhow!("it is not installed") } else { why.into() },
            )?;
        let (output, errors) = child.stdout.take().zip(child.stderr.take()).context("it has no output")?;
        Ok(Self { child, output, complaint: tokio::spawn(last_words(errors)), buffer: Vec::new() })
    }

    /// Ends the command, and adds what it last said to the reason.
    async fn explain(mut self, why: anyhow::Error) -> anyhow::Error {
        drop(self.child.start_kill());
        // A program that it started may hold the pipe open.
        match timeout(Duration::from_secs(1), self.complaint).await {
            Ok(Ok(words)) if !words.is_empty() => anyhow!("{why}, and said: {words}"),
            _ => why,
        }
    }

    /// The next frame, or `None` when the command has ended.
    async fn frame(&mut self) -> anyhow::Result<Option<Vec<u8>>> {
        loop {
            if let Some(length) = jpeg_length(&self.buffer).filter(|_| self.buffer.starts_with(&[0xff, 0xd8])) {
                return Ok(Some(self.buffer.drain(..length).collect()));
            }
            ensure!(self.buffer.len() <= MAX_PHOTO_BYTES, "its output is not a stream of JPEG frames");
            self.buffer.reserve(1 << 16);
            if timeout(FRAME_PATIENCE, self.output.read_buf(&mut self.buffer))
                .await
                .context("it gave no frame in time")??
                == 0
            {
                // One whole file of another kind, such as a PNG, is a frame too.
                return Ok(Some(std::mem::take(&mut self.buffer)).filter(|rest| !rest.is_empty()));
            }
        }
    }
}

/// Starts the first command that gives a frame: the one in the settings, or else each default.
async fn open(configured: &[String]) -> anyhow::Result<(Vec<String>, Capture, Vec<u8>)> {
    let defaults = [PI_CAMERA, WEBCAM].map(|command| command.split(' ').map(String::from).collect());
    let mut failures = Vec::new();
    for command in if configured.is_empty() { defaults.to_vec() } else { vec![configured.to_vec()] } {
        let first_frame = async {
            let mut capture = Capture::start(&command)?;
            match capture.frame().await.and_then(|frame| frame.context("it ended without a frame")) {
                Ok(frame) => Ok((capture, frame)),
                Err(why) => Err(capture.explain(why).await),
            }
        };
        match first_frame.await {
            Ok((capture, frame)) => return Ok((command, capture, frame)),
            Err(why) => failures.push(format!("{}: {why}", command[0])),
        }
    }
    bail!("{}", failures.join("; "))
}

/// The program that gave a frame, and that frame.
pub async fn capture_one_frame(configured: &[String]) -> anyhow::Result<(String, Vec<u8>)> {
    open(configured).await.map(|(mut command, _, frame)| (command.remove(0), frame))
}

/// Keeps only the newest frame, so that a slow reader never falls behind the tray.
pub(super) async fn capture(configured: &[String], frames: &watch::Sender<Vec<u8>>) -> anyhow::Result<()> {
    let (mut command, mut running, mut frame) = open(configured).await?;
    loop {
        frames.send_replace(frame);
        (command, running, frame) = match running.frame().await {
            Ok(Some(next)) => (command, running, next),
            Err(why) => bail!("{}: {}", command[0], running.explain(why).await),
            Ok(None) => {
                sleep(SHOT_PERIOD).await;
                open(&command).await?
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::jpeg_length;

    #[test]
    fn a_frame_ends_at_its_own_end_marker_and_not_at_its_thumbnails() {
        let frame = [
            0xff, 0xd8, 0xff, 0xe1, 0, 6, 0xff, 0xd8, 0xff, 0xd9, 0xff, 0xda, 0, 2, 7, 0xff, 0, 0xff, 0xd0, 9, 0xff,
            0xd9,
        ];
        assert_eq!(jpeg_length(&[frame, frame].concat()), Some(frame.len()));
        assert!((0..frame.len()).all(|cut| jpeg_length(&frame[..cut]).is_none()));
    }
}
