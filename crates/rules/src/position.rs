use core::fmt;

use crate::placement::{Placement, scramble};
use crate::{Army, ArmySet, HouseRules, Piece, Square, SquareSet, Temple};

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// An army moves.
    Army(Army),
    /// The dice are rolled, and Cthulhu lands.
    Cthulhu,
    /// The game has ended: one living side has won, and more have drawn.
    Over,
}

/// A position that can be played. It comes from a standard start, from text or from a [`Setup`](crate::Setup).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub(crate) placement: Placement,
    pub(crate) turn: Turn,
    pub(crate) living: ArmySet,
    /// The square that each army's double step skipped, while it can be captured there.
    pub(crate) skipped: [Option<Square>; 4],
    pub(crate) quiet: u32,
    pub(crate) round: u32,
    pub(crate) rules: HouseRules,
}

impl Position {
    /// The quiet count at which the game is drawn.
    pub const QUIET_LIMIT: u32 = 50;

    /// What stands on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.placement.at(square).piece()
    }

    /// Every square on which something stands.
    #[inline]
    pub fn occupied(&self) -> SquareSet {
        let [south, west, north, east] = self.placement.armies;
        let soldiers = (south | west | north | east).with(self.cthulhu());
        self.placement.destroyers.into_iter().flatten().fold(soldiers, SquareSet::with)
    }

    /// The squares of an army's pieces, or of its ruins if it has fallen.
    #[inline]
    pub fn pieces_of(&self, army: Army) -> SquareSet {
        self.placement.armies[army.index()]
    }

    /// The square of a living army's king.
    #[inline]
    pub fn king(&self, army: Army) -> Option<Square> {
        self.living.contains(army).then(|| self.placement.kings[army.index()])
    }

    /// Cthulhu's square.
    #[inline]
    pub fn cthulhu(&self) -> Square {
        self.placement.cthulhu
    }

    /// The square of a temple's destroyer, if it is on the board.
    #[inline]
    pub fn destroyer(&self, temple: Temple) -> Option<Square> {
        self.placement.destroyers[temple.index()]
    }

    /// The living army whose piece stands on a temple, and which so controls its destroyer.
    #[inline(always)]
    pub fn holder(&self, temple: Temple) -> Option<Army> {
        self.placement.at(temple.square()).army().filter(|&army| self.living.contains(army))
    }

    /// The living army that may move the piece on a square: its owner, or a destroyer's controller.
    #[inline]
    pub fn commander(&self, square: Square) -> Option<Army> {
        let cell = self.placement.at(square);
        match cell.temple() {
            Some(temple) => self.holder(temple),
            None => cell.army().filter(|&army| self.living.contains(army)),
        }
    }

    /// Who acts next.
    #[inline]
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// The armies that have not fallen.
    #[inline]
    pub fn living(&self) -> ArmySet {
        self.living
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.turn == Turn::Over
    }

    /// The army that has won, if one has. With teams it is South or West, and its whole [`side`](Self::side) has won.
    #[inline]
    pub fn winner(&self) -> Option<Army> {
        // Partners fall together, so two that are left are one side.
        if self.living.len() == 1 + usize::from(self.rules.teams()) { self.living.first_from(0) } else { None }
    }

    /// The house rules of this game.
    #[inline]
    pub fn house_rules(&self) -> HouseRules {
        self.rules
    }

    /// An army and its partner, if it has one. Every other living army is its enemy.
    #[inline]
    pub fn side(&self, army: Army) -> ArmySet {
        ArmySet::EMPTY.with(army).with(self.rules.ally(army))
    }

    /// Whether the truce holds now.
    #[inline]
    pub fn is_truce(&self) -> bool {
        self.rules.truce() && self.round == 1
    }

    /// The rooks that may still castle, and the sectarians that have never moved.
    pub fn unmoved(&self) -> SquareSet {
        self.occupied().into_iter().filter(|&square| self.placement.at(square).is_unmoved()).collect()
    }

    /// The square that an army's double step skipped, while the piece may be captured en passant.
    pub fn skipped(&self, army: Army) -> Option<Square> {
        self.skipped[army.index()]
    }

    /// Cthulhu's moves since the last capture, pawn move, meal or fall.
    pub fn quiet_count(&self) -> u32 {
        self.quiet
    }

    /// Starts at 1, and goes up when Cthulhu has moved.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// A hash of everything but the quiet count and the round. Its value may change between releases.
    pub fn fingerprint(&self) -> u64 {
        let turn = match self.turn {
            Turn::Army(army) => army as u64,
            Turn::Cthulhu => 4,
            Turn::Over => 5,
        };
        let skipped = u32::from_le_bytes(self.skipped.map(|square| square.map_or(0, |square| square.0)));
        let state = u64::from(skipped) << 24 | turn << 20 | u64::from(self.living.0) << 16;
        self.placement.key ^ scramble(state | u64::from(self.rules.0))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
