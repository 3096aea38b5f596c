//! A virtual board with a host, driven by the names of squares.
#![allow(dead_code, reason = "each test file uses its own part")]

use rlyeh_log::{Coded, DiceWay, GameState, Options};
use rlyeh_protocol::{Ask, Light, Meaning, Op, Refusal, Site, Sites, Status, ToHost};
use rlyeh_rules::{Army, Position, Roll, Setup};
use rlyeh_virtual_board::tidy_changes;
use rlyeh_virtual_board::{Rig, Session, VirtualBoard};
use rlyeh_wiring::Button;

pub struct Table(pub Session<VirtualBoard>);

pub fn site(name: &str) -> Site {
    Site::from_name(name).unwrap()
}

/// A position from pieces such as `sKh1`, `D1h10` and `@c7`, with South to move and every king's army living.
pub fn position(pieces: &str) -> Position {
    let mut setup = Setup::default();
    for word in pieces.split_whitespace() {
        let (piece, square) = word.split_at(if word.starts_with('@') { 1 } else { 2 });
        setup.pieces[square.parse::<rlyeh_rules::Square>().unwrap().index()] = rlyeh_rules::Piece::from_text(piece);
        if let Some(army) = piece.strip_suffix('K').and_then(|army| Army::from_letter(army.parse().unwrap())) {
            setup.living = setup.living.with(army);
        }
    }
    Position::try_from(&setup).unwrap()
}

/// Changes switches written as in a trace, such as `-h2 +h4`, at the pace of a hand.
pub fn hands(changes: &str, mut change: impl FnMut(Site, bool, u32)) {
    for word in changes.split_whitespace() {
        change(site(&word[1..]), word.starts_with('+'), 600);
    }
}

/// Holds two corners' GO together.
pub fn two_hands(mut change: impl FnMut(Site, bool, u32)) {
    for (army, closed, millis) in
        [(Army::South, true, 90), (Army::East, true, 1300), (Army::South, false, 60), (Army::East, false, 600)]
    {
        change(Site::of_button(army, Button::Go), closed, millis);
    }
}

impl Table {
    pub fn new(start: &Position, options: Options) -> Self {
        let mut session = Session::new(VirtualBoard::new(Sites::EMPTY));
        session.begin(start, &[], options).unwrap();
        Self(session)
    }

    pub fn two_players() -> Self {
        Self::new(&Position::two_players(), Options::default())
    }

    pub fn switch(&mut self, site: Site, closed: bool, then_millis: u32) {
        self.0.rig.set_switch(site, closed);
        self.0.advance(then_millis);
    }

    pub fn hands(&mut self, changes: &str) {
        hands(changes, |site, closed, millis| self.switch(site, closed, millis));
    }

    pub fn play(&mut self, actions: &str) {
        for action in actions.split_whitespace() {
            for (square, closed) in tidy_changes(self.0.game().unwrap().position(), action.parse().unwrap()) {
                self.switch(square.into(), closed, 600);
            }
        }
    }

    pub fn press(&mut self, army: Army, button: Button, millis: u32) {
        self.switch(Site::of_button(army, button), true, millis);
        self.switch(Site::of_button(army, button), false, 600);
    }

    /// Presses a button, and confirms what that proposes.
    pub fn choose(&mut self, army: Army, button: Button, millis: u32) {
        self.press(army, button, millis);
        two_hands(|site, closed, millis| self.switch(site, closed, millis));
    }

    pub fn request(&mut self, op: Op) -> Result<(), Refusal> {
        let answer = self.0.request(op).unwrap();
        self.0.advance(10);
        answer
    }

    pub fn roll(&mut self, dice: [u8; 4]) -> Result<(), Refusal> {
        self.request(Op::Roll { roll: Coded(Roll::new(dice).unwrap()), way: DiceWay::Electronic })
    }

    /// Presses GO, and tells whether the board asks for the dice.
    pub fn go(&mut self) -> bool {
        self.asks_for_dice(SHORT)
    }

