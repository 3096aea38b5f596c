//! Who has been let in: each paired device and each pairing link, by a token with that role.

mod file;
mod token;

use rlyeh_journal::Folder;
use rlyeh_wording::Fault;

use self::file::TokenFile;
pub(crate) use self::token::{Device, Role};
use self::token::{Token, hash, new_secret};

pub(crate) const MAX_DEVICES: usize = 100;
/// Each run of the daemon shows a link of its own. The earlier ones stay good, the very first among them.
const MAX_LINKS: usize = 100;

pub(crate) struct Tokens {
    file: TokenFile,
    tokens: Vec<Token>,
    /// The secret of the link that is shown, which only memory holds.
    link: Option<String>,
}

impl Tokens {
    /// Also gives all that the players must be told. Call it before the table has written to a new folder.
    pub fn open(folder: Folder) -> (Self, Vec<String>) {
        let (file, tokens, told) = TokenFile::open(folder);
        (Self { file, tokens, link: None }, told)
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

    /// The secret for a pairing link.
    pub fn link(&mut self) -> String {
        if let Some(secret) = &self.link {
            return secret.clone();
        }
        let links: Vec<usize> = (0..self.tokens.len()).filter(|&at| self.tokens[at].role == Role::Link).collect();
        if links.len() >= MAX_LINKS {
            self.tokens.remove(links[1]);
        }
        // A disk that fails has its notice.
        let (secret, _) = self.grant(Role::Link);
        self.link.insert(secret).clone()
    }

    /// Ends these tokens, and every link, since their holders may have seen one. That holds at once, even if it
    /// cannot be saved.
    pub fn revoke(&mut self, is_revoked: impl Fn(&Role) -> bool) -> Result<(), Fault> {
        self.link = None;
        self.tokens.retain(|token| token.role != Role::Link && !is_revoked(&token.role));
        self.file.save(&self.tokens)
    }
}
