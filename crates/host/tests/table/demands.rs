//! That whatever the board wants is said in a sentence, and that its lights show that one thing.

use std::collections::BTreeSet;

use rlyeh_host::{Cue, Simulation};
use rlyeh_library::MemoryStorage;
use rlyeh_notation::{Trace, TraceEvent};
use rlyeh_people::{Habit, Night, Plan};
use rlyeh_protocol::{Beat, Site};
use rlyeh_rules::Position;
use rlyeh_wording::Language;

use crate::common::seeded;

fn simulation(start: &Position) -> Simulation {
    let (library, dice) = seeded(MemoryStorage::default(), 0);
    Simulation::new(library, dice, start, |_| None)
}

/// Gives the demand's kind.
fn check_words_and_lights(simulation: &Simulation) -> &'static str {
    let demand = simulation.host().table().view().demand.expect("the board always wants something");
    let spanish: String = demand.sentences.iter().map(|it| it.say(Language::Spanish)).collect();
    assert!(demand.text.ends_with(['.', '?', '…']) && spanish != demand.text, "{demand:?}");
    assert!(!(demand.text.clone() + &spanish).contains('{'), "{demand:?}");
    let pulsing =
        simulation.board().scene().lit().filter(|(site, light)| site.square().is_some() && light.beat() == Beat::Pulse);
    let (squares, lights): (Vec<Site>, Vec<_>) = pulsing.unzip();
    assert!(lights.windows(2).all(|two| two[0] == two[1]), "two demands at once: {squares:?} for {demand:?}");
    let is_named = |square: &Site| demand.text.split([' ', '.', ',', ':']).any(|word| word == square.to_string());
    match demand.kind {
        "put" | "take-off" | "replace" | "put-back" | "carry-out" => {
            assert!(squares.iter().any(is_named), "{squares:?} for {demand:?}")
        }
        "land" => assert!(squares.iter().all(is_named), "{squares:?} for {demand:?}"),
        "set-up" | "clear" | "catch-up" | "misplaced" | "question" | "set-down" => {}
        _ => assert!(squares.is_empty(), "{squares:?} pulse for {demand:?}"),
    }
    demand.kind
}

#[test]
fn through_simulated_nights_every_demand_has_its_sentence_and_pulses_alone() {
    let troubled =
        Habit::TROUBLES.iter().chain(Habit::MANNERS).map(|&habit| Plan { actions: 50, ..Plan::night(1, &[habit]) });
    let mut kinds = BTreeSet::new();
    for plan in (0..106).map(Plan::story).chain(troubled) {
        let Trace { start, events } = Night::on_virtual_board(&plan).trace;
        let mut simulation = simulation(&start);
        for (time, event) in events {
            simulation.advance_to(time);
            kinds.insert(check_words_and_lights(&simulation));
            // The trace has the rolls that these presses asked for.
            if !matches!(event, TraceEvent::Switch { site, .. } if site.button().is_some()) {
                simulation = simulation.cue(Cue::Trace(event));
            }
        }
    }
    for kind in [
        "move", "set-down", "put", "take-off", "replace", "put-back", "catch-up", "question", "roll", "land", "set-up",
        "begin",
    ] {
        assert!(kinds.contains(kind), "{kind} is not among {kinds:?}");
    }
}

/// The sentence after these events, and the square that shines most at both ends of a beat.
fn after(start: &str, events: &str) -> (String, String) {
    let (mut simulation, mut time) = (simulation(&start.parse().unwrap_or(Position::two_players())), 0);
    for event in events.split(", ") {
        time += 700;
        simulation.advance_to(time);
        simulation = simulation.cue(event.parse().unwrap());
    }
    let mut brightest = BTreeSet::new();
    for later in [2500, 3000] {
        simulation.advance_to(time + later);
        let strengths = simulation.leds().filter(|(site, _)| site.square().is_some());
        let mut strengths: Vec<_> =
            strengths.map(|(site, colour)| (colour.into_iter().max(), site.to_string())).collect();
        strengths.sort();
        let (most, square) = strengths.pop().unwrap();
        brightest.insert(if strengths.last().is_some_and(|&(next, _)| next == most) { "a tie".into() } else { square });
    }
    (simulation.host().table().view().demand.unwrap().text, brightest.into_iter().collect::<Vec<_>>().join(" "))
}

#[test]
fn a_mistake_says_why_and_its_remedy_is_the_brightest_square() {
    let castling = "7,nK,7/15/15/15/15/15/15/7,@,7/15/15/15/15/5,sR,9/15/7,sK,4,sR,2 s sn m1 - 0 1";
    let pin = "7,nK,7/15/15/15/15/15/15/2,@,12/15/15/7,nR,7/15/7,sB,7/15/7,sK,7 s sn - - 0 1";
    let round = "-h2, +h4, -h14, +h12, roll 5 6 4 6";
    let cases = [
        ("", format!("{round}, -h8, +k11"), "k12", "The dice gave k12, not k11. Move Cthulhu to k12."),
        (
            "",
            "-h2, +h9".into(),
            "h2",
            "South, your sectarian belongs on h2. Put it back, then move. It cannot go to h9: a sectarian steps",
        ),
        ("", "-k15".into(), "k15", "North, it is not your turn. Put your"),
        ("", "-h8, +h9".into(), "h8", "Put Cthulhu on h8. It cannot go to h9: it is South's turn"),
        ("", "-k15, +k10".into(), "k15", "North, your bishop belongs on k15. Put it back. It cannot go to k10"),
        ("", "-d14, +d13".into(), "h1", "South, you have still to move."),
        ("", "+h5".into(), "h5", "Take the piece on h5 off the board."),
        (
            "",
            "require h2h4, -h2, +h3".into(),
            "h4",
            "The computer moves South’s sectarian from h2 to h4. It does not go to h3.",
        ),
        (
            castling,
            "-h1, +l1".into(),
            "h1",
            "exactly three squares toward a rook, here to k1 (our ruling 6, not the author's)",
        ),
        (castling, "-h1, +k1, -m1, +i1".into(), "j1", "South, finish castling: put your rook on j1."),
        (castling, "-f3, +f7".into(), "f3", "the pillar on f6 is in the way"),
        (pin, "-h3, +g4".into(), "h3", "it would leave South's king in check from h5"),
        (pin, "-h3".into(), "h3", "It is pinned: it shields your king from North’s rook on h5."),
    ];
    for (start, events, square, words) in cases {
        let (text, brightest) = after(start, &events);
        assert!(text.contains(words) && brightest == square, "{events}: {brightest} is brightest, and it says: {text}");
    }
}
