//! What the tests share: a board with a game on it, and tidy hands.

use rlyeh_emulated_board::{EmulatedBoard, project_path};
use rlyeh_log::{DiceMode, HintLevel, Options};
use rlyeh_rules::{Action, Position};
use rlyeh_virtual_board::{Rig, Session, tidy_changes};

pub type Table = Session<EmulatedBoard>;

pub const HAND_MILLIS: u32 = 200;
pub const SETTLED_MILLIS: u32 = 600;

pub fn cases(file: &str) -> Vec<serde_json::Value> {
    let text = std::fs::read_to_string(project_path("tests/cases").join(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn actions(texts: &[&str]) -> Vec<Action> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

pub fn begin(table: &mut Table, start: &Position, hints: HintLevel) {
    let begun = table.begin(start, &[], Options { dice: DiceMode::Table, hints: [hints; 4] });
    table.rig.check().unwrap();
    begun.unwrap();
}

pub fn two_players() -> Table {
    let mut table = Session::new(EmulatedBoard::start().unwrap());
    begin(&mut table, &Position::two_players(), HintLevel::Legal);
    table
}

/// Plays by hand, while no host says or reads anything.
pub fn play(board: &mut EmulatedBoard, position: &mut Position, line: &[Action]) {
    for &action in line {
        for (square, closed) in tidy_changes(position, action) {
            board.set_switch(square.into(), closed);
            board.advance(HAND_MILLIS);
        }
        board.advance(SETTLED_MILLIS);
        *position = position.try_play(action).unwrap();
    }
}

/// The game as the host has it, once it has caught up.
pub fn recorded(table: &mut Table) -> Vec<Action> {
    let actions = table.finish();
    table.rig.check().unwrap();
    actions.unwrap()
}
