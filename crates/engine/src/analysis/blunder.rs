//! Whether a move had a much better one.

use rlyeh_rules::{Action, Army, Position, Turn};

use super::assessment::{Swing, TURNING};
use super::explanation::{Cost, Explanation};
use super::outlook::{Outlook, tempered};
use crate::Limit;
use crate::evaluation::{DECIDED, Evaluator};
use crate::search::{Candidate, MAX_DEPTH, Search, Transpositions};
use crate::sides::fells_an_enemy;

/// The shares of an action's positions that go to the quick look, and to a second one if that is unsure.
const QUICK_SHARE: u64 = 12;
const DEEP_SHARE: u64 = 3;
/// A loss of chance in this range may turn out to lie on either side of [`TURNING`].
const UNSURE: std::ops::Range<f32> = 0.6 * TURNING..1.8 * TURNING;
/// A loss of score that is a blunder whatever the chances, if a piece is lost or missed within the round.
const PIECE: i32 = 400;
/// By how many hundredths of a pawn another move must be better to be worth a look.
const MARGINS: [i32; 5] = [75, 100, 150, 200, 300];

pub(super) struct Blunder {
    pub better: Action,
    pub swing: Swing,
    pub explanation: Explanation,
}

/// A better move and the played one, searched to the same depth, so that seeing further is no blunder.
#[derive(Clone, Copy)]
struct Comparison {
    better: Action,
    swing: Swing,
    /// Between their scores.
    gap: i32,
    misses_mate: bool,
}

impl Comparison {
    fn loss(&self) -> f32 {
        self.swing.before - self.swing.after
    }
}

struct Inquiry<'a> {
    outlook: &'a Outlook,
    army: Army,
    played: Action,
    others: Vec<Candidate>,
    search: Search<'a>,
    glance: i32,
    depth: i32,
    found: Option<Comparison>,
    /// After the played move, and after the better one.
    lines: [Vec<Action>; 2],
}

impl Inquiry<'_> {
    fn chance(&self, score: i32) -> f32 {
        self.outlook.with_score(self.army, tempered(&self.outlook.position, self.glance, score)).chance(self.army)
    }

    /// Asks only whether some move beats the played one by a margin, which costs far less than finding the best.
    fn look_deeper(&mut self) -> Option<()> {
        let (position, depth) = (&self.outlook.position, self.depth + 1);
        let played = self.search.score_move(self.played, depth).ok()?;
        let (after, line) = (self.chance(played), self.search.line());
        let matters = |margin: &i32| self.chance(played + margin) - after >= UNSURE.start;
        let floor = played + MARGINS.into_iter().find(matters).unwrap_or(MARGINS[MARGINS.len() - 1]);
        let best =
            if played > DECIDED { floor } else { self.search.rank_above(&mut self.others, depth, floor).ok()? };
        let fells = |action| fells_an_enemy(position, self.army, action);
        (self.depth, self.lines) = (depth, [line, self.search.line()]);
        self.found = self.others.first().filter(|_| best > floor).map(|&Candidate { action: better, .. }| Comparison {
            better,
            swing: Swing { army: self.army, before: self.chance(best), after },
            gap: best - played,
            misses_mate: best > DECIDED || fells(better) && !fells(self.played),
        });
        Some(())
    }

    /// Each depth costs several times the last, so one that could hardly be finished is not begun.
    fn deepen(&mut self, nodes: u64, is_settled: impl Fn(&Self) -> bool) {
        self.search.allow(nodes);
        while self.depth < MAX_DEPTH && self.search.nodes_left() > nodes / 2 && !is_settled(self) {
            if self.look_deeper().is_none() {
                return;
            }
        }
    }
}

impl Blunder {
    pub fn of(outlook: &Outlook, evaluator: &Evaluator, played: Action, nodes: u64) -> Option<Self> {
        let position: &Position = &outlook.position;
        let (Turn::Army(army), Action::Move { .. }) = (position.turn(), played) else { return None };
        let transpositions = Transpositions::for_nodes(nodes / DEEP_SHARE);
        let search = Search::with(evaluator.for_army(position, army), position, Limit::nodes(0), &transpositions);
        let mut others = Vec::new();
        position.for_each_action(|action| others.extend((action != played).then_some(Candidate { action, bias: 0 })));
        others.sort_by_cached_key(|other| -crate::worth::gain(position, other.action));
        let glance = search.glance();
        let mut inquiry =
            Inquiry { outlook, army, played, others, search, glance, depth: 0, found: None, lines: Default::default() };
        inquiry.deepen(nodes / DEEP_SHARE, |it| it.depth > 0);
        let is_sure = |found: Comparison| found.misses_mate || found.loss() >= UNSURE.end || found.gap >= PIECE * 3 / 2;
        inquiry.deepen(nodes / QUICK_SHARE, |it| it.depth > 1 && it.found.is_some_and(is_sure));
        let is_unsure = |found: Comparison| !is_sure(found) && found.loss() >= UNSURE.start;
        inquiry.deepen(nodes / DEEP_SHARE, |it| it.depth > 1 && !it.found.is_some_and(is_unsure) || it.depth > 2);

        let is_plain = |found: &Comparison| found.misses_mate || found.loss() >= TURNING;
        let found = inquiry.found.filter(|found| is_plain(found) || found.gap >= PIECE)?;
        let explanation = Explanation::of(position, evaluator, army, &inquiry.lines);
        let is_shown = match explanation.cost {
            Cost::LosesPiece => explanation.line.len() <= position.living().len() + 1,
            Cost::MissesPiece | Cost::MissesMate => explanation.better_line.len() == 1,
            _ => false,
        };
        (is_plain(&found) || is_shown).then_some(Self { better: found.better, swing: found.swing, explanation })
    }
}
