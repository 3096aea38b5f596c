//! Who has been let in: each paired device, pairing link and guest, by a token with that role.

mod file;
mod token;

use rlyeh_journal::Folder;
use rlyeh_wording::Fault;

use self::file::TokenFile;
pub(crate) use self::token::{Device, Role};
use self::token::{Token, hash, new_secret};

pub(crate) const MAX_DEVICES: usize = 100;
/// Each run of the daemon shows links of its own. The earlier ones stay good, the very first among them.
const MAX_LINKS: usize = 100;

pub(crate) struct Tokens {
    file: TokenFile,
    tokens: Vec<Token>,
    /// The secrets of the links that are shown, which only memory holds.
    shown: Vec<(Role, String)>,
}

impl Tokens {
    /// Also gives all that the players must be told. Call it before the table has written to a new folder.
    pub fn open(folder: Folder) -> (Self, Vec<String>) {
        let (file, tokens, told) = TokenFile::open(folder);
        (Self { file, tokens, shown: Vec::new() }, told)
    }

    pub fn role_of(&self, secret: &str) -> Option<Role> {
        let offered = hash(secret);
        self.tokens.iter().find(|token| token.sha256 == offered).map(|token| token.role.clone())
    }

    pub fn devices(&self) -> impl Iterator<Item = &Device> {
        self.tokens.iter().filter_map(|token| if let Role::Device(device) = &token.role { Some(device) } else { None })
    }

    /// Gives a new token's secret. It is good until a restart even if it cannot be saved.
    pub fn grant(&mut self, role: Role) -> (String, Result<(), Fault>) {
        let secret = new_secret();
        self.tokens.push(Token::new(&secret, role));
        (secret, self.file.save(&self.tokens))
    }

    /// Gives the secret of a token for this computer's own commands.
    #[cfg(target_os = "linux")]
    pub fn grant_to_owner(&mut self) -> String {
        let secret = new_secret();
        self.tokens.push(Token::new(&secret, Role::Owner));
        secret
    }

    /// The secret to show in a link that gives this role.
    pub fn shown(&mut self, role: &Role) -> (String, Result<(), Fault>) {
        if let Some((_, secret)) = self.shown.iter().find(|(shown, _)| shown == role) {
            return (secret.clone(), Ok(()));
        }
        let earlier: Vec<usize> = (0..self.tokens.len()).filter(|&at| self.tokens[at].role == *role).collect();
        if earlier.len() >= MAX_LINKS {
            self.tokens.remove(earlier[1]);
        }
        let (secret, saved) = self.grant(role.clone());
        self.shown.push((role.clone(), secret.clone()));
        (secret, saved)
    }

    /// Ends these tokens. That holds at once, even if it cannot be saved.
    pub fn revoke(&mut self, is_revoked: impl Fn(&Role) -> bool) -> Result<(), Fault> {
        self.shown.retain(|(role, _)| !is_revoked(role));
        self.tokens.retain(|token| !is_revoked(&token.role));
        self.file.save(&self.tokens)
    }
}
