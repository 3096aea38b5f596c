//! The best line below each ply in progress, for whoever wants to know why a move scores as it does.

use rlyeh_rules::Action;

use super::node::{MAX_PLY, Window};

/// The default keeps none. A line has only the moves that were searched, so no passes and no landings.
#[derive(Default)]
pub(super) struct Lines(Vec<Vec<Action>>);

impl Lines {
    pub fn kept() -> Self {
        Self(vec![Vec::new(); MAX_PLY as usize + 2])
    }

    /// Whether a position must be searched though its score is known, since the table holds no lines.
    pub fn wants(&self, window: Window) -> bool {
        !self.0.is_empty() && !window.is_probe()
    }

    pub fn clear(&mut self, ply: i32) {
        if let Some(line) = self.0.get_mut(ply as usize) {
            line.clear();
        }
    }

    /// The action that was just searched is the best so far at this ply.
    pub fn note(&mut self, ply: i32, action: Action) {
        if let Some([line, below, ..]) = self.0.get_mut(ply as usize..) {
            line.clear();
            line.extend(matches!(action, Action::Move { .. }).then_some(action));
            line.append(below);
        }
    }

    pub fn best(&self) -> Vec<Action> {
        self.0.first().cloned().unwrap_or_default()
    }
}
