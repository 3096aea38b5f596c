//! How the board stands, as the host is told.

use rlyeh_log::Coded;
use rlyeh_protocol::{self as wire, Phase, Site, Sites, Status};
use rlyeh_rules::{Action, Army, SquareSet};
use rlyeh_tracker::{Obstacle, Outlook};

use crate::link::State;
use crate::play::Mode;
use crate::snapshot::Snapshot;
use crate::wish::Wish;

fn phase(snapshot: &Snapshot) -> Phase {
    match snapshot.play.mode() {
        _ if snapshot.play.self_test().is_some() => Phase::SelfTest,
        Mode::Lobby(_) => Phase::Lobby,
        Mode::Loading { .. } => Phase::Loading,
        Mode::Paused { .. } => Phase::Paused,
        Mode::Playing if snapshot.tracker.is_closed() => Phase::Closed,
        Mode::Playing if !snapshot.tracker.is_mending() => Phase::Playing,
        Mode::Playing | Mode::Clearing => Phase::Mending,
    }
}

fn on_the_wire(obstacle: Obstacle) -> wire::Obstacle {
    match obstacle {
        Obstacle::Turn(army) => wire::Obstacle::Turn(Coded(army)),
        Obstacle::Skipped(army) => wire::Obstacle::Skipped(Coded(army)),
        Obstacle::Illegal(from, to) => wire::Obstacle::Illegal(from.into(), to.into()),
        Obstacle::Misplaced => wire::Obstacle::Misplaced,
        Obstacle::WhichVictim(from) => wire::Obstacle::WhichVictim(from.into()),
        Obstacle::WhereTo(from) => wire::Obstacle::WhereTo(from.into()),
        Obstacle::WhichMove => wire::Obstacle::WhichMove,
        Obstacle::Landing => wire::Obstacle::Landing,
        Obstacle::GameOver => wire::Obstacle::GameOver,
    }
}

pub(crate) fn state_of(snapshot: &Snapshot) -> State {
    let Snapshot { play, game, tracker, closed, .. } = *snapshot;
    let (phase, faults, idle) = (phase(snapshot), tracker.faults(), Outlook::default());
    let outlook = if play.is_playing() { tracker.outlook() } else { &idle };
    let wanted = match play.mode() {
        Mode::Lobby(lobby) if phase == Phase::Lobby => snapshot.lobby_start(&lobby).map(|start| start.occupied()),
        Mode::Clearing if phase == Phase::Mending => Some(game.position().occupied()),
        _ => None,
    };
    let (put, take_off): (SquareSet, SquareSet) =
        wanted.map_or((outlook.put, outlook.take_off), |wanted| (wanted - closed, closed - wanted));
    let in_hand = tracker.hand().map(|hand| (hand.position, hand.from));
    let lifted = in_hand.or(outlook.lifted.first().map(|square| (tracker.position(), square)));
    let status = Status {
        demand: Wish::of(snapshot).demand,
        lifted: lifted.and_then(|(position, square)| Some((Coded(position.piece_at(square)?), Coded(square)))),
        replace: outlook.replace.into(),
        head: game.has_begun().then(|| game.head()),
        phase,
        closed: *snapshot.stable,
        put: put.into(),
        take_off: take_off.into(),
        mistake: matches!(outlook.slip, Some(Obstacle::Illegal(..) | Obstacle::Misplaced)),
        at_rest: phase == Phase::Playing && outlook.at_rest && tracker.is_still(),
        doubt: outlook.asked.into(),
        takeback: outlook.takeback.map(|keep| keep as u32),
        draw_offers: Army::ALL.map(|army| play.draw_offers().contains(army)),
        unsteady: play.self_test().map_or(faults.unsteady.into(), |test| test.unsteady()),
        stuck: play.self_test().map_or(Sites::EMPTY, |test| test.stuck()),
        flash_failed: snapshot.flash_failed,
        standing: outlook.standing.into(),
        dead: faults.dead.into(),
        stuck_in_play: faults.stuck.into(),
        unsure: outlook.unsure,
        obstacle: outlook.question.or(play.obstacle()).or(outlook.slip).map(on_the_wire),
        pointed: snapshot.pointed().map(Site::from),
        resigned: play
            .proposals()
            .declared()
            .filter(|&army| game.actions().last() == Some(&Action::Resign(army)))
            .map(Coded),
    };
    State { status, settings: snapshot.settings }
}