    pub fn hold_go(&mut self) -> bool {
        self.asks_for_dice(LONG)
    }

    fn asks_for_dice(&mut self, millis: u32) -> bool {
        self.0.heard.clear();
        self.press(Army::South, Button::Go, millis);
        self.0.heard.contains(&ToHost::Asked(Ask::Roll))
    }

    pub fn pick(&mut self) {
        self.press(Army::South, Button::Pick, SHORT);
    }

    /// Presses GO, gives these dice, and lands Cthulhu.
    #[track_caller]
    pub fn land(&mut self, dice: [u8; 4]) {
        assert!(self.go(), "{:?}", self.status().obstacle);
        self.roll(dice).unwrap();
        self.play(&format!("@{}", Roll::new(dice).unwrap().square()));
    }

    pub fn actions(&self) -> String {
        text(self.0.game().unwrap())
    }

    pub fn status(&self) -> &Status {
        self.0.link.status().unwrap()
    }

    pub fn light(&self, name: &str) -> Light {
        self.0.rig.scene().at(site(name))
    }

    /// The squares, not the corners, that show one meaning.
    pub fn lit(&self, meaning: Meaning) -> String {
        lit(&self.0.rig, meaning)
    }
}

pub fn lit(board: &VirtualBoard, meaning: Meaning) -> String {
    let squares = board.scene().lit().filter(|(site, light)| light.meaning() == meaning && site.square().is_some());
    squares.map(|(site, _)| site.to_string()).collect::<Vec<_>>().join(" ")
}

pub const SHORT: u32 = 150;
pub const LONG: u32 = 2200;

/// A board with no host.
pub struct Alone(pub VirtualBoard);

impl Alone {
    pub fn switch(&mut self, site: Site, closed: bool, millis: u32) {
        self.0.set_switch(site, closed);
        self.0.advance(millis);
    }

    pub fn hands(&mut self, changes: &str) {
        hands(changes, |site, closed, millis| self.switch(site, closed, millis));
    }

    pub fn press(&mut self, army: Army, button: Button, millis: u32) {
        self.switch(Site::of_button(army, button), true, millis);
        self.switch(Site::of_button(army, button), false, 600);
    }

    pub fn choose(&mut self, army: Army, button: Button, millis: u32) {
        self.press(army, button, millis);
        two_hands(|site, closed, millis| self.switch(site, closed, millis));
    }

    /// Does as the lights say, and gives the home square and the squares of each kind that they asked for.
    pub fn obey(&mut self) -> Vec<(String, String)> {
        let mut asked = Vec::new();
        loop {
            let (take_off, put) = (lit(&self.0, Meaning::TakeOff), lit(&self.0, Meaning::Put));
            if take_off.is_empty() && put.is_empty() {
                return asked;
            }
            asked.extend((!put.is_empty()).then(|| (lit(&self.0, Meaning::Names), put.clone())));
            for (squares, closed) in [(take_off, false), (put, true)] {
                squares.split_whitespace().for_each(|name| self.switch(site(name), closed, 300));
            }
        }
    }

    pub fn actions(&self) -> String {
        text(self.0.game())
    }

    pub fn started() -> Self {
        let mut board = Self(VirtualBoard::new(Position::two_players().occupied().into()));
        board.press(Army::South, Button::Go, SHORT);
        board
    }

    /// Plugs in a host, and gives the board's game and the others that the host then has.
    pub fn hand_over(self) -> (GameState, Vec<GameState>) {
        let mut session = Session::new(self.0);
        (0..200).for_each(|_| session.advance(10));
        let current = session.link.game_in_step(&mut session.library).unwrap();
        let others = session.library.games().filter(|game| game.head().game != current).cloned().collect();
        (session.library.game(current).unwrap().clone(), others)
    }
}

pub fn text(game: &GameState) -> String {
    game.actions().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

pub fn names(sites: Sites) -> String {
    sites.iter().map(|site| site.to_string()).collect::<Vec<_>>().join(" ")
}
