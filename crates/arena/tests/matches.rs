//! The engine's strength over whole seeded games.

use rlyeh_arena::{Budget, MatchPlan, MatchReport, Player, play_match};
use rlyeh_engine::Level;
use rlyeh_rules::Position;

fn plan(start: Position, player: Player, opponent: Player, games: u32, nodes: u64) -> MatchPlan {
    MatchPlan { start, player, opponent, games, seed: 3, budget: Budget::Nodes(nodes), max_rounds: 200 }
}

fn play(plan: &MatchPlan) -> MatchReport {
    play_match(plan, &|| unreachable!("a budget of positions needs no clock"), &mut |_| {})
}

fn wins(plan: &MatchPlan) -> usize {
    play(plan).wins()
}

#[test]
fn it_finishes_a_won_ending() {
    let master = Player::Level(Level::Master);
    for start in ["2,sQ,12/15/7,sK,7", "15/15/2,sR,4,sK,4,sR,2"] {
        let start: Position =
            format!("15/7,nK,7/15/15/15/15/15/7,@,7/15/15/15/15/{start} s sn - - 0 1").parse().unwrap();
        let games = (0..4).map(|seed| MatchPlan { seed, ..plan(start, master, master, 1, 4000) });
        // Cthulhu can always spoil one.
        assert!(games.map(|game| wins(&game)).sum::<usize>() >= 3, "{start}");
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for levels in Level::ALL.windows(2) {
        let plan = plan(Position::two_players(), Player::Level(levels[1]), Player::Level(levels[0]), 8, 1000);
        assert!(wins(&plan) >= 5, "{}", levels[1]);
    }
}

#[test]
fn it_beats_the_greedy_player() {
    let master = Player::Level(Level::Master);
    assert!(wins(&plan(Position::two_players(), master, Player::Greedy, 10, 800)) >= 9);
    assert!(wins(&plan(Position::four_players(), master, Player::Greedy, 8, 800)) >= 6);
}

#[test]
fn a_match_is_the_same_for_the_same_seed() {
    let plan = plan(Position::four_players(), Player::Level(Level::Casual), Player::Greedy, 4, 300);
    let report = |plan: &MatchPlan| play(plan).statistics().to_string();
    assert_eq!(report(&plan), report(&plan));
    assert_ne!(report(&plan), report(&MatchPlan { seed: 4, ..plan.clone() }));
}

#[test]
fn it_beats_the_greedy_player_under_house_rules() {
    for rules in ["truce,teams", "truce,cleared,rounds=15"] {
        let start = Position::four_players().with_house_rules(rules.parse().unwrap()).unwrap();
        assert!(wins(&plan(start, Player::Level(Level::Master), Player::Greedy, 12, 800)) >= 9, "{rules}");
    }
}
