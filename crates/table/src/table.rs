//! Joins the parts: hands each command, message and moment to the one whose business it is.

use rlyeh_game::{Invitation, Ledger, Record, Seen};
use rlyeh_library::{Current, Edited, Library};
use rlyeh_log::{Coded, DiceWay, GameId};
use rlyeh_protocol::{Ask, Op, Phase, ResetCause, Signs, Status, ToBoard, ToHost, Traced};
use rlyeh_rules::{Action, Position, Roll, Turn};
use rlyeh_wording::{Fault, fault};

use crate::board_link::{BoardKind, BoardLink};
use crate::choices::{Choices, check_new_game};
use crate::clocks::{self, Mover, RunningClock};
use crate::command::{Command, Reply, Role, Sender, Ticket};
use crate::computers::{Advice, Computers, level_to_move};
use crate::deferred::{Deferred, DeferredSteps};
use crate::dice::{Dice, DiceCup, DiceStep};
use crate::effect::{Effect, Search};
use crate::guests::{self, GuestCommand, GuestStep, Presence};
use crate::hold::Hold;
use crate::moment::Moment;
use crate::notices::{Notices, Topic};
use crate::pause::{Pause, PauseStep};
use crate::requests::{Basis, Change, no_board};
use crate::store::Store;
use crate::tracer::Tracer;
use crate::view::{ClocksView, LinkView, TableView};
use crate::{draws, rewrite};

pub struct Table {
    store: Store,
    board: BoardLink,
    deferred: DeferredSteps,
    dice: Dice,
    clock: RunningClock,
    hold: Hold,
    computers: Computers,
    presence: Presence,
    pause: Pause,
    tracer: Tracer,
    effects: Vec<Effect>,
    tickets: u64,
    now: u32,
}

/// What only its host can tell a table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Circumstances {
    /// No clock runs while simulated hands move pieces.
    pub hands_are_moving: bool,
    /// What they lift then is no sign of a person.
    pub hands_do_chores: bool,
    pub device_waits_to_pair: bool,
}

/// How a command is answered.
enum Outcome {
    Now(Reply),
    ByBoard(Change),
    Later(Deferred),
}

const DONE: Outcome = Outcome::Now(Reply::Done);

fn ask(op: Op) -> Outcome {
    Outcome::ByBoard(Change::Op(op))
}

impl Table {
    /// Resumes the stored game that is unfinished, or else starts one from `start`.
    pub fn open(library: Library, dice: DiceCup, start: &Position) -> Self {
        let (store, current) = Store::open(library, start);
        Self {
            board: BoardLink::new(store.library().random() as u16, current),
            clock: RunningClock::default(),
            hold: Hold::default(),
            store,
            deferred: DeferredSteps::default(),
            dice: Dice::new(dice),
            computers: Computers::default(),
            presence: Presence::default(),
            pause: Pause::default(),
            tracer: Tracer::default(),
            effects: Vec::new(),
            tickets: 0,
            now: 0,
        }
    }

    /// Gives its dice back, and stores nothing more, as a pulled plug would not.
    pub fn close(self) -> DiceCup {
        self.dice.into_cup()
    }

