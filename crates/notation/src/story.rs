//! A game played through, with all that follows from each action, for the exports to tell.

use rlyeh_game::{Details, Game, IllegalPly, Outcome, Ply, Termination, readable, side_name};
use rlyeh_rules::{Action, Army, Ending, Event, Fall, Piece, Position, Turn};
use rlyeh_wording::Language;

use crate::tags::tags_of;

pub struct Story<'a> {
    pub game: &'a Game,
    pub end: Position,
    pub outcome: Outcome,
}

pub struct Step<'a> {
    pub ply: &'a Ply,
    pub before: Position,
    pub after: Position,
    pub events: Vec<Event>,
    /// After it, as [`Outcome::points`] gives them.
    pub points: [Option<u32>; 4],
}

impl<'a> Story<'a> {
    pub fn of(game: &'a Game) -> Result<Self, IllegalPly> {
        Ok(Self { game, end: game.final_position()?, outcome: Outcome::of(game) })
    }

    pub fn steps(&self) -> impl Iterator<Item = Step<'a>> {
        Step::along(&self.game.plies, self.game.start)
    }

    /// The game's own tags, and then those that say its choices. Once its actions end it, they alone say how.
    pub fn tags(&self) -> Vec<(String, String)> {
        let mut details = Details { tags: tags_of(self.game), ..Details::default() };
        if self.end.is_over() {
            details.forget_result();
        }
        details.tags
    }

    /// How the game ended.
    pub fn termination(&self) -> Option<&'static str> {
        Some(match self.outcome.termination()? {
            Termination::Fall(fall) => cause_of(fall),
            Termination::Points => "points",
            Termination::Draw(Ending::Stalemate) => "stalemate",
            Termination::Draw(Ending::BareKings) => "bare kings",
            Termination::Draw(Ending::Quiet) => "quiet count",
            Termination::Draw(_) => "agreement",
        })
    }
}

/// `South 49, North 46`: a number for each side that has one.
pub fn points_text(position: &Position, points: [Option<u32>; 4]) -> String {
    let told = |army: Army| {
        let side = Some(position.side(army)).filter(|side| side.iter().next() == Some(army))?;
        Some(format!("{} {}", side_name(side).say(Language::English), points[army.index()]?))
    };
    Army::ALL.into_iter().filter_map(told).collect::<Vec<_>>().join(", ")
}

impl<'a> Step<'a> {
    /// The plies must be legal from `start`.
    pub fn along(plies: &'a [Ply], start: Position) -> impl Iterator<Item = Self> {
        plies.iter().scan(Outcome::at(start), |outcome, ply| {
            let (before, mut events) = (*outcome.position(), Vec::new());
            outcome.play(ply.action, &mut |event| events.push(event));
            Some(Self { ply, before, after: *outcome.position(), events, points: outcome.points() })
        })
    }

    pub fn notation(&self) -> String {
        readable(&self.before, self.ply.action)
    }

    /// The army that acts; none for a landing or an agreed draw.
    pub fn army(&self) -> Option<Army> {
        match (self.ply.action, self.before.turn()) {
            (Action::Resign(army) | Action::Flag(army), _) | (Action::Move { .. }, Turn::Army(army)) => Some(army),
            _ => None,
        }
    }

    /// What the notation does not show, as a keyword and its details.
    pub fn consequences(&self) -> impl Iterator<Item = (&'static str, String)> {
        let landing = matches!(self.ply.action, Action::Landing(_));
        let first_cleared = |army| {
            self.events.iter().find_map(|event| match *event {
                Event::Cleared(square, Piece::Soldier(owner, _)) if owner == army => Some(square),
                _ => None,
            })
        };
        self.events.iter().filter_map(move |event| match *event {
            Event::Removed(square, Piece::Soldier(army, kind)) if landing => {
                Some(("meal", format!("{army} {kind} {square}")))
            }
            Event::Removed(square, piece) if landing => Some(("meal", format!("{piece} {square}"))),
            Event::Summoned(temple) => {
                Some(("summons", format!("D{} {}", temple.number(), temple.opposite().square())))
            }
            Event::Fell(army, cause) => Some(("fall", format!("{army} {}", cause_of(cause)))),
            Event::FellWithPartner(army) => Some(("fall", format!("{army} with its partner"))),
            Event::Outscored(army) => Some(("fall", format!("{army} outscored"))),
            Event::Cleared(square, Piece::Soldier(army, _)) if Some(square) == first_cleared(army) => {
                Some(("cleared", army.to_string()))
            }
            Event::EndedOnPoints => Some(("points", points_text(&self.after, self.points))),
            Event::Passed(army) => Some(("pass", army.to_string())),
            _ => None,
        })
    }
}

fn cause_of(fall: Fall) -> &'static str {
    match fall {
        Fall::Checkmate => "checkmate",
        Fall::KingCaptured => "king captured",
        Fall::KingEaten => "king eaten",
        Fall::Resigned => "resignation",
        Fall::OutOfTime => "out of time",
    }
}

/// `0:04:59`, or `0:04:59.250`.
pub fn clock_text(ms: u32) -> String {
    let whole = format!("{}:{:02}:{:02}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
    if ms.is_multiple_of(1000) { whole } else { format!("{whole}.{:03}", ms % 1000) }
}
