//! The log in flash: its size, its wear, and power cuts.

use rand::prelude::*;
use rlyeh_board::{FlashLog, WhichCopy};
use rlyeh_log::{Coded, Entry, GameId, Head};
use rlyeh_rules::{Action, Position, Roll};
use rlyeh_virtual_board::SimulatedFlash;

fn mounted(flash: &SimulatedFlash) -> FlashLog<SimulatedFlash> {
    let mut log = FlashLog::new(flash.clone());
    log.mount();
    while !log.survey(100) {}
    log
}

fn entry(game: u64, index: u32) -> Entry {
    let action: Action = "h2h4".parse().unwrap();
    match index {
        0 => Entry::begin(GameId(game), &Position::two_players()),
        keep => Entry::Line { keep, add: [Coded(action)].into_iter().collect() },
    }
}

fn read(log: &mut FlashLog<SimulatedFlash>, game: u64) -> Vec<Entry> {
    let mut entries = Vec::new();
    log.read(GameId(game), 0, WhichCopy::Last, &mut |batch| {
        assert_eq!(batch.after, entries.iter().fold(Head::empty(GameId(game)), |head, entry| head.after(entry)));
        entries.extend(batch.entries());
        true
    });
    entries
}

fn whole(game: u64, length: u32) -> Vec<Entry> {
    (0..length).map(|index| entry(game, index)).collect()
}

#[test]
fn a_megabyte_holds_the_longest_game_and_many_before_it() {
    let flash = SimulatedFlash::erased(256);
    let mut log = mounted(&flash);
    let games = (0..100).map(|game| (game, 300)).chain([(100, 11_000)]);
    games.for_each(|(game, length)| whole(game, length).iter().for_each(|entry| log.append(entry)));
    let mut log = mounted(&flash);
    assert_eq!((log.games().count(), log.last().unwrap().length), (101, 11_000));
    assert_eq!(read(&mut log, 0), whole(0, 300));
}

/// The figures of docs/web-serial.md.
#[test]
fn a_megabyte_keeps_160_games_or_10_000_rounds_and_warns_in_time() {
    let roll = Entry::HostRoll(Coded(Roll::new([6; 4]).unwrap()));
    for (rounds, warned_after, lost_after) in [(40, 151, 161), (200, 50, 53)] {
        let mut log = mounted(&SimulatedFlash::erased(256));
        let mut warnings = Vec::new();
        while warnings.is_empty() || log.games().any(|head| head.game == GameId(0)) {
            log.append(&Entry::begin(GameId(warnings.len() as u64), &Position::four_players()));
            for round in 0..rounds {
                (1..=5).for_each(|turn| log.append(&entry(0, 5 * round + turn)));
                log.append(&roll);
                log.tidy();
            }
            warnings.push(log.is_nearly_full());
        }
        let first_warning = warnings.iter().position(|&warns| warns).unwrap() + 1;
        assert_eq!((first_warning, warnings.len()), (warned_after, lost_after));
        log.note_backup(false);
        assert!(!log.is_nearly_full());
    }
}

#[test]
fn the_note_of_a_backup_is_frozen_and_covers_no_later_entry() {
    let flash = SimulatedFlash::erased(8);
    let mut log = mounted(&flash);
    whole(1, 300).iter().for_each(|entry| log.append(entry));
    log.note_backup(true);
    assert!(flash.bytes().windows(3).any(|item| item == [0x83, 44, 1]));
    for has_gone_on in [false, true] {
        let flash = SimulatedFlash::holding(flash.bytes());
        let mut log = mounted(&flash);
        (300..300 + u32::from(has_gone_on)).for_each(|index| log.append(&entry(1, index)));
        whole(2, 500).iter().for_each(|entry| log.append(entry));
        assert_eq!(mounted(&flash).is_nearly_full(), has_gone_on);
    }
}

#[test]
fn the_oldest_games_give_way_and_no_write_waits_for_an_erase() {
    let flash = SimulatedFlash::erased(12);
    let mut log = mounted(&flash);
    for game in 0..20 {
        for entry in whole(game, 400) {
            let erases = flash.erases();
            log.append(&entry);
            assert_eq!(flash.erases(), erases);
            log.tidy();
        }
    }
    let kept: Vec<u64> = mounted(&flash).games().map(|head| head.game.0).collect();
    assert!(kept.len() >= 3 && kept.starts_with(&[19, 18, 17]), "{kept:?}");
    assert_eq!(log.games().map(|head| head.game.0).collect::<Vec<_>>(), kept);
    // A host that was at a game which has gone since misses none of the others.
    let listed = std::iter::successors(log.game_after(Some(GameId(3))), |head| log.game_after(Some(head.game)));
    assert!(listed.map(|head| head.game.0).eq(kept.iter().rev().copied()));
    kept.into_iter().for_each(|game| assert_eq!(read(&mut log, game), whole(game, 400)));
}