    fn moment(&self) -> Moment<'_> {
        Moment::of(self.store.ledger(), self.board.link(), self.now)
    }

    /// The game on the board, as it is stored.
    pub fn ledger(&self) -> &Ledger {
        self.store.ledger()
    }

    /// Changes whenever the game view may have.
    pub fn revision(&self) -> u64 {
        self.store.revision()
    }

    pub fn board(&self) -> &BoardLink {
        &self.board
    }

    pub fn board_mut(&mut self) -> &mut BoardLink {
        &mut self.board
    }

    pub fn notices(&self) -> &Notices {
        self.store.notices()
    }

    pub fn notices_mut(&mut self) -> &mut Notices {
        self.store.notices_mut()
    }

    /// The board's status, if it has exactly the game that is stored.
    pub fn status_in_step(&self) -> Option<&Status> {
        self.moment().in_step
    }

    pub fn advice(&self) -> Option<Advice> {
        self.computers.advice()
    }

    pub fn is_computers_turn(&self) -> bool {
        level_to_move(self.ledger()).is_some()
    }

    /// Each army's milliseconds, if it has a clock.
    pub fn time_left(&self) -> [Option<u32>; 4] {
        self.store.time_left()
    }

    /// How many milliseconds the mover's clock has run in this turn, any delay included.
    pub fn time_spent(&self) -> u32 {
        self.store.time_spent()
    }

    /// Whether the board has the game, and has been told all that goes with it.
    pub fn is_ready(&self) -> bool {
        let has_forgotten_pause = |phase| phase == Phase::Playing && self.ledger().is_paused();
        self.status_in_step().is_some_and(|status| status.phase != Phase::Loading && !has_forgotten_pause(status.phase))
    }

    /// Whether no command or request waits for the board.
    pub fn is_idle(&self) -> bool {
        self.board.is_idle() && self.deferred.are_idle()
    }

    pub fn view(&self) -> TableView {
        let clocks = ClocksView {
            left: self.time_left(),
            running: self.clock.army(),
            are_held: self.hold.is_felt(self.ledger()),
        };
        let link = LinkView::of(&self.board, self.moment(), self.store.games_fetched());
        TableView::of(self.moment(), link, &self.dice, clocks, &self.computers, self.board.scene(), &self.presence)
    }

    /// Catches up with what was done in the library.
    pub fn follow_library(&mut self, edited: &Edited) {
        self.store.follow_library(edited);
    }

    /// Takes the move that a search has found.
    pub fn thought(&mut self, search: &Search, action: Action) {
        self.computers.found(search, action);
    }

    /// Stores the clocks as they stand, before the host stops.
    pub fn save_clocks(&mut self) {
        self.store.save_clock();
    }

    /// Tells that the host has slept or been frozen, before it is told the time.
    pub fn wake(&mut self) {
        self.clock = RunningClock::default();
        self.hold.game_came_back();
    }

    /// The next game that the board brings is not a rematch of this one, and takes none of its names, seats or clocks.
    pub fn expect_another_board(&mut self) {
        self.store.expect_another_board();
    }

    /// Call it before the library adds to the game on the board. A failure has its notice.
    pub fn keep_journal(&mut self) {
        drop(self.store.keep_journal());
    }

    /// The time that has passed is the mover's, whatever happens next.
    fn set_time(&mut self, now: u32) {
        self.now = now;
        self.store.run_clock(self.clock.take_time(now));
    }

    pub fn receive(&mut self, bytes: &[u8], now: u32) {
        self.set_time(now);
        for &byte in bytes {
            if let Some(message) = self.board.receive(byte, now, &mut self.store) {
                self.hear(message);
            }
        }
    }

    fn hear(&mut self, message: ToHost) {
        match message {
            ToHost::Traced { sequence, millis, event } => {
                // A trace may not hold the actions that a redo brings back, so it says again how the game stands.
                if matches!(event, Traced::Op(Op::Rewrite { keep, .. }) if keep as usize > self.ledger().game().plies.len())
                {
                    self.tracer.detach();
                }
                self.effects.extend(self.tracer.heard(sequence, millis, event.clone(), self.now));
                self.effects.push(Effect::Traced { sequence, millis, event });
            }
            ToHost::Started(cause) => {
                self.tracer.detach();
                self.pause.board_started();
                self.hold.game_came_back();
                let trouble = match cause {
                    ResetCause::PowerOn => return,
                    ResetCause::Watchdog => "the board's watchdog restarted it".to_owned(),
                    ResetCause::Panic(why) => format!("the board's firmware failed and restarted: {why}"),
                };
                self.notices_mut().raise(Topic::BoardReset, trouble);
            }
            // A press at the wrong moment needs no answer, and a failed disk has its notice.
            ToHost::Asked(Ask::Roll) => drop(self.dice.roll(&mut self.store)),
            ToHost::Asked(Ask::Seat(Coded(army))) => {
                if let Ok(Some(options)) = Choices::toggling_seat(army, self.ledger().details()).apply(&mut self.store)
                {
                    self.ask_unasked(Op::Options(options), Basis::Game);
                }
            }
            ToHost::Asked(Ask::Pair) => self.effects.push(Effect::PairingGesture),
            ToHost::Asked(Ask::Suggestion(_)) => drop(self.computers.suggest(self.store.ledger())),
            _ => {}
        }
    }

    /// Takes a command, whose reply comes as an effect.
    pub fn submit(&mut self, command: Command, Sender { role, seen }: Sender, now: u32) -> Ticket {
        self.set_time(now);
        self.tickets += 1;
        // Corrected dice go into the log before their landing does, so that cannot be tied to the present log.
        let seen = seen.or_else(|| matches!(command, Command::CorrectDice { .. }).then(|| self.ledger().seen()));
        let outcome = self.ledger().seen().check(seen.as_ref()).and_then(|()| self.obey(command, role));
        self.answer(Ticket(self.tickets), seen.map(Basis::Seen), outcome);
        Ticket(self.tickets)
    }

    /// Takes a guest's command, whose reply comes as an effect.
    pub fn submit_for_guest(
        &mut self,
        invitation: Invitation,
        command: GuestCommand,
        seen: Option<Seen>,
        board: BoardKind,
        now: u32,
    ) -> Ticket {
        self.set_time(now);
        self.tickets += 1;
        self.hear_guest(invitation);
        let outcome = guests::judge(self.ledger(), invitation, command, seen.as_ref()).and_then(|step| match step {
            GuestStep::Nothing => Ok(DONE),
            GuestStep::Obey(command) => self.obey(command, Role::Player),
            GuestStep::Choose(action) => {
                self.store.write(&[Record::Chosen(action)])?;
                self.hold.release();
                Ok(if board == BoardKind::Virtual { Outcome::Later(Deferred::ReplyOnceMade) } else { DONE })
            }
        });
        self.answer(Ticket(self.tickets), seen.map(Basis::Seen), outcome);
        Ticket(self.tickets)
    }

    /// Tells that a guest is connected.
    pub fn hear_guest(&mut self, invitation: Invitation) {
        self.presence.hear(invitation, self.now);
    }

    fn answer(&mut self, ticket: Ticket, basis: Option<Basis>, outcome: Result<Outcome, Fault>) {
        let reply = match outcome {
            Ok(Outcome::Now(reply)) => Ok(reply),
            Ok(Outcome::Later(step)) => return self.deferred.push(ticket, step, self.now),
            Ok(Outcome::ByBoard(change)) => {
                let basis = basis.unwrap_or_else(|| match change {
                    Change::Line { .. } => self.this_log(),
                    Change::Op(_) | Change::Tune(_) => Basis::Game,
                });
                let Err(fault) = self.board.request(self.store.ledger(), self.now, change, basis, Some(ticket)) else {
                    return;
                };
                Err(fault)
            }
            Err(fault) => Err(fault),
        };
        self.effects.push(Effect::Reply(ticket, reply));
    }

    fn obey(&mut self, command: Command, role: Role) -> Result<Outcome, Fault> {
        let ledger = self.store.ledger();
        let roll = |real_dice| Outcome::Later(Deferred::RollOnceSettled { game: ledger.id(), real_dice });
        Ok(match command {
            Command::Undo(crossing) => Outcome::ByBoard(rewrite::undo(ledger, crossing)?),
            Command::Redo => Outcome::ByBoard(rewrite::redo(ledger)?),
            Command::Rewrite { keep, add, crossing } => Outcome::ByBoard(rewrite::line(ledger, keep, add, crossing)?),
            Command::Correct { index, action, crossing } => {
                let change = rewrite::correction(ledger, index, action, crossing)?;
                match ledger.game().plies.get(index) {
                    // So that sending it twice does no harm.
                    Some(ply) if ply.action == action => return Ok(DONE),
                    Some(_) => {}
                    None => self.hold.release(),
                }
                Outcome::ByBoard(change)
            }
            Command::CorrectDice { index, roll, crossing } => {
                let (round, change) = rewrite::dice(ledger, index, roll, crossing)?;
                let basis = Basis::Seen(ledger.seen());
                self.store.write(&[Record::Rolled { round, dice: roll.dice(), way: DiceWay::Typed }])?;
                self.ask_unasked(Op::CorrectDice { round, roll: Coded(roll) }, basis);
                Outcome::ByBoard(change)
            }
            Command::Declare(action) => ask(rewrite::declaration(ledger, action)?),
            Command::Offer(army, stands) => ask(rewrite::offer(ledger, army, stands)?),
            Command::Promote(kind) => ask(Op::Promote(Coded(kind))),
            Command::Victim(square) => ask(Op::Victim(Coded(square))),
            Command::Pause => ask(Op::Pause(true)),
            Command::Unpause => {
                self.pause.players_want_to_play();
                self.hold.release();
                ask(Op::Pause(false))
            }
            Command::Adjourn => ask(Op::Adjourn),
            Command::SetClocks(seconds) => self.store.write(&[clocks::setting(ledger, seconds)?]).map(|()| DONE)?,
            Command::Choose(choices) => choices.apply(&mut self.store)?.map(Op::Options).map_or(DONE, ask),
            Command::Invite(army, invitation, name) => {
                let details = guests::invite(ledger, army, invitation, name)?;
                self.store.write(&[ledger.with_details(details)]).map(|()| DONE)?
            }
            Command::Withdraw(army) => match guests::withdraw(ledger, army) {
                Some(details) => self.store.write(&[ledger.with_details(details)]).map(|()| DONE)?,
                None => DONE,
            },
            Command::Suggest => self.computers.suggest(ledger).map(|()| DONE)?,
            Command::Point(action) => self.computers.light(ledger, Advice::Suggested(action)).map(|()| DONE)?,
            Command::Require(action) => self.computers.light(ledger, Advice::Required(action)).map(|()| DONE)?,

            Command::Roll if role == Role::Button && self.moment().takes_go() => {
                self.board.tell(&ToBoard::Go);
                DONE
            }
            Command::Roll => roll(None),
            Command::EnterDice(dice, way) if self.moment().may_be_behind() => ask(Op::Roll { roll: Coded(dice), way }),
            Command::EnterDice(dice, way) => roll(Some((dice, way))),
            Command::ThrowAfter(waiting, ..) if waiting != self.dice.first_throw().iter().len() => {
                return Err(fault!(Stale, "refused.stale"));
            }
            Command::Throw(dice, way) | Command::ThrowAfter(_, dice, way) => {
                self.dice.throw(&mut self.store, dice, way).map(|()| DONE)?
            }
            Command::ForgetThrow => {
                self.dice.forget_throw();
                DONE
            }
            Command::CameraIsUnsure => {
                self.dice.doubt_camera();
                DONE
            }

            Command::Start(mut game) => {
                check_new_game(&mut game)?;
                game.details.date = game.details.date.or_else(|| self.store.library().today());
                let id = self.store.library().create(&game)?;
                self.resume(id).inspect(|_| self.hold.release()).inspect_err(|_| self.store.discard(id))?
            }
            Command::Resume(id) => self.resume(id)?,

            Command::StartSelfTest => ask(Op::SelfTest(true)),
            Command::EndSelfTest => ask(Op::SelfTest(false)),
            Command::Distrust(switches) => ask(Op::BadSwitches(switches)),
            Command::Tune(tuning) => {
                tuning.check().and(self.board.settings()).map(|_| Outcome::ByBoard(Change::Tune(tuning)))?
            }
        })
    }

    fn resume(&mut self, id: GameId) -> Result<Outcome, Fault> {
        self.save_clocks();
        self.store.switch_to(Current::Wanted(id))?;
        self.take_up(Current::Wanted(id));
        // The board may have adjourned this very game, and then only needs telling to go on.
        let has_adjourned =
            |status: &Status| status.phase == Phase::Lobby && status.head.is_some_and(|it| it.game == id);
        if self.moment().status.is_some_and(has_adjourned) {
            self.ask_unasked(Op::Pause(false), Basis::Game);
        }
        Ok(Outcome::Later(Deferred::ReplyOnceLoaded(id)))
    }

    /// Starts afresh with the game that the store has switched to.
    fn take_up(&mut self, current: Current) {
        self.board.offer(current);
        (self.clock, self.hold) = Default::default();
        self.hold.game_came_back();
        self.dice.forget_throw();
        self.pause.players_want_to_play();
    }

    fn this_log(&self) -> Basis {
        Basis::Log(self.ledger().state().head())
    }

    /// A request of the table's own. If the line is full, it is made again at a later poll.
    fn ask_unasked(&mut self, op: Op, basis: Basis) {
        drop(self.board.request(self.store.ledger(), self.now, Change::Op(op), basis, None));
    }

    /// Does all that is due. Call it after anything else, and ten times a second.
    pub fn poll(&mut self, now: u32, circumstances: Circumstances) -> Vec<Effect> {
        self.set_time(now);
        self.follow_board();
        self.run_deferred();
        self.keep_pause();
        self.presence.run(now);
        self.hold.run(Moment::of(self.store.ledger(), self.board.link(), now), circumstances.hands_do_chores);
        self.run_computers();
        if self.computers.have_left_a_move_lit(self.moment()) && self.board.is_idle() {
            self.ask_unasked(Op::Options(self.ledger().game().options), self.this_log());
        }
        self.answer_offers();
        self.run_clocks(circumstances.hands_are_moving);
        self.run_dice();
        self.tracer.run(Moment::of(self.store.ledger(), self.board.link(), now), &mut self.effects);
        let signs = Signs {
            pairing: circumstances.device_waits_to_pair,
            low_time: clocks::are_low(self.time_left()),
            computers: self.ledger().details().seats.map(|seat| seat.is_computer()),
            throws: self.dice.throws(),
        };
        self.board.poll(now, signs, &mut self.store, &mut self.effects);
        std::mem::take(&mut self.effects)
    }

    fn follow_board(&mut self) {
        let Some(id) = self.board.game_in_step(&mut self.store) else { return };
        let is_another = id != self.ledger().id();
        if is_another {
            self.save_clocks();
        }
        match self.store.follow_board(id) {
            Ok(()) if is_another => {
                // A game that has been begun at the board while we were listening has its people there.
                let is_new = self.ledger().game().plies.is_empty() && !self.hold.holds_clocks();
                self.take_up(Current::Loaded(id));
                if is_new {
                    self.hold.release();
                }
            }
            Ok(()) => {}
            Err(why) => {
                self.notices_mut().raise(Topic::Damaged, format!("cannot follow the board to game {id}: {why}"))
            }
        }
    }

    fn run_deferred(&mut self) {
        while let Some((ticket, step)) =
            self.deferred.take_due(Moment::of(self.store.ledger(), self.board.link(), self.now))
        {
            let outcome = match step {
                Deferred::RollOnceSettled { game, real_dice } => self.roll(game, real_dice),
                Deferred::ReplyOnceLit(roll) => self.reply_with(roll),
                Deferred::ReplyOnceLoaded(id) => Ok(Outcome::Now(Reply::Game(id))),
                Deferred::ReplyOnceMade => Ok(DONE),
            };
            self.answer(ticket, None, outcome);
        }
    }

    fn roll(&mut self, game: GameId, real_dice: Option<(Roll, DiceWay)>) -> Result<Outcome, Fault> {
        let roll = match real_dice {
            _ if game != self.ledger().id() => Err(fault!(Stale, "refused.stale")),
            Some((roll, way)) => self.dice.enter(&mut self.store, roll, way),
            None => self.roll_unless_in_doubt(),
        };
        roll.map(|roll| Outcome::Later(Deferred::ReplyOnceLit(roll)))
    }

    /// The board may have rolled its own meanwhile, which is then the round's.
    fn reply_with(&self, roll: Roll) -> Result<Outcome, Fault> {
        match (self.ledger().waiting_roll(), self.ledger().shown_roll()) {
            (Some(_), None) => Err(no_board()),
            (_, shown) => Ok(Outcome::Now(Reply::Rolled(shown.map_or(roll, |(shown, _)| shown)))),
        }
    }

    /// A roll closes the moves before it, so the board first lights its question about them.
    fn roll_unless_in_doubt(&mut self) -> Result<Roll, Fault> {
        let moment @ Moment { ledger, .. } = self.moment();
        if ledger.position().turn() == Turn::Cthulhu && ledger.waiting_roll().is_none() && moment.is_in_doubt() {
            if moment.takes_go() {
                self.board.tell(&ToBoard::Go);
            }
            return Err(fault!(InDoubt, "refused.in-doubt"));
        }
        self.dice.roll(&mut self.store)
    }

    fn keep_pause(&mut self) {
        match self.pause.run(Moment::of(self.store.ledger(), self.board.link(), self.now)) {
            Some(PauseStep::Note { paused }) => self.store.write_quietly(Some(self.ledger().with_pause(paused))),
            Some(PauseStep::PauseBoard) if self.board.is_idle() => self.ask_unasked(Op::Pause(true), Basis::Game),
            _ => {}
        }
    }

    fn run_computers(&mut self) {
        let (moment, before) = (Moment::of(self.store.ledger(), self.board.link(), self.now), self.computers.advice());
        let Some(message) =
            self.computers.run(moment, self.store.time_left(), self.hold.holds_computers(), &mut self.effects)
        else {
            return;
        };
        self.board.tell(&message);
        if let Some(Advice::Required(action)) = self.computers.advice().filter(|&advice| before != Some(advice)) {
            self.effects.extend(self.tracer.required(action, self.now));
        }
    }

    fn answer_offers(&mut self) {
        if let Some((op, declining)) = draws::answer(self.moment()).filter(|_| self.board.is_idle()) {
            declining.into_iter().for_each(|army| self.computers.decline_draw(army, self.store.ledger()));
            self.ask_unasked(op, self.this_log());
        }
    }

    fn run_clocks(&mut self, hands_are_moving: bool) {
        let has_chosen = hands_are_moving
            || matches!(self.computers.advice(), Some(Advice::Required(_)))
            || guests::keep_table_busy(self.moment());
        let mover = if has_chosen || self.hold.holds_clocks() { Mover::Waiting } else { Mover::Choosing };
        let was_running = self.clock.army().is_some();
        self.clock.run(Moment::of(self.store.ledger(), self.board.link(), self.now), mover);
        match self.clock.army() {
            Some(army) if self.time_left()[army.index()] == Some(0) && self.board.is_idle() => {
                // Tied to this log, so that a move made just in time is not flagged after it.
                self.ask_unasked(Op::Declare(Coded(Action::Flag(army))), self.this_log());
            }
            None if was_running => self.save_clocks(),
            _ => {}
        }
    }

    fn run_dice(&mut self) {
        let step = self.dice.run(Moment::of(self.store.ledger(), self.board.link(), self.now));
        match step.filter(|_| self.board.is_idle()) {
            Some(DiceStep::Tell(op)) => self.ask_unasked(op, self.this_log()),
            // A failed disk has its notice, and this is tried again.
            Some(DiceStep::RollUnasked) => drop(self.roll_unless_in_doubt()),
            None => {}
        }
    }
}
