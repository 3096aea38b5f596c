//! An action as hands carry it out.

use rlyeh_rules::{Action, Event, Position, Square};

/// What tidy hands do for an action: each square, and whether its switch then closes.
pub fn tidy_changes(position: &Position, action: Action) -> Vec<(Square, bool)> {
    let Some(steps) = Steps::of(position, action) else { return Vec::new() };
    let victim = steps.captures.then_some((steps.to, false));
    [(steps.from, false)].into_iter().chain(victim).chain([(steps.to, true)]).chain(steps.chores).collect()
}

/// An action as hands see it.
pub struct Steps {
    pub from: Square,
    pub to: Square,
    pub captures: bool,
    /// What is left to do once the mover is down.
    pub chores: Vec<(Square, bool)>,
}

impl Steps {
    pub fn of(position: &Position, action: Action) -> Option<Self> {
        let (from, to) = match action {
            Action::Move { from, to, .. } => (from, to),
            Action::Landing(to) => (position.cthulhu(), to),
            _ => return None,
        };
        let mut chores = Vec::new();
        let _ = position.play_observed(action, &mut |event| match event {
            Event::Removed(square, _) if square != to => chores.push((square, false)),
            Event::RookCastled(home, crossed) => chores.extend([(home, false), (crossed, true)]),
            Event::Cleared(square, _) => chores.push((square, false)),
            Event::Summoned(temple) => chores.push((temple.opposite().square(), true)),
            _ => {}
        });
        Some(Self { from, to, captures: from != to && position.piece_at(to).is_some(), chores })
    }
}
