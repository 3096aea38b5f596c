//! The file `pairing`, which has a token on each line. Deleting it unpairs every device.

use std::fs;

use rlyeh_journal::{Folder, SmallFile, read_small_file};
use rlyeh_library::{Shelf, Storage};
use rlyeh_wording::Fault;
use serde::Deserialize;

use super::token::{Device, Role, Token, is_secret};

const FILE: &str = "pairing";
const VERSION: u32 = 2;
/// In version 1, `pairing` held the link's secret, and this file each device's.
const OLD_DEVICES_FILE: &str = "devices";

pub(super) struct TokenFile {
    folder: Folder,
    /// A later release wrote it.
    is_left_alone: bool,
}

#[derive(Deserialize)]
struct OldDevice {
    token: String,
    #[serde(flatten)]
    device: Device,
}

fn old_device(line: &str) -> Option<Token> {
    let OldDevice { token, device } = serde_json::from_str(line).ok()?;
    is_secret(&token).then(|| Token::new(&token, Role::Device(device)))
}

impl TokenFile {
    /// Also gives the tokens, and all that the players must be told.
    pub fn open(folder: Folder) -> (Self, Vec<Token>, Vec<String>) {
        let (path, old_path) = (folder.root().join(FILE), folder.root().join(OLD_DEVICES_FILE));
        let old_devices = || match read_small_file(&old_path, 1) {
            SmallFile::Sound { body, .. } => body.lines().map(old_device).collect(),
            SmallFile::Missing => Vec::new(),
            SmallFile::Damaged | SmallFile::Newer(_) => vec![None],
        };
        let (mut told, stored) = (Vec::new(), read_small_file(&path, VERSION));
        // `None` stands for a line that cannot be read.
        let lines: Vec<Option<Token>> = match &stored {
            SmallFile::Sound { version: VERSION, body } => {
                body.lines().map(|it| serde_json::from_str(it).ok()).collect()
            }
            SmallFile::Sound { body, .. } => {
                let link = is_secret(body.trim()).then(|| Token::new(body.trim(), Role::Link));
                [link].into_iter().chain(old_devices()).collect()
            }
            SmallFile::Damaged => [None].into_iter().chain(old_devices()).collect(),
            SmallFile::Missing => {
                let was_used = folder.current().0.is_some_and(|current| folder.has(Shelf::Games, current.id()));
                told.extend(was_used.then(|| format!("the file `{FILE}` is lost, so every device must pair again")));
                Vec::new()
            }
            SmallFile::Newer(version) => {
                let told = format!(
                    "the file `{FILE}` is of version {version}, from a later release, and is left alone. Devices must \
                     pair again each time that this release starts"
                );
                return (Self { folder, is_left_alone: true }, Vec::new(), vec![told]);
            }
        };
        let is_damaged = lines.iter().any(Option::is_none);
        told.extend(is_damaged.then(|| format!("the file `{FILE}` is damaged, so some devices must pair again")));
        let (file, tokens): (_, Vec<Token>) =
            (Self { folder, is_left_alone: false }, lines.into_iter().flatten().collect());
        let is_current = matches!(stored, SmallFile::Sound { version: VERSION, .. }) && !is_damaged;
        match if is_current { Ok(()) } else { file.save(&tokens) } {
            Ok(()) => drop(fs::remove_file(old_path)),
            Err(why) => told.push(format!("a device that pairs now stays paired only until a restart: {why}")),
        }
        (file, tokens, told)
    }

    pub fn save(&self, tokens: &[Token]) -> Result<(), Fault> {
        let line = |token| serde_json::to_string(token).expect("a token is plain data") + "\n";
        let body: String = tokens.iter().filter(|token| token.role != Role::Owner).map(line).collect();
        if self.is_left_alone { Ok(()) } else { self.folder.write_small_file(FILE, VERSION, &body) }
    }
}
