//! What each press of a corner button does. `docs/lights.md` has the same table for players.

use embedded_storage_async::nor_flash::NorFlash;
use rlyeh_log::{Coded, DiceMode, DiceWay, HintLevel, Options};
use rlyeh_protocol::{Ask, Settings};
use rlyeh_rules::{Action, Army, Kind, Position, Turn};
use rlyeh_tracker::{Obstacle, Word};
use rlyeh_wiring::Button;

use crate::buttons::Press;
use crate::dice::Dice;
use crate::keeper::Keeper;
use crate::link::Link;
use crate::lobby::Lobby;
use crate::play::{MOST_MENDED_AT_ONCE, Mode, Play};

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
        if let Err(Refused(obstacle)) = self.act(army, press) {
            self.play.refuse(army, press.button(), obstacle, self.now);
        }
    }

    fn act(&mut self, army: Army, press: Press) -> Result<(), Refused> {
        use {Button::*, Press::*};
        match (self.play.mode(), press) {
            (_, WithPick(Pause)) => self.play.set_self_test(true, self.keeper, self.now),
            (_, WithPick(Go)) => granted(self.link.signs().pairing && self.link.ask(Ask::Pair))?,
            (_, Short(Go)) if self.play.self_test().is_some() => self.play.set_self_test(false, self.keeper, self.now),
            (Mode::Loading { .. }, _) | (_, WithPick(_)) => granted(false)?,
            _ if self.play.self_test().is_some() => granted(false)?,

            (Mode::Lobby(lobby), _) => self.in_lobby(lobby, army, press)?,
            (_, Long(Pause)) => self.play.adjourn(self.keeper),
            (_, Short(Flag) | Long(Flag)) if self.play.resigned() == Some(army) => {
                granted(self.keeper.rewrite(self.keeper.game().actions().len() - 1, &[]).is_ok())?;
            }
            (_, Short(Go) | Long(Go)) if let Some(start) = self.fresh_start() => self.start_game(&start),

            (Mode::Clearing, Short(Go) | Long(Go)) => self.play.enter(Mode::Playing, self.keeper),
            (Mode::Clearing, _) => granted(false)?,
            (Mode::Paused, _) => self.in_pause(army, press)?,

            (Mode::Playing, Short(Go)) if self.keeper.tracker().is_closed() => self.play.adjourn(self.keeper),
            (Mode::Playing, _) if self.keeper.tracker().is_closed() => granted(false)?,
            (Mode::Playing, Short(Go)) => self.go(Word::RoundOver)?,
            (Mode::Playing, Long(Go)) => self.go(Word::PiecesRight)?,
            (Mode::Playing, Short(Pick)) => self.pick(army)?,
            (Mode::Playing, Long(Pick)) => self.next_hint_level(army)?,
            (Mode::Playing, Short(Pause)) => self.play.set_paused(true, self.keeper),
            (Mode::Playing, Short(Flag)) => self.offer_draw(army)?,
            (Mode::Playing, Long(Flag)) => {
                granted(self.keeper.declare(Action::Resign(army)).is_ok())?;
                self.play.note_resignation(army, self.now);
            }
        }
        Ok(())
    }

    fn in_lobby(&mut self, mut lobby: Lobby, army: Army, press: Press) -> Result<(), Refused> {
        use {Button::*, Press::*};
        let (closed, distrusted) = (self.keeper.closed(), self.keeper.tracker().distrusted());
        let game = self.keeper.game();
        let can_resume = game.has_begun() && !game.position().is_over();
        match press {
            Short(Go) | Long(Go) => {
                self.start_game(&lobby.ready(closed, distrusted).ok_or(Refused(Some(Obstacle::Misplaced)))?)
            }
            Short(Pause) if can_resume => self.play.begin(self.keeper),
            Short(Pause) | Long(Pause) => {
                granted(game.has_begun() && self.keeper.resume_older())?;
                self.play.begin(self.keeper);
            }
            Short(Pick) => {
                lobby.pick_seats(lobby.start(closed, distrusted).living());
                self.play.enter(Mode::Lobby(lobby), self.keeper);
            }
            Short(Flag) => {
                lobby.change_rule(army);
                self.play.enter(Mode::Lobby(lobby), self.keeper);
            }
            _ => granted(false)?,
        }
        Ok(())
    }

    /// A pause is also where the table's choices are changed.
    fn in_pause(&mut self, army: Army, press: Press) -> Result<(), Refused> {
        use {Button::*, Press::*};
        let (settings, options) = (self.keeper.settings(), self.keeper.game().options());
        match press {
            Short(Go | Pause) => self.play.set_paused(false, self.keeper),
            Short(Pick) => {
                let brighter = BRIGHTNESS_STEPS.into_iter().find(|&step| step > settings.brightness);
                self.keeper.set_settings(Settings { brightness: brighter.unwrap_or(BRIGHTNESS_STEPS[0]), ..settings });
            }
            Long(Pick) => {
                granted(self.keeper.game().position().living().contains(army) && self.link.ask(Ask::Seat(Coded(army))))?
            }
            Short(Flag) => {
                let dice = if uses_table_dice(options) { DiceMode::Press } else { DiceMode::Table };
                granted(self.keeper.set_options(Options { dice, ..options }).is_ok())?;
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
        self.keeper.roll(self.dice.roll(), DiceWay::Electronic).is_ok()
    }

    fn pick(&mut self, army: Army) -> Result<(), Refused> {
        let tracker = self.keeper.tracker();
        match tracker.open_promotion() {
            Some((square, kind))
                if tracker.position().commander(square) == Some(army) && tracker.outlook().asked.is_empty() =>
            {
                let place = Kind::PROMOTIONS.iter().position(|&choice| choice == kind).unwrap_or(0);
                granted(self.keeper.promote(Kind::PROMOTIONS[(place + 1) % Kind::PROMOTIONS.len()]))
            }
            _ if self.keeper.point() => Ok(()),
            _ => granted(
                self.keeper.game().position().turn() == Turn::Army(army) && self.link.ask(Ask::Suggestion(Coded(army))),
            ),
        }
    }

    fn next_hint_level(&mut self, army: Army) -> Result<(), Refused> {
        let mut options = self.keeper.game().options();
        options.hints[army.index()] = match options.hints[army.index()] {
            HintLevel::Off => HintLevel::Legal,
            HintLevel::Legal => HintLevel::Coach,
            HintLevel::Coach => HintLevel::Off,
        };
        granted(self.keeper.set_options(options).is_ok())
    }

    /// A computer answers for itself.
    fn offer_draw(&mut self, army: Army) -> Result<(), Refused> {
        self.keeper.flush();
        self.play.follow_draw_offers(self.keeper.game());
        let stands = !self.play.draw_offers().contains(army);
        granted(!self.link.signs().computers[army.index()] && self.play.offer_draw(army, stands, self.keeper))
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
