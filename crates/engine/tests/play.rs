//! What the computer players must see. Every search is bounded by positions, so no result depends on this machine.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use rlyeh_engine::{Advice, Assessment, Cost, Level, Limit, TurningPoint, analyse_within, key_moments};
use rlyeh_rules::{Action, Army, Piece, Position, Setup, Square, Turn};

const NODES: u64 = 40_000;

/// South is to move, and every army with a piece is living.
fn position(pieces: &str) -> Position {
    let mut setup = Setup { turn: Turn::Army(Army::South), ..Setup::default() };
    for (piece, square) in pieces.split(' ').map(|word| word.split_once(':').unwrap()) {
        let piece = Piece::from_text(piece).unwrap();
        setup.pieces[square.parse::<Square>().unwrap().index()] = Some(piece);
        if let Piece::Soldier(army, _) = piece {
            setup.living = setup.living.with(army);
        }
    }
    Position::try_from(&setup).unwrap()
}

fn under(rules: &str, pieces: &str) -> Position {
    position(pieces).with_house_rules(rules.parse().unwrap()).unwrap()
}

fn best(position: &Position, level: Level) -> Action {
    level.choose(position, Limit::nodes(NODES), 1).unwrap()
}

#[test]
fn it_mates_in_two() {
    let start = position("sK:h1 sR:c1 sR:m2 nK:h15 @:e3");
    let mut position = start;
    for _ in 0..4 {
        let action = match position.turn() {
            Turn::Army(_) => best(&position, Level::Master),
            Turn::Cthulhu => Action::Landing(position.cthulhu()),
            Turn::Over => break,
        };
        position = position.try_play(action).unwrap();
    }
    assert_eq!(position.winner(), Some(Army::South));
}

#[test]
fn it_takes_a_temple_for_the_capture_that_its_destroyer_will_make() {
    // The destroyer appears on h10, where it checks the king and bears on the queen.
    let position = position("sK:c1 sP:h5 sP:g5 nK:h15 nQ:g10 nP:d14 @:m3");
    assert_eq!(best(&position, Level::Club).to_string(), "h5h6");
}

#[test]
fn it_takes_its_king_out_of_cthulhus_way() {
    let Action::Move { from, .. } = best(&position("sK:h8 sN:c1 sP:d2 nK:h15 nN:m15 nP:l14 @:m3"), Level::Club) else {
        panic!()
    };
    assert_eq!(from, Square::CENTRE);
}

#[test]
fn it_sees_a_threat_from_the_army_that_moves_last() {
    let position = position("sK:h1 sQ:m4 wK:a8 nK:h15 eK:o8 eP:n5 eP:o6 eN:n6 @:c13");
    let after = position.play_unchecked(best(&position, Level::Club));
    assert!(after.pieces_of(Army::South).into_iter().all(|square| after.attackers(square).is_empty()), "{after}");
}

#[test]
fn a_cancelled_search_still_gives_a_legal_move_and_only_an_army_gets_one() {
    let start = Position::two_players();
    for level in Level::ALL {
        assert_eq!(start.check(level.choose(&start, Limit::nodes(u64::MAX).or_when(&|| true), 1).unwrap()), Ok(()));
        assert_eq!(start.check(level.choose(&start, Limit::nodes(0), 1).unwrap()), Ok(()));
        assert_eq!(level.to_string().parse(), Ok(level));
    }
    let cthulhus_turn = start.with_turn_skipped().with_turn_skipped();
    assert_eq!(Level::Master.choose(&cthulhus_turn, Limit::nodes(NODES), 1), None);
}

#[test]
fn two_bishops_drive_a_king_into_a_corner_and_mate_it() {
    let mut position = position("sK:h4 sB:c1 sB:d1 nK:j1 @:f6");
    while !position.is_over() {
        let nodes = if position.turn() == Turn::Army(Army::South) { 10_000 } else { 1000 };
        let choice = Level::Master.choose(&position, Limit::nodes(nodes), position.round().into());
        position = position.play_unchecked(choice.unwrap_or(Action::Landing(position.cthulhu())));
    }
    assert_eq!(position.winner(), Some(Army::South), "{position}");
}

/// Whether an army can fall before it moves again, if the others do all they can and Cthulhu goes to a pillar.
fn can_be_felled(position: &Position, army: Army) -> bool {
    let mut can = !position.living().contains(army);
    match position.turn() {
        Turn::Cthulhu => can |= can_be_felled(&position.play_unchecked("@f6".parse().unwrap()), army),
        Turn::Army(other) if other != army && !can => {
            position.for_each_action(|action| can = can || can_be_felled(&position.play_unchecked(action), army));
        }
        _ => {}
    }
    can
}

