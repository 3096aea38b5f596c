use rlyeh_game::{Game, Invitation, Seat, Seen};
use rlyeh_host::HostCommand;
use rlyeh_log::DiceMode;
use rlyeh_protocol::Meaning;
use rlyeh_rules::{Action, Army, Position, Square};
use rlyeh_table::{Choices, Command, Crossing, GuestCommand, Reply};
use rlyeh_virtual_board::Rig;

use crate::common::World;
use crate::tables::{beginners, clocks, started};

const ANA: Invitation = Invitation(7);

fn with_guest(army: Army, change: impl FnOnce(&mut Game)) -> World {
    let mut world = started(change);
    world.command(Command::Invite(army, ANA, Some("Ana".into()))).unwrap();
    world
}

/// Gives the reason for a refusal.
fn send(world: &mut World, command: GuestCommand, seen: Option<&Seen>) -> Result<Reply, String> {
    let ticket = world.submit(HostCommand::Guest(ANA, command), seen);
    let reply = world.reply(ticket).map_err(|fault| fault.message.key().to_owned());
    world.wait(300);
    reply
}

fn play(world: &mut World, action: &str) -> Result<Reply, String> {
    send(world, GuestCommand::Move(action.parse().unwrap()), None)
}

fn switch(world: &mut World, square: &str, closed: bool) {
    world.board.set_switch(square.parse::<Square>().unwrap().into(), closed);
}

fn told(world: &mut World) -> String {
    world.table().view().demand.unwrap().text
}

fn is_lit(world: &World) -> bool {
    world.board.scene().lit().any(|(_, light)| light.meaning() == Meaning::Advice)
}

fn choose_seats(seats: [Seat; 4]) -> Command {
    Command::Choose(Box::new(Choices { seats: Some(seats), ..Choices::default() }))
}

#[test]
fn a_guests_move_is_lit_and_told_and_no_clock_runs_until_hands_have_made_it() {
    let mut world = with_guest(Army::South, |game| game.details.time_controls = clocks(60, 0));
    world.wait(10_000);
    assert_eq!(told(&mut world), "Ana is to move, and is not connected.");
    play(&mut world, "h2h4").unwrap();
    let left = world.table().time_left();
    assert!((49_000..=50_000).contains(&left[0].unwrap()), "{left:?}");
    world.wait(120_000);
    assert_eq!(told(&mut world), "Ana moves South’s sectarian from h2 to h4. Make that move for them.");
    assert!(is_lit(&world) && world.recorded().is_empty() && world.table().time_left() == left);

    // No other move is taken in its place.
    world.play("h2h3");
    assert_eq!((world.recorded(), world.table().time_left()), (String::new(), left));
    switch(&mut world, "h3", false);
    world.wait(200);
    switch(&mut world, "h4", true);
    world.wait_until(|world| world.recorded() == "h2h4");
    assert_eq!(world.table().ledger().game().plies[0].clock_ms, left[0]);
}

#[test]
fn no_clock_runs_while_the_table_finishes_a_guests_castling() {
    let start = "7,nK,7/15/15/15/15/15/15/7,@,7/15/15/15/15/15/15/7,sK,4,sR,2 s sn m1 - 0 1".parse().unwrap();
    let mut world = World::new(1, &start);
    let mut game = Game::new(start);
    game.details.time_controls = clocks(60, 0);
    world.command(Command::Start(Box::new(game))).unwrap();
    world.command(Command::Invite(Army::South, ANA, None)).unwrap();
    play(&mut world, "h1k1").unwrap();
    for (square, closed) in [("h1", false), ("k1", true), ("m1", false), ("j1", true)] {
        assert!(world.table().time_left()[2] >= Some(59_900), "before {square}: {:?}", world.table().time_left());
        switch(&mut world, square, closed);
        world.wait(5000);
    }
    assert_eq!((world.recorded(), world.table().view().running), ("h1k1".into(), Some('n')));
}

#[test]
fn a_move_that_has_arrived_outlives_a_restart_of_both_ends() {
    let mut world = with_guest(Army::South, |_| {});
    play(&mut world, "h2h4").unwrap();
    world.stop_host(1000);
    world.reboot_board();
    world.wait(8000);
    assert!(is_lit(&world));
    assert_eq!(play(&mut world, "c2c3"), Err("guests.already-moved".into()));
    world.play("h2h4");
    assert_eq!(world.recorded(), "h2h4");
}

