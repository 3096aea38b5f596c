//! Plays seeded games between players.

use std::fmt;
use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rlyeh_engine::sides::captains;
use rlyeh_engine::worth::{kind_at, material, worth};
use rlyeh_engine::{Clock, Limit};
use rlyeh_rules::{Action, Army, ArmySet, Ending, Event, Fall, Kind, Position, Roll, Turn};

use crate::player::Player;

/// What a player may spend on one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// Time by the match's clock.
    Time(Duration),
    /// Positions visited, which gives the same game on any machine under any load.
    Nodes(u64),
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(time) => write!(f, "{} ms a move", time.as_millis()),
            Self::Nodes(nodes) => write!(f, "{nodes} positions a move"),
        }
    }
}

/// The games to play.
#[derive(Clone, Debug)]
pub struct MatchPlan {
    /// Where every game starts.
    pub start: Position,
    /// Who takes the first living seat in the first game, and its partner's. It moves on by one seat with each game.
    pub player: Player,
    /// Who takes the other seats.
    pub opponent: Player,
    /// How many games.
    pub games: u32,
    /// Fixes the dice and the players' whims.
    pub seed: u64,
    /// What each move may cost.
    pub budget: Budget,
    /// A game that lasts longer is stopped, and nobody has won it.
    pub max_rounds: u32,
}

/// How far a match has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Games finished.
    pub played: u32,
    /// Of those, the ones that the player won.
    pub won: u32,
}

/// An army's pieces by kind, and then the destroyers that it controls.
pub(crate) type Census = [u8; 10];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Played(Ending),
    OnPoints,
    Stopped,
}

/// What is kept of one game.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub seat: Army,
    pub end: End,
    pub rounds: u32,
    /// Moves and landings.
    pub actions: u32,
    /// Empty unless one side won.
    pub winners: ArmySet,
    pub survivors: ArmySet,
    pub falls: Vec<Fall>,
    pub meals: u32,
    /// The sides that led in material until a meal of Cthulhu's, and no longer after it.
    pub toppled: ArmySet,
    /// The living armies' pieces, every few rounds.
    pub censuses: Vec<[Option<Census>; 4]>,
}

impl Outcome {
    pub fn new(seat: Army) -> Self {
        let [winners, survivors, toppled] = [ArmySet::EMPTY; 3];
        let (falls, censuses) = (Vec::new(), Vec::new());
        Self { seat, end: End::Stopped, rounds: 0, actions: 0, winners, survivors, falls, meals: 0, toppled, censuses }
    }

    /// Whether an army lost its lead to Cthulhu, and then the game.
    pub fn cthulhu_turned_it(&self) -> bool {
        self.toppled.iter().any(|army| !self.survivors.contains(army))
    }

    pub fn is_drawn(&self) -> bool {
        self.winners.is_empty() && self.end != End::Stopped
    }
}

pub(crate) fn play_games(plan: &MatchPlan, clock: Clock, progress: &mut dyn FnMut(Progress)) -> Vec<Outcome> {
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(plan.seed);
    let seats: Vec<Army> = plan.start.living().iter().collect();
    let mut outcomes = Vec::new();
    let mut won = 0;
    let limit = match plan.budget {
        Budget::Time(time) => Limit::time(time, clock),
        Budget::Nodes(nodes) => Limit::nodes(nodes),
    };
    for (played, &seat) in (1..=plan.games).zip(seats.iter().cycle()) {
        let outcome = play_game(plan, limit, seat, seeds.random());
        won += u32::from(outcome.winners.contains(seat));
        outcomes.push(outcome);
        progress(Progress { played, won });
    }
    outcomes
}

fn play_game(plan: &MatchPlan, limit: Limit, seat: Army, seed: u64) -> Outcome {
    const ROUNDS_BETWEEN_CENSUSES: u32 = 5;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut outcome = Outcome::new(seat);
    let mut position = plan.start;
    while !position.is_over() && position.round() - plan.start.round() < plan.max_rounds {
        outcome.rounds = position.round() - plan.start.round() + 1;
        let action = match position.turn() {
            Turn::Army(army) => {
                let player = if position.side(seat).contains(army) { plan.player } else { plan.opponent };
                player.choose(&position, limit, &mut random)
            }
            Turn::Cthulhu => {
                if outcome.rounds.is_multiple_of(ROUNDS_BETWEEN_CENSUSES) {
                    outcome.censuses.push(Army::ALL.map(|army| census(&position, army)));
                }
                Roll::new([(); 4].map(|()| random.random_range(1..=6))).map(|roll| Action::Landing(roll.square()))
            }
            Turn::Over => None,
        };
        let Some(action) = action else { break };
        outcome.actions += 1;
        let (before, meals) = (position, outcome.meals);
        position = position.play_observed(action, &mut |event| match event {
            Event::Removed(..) if matches!(action, Action::Landing(_)) => outcome.meals += 1,
            Event::Fell(_, cause) => outcome.falls.push(cause),
            Event::Ended(ending) => outcome.end = End::Played(ending),
            Event::EndedOnPoints => outcome.end = End::OnPoints,
            _ => {}
        });
        if outcome.meals > meals
            && let Some(army) = leader(&before).filter(|&army| leader(&position) != Some(army))
        {
            outcome.toppled = outcome.toppled.with(army);
        }
    }
    outcome.survivors = position.living();
    outcome.winners = position.winner().map_or(ArmySet::EMPTY, |army| position.side(army));
    outcome
}

/// The first army of the side that is at least a pawn ahead of every other.
fn leader(position: &Position) -> Option<Army> {
    let strength = |army| position.side(army).iter().map(|one| material(position, one)).sum::<i32>();
    let is_ahead = |army, other| strength(army) >= strength(other) + worth(Kind::Pawn);
    let sides = captains(position);
    sides.iter().find(|&army| sides.without(army).iter().all(|other| is_ahead(army, other)))
}

fn census(position: &Position, army: Army) -> Option<Census> {
    let mut census = Census::default();
    for square in position.occupied().into_iter().filter(|&square| position.commander(square) == Some(army)) {
        census[kind_at(position, square).map_or(census.len() - 1, |kind| kind.index())] += 1;
    }
    position.living().contains(army).then_some(census)
}
