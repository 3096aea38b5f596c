//! The real daemon and the real firmware together.

use rlyeh_emulated_board::EmulatedBoard;

use crate::room::Room;
use crate::table::actions;

/// With a reboot in the second.
fn play_three_rounds(room: &mut Room) {
    let moves = actions(&["h2h4", "h14h12", "c2c3", "c14c13", "m2m4", "m14m12"]);
    room.play(moves[0]);
    room.play(moves[1]);
    let landing = room.roll(r#"{"dice": [2, 2, 2, 2]}"#);
    room.play(landing);

    room.play(moves[2]);
    room.board.cut_power();
    room.run(500);
    room.play(moves[3]);
    let landing = room.roll(r#"{"dice": [6, 5, 3, 4]}"#);
    assert_eq!(landing.to_string(), "@h12", "Cthulhu eats North's sectarian");
    room.play(landing);

    room.play(moves[4]);
    room.play(moves[5]);
    let landing = room.roll("{}");
    room.play(landing);
    assert_eq!(room.position.round(), 4);
}

#[test]
#[ignore = "needs the emulator and a daemon: run firmware/test"]
fn the_daemon_plays_three_rounds_with_a_reboot_in_the_second() {
    play_three_rounds(&mut Room::new(EmulatedBoard::start().unwrap()));
}
