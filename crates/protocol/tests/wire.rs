//! The bytes that are frozen, a board of another version, and frames under noise.

use rand::prelude::*;
use rlyeh_log::{Entry, GameId, Head};
use rlyeh_protocol::*;
use rlyeh_rules::Position;
use serde::{Serialize, de::DeserializeOwned};

/// Every frame of the link's two earlier versions, as their releases wrote them.
const EARLIER_FRAMES: &str =
    concat!(include_str!("../../../tests/samples/link-v1.hex"), include_str!("../../../tests/samples/link-v2.hex"));
const HELLO: Hello = Hello { magic: *b"rlyeh", version: 1, oldest: 1, release: [0, 1, 0] };

fn earlier_frames(direction: &str) -> Vec<Vec<u8>> {
    EARLIER_FRAMES.lines().filter_map(|line| hex::decode(line.strip_prefix(direction)?).ok()).collect()
}

fn frame(message: &impl Serialize) -> Vec<u8> {
    let mut outbox = Outbox::<512>::default();
    assert!(outbox.send(message));
    outbox.pending().to_vec()
}

fn decode<M: DeserializeOwned>(bytes: &[u8]) -> Vec<Result<M, FrameError>> {
    let mut decoder = Decoder::default();
    bytes.iter().filter_map(|&byte| decoder.push(byte)).collect()
}

fn to_host() -> [ToHost; 4] {
    let mut batch = Batch::new(Head::empty(GameId(7)));
    batch.push(&Entry::begin(GameId(7), &Position::four_players()));
    let answer = ToHost::Answer { id: 9, refusal: Some(Refusal::Stale) };
    [ToHost::Hello(HELLO), ToHost::Scene(Scene::default()), ToHost::Entries(batch), answer]
}

#[test]
fn the_hello_and_the_request_for_the_bootloader_are_frozen() {
    assert!(earlier_frames("to-host ").contains(&frame(&ToHost::Hello(HELLO))));
    for message in [ToBoard::Hello(HELLO), ToBoard::Bootloader] {
        assert!(earlier_frames("to-board ").contains(&frame(&message)), "{message:?}");
    }
}

#[test]
fn the_stored_settings_are_frozen() {
    let only = |index: u8| Sites::from_iter([Site::try_from(index).unwrap()]);
    let (ignored, bridged) = (only(3), only(90));
    let settings = Settings { brightness: 55, palette: Palette::ColourBlind, debounce_millis: 60, ignored, bridged };
    let mut stored = [0; 33];
    (stored[0], stored[1], stored[2], stored[3], stored[24]) = (55, 1, 60, 1 << 3, 1);
    assert_eq!(postcard::to_slice(&settings, &mut [0; 100]).unwrap(), stored);
}

struct Untouched;

impl Logs for Untouched {
    fn head(&mut self, _: GameId) -> Head {
        unreachable!()
    }

    fn head_at(&mut self, _: GameId, _: u32) -> Head {
        unreachable!()
    }

    fn entry(&mut self, _: GameId, _: u32) -> Option<Entry> {
        unreachable!()
    }

    fn append(&mut self, _: GameId, _: &mut dyn Iterator<Item = Entry>) {
        unreachable!()
    }

    fn fork(&mut self, _: GameId) {
        unreachable!()
    }

    fn is_deleted(&mut self, _: GameId) -> bool {
        unreachable!()
    }
}

#[test]
fn a_board_of_another_version_is_named_and_left_alone_but_can_be_rebooted() {
    let mut link = HostLink::new(0);
    link.poll(0, &mut Untouched);
    link.outbox.clear();
    for byte in earlier_frames("to-host ").concat() {
        assert_eq!(link.receive(byte, 0, &mut Untouched), None);
    }
    // Long enough for the board to roll by itself.
    (0..10_000).step_by(100).for_each(|now| link.poll(now, &mut Untouched));
    assert_eq!((link.state(), link.status(), link.damaged_frames()), (LinkState::OtherVersion(HELLO), None, 0));
    assert!(!link.tell(&ToBoard::Go) && link.enter_bootloader());
    assert_eq!(link.outbox.pending(), frame(&ToBoard::Bootloader));
}

#[test]
fn a_damaged_frame_never_reads_as_another_message_and_never_harms_the_next() {
    let mut rng = StdRng::seed_from_u64(1);
    for message in to_host() {
        for _ in 0..300 {
            let mut bytes = frame(&message);
            let at = rng.random_range(0..bytes.len());
            match rng.random_range(0..4) {
                0 => drop(bytes.remove(at)),
                1 => bytes[at] ^= 1 << rng.random_range(0..8),
                2 => bytes.insert(at, bytes[at]),
                _ => drop(bytes.splice(at..at, b"AT+CGMI\r".repeat(rng.random_range(1..80)))),
            }
            bytes.extend(frame(&ToHost::Hello(HELLO)));
            let mut read: Vec<ToHost> = decode(&bytes).into_iter().flatten().collect();
            assert_eq!(read.pop(), Some(ToHost::Hello(HELLO)));
            assert!(read.iter().all(|read| *read == message));
        }
    }
}

#[test]
fn the_tail_of_an_overlong_frame_and_a_message_from_the_future_are_passed_over() {
    let hidden = [&[1; MAX_FRAME_BYTES][..], &frame(&ToBoard::Bootloader)[1..]].concat();
    assert_eq!(decode::<ToBoard>(&hidden), [Err(FrameError::TooLong)]);
    assert_eq!(decode::<ToBoard>(&frame(&(99u8, 1u8))), [Err(FrameError::Unknown)]);
    assert_eq!(decode::<ToBoard>(&frame(&(ToBoard::Ping, 1u8))), [Err(FrameError::Unknown)]);
}

#[test]
fn a_full_outbox_drops_whole_frames() {
    let mut outbox = Outbox::<100>::default();
    let sent = (0..100).filter(|_| outbox.send(&ToBoard::Hello(HELLO))).count();
    assert_eq!(outbox.pending(), frame(&ToBoard::Hello(HELLO)).repeat(sent));
    assert_eq!(sent, 100 / frame(&ToBoard::Hello(HELLO)).len());
}
