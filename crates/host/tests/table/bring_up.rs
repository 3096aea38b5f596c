//! A maker who knows only what each step asks, at a board with faults planted below its pins.

use rlyeh_bring_up::{Cause, Report, Request, Sight, Subject, Task, Tile};
use rlyeh_host::{BringUpCommand, HostCommand};
use rlyeh_protocol::{Phase, Site, Sites};
use rlyeh_rules::Position;
use rlyeh_table::Command;
use rlyeh_virtual_board::{Defect, Rig};
use rlyeh_wording::Code;

use crate::common::World;

fn site(name: &str) -> Site {
    Site::from_name(name).unwrap()
}

/// What a magnet does to a switch during a visit: so many milliseconds closed, then open, and so on.
type Touch = fn(Task, Site) -> &'static [u32];
const CLEAN: Touch = |_, _| &[100, 100];
/// One of its three openings is allowed for, as a slide passes over the reed.
const DROPS: &[u32] = &[100, 60, 100, 60, 100, 60, 100, 100];

fn started(tiles: &str, defects: &[Defect]) -> World {
    let mut world = World::new(1, &Position::two_players());
    let tiles = tiles.split(' ').map(|name| Tile::from_name(name).unwrap()).collect();
    world.command(HostCommand::BringUp(BringUpCommand::Start(Subject::Board { tiles, has_buzzer: false }))).unwrap();
    world.wait(500);
    defects.iter().for_each(|&defect| world.board.plant(defect));
    world
}

fn watch_a_lap(world: &mut World) -> Sites {
    let mut dark: Sites = Site::all().collect();
    for _ in 0..500 {
        world.wait(40);
        Site::all().filter(|&site| world.board.shines(site)).for_each(|site| dark.set(site, false));
    }
    dark
}

fn follow(mut world: World, touch: Touch, sight: Sight) -> Report {
    while let Some(step) = world.host().bring_up_report().unwrap().step {
        let mut sight = sight;
        let Request { task, stand, path, .. } = step.request;
        for name in &stand {
            world.board.set_switch(site(name), true);
            world.wait(100);
        }
        match task {
            Task::Lights => sight.dark = watch_a_lap(&mut world),
            task => {
                for site in path.iter().map(|name| site(name)) {
                    for (index, &millis) in touch(task, site).iter().enumerate() {
                        world.board.set_switch(site, index % 2 == 0);
                        // A bounce is shorter than the world's own step.
                        if millis < 20 { world.board.advance(millis) } else { world.wait(millis) }
                    }
                }
            }
        }
        Site::all().for_each(|site| world.board.set_switch(site, false));
        world.wait(500);
        assert_eq!(world.phase(), Phase::SelfTest);
        world.command(HostCommand::BringUp(BringUpCommand::Finish { step: step.number, sight })).unwrap();
    }
    assert_eq!(world.recorded(), "");
    world.host().bring_up_report().unwrap()
}

fn found(report: &Report) -> Vec<String> {
    report.results.findings.iter().map(|finding| format!("{:?}: {}", finding.cause, finding.parts.join("; "))).collect()
}

fn with(tiles: &str, defects: &[Defect]) -> Vec<String> {
    found(&follow(started(tiles, defects), CLEAN, Sight::default()))
}

const ALL: &str = "SW S SE W C E NW N NE";

#[test]
fn a_sound_board_has_no_findings_from_one_tile_on() {
    for (tiles, switches) in [("SW", 25), (ALL, 225)] {
        let report = follow(started(tiles, &[]), CLEAN, Sight::default());
        assert_eq!((found(&report), report.results.switches.len(), report.results.gaps), (vec![], switches, 0));
    }
}

#[test]
fn each_planted_fault_is_named_and_nothing_else() {
    use Defect::*;
    let cases: [(Defect, &[&str]); 15] = [
        (NoSupply, &["NoSupply: controller F1"]),
        (CutChain(site("a6")), &["DarkChain: controller F3; tile W LED1; 10-way, controller J3 to W J1"]),
        (CutChain(site("h7")), &["BrokenChain: tile C LED7; tile C LED8"]),
        (CutChain(site("k1")), &["BrokenChain: tile S LED25; tile SE LED1; 10-way, S J2 to SE J1"]),
        (CrossedRowCables(0, 1), &["CrossedRowCables: 10-way, controller J2 to SW J1; 10-way, controller J3 to W J1"]),
        (
            CrossedColumnCables(1, 2),
            &["CrossedColumnCables: 6-way, controller J6 to S J3; 6-way, controller J7 to SE J3"],
        ),
        (TurnedColumnCable(site("f6")), &["TurnedColumnCable: 6-way, S J4 to C J3"]),
        (
            TurnedRowCable(site("f6")),
            &["BrokenChain: tile W LED25; tile C LED1; 10-way, W J2 to C J1", "TurnedRowCable: 10-way, W J2 to C J1"],
        ),
        (DeadSwitch(site("d2")), &["DeadSquare: tile SW SW7; tile SW D7"]),
        (DeadSwitch(site("b1")), &["DeadButton: tile SW SW102; tile SW D2"]),
        (OpenRank(site("f2")), &["DeadRank: 10-way, SW J2 to S J1, pin 7"]),
        (OpenFile(site("n6")), &["DeadFile: 6-way, SE J4 to E J3, pin 4"]),
        (ShortedFile(5), &["ShortedFile: controller R6; 6-way, controller J6 to S J3"]),
        (StuckSwitch(site("h8")), &["StuckSquare: tile C SW13"]),
        (StuckSwitch(site("o15")), &["ButtonActsAlone: tile NE SW25; tile NE SW125"]),
    ];
    for (defect, expected) in cases {
        assert_eq!(with(ALL, &[defect]), expected, "{defect:?}");
    }
}

