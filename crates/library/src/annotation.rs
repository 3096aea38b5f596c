//! What players add to a played action when they go over a game.

use rlyeh_game::{Ledger, MAX_MARKS, Ply, Record};
use rlyeh_log::MAX_ACTIONS;
use rlyeh_rules::{Action, Position};
use rlyeh_wording::{Fault, Message, fault};

const MAX_COMMENT_CHARS: usize = 4000;
const MAX_VARIATIONS: usize = 20;
const MAX_VARIATION_ACTIONS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Annotation {
    /// An empty one removes it.
    Comment(String),
    /// PGN's numbers, in place of those that it has.
    Marks(Vec<u8>),
    AddVariation(Vec<Action>),
    /// By its place among those that can be played.
    RemoveVariation(usize),
}

impl Annotation {
    /// The record that adds it to a game's action number `index`.
    pub(crate) fn record(self, ledger: &Ledger, index: usize) -> Result<Record, Fault> {
        let game = ledger.game();
        if matches!(&self, Self::AddVariation(line) if game.unplayed_plies() + line.len() > MAX_ACTIONS) {
            return Err(fault!(BadInput, "stored.too-many-actions", most = MAX_ACTIONS));
        }
        let too_few = || fault!(BadInput, "stored.too-few-actions", count = game.plies.len());
        let mut ply = game.plies.get(index).ok_or_else(too_few)?.clone();
        self.apply(&mut ply, ledger.state().position_after(index))?;
        Ok(Record::note(index, &ply))
    }

    /// `before` is the position in which the ply was played.
    fn apply(self, ply: &mut Ply, before: Position) -> Result<(), Fault> {
        let mut lines: Vec<Vec<Ply>> = ply.lines(before).map(Vec::from).collect();
        match self {
            Self::Comment(text) if text.chars().count() > MAX_COMMENT_CHARS => {
                return Err(fault!(BadInput, "stored.comment", most = MAX_COMMENT_CHARS));
            }
            Self::Comment(text) => ply.comment = text,
            Self::Marks(marks) if marks.len() > MAX_MARKS => {
                return Err(fault!(BadInput, "stored.marks", most = MAX_MARKS));
            }
            Self::Marks(marks) => ply.marks = marks.into(),
            Self::AddVariation(actions) => {
                if lines.len() >= MAX_VARIATIONS || !(1..=MAX_VARIATION_ACTIONS).contains(&actions.len()) {
                    return Err(fault!(
                        BadInput,
                        "stored.variations",
                        most = MAX_VARIATIONS,
                        actions = MAX_VARIATION_ACTIONS
                    ));
                }
                let play = |position: Position, &action| {
                    position
                        .try_play(action)
                        .map_err(|why| fault!(Illegal, "illegal.action", action = action, why = Message::from(why)))
                };
                actions.iter().try_fold(before, play)?;
                // So that sending it twice does no harm.
                if !lines.iter().any(|line| line.iter().map(|ply| ply.action).eq(actions.iter().copied())) {
                    ply.variations.push(actions.into_iter().map(Ply::new).collect());
                }
            }
            Self::RemoveVariation(place) if place >= lines.len() => {
                return Err(fault!(BadInput, "stored.no-variation"));
            }
            Self::RemoveVariation(place) => {
                lines.remove(place);
                ply.variations = lines.into();
            }
        }
        Ok(())
    }
}
