//! A tracker and its record, worked by changes written as in a trace.

use rlyeh_rules::{Action, Army, Piece, Position, Setup, Square, SquareSet};
use rlyeh_tracker::{Obstacle, Past, Revision, TAKEBACK_DEPTH, Tracker, Word};

const PACE_MILLIS: u32 = 600;

pub struct Table {
    pub tracker: Box<Tracker>,
    start: Position,
    record: Vec<Action>,
    roll: Option<(usize, Square)>,
    now: u32,
}

pub fn square(name: &str) -> Square {
    name.parse().unwrap()
}

pub fn names(squares: SquareSet) -> String {
    squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
}

impl Table {
    pub fn new(start: Position) -> Self {
        let mut table = Self { tracker: Box::default(), start, record: Vec::new(), roll: None, now: 0 };
        start.occupied().into_iter().for_each(|square| table.tracker.edge(square, true, 0));
        table.restart(None);
        table.wait(2000);
        table
    }

    /// From pieces such as `sKh1` and `@c7`, with South to move.
    pub fn with(pieces: &str) -> Self {
        let mut setup = Setup::default();
        for word in pieces.split_whitespace() {
            let (piece, name) = word.split_at(if word.starts_with('@') { 1 } else { 2 });
            setup.pieces[square(name).index()] = Piece::from_text(piece);
            if let Some(army) = piece.strip_suffix('K').and_then(|army| Army::from_letter(army.parse().unwrap())) {
                setup.living = setup.living.with(army);
            }
        }
        Self::new(Position::try_from(&setup).unwrap())
    }

    fn position_after(&self, count: usize) -> Position {
        self.record[..count].iter().fold(self.start, |position, &action| position.try_play(action).unwrap())
    }

    fn restart(&mut self, rewritten: Option<&Position>) {
        let earlier = self.record.len().saturating_sub(TAKEBACK_DEPTH);
        let (base, recent) = (&self.position_after(earlier), &self.record[earlier..]);
        self.tracker.restart(&Past { base, earlier, recent, roll: self.roll, rewritten }, self.now);
    }

    fn revise(&mut self, revision: Option<Revision>) {
        if let Some(Revision { keep, add }) = revision {
            self.record.splice(keep.., add);
        }
    }

    pub fn wait(&mut self, millis: u32) {
        let end = self.now + millis;
        while self.now < end {
            self.now = end.min(self.now + 10);
            let revision = self.tracker.poll(self.now);
            self.revise(revision);
        }
    }

    /// Changes such as `-h2 +h4`, at the pace of a hand. A number is the time until the next in its place.
    pub fn hands(&mut self, changes: &str) {
        let mut words = changes.split_whitespace().peekable();
        while let Some(word) = words.next() {
            self.tracker.edge(square(&word[1..]), word.starts_with('+'), self.now);
            let millis = words.next_if(|word| word.starts_with(|it: char| it.is_ascii_digit()));
            self.wait(millis.map_or(PACE_MILLIS, |millis| millis.parse().unwrap()));
        }
    }

    pub fn say(&mut self, word: Word) -> Result<(), Obstacle> {
        let (revision, verdict) = self.tracker.hear(word, self.now);
        self.revise(revision);
        verdict
    }

    pub fn go(&mut self) -> Result<(), Obstacle> {
        self.say(Word::RoundOver)
    }

    #[track_caller]
    pub fn roll(&mut self, landing: &str) {
        self.go().unwrap();
        self.roll = Some((self.record.len(), square(landing)));
        self.tracker.roll(square(landing), self.now);
        self.wait(PACE_MILLIS);
    }

    /// As an undo on the page does.
    pub fn keep(&mut self, count: usize) {
        let shown = self.position_after(self.record.len());
        self.record.truncate(count);
        self.roll = self.roll.filter(|&(rolled_after, _)| rolled_after <= count);
        self.restart(Some(&shown));
        self.wait(PACE_MILLIS);
    }

    pub fn actions(&self) -> String {
        self.record.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }

    pub fn asked(&self) -> String {
        names(self.tracker.outlook().asked)
    }
}
