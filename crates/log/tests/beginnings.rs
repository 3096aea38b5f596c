//! The two entries that begin a game, and the bytes of a later one.

use rlyeh_log::{Coded, Entry, EntryError, GameId, GameState, MAX_ENTRY_BYTES};
use rlyeh_rules::{Position, Roll};

fn start(rules: &str) -> Position {
    Position::four_players().with_house_rules(rules.parse().unwrap()).unwrap()
}

fn bytes(entry: &Entry) -> Vec<u8> {
    entry.encode(&mut [0; MAX_ENTRY_BYTES]).to_vec()
}

#[test]
fn house_rules_follow_the_bytes_of_a_plain_beginning_under_another_tag() {
    let [plain, ruled] = ["", "truce,cleared,rounds=30"].map(|rules| Entry::begin(GameId(7), &start(rules)));
    assert_eq!(bytes(&plain)[0], 0);
    assert_eq!(bytes(&ruled), [&[4], &bytes(&plain)[1..], &[0x85, 0x3c]].concat());
}

#[test]
fn a_start_comes_back_with_its_rules() {
    for rules in ["", "truce", "teams", "cleared", "rounds=1", "truce,teams,cleared,rounds=999"] {
        let entry: Entry = postcard::from_bytes(&bytes(&Entry::begin(GameId(7), &start(rules)))).unwrap();
        let mut state = GameState::empty();
        state.apply(&entry).unwrap();
        assert_eq!((state.head().game, *state.position()), (GameId(7), start(rules)));
        assert_eq!(state.apply(&entry), Err(EntryError::MisplacedBegin));
    }
}

#[test]
fn a_rule_of_a_later_version_is_refused() {
    let mut unknown = bytes(&Entry::begin(GameId(7), &start("truce")));
    *unknown.last_mut().unwrap() |= 8;
    assert!(postcard::from_bytes::<Entry>(&unknown).is_err());
}

#[test]
fn the_longest_beginning_fits_an_entry() {
    let text = "7,nK,7/15/15/7,nP,7/15/15/15/wK,2,wP,3,@,3,eP,2,eK/15/15/15/7,sP,7/15/15/7,sK,7 \
        @ swne - sh3,wc8,nh13,em8 4294967295 4294967295 truce,teams,cleared,rounds=999";
    assert!(bytes(&Entry::begin(GameId(u64::MAX), &text.parse().unwrap())).len() <= MAX_ENTRY_BYTES);
}

#[test]
fn a_hosts_roll_has_the_dice_of_the_boards_under_another_tag() {
    let roll = Coded(Roll::new([3, 4, 6, 1]).unwrap());
    let boards = bytes(&Entry::Roll { roll, way: rlyeh_log::DiceWay::Electronic });
    assert_eq!(bytes(&Entry::HostRoll(roll)), [&[6], &boards[1..boards.len() - 1]].concat());
}
