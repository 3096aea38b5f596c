//! What players add to a game's tree of lines when they go over it.

use rlyeh_game::{Framing, Ledger, MAX_MARKS, MAX_VARIATION_DEPTH, Ply, Record};
use rlyeh_log::MAX_ACTIONS;
use rlyeh_rules::{Action, Position};
use rlyeh_wording::{Fault, Message, fault};

const MAX_COMMENT_CHARS: usize = 4000;
const MAX_VARIATIONS: usize = 20;
const MAX_VARIATION_ACTIONS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Annotation {
    /// An empty one removes it, as with the next two.
    Comment(String),
    /// The words before the variation that the ply begins.
    Preface(String),
    /// The words after it.
    Afterword(String),
    /// PGN's numbers, in place of those that it has.
    Marks(Vec<u8>),
    /// One place past the end of a line, it continues that line.
    AddVariation(Vec<Action>),
    RemoveVariation(Variation),
    /// It changes places with the line that it parts from. The game itself stays, so beside that it only comes first.
    PromoteVariation(Variation),
    /// For the ply at `index` in this ply's variation number `variation`.
    Inside {
        variation: usize,
        index: usize,
        annotation: Box<Self>,
    },
}

/// One of a ply's variations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variation {
    /// By its place among those that can be played.
    Number(usize),
    /// If none has these actions, nothing is done, so a request can be repeated.
    Actions(Vec<Action>),
}

/// A ply of the tree, and what stands around it.
struct Spot<'a> {
    line: &'a mut Vec<Ply>,
    index: usize,
    /// The position in which it was played.
    before: Position,
    is_played: bool,
}

fn no_variation() -> Fault {
    fault!(BadInput, "stored.no-variation")
}

fn has_actions(line: &[Ply], actions: &[Action]) -> bool {
    line.iter().map(|ply| ply.action).eq(actions.iter().copied())
}

fn play(start: Position, actions: impl IntoIterator<Item = Action>) -> Result<Position, Fault> {
    actions.into_iter().try_fold(start, |position, action| {
        let illegal = |why| fault!(Illegal, "illegal.action", action = action, why = Message::from(why));
        position.try_play(action).map_err(illegal)
    })
}

/// How many plies a ply's variations hold, and how deeply they nest.
fn size(ply: &Ply) -> (usize, usize) {
    let sizes = ply.variations.iter().flatten().map(size);
    sizes.fold((0, 0), |(plies, depth), (more, deeper)| (plies + 1 + more, depth.max(deeper + 1)))
}

fn join(first: &mut String, second: &str) {
    first.extend((!first.is_empty() && !second.is_empty()).then_some(' '));
    first.push_str(second);
}

impl Annotation {
    pub(crate) fn removes_by_number(&self) -> bool {
        match self {
            Self::Inside { annotation, .. } => annotation.removes_by_number(),
            _ => matches!(self, Self::RemoveVariation(Variation::Number(_))),
        }
    }

    /// The record that adds it to a game's action number `index`.
    pub(crate) fn record(self, ledger: &Ledger, index: usize) -> Result<Record, Fault> {
        let plies = &ledger.game().plies;
        // As in PGN, a line after the last action is a variation that begins by repeating that action.
        if let (Self::AddVariation(actions), Some(last)) = (&self, plies.last())
            && index == plies.len()
            && !actions.is_empty()
        {
            return Self::AddVariation([&[last.action], &actions[..]].concat()).record(ledger, index - 1);
        }
        let old = plies.get(index).ok_or_else(|| fault!(BadInput, "stored.too-few-actions", count = plies.len()))?;
        let (mut line, before) = (vec![old.clone()], ledger.state().position_after(index));
        Spot { line: &mut line, index: 0, before, is_played: true }.apply(self)?;
        let ((count, depth), (old_count, _)) = (size(&line[0]), size(old));
        if count > old_count && ledger.game().unplayed_plies() + count - old_count > MAX_ACTIONS {
            return Err(fault!(BadInput, "stored.too-many-actions", most = MAX_ACTIONS));
        } else if depth > MAX_VARIATION_DEPTH {
            return Err(fault!(BadInput, "stored.too-deep", most = MAX_VARIATION_DEPTH));
        }
        Ok(Record::note(index, &line[0]))
    }
}

