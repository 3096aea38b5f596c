//! Makes a game wait for its people, until one of them lifts a piece, presses a button or says to play on.
//!
//! The clocks wait when a game comes back, since nobody may be there, and when a fallen flag is taken back. The
//! computers wait too when a takeback leaves the move to one, which would only play the same again.

use rlyeh_game::Ledger;
use rlyeh_protocol::{Phase, Sites};
use rlyeh_rules::{Action, Army, Turn};

use crate::moment::Moment;

#[derive(Default)]
pub(crate) struct Hold {
    clocks: bool,
    computers: bool,
    /// The board's phase and switches, as last seen.
    board: Option<(Phase, Sites)>,
    /// The length of the log, with the numbers of actions and of fallen flags then.
    game: (u32, usize, usize),
}

fn needs_no_person(ledger: &Ledger) -> bool {
    let is_computer = |army: Army| ledger.details().seats[army.index()].is_computer();
    match ledger.position().turn() {
        Turn::Army(army) => is_computer(army),
        Turn::Cthulhu => ledger.position().living().iter().all(is_computer),
        Turn::Over => false,
    }
}

fn is_touched(before: Sites, now: Sites) -> bool {
    !(before.squares() - now.squares()).is_empty() || now.iter().any(|it| it.button().is_some() && !before.contains(it))
}

impl Hold {
    pub fn game_came_back(&mut self) {
        (self.clocks, self.board) = (true, None);
    }

    pub fn release(&mut self) {
        (self.clocks, self.computers) = (false, false);
    }

    pub fn holds_clocks(&self) -> bool {
        self.clocks || self.computers
    }

    pub fn holds_computers(&self) -> bool {
        self.computers
    }

    /// Whether people should be told that the game waits for them.
    pub fn is_felt(&self, ledger: &Ledger) -> bool {
        self.computers || self.clocks && ledger.turns().have_clocks() && !ledger.position().is_over()
    }

    pub fn run(&mut self, moment: Moment, hands_do_chores: bool) {
        let (ledger, board) = (moment.ledger, moment.in_step.map(|status| (status.phase, status.closed)));
        match (std::mem::replace(&mut self.board, board), board) {
            (Some((Phase::Paused, _)), Some((Phase::Playing | Phase::Mending, _))) => self.release(),
            (Some((Phase::Playing, before)), Some((Phase::Playing, now)))
                if !hands_do_chores && is_touched(before, now) =>
            {
                self.release();
            }
            _ => {}
        }
        if self.game.0 != ledger.log().length() {
            let actions = ledger.state().actions();
            let flags = actions.iter().filter(|action| matches!(action, Action::Flag(_))).count();
            let (_, old_length, old_flags) =
                std::mem::replace(&mut self.game, (ledger.log().length(), actions.len(), flags));
            self.clocks |= flags < old_flags;
            self.computers |= actions.len() < old_length;
        }
        self.computers &= needs_no_person(ledger);
    }
}
