//! What the board does when the host asks to change the game.

use embedded_storage_async::nor_flash::NorFlash;
use heapless::Vec;
use rlyeh_log::{Coded, DiceWay, EntryError, Head};
use rlyeh_protocol::{Op, Refusal};
use rlyeh_rules::{Action, Roll, Turn};
use rlyeh_tracker::Word;

use crate::keeper::Keeper;
use crate::play::{Mode, Play};

fn illegal(_: EntryError) -> Refusal {
    Refusal::Illegal
}

/// Grants a request, unless the host had not `seen` the game as it now is.
pub(crate) fn perform<F: NorFlash>(
    op: &Op,
    seen: Option<Head>,
    play: &mut Play,
    keeper: &mut Keeper<F>,
    now: u32,
) -> Result<(), Refusal> {
    if !matches!(op, Op::SelfTest(_) | Op::Settings(_) | Op::BadSwitches(_)) {
        if !keeper.game().has_begun() || matches!(play.mode(), Mode::Loading { .. }) {
            return Err(Refusal::NoGame);
        }
        // A move that has only its settling time to wait came first. A promotion's choice is part of that move.
        if seen.is_some() || !matches!(op, Op::Promote(_)) {
            keeper.flush();
        }
        if seen.is_some_and(|seen| seen != keeper.game().head()) {
            return Err(Refusal::Stale);
        }
        play.forget_refusal();
    }
    match *op {
        Op::Roll { roll: Coded(roll), way } => take_roll(roll, way, play, keeper)?,
        Op::Declare(Coded(Action::Move { .. } | Action::Landing(_))) => return Err(Refusal::Illegal),
        Op::Declare(Coded(action)) => keeper.declare(action).map_err(illegal)?,
        Op::Rewrite { keep, ref add } => {
            let add: Vec<Action, 8> = add.iter().map(|coded| coded.0).collect();
            // A computer's move that is taken back must not be lit again at once.
            play.advise(None, keeper);
            keeper.rewrite(keep as usize, &add).map_err(illegal)?;
        }
        Op::Promote(Coded(kind)) => keeper.promote(kind).then_some(()).ok_or(Refusal::NoPromotion)?,
        Op::Options(options) => {
            // Options are sent when a computer leaves its seat too, and its move must then bind nobody.
            play.advise(None, keeper);
            keeper.set_options(options).map_err(illegal)?;
        }
        Op::Victim(Coded(square)) => keeper.answer(square).then_some(()).ok_or(Refusal::NoDoubt)?,
        Op::Offer(Coded(army), stands) => {
            play.offer_draw(army, stands, keeper).then_some(()).ok_or(Refusal::Illegal)?
        }
        Op::CorrectDice { round, roll: Coded(roll) } => keeper.correct_dice(round, roll).map_err(illegal)?,
        Op::Adjourn => play.adjourn(keeper),
        Op::Pause(paused) => play.set_paused(paused, keeper),
        Op::SelfTest(on) => play.set_self_test(on, keeper, now),
        Op::Settings(settings) if settings.is_valid() => keeper.set_settings(settings),
        Op::Settings(_) => return Err(Refusal::Illegal),
        Op::BadSwitches(switches) => keeper.set_bad_switches(switches),
    }
    Ok(())
}

fn take_roll<F: NorFlash>(roll: Roll, way: DiceWay, play: &Play, keeper: &mut Keeper<F>) -> Result<(), Refusal> {
    if play.is_playing() && !keeper.tracker().is_mending() {
        // Whoever throws has let go of the last piece, so one that seems to be in the hand has captured unseen.
        let _ = keeper.hear(Word::DiceThrown);
    }
    match keeper.game().waiting_roll() {
        _ if keeper.game().position().turn() != Turn::Cthulhu => Err(Refusal::NotCthulhusTurn),
        // These dice are not for the round that the record has got to.
        _ if keeper.tracker().is_a_round_ahead()
            && keeper.game().waiting_roll().is_none_or(|(known, _)| known != roll) =>
        {
            Err(Refusal::NotCthulhusTurn)
        }
        Some((known, _)) if known == roll => Ok(()),
        Some((_, known_way)) if known_way.is_electronic() => Err(Refusal::AlreadyRolled),
        _ => keeper.take_hosts_roll(roll, way).map_err(illegal),
    }
}
