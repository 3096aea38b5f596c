//! Who attacks a square. The search looks outward from it, and only at enemies that lie in line.

use crate::cell::{self, Cell};
use crate::geometry::{KING_STEPS, between, step_toward};
use crate::{Action, Army, Position, Square, SquareSet, Turn};

/// Whatever may attack one army.
#[derive(Clone, Copy)]
pub(crate) struct Enemies<'a> {
    pub position: &'a Position,
    pub army: Army,
    /// The army's partner, or else the army itself.
    ally: Army,
    /// The other living sides' pieces, and every destroyer.
    squares: SquareSet,
}

/// What a search from a king finds.
pub(crate) struct KingThreats {
    pub checkers: SquareSet,
    /// Pieces of any army that alone stand between the king and an attacker.
    pub shields: SquareSet,
}

impl KingThreats {
    pub const NONE: Self = Self { checkers: SquareSet::EMPTY, shields: SquareSet::EMPTY };
}

impl<'a> Enemies<'a> {
    #[inline(always)]
    pub fn of(army: Army, position: &'a Position) -> Self {
        Self::of_side(army, position.rules.ally(army), position)
    }

    /// For a caller that knows the ally, so that a game with no teams pays nothing for them.
    #[inline(always)]
    pub fn of_side(army: Army, ally: Army, position: &'a Position) -> Self {
        let squares = position.placement.fighters - (position.pieces_of(army) | position.pieces_of(ally));
        Self { position, army, ally, squares }
    }

    /// Calls `found` with each enemy that attacks `target` or would if its line were clear, and with the
    /// first thing in the way. It stops when `found` returns true, and tells whether it did.
    ///
    /// A castigator counts as attacking its neighbours, which is true only if the target is a king. A destroyer
    /// is passed on whoever controls it: see [`is_hostile`](Self::is_hostile).
    #[inline(always)]
    fn search(&self, target: Square, mut found: impl FnMut(Square, Option<(Square, i8)>) -> bool) -> bool {
        self.any_in_line(
            target,
            #[inline(always)]
            |enemy, step| {
                let blocker = step.map(|step| (self.next_piece(target, step), step));
                found(enemy, blocker.filter(|&(here, _)| here != enemy))
            },
        )
    }

    /// As [`search`](Self::search), but only for enemies whose line is clear.
    #[inline(always)]
    fn search_open_lines(&self, target: Square, mut found: impl FnMut(Square) -> bool) -> bool {
        let placement = &self.position.placement;
        // Most lines are closed at one of their ends, which spares the walk.
        self.any_in_line(
            target,
            #[inline(always)]
            |enemy, step| {
                let Some(step) = step else { return found(enemy) };
                placement.at(target.step(step)).byte() | placement.at(enemy.step(-step)).byte() == 0
                    && self.next_piece(target.step(step), step) == enemy
                    && found(enemy)
            },
        )
    }

    /// Gives `found` each neighbour that attacks `target`, and each enemy further off in a line, with the step toward it.
    #[inline(always)]
    fn any_in_line(&self, target: Square, mut found: impl FnMut(Square, Option<i8>) -> bool) -> bool {
        let placement = &self.position.placement;
        (placement.in_line_with(target) & self.squares).any_unrolled(
            #[inline(always)]
            |enemy| match step_toward(target, enemy) {
                step if target.step(step) == enemy => {
                    attacks_neighbour(placement.at(enemy), step) && found(enemy, None)
                }
                step => found(enemy, Some(step)),
            },
        )
    }

    /// Adds to `found` those of some pieces, of any army, that bear on a square.
    #[inline(always)]
    pub fn add_bearing_on(&self, square: Square, among: &SquareSet, found: &mut SquareSet) {
        Self { squares: *among, ..*self }.search_open_lines(square, |piece| {
            found.insert(piece);
            false
        });
    }

    /// False for a destroyer that no enemy controls.
    #[inline(always)]
    fn is_hostile(&self, enemy: Square) -> bool {
        let controller = |temple| self.position.holder(temple);
        self.position
            .placement
            .at(enemy)
            .temple()
            .is_none_or(|temple| controller(temple).is_some_and(|it| it != self.army && it != self.ally))
    }

    /// Whether a king on `square` would be in check.
    #[inline(always)]
    pub fn would_check(&self, square: Square) -> bool {
        self.search_open_lines(square, |enemy| self.is_hostile(enemy))
    }

    /// Calls `found` with each piece that a castigator on `square` may capture.
    #[inline(always)]
    pub fn for_each_castigated(&self, square: Square, mut found: impl FnMut(Square)) {
        self.search_open_lines(square, |enemy| {
            let cell = self.position.placement.at(enemy);
            if cell.army().is_some() && cell.role() != cell::CASTIGATOR {
                found(enemy);
            }
            false
        });
    }

    /// True at least if a king is in check or one of its own pieces is pinned. It is quicker than finding out which.
    #[inline(always)]
    pub fn may_press(&self, king: Square) -> bool {
        self.search(king, |enemy, blocker| {
            blocker.is_none_or(|(shield, step)| {
                !self.position.placement.at(shield).is_open_to(self.army) && self.next_piece(shield, step) == enemy
            })
        })
    }

