//! Copies games to a laptop: each as a PGN file to read and share, and its whole journal under `journals`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use rlyeh_game::Game;
use rlyeh_journal::FileGames;
use rlyeh_library::{LibraryView, Summary};
use rlyeh_log::GameId;
use rlyeh_render::Format;

use crate::client::Client;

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
    damage: Option<String>,
    name: String,
    pgn: Vec<u8>,
}

impl Copy {
    /// A daemon's word never goes into a path: the id is a number, and so is the date.
    fn of(id: GameId, journal: &[u8]) -> anyhow::Result<Self> {
        ensure!(!journal.is_empty(), "its journal is empty");
        let FileGames { mut games, warning: damage } = rlyeh_journal::read_any(journal)?;
        let game = games.pop().context("it holds no game")?;
        let name = format!("{}_{id}.pgn", game.details.date.map_or("undated".to_owned(), |date| date.to_string()));
        Ok(Self { pgn: rlyeh_render::export(&game, Format::Pgn)?, game, damage, name })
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
        for game in &listing.games {
            if let Some(problem) = game.problem.as_ref().filter(|_| !self.is_new(game)) {
                log::warn!("{}", crate::output::printable(&format!("in game {}, {problem}", game.id)));
            }
        }
        let (copied, failed) = self.copy_new(&client, &listing);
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
                    self.copy_new(&client, &listing);
                }
                Err(why) if std::mem::take(&mut was_reachable) => log::warn!("{why:#}; still trying"),
                Err(_) => {}
            }
        }
        let failed = if self.follow { self.copy_new(&client, &listing).1 } else { failed };
        ensure!(failed == 0, "{failed} of the games could not be copied");
        Ok(())
    }

    fn journal_path(&self, id: GameId) -> PathBuf {
        self.into.join("journals").join(format!("{id}.journal"))
    }

    /// An empty journal has nothing to copy.
    fn is_new(&self, game: &Summary) -> bool {
        let copied = game.id.parse().ok().and_then(|id| self.journal_path(id).metadata().ok());
        game.revision > 0 && copied.is_none_or(|file| file.len() != game.revision)
    }

    /// Tells how many were copied, and how many could not be.
    fn copy_new(&self, client: &Client, listing: &LibraryView) -> (usize, usize) {
        let new: Vec<&Summary> = listing.games.iter().filter(|game| self.is_new(game)).collect();
        let mut failed = 0;
        for (number, game) in (1..).zip(&new) {
            match self.copy(client, game) {
                Ok(copied) => log::info!("[{number}/{}] {copied}", new.len()),
                Err(why) => {
                    failed += 1;
                    log::warn!("[{number}/{}] game {}: {why:#}", new.len(), crate::output::printable(&game.id));
                }
            }
        }
        (new.len() - failed, failed)
    }

    fn copy(&self, client: &Client, game: &Summary) -> anyhow::Result<String> {
        let id: GameId = game.id.parse().context("that is no game's id")?;
        let journal = client.get(&format!("/api/games/{id}/export/journal"))?;
        let new = Copy::of(id, &journal)?;
        let old_journal = std::fs::read(self.journal_path(id)).unwrap_or_default();
        // A journal only ever grows, so one that does not go on from ours has lost something that ours may hold.
        let goes_on = journal.starts_with(&old_journal);
        let old = Copy::of(id, &old_journal).ok().filter(|old| goes_on || new.game.plies.starts_with(&old.game.plies));
        if !goes_on && new.damage.is_none() {
            log::warn!("game {id} on the daemon is not what was copied before; it may have lost moves");
        }
        // The journal goes last, as it is what marks the game as copied.
        replace(&self.into.join(&new.name), &new.pgn, |there| old.as_ref().is_some_and(|old| old.pgn == there))?;
        replace(&self.journal_path(id), &journal, |_| goes_on)?;
        new.damage.iter().for_each(|damage| log::warn!("in game {id}, {damage}"));
        Ok(format!("{}: {} actions", new.name, new.game.plies.len()))
    }
}
