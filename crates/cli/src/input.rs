//! Arguments and files that several commands share.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rlyeh_daemon::Settings;
use rlyeh_rules::{Action, ArmySet, HouseRules, ParseHouseRulesError, Position};

/// Where the package keeps the settings.
pub const SYSTEM_SETTINGS: &str = "/etc/rlyeh/settings.toml";

#[derive(clap::Args)]
pub struct Start {
    /// Start from this position text
    #[arg(long, global = true, value_name = "TEXT", display_order = 100)]
    position: Option<String>,
    /// Start from the standard position for 2, 3 or 4 players, or for seats such as we [default: 4]
    #[arg(long, global = true, value_name = "2|3|4|SEATS", value_parser = seats, display_order = 100)]
    players: Option<ArmySet>,
    #[arg(help = format!("Add house rules to the start, with commas between them: any of {}", HouseRules::usage()))]
    #[arg(long, global = true, value_name = "RULES", value_parser = house_rules, display_order = 100)]
    rules: Option<HouseRules>,
}

fn seats(text: &str) -> Result<ArmySet, &'static str> {
    rlyeh_notation::read_seats(text)
        .ok_or("give 2, 3 or 4, or two to four different seats of s, w, n and e, such as we")
}

fn house_rules(text: &str) -> Result<HouseRules, ParseHouseRulesError> {
    text.to_ascii_lowercase().parse()
}

impl Start {
    pub fn position(&self) -> anyhow::Result<Position> {
        ensure!(self.position.is_none() || self.players.is_none(), "give --position or --players, not both");
        let start = match (&self.position, self.players) {
            (Some(text), _) => text.parse().context("the position cannot be used")?,
            (None, Some(seats)) => Position::start(seats, HouseRules::NONE)?,
            (None, None) => Position::four_players(),
        };
        let (own, added) = (start.house_rules(), self.rules.unwrap_or_default());
        let rules = own.union(added).with_context(|| format!("the position has {own}, and --rules has {added}"))?;
        start.with_house_rules(rules).context("--rules cannot be used")
    }

    pub fn is_given(&self) -> bool {
        self.position.is_some() || self.players.is_some() || self.rules.is_some()
    }

    /// The position after some actions, of which one argument may hold several.
    pub fn after(&self, actions: &[String]) -> anyhow::Result<Position> {
        let mut position = self.position()?;
        for (number, text) in (1..).zip(actions.iter().flat_map(|words| words.split_whitespace())) {
            let action: Action = text
                .to_ascii_lowercase()
                .parse()
                .with_context(|| format!("action {number}, {text:?}, cannot be read"))?;
            position = position.try_play(action).with_context(|| format!("action {number}, {action}, is illegal"))?;
        }
        Ok(position)
    }
}

/// Reads a file, or standard input for `-`, and stops at once if it is longer than `limit`.
pub fn read(path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
    let read = || {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(std::io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= limit, "it is larger than the limit of {} MiB", limit >> 20);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

#[derive(clap::Args, Default)]
pub struct Home {
    /// The folder in which games are kept [default: rlyeh in the user's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// A settings file. Flags win over it
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

impl Home {
    /// Falls back on the installed service's settings, for commands that look at its games or its board.
    pub fn or_installed(mut self) -> Self {
        let installed = PathBuf::from(SYSTEM_SETTINGS);
        self.settings = self.settings.or(Some(installed).filter(|path| self.data.is_none() && path.exists()));
        self
    }

    /// The settings, and the data folder.
    pub fn open(self) -> anyhow::Result<(Settings, PathBuf)> {
        let mut settings = self.settings.as_deref().map(Settings::read).transpose()?.unwrap_or_default();
        // An upgrade keeps an edited file, which may say nothing of this.
        if self.settings.as_deref() == Some(Path::new(SYSTEM_SETTINGS)) {
            settings.trust_loopback.get_or_insert(false);
        }
        let data = self.data.or(settings.data.clone()).or_else(|| Some(dirs::data_dir()?.join("rlyeh")));
        Ok((settings, data.context("there is no home folder to keep games in; give --data DIR")?))
    }
}
