//! The figures of `docs/firmware.md`. All times are the emulated chip's, so they do not depend on this machine.

use rand::{SeedableRng, rngs::StdRng};
use rlyeh_board::{FlashLog, WhichCopy};
use rlyeh_emulated_board::{EmulatedBoard, Figures, SeenFrame, Timing, project_path};
use rlyeh_log::{Coded, DiceWay, Entry, GameId, HintLevel};
use rlyeh_people::lively_action;
use rlyeh_protocol::{Light, LinkState, Logs, Meaning, Op, Palette, Settings, ToBoard};
use rlyeh_rules::{Action, Position, Roll, Square, Turn};
use rlyeh_virtual_board::tidy_changes;
use rlyeh_virtual_board::{Rig, Session, SimulatedFlash};

use crate::table::{HAND_MILLIS, SETTLED_MILLIS, Table, actions, begin, cases, recorded};

const MILLISECOND: f64 = 1e6;
const KIB: u64 = 1024;
const LOG_START: usize = 1 << 20;
const LOG_PAGES: usize = 256;
/// With the code that runs from RAM, as `firmware/memory.x` has it.
const STATICS_BYTES: u64 = 48 * KIB;

const LONG_GAME: GameId = GameId(1000);
const LAST_GAME: GameId = GameId(2000);

const ACTIONS_PER_GAME: usize = 40;
/// From the last piece being set down to the next lift. The board is busiest when that switch has settled,
/// after 240 ms, and when the move is recorded, after 400 ms.
const PAUSES_MILLIS: [u32; 12] = [10, 40, 238, 240, 242, 244, 248, 398, 400, 402, 404, 1500];
/// How long before a lift every cycle is run, and how long after it the hint is looked for.
const WATCH_MILLIS: u32 = 50;

#[derive(Default)]
struct Measured {
    hint_nanos: Vec<f64>,
    scan_gap_nanos: f64,
    stack_bytes: u32,
    programs: u32,
    erases: u32,
    actions: u32,
}

impl Measured {
    fn add(&mut self, figures: Figures) {
        assert_eq!(figures.resets, 0);
        self.scan_gap_nanos = self.scan_gap_nanos.max(figures.scan_gap_nanos);
        self.stack_bytes = self.stack_bytes.max(figures.stack_bytes);
    }

    fn worst_hint_nanos(&self) -> f64 {
        self.hint_nanos.iter().copied().fold(0.0, f64::max)
    }

    fn median_hint_nanos(&self) -> f64 {
        let mut sorted = self.hint_nanos.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() / 2]
    }

    fn print(&self) {
        let (lifts, median) = (self.hint_nanos.len(), self.median_hint_nanos());
        println!("At 125 MHz, with cache misses, and flash writes at their typical time");
        println!("  lift to hint, {lifts} lifts: median {:.1} ms", median / MILLISECOND);
        println!("  lift to hint, worst: {:.1} ms", self.worst_hint_nanos() / MILLISECOND);
        println!("  longest gap between scans: {:.2} ms", self.scan_gap_nanos / MILLISECOND);
        println!("  stack: {} bytes", self.stack_bytes);
        println!("  page writes an action: {:.1}", f64::from(self.programs) / f64::from(self.actions));
    }
}

/// A game as hands leave it in the log: an entry for each action and each roll.
fn played_log(id: GameId, rounds: u32) -> Vec<Entry> {
    let (mut position, mut rng) = (Position::four_players(), StdRng::seed_from_u64(id.0));
    let (mut entries, mut count) = (vec![Entry::begin(id, &position)], 0);
    while position.round() <= rounds {
        let action = lively_action(&position, &mut rng).unwrap();
        let next = position.play_unchecked(action);
        if next.living() != position.living() || next.is_over() {
            continue;
        }
        if position.turn() == Turn::Cthulhu {
            entries.push(Entry::Roll { roll: Coded(Roll::new([1; 4]).unwrap()), way: DiceWay::Typed });
        }
        entries.extend(Entry::lines(count, &[action]));
        (position, count) = (next, count + 1);
    }
    entries
}

