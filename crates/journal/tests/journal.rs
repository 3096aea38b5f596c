use std::fs;
use std::sync::atomic::{AtomicU64, Ordering};

use rlyeh_game::{Damage, Details, Game, Ledger, Record};
use rlyeh_journal::{Folder, MAX_JOURNAL_BYTES, read_any, read_journal, write_journal};
use rlyeh_library::{Library, Shelf, Storage};
use rlyeh_log::{Coded, DiceWay, Entry, GameId};
use rlyeh_rules::{Action, Position, Roll};
use tempfile::TempDir;

const SAMPLE: &str = include_str!("../../../tests/samples/journal-v1.journal");
const ID: GameId = GameId(7);

fn line(keep: usize, action: &str) -> Entry {
    Entry::lines(keep, &[action.parse::<Action>().unwrap()]).next().unwrap()
}

fn note(comment: &str) -> Record {
    let (marks, variations) = Default::default();
    Record::Note { ply: 0, throw: None, clock_ms: Some(9), replayed: false, comment: comment.into(), marks, variations }
}

/// One of each kind of record, and a line that was taken back.
fn records() -> Vec<Record> {
    let details =
        Details { players: ["Ñandú \"<b>\"\\".into(), "".into(), "North".into(), "".into()], ..Details::default() };
    let mut records = vec![Record::details(details)];
    let begin = Entry::begin(ID, &Position::two_players());
    records.extend(Record::entries(0, [begin, line(0, "c2c3"), line(1, "c14c13"), line(1, "d14d12")]));
    records
        .extend([Record::Clocks([1, 2, 3, 4]), Record::Rolled { round: 1, dice: [2, 2, 3, 3], way: DiceWay::Camera }]);
    records.extend(Record::entries(4, [line(2, "@g5")]).chain([note("fine\nmove")]));
    records
}

fn actions(ledger: &Ledger) -> String {
    ledger.game().actions().map(|action| action.to_string()).collect::<Vec<_>>().join(" ")
}

fn library(folder: &Folder) -> Library {
    let names = AtomicU64::new(100);
    Library::new(folder.clone(), move || names.fetch_add(1, Ordering::Relaxed), || None)
}

fn folder() -> (Folder, TempDir) {
    let data = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let folder = Folder::new(data.path());
    folder.lock().unwrap();
    (folder, data)
}

#[test]
fn version_1_is_read_whole_and_its_records_are_written_the_same() {
    assert_eq!(write_journal(&records()), SAMPLE.replace("rlyeh-journal 1", "rlyeh-journal 3"));
    let ledger = read_journal(SAMPLE.as_bytes()).unwrap();
    let game = ledger.game();
    assert_eq!((actions(&ledger).as_str(), ledger.log().length(), ledger.problem()), ("c2c3 d14d12 @g5", 5, None));
    assert_eq!(
        (game.plies[2].throw.unwrap().dice(), game.plies[0].comment.as_str()),
        (Some([2, 2, 3, 3]), "fine\nmove")
    );
    assert_eq!(game.details.players[0], "Ñandú \"<b>\"\\");
}

#[test]
fn a_stored_date_or_level_that_is_none_is_kept_as_a_tag() {
    let stored = r#"{"details": {"date": "2026-02-31", "computers": ["club", null, "stockfish", null]}}"#;
    let details = Ledger::of(&[serde_json::from_str(stored).unwrap()]).unwrap().details().clone();
    assert_eq!((details.date, details.seats.map(|seat| seat.is_computer())), (None, [true, false, false, false]));
    assert_eq!(details.tags, [("Date".into(), "2026-02-31".into()), ("NorthComputer".into(), "stockfish".into())]);
}

