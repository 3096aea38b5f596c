use std::collections::BTreeMap;

use rlyeh_game::{ChosenRule, Ledger, Level, Outcome, Ply, Seen, TimeControl, readable};
use rlyeh_log::{DiceMode, HintLevel};
use rlyeh_rules::{Action, Army, Ending, Event, Fall, Piece, Position, Temple, Turn};
use serde::{Serialize, Serializer};

use super::version::VERSION;
use crate::board_link::BoardKind;
use crate::{draws, rewrite};

/// Arrays of four go by army.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Game"))]
pub struct GameView {
    version: u32,
    id: String,
    /// Changes whenever the game or its actions do. A command that carries it acts only on these.
    seen: Seen,
    position: String,
    actions: Vec<String>,
    start: String,
    armies: String,
    /// The house rules, as in position text.
    rules: String,
    house_rules: Vec<ChosenRule>,
    /// The letters of each army and of its partner, if it has one.
    sides: [String; 4],
    state: State,
    /// From 1, and null for an empty seat or an army that still plays.
    places: [Option<u8>; 4],
    /// What a person typed as the result of a game that its actions do not end.
    result: Option<String>,
    /// By square, the army that may move the piece there on its turn, or `@`.
    commanders: BTreeMap<String, char>,
    date: Option<String>,
    names: [String; 4],
    computers: [Option<&'static str>; 4],
    time_controls: [Option<TimeControl>; 4],
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    dice: DiceMode,
    #[cfg_attr(feature = "typescript", ts(as = "[String; 4]"))]
    hints: [HintLevel; 4],
    moves: Vec<Move>,
    /// The number of actions that an undo should keep, to go back to the last thing that a person did.
    undo_keeps: Option<usize>,
    /// The number of actions that a redo would bring back.
    redo_adds: usize,
    /// Why the game may be incomplete.
    problem: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct State {
    position: String,
    pieces: BTreeMap<String, String>,
    turn: char,
    round: u32,
    living: String,
    checks: String,
    holders: [Option<char>; 4],
    quiet: u32,
    /// In pawns.
    material: [f64; 4],
    /// The letters of the side that has won, if one has.
    winners: String,
    /// Whether the truce holds now.
    truce: bool,
    /// In a game with a round limit, this one included.
    rounds_left: Option<u32>,
    /// In a game with a round limit, each army's side's: while it lives, and at the end if they were counted.
    points: Option<[Option<u32>; 4]>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Move {
    action: String,
    text: String,
    by: char,
    round: u32,
    from: Option<String>,
    to: Option<String>,
    dice: Option<[u8; 4]>,
    way: Option<&'static str>,
    replayed: bool,
    clock_ms: Option<u32>,
    comment: String,
    marks: Vec<u8>,
    /// Lines that might have been played in its place.
    variations: Vec<Vec<Move>>,
    /// On a variation's first move, the words before and after the variation.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    framing: Option<[String; 2]>,
    events: Vec<GameEvent>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum GameEvent {
    Removed { square: String, piece: String },
    Summoned { temple: u8 },
    Passed { army: char },
    Fell { army: char, cause: &'static str },
    Cleared { army: char },
    Ended { cause: &'static str },
}

/// A stored game, with the state before its first action and after each.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Review"))]
pub struct ReviewView {
    #[serde(flatten)]
    game: GameView,
    /// Each a name and its value, such as an imported `Event` or `Site`.
    tags: Vec<(String, String)>,
    /// What is said before the first action.
    comment: String,
    #[cfg_attr(feature = "typescript", ts(as = "Vec<State>"))]
    states: States,
}

/// Each state is made only as it is written, since a long game's would fill a small computer.
#[derive(Debug)]
struct States {
    start: Position,
    actions: Vec<Action>,
}

impl Serialize for States {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let start = Outcome::at(self.start);
        let later = self.actions.iter().scan(start.clone(), |outcome, &action| {
            outcome.play(action, &mut |_| {});
            Some(State::of(outcome))
        });
        serializer.collect_seq([State::of(&start)].into_iter().chain(later))
    }
}

/// As in position text.
pub fn turn_letter(turn: Turn) -> char {
    match turn {
        Turn::Army(army) => army.letter(),
        Turn::Cthulhu => '@',
        Turn::Over => '-',
    }
}

impl State {
    pub(super) fn of(outcome: &Outcome) -> Self {
        let position = outcome.position();
        let material = |army| (f64::from(draws::material(position, army)) * 10.0).round().abs() / 10.0;
        let named = |square: rlyeh_rules::Square| Some((square.to_string(), position.piece_at(square)?.to_string()));
        Self {
            position: position.to_string(),
            pieces: position.occupied().into_iter().filter_map(named).collect(),
            turn: turn_letter(position.turn()),
            round: position.round(),
            living: position.living().to_string(),
            checks: position.living().iter().filter(|&army| position.is_in_check(army)).map(Army::letter).collect(),
            holders: Temple::ALL.map(|temple| position.holder(temple).map(Army::letter)),
            quiet: position.quiet_count(),
            material: Army::ALL.map(material),
            winners: outcome.winners().to_string(),
            truce: position.is_truce(),
            rounds_left: position.rounds_left(),
            points: position.rounds_left().map(|_| outcome.points()),
        }
    }
}

impl GameEvent {
    fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Removed(square, piece) => Self::Removed { square: square.to_string(), piece: piece.to_string() },
            Event::Summoned(temple) => Self::Summoned { temple: temple.number() },
            Event::Passed(army) => Self::Passed { army: army.letter() },
            Event::Fell(army, cause) => Self::Fell {
                army: army.letter(),
                cause: match cause {
                    Fall::Checkmate => "checkmate",
                    Fall::KingCaptured => "king-captured",
                    Fall::KingEaten => "king-eaten",
                    Fall::Resigned => "resigned",
                    Fall::OutOfTime => "out-of-time",
                },
            },
            Event::Ended(ending) => Self::Ended {
                cause: match ending {
                    Ending::Won(_) => "won",
                    Ending::Stalemate => "stalemate",
                    Ending::BareKings => "bare-kings",
                    Ending::Quiet => "quiet",
                    Ending::Agreed => "agreed",
                },
            },
            Event::FellWithPartner(army) => Self::Fell { army: army.letter(), cause: "partner" },
            Event::Outscored(army) => Self::Fell { army: army.letter(), cause: "outscored" },
            Event::Cleared(_, Piece::Soldier(army, _)) => Self::Cleared { army: army.letter() },
            Event::EndedOnPoints => Self::Ended { cause: "points" },
            _ => return None,
        })
    }
}

impl Move {
    /// Describes a ply, and plays it.
    pub(super) fn play(position: &mut Position, ply: &Ply) -> Self {
        let (before, mut events) = (*position, Vec::new());
        *position = before.play_observed(ply.action, &mut |event| events.extend(GameEvent::of(event)));
        // The pieces of one army are cleared as one event.
        events.dedup();
        let line = |line: &[Ply]| line.iter().scan(before, |position, ply| Some(Self::play(position, ply))).collect();
        let (by, from, to) = match ply.action {
            Action::Move { from, to, .. } => (turn_letter(before.turn()), Some(from), Some(to)),
            Action::Landing(to) => ('@', Some(before.cthulhu()), Some(to)),
            Action::Resign(army) | Action::Flag(army) => (army.letter(), None, None),
            Action::Draw => ('-', None, None),
        };
        Self {
            action: ply.action.to_string(),
            text: readable(&before, ply.action),
            by,
            round: before.round(),
            from: from.map(|square| square.to_string()),
            to: to.map(|square| square.to_string()),
            dice: ply.throw.and_then(|throw| throw.dice()),
            way: ply.throw.map(|throw| throw.way.name()),
            replayed: ply.replayed,
            clock_ms: ply.clock_ms,
            comment: ply.comment.clone(),
            marks: ply.marks.to_vec(),
            variations: ply.lines(before).map(line).collect(),
            framing: ply.framing.as_ref().map(|_| [ply.preface(), ply.afterword()].map(String::from)),
            events,
        }
    }
}

impl GameView {
    pub fn of(ledger: &Ledger, board: BoardKind) -> Self {
        let (game, details, outcome) = (ledger.game(), ledger.details(), Outcome::of(ledger.game()));
        let mut position = game.start;
        let moves = game.plies.iter().map(|ply| Move::play(&mut position, ply)).collect();
        let commanded =
            position.occupied().into_iter().filter_map(|square| Some((square, position.commander(square)?.letter())));
        Self {
            version: VERSION,
            id: ledger.id().to_string(),
            seen: ledger.seen(),
            position: position.to_string(),
            actions: game.actions().map(|action| action.to_string()).collect(),
            start: game.start.to_string(),
            armies: game.start.living().to_string(),
            rules: game.start.house_rules().to_string(),
            house_rules: ChosenRule::list(game.start.house_rules()),
            sides: Army::ALL.map(|army| game.start.side(army).to_string()),
            state: State::of(&outcome),
            places: outcome.places(),
            result: outcome.typed().map(String::from),
            commanders: commanded
                .chain([(position.cthulhu(), '@')])
                .map(|(square, by)| (square.to_string(), by))
                .collect(),
            date: details.date.map(|date| date.to_string()),
            names: details.players.clone(),
            computers: details.seats.map(|seat| seat.level().map(Level::name)),
            time_controls: details.time_controls,
            dice: game.options.dice,
            hints: game.options.hints,
            moves,
            undo_keeps: rewrite::back_to_a_person(ledger, board),
            redo_adds: ledger.redo().len(),
            problem: ledger.problem(),
        }
    }
}

impl ReviewView {
    pub fn of(ledger: &Ledger, board: BoardKind) -> Self {
        let states = States { start: ledger.game().start, actions: ledger.game().actions().collect() };
        let (tags, comment) = (ledger.details().tags.clone(), ledger.details().comment.clone());
        Self { game: GameView::of(ledger, board), tags, comment, states }
    }
}
