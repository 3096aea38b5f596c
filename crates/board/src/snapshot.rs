//! All that the lights and the status are made from. Both are pure functions of it.

use rlyeh_log::GameState;
use rlyeh_protocol::{Settings, Signs, Site, Sites};
use rlyeh_rules::{Position, Square, SquareSet};
use rlyeh_tracker::Tracker;

use crate::lobby::Lobby;
use crate::news::News;
use crate::play::{MOST_MENDED_AT_ONCE, Play};
use crate::proposals::Pending;

const DICE_LINE_MILLIS: u32 = 700;
const EVENT_MILLIS: u32 = 4000;

/// How much of a roll has been shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DiceShown {
    Rank,
    File,
    Square,
}

/// What can change with no event to say so. While it stays the same and nothing happens, so do the lights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Moment {
    /// The piece in the hand, and any that has been lifted as it came down.
    pub hand: Option<(Square, Option<Square>)>,
    pub dice: DiceShown,
    pub news_is_fresh: bool,
    pub walker: Option<(Site, [u8; 3])>,
    pub signs: Signs,
    pub awaits_roll: bool,
    /// The flash will soon overwrite a game that no host has.
    pub is_nearly_full: bool,
    /// The buttons that can be let go now, by army and button.
    pub ripe: [[bool; 4]; 4],
}

impl DiceShown {
    pub fn of(news: &News, now: u32) -> Self {
        match news.since_roll(now).map(|millis| millis / DICE_LINE_MILLIS) {
            Some(0) => Self::Rank,
            Some(1) => Self::File,
            _ => Self::Square,
        }
    }
}

pub(crate) fn is_fresh(news: &News, now: u32) -> bool {
    news.since_action(now).is_some_and(|millis| millis < EVENT_MILLIS)
}

pub(crate) struct Snapshot<'a> {
    pub play: &'a Play,
    pub game: &'a GameState,
    pub tracker: &'a Tracker,
    pub news: &'a News,
    pub settings: Settings,
    pub stable: &'a Sites,
    pub closed: SquareSet,
    /// Somebody has asked for the position that is being mended.
    pub is_asked_for: bool,
    pub flash_failed: bool,
    pub moment: Moment,
}

impl Snapshot<'_> {
    /// The start that the pieces are being put home for, after a game or in place of one, and whether they stand in it.
    pub fn next_start(&self) -> Option<(Position, bool)> {
        let Self { game, tracker, closed, .. } = *self;
        if !tracker.is_closed() && (!tracker.is_mending() || self.is_asked_for || game.actions().is_empty()) {
            return None;
        }
        let (lobby, distrusted) = (Lobby::after(game.start()), tracker.distrusted());
        let (start, distance) = (lobby.start(closed, distrusted), |to: &Position| (to.occupied() ^ closed).len());
        let is_ready = lobby.ready(closed, distrusted).is_some() && distance(&start) < distance(game.position());
        (is_ready || distance(&start) + MOST_MENDED_AT_ONCE < distance(game.position())).then_some((start, is_ready))
    }

    /// The square that the dice gave, if Cthulhu is still to land there in this position.
    pub fn landing(&self, position: &Position) -> Option<Square> {
        self.game.waiting_roll().filter(|_| position == self.game.position()).map(|(roll, _)| roll.square())
    }

    /// The answer to the board's question that GO would take.
    pub fn pointed(&self) -> Option<Square> {
        let outlook = self.tracker.outlook();
        match self.play.proposals().pending() {
            Some((_, Pending::Pointed(square))) if outlook.asked.contains(square) => Some(square),
            _ => outlook.pointed,
        }
    }

    /// The start that the lobby guides the players to. It asks for none while an adjourned game stands as it was left.
    pub fn lobby_start(&self, lobby: &Lobby) -> Option<Position> {
        let (position, distrusted) = (self.game.position(), self.tracker.distrusted());
        let left_as_it_was =
            ((position.occupied() ^ self.closed) - self.tracker.outlook().standing).len() <= MOST_MENDED_AT_ONCE / 2;
        let is_adjourned = self.game.has_begun() && !position.is_over() && left_as_it_was && !lobby.was_picked();
        lobby.ready(self.closed, distrusted).or_else(|| (!is_adjourned).then(|| lobby.start(self.closed, distrusted)))
    }
}