/// The bait loses the game, and the move that the engine picks at a small budget does not.
fn assert_declines(position: &Position, bait: &str) {
    let Turn::Army(army) = position.turn() else { panic!() };
    assert!(can_be_felled(&position.try_play(bait.parse().unwrap()).unwrap(), army), "{bait} is safe");
    for seed in 0..3 {
        let action = Level::Master.choose(position, Limit::nodes(3000), seed).unwrap();
        assert!(!can_be_felled(&position.play_unchecked(action), army), "{action}");
    }
}

#[test]
fn it_sees_two_enemies_check_in_turn() {
    // The walled-in king can have either knight taken, but not both. Moving its bishop or a pawn gives it a way out.
    let walled_in = "sK:h1 sB:g1 sC:i1 sP:g2 sP:h2 sP:i2 sR:c6";
    assert_declines(&position(&format!("{walled_in} wK:a8 wN:e4 wB:c12 nK:h15 nN:k4 @:f6")), "c6c12");
}

#[test]
fn it_sees_one_enemy_uncover_its_king_to_the_next() {
    assert_declines(&position("sK:h1 sB:l2 wK:a8 wN:h4 nK:m15 nR:h14 eK:o9 eR:n4 @:f6"), "l2n4");
}

#[test]
fn it_does_not_shelter_behind_cthulhu() {
    // He leaves his square after North's move, and South's rook then takes the king.
    let north_to_move = position("sK:c1 sR:h2 sB:d3 nK:h15 nR:d14 @:h7").with_turn_skipped();
    assert_declines(&north_to_move, "d14d3");
}

fn assess(start: &Position, actions: &str) -> Vec<Assessment> {
    let actions: Vec<Action> = actions.split(' ').map(|action| action.parse().unwrap()).collect();
    analyse_within(start, &actions, NODES, |_| ControlFlow::Continue(()))
}

#[test]
fn analysis_tells_a_blunder_from_cthulhus_luck() {
    let start = position("sK:h1 sQ:d2 sR:c1 sP:m2 nK:h15 nQ:l13 nR:m15 nP:c14 @:h8");

    let blunder = assess(&start, "d2d13 l13d13 @c3");
    assert_eq!([blunder[0].turn, blunder[2].turn], [Some(TurningPoint::Blunder(Army::South)), None]);
    assert_eq!(start.check(blunder[0].better.as_ref().unwrap().parse().unwrap()), Ok(()));
    assert!(blunder[2].prospects[Army::South.index()] < 0.35);

    let meal = assess(&start, "m2m3 c14c13 @l13");
    assert_eq!(meal[2].turn, Some(TurningPoint::BadLuck(Army::North)));
    assert_eq!(serde_json::json!(meal[2].turn), serde_json::json!({"kind": "bad_luck", "army": "n"}));
    assert!(meal.iter().all(|it| (it.prospects.iter().sum::<f32>() - 1.0).abs() < 1e-4));
    assert_eq!(meal[2].better, None);
}

#[test]
fn analysis_stops_at_an_illegal_action_and_when_cancelled() {
    let start = Position::two_players();
    assert_eq!(
        assess(&start, "resign-n h2h4")[..].iter().map(|it| it.prospects).collect::<Vec<_>>(),
        [[1.0, 0.0, 0.0, 0.0]]
    );
    assert_eq!(analyse_within(&start, &["h2h4".parse().unwrap()], NODES, |_| ControlFlow::Break(())), []);
}

#[test]
fn a_search_stops_by_the_callers_clock() {
    let now = Cell::new(Duration::from_secs(500));
    let clock = || now.replace(now.get() + Duration::from_secs(1));
    assert!(Level::Master.choose(&Position::two_players(), Limit::time(Duration::from_secs(10), &clock), 1).is_some());
    assert_eq!(now.get(), Duration::from_secs(511));
}

#[test]
fn it_saves_a_partners_king_before_it_takes_a_queen() {
    // West moves next, and would capture North's king. South can block on e15, or take East's queen.
    let pieces = "sK:h1 sR:e3 sB:l2 wK:a8 wR:c15 nK:h15 eK:o8 eQ:n4 @:m13";
    assert_eq!(best(&under("teams", pieces), Level::Club).to_string(), "e3e15");
    assert_eq!(best(&position(pieces), Level::Club).to_string(), "l2n4");
}

#[test]
fn it_counts_on_a_partner_not_to_attack() {
    // North's pawn guards West's knight only against an enemy.
    let pieces = "sK:h1 sQ:d2 wK:a8 wN:d12 nK:h15 nP:e13 eK:o8 @:m13";
    assert_eq!(best(&under("teams", pieces), Level::Club).to_string(), "d2d12");
    assert_ne!(best(&position(pieces), Level::Club).to_string(), "d2d12");
}

