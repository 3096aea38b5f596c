//! Decides what every light shows, as a pure function of a snapshot. The board's one demand pulses, over whatever
//! else there is to know.

mod chores;
mod cues;
mod hints;
mod lamps;
mod position;

use rlyeh_log::{Coded, HintLevel};
use rlyeh_protocol::{Demand, Light, Meaning, Proposal, Reason, Scene, Tint};
use rlyeh_rules::{Action, Army, HouseRules, Piece, Position, Square};
use rlyeh_tracker::Obstacle;

use crate::controls::BRIGHTNESS_STEPS;
use crate::play::Mode;
use crate::snapshot::Snapshot;
use crate::wish::Wish;

pub(crate) use hints::plain_move;

pub(crate) fn paint(snapshot: &Snapshot) -> Scene {
    let mut scene = Scene::default();
    if let Some(test) = snapshot.play.self_test() {
        scene.light_all(snapshot.stable.iter(), Meaning::Move);
        scene.light_all(test.unsteady().iter(), Meaning::TakeOff);
        scene.light_all(snapshot.moment.walker.map(|(site, _)| site), Meaning::Lamp);
        return scene;
    }
    paint_flash_warning(&mut scene, snapshot);
    let wish = Wish::of(snapshot);
    match (snapshot.play.mode(), wish.demand) {
        (_, Demand::Confirm(_, Proposal::Rules(Coded(rules)))) => paint_round_limit(&mut scene, rules),
        (_, Demand::Confirm(_, Proposal::Brightness(brightness))) => paint_brightness(&mut scene, brightness),
        (Mode::Lobby(lobby), _) => paint_round_limit(&mut scene, lobby.rules()),
        (Mode::Paused { .. }, _) => paint_brightness(&mut scene, snapshot.settings.brightness),
        (Mode::Loading { .. } | Mode::Clearing, _) | (_, Demand::SetUpStart | Demand::Begin) => {}
        (Mode::Playing, _) if snapshot.tracker.is_closed() => {
            position::paint_ending(&mut scene, snapshot.game.position(), &snapshot.closed)
        }
        (Mode::Playing, _) => paint_play(&mut scene, snapshot, wish.demand),
    }
    chores::paint_wrong(&mut scene, &wish);
    paint_demand(&mut scene, snapshot, &wish);
    lamps::paint(&mut scene, snapshot, wish.demand);
    scene
}

/// A position that the tracker has yet to reach, by the action and from the square in `last`.
pub(crate) fn paint_foreseen(snapshot: &Snapshot, position: &Position, last: (Action, Square)) -> Scene {
    let mut scene = Scene::default();
    paint_flash_warning(&mut scene, snapshot);
    position::paint_standing(&mut scene, position, Some(last), snapshot.game.options().hints);
    lamps::paint(&mut scene, snapshot, Demand::Wait);
    scene
}

