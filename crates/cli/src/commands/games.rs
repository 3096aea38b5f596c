use rlyeh_journal::Folder;
use rlyeh_library::{LibraryView, Shelf, Summary};
use rlyeh_rules::Army;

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

fn line(game: &Summary) -> String {
    let armies = |letters: &str| letters.chars().filter_map(Army::from_letter).collect::<Vec<_>>();
    let result = match armies(&game.living)[..] {
        _ if !game.over => "unfinished".to_owned(),
        [winner] => format!("{winner} won"),
        _ => "drawn".to_owned(),
    };
    let name = |army: &Army| {
        Some(game.players[army.index()].clone()).filter(|name| !name.is_empty()).unwrap_or(army.to_string())
    };
    let players = armies(&game.armies).iter().map(name).collect::<Vec<_>>().join(", ");
    let problem = game.problem.as_ref().map_or(String::new(), |problem| format!("  [{problem}]"));
    printable(&format!(
        "{}  {:10}  {:7}  {result:10}  {players}{problem}",
        game.id,
        game.date.map_or("-".to_owned(), |date| date.to_string()),
        game.actions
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
        let header = format!("{:16}  {:10}  actions  {:10}  players", "game", "date", "result");
        print_lines([header].into_iter().chain(games.iter().map(line)))
    }
}
