//! The one kind of token. The daemon keeps only a hash of its secret, so a copy of the data folder lets nobody in.

use rlyeh_game::Invitation;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const SECRET_BYTES: usize = 16;

/// What a token lets its holder do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "lowercase")]
pub(crate) enum Role {
    /// It plays.
    Device(Device),
    /// It is in a pairing link. It pairs devices, and a script can play with it.
    Link,
    /// A command on the daemon's own computer. It plays, and is never stored.
    Owner,
    /// It is in a guest's link. It plays one seat, for as long as the game on the board has this invitation.
    Seat { invitation: Invitation },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Device {
    pub id: String,
    pub name: String,
    pub address: String,
    pub date: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Token {
    /// The secrets are random and long, so a quick hash is enough, and the time of a comparison tells nothing.
    pub sha256: String,
    #[serde(flatten)]
    pub role: Role,
}

pub(super) fn new_secret() -> String {
    hex::encode(rand::random::<[u8; SECRET_BYTES]>())
}

pub(super) fn is_secret(text: &str) -> bool {
    hex::decode(text).is_ok_and(|bytes| bytes.len() == SECRET_BYTES)
}

pub(super) fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

impl Token {
    pub fn new(secret: &str, role: Role) -> Self {
        Self { sha256: hash(secret), role }
    }
}