fn paint_flash_warning(scene: &mut Scene, snapshot: &Snapshot) {
    if snapshot.moment.is_nearly_full {
        scene.light_all(Square::all().filter(|square| square.is_pillar()), Meaning::NearlyFull);
    }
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

fn paint_round_limit(scene: &mut Scene, rules: HouseRules) {
    paint_count(scene, rules.round_limit().unwrap_or(0).div_ceil(10) as usize);
}

fn paint_brightness(scene: &mut Scene, brightness: u8) {
    paint_count(scene, BRIGHTNESS_STEPS.iter().filter(|&&step| step <= brightness).count());
}

/// While something is to be mended, nothing else draws the eye.
fn is_remedy(demand: Demand) -> bool {
    match demand {
        Demand::Put { reason, .. } => reason != Reason::Chore,
        Demand::Land(_, stray) | Demand::CarryOut(_, _, stray) => stray.is_some(),
        Demand::Replace(..) | Demand::Misplaced | Demand::CatchUp(_) | Demand::PutBack(..) => true,
        _ => false,
    }
}

/// What there is to know in a game, beneath the demand.
fn paint_play(scene: &mut Scene, snapshot: &Snapshot, demand: Demand) {
    let Snapshot { play, game, tracker, news, moment, .. } = *snapshot;
    let (outlook, hints) = (tracker.outlook(), game.options().hints);
    if is_remedy(demand) || matches!(demand, Demand::TakeOff { .. }) && tracker.is_mending() {
        return scene.light_all(outlook.standing, Meaning::Standing);
    }
    let hand = tracker.hand().filter(|_| matches!(outlook.question, None | Some(Obstacle::WhichVictim(_))));
    let position = hand.map_or(tracker.position(), |hand| hand.position);
    position::paint_standing(scene, position, outlook.last_action, hints);
    scene.light_all(outlook.standing, Meaning::Standing);
    if position.is_over() {
        position::paint_ending(scene, position, &snapshot.closed);
    }
    if let Some((square, kind)) = tracker.open_promotion().filter(|_| hand.is_none())
        && let Some(army) = position.commander(square)
    {
        let kind = if let Demand::Confirm(_, Proposal::Promote(Coded(proposed))) = demand { proposed } else { kind };
        scene.light_all(chores::home_square(Piece::Soldier(army, kind)), Meaning::Names);
    }
    if moment.news_is_fresh {
        cues::paint_news(scene, position, news);
    }
    scene.light_all(outlook.lifted, Meaning::Lifted);
    if matches!(demand, Demand::SetDown(..) | Demand::Move(_) | Demand::WhichVictim(_)) {
        let suggestion = play.advice(position).filter(|advice| !advice.required).map(|advice| advice.action);
        paint_hand(scene, position, hand.map(|hand| hand.from), suggestion, hints);
    }
}

fn paint_demand(scene: &mut Scene, snapshot: &Snapshot, wish: &Wish) {
    let Snapshot { game, tracker, moment, .. } = *snapshot;
    let (outlook, position) = (tracker.outlook(), tracker.position());
    match wish.demand {
        Demand::SetUpStart => scene.light_all(wish.squares, Light::tinted(Meaning::Put, Tint::GO)),
        Demand::Clear | Demand::TakeOff { .. } => scene.light_all(wish.squares, Meaning::TakeOff),
        Demand::Put { piece: Coded(piece), reason, .. } => chores::paint_put(scene, wish, piece, reason),
        Demand::Replace(..) => scene.light_all(wish.squares, Meaning::Replace),
        Demand::Misplaced => scene.light_all(outlook.standing | outlook.lifted, Meaning::Refused),
        Demand::CatchUp(Coded(army)) => scene.light_all(position.king(army), Meaning::Awaited),
        Demand::PutBack(_, Coded(square)) => hints::paint_out_of_turn(scene, position, square, game.options().hints),
        Demand::CarryOut(_, Coded(action), _) => hints::paint_advice(scene, position, action),
        Demand::Land(Coded(square), _) => cues::paint_landing(scene, game.position(), square, moment.dice),
        Demand::Roll => cues::paint_throws(scene, position, moment.signs.throws),
        Demand::WhichVictim(_) | Demand::WhereTo(_) | Demand::WhichMove | Demand::Accept(_) => {
            if let Some(Obstacle::WhichVictim(from)) = outlook.question {
                scene.light(from, Meaning::Lifted);
            }
            scene.light_all(wish.squares, Meaning::Doubt);
            scene.light_all(snapshot.pointed(), Meaning::Chosen);
        }
        Demand::Confirm(Coded(army), Proposal::Resign) => scene.light_all(position.king(army), Meaning::Doomed),
        Demand::Confirm(_, Proposal::Draw(_)) => {
            scene.light_all(Army::ALL.into_iter().filter_map(|army| position.king(army)), Meaning::Names)
        }
        _ => {}
    }
}
