//! Cthulhu's dice. A roll is stored before anybody sees it, and belongs to its round for good.

use rlyeh_game::{Ledger, Record};
use rlyeh_log::{Coded, DiceMode, DiceWay};
use rlyeh_protocol::{Op, Refusal, Throws};
use rlyeh_rules::{Action, Army, Roll, Turn};
use rlyeh_wording::{Fault, fault};

use crate::moment::Moment;
use crate::requests::refused;
use crate::store::Store;

/// Time to change one's mind, or to choose a promotion, before the dice roll by themselves.
const AUTOMATIC_MILLIS: u32 = 1500;
const AUTOMATIC_AFTER_PROMOTION_MILLIS: u32 = 6000;
const SEED_TAG: &str = "DiceSeed";

pub struct DiceCup {
    /// Gives four faces, each 1 to 6.
    pub roll: Box<dyn FnMut() -> [u8; 4] + Send>,
    /// Given if the rolls can be foreseen, which the game then says.
    pub seed: Option<u64>,
}

pub(crate) struct Dice {
    cup: DiceCup,
    /// The throw for the rank, while that for the file is awaited.
    first_throw: Option<[u8; 2]>,
    camera_is_unsure: bool,
    /// The length of the log and the time, when the board came to rest before Cthulhu's move.
    rested: Option<(u32, u32)>,
}

pub(crate) enum DiceStep {
    /// The board has yet to be told the round's roll.
    Tell(Op),
    RollUnasked,
}

fn check_open_to_real_dice(ledger: &Ledger) -> Result<(), Fault> {
    match ledger.waiting_roll() {
        _ if ledger.position().turn() != Turn::Cthulhu => Err(refused(Refusal::NotCthulhusTurn)),
        Some((_, way)) if way.is_electronic() => Err(refused(Refusal::AlreadyRolled)),
        _ => Ok(()),
    }
}

/// With no person left alive, nobody would ask.
fn rolls_unasked(ledger: &Ledger) -> bool {
    let is_computer = |army: Army| ledger.details().seats[army.index()].is_computer();
    ledger.state().options().dice == DiceMode::Automatic || ledger.position().living().iter().all(is_computer)
}

impl Dice {
    pub fn new(cup: DiceCup) -> Self {
        Self { cup, first_throw: None, camera_is_unsure: false, rested: None }
    }

    pub fn into_cup(self) -> DiceCup {
        self.cup
    }

    pub fn first_throw(&self) -> Option<[u8; 2]> {
        self.first_throw
    }

    pub fn camera_is_unsure(&self) -> bool {
        self.camera_is_unsure
    }

    pub fn throws(&self) -> Throws {
        let roll = self.first_throw.and_then(|[first, second]| Roll::new([first, second, 1, 1]));
        Throws { rank: roll.map(|roll| roll.square().rank()), again: self.camera_is_unsure }
    }

    pub fn doubt_camera(&mut self) {
        self.camera_is_unsure = true;
    }

    pub fn forget_throw(&mut self) {
        (self.first_throw, self.camera_is_unsure) = (None, false);
    }

    /// Rolling again gives the round's roll again.
    pub fn roll(&mut self, store: &mut Store) -> Result<Roll, Fault> {
        if let Some((roll, _)) = store.ledger().waiting_roll() {
            return Ok(roll);
        }
        check_open_to_real_dice(store.ledger())?;
        let roll = Roll::new((self.cup.roll)()).expect("a cup gives faces of dice");
        self.enter(store, roll, if self.cup.seed.is_some() { DiceWay::Seeded } else { DiceWay::Electronic })
    }

    pub fn enter(&mut self, store: &mut Store, roll: Roll, way: DiceWay) -> Result<Roll, Fault> {
        let ledger = store.ledger();
        check_open_to_real_dice(ledger)?;
        let mut records = vec![Record::Rolled { round: ledger.position().round(), dice: roll.dice(), way }];
        if let (DiceWay::Seeded, Some(seed)) = (way, self.cup.seed)
            && !ledger.details().tags.iter().any(|(name, _)| name == SEED_TAG)
        {
            let mut details = ledger.details().clone();
            details.tags.push((SEED_TAG.to_owned(), seed.to_string()));
            records.push(ledger.with_details(details));
        }
        store.write(&records)?;
        self.forget_throw();
        Ok(roll)
    }

    pub fn throw(&mut self, store: &mut Store, dice: [u8; 2], way: DiceWay) -> Result<(), Fault> {
        let [first, second] = self.first_throw.unwrap_or(dice);
        let roll = Roll::new([first, second, dice[0], dice[1]]).ok_or_else(|| fault!(BadInput, "input.die"))?;
        if self.first_throw.is_some() {
            return self.enter(store, roll, way).map(drop);
        }
        check_open_to_real_dice(store.ledger())?;
        (self.first_throw, self.camera_is_unsure) = (Some(dice), false);
        Ok(())
    }

    pub fn run(&mut self, moment: Moment) -> Option<DiceStep> {
        let state = moment.ledger.state();
        if state.position().turn() != Turn::Cthulhu {
            self.forget_throw();
            return None;
        }
        let (at_rest, length) = (moment.in_step?.at_rest, state.head().length);
        let rested = self.rested.take().filter(|&(then, _)| then == length);
        match moment.ledger.waiting_roll() {
            Some((roll, way)) if state.waiting_roll().is_none_or(|(told, _)| told != roll) => {
                Some(DiceStep::Tell(Op::Roll { roll: Coded(roll), way }))
            }
            None if rolls_unasked(moment.ledger) && at_rest => {
                let &mut (_, since) = self.rested.insert(rested.unwrap_or((length, moment.now)));
                let promoted = matches!(state.actions().last(), Some(Action::Move { promotion: Some(_), .. }));
                let wait = if promoted { AUTOMATIC_AFTER_PROMOTION_MILLIS } else { AUTOMATIC_MILLIS };
                self.rested.take_if(|_| moment.since(since) >= wait).map(|_| DiceStep::RollUnasked)
            }
            _ => None,
        }
    }
}