/// A board whose log has wrapped round, with the smallest entries, which are the slowest to search. The oldest game
/// has 11,000 of them, 150 short games follow, and the last has lasted 100 rounds.
fn table_with_a_full_log() -> Table {
    let flash = SimulatedFlash::erased(LOG_PAGES);
    let mut log = FlashLog::new(flash.clone());
    log.mount();
    let mut fill = |id, length| {
        log.append(&Entry::begin(GameId(id), &Position::two_players()));
        (1..length).for_each(|_| log.append(&Entry::lines(0, &actions(&["h2h4"])).next().unwrap()));
    };
    fill(LONG_GAME.0 - 1, 20_000);
    fill(LONG_GAME.0, 11_000);
    (1..=150).for_each(|game| fill(LONG_GAME.0 + game, 330));
    played_log(LAST_GAME, 100).iter().for_each(|entry| log.append(entry));
    (0..4).for_each(|_| log.tidy());
    assert!(flash.erases() > 0 && log.games().count() == 152);
    let mut board = EmulatedBoard::start().unwrap();
    board.store(LOG_START, &flash.bytes());
    let mut table = Session::new(board);
    // A host that has those games already fetches only what a test asks for.
    for head in log.games().collect::<Vec<_>>() {
        log.read(head.game, 0, WhichCopy::Last, &mut |batch| {
            (table.library.append(head.game, &mut batch.entries()), true).1
        });
    }
    table
}

/// Lifts a piece at the worst moment of the scan, and times the first frame that shows all its squares.
fn time_hint(table: &mut Table, position: &Position, from: Square) -> f64 {
    table.rig.lift_after_sample(from.into());
    table.advance(WATCH_MILLIS);
    let hints = [Meaning::Move, Meaning::Capture, Meaning::Risky, Meaning::RiskyCapture];
    let is_hint = |colour: [u8; 3]| {
        // The current limit and the beat dim a colour, but a channel that is off stays off.
        hints.iter().any(|&hint| Light::from(hint).colour().map(|level| level > 0) == colour.map(|level| level > 0))
    };
    let has_hints = |seen: &SeenFrame| {
        seen.frame.at(from.into()) == Light::from(Meaning::Lifted).drive(Palette::Standard, 0)
            && position.targets(from).into_iter().all(|to| is_hint(seen.frame.at(to.into())))
    };
    let mut frames = table.rig.take_frames().into_iter();
    table.rig.check().unwrap();
    let shown =
        frames.find(has_hints).unwrap_or_else(|| panic!("no hint within {WATCH_MILLIS} ms for {from} in {position}"));
    assert!(frames.all(|later| has_hints(&later)), "the hints of {from} went out again in {position}");
    shown.nanos
}

/// Runs the last part of a wait cycle by cycle.
fn wait(table: &mut Table, millis: u32) {
    table.rig.set_timing(Timing::Skipping);
    table.advance(millis.saturating_sub(WATCH_MILLIS));
    table.rig.set_timing(Timing::SlowFlash);
    table.advance(millis.min(WATCH_MILLIS));
}

fn measure_game(table: &mut Table, start: &Position, seed: u64, measured: &mut Measured) {
    begin(table, start, HintLevel::Coach);
    // Long enough for the board to erase ahead.
    table.advance(5000);
    measured.add(table.rig.take_figures());
    let (mut position, mut played, mut rng) = (*start, Vec::new(), StdRng::seed_from_u64(seed));
    for &pause in PAUSES_MILLIS.iter().cycle().skip(seed as usize).take(ACTIONS_PER_GAME) {
        let Some(action) = lively_action(&position, &mut rng) else { break };
        wait(table, pause);
        for (index, (square, closed)) in tidy_changes(&position, action).into_iter().enumerate() {
            if index == 0 && matches!(action, Action::Move { .. }) {
                measured.hint_nanos.push(time_hint(table, &position, square));
                continue;
            }
            if index > 0 {
                table.advance(WATCH_MILLIS);
                table.rig.set_timing(Timing::Skipping);
                table.advance(HAND_MILLIS);
                table.rig.set_timing(Timing::SlowFlash);
            }
            table.rig.set_switch(square.into(), closed);
        }
        position = position.play_unchecked(action);
        played.push(action);
    }
    wait(table, SETTLED_MILLIS);
    let figures = table.rig.take_figures();
    measured.add(figures);
    measured.programs += figures.programs;
    measured.erases += figures.erases;
    measured.actions += played.len() as u32;
    table.rig.set_timing(Timing::Skipping);
    // Hands cannot say what a pawn became.
    let squares = |line: &[Action]| -> Vec<String> {
        line.iter().map(|action| action.to_string().trim_end_matches(char::is_alphabetic).to_owned()).collect()
    };
    assert_eq!(squares(&recorded(table)), squares(&played));
}

fn crowded_positions() -> impl Iterator<Item = Position> {
    let crowded = cases("perft.jsonl").into_iter().filter(|case| case["name"].as_str().unwrap().starts_with("speed"));
    crowded.map(|case| case["start"].as_str().unwrap().parse().unwrap())
}

