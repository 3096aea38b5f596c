//! What an action does: first to the pieces, then to the turn and the end of the game.

use crate::cell::{self, Cell};
use crate::{Action, Army, Ending, Event, Fall, IllegalAction, Kind, Position, Square, Temple, Turn};

impl Position {
    /// The position after an action, or the reason why it is illegal.
    pub fn try_play(&self, action: Action) -> Result<Self, IllegalAction> {
        self.check(action)?;
        Ok(self.play_unchecked(action))
    }

    /// The position after an action that is known to be legal. An illegal one gives a meaningless
    /// position, or a panic.
    #[must_use]
    pub fn play_unchecked(&self, action: Action) -> Self {
        self.play_observed(action, &mut |_| {})
    }

    /// As [`play_unchecked`](Self::play_unchecked), and reports in order all that follows from the action.
    #[must_use]
    pub fn play_observed(&self, action: Action, observe: &mut dyn FnMut(Event)) -> Self {
        let mut next = *self;
        next.apply(action, |position, army| u32::from(position.can_move(army)), &mut |event| observe(event));
        next
    }

    /// The position if whoever is to act did nothing. No rule allows that: it is for searches that ask
    /// what the others threaten.
    #[must_use]
    pub fn with_turn_skipped(&self) -> Self {
        let mut next = *self;
        if !self.is_over() {
            next.pass_turn(true, |position, army| u32::from(position.can_move(army)), &mut |_| {});
        }
        next
    }

    /// Plays an action. `mobility` must give 0 for an army with no legal move; its answer for the army that
    /// is then to move is returned, so that perft need not ask twice.
    #[inline(always)]
    pub(crate) fn apply(
        &mut self,
        action: Action,
        mobility: impl Fn(&Self, Army) -> u32,
        observe: &mut impl FnMut(Event),
    ) -> u32 {
        let mut turn_is_used = true;
        match (action, self.turn) {
            (Action::Move { from, to, promotion }, Turn::Army(army)) => {
                self.move_pieces(army, from, to, promotion, observe);
            }
            (Action::Landing(square), _) => {
                self.land(square, observe);
                if self.is_past_last_round() && self.winner().is_none() {
                    return self.end_on_points(observe);
                }
            }
            (Action::Resign(army) | Action::Flag(army), turn) => {
                let cause = if action == Action::Resign(army) { Fall::Resigned } else { Fall::OutOfTime };
                self.fall(army, cause, observe);
                self.summon(observe);
                turn_is_used = turn == Turn::Army(army);
            }
            _ => return self.end(Ending::Agreed, observe),
        }
        self.pass_turn(turn_is_used, mobility, observe)
    }

    /// The pieces after a move, with the turn not yet passed on: what decides whether the move is legal.
    pub(crate) fn with_pieces_moved(&self, army: Army, from: Square, to: Square, promotion: Option<Kind>) -> Self {
        let mut next = *self;
        next.move_pieces(army, from, to, promotion, &mut |_| {});
        next
    }

    #[inline(always)]
    fn move_pieces(
        &mut self,
        army: Army,
        from: Square,
        to: Square,
        promotion: Option<Kind>,
        observe: &mut impl FnMut(Event),
    ) {
        let step = to.0.wrapping_sub(from.0).cast_signed();
        let captures = !self.placement.at(to).is_empty();
        self.skipped[army.index()] = None;
        if captures {
            self.remove(to, Fall::KingCaptured, observe);
        }
        match self.placement.relocate(from, to).role() {
            role @ (cell::PAWN | cell::SECTARIAN) => {
                if role == cell::PAWN {
                    self.quiet = 0;
                }
                if step == 2 * army.forward() {
                    let skipped = Some(from.step(army.forward()));
                    self.skipped = self.skipped.map(|earlier| earlier.filter(|_| earlier != skipped));
                    self.skipped[army.index()] = skipped;
                } else if !captures
                    && matches!(step.abs(), 15 | 17)
                    && let Some(stepper) = Army::ALL.into_iter().find(|&other| self.skipped(other) == Some(to))
                {
                    self.remove(to.step(stepper.forward()), Fall::KingCaptured, observe);
                }
            }
            cell::KING => {
                if step.abs() == 3 * army.right().abs() {
                    let (home, crossed) = (from.step(step / 3 * 5), from.step(step / 3 * 2));
                    self.placement.relocate(home, crossed);
                    observe(Event::RookCastled(home, crossed));
                }
                self.placement.mark_moved(self.placement.straight & self.pieces_of(army));
            }
            _ => {}
        }
        if let Some(kind) = promotion {
            self.placement.take(to);
            self.placement.put(to, Cell::soldier(army, kind as u8));
        }
        self.summon(observe);
    }

    fn land(&mut self, square: Square, observe: &mut impl FnMut(Event)) {
        self.quiet = self.quiet.saturating_add(1);
        self.round = self.round.saturating_add(1);
        self.placement.take(self.cthulhu());
        let meal = self.placement.at(square);
        if meal.piece().is_some() {
            self.remove(square, Fall::KingEaten, observe);
        }
        if let Some(temple) = meal.temple()
            && self.placement.at(temple.square()).army().is_some()
        {
            self.remove(temple.square(), Fall::KingEaten, observe);
        }
        self.placement.put(square, Cell::CTHULHU);
        self.summon(observe);
    }

