//! A position to publish: the board, with the players above it, and the round and the last action below.

use rlyeh_notation::Step;
use rlyeh_rules::{Army, Position};

use crate::draw::{BOARD_SIDE, Diagram, MARGIN, PAPER, army_colour, lettering, svg_document, symbol, wrap};
use crate::narrator::Narrator;

// In SVG units, from the board's top left corner.
pub const HEADER: i32 = 175;
pub const FOOTER: i32 = 205;
pub const LINE_HEIGHT: i32 = 60;
pub const TEXT_WIDTH: i32 = BOARD_SIDE - 2 * MARGIN;
/// Where the first line of the caption begins, and how far below that its baseline is.
pub const CAPTION_TOP: i32 = BOARD_SIDE + 5;
pub const BASELINE: i32 = 45;
const EMBLEM: i32 = 70;

/// The lines below the board.
pub type Caption = [String; 3];

pub fn caption(narrator: &Narrator, position: &Position, last: Option<&Step>) -> Caption {
    let [status] = wrap(&narrator.status(position, last.map_or(position, |step| &step.before).round()), TEXT_WIDTH);
    let [news, more] = wrap(&last.map(|step| narrator.news(step)).unwrap_or_default(), TEXT_WIDTH);
    [status, news, more]
}

fn players(narrator: &Narrator) -> Vec<(Army, String)> {
    let label = |army| match narrator.player(army) {
        player if player.is_empty() => (army, narrator.say(army)),
        player => (army, format!("{} · {player}", narrator.say(army))),
    };
    narrator.game.start.living().iter().map(label).collect()
}

/// A stand-alone SVG file. Its title has all of its words, for those who cannot see it.
pub fn document(narrator: &Narrator, diagram: &Diagram, caption: &Caption) -> String {
    let (players, height) = (players(narrator), HEADER + BOARD_SIDE + FOOTER);
    let mut body = format!("<rect y=\"{}\" width=\"{BOARD_SIDE}\" height=\"{height}\" fill=\"{PAPER}\"/>\n", -HEADER);
    body += &diagram.markup();
    let first_row = if players.len() > 2 { -2 } else { -1 };
    for (place, (army, label)) in (0..).zip(&players) {
        let (x, y) = (MARGIN + place % 2 * TEXT_WIDTH / 2, 35 + (first_row + place / 2) * (EMBLEM + 15));
        let [label] = wrap(label, TEXT_WIDTH / 2 - EMBLEM - 20);
        body +=
            &(symbol("piece-K", army_colour(*army), [x, y, EMBLEM]) + &lettering(&label, [x + EMBLEM + 15, y + 54]));
    }
    body.extend(
        (0..).zip(caption).map(|(row, line)| lettering(line, [MARGIN, CAPTION_TOP + row * LINE_HEIGHT + BASELINE])),
    );
    let names = players.into_iter().map(|(_, label)| wrap::<1>(&label, TEXT_WIDTH).concat());
    let words: Vec<String> =
        names.chain([caption[0].clone(), caption[1..].concat(), diagram.position.to_string()]).collect();
    svg_document([0, -HEADER, BOARD_SIDE, height], &words.join("\n"), &body)
}
