//! What the table is doing, beyond the game itself: setting up, pausing, offering a draw, being refused.

use embedded_storage_async::nor_flash::NorFlash;
use rlyeh_log::GameState;
use rlyeh_protocol::Sites;
use rlyeh_rules::{Action, Army, ArmySet, Position, Square, Turn};
use rlyeh_tracker::Obstacle;
use rlyeh_wiring::Button;

use crate::keeper::Keeper;
use crate::lobby::{Lobby, is_a_start};
use crate::proposals::Proposals;
use crate::self_test::SelfTest;

/// With more pieces missing than this, players cannot remember which goes where.
pub(crate) const MOST_MENDED_AT_ONCE: usize = 10;
/// A host that stops in the middle of a load is given up after this.
const LOAD_PATIENCE_MILLIS: u32 = 3000;
/// How long a press that was refused flashes.
const FLASH_MILLIS: u32 = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Lobby(Lobby),
    /// The host is sending a log.
    Loading {
        heard_at: u32,
    },
    /// The board must be emptied before a position is set up kind by kind.
    Clearing,
    Playing,
    /// A pause from a button may be an accident, so moves are still read, and the first lift ends it.
    Paused {
        reads_moves: bool,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Advice {
    /// Of the position in which it is to be played.
    pub fingerprint: u64,
    pub action: Action,
    pub required: bool,
}

pub(crate) struct Play {
    mode: Mode,
    self_test: Option<SelfTest>,
    advice: Option<Advice>,
    /// Who offers a draw, after so many actions.
    draw_offers: (ArmySet, usize),
    proposals: Proposals,
    /// The last press that was refused, and when.
    refused: Option<(Army, Button, u32)>,
    /// Why GO did not roll, until a piece is next touched.
    obstacle: Option<Obstacle>,
}

impl Play {
    pub fn new() -> Self {
        let mode = Mode::Lobby(Lobby::after(&Position::four_players()));
        Self {
            mode,
            self_test: None,
            advice: None,
            draw_offers: (ArmySet::EMPTY, 0),
            proposals: Proposals::default(),
            refused: None,
            obstacle: None,
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn is_playing(&self) -> bool {
        self.mode == Mode::Playing && self.self_test.is_none()
    }

    fn reads_moves(&self) -> bool {
        matches!(self.mode, Mode::Playing | Mode::Paused { reads_moves: true }) && self.self_test.is_none()
    }

    /// The only way to change the mode, so that the keeper reads moves exactly when it should.
    pub fn enter<F: NorFlash>(&mut self, mode: Mode, keeper: &mut Keeper<F>) {
        (self.mode, self.obstacle) = (mode, None);
        keeper.watch(self.reads_moves());
    }

    /// Starts play in the game just loaded. Reeds cannot tell pieces apart, so a board that is far from the
    /// position is first emptied, unless that is a start, which is marked on the surface.
    pub fn begin<F: NorFlash>(&mut self, keeper: &mut Keeper<F>) {
        let (position, closed) = (keeper.game().position(), keeper.closed());
        let ruins = Army::ALL.into_iter().filter(|&army| !position.living().contains(army));
        let wrong = ruins.fold(position.occupied() ^ closed, |wrong, army| wrong - position.pieces_of(army));
        let must_clear =
            wrong.len() > MOST_MENDED_AT_ONCE && !closed.is_empty() && !position.is_over() && !is_a_start(position);
        (self.advice, self.proposals, self.draw_offers.0) = (None, Proposals::default(), ArmySet::EMPTY);
        self.enter(if must_clear { Mode::Clearing } else { Mode::Playing }, keeper);
        keeper.ask_for_position();
    }

    pub fn set_paused<F: NorFlash>(&mut self, paused: bool, keeper: &mut Keeper<F>) {
        match (self.mode, paused) {
            (Mode::Playing | Mode::Paused { .. }, true) => self.enter(Mode::Paused { reads_moves: false }, keeper),
            (Mode::Paused { .. }, false) => self.enter(Mode::Playing, keeper),
            (Mode::Lobby(_), false) if keeper.game().has_begun() => self.begin(keeper),
            _ => {}
        }
    }

    pub fn self_test(&self) -> Option<&SelfTest> {
        self.self_test.as_ref()
    }

    pub fn set_self_test<F: NorFlash>(&mut self, on: bool, keeper: &mut Keeper<F>, now: u32) {
        if on != self.self_test.is_some() {
            self.self_test = on.then(|| SelfTest::new(Sites::from(keeper.closed()), now));
            keeper.watch(self.reads_moves());
        }
    }

    /// Takes a square's debounced change, once the keeper has.
    pub fn square_changed<F: NorFlash>(&mut self, square: Square, keeper: &mut Keeper<F>, now: u32) {
        let closed = keeper.closed();
        let is_hand = !keeper.tracker().distrusted().contains(square);
        (self.obstacle, self.refused) = (None, None);
        if is_hand {
            self.proposals.drop_pending();
        }
        if let Some(test) = &mut self.self_test {
            test.changed(square.into(), closed.contains(square), now);
        } else if self.mode == (Mode::Paused { reads_moves: true }) && is_hand {
            self.enter(Mode::Playing, keeper);
        } else if self.mode == Mode::Clearing {
            let (position, distrusted) = (keeper.game().position().occupied(), keeper.tracker().distrusted());
            if (closed - distrusted).is_empty() || ((closed ^ position) - distrusted).is_empty() {
                self.end_clearing(keeper);
            }
        }
    }

    pub fn end_clearing<F: NorFlash>(&mut self, keeper: &mut Keeper<F>) {
        self.enter(Mode::Playing, keeper);
        keeper.ask_for_position();
    }

    pub fn square_chattered(&mut self, square: Square, now: u32) {
        if let Some(test) = &mut self.self_test {
            test.chattered(square.into(), now);
        }
    }

    /// Lets time pass. Tells whether that changed anything.
    pub fn poll<F: NorFlash>(&mut self, keeper: &mut Keeper<F>, now: u32) -> bool {
        let has_passed = |then: u32, millis| now.wrapping_sub(then) > millis;
        let is_abandoned =
            matches!(self.mode, Mode::Loading { heard_at } if has_passed(heard_at, LOAD_PATIENCE_MILLIS));
        if is_abandoned {
            self.begin(keeper);
        }
        let is_final = self.proposals.poll(keeper.game(), now);
        let has_lapsed = self.follow_draw_offers(keeper.game());
        self.refused.take_if(|&mut (.., at)| has_passed(at, FLASH_MILLIS)).is_some()
            || is_final
            || is_abandoned
            || has_lapsed
    }

    /// The move that is lit in a position.
    pub fn advice(&self, position: &Position) -> Option<Advice> {
        self.advice.filter(|advice| advice.fingerprint == position.fingerprint())
    }

    pub fn advise<F: NorFlash>(&mut self, advice: Option<Advice>, keeper: &mut Keeper<F>) {
        self.advice = advice;
        keeper.require(advice.filter(|advice| advice.required).map(|advice| advice.action));
    }

    pub fn draw_offers(&self) -> ArmySet {
        self.draw_offers.0
    }

    /// An offer stands until another army moves. Tells whether any has lapsed.
    pub fn follow_draw_offers(&mut self, game: &GameState) -> bool {
        let (before, followed) = self.draw_offers;
        let moves =
            game.actions().iter().enumerate().skip(followed).filter(|(_, it)| matches!(it, Action::Move { .. }));
        let mut standing = before;
        for (index, _) in moves {
            let is_mover = |army: &Army| game.position_after(index).turn() == Turn::Army(*army);
            standing = standing.iter().filter(is_mover).fold(ArmySet::EMPTY, ArmySet::with);
        }
        let is_in_play = |army: &Army| game.position().living().contains(*army) && !game.position().is_over();
        self.draw_offers =
            (standing.iter().filter(is_in_play).fold(ArmySet::EMPTY, ArmySet::with), game.actions().len());
        self.draw_offers.0 != before
    }

    /// Makes or withdraws an army's offer. The last living army's makes the draw. Tells whether it could.
    pub fn offer_draw<F: NorFlash>(&mut self, army: Army, stands: bool, keeper: &mut Keeper<F>) -> bool {
        self.follow_draw_offers(keeper.game());
        let (living, offers) = (keeper.game().position().living(), &mut self.draw_offers.0);
        if !living.contains(army) || keeper.game().position().is_over() {
            return false;
        }
        *offers = if stands { offers.with(army) } else { offers.without(army) };
        *offers != living || keeper.declare(Action::Draw).is_ok()
    }

    /// Puts the game aside, and shows how to set up another.
    pub fn adjourn<F: NorFlash>(&mut self, keeper: &mut Keeper<F>) {
        self.enter(Mode::Lobby(Lobby::after(keeper.game().start())), keeper);
    }

    pub fn proposals(&self) -> &Proposals {
        &self.proposals
    }

    pub fn proposals_mut(&mut self) -> &mut Proposals {
        &mut self.proposals
    }

    /// The button that is flashing because its press was refused.
    pub fn refused(&self) -> Option<(Army, Button)> {
        self.refused.map(|(army, button, _)| (army, button))
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        self.obstacle
    }

    pub fn refuse(&mut self, army: Army, button: Button, obstacle: Option<Obstacle>, now: u32) {
        (self.refused, self.obstacle) = (Some((army, button, now)), obstacle);
    }

    pub fn forget_refusal(&mut self) {
        (self.refused, self.obstacle) = (None, None);
    }
}
