//! The lamps of the corner buttons. Whose turn it is shows by place, as that corner alone is bright, and by colour in
//! every corner's GO.

use rlyeh_log::HintLevel;
use rlyeh_protocol::{Light, Meaning, Scene, Site, Tint};
use rlyeh_rules::{Army, Turn};
use rlyeh_tracker::Obstacle;
use rlyeh_wiring::Button;

use crate::controls::uses_table_dice;
use crate::lobby::Lobby;
use crate::play::Mode;
use crate::snapshot::Snapshot;

/// GO, PICK, PAUSE and FLAG.
type Corner = [Light; 4];

fn when(on: bool, light: impl Into<Light>) -> Light {
    if on { light.into() } else { Light::OFF }
}

pub(super) fn paint(scene: &mut Scene, snapshot: &Snapshot) {
    let Snapshot { play, game, tracker, moment, .. } = *snapshot;
    let (off, press, dim) = (Light::OFF, Meaning::Press.into(), Meaning::DimLamp.into());
    let corners = match play.mode() {
        Mode::Lobby(lobby) => in_lobby(snapshot, &lobby),
        Mode::Loading { .. } => [[off, off, dim, off]; 4],
        Mode::Clearing => [[dim, off, off, off]; 4],
        Mode::Paused => Army::ALL.map(|army| {
            let chosen = |on| if on { Meaning::Chosen.into() } else { dim };
            [off, chosen(moment.signs.computers[army.index()]), press, chosen(uses_table_dice(game.options()))]
        }),
        Mode::Playing if tracker.is_closed() => Army::ALL.map(|army| {
            let ended = when(game.position().living().contains(army), Light::tinted(Meaning::Ended, army));
            [dim, ended, ended, ended]
        }),
        Mode::Playing => Army::ALL.map(|army| in_play(snapshot, army)),
    };
    for (army, corner) in Army::ALL.into_iter().zip(corners) {
        for (button, light) in Button::ALL.into_iter().zip(corner) {
            let light = match button {
                _ if play.refused() == Some((army, button)) => Meaning::Refused.into(),
                Button::Go | Button::Pick if moment.signs.pairing => Meaning::Pairing.into(),
                Button::Flag if play.resigned() == Some(army) => Light::tinted(Meaning::Press, army),
                _ => light,
            };
            scene.light(Site::of_button(army, button), light);
        }
    }
}

fn in_lobby(snapshot: &Snapshot, lobby: &Lobby) -> [Corner; 4] {
    let is_ready = lobby.ready(snapshot.closed, snapshot.tracker.distrusted()).is_some();
    let seats = snapshot.lobby_start(lobby).map(|start| start.living());
    Army::ALL.map(|army| {
        [
            when(is_ready, Meaning::Press),
            when(seats.is_some_and(|seats| seats.contains(army)), Light::tinted(Meaning::Lamp, army)),
            if seats.is_none() { Meaning::Press.into() } else { when(snapshot.game.has_begun(), Meaning::DimLamp) },
            when(lobby.has_rule(army), Meaning::Chosen),
        ]
    })
}

fn in_play(snapshot: &Snapshot, army: Army) -> Corner {
    let Snapshot { play, game, tracker, moment, .. } = *snapshot;
    let (position, outlook) = (tracker.position(), tracker.outlook());
    let lamp_of = |owner| {
        Light::tinted(if position.turn() == Turn::Army(army) { Meaning::Lamp } else { Meaning::DimLamp }, owner)
    };
    let go = match position.turn() {
        _ if outlook.takeback.is_some() || outlook.pointed.is_some() => Meaning::Press.into(),
        _ if !outlook.asked.is_empty() => Meaning::Doubt.into(),
        _ if tracker.is_mending() || matches!(outlook.slip, Some(Obstacle::Illegal(..) | Obstacle::Misplaced)) => {
            Meaning::TakeOff.into()
        }
        Turn::Army(mover) => lamp_of(mover),
        Turn::Cthulhu if game.waiting_roll().is_some() || moment.awaits_roll || uses_table_dice(game.options()) => {
            Light::tinted(Meaning::Lamp, Tint::CTHULHU)
        }
        Turn::Cthulhu => Light::tinted(Meaning::Press, Tint::CTHULHU),
        Turn::Over => Light::OFF,
    };
    if !position.living().contains(army) {
        return [go, Light::OFF, Light::OFF, Light::OFF];
    }
    let (own, offers) = (lamp_of(army), play.draw_offers());
    let may_promote = tracker.open_promotion().is_some_and(|(square, _)| position.commander(square) == Some(army));
    let pick = match game.options().hints[army.index()] {
        _ if may_promote || !outlook.asked.is_empty() => Meaning::Names.into(),
        HintLevel::Off => Light::OFF,
        HintLevel::Legal => own,
        HintLevel::Coach => Meaning::Attacked.into(),
    };
    let pause = if moment.signs.low_time[army.index()] { Meaning::LowTime.into() } else { own };
    let flag = match (offers.contains(army), offers.is_empty()) {
        (true, _) => Meaning::Lamp.into(),
        (false, false) => Meaning::Press.into(),
        (false, true) => own,
    };
    [go, pick, pause, flag]
}
