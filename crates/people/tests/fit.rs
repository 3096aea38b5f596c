use rlyeh_notation::Trace;
use rlyeh_people::fit::{FIRST_GUESS, Fit, Recording};
use rlyeh_rules::Action;
use rlyeh_tracker::Costs;
use rlyeh_virtual_board::explained_replay;

#[test]
fn the_fit_is_seeded_and_makes_the_truth_less_surprising() {
    let rounds = |seed| {
        let fit = Fit { seed, nights: 12, recordings: &[], recording_weight: 1.0, start: &FIRST_GUESS };
        fit.rounds().take(2).collect::<Vec<_>>()
    };
    let (first, other) = (rounds(1), rounds(2));
    assert!(first == rounds(1) && first[1].0 != other[1].0);
    assert!(first[1].1 + other[1].1 < first[0].1 + other[0].1, "{} is not less than {}", first[1].1, first[0].1);
}

/// On this board, taking a piece shakes another of the mover's victims loose for a moment.
#[test]
fn a_game_that_was_corrected_on_the_page_teaches_the_board_its_own_switches() {
    let start = "position 7,nK,7/12,nP,2/15/15/15/2,@,12/15/15/3,nP,1,nP,9/15/4,sN,10/15/15/15/7,sK,7 s sn - - 0 1";
    let hands = format!("{start}\n1000 -e5\n1300 -f7\n1600 +f7\n6000 -m14\n6600 +m13\n");
    let (played, trace): (Vec<Action>, Trace) =
        (["e5d7", "m14m13"].map(|it| it.parse().unwrap()).into(), hands.parse().unwrap());
    let read = |costs: &Costs| explained_replay(&trace, costs).unwrap().0;
    assert_ne!(read(&Costs::FITTED), played);

    let corrected = format!("{hands}9000 keep 0 e5d7 m14m13\n").parse().unwrap();
    let recordings = &[Recording::new(corrected, played.clone()).unwrap()];
    let fit = Fit { seed: 1, nights: 0, recordings, recording_weight: 5.0, start: &Costs::FITTED };
    assert_eq!(read(&fit.rounds().nth(2).unwrap().0), played);
}