impl Spot<'_> {
    fn apply(mut self, annotation: Annotation) -> Result<(), Fault> {
        use Annotation::*;
        match annotation {
            AddVariation(actions) => return self.add(&actions),
            _ if self.index == self.line.len() => return Err(no_variation()),
            Comment(text) | Preface(text) | Afterword(text) if text.chars().count() > MAX_COMMENT_CHARS => {
                return Err(fault!(BadInput, "stored.comment", most = MAX_COMMENT_CHARS));
            }
            Comment(text) => self.ply().comment = text,
            Preface(_) | Afterword(_) if self.is_played || self.index > 0 => {
                return Err(fault!(BadInput, "stored.no-framing"));
            }
            Preface(text) => self.ply().frame(|framing| framing.preface = text),
            Afterword(text) => self.ply().frame(|framing| framing.afterword = text),
            Marks(marks) if marks.len() > MAX_MARKS => return Err(fault!(BadInput, "stored.marks", most = MAX_MARKS)),
            Marks(marks) => self.ply().marks = marks.into(),
            RemoveVariation(which) => self.find(&which)?.into_iter().for_each(|place| self.remove(place)),
            PromoteVariation(which) => self.find(&which)?.into_iter().for_each(|place| self.promote(place)),
            Inside { variation, index, annotation } => {
                let place = self.find(&Variation::Number(variation))?.ok_or_else(no_variation)?;
                let (start, line) = (self.before, &mut self.ply().variations[place]);
                let before = play(start, line.get(..index).ok_or_else(no_variation)?.iter().map(|ply| ply.action))?;
                return Spot { line, index, before, is_played: false }.apply(*annotation);
            }
        }
        Ok(())
    }

    fn ply(&mut self) -> &mut Ply {
        &mut self.line[self.index]
    }

    /// Its place among all of the ply's variations, of which a correction may have left some unplayable.
    fn find(&self, which: &Variation) -> Result<Option<usize>, Fault> {
        let ply = &self.line[self.index];
        let mut lines = ply.lines(self.before);
        let line = match which {
            Variation::Number(number) => Some(lines.nth(*number).ok_or_else(no_variation)?),
            Variation::Actions(actions) => lines.find(|line| has_actions(line, actions)),
        };
        Ok(line.and_then(|line| ply.variations.iter().position(|whole| whole.as_ptr() == line.as_ptr())))
    }

    fn add(mut self, actions: &[Action]) -> Result<(), Fault> {
        let too_many = || fault!(BadInput, "stored.variations", most = MAX_VARIATIONS, actions = MAX_VARIATION_ACTIONS);
        if !(1..=MAX_VARIATION_ACTIONS).contains(&actions.len()) {
            return Err(too_many());
        }
        play(self.before, actions.iter().copied())?;
        let (plies, rest) = (actions.iter().copied().map(Ply::new), &self.line[self.index..]);
        if rest.is_empty() {
            self.line.extend(plies);
            return Ok(());
        }
        let is_the_line = !self.is_played && rest.get(..actions.len()).is_some_and(|rest| has_actions(rest, actions));
        if !is_the_line && self.find(&Variation::Actions(actions.to_vec()))?.is_none() {
            if rest[0].lines(self.before).count() >= MAX_VARIATIONS {
                return Err(too_many());
            }
            self.ply().variations.push(plies.collect());
        }
        Ok(())
    }

    /// The words after it are about the line that goes on, so they stay.
    fn remove(&mut self, place: usize) {
        let ply = self.ply();
        let later = ply.variations.split_off(place + 1);
        if let Some(removed) = ply.variations.pop() {
            ply.go_on_saying(|said| join(said, removed[0].afterword()));
        }
        ply.variations.extend(later);
    }

    fn promote(&mut self, place: usize) {
        if self.is_played {
            let lines = &mut self.ply().variations[..=place];
            let afterwords: Vec<String> = lines.iter().map(|line| line[0].afterword().to_owned()).collect();
            lines.rotate_right(1);
            lines.iter_mut().zip(afterwords).for_each(|(line, text)| line[0].frame(|it| it.afterword = text));
            return;
        }
        let mut demoted = self.line.split_off(self.index);
        let mut siblings = std::mem::take(&mut demoted[0].variations);
        let mut promoted = std::mem::take(&mut siblings[place]);
        let first = &mut promoted[0];
        let framing = std::mem::replace(&mut first.framing, demoted[0].framing.take());
        let Framing { mut preface, afterword } = *framing.unwrap_or_default();
        join(&mut preface, &first.comment);
        first.comment = preface;
        demoted[0].frame(|framing| framing.afterword = afterword);
        siblings[place] = demoted;
        siblings.append(&mut first.variations);
        first.variations = siblings;
        self.line.append(&mut promoted);
    }
}
