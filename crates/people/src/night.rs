//! A whole night: one game or two, from the first lift to the last roll.

use rand::prelude::*;
use rlyeh_log::{Coded, DiceMode, DiceWay, Options};
use rlyeh_notation::Trace;
use rlyeh_protocol::{Op, Phase, Sites};
use rlyeh_rules::{Action, Position, Turn};
use rlyeh_virtual_board::{Rig, Session, VirtualBoard};
use rlyeh_wiring::Button;

use crate::answering::{Answering, Interruption, Loss, PRESS_MILLIS, first_unrecorded};
use crate::faults::Faults;
use crate::habit::Habit;
use crate::hands::Hands;
use crate::moves::Mover;
use crate::people::People;
use crate::plan::Plan;
use crate::positions::{self, roll_for};
use crate::room::Room;
use crate::truth::Truth;
use crate::{mishaps, slips, tidying};

/// How a night went.
pub struct Night {
    pub loss: Option<Loss>,
    /// With their times in the trace.
    pub interruptions: Vec<(u64, Interruption)>,
    /// A mistake stood unlit for a time, because it also read as a legal move.
    pub has_missed_mistake: bool,
    pub trace: Trace,
    /// What was really played in the last game, and what was recorded.
    pub played: Vec<Action>,
    pub recorded: Vec<Action>,
    pub(crate) truth: Truth,
}

struct Table<'a, R> {
    people: People<'a, R>,
    mover: Mover,
    answering: Answering,
    faults: Faults,
    /// The number of actions before which nothing goes wrong.
    onset: usize,
    /// The actions that the record has waited for with a question lit.
    asked_about: Vec<usize>,
}

impl Night {
    pub fn on_virtual_board(plan: &Plan) -> Self {
        Self::play(&mut Session::new(VirtualBoard::new(Sites::EMPTY)), plan)
    }

    pub fn play<R: Rig>(session: &mut Session<R>, plan: &Plan) -> Self {
        let mut rng = StdRng::seed_from_u64(plan.seed);
        let start = match () {
            () if !plan.minds_lights => positions::start(&mut rng),
            () if plan.has(Habit::PackedRuins) || plan.has(Habit::SkippedPlayer) || rng.random_ratio(2, 3) => {
                Position::four_players()
            }
            () => Position::two_players(),
        };
        // Table dice allow the most readings, so they are the harder setting. Only a roll cannot be forgotten there.
        // Some people throw their own dice without ever choosing that.
        let is_unchosen = plan.uses_table_dice() && !plan.has(Habit::UntouchedCthulhu) && plan.seed.is_multiple_of(3);
        let is_electronic = plan.minds_lights || plan.has(Habit::ForgottenRoll) || is_unchosen;
        let dice = if is_electronic { DiceMode::Press } else { DiceMode::Table };
        let room = Room::new(session, &start, Options { dice, ..Options::default() }, StdRng::from_rng(&mut rng));
        let hands = Hands::new(room, plan, StdRng::from_rng(&mut rng));
        let (onset, knows_pick) =
            (if plan.minds_lights { rng.random_range(0..=plan.actions / 4) } else { 0 }, rng.random());
        let mut people = People::new(hands, plan, &start, rng);
        let answering = Answering { knows_pick, ..Answering::default() };
        let mut table = Table {
            mover: Mover::new(&mut people),
            people,
            answering,
            faults: Faults::default(),
            onset,
            asked_about: Vec::new(),
        };
        let loss = table.play_night(&start).err();
        let (interruptions, has_missed_mistake) = (table.answering.interruptions, table.people.has_missed_mistake());
        let (hands, played, truth) = table.people.leave();
        let recorded = hands.room.recorded().to_vec();
        Self { loss, interruptions, has_missed_mistake, trace: hands.room.into_trace(), played, recorded, truth }
    }

    /// Whether nothing interrupted it but questions about captures that left no sign.
    pub fn is_smooth(&self) -> bool {
        self.loss.is_none() && self.count(Interruption::Question) == self.interruptions.len()
    }

    pub fn count(&self, interruption: Interruption) -> usize {
        self.interruptions.iter().filter(|&&(_, it)| it == interruption).count()
    }
}