#[test]
fn in_the_last_round_it_prefers_a_temples_points_to_a_knight() {
    let pieces = "sK:k1 sR:h3 nK:m15 nN:d3 nR:c15 nP:l14 @:f6";
    assert_eq!(best(&position(pieces), Level::Master).to_string(), "h3d3");
    let last = under("rounds=1", pieces);
    assert_eq!(last.play_unchecked(best(&last, Level::Master)).points(Army::South), 8);
}

#[test]
fn on_points_it_attacks_the_leader_and_not_the_larger_prize() {
    let last = under("rounds=1", "sK:h1 sQ:d4 sR:g1 sP:h2 wK:a12 wR:d11 nK:h15 nQ:m15 nR:l15 nB:k4 @:m13");
    assert_eq!(best(&last, Level::Master).to_string(), "d4k4");
    let west_leads = under("rounds=1", "sK:h1 sQ:d4 sR:g1 sP:h2 wK:a12 wB:d11 wQ:a13 wR:b12 nK:h15 nR:k4 @:m13");
    assert_eq!(best(&west_leads, Level::Master).to_string(), "d4d11");
}

#[test]
fn analysis_gives_partners_one_fate() {
    let start = under("teams", "sK:h1 sQ:d2 sP:m2 wK:a8 wR:a13 wP:b4 nK:h15 nP:l14 eK:o8 eP:n5 @:h8");
    let game = assess(&start, "d2d13 a13d13");
    let [south, west, north, east] = game[1].prospects;
    assert!(south == north && west == east && (south + west - 0.5).abs() < 1e-4 && south < 0.2, "{game:?}");
    assert_eq!(game[0].turn, Some(TurningPoint::Blunder(Army::South)));
}

#[test]
fn the_weightiest_moment_comes_first_and_there_are_at_most_five() {
    let start = position("sK:h1 sQ:d2 sR:c1 sP:m2 nK:h15 nQ:l13 nR:m15 nP:c14 @:h8");
    let game = assess(&start, "h1i1 h15i15 @h8 d2d13 l13d13 @c3");
    assert_eq!(key_moments(&game).first(), Some(&3));
    assert_eq!(key_moments(&vec![game[3].clone(); 9]), [0, 1, 2, 3, 4]);
}

#[test]
fn a_missed_mate_is_a_blunder_however_far_ahead_the_army_is() {
    let start = position("sK:h1 sR:c14 sR:m2 sM:c1 sM:d1 sN:e1 sN:f1 sB:g1 sP:c2 sP:d2 sP:e2 nK:h15 @:e3");
    let why = assess(&start, "c14c3").remove(0).explanation.unwrap();
    assert_eq!((why.cost, why.rival), (Cost::MissesMate, Army::North));
    assert_eq!(play_out(start, &why.better_line).winner(), Some(Army::South));
}

fn play_out(start: Position, line: &[Action]) -> Position {
    line.iter().fold(start, |position, &action| position.try_play(action).unwrap())
}

#[test]
fn every_line_can_be_played_and_shows_what_it_is_said_to() {
    let mut costs = Vec::new();
    for (seed, rules) in (0..).zip(["truce", "teams", "cleared,rounds=12"]) {
        let start = Position::four_players().with_house_rules(rules.parse().unwrap()).unwrap();
        let (mut positions, mut actions) = (vec![start], Vec::new());
        while let Some(&position) = positions.last().filter(|it| !it.is_over() && actions.len() < 70) {
            let action = Level::Beginner.choose(&position, Limit::nodes(300), seed);
            actions.push(action.unwrap_or(Action::Landing("h8".parse().unwrap())));
            positions.push(play_out(position, &actions[actions.len() - 1..]));
        }
        for (before, assessment) in
            positions.iter().zip(analyse_within(&start, &actions, 6000, |_| ControlFlow::Continue(())))
        {
            let (Some(TurningPoint::Blunder(army)), Some(why)) = (assessment.turn, assessment.explanation) else {
                continue;
            };
            let [after, better] = [&why.line, &why.better_line].map(|line| play_out(*before, line));
            assert!(why.cost != Cost::Falls || !after.living().contains(army), "{before} {why:?}");
            assert!(why.cost != Cost::MissesMate || !better.living().contains(why.rival), "{before} {why:?}");
            costs.push(why.cost);
        }
        for position in positions.iter().step_by(9) {
            let advice = Advice::on(position, 2500, &|| false);
            advice.moves.iter().for_each(|(_, line)| _ = play_out(*position, line));
            advice.threats.iter().for_each(|(turn, action)| _ = play_out(*turn, &[*action]));
            assert!((advice.prospects.iter().sum::<f32>() - 1.0).abs() < 1e-4);
        }
    }
    assert!(costs.contains(&Cost::LosesPiece) && costs.len() > 10, "{costs:?}");
}
