//! Tells a game to one audience, in the sentences that the page uses.

use rlyeh_game::{Game, Outcome, Way, say_level};
use rlyeh_notation::{Step, marks_text};
use rlyeh_rules::{Action, Army, ArmySet, Ending, Event, Fall, Piece, Position, Turn};
use rlyeh_wording::{Argument, Language, Message, Sentence, message};

/// Whom a replay or a picture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Audience {
    pub language: Language,
    /// The army at the bottom of the board.
    pub seat: Army,
}

impl Default for Audience {
    fn default() -> Self {
        Self { language: Language::English, seat: Army::South }
    }
}

#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub game: &'a Game,
    pub audience: Audience,
}

fn piece_name(piece: Piece) -> Message {
    match piece {
        Piece::Soldier(army, kind) => message!("piece.of", army = army, kind = kind),
        Piece::Destroyer(temple) => message!("piece.destroyer", number = temple.number()),
        Piece::Cthulhu => message!("army.@"),
    }
}

pub fn cause_of(fall: Fall) -> Message {
    match fall {
        Fall::Checkmate => message!("fall.checkmate"),
        Fall::KingCaptured => message!("fall.king-captured"),
        Fall::KingEaten => message!("fall.king-eaten"),
        Fall::Resigned => message!("fall.resigned"),
        Fall::OutOfTime => message!("fall.out-of-time"),
    }
}

impl Narrator<'_> {
    pub fn say(&self, words: impl Into<Argument>) -> String {
        words.into().say(self.audience.language)
    }

    /// The player's, or else the seat's.
    pub fn name(&self, army: Army) -> String {
        Some(&self.game.details.players[army.index()])
            .filter(|name| !name.is_empty())
            .cloned()
            .unwrap_or_else(|| self.say(army))
    }

    /// The player's name, or else a computer's level, or else nothing.
    pub fn player(&self, army: Army) -> String {
        match (&*self.game.details.players[army.index()], self.game.details.seats[army.index()].level()) {
            ("", Some(level)) => say_level(level, self.audience.language),
            (name, _) => name.to_owned(),
        }
    }

    fn side(&self, side: ArmySet) -> String {
        let both = |one, other| self.say(message!("side.of", one = one, other = other));
        side.iter().map(|army| self.name(army)).reduce(both).unwrap_or_default()
    }

    /// With its marks.
    pub fn action(&self, step: &Step) -> String {
        let text = match step.ply.action {
            Action::Resign(_) => self.say(message!("move.resign")),
            Action::Flag(_) => self.say(message!("move.flag")),
            Action::Draw => self.say(message!("move.draw")),
            _ => self.say(Argument::Move { r#move: step.notation() }),
        };
        text + &marks_text(&step.ply.marks)
    }

    pub fn way(&self, way: Way) -> &'static str {
        Sentence::find(&format!("way.{}", way.name())).map_or("", |it| it.text(self.audience.language))
    }

    /// What the notation does not show, a sentence for each.
    pub fn events(&self, step: &Step) -> Vec<String> {
        let fell = |army, cause| message!("event.fell", name = self.name(army), cause = cause);
        let tell = |&event: &Event| {
            Some(self.say(match event {
                Event::Removed(square, piece) if matches!(step.ply.action, Action::Landing(_)) => {
                    message!("event.removed", piece = piece_name(piece), square = square)
                }
                Event::Summoned(temple) => message!("event.summoned", number = temple.number()),
                Event::Passed(army) => message!("event.passed", name = self.name(army)),
                Event::Fell(army, fall) => fell(army, cause_of(fall)),
                Event::FellWithPartner(army) => fell(army, message!("fall.partner")),
                Event::Outscored(army) => fell(army, message!("fall.outscored")),
                Event::Cleared(_, Piece::Soldier(army, _)) => message!("event.cleared", name = self.name(army)),
                Event::EndedOnPoints => message!("ending.points"),
                Event::Ended(Ending::Won(_)) if step.after.house_rules().teams() => message!("ending.won.side"),
                Event::Ended(Ending::Won(_)) => message!("ending.won"),
                Event::Ended(Ending::Stalemate) => message!("ending.stalemate"),
                Event::Ended(Ending::BareKings) => message!("ending.bare-kings"),
                Event::Ended(Ending::Quiet) => message!("ending.quiet"),
                Event::Ended(Ending::Agreed) => message!("ending.agreed"),
                _ => return None,
            }))
        };
        let mut sentences: Vec<String> = step.events.iter().filter_map(tell).collect();
        sentences.dedup();
        sentences
    }

    /// `Marta: Nk1-j3`, and what followed from it.
    pub fn news(&self, step: &Step) -> String {
        let who = match (step.army(), step.ply.action) {
            (Some(army), _) => self.name(army) + ": ",
            (None, Action::Landing(_)) if step.events.is_empty() => self.say(message!("army.@")) + ": ",
            (None, _) => String::new(),
        };
        let events = self.events(step).join(" ");
        format!("{who}{}{}{events}", self.action(step), if events.is_empty() { "" } else { " · " })
    }

    /// Of a game that is over.
    pub fn result(&self, position: &Position) -> String {
        self.say(match position.winner().map(|army| position.side(army)) {
            None => message!("result.draw"),
            Some(side) if side.len() == 1 => message!("result.wins", name = self.side(side)),
            Some(side) => message!("result.win", name = self.side(side)),
        })
    }

    /// `Round 3 · Marta to move`. A game that has ended did so in `last_round`.
    pub fn status(&self, position: &Position, last_round: u32) -> String {
        let (round, turn) = match position.turn() {
            Turn::Army(army) => (position.round(), self.say(message!("status.turn", name = self.name(army)))),
            Turn::Cthulhu => (position.round(), self.say(message!("status.cthulhu"))),
            Turn::Over => (last_round, self.result(position)),
        };
        format!("{} · {turn}", self.say(message!("round", round = round)))
    }

    /// `Marta 49, Luis 46`: a number for each side that has one.
    pub fn points(&self, position: &Position, points: [Option<u32>; 4]) -> String {
        let told = |army: Army| {
            let side = Some(position.side(army)).filter(|side| side.iter().next() == Some(army))?;
            Some(format!("{} {}", self.side(side), points[army.index()]?))
        };
        Army::ALL.into_iter().filter_map(told).collect::<Vec<_>>().join(", ")
    }

    /// `1. Ana, 2. Marta, 3. Luis`.
    pub fn places(&self, outcome: &Outcome) -> String {
        let places = outcome.places();
        let mut placed: Vec<_> = Army::ALL.into_iter().filter_map(|army| Some((places[army.index()]?, army))).collect();
        placed.sort_by_key(|&(place, _)| place);
        placed.iter().map(|&(place, army)| format!("{place}. {}", self.name(army))).collect::<Vec<_>>().join(", ")
    }
}