impl<R: Rig> Table<'_, R> {
    fn play_night(&mut self, start: &Position) -> Result<(), Loss> {
        let mut actions = self.people.plan.actions;
        if self.people.plan.has(Habit::SecondGame) {
            let given_up_after = self.people.rng.random_range(actions / 25..actions / 2);
            self.play_until(|people| people.played().len() >= given_up_after)?;
            self.begin_again(start)?;
            actions /= 5;
        }
        let minds_lights = self.people.plan.minds_lights;
        self.play_until(|people| {
            people.played().len() >= actions && (!minds_lights || people.position().turn() == Turn::Cthulhu)
        })?;
        let people = &mut self.people;
        if !minds_lights {
            people.hands.room.wait(22_000);
            let was_asked = self.asked_about.contains(&first_unrecorded(people));
            let loss = if was_asked || people.is_asked() { Loss::WrongAndLit } else { Loss::Wrong };
            return if people.hands.room.recorded() == people.played() { Ok(()) } else { Err(loss) };
        }
        self.faults.centre_all(people);
        if people.position().is_over() {
            self.answering.see_to_ending(people)
        } else {
            self.answering.roll(people).map(drop)
        }
    }

    fn play_until(&mut self, is_done: impl Fn(&People<R>) -> bool) -> Result<(), Loss> {
        let mut planned = None;
        while !self.people.position().is_over() && (planned.is_some() || !is_done(&self.people)) {
            let action = match planned {
                Some(action) => Some(action),
                None => self.come_to_action()?,
            };
            action.into_iter().for_each(|action| self.play(action));
            planned = self.mover.take_planned();
        }
        self.mover.catch_up(&mut self.people);
        Ok(())
    }

    /// Everything up to the next action, and that action, unless a slip has played the turn.
    fn come_to_action(&mut self) -> Result<Option<Action>, Loss> {
        let people = &mut self.people;
        if people.plan.minds_lights && !people.plan.has(Habit::Blitz) {
            let longest = [700, 3000, 9000, 25_000][people.rng.random_range(0..4)];
            people.hands.pause(250..longest);
            self.answering.touch_if_asked(people);
        } else {
            people.think();
        }
        if people.hands.room.status().is_some_and(|status| !status.doubt.squares().is_empty()) {
            self.asked_about.push(people.hands.room.recorded().len());
        }
        let is_troubled = people.played().len() >= self.onset;
        if is_troubled {
            self.faults.strike(people);
        }
        let mut again = None;
        if self.mover.is_done() {
            if is_troubled && self.faults.has_all_centred() && slips::slip(people) {
                return Ok(None);
            }
            again = mishaps::between_moves(people);
        }
        let position = people.position();
        if position.turn() == Turn::Cthulhu && people.plan.minds_lights {
            self.mover.catch_up(people);
            self.faults.centre_all(people);
            let square = self.answering.roll(people)?;
            people.may_show(&[crate::truth::Deed::Played(Action::Landing(square))]);
            people.hands.pause(600..2500);
            return Ok(Some(Action::Landing(square)));
        }
        let action = again.or_else(|| people.choose(&position)).ok_or(Loss::Stuck)?;
        if let Action::Landing(square) = action
            && let Some(roll) = roll_for(square).filter(|_| !people.plan.uses_table_dice())
        {
            people.hands.pause(300..2500);
            people.hands.room.request(Op::Roll { roll: Coded(roll), way: DiceWay::Typed });
        }
        Ok(Some(action))
    }

    fn play(&mut self, action: Action) {
        let people = &mut self.people;
        let (pieces, is_troubled) = (people.position().occupied().len(), people.played().len() >= self.onset);
        if is_troubled {
            self.faults.before_action(people, action);
        }
        self.mover.play(people, action, people.played().len() + 1 < people.plan.actions);
        if is_troubled && people.position().occupied().len() < pieces {
            self.faults.after_capture(people);
        }
        if matches!(action, Action::Move { .. }) && self.mover.is_done() && people.happens(0.2) {
            self.answering.glance(people);
        }
    }

    /// A handshake, the pieces go home, and GO begins the next game.
    fn begin_again(&mut self, start: &Position) -> Result<(), Loss> {
        let people = &mut self.people;
        let longest = [6000, 30_000, 150_000][people.rng.random_range(0..3)];
        people.hands.pause(4500..longest);
        self.faults.centre_all(people);
        self.answering.touch_if_asked(people);
        people.shows_nothing();
        tidying::tidy(people, start);
        self.faults.centre_all(people);
        people.hands.pause(300..5000);
        people.hands.room.press(Button::Go, PRESS_MILLIS);
        people.hands.room.wait(1500);
        let is_whole = people.hands.room.recorded() == people.played();
        let is_playing = people.hands.room.status().is_some_and(|status| status.phase == Phase::Playing);
        if !is_whole || !is_playing || !people.hands.room.take_up_new_game() {
            return Err(Loss::Spoilt);
        }
        let is_sound = people.hands.room.held().is_empty() && people.plan.habits == [Habit::SecondGame];
        if is_sound && people.hands.room.status().is_some_and(|status| status.bad_switches() != Default::default()) {
            return Err(Loss::Spoilt);
        }
        people.go_back_to(0);
        Ok(())
    }
}
