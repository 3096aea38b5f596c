//! What each press of a corner button does. `docs/lights.md` has the same table for players.

use embedded_storage_async::nor_flash::NorFlash;
use rlyeh_log::{Coded, DiceMode, HintLevel, Options};
use rlyeh_protocol::{Ask, Proposal, Settings};
use rlyeh_rules::{Action, Army, Kind, Position, Turn};
use rlyeh_tracker::{Obstacle, Word};
use rlyeh_wiring::Button;

use crate::buttons::Press;
use crate::dice::Dice;
use crate::keeper::Keeper;
use crate::link::Link;
use crate::lobby::Lobby;
use crate::play::{MOST_MENDED_AT_ONCE, Mode, Play};
use crate::proposals::Pending;

/// What PICK steps through during a pause.
pub(crate) const BRIGHTNESS_STEPS: [u8; 5] = [20, 40, 60, 80, 100];

/// A press that changes nothing, and what stood in its way if that is more than the wrong moment.
struct Refused(Option<Obstacle>);

fn granted(is_granted: bool) -> Result<(), Refused> {
    is_granted.then_some(()).ok_or(Refused(None))
}

/// The parts that a press can act on.
pub(crate) struct Controls<'a, F: NorFlash> {
    pub play: &'a mut Play,
    pub keeper: &'a mut Keeper<F>,
    pub dice: &'a mut Dice,
    pub link: &'a mut Link,
    pub now: u32,
}

/// Whether Cthulhu is moved by real dice.
pub(crate) fn uses_table_dice(options: Options) -> bool {
    matches!(options.dice, DiceMode::Table | DiceMode::Camera)
}

