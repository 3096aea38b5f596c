//! The lamps of the corner buttons. In a game, only the corner of the army to move is lit, and a button that wants a
//! press pulses.

use rlyeh_log::{Coded, HintLevel};
use rlyeh_protocol::{Demand, Light, Meaning, Proposal, Scene, Site, Tint};
use rlyeh_rules::{Army, Turn};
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

/// The button that meets a demand, in any corner.
fn wanted(snapshot: &Snapshot, demand: Demand) -> Option<(Button, Light)> {
    match demand {
        Demand::Confirm(..) | Demand::Begin | Demand::Paused | Demand::ConfirmTakeback | Demand::Accept(_) => {
            Some((Button::Go, Meaning::Press.into()))
        }
        Demand::Resume => Some((Button::Pause, Meaning::Press.into())),
        Demand::Roll if !snapshot.moment.awaits_roll && !uses_table_dice(snapshot.game.options()) => {
            Some((Button::Go, Light::tinted(Meaning::Press, Tint::CTHULHU)))
        }
        _ => None,
    }
}

pub(super) fn paint(scene: &mut Scene, snapshot: &Snapshot, demand: Demand) {
    let Snapshot { play, game, tracker, moment, .. } = *snapshot;
    let (off, usable, wanted) = (Light::OFF, Meaning::DimLamp.into(), wanted(snapshot, demand));
    let corners = match (play.mode(), demand) {
        (Mode::Lobby(lobby), Demand::Confirm(_, Proposal::Rules(Coded(rules)))) => {
            in_lobby(snapshot, &lobby.with_rules(rules))
        }
        (Mode::Lobby(lobby), _) => in_lobby(snapshot, &lobby),
        (Mode::Loading { .. }, _) => [[off, off, usable, off]; 4],
        (Mode::Clearing, _) => [[usable, off, off, off]; 4],
        (Mode::Paused { .. }, _) => Army::ALL.map(|army| {
            let chosen = |on| if on { Meaning::Chosen.into() } else { usable };
            [off, chosen(moment.signs.computers[army.index()]), usable, chosen(uses_table_dice(game.options()))]
        }),
        (Mode::Playing, _) if tracker.is_closed() => Army::ALL.map(|army| {
            let ended = when(game.position().living().contains(army), Light::tinted(Meaning::Ended, army));
            [usable, ended, ended, ended]
        }),
        (Mode::Playing, _) => Army::ALL.map(|army| in_play(snapshot, army)),
    };
    for (army, corner) in Army::ALL.into_iter().zip(corners) {
        for (button, light) in Button::ALL.into_iter().zip(corner) {
            let light = match wanted {
                _ if moment.ripe[army.index()][button as usize] => Meaning::Chosen.into(),
                _ if play.refused() == Some((army, button)) => Meaning::Refused.into(),
                _ if moment.signs.pairing && matches!(button, Button::Go | Button::Pick) => Meaning::Pairing.into(),
                Some((wanted, light)) if wanted == button => light,
                _ => light,
            };
            scene.light(Site::of_button(army, button), light);
        }
    }
}

fn in_lobby(snapshot: &Snapshot, lobby: &Lobby) -> [Corner; 4] {
    let seats = snapshot.lobby_start(lobby).map(|start| start.living());
    Army::ALL.map(|army| {
        [
            Light::OFF,
            when(seats.is_some_and(|seats| seats.contains(army)), Light::tinted(Meaning::Lamp, army)),
            when(snapshot.game.has_begun(), Meaning::DimLamp),
            when(lobby.has_rule(army), Meaning::Chosen),
        ]
    })
}

fn in_play(snapshot: &Snapshot, army: Army) -> Corner {
    let Snapshot { play, game, tracker, moment, .. } = *snapshot;
    let position = tracker.position();
    let own = when(position.turn() == Turn::Army(army), Light::tinted(Meaning::Lamp, army));
    let go = if position.turn() == Turn::Cthulhu { Light::tinted(Meaning::Lamp, Tint::CTHULHU) } else { own };
    let may_promote = tracker.open_promotion().is_some_and(|(square, _)| position.commander(square) == Some(army));
    let pick = match game.options().hints[army.index()] {
        _ if may_promote || !tracker.outlook().asked.is_empty() => Meaning::DimLamp.into(),
        HintLevel::Off => Light::OFF,
        HintLevel::Legal => own,
        HintLevel::Coach => when(own != Light::OFF, Meaning::Attacked),
    };
    let pause = if moment.signs.low_time[army.index()] { Meaning::LowTime.into() } else { own };
    let flag = match () {
        () if play.draw_offers().contains(army) => Meaning::Chosen.into(),
        () if play.proposals().declared() == Some(army) => Meaning::DimLamp.into(),
        () => own,
    };
    [go, pick, pause, flag]
}
