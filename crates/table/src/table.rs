//! Joins the parts: hands each command, message and moment to the one whose business it is.

use rlyeh_game::{Current, Details, Ledger, Record, Shelf, Standing};
use rlyeh_log::{Coded, DiceMode, DiceWay, GameId};
use rlyeh_protocol::{
    Ask, HostLink, LinkEvent, LinkState, Op, Phase, Refusal, ResetCause, Scene, Settings, Signs, Status, ToBoard,
    ToHost,
};
use rlyeh_rules::{Action, Army, Position, Roll, Turn};

use crate::bring_up::Workbench;
use crate::choices::{Choices, check_new_game};
use crate::clocks::{Clocks, Mover};
use crate::command::{Command, Crossing, Reply, Ticket};
use crate::computers::{Advice, Computers};
use crate::deferred::{Deferred, DeferredSteps};
use crate::dice::{Dice, DiceStep};
use crate::door::Door;
use crate::effect::{Effect, Search};
use crate::fault::{Code, Fault};
use crate::given::{BoardKind, Given};
use crate::moment::Moment;
use crate::notices::{Notice, Notices, Topic};
use crate::pause::{Pause, PauseStep};
use crate::requests::{Basis, Requests, Wish};
use crate::rewrite;
use crate::store::{Keeping, Store};
use crate::tracer::Tracer;
use crate::view::{GameView, HandView, LinkView, LiveParts, LiveView, OddsView};

pub struct Table {
    board: BoardKind,
    store: Store,
    link: HostLink,
    /// The serial device that is open.
    port: Option<String>,
    scene: Scene,
    requests: Requests,
    deferred: DeferredSteps,
    dice: Dice,
    clocks: Clocks,
    computers: Computers,
    pause: Pause,
    tracer: Tracer,
    workbench: Workbench,
    door: Door,
    notices: Notices,
    /// Who played last, while the game on the board is only a blank that waits for them.
    last_players: Option<Details>,
    hands_are_moving: bool,
    effects: Vec<Effect>,
    tickets: u64,
    now: u32,
}

/// How a command is answered.
enum Outcome {
    Now(Reply),
    ByBoard(Wish),
    Later(Deferred),
}

impl Table {
    /// Resumes the stored game that is unfinished, or else starts one from `start`.
    pub fn open(Given { storage, dice, random, today, engine, board }: Given, start: &Position) -> Self {
        let (mut store, current, last_players) = Store::open(Keeping { storage, random, today }, start);
        let mut link = HostLink::new(store.random() as u16);
        link.fallback = Some(current.id());
        link.wanted = link.fallback.filter(|_| matches!(current, Current::Wanted(_)));
        Self {
            board,
            clocks: Clocks::of(store.ledger()),
            last_players: Some(last_players).filter(|_| store.is_blank()),
            store,
            link,
            port: None,
            scene: Scene::default(),
            requests: Requests::default(),
            deferred: DeferredSteps::default(),
            dice: Dice::new(dice),
            computers: Computers::new(engine),
            pause: Pause::default(),
            tracer: Tracer::default(),
            notices: Notices::default(),
            hands_are_moving: false,
            workbench: Workbench::default(),
            door: Door::default(),
            effects: Vec::new(),
            tickets: 0,
            now: 0,
        }
    }

    /// Gives back what it was given, as it is: a pulled plug would have stored no more.
    pub fn close(self) -> Given {
        let Keeping { storage, random, today } = self.store.close();
        Given {
            storage,
            dice: self.dice.into_cup(),
            random,
            today,
            engine: self.computers.engine().clone(),
            board: self.board,
        }
    }

