//! Who may change the game from the network: each paired device by a token of its own, and whoever has the link's.
//!
//! The link's token is in the file `pairing`, and the others are in `devices`. Deleting `pairing` unpairs them all.

use rlyeh_journal::{Folder, SmallFile, read_small_file};
use rlyeh_library::{Shelf, Storage};
use rlyeh_wording::Fault;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

const LINK_FILE: &str = "pairing";
const DEVICES_FILE: &str = "devices";
const TOKEN_BYTES: usize = 16;
pub(crate) const MAX_DEVICES: usize = 100;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Device {
    pub id: String,
    pub token: String,
    pub name: String,
    pub address: String,
    pub date: Option<String>,
    pub knows_link: bool,
}

/// Whose token was offered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Link,
    Device { id: String },
}

pub(crate) struct Devices {
    folder: Folder,
    link_token: String,
    devices: Vec<Device>,
    /// Files of a later release.
    left_alone: Vec<&'static str>,
}

fn new_token() -> String {
    hex::encode(rand::random::<[u8; TOKEN_BYTES]>())
}

fn is_token(text: &str) -> bool {
    hex::decode(text).is_ok_and(|bytes| bytes.len() == TOKEN_BYTES)
}

pub(crate) fn stored_link_token(folder: &Folder) -> Option<String> {
    match read_small_file(&folder.root().join(LINK_FILE)) {
        SmallFile::Sound(body) => Some(body.trim().to_owned()).filter(|token| is_token(token)),
        _ => None,
    }
}

impl Devices {
    /// Also gives all that the players must be told. Call it before the table has written to a new folder.
    pub fn open(folder: Folder) -> (Self, Vec<String>) {
        let stored = stored_link_token(&folder);
        let link_token = stored.clone().unwrap_or_else(new_token);
        let mut this = Self { folder, link_token, devices: Vec::new(), left_alone: Vec::new() };
        let mut told = this.read_devices();
        if stored.is_none() {
            told.extend(this.replace_link_file());
        }
        (this, told)
    }

    fn leave_alone(&mut self, file: &'static str, version: u32) -> String {
        self.left_alone.push(file);
        format!(
            "the file `{file}` is of version {version}, from a later release, and is left alone. Devices must pair \
             again each time that this release starts"
        )
    }

    fn read_devices(&mut self) -> Vec<String> {
        let damaged = format!("the file `{DEVICES_FILE}` is damaged, so some devices must pair again");
        match read_small_file(&self.folder.root().join(DEVICES_FILE)) {
            SmallFile::Sound(body) => {
                let read = |line| serde_json::from_str(line).ok().filter(|device: &Device| is_token(&device.token));
                self.devices = body.lines().filter_map(read).collect();
                (self.devices.len() < body.lines().count()).then_some(damaged).into_iter().collect()
            }
            SmallFile::Missing => Vec::new(),
            SmallFile::Damaged => vec![damaged],
            SmallFile::Newer(version) => vec![self.leave_alone(DEVICES_FILE, version)],
        }
    }

    fn replace_link_file(&mut self) -> Vec<String> {
        let path = self.folder.root().join(LINK_FILE);
        let was_used = self.folder.current().0.is_some_and(|current| self.folder.has(Shelf::Games, current.id()));
        let mut saved = Ok(());
        let told = match read_small_file(&path) {
            SmallFile::Newer(version) => return vec![self.leave_alone(LINK_FILE, version)],
            SmallFile::Missing if !was_used && self.devices.is_empty() => None,
            SmallFile::Missing => {
                if !std::mem::take(&mut self.devices).is_empty() {
                    saved = self.save_devices(&[]);
                }
                Some(format!("the file `{LINK_FILE}` is lost, so every device must pair again"))
            }
            SmallFile::Sound(_) | SmallFile::Damaged => {
                drop(std::fs::rename(&path, path.with_extension("damaged")));
                Some(format!("the file `{LINK_FILE}` is damaged, so the old pairing link and its token no longer work"))
            }
        };
        let saved = saved.and_then(|()| self.save(LINK_FILE, &format!("{}\n", self.link_token)));
        told.into_iter()
            .chain(saved.err().map(|why| format!("the pairing link lasts only until a restart: {why}")))
            .collect()
    }

    fn save(&self, file: &'static str, body: &str) -> Result<(), Fault> {
        if self.left_alone.contains(&file) { Ok(()) } else { self.folder.write_small_file(file, body) }
    }

    fn save_devices(&self, devices: &[Device]) -> Result<(), Fault> {
        let line = |device| serde_json::to_string(device).expect("a device is plain data") + "\n";
        self.save(DEVICES_FILE, &devices.iter().map(line).collect::<String>())
    }

    pub fn list(&self) -> &[Device] {
        &self.devices
    }

    pub fn holder(&self, offered: &str) -> Option<Holder> {
        let is = |token: &str| bool::from(token.as_bytes().ct_eq(offered.as_bytes()));
        let device = self.devices.iter().find(|device| is(&device.token));
        device.map(|device| Holder::Device { id: device.id.clone() }).or(is(&self.link_token).then_some(Holder::Link))
    }

    /// A device invites others with its own token, so that revoking it leaves it no way back in.
    pub fn token_of(&self, holder: &Holder) -> Option<&str> {
        match holder {
            Holder::Link => Some(&self.link_token),
            Holder::Device { id } => self.devices.iter().find(|device| device.id == *id).map(|device| &*device.token),
        }
    }

    /// Gives the new device's token, unless there are too many. It is paired until a restart even if it cannot be saved.
    pub fn add(
        &mut self,
        name: String,
        address: String,
        invited_by: Option<&Holder>,
    ) -> Option<(String, Result<(), Fault>)> {
        if self.devices.len() >= MAX_DEVICES {
            return None;
        }
        let (id, token) = (hex::encode(rand::random::<[u8; 4]>()), new_token());
        let (date, knows_link) =
            (crate::supplies::today().map(|date| date.to_string()), invited_by == Some(&Holder::Link));
        self.devices.push(Device { id, token: token.clone(), name, address, date, knows_link });
        Some((token, self.save_devices(&self.devices)))
    }

    /// The token stops working at once, even if that cannot be saved.
    pub fn revoke(&mut self, holder: &Holder) -> Result<(), Fault> {
        match holder {
            Holder::Link => {
                self.link_token = new_token();
                self.devices.iter_mut().for_each(|device| device.knows_link = false);
                self.save(LINK_FILE, &format!("{}\n", self.link_token))?;
            }
            Holder::Device { id } => self.devices.retain(|device| device.id != *id),
        }
        self.save_devices(&self.devices)
    }
}