    #[inline(always)]
    fn next_piece(&self, from: Square, step: i8) -> Square {
        let mut here = from.step(step);
        while self.position.placement.at(here).is_empty() {
            here = here.step(step);
        }
        here
    }

    #[inline(always)]
    pub fn find_threats(&self, king: Square, threats: &mut KingThreats) {
        self.search(king, |enemy, blocker| {
            match blocker {
                None => threats.checkers.set(enemy, self.is_hostile(enemy)),
                Some((shield, step)) => {
                    if self.next_piece(shield, step) == enemy && self.is_hostile(enemy) {
                        threats.shields.insert(shield);
                    }
                }
            }
            false
        });
    }
}

/// Whether a piece attacks the square from which one `step`, or one leap, leads to it.
#[inline(always)]
fn attacks_neighbour(cell: Cell, step: i8) -> bool {
    // One bit for each of the eight king's steps, and one for all leaps.
    const STRAIGHT: u16 = 0x00f;
    const DIAGONAL: u16 = 0x0f0;
    const LEAP: u16 = 0x100;
    static BY_STEP: [u16; 256] = {
        let (mut ways, mut way) = ([LEAP; 256], 0);
        while way < KING_STEPS.len() {
            ways[KING_STEPS[way].cast_unsigned() as usize] = 1 << way;
            way += 1;
        }
        ways
    };
    static BY_CELL: [u16; 256] = {
        let (mut ways, mut byte) = ([0; 256], 0);
        while byte < ways.len() {
            let cell = Cell::from_byte(byte as u8);
            ways[byte] = match (cell.role(), cell.army()) {
                (cell::KING | cell::QUEEN | cell::CASTIGATOR, _) => STRAIGHT | DIAGONAL,
                (cell::KNIGHT | cell::MAGE, _) => LEAP,
                (cell::BISHOP | cell::SECTARIAN | cell::UNMOVED_SECTARIAN, _) => DIAGONAL,
                (cell::PAWN, Some(army)) => {
                    BY_STEP[(army.right() - army.forward()).cast_unsigned() as usize]
                        | BY_STEP[(-army.right() - army.forward()).cast_unsigned() as usize]
                }
                _ => STRAIGHT,
            };
            byte += 1;
        }
        ways
    };
    BY_CELL[usize::from(cell.byte())] & BY_STEP[usize::from(step.cast_unsigned())] != 0
}

impl Position {
    /// Whether an enemy attacks the king of this army, if it is living.
    #[inline(never)]
    pub fn is_in_check(&self, army: Army) -> bool {
        self.king(army).is_some_and(|king| Enemies::of(army, self).would_check(king))
    }

    /// The enemies that attack the king of this army, if it is living.
    pub fn checkers(&self, army: Army) -> SquareSet {
        self.king_threats(army).checkers
    }

    /// The pieces, Cthulhu included, each of which alone stands between this army's king and an attacker.
    pub fn shields(&self, army: Army) -> SquareSet {
        self.king_threats(army).shields
    }

    #[inline(never)]
    fn king_threats(&self, army: Army) -> KingThreats {
        let mut threats = KingThreats::NONE;
        if let Some(king) = self.king(army) {
            Enemies::of(army, self).find_threats(king, &mut threats);
        }
        threats
    }

    /// The enemies that could capture the living army's piece on `square`, pins apart. Destroyers count,
    /// and so do the castigators that the piece itself attacks. En passant does not.
    pub fn attackers(&self, square: Square) -> SquareSet {
        let cell = self.placement.at(square);
        let Some(army) = cell.army().filter(|&army| self.living.contains(army)) else { return SquareSet::EMPTY };
        let enemies = Enemies::of(army, self);
        let is_castigator = |enemy: Square| self.placement.at(enemy).role() == cell::CASTIGATOR;
        let mut attackers = SquareSet::EMPTY;
        enemies.search_open_lines(square, |enemy| {
            if !is_castigator(enemy) && enemies.is_hostile(enemy) {
                attackers.insert(enemy);
            }
            false
        });
        if cell.role() != cell::CASTIGATOR {
            let attacked = self.reach(square, army, &enemies) & enemies.squares;
            attackers |= attacked.into_iter().filter(|&enemy| is_castigator(enemy)).collect();
        }
        attackers
    }

    /// The [`attackers`](Self::attackers) of a piece once it has made a legal move. It gives what playing the move
    /// would, in about half the time, and nothing for any other action.
    pub fn attackers_after(&self, action: Action) -> SquareSet {
        let (Action::Move { from, to, promotion }, Turn::Army(army)) = (action, self.turn) else {
            return SquareSet::EMPTY;
        };
        let moved = self.with_pieces_moved(army, from, to, promotion);
        let attackers = moved.attackers(to);
        // Passing the turn on matters only if it finds an army mated.
        let may_fall = |enemy| moved.commander(enemy).is_some_and(|owner| moved.is_in_check(owner));
        if self.rules.teams() || self.rules.cleared() || attackers.into_iter().any(may_fall) {
            return self.play_unchecked(action).attackers(to);
        }
        attackers
    }

    /// The empty squares through which the piece on `attacker` reaches `target`, by sliding or by leaps.
    pub fn line_of_attack(&self, attacker: Square, target: Square) -> SquareSet {
        between(attacker, target) - self.occupied()
    }
}
