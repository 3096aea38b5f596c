//! The stored games, and which of them is on the board.

use rlyeh_game::{Details, Game, TimeControl};
use rlyeh_host::HostCommand;
use rlyeh_library::{Edit, Search, Shelf};
use rlyeh_log::{DiceMode, HintLevel, Options};
use rlyeh_notation::{MAX_FILE_BYTES, read_seats};
use rlyeh_rules::{HouseRules, Position};
use rlyeh_table::Command;
use rlyeh_wording::{Code, Fault, fault, message};
use serde::Deserialize;

use crate::call::{Answer, Call, game_id, parse};
use crate::game::seats;
use crate::job::Job;

pub(crate) async fn edit(call: &Call, edit: Edit) -> Answer {
    call.submit(HostCommand::Library(edit)).await
}

/// `None` unless the request has a part of one.
fn search(call: &Call) -> Result<Option<Search>, Fault> {
    let parts = ["q", "player", "result", "comment", "seats", "rule", "date", "from", "to", "limit"];
    let text = |name| call.query(name).unwrap_or_default().trim().to_owned();
    let [words, player, result, comment, seats, rule, date, from, to, _] = parts.map(text);
    let search = Search { words, player, result, comment, seats, rule, date, from, to, limit: call.count("limit")? };
    search.check()?;
    Ok(parts.iter().any(|name| call.query(name).is_some()).then_some(search))
}

pub(crate) async fn list(call: Call) -> Answer {
    let shelf = call.query("deleted").map_or(Ok(Shelf::Games), |_| call.check_is_player().map(|()| Shelf::Deleted))?;
    let current = call.look(|host| host.table().ledger().id()).await?;
    call.report(Job::List { shelf, current, search: search(&call)?.map(Box::new) }).await
}

pub(crate) async fn import(call: Call) -> Answer {
    let imported = call.report(Job::Import).await?;
    // So that the live view tells of it at once.
    call.platform.with_host(Box::new(|_| ()));
    Ok(imported)
}

pub(crate) async fn review(call: Call) -> Answer {
    call.report(Job::Review(call.game_id()?, call.platform.board_kind())).await
}

/// A number of them, or their seats.
#[derive(Deserialize)]
#[serde(untagged)]
enum Players {
    Count(u8),
    Seats(String),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Form {
    players: Option<Players>,
    rules: Option<String>,
    position: Option<String>,
    names: [String; 4],
    computers: [Option<String>; 4],
    dice: DiceMode,
    hints: [HintLevel; 4],
    time_controls: [Option<TimeControl>; 4],
}

impl Form {
    pub fn game(&self) -> Result<Game, Fault> {
        let armies = match &self.players {
            None => read_seats("4"),
            Some(Players::Count(count)) => read_seats(&count.to_string()),
            Some(Players::Seats(letters)) => read_seats(letters),
        };
        let start = match (&self.position, armies) {
            (Some(text), _) => parse(message!("input.the-position"), text)?,
            (None, Some(armies)) => {
                Position::start(armies, HouseRules::NONE).map_err(|why| Code::BadInput.because(why))?
            }
            (None, None) => {
                return Err(fault!(BadInput, "input.players"));
            }
        };
        let rules = self.rules.as_deref().map(|rules| parse(message!("input.the-rules"), rules)).transpose()?;
        let start =
            start.with_house_rules(rules.unwrap_or(start.house_rules())).map_err(|why| Code::BadInput.because(why))?;
        let (players, seats) = (self.names.clone(), seats(self.computers.clone())?);
        let details = Details { players, seats, time_controls: self.time_controls, ..Details::default() };
        Ok(Game { details, options: Options { dice: self.dice, hints: self.hints }, ..Game::new(start) })
    }
}

pub(crate) async fn start(mut call: Call) -> Answer {
    let game = call.json::<Form>().await?.game()?;
    call.command(Command::Start(Box::new(game))).await
}

pub(crate) async fn resume(call: Call) -> Answer {
    call.command(Command::Resume(call.game_id()?)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Branch {
    actions: usize,
}

pub(crate) async fn branch(mut call: Call) -> Answer {
    let branch: Branch = call.json().await?;
    edit(&call, Edit::Branch { game: call.game_id()?, actions: branch.actions }).await
}

pub(crate) async fn mend(call: Call) -> Answer {
    let read =
        rlyeh_journal::read_any(&call.bytes(MAX_FILE_BYTES).await?).map_err(|why| Code::BadInput.because(why))?;
    let [backup] = read.games.try_into().map_err(|_| fault!(Refused, "stored.nothing-to-mend"))?;
    edit(&call, Edit::Mend { game: call.game_id()?, backup: Box::<Game>::new(backup) }).await
}

pub(crate) async fn delete(call: Call) -> Answer {
    edit(&call, Edit::Delete(call.game_id()?)).await
}

pub(crate) async fn restore(call: Call) -> Answer {
    edit(&call, Edit::Restore(call.game_id()?)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Purge {
    ids: Vec<String>,
}

pub(crate) async fn purge(mut call: Call) -> Answer {
    let Purge { ids } = call.json().await?;
    edit(&call, Edit::Purge(ids.iter().map(|id| game_id(id)).collect::<Result<_, _>>()?)).await
}
