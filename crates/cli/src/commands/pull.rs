//! Copies games to a laptop: each as a PGN file to read and share, and its whole journal under `journals`.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use rlyeh_game::Game;
use rlyeh_library::{LibraryView, Summary, digest};
use rlyeh_log::GameId;
use rlyeh_render::Format;

use crate::client::Client;
use crate::output::printable;

const FOLLOW_PERIOD: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Pull {
    /// The daemon: a name, a name and a port, or its pairing link if it is private
    #[arg(default_value = "rlyeh.local")]
    address: String,
    /// The folder to copy into
    #[arg(long, value_name = "DIR", default_value = "rlyeh-games")]
    into: PathBuf,
    /// Go on copying as the game on the board is played, until it ends
    #[arg(long)]
    follow: bool,
}

/// A journal, as the laptop keeps it.
struct Copy {
    game: Game,
    name: String,
    pgn: Vec<u8>,
}

impl Copy {
    /// A daemon's word never goes into a path: the id is a number, and so is the date.
    fn of(id: GameId, journal: &[u8]) -> anyhow::Result<Self> {
        ensure!(!journal.is_empty(), "its journal is empty");
        let game = rlyeh_journal::read_any(journal)?.games.pop().context("it holds no game")?;
        let name = format!("{}_{id}.pgn", game.details.date.map_or("undated".to_owned(), |date| date.to_string()));
        Ok(Self { pgn: rlyeh_render::export(&game, Format::Pgn)?, game, name })
    }

    fn is_sound(&self) -> bool {
        self.game.details.tags.iter().all(|(name, _)| name != "Damage")
    }

    /// A file that is blank, cut short, or different but of the same size is damaged. Any other is somebody's edit.
    fn is_damaged_in(&self, pgn: &[u8]) -> bool {
        pgn != self.pgn && (pgn.len() == self.pgn.len() || self.pgn.starts_with(pgn.trim_ascii()))
    }
}

