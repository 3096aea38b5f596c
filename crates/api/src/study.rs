//! Positions and lines that belong to no game, so that the page needs no copy of the rules.

use rlyeh_rules::{Action, Position};
use rlyeh_table::view::StudyView;
use rlyeh_wording::{Code, fault, message};

use crate::call::{Answer, Call, json, parse};

const MAX_ACTIONS: usize = 200;

pub(crate) async fn study(call: Call) -> Answer {
    let position = match call.query("position") {
        None | Some("") => Position::four_players(),
        Some(text) => parse(message!("input.the-position"), text)?,
    };
    let words = call.query("actions").unwrap_or_default().split_whitespace();
    let actions: Vec<Action> = words.map(|word| parse(message!("input.the-action"), word)).collect::<Result<_, _>>()?;
    if actions.len() > MAX_ACTIONS {
        return Err(fault!(BadInput, "input.line", most = MAX_ACTIONS));
    }
    json(StudyView::of(position, &actions).map_err(|why| Code::Illegal.because(why))?)
}