impl<F: NorFlash> Controls<'_, F> {
    /// Every press is answered: by what it does, or by its lamp.
    pub fn press(&mut self, army: Army, press: Press) {
        self.play.forget_refusal();
        if press.button() == Button::Go {
            self.keeper.flush();
        }
        let pending = self.play.proposals().pending();
        self.play.proposals_mut().drop_pending();
        let outcome = match (press, pending) {
            (Press::TwoHands, Some((army, Pending::Proposed(proposal)))) => self.confirm(army, proposal),
            _ => self.act(army, press, pending),
        };
        if let Err(Refused(obstacle)) = outcome {
            self.play.refuse(army, press.button(), obstacle, self.now);
        }
    }

    /// An elbow can make any of these presses, so each does no harm, or only proposes what would.
    fn act(&mut self, army: Army, press: Press, pending: Option<(Army, Pending)>) -> Result<(), Refused> {
        use {Button::*, Press::*};
        let own = pending.filter(|&(corner, _)| corner == army).map(|(_, pending)| pending);
        let proposed = if let Some(Pending::Proposed(proposal)) = own { Some(proposal) } else { None };
        let (position, is_closed) = (self.keeper.game().position(), self.keeper.tracker().is_closed());
        let (is_living, may_regret) = (position.living().contains(army), self.play.proposals().declared());
        match (self.play.mode(), press) {
            (_, WithPick(Go)) => granted(self.link.signs().pairing && self.link.ask(Ask::Pair))?,
            (_, Short(Go)) if self.play.self_test().is_some() => self.play.set_self_test(false, self.keeper, self.now),
            _ if self.play.self_test().is_some() => granted(false)?,
            (_, WithPick(Pause)) => self.propose(army, Proposal::SelfTest),
            (Mode::Loading { .. }, _) | (_, WithPick(_) | TwoHands) => granted(false)?,

            (Mode::Lobby(lobby), _) => self.in_lobby(lobby, army, press, pending)?,
            (_, Long(Pause)) => self.propose(army, Proposal::Adjourn),
            (_, Short(Flag) | Long(Flag)) if may_regret == Some(army) => self.propose(army, Proposal::Regret),
            (_, Short(Go) | Long(Go)) if let Some(start) = self.fresh_start() => self.start_game(&start),

            (Mode::Clearing, Short(Go) | Long(Go)) => self.play.end_clearing(self.keeper),
            (Mode::Clearing, _) => granted(false)?,
            (Mode::Paused { .. }, _) => self.in_pause(army, press, proposed)?,

            (Mode::Playing, Short(Go)) if is_closed && may_regret.is_none() => self.play.adjourn(self.keeper),
            (Mode::Playing, _) if is_closed => granted(false)?,
            (Mode::Playing, Short(Go)) => {
                if let Some(Pending::Pointed(square)) = own {
                    self.keeper.answer(square);
                }
                self.go(Word::RoundOver)?
            }
            (Mode::Playing, Long(Go)) => self.go(Word::PiecesRight)?,
            (Mode::Playing, Short(Pick)) => self.pick(army, own)?,
            (Mode::Playing, Short(Pause)) => self.play.enter(Mode::Paused { reads_moves: true }, self.keeper),
            (Mode::Playing, _) if !is_living => granted(false)?,
            (Mode::Playing, Long(Pick)) => {
                let shown = self.keeper.game().options().hints[army.index()];
                let next = match if let Some(Proposal::Hints(level)) = proposed { level } else { shown } {
                    HintLevel::Off => HintLevel::Legal,
                    HintLevel::Legal => HintLevel::Coach,
                    HintLevel::Coach => HintLevel::Off,
                };
                self.propose(army, Proposal::Hints(next));
            }
            // A computer answers for itself.
            (Mode::Playing, Short(Flag)) if self.link.signs().computers[army.index()] => granted(false)?,
            (Mode::Playing, Short(Flag)) => self.propose(army, Proposal::Draw(!self.play.draw_offers().contains(army))),
            (Mode::Playing, Long(Flag)) => self.propose(army, Proposal::Resign),
        }
        Ok(())
    }

    fn propose(&mut self, army: Army, proposal: Proposal) {
        self.play.proposals_mut().set(army, Pending::Proposed(proposal), self.now);
    }

    fn confirm(&mut self, army: Army, proposal: Proposal) -> Result<(), Refused> {
        let (mut options, length) = (self.keeper.game().options(), self.keeper.game().actions().len());
        match (proposal, self.play.mode()) {
            (Proposal::Resign, _) => granted(self.keeper.declare(Action::Resign(army)).is_ok())?,
            (Proposal::Draw(stands), _) => granted(self.play.offer_draw(army, stands, self.keeper))?,
            (Proposal::Regret, _) => {
                granted(self.play.proposals().declared() == Some(army) && self.keeper.rewrite(length - 1, &[]).is_ok())?
            }
            (Proposal::Adjourn, _) => self.play.adjourn(self.keeper),
            (Proposal::Promote(Coded(kind)), _) => granted(self.keeper.promote(kind))?,
            (Proposal::Hints(level), _) => {
                options.hints[army.index()] = level;
                granted(self.keeper.set_options(options).is_ok())?;
            }
            (Proposal::Dice(dice), _) => granted(self.keeper.set_options(Options { dice, ..options }).is_ok())?,
            (Proposal::Brightness(brightness), _) => {
                self.keeper.set_settings(Settings { brightness, ..self.keeper.settings() })
            }
            (Proposal::Computer(_), _) => granted(self.link.ask(Ask::Seat(Coded(army))))?,
            (Proposal::Rules(Coded(rules)), Mode::Lobby(lobby)) => {
                self.play.enter(Mode::Lobby(lobby.with_rules(rules)), self.keeper)
            }
            (Proposal::OlderGame, Mode::Lobby(_)) => {
                granted(self.keeper.resume_older())?;
                self.play.begin(self.keeper);
            }
            (Proposal::Rules(_) | Proposal::OlderGame, _) => granted(false)?,
            (Proposal::SelfTest, _) => self.play.set_self_test(true, self.keeper, self.now),
        }
        if matches!(proposal, Proposal::Resign | Proposal::Draw(_)) && self.keeper.game().actions().len() > length {
            self.play.proposals_mut().note_declaration(army, self.keeper.game(), self.now);
        }
        self.play.proposals_mut().set(army, Pending::Confirmed(proposal), self.now);
        Ok(())
    }

    fn in_lobby(
        &mut self,
        mut lobby: Lobby,
        army: Army,
        press: Press,
        pending: Option<(Army, Pending)>,
    ) -> Result<(), Refused> {
        use {Button::*, Press::*};
        let (closed, distrusted) = (self.keeper.closed(), self.keeper.tracker().distrusted());
        let game = self.keeper.game();
        match press {
            Short(Go) | Long(Go) => {
                self.start_game(&lobby.ready(closed, distrusted).ok_or(Refused(Some(Obstacle::Misplaced)))?)
            }
            Short(Pause) if game.has_begun() && !game.position().is_over() => self.play.begin(self.keeper),
            Short(Pause) | Long(Pause) if game.has_begun() => self.propose(army, Proposal::OlderGame),
            Short(Pick) => {
                lobby.pick_seats(lobby.start(closed, distrusted).living());
                self.play.enter(Mode::Lobby(lobby), self.keeper);
            }
            Short(Flag) => {
                // Several rules can be chosen, and then confirmed together.
                if let Some((_, Pending::Proposed(Proposal::Rules(Coded(rules))))) = pending {
                    lobby = lobby.with_rules(rules);
                }
                lobby.change_rule(army);
                self.propose(army, Proposal::Rules(Coded(lobby.rules())));
            }
            _ => granted(false)?,
        }
        Ok(())
    }

    /// A pause is also where the table's choices are changed.
    fn in_pause(&mut self, army: Army, press: Press, proposed: Option<Proposal>) -> Result<(), Refused> {
        use {Button::*, Press::*};
        let game = self.keeper.game();
        match press {
            Short(Go | Pause) => self.play.set_paused(false, self.keeper),
            Short(Pick) => {
                let shown =
                    if let Some(Proposal::Brightness(it)) = proposed { it } else { self.keeper.settings().brightness };
                let brighter = BRIGHTNESS_STEPS.into_iter().find(|&step| step > shown);
                self.propose(army, Proposal::Brightness(brighter.unwrap_or(BRIGHTNESS_STEPS[0])));
            }
            Long(Pick) if game.position().living().contains(army) && self.link.has_host() => {
                self.propose(army, Proposal::Computer(!self.link.signs().computers[army.index()]))
            }
            Short(Flag) => {
                let dice = if uses_table_dice(game.options()) { DiceMode::Press } else { DiceMode::Table };
                self.propose(army, Proposal::Dice(dice));
            }
            _ => granted(false)?,
        }
        Ok(())
    }

    /// Says yes to what the board is waiting for: a takeback, a move that it did not see, and then Cthulhu's move.
    fn go(&mut self, word: Word) -> Result<(), Refused> {
        if let Some(keep) = self.keeper.tracker().outlook().takeback {
            return granted(self.keeper.rewrite(keep, &[]).is_ok());
        }
        let before = self.keeper.game().head();
        let was_unseen = self.keeper.tracker().position().turn() != Turn::Cthulhu;
        match self.keeper.hear(word) {
            // The press has confirmed a move, or the hold has been taken at its word.
            Err(Obstacle::Turn(_)) if word == Word::PiecesRight || self.keeper.game().head() != before => return Ok(()),
            verdict => verdict.map_err(|obstacle| Refused(Some(obstacle)))?,
        }
        if !uses_table_dice(self.keeper.game().options()) {
            self.link.ask_for_roll();
            self.roll_if_alone();
        } else if !was_unseen {
            self.keeper.stay();
        }
        Ok(())
    }

    /// Rolls the board's own dice, if a roll has been asked for and no host is there to give it. Tells whether it did.
    pub fn roll_if_alone(&mut self) -> bool {
        let game = self.keeper.game();
        let is_awaited =
            self.play.is_playing() && game.position().turn() == Turn::Cthulhu && game.waiting_roll().is_none();
        if !self.link.must_roll_alone(is_awaited) {
            return false;
        }
        self.keeper.take_own_roll(self.dice.roll()).is_ok()
    }

    /// Steps through the answers to a question, or what a pawn may become. Otherwise it asks for a suggestion.
    fn pick(&mut self, army: Army, pending: Option<Pending>) -> Result<(), Refused> {
        let tracker = self.keeper.tracker();
        let outlook = tracker.outlook();
        if let Some(first) = outlook.asked.first() {
            let pointed = if let Some(Pending::Pointed(square)) = pending { Some(square) } else { outlook.pointed };
            let next = outlook.asked.into_iter().skip_while(|&square| Some(square) != pointed).nth(1);
            self.play.proposals_mut().set(army, Pending::Pointed(next.unwrap_or(first)), self.now);
        } else if let Some((square, kind)) = tracker.open_promotion()
            && tracker.position().commander(square) == Some(army)
        {
            let shown = if let Some(Pending::Proposed(Proposal::Promote(Coded(it)))) = pending { it } else { kind };
            let place = Kind::PROMOTIONS.iter().position(|&choice| choice == shown).unwrap_or(0);
            self.propose(army, Proposal::Promote(Coded(Kind::PROMOTIONS[(place + 1) % Kind::PROMOTIONS.len()])));
        } else {
            let is_mover = self.keeper.game().position().turn() == Turn::Army(army);
            granted(is_mover && self.link.ask(Ask::Suggestion(Coded(army))))?;
        }
        Ok(())
    }

    /// The printed start, if the pieces stand in it although the game on the board is far from it.
    fn fresh_start(&self) -> Option<Position> {
        let (game, closed) = (self.keeper.game(), self.keeper.closed());
        let is_far = (game.position().occupied() ^ closed).len() > MOST_MENDED_AT_ONCE;
        let was_set_up =
            self.keeper.tracker().is_closed() || self.keeper.tracker().is_mending() && !game.actions().is_empty();
        (is_far || was_set_up).then(|| Lobby::after(game.start()).ready(closed, self.keeper.tracker().distrusted()))?
    }

    fn start_game(&mut self, start: &Position) {
        self.keeper.begin(self.dice.name_game(self.keeper.game().head().game), start);
        self.play.begin(self.keeper);
        // The press says that the pieces stand right, whatever a few switches say.
        let _ = self.keeper.hear(Word::PiecesRight);
    }
}
