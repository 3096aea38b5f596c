//! What changes from moment to moment: the link, the lights, the clocks and the dice.

use std::collections::BTreeMap;

use rlyeh_game::{Way, readable};
use rlyeh_protocol::{Hello, LinkState, Phase, Scene, Status};
use rlyeh_rules::{Action, Army};
use serde::Serialize;

use super::board::BoardView;
use super::demand::{Aside, DemandView};
use super::guest::GuestView;
use super::light::LightView;
use super::version::VERSION;
use crate::board_link::BoardLink;
use crate::computers::{Advice, Computers, level_to_move};
use crate::dice::Dice;
use crate::guests::Presence;
use crate::moment::Moment;

/// The table's part of the live view.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TableView {
    pub version: u32,
    pub link: LinkView,
    pub board: Option<BoardView>,
    /// What the board wants now, if it has this game.
    pub demand: Option<DemandView>,
    pub lights: BTreeMap<String, LightView>,
    pub roll: Option<RollView>,
    /// A first throw that waits for its second.
    pub throws: Vec<[u8; 2]>,
    pub camera_unsure: bool,
    /// Rounded up to whole seconds, so that a running clock is pushed once a second.
    pub clocks: [Option<u32>; 4],
    pub running: Option<char>,
    /// The clocks or the computers wait until somebody lifts a piece or says to play on.
    pub held: bool,
    /// A computer that has declined a draw, until the next action.
    pub declined: Option<char>,
    pub advice: Option<AdviceView>,
    pub thinking: bool,
    pub promotion: Option<String>,
    /// By army, and null for a seat that is not a guest's.
    pub guests: [Option<GuestView>; 4],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Link"))]
pub struct LinkView {
    pub state: &'static str,
    pub message: String,
    pub port: Option<String>,
    pub in_step: bool,
    pub damaged_frames: u32,
    /// The board's earlier games are being compared with the library's.
    pub fetching: bool,
    /// How many games that were played elsewhere have come from the board, since the host started.
    pub fetched: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Roll"))]
pub struct RollView {
    pub dice: [u8; 4],
    pub square: String,
    pub way: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Advice"))]
pub struct AdviceView {
    pub action: String,
    pub text: String,
    pub computer: bool,
}

/// The link's state and what to do, when the board's firmware is of another version.
pub fn other_version(port: &str, hello: Hello) -> (&'static str, String) {
    let (theirs, ours) = (hello.release_name(), Hello::OURS.release_name());
    let (state, age, mend) = match hello.version < Hello::OURS.version {
        true => ("too-old", "older", "Update the board's firmware on the page's Board tab"),
        false => ("too-new", "newer", "Update rlyeh on this computer, or the board's firmware on the page's Board tab"),
    };
    let kept = "The board keeps its games and settings";
    (state, format!("the firmware on {port}, {theirs}, is {age} than this rlyeh, {ours}. {mend}. {kept}"))
}

impl LinkView {
    pub(crate) fn of(board: &BoardLink, moment: Moment, fetched: u32) -> Self {
        let (port, link) = (board.port(), board.link());
        let (state, message) = match (port, link.state()) {
            (None, _) => ("searching", "no board is connected; looking for one".to_owned()),
            (Some(port), LinkState::Greeting) => {
                ("greeting", format!("{port} is open; waiting for the board to answer"))
            }
            (Some(port), LinkState::Connected(hello)) => {
                ("connected", format!("connected on {port} to firmware {}", hello.release_name()))
            }
            (Some(port), LinkState::OtherVersion(hello)) => other_version(port, hello),
        };
        let (port, in_step) = (port.map(String::from), moment.in_step.is_some());
        Self {
            state,
            message,
            port,
            in_step,
            damaged_frames: link.damaged_frames(),
            fetching: link.is_fetching(),
            fetched,
        }
    }
}

pub(crate) struct ClocksView {
    pub left: [Option<u32>; 4],
    pub running: Option<Army>,
    pub are_held: bool,
}

impl TableView {
    pub(crate) fn of(
        moment: Moment,
        link: LinkView,
        dice: &Dice,
        clocks: ClocksView,
        computers: &Computers,
        scene: &Scene,
        presence: &Presence,
    ) -> Self {
        let (ledger, palette) = (moment.ledger, moment.settings.unwrap_or_default().palette);
        let is_playing = moment.in_step.is_some_and(|status| status.phase == Phase::Playing);
        let advice = computers.advice().map(|advice| {
            let (Advice::Suggested(action) | Advice::Required(action)) = advice;
            let computer = matches!(advice, Advice::Required(_)) && ledger.chosen().is_none();
            AdviceView { action: action.to_string(), text: readable(ledger.position(), action), computer }
        });
        let guests = Army::ALL.map(|army| GuestView::of(army, ledger, presence));
        let aside = Aside {
            are_away: guests.each_ref().map(|guest| guest.as_ref().is_some_and(|guest| !guest.connected)),
            is_held: clocks.are_held,
            is_thinking: level_to_move(ledger).is_some() && advice.is_none(),
            suggestion: if let Some(Advice::Suggested(action)) = computers.advice() { Some(action) } else { None },
            declined: computers.declined(ledger),
            has_first_throw: dice.first_throw().is_some(),
            camera_is_unsure: dice.camera_is_unsure(),
        };
        let has_game = |status: &&Status| status.head.is_none_or(|head| head.game == ledger.id());
        Self {
            version: VERSION,
            demand: moment.status.filter(has_game).map(|status| DemandView::of(status, ledger, aside)),
            link,
            board: moment.status.map(|status| BoardView::of(status, moment.settings)),
            lights: scene.lit().map(|(site, light)| (site.to_string(), LightView::of(light, palette))).collect(),
            roll: ledger.shown_roll().map(|(roll, way)| RollView {
                dice: roll.dice(),
                square: roll.square().to_string(),
                way: Way::Dice(way).name(),
            }),
            throws: dice.first_throw().into_iter().collect(),
            camera_unsure: dice.camera_is_unsure(),
            clocks: clocks.left.map(|millis| millis.map(|millis| millis.div_ceil(1000))),
            running: clocks.running.map(Army::letter),
            held: clocks.are_held,
            declined: aside.declined.map(Army::letter),
            thinking: aside.is_thinking,
            advice,
            promotion: match ledger.state().actions().last() {
                Some(Action::Move { to, promotion: Some(_), .. }) if is_playing => Some(to.to_string()),
                _ => None,
            },
            guests,
        }
    }

    /// What guests see. Each field is named, so that a new one is not given away unasked.
    #[must_use]
    pub fn for_guests(self) -> Self {
        Self {
            version: self.version,
            link: LinkView { state: self.link.state, in_step: self.link.in_step, ..LinkView::default() },
            board: self.board.map(|board| BoardView { settings: None, ..board }),
            demand: self.demand.map(DemandView::for_guests),
            // They show the hints of those at the table.
            lights: BTreeMap::new(),
            roll: self.roll,
            throws: self.throws,
            camera_unsure: self.camera_unsure,
            clocks: self.clocks,
            running: self.running,
            held: self.held,
            declined: self.declined,
            advice: None,
            thinking: self.thinking,
            promotion: self.promotion,
            guests: self.guests,
        }
    }
}
