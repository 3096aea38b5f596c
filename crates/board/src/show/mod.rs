//! Decides what every light shows, as a pure function of a snapshot. Each part paints over those before it, so the
//! most urgent comes last.

mod chores;
mod cues;
mod hints;
mod lamps;
mod position;

use rlyeh_log::HintLevel;
use rlyeh_protocol::{Meaning, Scene};
use rlyeh_rules::{Action, Position, Square};
use rlyeh_tracker::Obstacle;

use crate::controls::BRIGHTNESS_STEPS;
use crate::play::Mode;
use crate::snapshot::Snapshot;

pub(crate) use hints::plain_move;

pub(crate) fn paint(snapshot: &Snapshot) -> Scene {
    let Snapshot { play, game, tracker, closed, .. } = *snapshot;
    let mut scene = Scene::default();
    if let Some(test) = play.self_test() {
        scene.light_all(snapshot.stable.iter(), Meaning::Move);
        scene.light_all(test.unsteady().iter(), Meaning::TakeOff);
        scene.light_all(snapshot.moment.walker.map(|(site, _)| site), Meaning::Lamp);
        return scene;
    }
    match play.mode() {
        Mode::Lobby(lobby) => {
            paint_count(&mut scene, lobby.rules().round_limit().unwrap_or(0).div_ceil(10) as usize);
            if let Some(start) = snapshot.lobby_start(&lobby) {
                chores::paint_set_up(&mut scene, &start, (start.occupied() ^ closed) - tracker.distrusted());
            }
        }
        Mode::Clearing => scene.light_all(closed - tracker.distrusted(), Meaning::TakeOff),
        Mode::Loading { .. } => {}
        Mode::Paused => paint_count(
            &mut scene,
            BRIGHTNESS_STEPS.iter().filter(|&&step| step <= snapshot.settings.brightness).count(),
        ),
        Mode::Playing if tracker.is_closed() => position::paint_ending(&mut scene, game.position(), &closed),
        Mode::Playing if tracker.is_mending() && tracker.hand().is_none() => {
            let outlook = tracker.outlook();
            scene.light_all(outlook.standing, Meaning::Standing);
            chores::paint_replacements(&mut scene, game.position(), outlook.replace);
            chores::paint_set_up(&mut scene, tracker.position(), outlook.put | outlook.take_off);
        }
        Mode::Playing => paint_play(&mut scene, snapshot),
    }
    lamps::paint(&mut scene, snapshot);
    scene
}

/// A position that the tracker has yet to reach, by the action and from the square in `last`.
pub(crate) fn paint_foreseen(snapshot: &Snapshot, position: &Position, last: (Action, Square)) -> Scene {
    let mut scene = Scene::default();
    position::paint_standing(&mut scene, position, Some(last), snapshot.game.options().hints);
    lamps::paint(&mut scene, snapshot);
    scene
}

/// The squares of the piece in hand, and over them any advice.
pub(crate) fn paint_hand(
    scene: &mut Scene,
    position: &Position,
    lifted: Option<Square>,
    advice: Option<Action>,
    hints: [HintLevel; 4],
) {
    if let Some(from) = lifted {
        hints::paint_lifted(scene, position, from, hints);
    }
    if let Some(action) = advice {
        hints::paint_advice(scene, position, action);
    }
}

/// Shows a small number as a row of squares, on the rank before the centre.
fn paint_count(scene: &mut Scene, count: usize) {
    scene.light_all((5..Square::SIDE).take(count).filter_map(|file| Square::new(file, 6)), Meaning::Chosen);
}

fn paint_play(scene: &mut Scene, snapshot: &Snapshot) {
    let Snapshot { play, game, tracker, news, moment, .. } = *snapshot;
    let (outlook, hints) = (tracker.outlook(), game.options().hints);
    let hand = tracker.hand().filter(|_| matches!(outlook.question, None | Some(Obstacle::WhichVictim(_))));
    let position = hand.map_or(tracker.position(), |hand| hand.position);

    position::paint_standing(scene, position, outlook.last_action, hints);
    scene.light_all(outlook.standing, Meaning::Standing);
    if position.is_over() {
        position::paint_ending(scene, position, &snapshot.closed);
    }
    if let Some((square, kind)) = tracker.open_promotion().filter(|_| hand.is_none()) {
        position::paint_promotion(scene, position, square, kind);
    }
    if moment.news_is_fresh {
        cues::paint_news(scene, position, news);
    }
    chores::paint_replacements(scene, position, outlook.replace);
    hints::paint_in_air(scene, position, outlook.lifted, hand.map(|hand| hand.from));

    let landing = game.waiting_roll().filter(|_| position == game.position()).map(|(roll, _)| roll.square());
    let advice = play.advice(position);
    let hinted = hand.filter(|_| landing.is_none() && !advice.is_some_and(|advice| advice.required));
    paint_hand(scene, position, hinted.map(|hand| hand.from), advice.map(|advice| advice.action), hints);
    if let Some(square) = landing {
        cues::paint_landing(scene, position, square, moment.dice);
    } else if hand.is_none() {
        cues::paint_throws(scene, position, moment.signs.throws);
    }
    chores::paint_wrong(scene, position, outlook.put, outlook.take_off);

    match (outlook.slip, play.obstacle().filter(|_| play.refused().is_some())) {
        (Some(Obstacle::Skipped(army)), _) | (_, Some(Obstacle::Turn(army))) => {
            scene.light_all(position.king(army), Meaning::Awaited)
        }
        (None, Some(Obstacle::Misplaced)) => scene.light_all(outlook.standing | outlook.lifted, Meaning::Refused),
        _ => {}
    }
    if let Some(Obstacle::WhichVictim(from)) = outlook.question {
        scene.light(from, Meaning::Lifted);
    }
    scene.light_all(outlook.asked, Meaning::Doubt);
    scene.light_all(outlook.pointed, Meaning::Chosen);
}