#[test]
fn a_cut_at_any_byte_of_a_write_loses_at_most_that_entry() {
    // The writes that are cut include a beginning, and the turn from one page to the next.
    let before = SimulatedFlash::erased(8);
    let mut log = mounted(&before);
    whole(1, 215).iter().for_each(|entry| log.append(entry));
    let image = before.bytes();
    for cut in 0..900 {
        let flash = SimulatedFlash::holding(image.clone());
        let mut log = mounted(&flash);
        flash.cut_power_after(Some(cut));
        let written = whole(2, 60).iter().take_while(|entry| (log.append(entry), !log.has_failed()).1).count() as u32;
        assert!(written < 60);
        flash.cut_power_after(None);

        let mut log = mounted(&flash);
        let kept = read(&mut log, 2).len() as u32;
        assert!(kept == written || kept == written + 1, "cut at {cut}");
        (kept..60).for_each(|index| log.append(&entry(2, index)));
        let mut log = mounted(&flash);
        assert_eq!((read(&mut log, 1), read(&mut log, 2)), (whole(1, 215), whole(2, 60)), "cut at {cut}");
    }
}

#[test]
fn cuts_during_erases_and_writes_never_lose_the_current_game() {
    let mut rng = StdRng::seed_from_u64(1);
    let flash = SimulatedFlash::erased(10);
    for game in 0..40 {
        let mut length = 0;
        while length < 300 {
            let mut log = mounted(&flash);
            let kept = read(&mut log, game);
            assert!(kept.len() as u32 >= length && kept == whole(game, kept.len() as u32), "game {game}");
            length = kept.len() as u32;
            flash.cut_power_after(Some(rng.random_range(0..6000)));
            while length < 300 && flash.has_power() {
                log.append(&entry(game, length));
                length += u32::from(!log.has_failed());
                log.tidy();
            }
            flash.cut_power_after(None);
        }
    }
}

#[test]
fn what_another_firmware_left_is_no_obstacle() {
    for seed in 0..5 {
        let mut bytes = vec![0; 8 * 4096];
        StdRng::seed_from_u64(seed).fill_bytes(&mut bytes);
        let flash = SimulatedFlash::holding(bytes);
        let mut log = mounted(&flash);
        whole(1, 500).iter().for_each(|entry| log.append(entry));
        assert_eq!(read(&mut mounted(&flash), 1), whole(1, 500));
    }
}

#[test]
fn a_flash_of_version_1_opens_whole_and_its_game_goes_on() {
    let mut bytes = include_bytes!("../../../tests/samples/flash-v1.bin").to_vec();
    bytes.resize(8 * 4096, 0xff);
    let flash = SimulatedFlash::holding(bytes);
    let mut log = mounted(&flash);
    assert_eq!((read(&mut log, 1), read(&mut log, 2)), (whole(1, 250), whole(2, 3)));
    whole(2, 9)[3..].iter().chain(&whole(3, 4)).for_each(|entry| log.append(entry));
    let mut log = mounted(&flash);
    assert_eq!([1, 2, 3].map(|game| read(&mut log, game)), [whole(1, 250), whole(2, 9), whole(3, 4)]);
}

#[test]
fn earlier_games_are_read_a_little_at_a_time_while_play_and_erasing_go_on() {
    let flash = SimulatedFlash::erased(16);
    let mut log = mounted(&flash);
    (0..4).for_each(|game| whole(game, 900).iter().for_each(|entry| log.append(entry)));
    let mut log = FlashLog::new(flash.clone());
    log.mount();
    assert_eq!(log.last().unwrap().length, 900);
    let mut length = 900;
    while !log.survey(7) {
        log.append(&entry(3, length));
        length += 1;
        log.tidy();
    }
    assert!(length > 1000 && flash.erases() > 0);
    assert_eq!(log.games().collect::<Vec<_>>(), mounted(&flash).games().collect::<Vec<_>>());

    let steps = (1..).find(|_| log.approach(GameId(2), 850, WhichCopy::Longest, 100));
    assert_eq!((steps, read(&mut log, 2)), (Some(9), whole(2, 900)));
}