#[test]
fn a_bridged_diode_is_found_at_every_site_of_a_tile() {
    for (file, rank) in (0..25).map(|index| (index % 5, index / 5)) {
        let number = rlyeh_wiring::led(file, rank).1 + 1;
        let defect = Defect::BridgedDiode(Site::new(file, rank).unwrap());
        assert_eq!(with("SW", &[defect]), [format!("BridgedDiode: tile SW D{number}")]);
    }
}

#[test]
fn faults_on_one_tile_do_not_hide_each_other() {
    let defects = [Defect::DeadSwitch(site("d1")), Defect::BridgedDiode(site("e4")), Defect::CutChain(site("c5"))];
    let expected = [
        "BrokenChain: tile SW LED22; tile SW LED23",
        "DeadSquare: tile SW SW4; tile SW D4",
        "BridgedDiode: tile SW D16",
    ];
    assert_eq!(with("SW", &defects), expected);
}

#[test]
fn drop_outs_are_laid_to_the_reed_the_magnet_or_the_gap() {
    let cases: [(Touch, Cause); 3] = [
        (|task, at| if at == site("c3") { DROPS } else { CLEAN(task, at) }, Cause::WeakReed),
        (|task, at| if task == Task::Slide { DROPS } else { CLEAN(task, at) }, Cause::WeakMagnet),
        (|_, _| DROPS, Cause::WideGap),
    ];
    for (touch, cause) in cases {
        let report = follow(started("SW", &[]), touch, Sight::default());
        assert_eq!(report.results.findings.iter().map(|finding| finding.cause).collect::<Vec<_>>(), [cause]);
        assert_eq!(report.results.switches["c3"].dropouts, 2);
    }
}

#[test]
fn bounce_is_measured_and_what_only_eyes_can_see_is_named() {
    let sight = Sight { flicker: true, reddish: true, ..Sight::default() };
    let report = follow(started("SW", &[]), |_, _| &[4, 8, 100, 100], sight);
    assert_eq!(found(&report), ["Flicker: controller U5", "Sag: "]);
    assert_eq!((report.results.switches["c3"].bounce_ms, report.results.switches["c3"].dropouts), (12, 0));
}

#[test]
fn a_second_press_skips_no_step_and_ending_the_self_test_ends_it() {
    let mut world = started("SW", &[]);
    let finish = || HostCommand::BringUp(BringUpCommand::Finish { step: 1, sight: Sight::default() });
    world.command(finish()).unwrap();
    assert_eq!(world.command(finish()).unwrap_err().code, Code::Stale);
    world.command(Command::EndSelfTest).unwrap();
    world.wait(1000);
    assert_ne!(world.phase(), Phase::SelfTest);
    assert_eq!(world.host().bring_up_report(), None);
}

#[test]
fn a_reed_that_opens_as_the_magnet_passes_over_it_is_sound() {
    let report = follow(started("SW S", &[]), |_, _| &[200, 40, 150, 100], Sight::default());
    assert_eq!(found(&report), [""; 0]);
}

#[test]
fn a_diodes_step_that_was_skipped_in_whole_or_in_part_is_flagged() {
    let touches: [(Touch, usize); 2] = [
        (|task, at| if task == Task::Diodes { &[] } else { CLEAN(task, at) }, 17),
        (|task, at| if (task, at) == (Task::Diodes, site("e5")) { &[] } else { CLEAN(task, at) }, 1),
    ];
    for (touch, untried) in touches {
        let findings = follow(started("SW", &[]), touch, Sight::default()).results.findings;
        let findings: Vec<_> = findings.iter().map(|finding| (finding.cause, finding.sites.len())).collect();
        assert_eq!(findings, [(Cause::DiodesSkipped, untried)]);
    }
}

#[test]
fn the_buzzer_is_sounded_for_a_while_and_a_passive_one_is_named() {
    let mut world = started("SW", &[]);
    let subject = Subject::Board { tiles: Tile::all().take(1).collect(), has_buzzer: true };
    world.command(HostCommand::BringUp(BringUpCommand::Start(subject))).unwrap();
    let finish = |step, sight| HostCommand::BringUp(BringUpCommand::Finish { step, sight });
    for step in 1..=3 {
        assert!(!world.host().wants_beeps());
        world.command(finish(step, Sight::default())).unwrap();
    }
    assert!(world.host().wants_beeps());
    world.wait(11_000);
    assert!(!world.host().wants_beeps());
    world.command(finish(4, Sight { clicks: true, ..Sight::default() })).unwrap();
    assert_eq!(found(&world.host().bring_up_report().unwrap()).last().unwrap(), "PassiveBuzzer: ");
}

#[test]
fn a_board_that_stops_answering_is_named() {
    let mut world = started("SW", &[]);
    for is_plugged_in in [false, true] {
        world.plugged_in = is_plugged_in;
        world.wait(10_000);
    }
    assert_eq!(found(&follow(world, CLEAN, Sight::default())), ["UsbDrops: "]);
}