#[test]
fn a_move_counts_once_and_not_against_an_older_position() {
    let mut world = with_guest(Army::North, |_| {});
    assert_eq!(play(&mut world, "h14h12"), Err("guests.not-your-turn".into()));
    world.play("c2c3");
    let (seen, reply) = (world.table().ledger().seen(), GuestCommand::Move("h14h12".parse().unwrap()));
    assert_eq!(play(&mut world, "resign-s"), Err("guests.not-a-move".into()));
    assert!(play(&mut world, "h2h4").is_err_and(|why| why.starts_with("illegal.")));
    for _ in 0..2 {
        assert_eq!(send(&mut world, reply, Some(&seen)), Ok(Reply::Done));
    }
    world.play("h14h12");
    assert_eq!(
        [send(&mut world, reply, Some(&seen)), send(&mut world, reply, None)],
        [Ok(Reply::Done), Ok(Reply::Done)]
    );
    assert_eq!((world.recorded(), is_lit(&world)), ("c2c3 h14h12".into(), false));

    world.command(Command::Undo(Crossing::Confirmed)).unwrap();
    world.mend();
    assert_eq!(send(&mut world, reply, Some(&seen)), Err("guests.stale".into()));
    assert_eq!((world.recorded(), is_lit(&world)), ("c2c3".into(), false));
}

#[test]
fn a_move_that_is_taken_back_by_hand_binds_the_guest_no_more() {
    let mut world = with_guest(Army::South, |_| {});
    play(&mut world, "h2h4").unwrap();
    world.play("h2h4");
    for (square, closed) in [("h4", false), ("h2", true)] {
        switch(&mut world, square, closed);
        world.wait(300);
    }
    world.wait_until(|world| world.recorded().is_empty());
    world.wait(3000);
    assert!(!is_lit(&world));
    play(&mut world, "c2c3").unwrap();
    world.play("c2c3");
    assert_eq!(world.recorded(), "c2c3");
}

#[test]
fn the_table_can_take_a_seat_back_or_give_it_away_while_its_move_waits() {
    for command in [Command::Withdraw(Army::South), Command::Invite(Army::South, Invitation(8), None)] {
        let mut world = with_guest(Army::South, |_| {});
        play(&mut world, "h2h4").unwrap();
        world.command(command).unwrap();
        assert_eq!(play(&mut world, "h2h4"), Err("guests.no-seat".into()));
        assert!(!is_lit(&world));
        world.play("c2c3");
        assert_eq!(world.recorded(), "c2c3");
    }
    let mut world = with_guest(Army::South, |_| {});
    world.command(choose_seats([Seat::Person; 4])).unwrap();
    play(&mut world, "h2h4").unwrap();
    world.command(choose_seats(beginners("s"))).unwrap();
    assert_eq!(play(&mut world, "h2h4"), Err("guests.no-seat".into()));
    world.wait_until(|world| told(world).starts_with("The computer moves"));
}

#[test]
fn the_roll_falls_to_the_last_in_the_round_who_is_no_computer() {
    let refused = Err("guests.not-your-roll".to_owned());
    for (guest, computers, dice, rolls) in [
        (Army::North, "", DiceMode::Press, true),
        (Army::North, "", DiceMode::Table, false),
        (Army::South, "", DiceMode::Press, false),
        (Army::South, "n", DiceMode::Press, true),
    ] {
        let mut world =
            with_guest(guest, |game| (game.details.seats, game.options.dice) = (beginners(computers), dice));
        assert_eq!(send(&mut world, GuestCommand::Roll, None), Err("refused.not-cthulhus-turn".into()));
        let add: Vec<Action> = ["c2c3", "c14c13"].map(|action| action.parse().unwrap()).into();
        world.command(Command::Rewrite { keep: 0, add, crossing: Crossing::Confirmed }).unwrap();
        world.mend();
        let [first, again] = [(); 2].map(|()| send(&mut world, GuestCommand::Roll, None));
        assert!(first == again && if rolls { matches!(first, Ok(Reply::Rolled(_))) } else { first == refused });
    }
}

#[test]
fn an_invitation_ends_for_good_when_its_game_leaves_the_board() {
    let mut world = with_guest(Army::South, |_| {});
    let id = world.table().ledger().id();
    assert_eq!(world.stored(id).into_game().details.seats, [Seat::Person; 4]);
    world.command(Command::Start(Box::new(Game::new(Position::two_players())))).unwrap();
    assert_eq!(play(&mut world, "h2h4"), Err("guests.no-seat".into()));
    world.command(Command::Resume(id)).unwrap();
    assert_eq!(play(&mut world, "h2h4"), Err("guests.no-seat".into()));
}