#[test]
#[ignore = "needs the emulator: run firmware/test"]
fn hints_scans_and_memory_keep_to_their_limits() {
    let (mut table, mut measured) = (table_with_a_full_log(), Measured::default());
    for (seed, start) in (0..).zip(crowded_positions()) {
        measure_game(&mut table, &start, seed, &mut measured);
    }
    measured.print();
    // Half of each block of a UF2 file is flash.
    let flash_bytes = project_path("target/firmware/rlyeh.uf2").metadata().unwrap().len() / 2;
    println!("  image: {flash_bytes} bytes");
    assert!(measured.hint_nanos.len() >= 100);
    assert_eq!(measured.erases, 0, "the flash was erased during play");
    assert!(measured.median_hint_nanos() <= 6.0 * MILLISECOND && measured.worst_hint_nanos() <= 10.0 * MILLISECOND);
    assert!((1.0..=5.0 * MILLISECOND).contains(&measured.scan_gap_nanos));
    assert!(flash_bytes <= 512 * KIB);
    assert!(u64::from(measured.stack_bytes) + STATICS_BYTES <= 256 * KIB);
}

/// Times the hints of South's mage, lifted just after a message has come and with these pieces already in the air.
fn time_hint_after(table: &mut Table, message: Option<&ToBoard>, in_air: &[Square]) -> f64 {
    let mage: Square = "i1".parse().unwrap();
    table.advance(1000);
    in_air.iter().for_each(|&square| table.rig.set_switch(square.into(), false));
    wait(table, 300);
    message.into_iter().for_each(|message| assert!(table.link.tell(message)));
    let nanos = time_hint(table, &Position::four_players(), mage);
    // Any sooner, and the board would learn to distrust the switches.
    table.rig.set_timing(Timing::Skipping);
    table.advance(2200);
    in_air.iter().chain([&mage]).for_each(|&square| table.rig.set_switch(square.into(), true));
    nanos
}

#[test]
#[ignore = "needs the emulator: run firmware/test"]
fn no_request_delays_a_hint_by_more_than_10_ms() {
    let mut table = table_with_a_full_log();
    begin(&mut table, &Position::four_players(), HintLevel::Coach);
    table.advance(5000);
    let request = |id, op| ToBoard::Request { id, seen: None, op };
    let (options, settings) = (table.game().unwrap().options(), Settings::DEFAULT);
    let messages = |id: u8| {
        [
            ToBoard::Fetch { game: LONG_GAME, from: 0 },
            ToBoard::Fetch { game: LONG_GAME, from: 399 },
            ToBoard::Fetch { game: LONG_GAME, from: 10_900 },
            ToBoard::Fetch { game: LAST_GAME, from: 0 },
            ToBoard::List { after: Some(LAST_GAME) },
            ToBoard::Ping,
            request(u16::from(id) << 8, Op::Options(options)),
            request(u16::from(id) << 9, Op::Settings(Settings { debounce_millis: id, ..settings })),
        ]
    };
    // The scan itself lights a first lift. A second piece's hints must wait for the main loop.
    for (id, in_air) in [(38, vec![]), (39, vec!["c2".parse().unwrap()])] {
        let undisturbed = time_hint_after(&mut table, None, &in_air);
        let delays = messages(id).map(|message| time_hint_after(&mut table, Some(&message), &in_air) - undisturbed);
        let (usual, later) = (undisturbed / MILLISECOND, delays.map(|delay| delay / MILLISECOND));
        println!("With {in_air:?} in the air, a hint takes {usual:.1} ms, and requests add {later:.1?}");
        assert!(delays.iter().all(|&delay| delay <= 10.0 * MILLISECOND));
    }
    assert_eq!(table.rig.take_figures().resets, 0);
}

#[test]
#[ignore = "needs the emulator: run firmware/test"]
fn with_a_full_log_the_board_wakes_in_half_a_second() {
    let mut table = table_with_a_full_log();
    table.rig.set_timing(Timing::SlowFlash);
    let mut millis = 0;
    while table.link.status().is_none() {
        // A host greets as soon as the port appears.
        if table.link.state() == LinkState::Greeting {
            table.link.reset();
        }
        table.advance(10);
        millis += 10;
        assert!(millis <= 1000 && table.rig.take_figures().resets == 0, "{:?}", table.rig.check());
    }
    println!("With a full log, the board answers after {millis} ms");
    assert_eq!(table.link.status().unwrap().head, Some(table.library.head(LAST_GAME)));
    assert!(millis <= 500);
}