#[test]
fn cut_at_any_byte_it_opens_with_every_whole_entry_says_so_and_can_go_on() {
    let (folder, _data) = folder();
    let path = folder.journal_path(Shelf::Games, ID);
    for cut in 0..=SAMPLE.len() {
        let left = &SAMPLE.as_bytes()[..cut];
        // As with a journal of an earlier release, no length is known.
        drop(fs::remove_dir_all(folder.root().join("lengths")));
        fs::write(&path, left).unwrap();
        let text = String::from_utf8_lossy(left);
        let whole = text.lines().filter(|line| line.contains("\"index\"") && line.ends_with("}}")).count();
        let ledger = folder.read(Shelf::Games, ID).unwrap();
        assert_eq!(ledger.log().length() as usize, whole, "cut at {cut}");
        let is_torn = text.lines().last().is_some_and(|last| !SAMPLE.lines().any(|line| line == last));
        assert_eq!(!ledger.damage().is_none(), is_torn, "cut at {cut}");

        let missing = |record: &Record| matches!(record, Record::Entry { index, .. } if *index as usize >= whole);
        folder.append(ID, &records().into_iter().filter(missing).collect::<Vec<_>>()).unwrap();
        assert_eq!(actions(&folder.read(Shelf::Games, ID).unwrap()), "c2c3 d14d12 @g5", "cut at {cut}");
        assert!(fs::read(&path).unwrap().starts_with(left));
    }
}

#[test]
fn any_flipped_bit_is_put_right_and_told() {
    let sound = read_journal(SAMPLE.as_bytes()).unwrap();
    for at in SAMPLE.find('\n').unwrap()..SAMPLE.len() {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        bytes[at] ^= 1 << (at % 8);
        let ledger = read_journal(&bytes).unwrap();
        assert_eq!(ledger.game(), sound.game(), "byte {at}");
        // A capital in a checksum reads as the small letter does.
        assert!(ledger.problem().is_some() || bytes.eq_ignore_ascii_case(SAMPLE.as_bytes()), "byte {at}");
    }
}

#[test]
fn a_lost_electronic_roll_is_rebuilt_as_its_version_wrote_it() {
    let (roll, way) = (Roll::new([2, 2, 3, 3]).unwrap(), DiceWay::Electronic);
    for (version, entry) in [(2, Entry::Roll { roll: Coded(roll), way }), (3, Entry::HostRoll(Coded(roll)))] {
        let entries =
            [Entry::begin(ID, &Position::two_players()), line(0, "k1j3"), line(1, "c14c13"), entry, line(2, "@g5")];
        let mut records: Vec<Record> = Record::entries(0, entries).collect();
        records.insert(3, Record::Rolled { round: 1, dice: roll.dice(), way });
        let sound = Ledger::of(&records).unwrap();
        records.remove(4);
        let text = write_journal(&records).replacen(" 3\n", &format!(" {version}\n"), 1);
        assert_eq!(read_journal(text.as_bytes()).unwrap().state().head(), sound.state().head(), "{version}");
    }
}

#[test]
fn what_follows_a_lost_line_is_saved_if_only_one_game_fits_it() {
    let roll = Entry::Roll { roll: Coded(Roll::new([2, 2, 3, 3]).unwrap()), way: DiceWay::Typed };
    let entries = [
        Entry::begin(ID, &Position::two_players()),
        line(0, "k1j3"),
        line(1, "c14c13"),
        roll,
        line(2, "@g5"),
        line(3, "j3h4"),
        line(4, "d14d13"),
    ];
    let mut records: Vec<Record> = Record::entries(0, entries).collect();
    records.insert(3, Record::Rolled { round: 1, dice: [2, 2, 3, 3], way: DiceWay::Typed });
    let text = write_journal(&records);
    let sound = read_journal(text.as_bytes()).unwrap();
    let without = |index: u32| {
        let lost = text.lines().find(|line| line.contains(&format!("\"index\":{index},"))).unwrap();
        // The line end goes too, which must not cost the next line.
        read_journal(text.replace(&format!("{lost}\n"), &"\0".repeat(lost.len() + 1)).as_bytes()).unwrap()
    };
    for index in [3, 4] {
        let ledger = without(index);
        assert_eq!(
            (ledger.state().head(), ledger.damage().rebuilt_entries),
            (sound.state().head(), 1),
            "entry {index}"
        );
    }
    // Any of North's moves could have been there.
    let ledger = without(2);
    assert!(
        matches!(ledger.damage(), Damage { stranded_entries: 4, rebuilt_entries: 0, .. }) && actions(&ledger) == "k1j3"
    );
}