/// Writes a file whole. What it held is first set aside under a free name, unless it `is_ours`.
fn replace(path: &Path, bytes: &[u8], is_ours: impl Fn(&[u8]) -> bool) -> anyhow::Result<()> {
    let write = || {
        let mut draft = tempfile::Builder::new()
            .make_in(path.parent().unwrap_or(Path::new(".")), |path| std::fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        if std::fs::read(path).is_ok_and(|old| old != bytes && !is_ours(&old)) {
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            let free = (1..)
                .map(|number| path.with_extension(format!("kept-{number}.{extension}")))
                .find(|kept| !kept.exists());
            let kept = free.context("no name is free")?;
            std::fs::rename(path, &kept)?;
            log::warn!("{} holds what the new copy does not, and is kept as {}", path.display(), kept.display());
        }
        draft.persist(path)?;
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

impl Pull {
    pub fn run(self) -> anyhow::Result<()> {
        let client = Client::new(&self.address)?;
        let mut listing: LibraryView = client.json("/api/games")?;
        std::fs::create_dir_all(self.into.join("journals"))
            .with_context(|| format!("cannot make {}", self.into.display()))?;
        let is_paired = client.json::<serde_json::Value>("/api/pairing")?["paired"] == true;
        let mut backup = Backup { client: &client, folder: &self.into, is_paired, checked: HashMap::new() };
        let (copied, failed) = backup.copy_new(&listing);
        log::info!(
            "{copied} copied and {} up to date, in {}",
            listing.games.len() - copied - failed,
            self.into.display()
        );
        let mut was_reachable = true;
        while self.follow && listing.games.iter().any(|game| game.id == listing.current && !game.over) {
            std::thread::sleep(FOLLOW_PERIOD);
            match client.json("/api/games") {
                Ok(newer) => {
                    (listing, was_reachable) = (newer, true);
                    backup.copy_new(&listing);
                }
                Err(why) if std::mem::take(&mut was_reachable) => log::warn!("{why:#}; still trying"),
                Err(_) => {}
            }
        }
        let failed = if self.follow { backup.copy_new(&listing).1 } else { failed };
        ensure!(failed == 0, "{failed} of the games could not be copied");
        Ok(())
    }
}

/// The folder on the laptop.
struct Backup<'a> {
    client: &'a Client,
    folder: &'a Path,
    /// If not, the daemon gives each journal without its history.
    is_paired: bool,
    /// By id, the revision that the folder is known to hold.
    checked: HashMap<String, u64>,
}

impl Backup<'_> {
    fn journal_path(&self, id: GameId) -> PathBuf {
        self.folder.join("journals").join(format!("{id}.journal"))
    }

    /// Reads both files, since neither a size nor a date shows damage.
    fn holds(&self, game: &Summary) -> Option<()> {
        let id = game.id.parse().ok()?;
        let journal = std::fs::read(self.journal_path(id)).ok()?;
        let copy = Copy::of(id, &journal).ok()?;
        let is_whole = journal.len() as u64 == game.revision || !self.is_paired;
        let is_same = format!("{:016x}", digest(&copy.game)) == game.digest;
        let pgn = std::fs::read(self.folder.join(&copy.name)).ok()?;
        (is_whole && is_same && !copy.is_damaged_in(&pgn)).then_some(())
    }

    /// Tells how many were copied, and how many could not be.
    fn copy_new(&mut self, listing: &LibraryView) -> (usize, usize) {
        // An empty journal has nothing to copy.
        let changed =
            listing.games.iter().filter(|it| it.revision > 0 && self.checked.get(&it.id) != Some(&it.revision));
        let (mut held, new): (Vec<&Summary>, Vec<&Summary>) = changed.partition(|game| self.holds(game).is_some());
        let mut failed = 0;
        for (number, &game) in (1..).zip(&new) {
            match self.copy(game) {
                Ok(copied) => {
                    log::info!("[{number}/{}] {copied}", new.len());
                    held.push(game);
                }
                Err(why) => {
                    failed += 1;
                    log::warn!("[{number}/{}] game {}: {why:#}", new.len(), printable(&game.id));
                }
            }
        }
        for game in held {
            game.problem.iter().for_each(|it| log::warn!("{}", printable(&format!("in game {}, {it}", game.id))));
            self.checked.insert(game.id.clone(), game.revision);
        }
        (new.len() - failed, failed)
    }

    fn copy(&self, game: &Summary) -> anyhow::Result<String> {
        let id: GameId = game.id.parse().context("that is no game's id")?;
        let old_journal = std::fs::read(self.journal_path(id)).unwrap_or_default();
        let old = Copy::of(id, &old_journal).ok();
        if let Some(old) = old.as_ref().filter(|old| game.problem.is_some() && old.is_sound()) {
            match self.client.post(&format!("/api/games/{id}/mend"), &old_journal) {
                Ok(()) => log::warn!("game {id} on the daemon had lost its end, and has been mended from this copy"),
                Err(why) if old.game.plies.len() > game.actions => {
                    log::warn!("game {id} on the daemon has fewer moves than this copy, and is not mended: {why:#}");
                }
                Err(_) => {}
            }
        }
        let journal = self.client.get(&format!("/api/games/{id}/export/journal"))?;
        let new = Copy::of(id, &journal)?;
        let has_every_action = |old: &Copy| old.game.actions().eq(new.game.actions().take(old.game.plies.len()));
        // A journal only ever grows, so one that does not go on from ours has lost something that ours may hold.
        let is_rewritten = !self.is_paired && game.problem.is_none() && old.as_ref().is_some_and(has_every_action);
        let goes_on = journal.starts_with(&old_journal) || is_rewritten;
        if !goes_on && game.problem.is_none() && old.as_ref().is_some_and(Copy::is_sound) {
            log::warn!("game {id} on the daemon is not what was copied before; it may have lost moves");
        }
        let old = old.filter(|old| goes_on || new.game.plies.starts_with(&old.game.plies));
        let is_ours = |there: &[u8]| there.is_empty() || old.as_ref().is_some_and(|old| old.pgn == there);
        replace(&self.folder.join(&new.name), &new.pgn, is_ours)?;
        replace(&self.journal_path(id), &journal, |_| goes_on)?;
        Ok(format!("{}: {} actions", new.name, new.game.plies.len()))
    }
}
