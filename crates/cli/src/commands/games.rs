use rlyeh_game::result_of;
use rlyeh_journal::Folder;
use rlyeh_library::{LibraryView, Shelf, Summary};
use rlyeh_rules::{Army, ArmySet};

use crate::client::Client;
use crate::input::Home;
use crate::output::{print_lines, printable};

#[derive(clap::Args)]
pub struct Games {
    /// A daemon to ask, such as rlyeh.local. Without it, the games on this computer are listed
    #[arg(conflicts_with_all = ["data", "settings"])]
    address: Option<String>,
    /// List the deleted games, which the page can restore
    #[arg(long)]
    deleted: bool,
    #[command(flatten)]
    home: Home,
}

fn armies(letters: &str) -> ArmySet {
    letters.chars().filter_map(Army::from_letter).collect()
}

fn result(game: &Summary) -> String {
    let played_out = game.over.then(|| result_of(armies(&game.winners)).to_string());
    played_out.or_else(|| game.result.clone()).unwrap_or("unfinished".to_owned())
}

fn line(game: &Summary, width: usize) -> String {
    let name = |army: Army| {
        Some(game.players[army.index()].clone()).filter(|name| !name.is_empty()).unwrap_or(army.to_string())
    };
    let players = armies(&game.armies).iter().map(name).collect::<Vec<_>>().join(", ");
    let problem = game.problem.as_ref().map_or(String::new(), |problem| format!("  [{problem}]"));
    printable(&format!(
        "{}  {:10}  {:7}  {:width$}  {players}{problem}",
        game.id,
        game.date.map_or("-".to_owned(), |date| date.to_string()),
        game.actions,
        result(game)
    ))
}

impl Games {
    pub fn run(self) -> anyhow::Result<()> {
        let games = match &self.address {
            Some(address) => {
                Client::new(address)?
                    .json::<LibraryView>(if self.deleted { "/api/games?deleted" } else { "/api/games" })?
                    .games
            }
            None => {
                let (folder, shelf) = (
                    Folder::new(self.home.or_installed().open()?.1),
                    if self.deleted { Shelf::Deleted } else { Shelf::Games },
                );
                log::info!("the journals are under {}", folder.root().display());
                rlyeh_daemon::library(folder).list(shelf)?
            }
        };
        if games.is_empty() {
            log::info!("there are no games");
            return Ok(());
        }
        let width = games.iter().map(|game| result(game).chars().count()).max().unwrap_or(0).clamp(10, 20);
        let header = format!("{:16}  {:10}  actions  {:width$}  players", "game", "date", "result");
        print_lines([header].into_iter().chain(games.iter().map(|game| line(game, width))))
    }
}