    fn moment(&self) -> Moment<'_> {
        Moment::of(self.store.ledger(), &self.link, self.now)
    }

    /// The game on the board, as it is stored.
    pub fn ledger(&self) -> &Ledger {
        self.store.ledger()
    }

    pub fn stored_game(&self, id: GameId) -> Option<rlyeh_game::Game> {
        self.store.read(id).ok().map(Ledger::into_game)
    }

    pub fn link_state(&self) -> LinkState {
        self.link.state()
    }

    pub fn status(&self) -> Option<&Status> {
        self.link.status()
    }

    /// The board's status, if it has exactly the game that is stored.
    pub fn status_in_step(&self) -> Option<&Status> {
        self.moment().in_step
    }

    pub fn board_settings(&self) -> Result<Settings, Fault> {
        self.link.settings().ok_or_else(|| match self.link.state() {
            LinkState::OtherVersion(_) => Code::OldFirmware.because("update the board's firmware first"),
            _ => Fault::no_board(),
        })
    }

    pub fn bring_up(&self) -> Option<rlyeh_bring_up::Report> {
        self.workbench.report()
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn advice(&self) -> Option<Advice> {
        self.computers.advice()
    }

    pub fn is_computers_turn(&self) -> bool {
        self.computers.to_move(self.ledger()).is_some()
    }

    /// Each army's milliseconds, if it has a clock.
    pub fn time_left(&self) -> [Option<u32>; 4] {
        self.clocks.left()
    }

    pub fn door(&self) -> &Door {
        &self.door
    }

    pub fn door_mut(&mut self) -> &mut Door {
        &mut self.door
    }

    /// Whether the board has the game, and has been told all that goes with it.
    pub fn is_ready(&self) -> bool {
        let has_forgotten_pause = |phase| phase == Phase::Playing && self.ledger().is_paused();
        self.status_in_step().is_some_and(|status| status.phase != Phase::Loading && !has_forgotten_pause(status.phase))
    }

    /// Whether no command waits for its reply, and no request for the board's.
    pub fn is_idle(&self) -> bool {
        self.requests.is_idle() && self.deferred.is_empty()
    }

    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.store.notices().iter().chain(self.notices.iter())
    }

    /// Changes whenever [`game_view`](Self::game_view) may have.
    pub fn game_revision(&self) -> u64 {
        self.store.game_revision()
    }

    pub fn game_view(&self) -> GameView {
        GameView::of(self.ledger(), self.computers.engine(), self.board)
    }

    pub fn odds_view(&self) -> OddsView {
        OddsView::of(self.ledger(), self.computers.engine())
    }

    pub fn live_view(&self, hand: Option<HandView>) -> LiveView {
        let moment = self.moment();
        LiveView::of(LiveParts {
            moment,
            link: LinkView::of(self.port.as_deref(), &self.link, moment),
            scene: &self.scene,
            dice: &self.dice,
            clocks: &self.clocks,
            computers: &self.computers,
            door: &self.door,
            notices: self.notices().cloned().collect(),
            library: self.store.library_revision(),
            hand,
        })
    }

    /// Tells the players of a trouble of the driver's own.
    pub fn raise(&mut self, topic: Topic, message: impl ToString) {
        self.notices.raise(topic, message);
    }

    pub fn clear(&mut self, topic: Topic) {
        self.notices.clear(topic);
    }

    /// Tells that the storage cannot be written. The notice goes with the next write that succeeds.
    pub fn disk_failed(&mut self, why: impl std::fmt::Display) {
        self.store.disk_failed(why);
    }

    /// Tells that the driver has stored games by itself.
    pub fn library_changed(&mut self) {
        self.store.library_changed();
    }

    /// Tells which serial device is now open, if any is.
    pub fn set_port(&mut self, port: Option<String>) {
        self.port = port;
        self.link.reset();
    }

    /// Tells whether simulated hands are moving pieces, for which no clock runs.
    pub fn set_hands_moving(&mut self, are_moving: bool) {
        self.hands_are_moving = are_moving;
    }

    /// Tells the board that a simulated hand still holds the piece that it lifted.
    pub fn still_holding(&mut self) {
        self.link.tell(&ToBoard::StillHolding);
    }

    /// Takes the move that a search has found.
    pub fn thought(&mut self, search: &Search, action: Action) {
        self.computers.found(search, action);
    }

    /// Stores the clocks as they stand, before the driver stops.
    pub fn save_clocks(&mut self) {
        let record = self.clocks.record(self.now);
        self.write_quietly(record);
    }

    /// A failure has its notice.
    fn write_quietly(&mut self, record: Option<Record>) {
        record.into_iter().for_each(|record| drop(self.store.write(&[record])));
    }

    pub fn receive(&mut self, bytes: &[u8], now: u32) {
        self.now = now;
        for &byte in bytes {
            match self.link.receive(byte, now, &mut self.store) {
                Some(LinkEvent::Answered(answer)) => self.requests.answered(answer),
                Some(LinkEvent::Message(message)) => self.hear(message),
                None => {}
            }
        }
    }

    fn hear(&mut self, message: ToHost) {
        match message {
            ToHost::Scene(scene) => self.scene = scene,
            ToHost::Traced { sequence, millis, event } => {
                self.workbench.heard(sequence, millis, &event);
                self.effects.extend(self.tracer.heard(sequence, millis, event, self.now));
            }
            ToHost::Started(cause) => {
                self.tracer.detach();
                self.pause.board_started();
                match cause {
                    ResetCause::PowerOn => {}
                    ResetCause::Watchdog => self.raise(Topic::BoardReset, "the board's watchdog restarted it"),
                    ResetCause::Panic(why) => {
                        self.raise(Topic::BoardReset, format!("the board's firmware failed and restarted: {why}"));
                    }
                }
            }
            // A press at the wrong moment needs no answer, and a failed disk has its notice.
            ToHost::Asked(Ask::Roll) => drop(self.dice.roll(&mut self.store)),
            ToHost::Asked(Ask::Seat(Coded(army))) => {
                let choices = Choices::toggling_seat(army, self.ledger().details(), self.computers.engine());
                if let Ok(Outcome::ByBoard(Wish::Op(options))) = self.choose(&choices) {
                    self.ask_unasked(options, Basis::Game);
                }
            }
            ToHost::Asked(Ask::Pair) => self.door.open(),
            ToHost::Asked(Ask::Suggestion(_)) => drop(self.computers.suggest(self.store.ledger())),
            _ => {}
        }
    }

    /// Takes a command, whose reply comes as an effect. With `seen`, from the game view, it acts only on those very
    /// actions.
    pub fn submit(&mut self, command: Command, seen: Option<&str>, now: u32) -> Ticket {
        (self.now, self.tickets) = (now, self.tickets + 1);
        let ticket = Ticket(self.tickets);
        let game = match command {
            Command::Branch { game, .. } | Command::Annotate { game, .. } => game,
            _ => self.ledger().id(),
        };
        let outcome = seen.map_or(Ok(()), |seen| self.store.check_seen(game, seen)).and_then(|()| self.obey(command));
        self.answer(ticket, seen, outcome);
        ticket
    }

    fn answer(&mut self, ticket: Ticket, seen: Option<&str>, outcome: Result<Outcome, Fault>) {
        let reply = match outcome {
            Ok(Outcome::Now(reply)) => Ok(reply),
            Ok(Outcome::Later(step)) => return self.deferred.push(ticket, step, self.now),
            Ok(Outcome::ByBoard(wish)) => {
                let basis = match (seen, &wish) {
                    (Some(seen), _) => Basis::Seen(seen.to_owned()),
                    (None, Wish::Line { .. }) => Basis::Log(self.ledger().state().head()),
                    (None, Wish::Op(_) | Wish::Tune(_)) => Basis::Game,
                };
                let moment = Moment::of(self.store.ledger(), &self.link, self.now);
                let Err(fault) = self.requests.push(moment, wish, basis, Some(ticket)) else { return };
                Err(fault)
            }
            Err(fault) => Err(fault),
        };
        self.effects.push(Effect::Reply(ticket, reply));
    }

    fn obey(&mut self, command: Command) -> Result<Outcome, Fault> {
        let (ledger, ask) = (self.store.ledger(), |op| Ok(Outcome::ByBoard(Wish::Op(op))));
        let line = |keep, add: Vec<Action>, crossing: Crossing| {
            rewrite::check(ledger, keep, &add, crossing).map(|()| Outcome::ByBoard(Wish::Line { keep, add }))
        };
        let roll = |real_dice| Ok(Outcome::Later(Deferred::RollOnceSettled { game: ledger.id(), real_dice }));
        match command {
            Command::Undo(crossing) => {
                let keep = rewrite::one_step_back(ledger)
                    .ok_or_else(|| Code::NothingToUndo.because("nothing has been played"))?;
                return line(keep, Vec::new(), crossing);
            }
            Command::Redo => return rewrite::redo(ledger).map(Outcome::ByBoard),
            Command::Rewrite { keep, add, crossing } => return line(keep, add, crossing),
            Command::Correct { index, action, crossing } => {
                let later = ledger.game().actions().skip(index.saturating_add(1));
                return line(index, [action].into_iter().chain(later).collect(), crossing);
            }
            Command::CorrectDice { index, roll, crossing } => {
                let (record, wish) = rewrite::dice(ledger, index, roll, crossing)?;
                self.store.write(&[record])?;
                return Ok(Outcome::ByBoard(wish));
            }
            Command::Declare(action) => return rewrite::declaration(ledger, action).and_then(ask),
            Command::Promote(kind) => return ask(Op::Promote(Coded(kind))),
            Command::Victim(square) => return ask(Op::Victim(Coded(square))),
            Command::Pause => return ask(Op::Pause(true)),
            Command::Unpause => {
                self.pause.players_want_to_play();
                return ask(Op::Pause(false));
            }
            Command::Choose(choices) => return self.choose(&choices),
            Command::Suggest => self.computers.suggest(ledger)?,
            Command::Point(_) if self.is_computers_turn() => {
                return Err(Code::ComputersTurn.because("a computer is playing this army"));
            }
            Command::Point(action) => self.computers.light(ledger, Advice::Suggested(action))?,
            Command::Require(action) => self.computers.light(ledger, Advice::Required(action))?,

            Command::PressGo if self.takes_go() => drop(self.link.tell(&ToBoard::Go)),
            Command::Roll | Command::PressGo => return roll(None),
            Command::EnterDice(dice, way) if self.may_be_behind() => return ask(Op::Roll { roll: Coded(dice), way }),
            Command::EnterDice(dice, way) => return roll(Some((dice, way))),
            Command::Throw(dice, way) => self.dice.throw(&mut self.store, dice, way)?,
            Command::ForgetThrow => self.dice.forget_throw(),
            Command::CameraIsUnsure => self.dice.doubt_camera(),

            Command::Start(mut game) => {
                check_new_game(&mut game, self.computers.engine())?;
                game.details.date = game.details.date.take().or_else(|| self.store.today());
                let id = self.store.create(&game)?;
                return self.resume(id).inspect_err(|_| self.store.discard(id));
            }
            Command::Resume(id) => return self.resume(id),
            Command::Branch { game, actions } => {
                return Ok(Outcome::Now(Reply::Game(self.store.branch(game, actions)?)));
            }
            Command::Annotate { game, index, annotation } => self.store.annotate(game, index, annotation)?,
            Command::Delete(id) => self.store.move_to(Shelf::Deleted, id)?,
            Command::Restore(id) => self.store.move_to(Shelf::Games, id)?,
            Command::Purge(ids) => self.store.purge(&ids)?,

            Command::StartSelfTest => return ask(Op::SelfTest(true)),
            Command::EndSelfTest => {
                self.workbench.abandon();
                return ask(Op::SelfTest(false));
            }
            Command::BringUp(command) => {
                self.workbench.obey(command, self.link.state(), self.link.status(), self.now)?
            }
            Command::Tune(tuning) => {
                return tuning.check().and(self.board_settings()).map(|_| Outcome::ByBoard(Wish::Tune(tuning)));
            }
            Command::EnterBootloader => self.enter_bootloader()?,
            Command::Admit(number) => self.door.admit(number)?,
            Command::Dismiss(code) => {
                self.store.dismiss(&code);
                self.notices.dismiss(&code);
            }
        }
        Ok(Outcome::Now(Reply::Done))
    }

    /// Whether GO at the board would ask for electronic dice.
    fn takes_go(&self) -> bool {
        matches!(self.ledger().game().options.dice, DiceMode::Press | DiceMode::Automatic)
            && self.status_in_step().is_some_and(|status| matches!(status.phase, Phase::Playing | Phase::Mending))
    }

    /// Whether the round may be over on the board and not yet in the game, as after a capture that no switch saw.
    fn may_be_behind(&self) -> bool {
        let (ledger, position) = (self.ledger(), self.ledger().position());
        matches!(position.turn(), Turn::Army(_))
            && ledger.rolls().of_round(position.round()).is_none_or(|(_, way)| !way.is_electronic())
            && self.status_in_step().is_some()
    }

    fn choose(&mut self, choices: &Choices) -> Result<Outcome, Fault> {
        let mut details = self.ledger().details().clone();
        choices.seat(&mut details, self.computers.engine())?;
        self.store.write(&[self.ledger().with_details(details)])?;
        let options = choices.options(self.ledger().game().options);
        Ok(options.map_or(Outcome::Now(Reply::Done), |options| Outcome::ByBoard(Wish::Op(Op::Options(options)))))
    }

    fn enter_bootloader(&mut self) -> Result<(), Fault> {
        if self.board == BoardKind::Virtual {
            return Err(Code::Virtual.because("the virtual board has no bootloader"));
        }
        self.link.enter_bootloader().then_some(()).ok_or_else(Fault::no_board)
    }

    fn resume(&mut self, id: GameId) -> Result<Outcome, Fault> {
        self.switch_to(Current::Wanted(id))?;
        // The board may have adjourned this very game, and then only needs telling to go on.
        if self
            .status()
            .is_some_and(|status| status.phase == Phase::Lobby && status.head.is_some_and(|it| it.game == id))
        {
            self.ask_unasked(Op::Pause(false), Basis::Game);
        }
        Ok(Outcome::Later(Deferred::ReplyOnceLoaded(id)))
    }

    fn switch_to(&mut self, current: Current) -> Result<(), Fault> {
        self.save_clocks();
        self.store.switch_to(current)?;
        self.link.fallback = Some(current.id());
        self.link.wanted = self.link.fallback.filter(|_| matches!(current, Current::Wanted(_)));
        (self.clocks, self.last_players) = (Clocks::of(self.store.ledger()), None);
        self.dice.forget_throw();
        self.pause.players_want_to_play();
        Ok(())
    }

    /// A request of the table's own. If the line is full, it is made again at a later poll.
    fn ask_unasked(&mut self, op: Op, basis: Basis) {
        drop(self.requests.push(Moment::of(self.store.ledger(), &self.link, self.now), Wish::Op(op), basis, None));
    }

    /// Does all that is due. Call it after anything else, and ten times a second.
    pub fn poll(&mut self, now: u32) -> Vec<Effect> {
        self.now = now;
        self.follow_board();
        self.run_deferred();
        self.keep_pause();
        self.keep_self_test();
        self.run_computers();
        self.run_clocks();
        self.run_dice();
        self.run_link();
        std::mem::take(&mut self.effects)
    }

    /// Players can start or resume a game at the board, and the pieces are there, so the board's game wins.
    fn follow_board(&mut self) {
        let Some(id) = self.link.game_in_step(&mut self.store) else { return };
        let left = self.ledger().id();
        if id == left {
            return self.store.note_current(Current::Loaded(id));
        }
        // A table that opens after a finished game makes a blank one, which the board may never need.
        let was_blank = self.store.is_blank();
        let players =
            self.last_players.clone().filter(|_| was_blank).unwrap_or_else(|| self.ledger().details().clone());
        if let Err(why) = self.switch_to(Current::Loaded(id)) {
            return self.raise(Topic::Damaged, format!("cannot follow the board to game {id}: {why}"));
        }
        if was_blank {
            self.store.discard(left);
        }
        if self.store.is_adopted(id) {
            let mut details = players.for_rematch(self.store.today());
            // An army that has moved with no host there is a person's.
            for army in Army::ALL.into_iter().filter(|&army| self.ledger().moves_by(army).next().is_some()) {
                details.computers[army.index()] = None;
            }
            self.write_quietly(Some(Record::details(details)));
            self.clocks = Clocks::of(self.store.ledger());
        }
    }

    fn run_deferred(&mut self) {
        while let Some((ticket, step)) = self.deferred.take_due(Moment::of(self.store.ledger(), &self.link, self.now)) {
            let outcome = match step {
                Deferred::RollOnceSettled { game, real_dice } => self.roll(game, real_dice),
                Deferred::ReplyOnceLit(roll) => Ok(Outcome::Now(Reply::Rolled(roll))),
                Deferred::ReplyOnceLoaded(id) => Ok(Outcome::Now(Reply::Game(id))),
            };
            self.answer(ticket, None, outcome);
        }
    }

    fn roll(&mut self, game: GameId, real_dice: Option<(Roll, DiceWay)>) -> Result<Outcome, Fault> {
        let roll = match real_dice {
            _ if game != self.ledger().id() => Err(Refusal::Stale.into()),
            Some((roll, way)) => self.dice.enter(&mut self.store, roll, way),
            None => self.roll_unless_in_doubt(),
        };
        roll.map(|roll| Outcome::Later(Deferred::ReplyOnceLit(roll)))
    }

    /// A roll closes the moves before it, so the board first lights its question about them.
    fn roll_unless_in_doubt(&mut self) -> Result<Roll, Fault> {
        let ledger = self.ledger();
        if ledger.position().turn() == Turn::Cthulhu && ledger.waiting_roll().is_none() && self.moment().is_in_doubt() {
            if self.takes_go() {
                self.link.tell(&ToBoard::Go);
            }
            return Err(Code::InDoubt.because("the board is not sure of a move. Answer its question first"));
        }
        self.dice.roll(&mut self.store)
    }

    fn keep_pause(&mut self) {
        match self.pause.run(Moment::of(self.store.ledger(), &self.link, self.now)) {
            Some(PauseStep::Note { paused }) => {
                let standing = Standing { details: self.ledger().details().clone(), paused };
                self.write_quietly(Some(Record::Details(Box::new(standing))));
            }
            Some(PauseStep::PauseBoard) if self.requests.is_idle() => self.ask_unasked(Op::Pause(true), Basis::Game),
            _ => {}
        }
    }

    fn keep_self_test(&mut self) {
        if self.workbench.wants_self_test(self.status(), self.now) && self.requests.is_idle() {
            self.ask_unasked(Op::SelfTest(true), Basis::Game);
        }
    }

    fn run_computers(&mut self) {
        let (moment, before) = (Moment::of(self.store.ledger(), &self.link, self.now), self.computers.advice());
        let Some(message) = self.computers.run(moment, self.clocks.left(), &mut self.effects) else { return };
        self.link.tell(&message);
        if let Some(Advice::Required(action)) = self.computers.advice().filter(|&advice| before != Some(advice)) {
            self.effects.extend(self.tracer.required(action, self.now));
        }
    }

    fn run_clocks(&mut self) {
        let has_chosen = self.hands_are_moving || matches!(self.computers.advice(), Some(Advice::Required(_)));
        let mover = if has_chosen { Mover::WaitingForHands } else { Mover::Choosing };
        let out_of_time = self.clocks.run(Moment::of(self.store.ledger(), &self.link, self.now), mover);
        if let Some(army) = out_of_time.filter(|_| self.requests.is_idle()) {
            // Tied to this log, so that a move made just in time is not flagged after it.
            self.ask_unasked(Op::Declare(Coded(Action::Flag(army))), Basis::Log(self.ledger().state().head()));
        }
        let record = self.clocks.due_record(self.now);
        self.write_quietly(record);
    }

    fn run_dice(&mut self) {
        match self.dice.run(Moment::of(self.store.ledger(), &self.link, self.now)).filter(|_| self.requests.is_idle()) {
            Some(DiceStep::Tell(op)) => self.ask_unasked(op, Basis::Log(self.ledger().state().head())),
            // A failed disk has its notice, and this is tried again.
            Some(DiceStep::RollUnasked) => drop(self.roll_unless_in_doubt()),
            None => {}
        }
    }

    fn run_link(&mut self) {
        self.link.set_signs(Signs {
            pairing: self.door.waiting().is_some(),
            low_time: self.clocks.are_low(),
            computers: self.ledger().details().computers.each_ref().map(Option::is_some),
            throws: self.dice.throws(),
        });
        let moment = Moment::of(self.store.ledger(), &self.link, self.now);
        self.tracer.run(moment, &mut self.effects);
        match self.requests.run(moment, &mut self.effects) {
            Some((seen, op)) => self.link.request(seen, op),
            None if !self.requests.is_in_flight() => self.link.cancel_request(),
            None => {}
        }
        self.link.poll(self.now, &mut self.store);
        if self.status().is_none() {
            self.scene = Scene::default();
        }
        let mut bytes = Vec::new();
        while !self.link.outbox.pending().is_empty() {
            bytes.extend(self.link.outbox.pending());
            self.link.outbox.consume(self.link.outbox.pending().len());
        }
        self.effects.extend((!bytes.is_empty()).then_some(Effect::Send(bytes)));
    }
}
