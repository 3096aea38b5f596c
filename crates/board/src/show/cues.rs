//! Lights that follow an event for a while: the dice, a summons, a fall.

use rlyeh_protocol::{Meaning, Scene, Throws};
use rlyeh_rules::{Action, Event, Position, Square, Turn};

use crate::news::News;
use crate::snapshot::DiceShown;

pub(super) fn paint_news(scene: &mut Scene, position: &Position, news: &News) {
    for army in news.fallen().iter() {
        scene.light_all(position.pieces_of(army), Meaning::Fallen);
    }
    scene.light_all(news.summons(), Meaning::Summons);
}

/// With no screen, this is how the players know that a throw of real dice has counted, or has not.
pub(super) fn paint_throws(scene: &mut Scene, position: &Position, throws: Throws) {
    if position.turn() != Turn::Cthulhu {
        return;
    }
    if let Some(rank) = throws.rank {
        scene.light_all((0..Square::SIDE).filter_map(|file| Square::new(file, rank)), Meaning::DiceLine);
    }
    if throws.again {
        let around = |line: u8| line.saturating_sub(1)..=line + 1;
        for rank in around(position.cthulhu().rank()) {
            let squares = around(position.cthulhu().file()).filter_map(|file| Square::new(file, rank));
            scene.light_all(squares, Meaning::ThrowAgain);
        }
    }
}

/// The rank, then the file, then only the landing square and what dies with it.
pub(super) fn paint_landing(scene: &mut Scene, position: &Position, landing: Square, shown: DiceShown) {
    let line = (0..Square::SIDE).filter_map(|along| match shown {
        DiceShown::Rank => Square::new(along, landing.rank()),
        DiceShown::File => Square::new(landing.file(), along),
        DiceShown::Square => None,
    });
    scene.light_all(line, Meaning::DiceLine);
    if shown != DiceShown::Square {
        return;
    }
    let _ = position.play_observed(Action::Landing(landing), &mut |event| {
        if let Event::Removed(square, _) = event {
            scene.light(square, Meaning::Doomed);
        }
    });
    let has_meal = landing != position.cthulhu() && position.piece_at(landing).is_some();
    scene.light(landing, if has_meal { Meaning::Meal } else { Meaning::Landing });
}