#[test]
fn a_zeroed_end_is_told_in_the_list_and_in_what_is_exported() {
    let (folder, _data) = folder();
    let mut bytes = SAMPLE.as_bytes().to_vec();
    bytes.iter_mut().rev().take(120).for_each(|byte| *byte = 0);
    fs::write(folder.journal_path(Shelf::Games, ID), &bytes).unwrap();
    let (listed, file) = (library(&folder).list(Shelf::Games).unwrap().remove(0), read_any(&bytes).unwrap());
    assert!(
        listed.actions == 2 && listed.problem.as_ref().is_some_and(|problem| problem.contains("bytes cannot be read"))
    );
    assert_eq!((&file.warning, &file.games[0].details.tags[0].1), (&listed.problem, listed.problem.as_ref().unwrap()));
}

#[test]
fn no_append_takes_a_journal_past_what_its_reader_accepts_and_moves_have_the_last_room() {
    let (folder, _data) = folder();
    folder.append(ID, &records()).unwrap();
    let comment = [note(&"x".repeat(1 << 19))];
    assert_eq!((0..100).take_while(|_| folder.append(ID, &comment).is_ok()).count(), 17);
    let details = [Record::details(Details { comment: "x".repeat(1 << 19), ..Details::default() })];
    assert_eq!((0..100).take_while(|_| folder.append(ID, &details).is_ok()).count(), 44);
    let entries: Vec<Record> = Record::entries(5, vec![line(2, "@g5"); 1000]).collect();
    let added = (0..100).take_while(|_| folder.append(ID, &entries).is_ok()).count();
    let size = folder.journal_path(Shelf::Games, ID).metadata().unwrap().len();
    assert!((1..100).contains(&added) && size <= MAX_JOURNAL_BYTES && folder.read(Shelf::Games, ID).is_ok());
}

#[test]
fn a_later_version_is_refused_with_what_to_do() {
    let why = read_any(SAMPLE.replacen("journal 1", "journal 9", 1).as_bytes()).unwrap_err().to_string();
    assert!(why.contains("version 9") && why.contains("update rlyeh"), "{why}");
}

#[test]
fn a_journal_reads_after_mail_or_an_editor_has_had_it() {
    let utf16: Vec<u8> = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [SAMPLE.replace('\n', "\r\n"), SAMPLE.replace('\n', "\r"), format!("\u{feff}{SAMPLE}")];
    for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(read_any(&bytes).unwrap(), read_any(SAMPLE.as_bytes()).unwrap());
    }
}

#[test]
fn an_import_is_all_or_nothing_even_when_it_is_killed() {
    let (folder, data) = folder();
    let mut huge = Game::new(Position::two_players());
    huge.details.comment = "\u{1}".repeat(6 << 20);
    let refusal = library(&folder).import(&[Game::new(Position::two_players()), huge]).unwrap_err();
    assert_eq!(refusal.message.reason(), "journal.full");
    assert_eq!((folder.list(Shelf::Games).unwrap().len(), fs::read_dir(data.path()).unwrap().count()), (0, 3));

    for (left_behind, id) in [("1.import-draft", GameId(1)), ("2.import-ready", GameId(2))] {
        let path = data.path().join(left_behind);
        fs::create_dir(&path).and_then(|()| fs::write(path.join(format!("{id}.journal")), SAMPLE)).unwrap();
    }
    folder.lock().unwrap();
    let ids: Vec<GameId> = folder.list(Shelf::Games).unwrap().iter().map(|file| file.id).collect();
    assert_eq!((ids, fs::read_dir(data.path()).unwrap().count()), (vec![GameId(2)], 3));
}

