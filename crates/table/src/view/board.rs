//! What the board says of its pieces, its switches and itself.

use rlyeh_log::Coded;
use rlyeh_protocol::{Obstacle, Phase, Settings, Site, Sites, Status};
use rlyeh_rules::Army;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BoardStatus"))]
pub struct BoardView {
    pub phase: &'static str,
    pub closed: Vec<String>,
    pub put: Vec<String>,
    pub take_off: Vec<String>,
    pub mistake: bool,
    pub at_rest: bool,
    pub doubt: Vec<String>,
    pub takeback: Option<u32>,
    pub draw_offers: String,
    pub unsteady: Vec<String>,
    pub stuck: Vec<String>,
    pub flash_failed: bool,
    /// Wrong squares that play goes on past.
    pub standing: Vec<String>,
    pub dead: Vec<String>,
    pub stuck_in_play: Vec<String>,
    pub obstacle: Option<ObstacleView>,
    /// The army that can still take its resignation back at the board.
    pub resigned: Option<char>,
    pub settings: Option<SettingsView>,
}

/// What stands in the way of the dice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Obstacle"))]
pub struct ObstacleView {
    pub kind: &'static str,
    pub army: Option<char>,
    pub from: Option<String>,
    pub to: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BoardSettings"))]
pub struct SettingsView {
    pub brightness: u8,
    pub palette: &'static str,
    pub debounce_ms: u8,
    pub ignored: Vec<String>,
    pub bridged: Vec<String>,
}

fn names(sites: Sites) -> Vec<String> {
    sites.iter().map(|site| site.to_string()).collect()
}

impl From<Settings> for SettingsView {
    fn from(Settings { brightness, palette, debounce_millis, ignored, bridged }: Settings) -> Self {
        let (palette, ignored, bridged) = (palette.name(), names(ignored), names(bridged));
        Self { brightness, palette, debounce_ms: debounce_millis, ignored, bridged }
    }
}

impl From<Obstacle> for ObstacleView {
    fn from(obstacle: Obstacle) -> Self {
        let (kind, army, from, to) = match obstacle {
            Obstacle::Turn(Coded(army)) => ("turn", Some(army), None, None),
            Obstacle::Skipped(Coded(army)) => ("skipped", Some(army), None, None),
            Obstacle::Illegal(from, to) => ("illegal", None, Some(from), Some(to)),
            Obstacle::Misplaced => ("misplaced", None, None, None),
            Obstacle::WhichVictim(from) => ("which-victim", None, Some(from), None),
            Obstacle::WhereTo(from) => ("where-to", None, Some(from), None),
            Obstacle::WhichMove => ("which-move", None, None, None),
            Obstacle::Landing => ("landing", None, None, None),
            Obstacle::GameOver => ("game-over", None, None, None),
        };
        let name = |site: Site| site.to_string();
        Self { kind, army: army.map(Army::letter), from: from.map(name), to: to.map(name) }
    }
}

impl BoardView {
    pub(super) fn of(status: &Status, settings: Option<Settings>) -> Self {
        let offering = Army::ALL.into_iter().filter(|army| status.draw_offers[army.index()]);
        Self {
            phase: match status.phase {
                Phase::Lobby => "lobby",
                Phase::Loading => "loading",
                Phase::Mending => "mending",
                Phase::Playing => "playing",
                Phase::Paused => "paused",
                Phase::Closed => "closed",
                Phase::SelfTest => "self-test",
            },
            closed: names(status.closed),
            put: names(status.put),
            take_off: names(status.take_off),
            mistake: status.mistake,
            at_rest: status.at_rest,
            doubt: names(status.doubt),
            takeback: status.takeback,
            draw_offers: offering.map(Army::letter).collect(),
            unsteady: names(status.unsteady),
            stuck: names(status.stuck),
            flash_failed: status.flash_failed,
            standing: names(status.standing),
            dead: names(status.dead),
            stuck_in_play: names(status.stuck_in_play),
            obstacle: status.obstacle.map(ObstacleView::from),
            resigned: status.resigned.map(|Coded(army)| army.letter()),
            settings: settings.map(SettingsView::from),
        }
    }
}
