//! Games for the tests to use.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rlyeh_game::{Game, Level, Ply, Seat, Throw, TimeControl, Way};
use rlyeh_log::{DiceMode, HintLevel};
use rlyeh_notation::read_games;
use rlyeh_render::{Format, export};
use rlyeh_rules::{Action, Army, HouseRules, Position, Roll, Turn};

pub fn text(game: &Game, format: Format) -> String {
    String::from_utf8(export(game, format).unwrap()).unwrap()
}

pub fn read_one(bytes: impl AsRef<[u8]>) -> Game {
    let shown = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    let games = read_games(bytes.as_ref()).unwrap_or_else(|error| panic!("{error}\n{shown}"));
    let [game] = games.try_into().unwrap_or_else(|_| panic!("more than one game in\n{shown}"));
    game
}

fn awkward_text(random: &mut StdRng) -> String {
    let parts = [
        "<script>\"]",
        "Ñandú",
        "}",
        "{",
        "\\",
        "\\n",
        "\n",
        "\r",
        " ",
        "[%clk 1]",
        "”]",
        "\u{a0}",
        "\0",
        "🐙",
        "[A \"",
    ];
    (0..random.random_range(0..5)).map(|_| *parts.choose(random).unwrap()).collect()
}

/// Random legal actions, with every kind of annotation and choice.
pub fn random_game(seed: u64, plies: usize) -> Game {
    let random = &mut StdRng::seed_from_u64(seed);
    let mut position = if seed.is_multiple_of(2) { Position::four_players() } else { Position::two_players() };
    if seed % 5 == 4 {
        let rules = HouseRules::NONE.with_truce(random.random()).with_cleared(random.random());
        let rules = rules.with_teams(position.living().len() == 4 && random.random());
        position =
            position.with_house_rules(rules.with_round_limit(Some(random.random_range(1..60))).unwrap()).unwrap();
    }
    let mut game = Game::new(position);
    game.details.players = Army::ALL.map(|_| awkward_text(random));
    (game.details.date, game.details.comment) = ("2026-02-03".parse().ok(), awkward_text(random));
    game.details.tags = vec![("Site".into(), awkward_text(random))];
    let mut control = || TimeControl {
        base_seconds: random.random_range(1..=86_400),
        increment_seconds: random.random_range(0..3),
        delay_seconds: random.random_range(0..2),
    };
    let controls = [None, Some(control()), Some(control())];
    let choices = &controls[seed as usize % 3..];
    game.details.time_controls = Army::ALL.map(|_| *choices.choose(random).unwrap());
    game.details.seats = Army::ALL
        .map(|_| *[Seat::Person, Seat::Computer(Level::Club), Seat::Computer(Level::Master)].choose(random).unwrap());
    game.options.hints =
        Army::ALL.map(|_| *[HintLevel::Off, HintLevel::Legal, HintLevel::Coach].choose(random).unwrap());
    game.options.dice =
        *[DiceMode::Press, DiceMode::Automatic, DiceMode::Table, DiceMode::Camera].choose(random).unwrap();
    while game.plies.len() < plies && !position.is_over() {
        let mut actions = Vec::new();
        position.for_each_action(|action| actions.push(action));
        let mut ply = Ply::new(*actions.choose(random).unwrap());
        if random.random_ratio(1, 500) {
            let army = position.living().iter().last().unwrap();
            ply.action = *[Action::Resign(army), Action::Flag(army), Action::Draw].choose(random).unwrap();
        } else if position.turn() == Turn::Cthulhu {
            let roll = Roll::new([(); 4].map(|()| random.random_range(1..=6))).unwrap();
            let way = *Way::ALL.choose(random).unwrap();
            ply.action = Action::Landing(roll.square());
            ply.throw = Some(Throw { way, roll: (way != Way::Placed).then_some(roll) });
            ply.replayed = random.random_ratio(1, 10);
        }
        ply.clock_ms = random.random_ratio(1, 4).then(|| random.random());
        if random.random_ratio(1, 10) {
            ply.comment = awkward_text(random);
        }
        if random.random_ratio(1, 15) {
            ply.marks = (0..random.random_range(1..4)).map(|_| random.random_range(1..20)).collect();
            let other =
                Ply { comment: awkward_text(random), marks: [2].into(), ..Ply::new(*actions.choose(random).unwrap()) };
            let nested = Ply { variations: [vec![other.clone()]].into(), ..Ply::new(actions[0]) };
            let goes_on = !position.play_unchecked(actions[0]).is_over();
            ply.variations =
                [vec![other], [nested].into_iter().chain(goes_on.then(|| Ply::new(Action::Draw))).collect()].into();
        }
        position = position.try_play(ply.action).unwrap();
        game.plies.push(ply);
    }
    game
}