#[test]
fn a_list_after_a_restart_reads_only_the_journals_that_have_changed() {
    let (folder, _data) = folder();
    let first = library(&folder);
    let ids = first.import(&vec![Game::new(Position::two_players()); 20]).unwrap();
    first.list(Shelf::Games).unwrap();
    first.save_catalogue();

    // This one is spoilt in a way that only reading it would show.
    let path = folder.journal_path(Shelf::Games, ids[0]);
    let before = path.metadata().unwrap();
    fs::write(&path, vec![0; before.len() as usize]).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(before.modified().unwrap()).unwrap();
    folder.append(ids[1], &Record::entries(1, [line(0, "c2c3")]).collect::<Vec<_>>()).unwrap();
    let restarted = library(&folder);
    let counts = |opened: Option<GameId>| {
        opened.into_iter().for_each(|id| drop(restarted.open(id)));
        let games = restarted.list(Shelf::Games).unwrap();
        (
            games.iter().map(|game| game.actions).sum::<usize>(),
            games.iter().filter(|game| game.problem.is_some()).count(),
        )
    };
    assert_eq!([counts(None), counts(Some(ids[0]))], [(1, 0), (1, 1)]);
}

#[test]
fn only_one_daemon_can_hold_a_folder() {
    let (folder, _data) = folder();
    let lock = folder.lock().unwrap();
    assert!(folder.lock().is_err_and(|why| why.message.reason() == "journal.locked"));
    drop(lock);
    assert!(folder.lock().is_ok());
}

#[test]
fn the_game_written_last_is_listed_first_though_the_clock_has_gone_back() {
    let (before, data) = folder();
    before.append(ID, &records()).unwrap();
    let tomorrow = std::time::SystemTime::now() + std::time::Duration::from_secs(86_400);
    let journal = fs::File::options().write(true).open(before.journal_path(Shelf::Games, ID)).unwrap();
    journal.set_modified(tomorrow).unwrap();

    let folder = Folder::new(data.path());
    let listed = || folder.list(Shelf::Games).unwrap().iter().map(|game| game.id.0).collect::<Vec<_>>();
    folder.append(GameId(2), &records()).unwrap();
    folder.import(&[(GameId(1), read_journal(SAMPLE.as_bytes()).unwrap().game())]).unwrap();
    assert_eq!(listed(), [1, 2, 7]);
    folder.append(GameId(2), &[note("later")]).unwrap();
    assert_eq!(listed(), [2, 1, 7]);
}

#[test]
fn the_clocks_of_every_version_open_as_they_stood_and_go_back_with_the_moves() {
    let samples: [(&[u8], _); 2] = [
        (include_bytes!("../../../tests/samples/journal-v2-clocks.journal"), [58_673, 62_993]),
        (include_bytes!("../../../tests/samples/journal-v3.journal"), [58_083, 90_000]),
    ];
    for (sample, expected) in samples {
        let mut ledger = read_journal(sample).unwrap();
        let left = |ledger: &Ledger| [0, 2].map(|army| ledger.turns().time_left(0)[army].unwrap());
        assert_eq!((ledger.game().plies.len(), left(&ledger), ledger.problem()), (3, expected, None));
        let takeback = Record::entries(ledger.log().length(), Entry::lines(1, &[])).next().unwrap();
        ledger.apply(&takeback).unwrap();
        assert_eq!(left(&ledger), [ledger.game().plies[0].clock_ms.unwrap(), 60_000]);
    }
}

#[test]
fn a_noted_length_of_version_1_shows_a_cut_for_good() {
    let (folder, _data) = folder();
    fs::create_dir(folder.root().join("lengths")).unwrap();
    fs::write(folder.root().join(format!("lengths/{ID}")), include_bytes!("../../../tests/samples/length-v1")).unwrap();
    fs::write(folder.journal_path(Shelf::Games, ID), SAMPLE).unwrap();
    for _ in 0..2 {
        assert_eq!(folder.read(Shelf::Games, ID).unwrap().damage().cut_bytes, 2000 - SAMPLE.len());
        folder.append(ID, &[note("later")]).unwrap();
    }
}