    /// Takes a captured or eaten piece off the board. If it is a living king, its army falls.
    fn remove(&mut self, square: Square, cause: Fall, observe: &mut impl FnMut(Event)) {
        let victim = self.placement.take(square);
        self.quiet = 0;
        if let Some(piece) = victim.piece() {
            observe(Event::Removed(square, piece));
        }
        let Some(army) = victim.army().filter(|&army| self.living.contains(army)) else { return };
        if victim.is_king() {
            self.fall(army, cause, observe);
        } else if self.skipped(army) == Some(square.step(-army.forward())) {
            self.skipped[army.index()] = None;
        }
    }

    /// Takes `dyn`, as do the other rare steps, so that the firmware holds one copy of each.
    #[cold]
    pub(crate) fn fall(&mut self, army: Army, cause: Fall, observe: &mut dyn FnMut(Event)) {
        self.ruin(army);
        observe(Event::Fell(army, cause));
        if self.rules.teams() {
            let partner = self.rules.ally(army);
            self.ruin(partner);
            observe(Event::FellWithPartner(partner));
        }
        if self.rules.cleared() && self.winner().is_none() {
            for square in self.pieces_of(army) {
                if let Some(piece) = self.placement.take(square).piece() {
                    observe(Event::Cleared(square, piece));
                }
            }
        }
    }

    #[cold]
    fn fall_by_checkmate(&mut self, army: Army, mut observe: &mut dyn FnMut(Event)) {
        self.fall(army, Fall::Checkmate, observe);
        if self.rules.cleared() {
            self.summon(&mut observe);
        }
    }

    #[inline(always)]
    pub(crate) fn is_past_last_round(&self) -> bool {
        self.rules.round_limit().is_some_and(|limit| self.round > limit)
    }

    #[cold]
    fn end_on_points(&mut self, observe: &mut dyn FnMut(Event)) -> u32 {
        let best = self.living.iter().map(|army| self.points(army)).max();
        for army in self.living.iter() {
            if Some(self.points(army)) < best {
                self.ruin(army);
                observe(Event::Outscored(army));
            }
        }
        self.turn = Turn::Over;
        observe(Event::EndedOnPoints);
        0
    }

    #[inline(never)]
    fn ruin(&mut self, army: Army) {
        self.living = self.living.without(army);
        self.skipped[army.index()] = None;
        self.quiet = 0;
        self.placement.ruin(army);
    }

    #[inline(always)]
    pub(crate) fn can_summon(&self, temple: Temple) -> bool {
        self.holder(temple).is_some()
            && self.destroyer(temple).is_none()
            && self.placement.at(temple.opposite().square()).is_empty()
    }

    #[inline(always)]
    fn summon(&mut self, observe: &mut impl FnMut(Event)) {
        if !self.placement.is_any_temple_taken() {
            return;
        }
        for temple in Temple::ALL {
            if self.can_summon(temple) {
                self.placement.put(temple.opposite().square(), Cell::destroyer(temple));
                observe(Event::Summoned(temple));
            }
        }
    }

    #[inline(always)]
    fn pass_turn(
        &mut self,
        mut turn_is_used: bool,
        mobility: impl Fn(&Self, Army) -> u32,
        observe: &mut impl FnMut(Event),
    ) -> u32 {
        let actions = loop {
            if let Some(winner) = self.winner() {
                return self.end(Ending::Won(winner), observe);
            }
            if core::mem::replace(&mut turn_is_used, true) {
                self.advance_turn();
            }
            let Turn::Army(army) = self.turn else { break self.count_actions() };
            match mobility(self, army) {
                0 if self.is_in_check(army) => self.fall_by_checkmate(army, observe),
                0 if self.living.len() == 2 => return self.end(Ending::Stalemate, observe),
                0 => observe(Event::Passed(army)),
                moves => break moves,
            }
        };
        if Army::ALL.iter().all(|&army| self.placement.counts[army.index()] == 1 || !self.living.contains(army)) {
            self.end(Ending::BareKings, observe)
        } else if self.quiet >= Self::QUIET_LIMIT {
            self.end(Ending::Quiet, observe)
        } else {
            actions
        }
    }

    #[inline(always)]
    pub(crate) fn advance_turn(&mut self) {
        let first_seat = match self.turn {
            Turn::Army(army) => army.index() + 1,
            _ => 0,
        };
        self.turn = self.living.first_from(first_seat).map_or(Turn::Cthulhu, |army| {
            self.skipped[army.index()] = None;
            Turn::Army(army)
        });
    }

    fn end(&mut self, ending: Ending, observe: &mut impl FnMut(Event)) -> u32 {
        self.turn = Turn::Over;
        observe(Event::Ended(ending));
        0
    }
}
