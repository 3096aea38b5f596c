//! The settings file, version 1. `package/settings.toml` is a commented one.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;

pub const DEFAULT_PORT: u16 = 8415;
const MAX_SETTINGS_BYTES: u64 = 64 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: u32,
    pub listen: Option<SocketAddr>,
    /// A second port, which takes only seats' tokens.
    pub guests: Option<SocketAddr>,
    pub data: Option<PathBuf>,
    /// A serial device to use, in place of looking for the board by its USB identity.
    pub port: Option<String>,
    /// Whether watching and downloading need pairing too.
    pub private: bool,
    /// Whether this computer itself needs no pairing, which by default it does not. A tunnel that ends here looks like it.
    pub trust_loopback: Option<bool>,
    /// Further names under which this machine is reached.
    pub names: Vec<String>,
    pub gpio: GpioSettings,
    pub camera: CameraSettings,
    pub firmware: FirmwareSettings,
}

/// BCM pin numbers.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GpioSettings {
    pub enabled: bool,
    pub button: u8,
    pub led: u8,
    pub buzzer: u8,
    /// The program and arguments that a long press runs.
    pub shutdown: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CameraSettings {
    /// A program and arguments that write JPEG frames to standard output, one or many. If it is empty, a Pi
    /// camera and then a USB webcam are tried.
    pub command: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FirmwareSettings {
    /// A UF2 file, in place of the one that came with the program.
    pub image: Option<PathBuf>,
    /// The folder or device at which the Pico's boot drive appears, in place of the usual ones.
    pub drive: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        let (listen, guests, data, port, private, trust_loopback, names, gpio, camera, firmware) = Default::default();
        Self { version: 1, listen, guests, data, port, private, trust_loopback, names, gpio, camera, firmware }
    }
}

impl Default for GpioSettings {
    fn default() -> Self {
        Self { enabled: true, button: 17, led: 27, buzzer: 22, shutdown: vec!["systemctl".into(), "poweroff".into()] }
    }
}

impl Settings {
    pub const LOOPBACK: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), DEFAULT_PORT);

    /// Where this computer itself reaches the daemon.
    pub fn local_address(&self) -> SocketAddr {
        let listen = self.listen.unwrap_or(Self::LOOPBACK);
        if listen.ip().is_unspecified() { SocketAddr::new(Self::LOOPBACK.ip(), listen.port()) } else { listen }
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || {
            ensure!(
                path.metadata()?.len() <= MAX_SETTINGS_BYTES,
                "the file is larger than {} KiB",
                MAX_SETTINGS_BYTES >> 10
            );
            rlyeh_notation::decode_text(&std::fs::read(path)?).parse()
        };
        read().with_context(|| format!("cannot use the settings in {}", path.display()))
    }
}

impl std::str::FromStr for Settings {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        // A later version may have keys that this one does not know, and the version is the real cause.
        let table: toml::Table = toml::from_str(text)?;
        if let Some(version) = table.get("version").and_then(toml::Value::as_integer).filter(|&version| version != 1) {
            bail!("they are of version {version}, and this release reads version 1; update rlyeh");
        }
        let settings: Self = toml::from_str(text)?;
        let GpioSettings { button, led, buzzer, .. } = settings.gpio;
        ensure!(
            button != led && led != buzzer && buzzer != button,
            "the button, LED and buzzer each need a pin of their own"
        );
        ensure!(button.max(led).max(buzzer) <= 27, "GPIO pins go by their BCM numbers, 0 to 27");
        Ok(settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_that_the_packaged_file_shows_are_the_real_ones() {
        let packaged = include_str!("../package/settings.toml");
        let uncommented: String = packaged
            .lines()
            .map(|line| {
                line.strip_prefix('#').filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(line).to_owned()
                    + "\n"
            })
            .collect();
        assert_ne!(uncommented, packaged);
        assert_eq!(uncommented.parse::<Settings>().unwrap(), packaged.parse().unwrap());
    }

    #[test]
    fn a_wrong_setting_is_named() {
        for (text, cause) in
            [("lisen = 1", "lisen"), ("version = 2\nnew = 1", "update rlyeh"), ("[gpio]\nled = 17", "pin of their own")]
        {
            assert!(text.parse::<Settings>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
