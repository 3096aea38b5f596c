use std::cell::Cell;

use serde_json::{Value, json};

use super::*;

/// It keeps only the sheet's text between requests, as a page does.
struct Phone {
    view: Value,
    now: u64,
    draws: Cell<u64>,
}

impl Phone {
    fn start(form: Value) -> Self {
        let mut phone = Self { view: Value::Null, now: 1_800_000_000_000, draws: Cell::new(0) };
        phone.act(json!({"start": form}));
        phone
    }

    fn timed(players: u8) -> Self {
        let clock = json!({"base_seconds": 60, "increment_seconds": 5});
        let mut phone = Self::start(
            json!({"players": players, "dice": "automatic", "time_controls": [clock, clock, clock, clock]}),
        );
        phone.now += 99_000;
        assert_eq!(phone.act("tap")["clocks"][0], 60_000);
        phone
    }

    fn attempt(&mut self, act: impl Serialize) -> Result<&Value, Fault> {
        let request = serde_json::from_value(json!({"sheet": self.view["sheet"], "now": self.now, "act": act}));
        self.view = json!(answer(request.unwrap(), || self.draws.replace(self.draws.get() + 1))?);
        Ok(&self.view)
    }

    fn act(&mut self, act: impl Serialize) -> &Value {
        self.attempt(act).unwrap()
    }

    fn watch(&mut self, seconds: u32) -> &Value {
        for _ in 0..seconds {
            self.now += 1000;
            self.act("look");
        }
        &self.view
    }

    /// Whose turn it is after each.
    fn tap(&mut self, times: usize) -> String {
        (0..times).map(|_| self.act("tap")["turn"].as_str().unwrap().to_owned()).collect()
    }
}

#[test]
fn taps_go_round_the_living_until_one_is_left() {
    let mut phone = Phone::start(json!({"dice": "automatic"}));
    assert_eq!(phone.tap(6), "wne@sw");
    assert_eq!(phone.act(json!({"fell": "w"}))["turn"], "n");
    assert_eq!(phone.act(json!({"fell": "s"}))["turn"], "n");
    assert!(phone.attempt(json!({"fell": "s"})).is_err());
    assert_eq!(phone.tap(4), "e@ne");
    let end = phone.act(json!({"fell": "n"}));
    assert_eq!((&end["turn"], &end["living"], &end["won"]), (&json!("-"), &json!("e"), &json!(true)));
    assert!(phone.attempt("tap").is_err());
    assert_eq!(phone.act("undo")["living"], "ne");
}

#[test]
fn house_rules_end_the_game_as_they_do_on_a_board() {
    assert_eq!(Phone::start(json!({"rules": "teams"})).act(json!({"fell": "e"}))["living"], "sn");
    let mut phone = Phone::start(json!({"players": 2, "rules": "rounds=2", "dice": "automatic"}));
    assert_eq!(phone.tap(6), "n@sn@-");
    assert_eq!(phone.view["won"], false);
}

#[test]
fn a_round_has_one_roll_whatever_is_undone() {
    for (dice, taps) in [("automatic", 2), ("press", 3)] {
        let mut phone = Phone::start(json!({"players": 2, "dice": dice}));
        phone.tap(taps);
        let first = phone.view["dice"].clone();
        assert!(phone.attempt(json!({"dice": [6, 6, 6, 6]})).is_err());
        phone.tap(1 + taps);
        assert_ne!(phone.view["dice"], first);
        while phone.view["can_undo"] == true {
            phone.act("undo");
        }
        phone.tap(2);
        assert_eq!((&phone.view["dice"], phone.draws.get()), (&first, 8));
    }
}

#[test]
fn the_tables_own_dice_are_waited_for_and_can_be_corrected() {
    let mut phone = Phone::start(json!({"players": 2, "dice": "table"}));
    assert!(phone.attempt(json!({"dice": [1, 1, 1, 1]})).is_err());
    phone.tap(2);
    assert!(phone.attempt("tap").is_err() && phone.attempt(json!({"dice": [1, 1, 1, 7]})).is_err());
    assert_eq!(phone.act(json!({"dice": [1, 1, 6, 6]}))["square"], "m3");
    assert_eq!(phone.act(json!({"dice": [3, 4, 6, 1]}))["square"], "h8");
    assert_eq!((phone.tap(1), phone.draws.get()), ("s".into(), 0));
}

#[test]
fn only_the_movers_clock_runs_and_an_undo_puts_it_back() {
    let mut phone = Phone::timed(2);
    phone.watch(20);
    phone.tap(1);
    phone.watch(3);
    phone.act("pause");
    phone.watch(9);
    assert_eq!(phone.tap(2), "n@");
    assert_eq!(phone.watch(9)["clocks"], json!([45_000, 60_000, 62_000, 60_000]));
    phone.act("undo");
    assert_eq!(phone.act("undo")["clocks"], json!([60_000, 60_000, 60_000, 60_000]));
}

#[test]
fn a_flag_falls_only_while_somebody_watches() {
    let mut phone = Phone::timed(4);
    phone.now += 40_000;
    assert_eq!(phone.act("look")["clocks"][0], 20_000);
    phone.now += 40_000;
    let back = phone.act("tap");
    assert_eq!((&back["away"], &back["clocks"][0]), (&json!(true), &json!(20_000)));
    assert_eq!(phone.tap(1), "s");
    phone.watch(19);
    phone.now += 1500;
    let late = phone.act("tap");
    assert_eq!((&late["turn"], &late["fallen"], &late["flagged"]), (&json!("w"), &json!("s"), &json!(true)));
    let undone = phone.act("undo");
    assert!(undone["paused"] == true && undone["clocks"][0].as_u64() >= Some(5000));
}

#[test]
fn a_stored_sheet_opens_whole_and_a_damaged_or_later_one_is_refused() {
    let sample = include_str!("../../../../tests/samples/companion-v1.json");
    let open = |text: &str| {
        let sheet = Some(serde_json::from_str(text).unwrap());
        answer(Request { sheet, now: 0, act: Act::Look }, || unreachable!("it has its roll"))
    };
    let view = open(sample).unwrap();
    assert_eq!((view.turn, &*view.living, view.square.as_deref()), ('@', "se", Some("h8")));
    assert_eq!(view.clocks, [Some(45_000), Some(60_000), Some(0), Some(63_000)]);
    assert!(open(&sample.replace("\"version\": 1", "\"version\": 2")).is_err());
    assert!(open(&sample.replace("\"fell\": \"w\"", "\"fell\": \"x\"")).is_err());
}
