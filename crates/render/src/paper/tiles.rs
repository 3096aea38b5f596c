//! The board in six tiles. Each has tabs that go under its right and lower neighbours, and half of each mark on a seam.

use std::ops::Range;

use rlyeh_rules::{Army, Piece, Position, Roll, Square};
use rlyeh_wording::{Argument, Language, Message, message};

use super::counters;
use crate::draw::{CELL, Look, MARGIN, army_colour, corner_of, seen_from, symbol};

/// A printer that shrinks the sheet by a tenth still leaves 25 mm.
pub const SQUARE_MM: i32 = 28;
const SIDE: i32 = Square::SIDE as i32 * CELL;
/// Around the squares, for the files, the ranks and the sums of the dice that name them.
const FRAME: i32 = 32;
const TAB: i32 = 36;
/// Where tiles begin and end, from the board's top left corner.
const COLUMNS: [i32; 4] = [-FRAME, 5 * CELL, 10 * CELL, SIDE + FRAME];
const ROWS: [i32; 3] = [-FRAME, 7 * CELL, SIDE + FRAME];
const ACROSS: usize = COLUMNS.len() - 1;
const COUNT: usize = ACROSS * (ROWS.len() - 1);

struct Tile {
    across: Range<i32>,
    down: Range<i32>,
}

/// In reading order.
fn tile(index: usize) -> Tile {
    let (column, row) = (index % ACROSS, index / ACROSS);
    Tile { across: COLUMNS[column]..COLUMNS[column + 1], down: ROWS[row]..ROWS[row + 1] }
}

fn letter(index: usize) -> String {
    char::from(b'A' + index as u8).to_string()
}

fn top_left(square: Square) -> [i32; 2] {
    seen_from(Army::South, square).map(|units| units - MARGIN)
}

/// Draws something around a point, upright for the army that sits on that side.
fn facing(army: Army, [x, y]: [i32; 2], markup: &str) -> String {
    format!("<g transform=\"translate({x} {y}) rotate({})\">{markup}</g>\n", 90 * army.index())
}

/// A square with its name, and a small picture of the piece that starts there.
fn square(square: Square, start: &Position) -> String {
    let ([x, y], ink) = (top_left(square), if square.is_pillar() { "#fff" } else { "#33403d" });
    let home = match start.piece_at(square) {
        Some(Piece::Soldier(army, kind)) => {
            let piece = symbol(&format!("piece-{}", kind.letter()), army_colour(army), [-17, -17, 34]);
            facing(army, [CELL / 2; 2], &format!("<g opacity=\".45\">{piece}</g>"))
        }
        _ => String::new(),
    };
    format!(
        "<g class=\"square\" transform=\"translate({x} {y})\">{}{home}\
         <text x=\"3\" y=\"96\" font-size=\"11\" text-anchor=\"start\" fill=\"{ink}\">{square}</text></g>\n",
        Look::of(start, square, false).without_piece().markup()
    )
}

impl Tile {
    fn holds(&self, [x, y]: [i32; 2]) -> bool {
        self.across.contains(&x) && self.down.contains(&y)
    }

    /// Each file and rank at both its ends, with the sum that sends Cthulhu there.
    fn labels(&self) -> String {
        let mut markup = String::new();
        for line in 0..Square::SIDE {
            let sum = (2..=12u8).find(|&sum| roll_of(sum).square().rank() == line);
            let sum = sum
                .map(|sum| format!("<tspan font-size=\"11\" font-weight=\"400\"> ({sum})</tspan>"))
                .unwrap_or_default();
            let along = i32::from(line) * CELL + CELL / 2;
            let (file, rank) = (char::from(b'a' + line).to_string(), (line + 1).to_string());
            let (near, far) = (-FRAME / 2, SIDE + FRAME / 2);
            let places = [[along, far], [near, SIDE - along], [along, near], [far, SIDE - along]];
            for (army, place) in Army::ALL.into_iter().zip(places).filter(|&(_, place)| self.holds(place)) {
                let name = if army.index() % 2 == 0 { &file } else { &rank };
                markup += &facing(
                    army,
                    place,
                    &format!("<text y=\"6\" font-size=\"18\" font-weight=\"700\">{name}{sum}</text>"),
                );
            }
        }
        markup
    }

    /// Each army's name and counter, at its left hand.
    fn corners(&self, language: Language) -> String {
        let corner = |army: Army| {
            let middle = corner_of(army, Army::South).map(|units| units - MARGIN + CELL);
            let name = format!(
                "<text y=\"66\" font-size=\"28\" font-weight=\"700\">{}</text>",
                Argument::from(army).say(language)
            );
            let sample = format!("<g transform=\"translate(-45 -65) scale(.9)\">{}</g>", counters::ground(army));
            self.holds(middle).then(|| facing(army, middle, &(sample + &name)))
        };
        Army::ALL.into_iter().filter_map(corner).collect()
    }

    /// The points on its seams at which marks must meet.
    fn marks(&self) -> impl Iterator<Item = [i32; 2]> {
        let Self { across, down } = self;
        let is_seam = |edge: &i32| (0..SIDE).contains(edge);
        // Halfway along a square, clear of its name.
        let near_ends = |range: &Range<i32>| [range.start.max(0) + CELL / 2, range.end.min(SIDE) - CELL / 2];
        let upright =
            [across.start, across.end].into_iter().filter(is_seam).flat_map(move |x| near_ends(down).map(|y| [x, y]));
        let level =
            [down.start, down.end].into_iter().filter(is_seam).flat_map(move |y| near_ends(across).map(|x| [x, y]));
        upright.chain(level)
    }

    fn svg(&self, index: usize, language: Language) -> String {
        let (Range { start: left, end: right }, Range { start: top, end: bottom }) =
            (self.across.clone(), self.down.clone());
        let [right_tab, lower_tab] = [right, bottom].map(|edge| if edge < SIDE { TAB } else { 0 });
        let (width, height) = (right - left + right_tab, bottom - top + lower_tab);
        let start = Position::four_players();
        let mut body: String =
            Square::all().filter(|&it| self.holds(top_left(it))).map(|it| square(it, &start)).collect();
        body += &(self.labels() + &self.corners(language));
        let tab = |army, place, neighbour| {
            let words = message!("print.tab", tile = letter(neighbour)).say(language);
            facing(army, place, &format!("<text y=\"4\" font-size=\"12\">{words}</text>"))
        };
        if right_tab > 0 {
            body += &tab(Army::East, [right + TAB / 2, (top + bottom) / 2], index + 1);
        }
        if lower_tab > 0 {
            body += &tab(Army::South, [(left + right) / 2, bottom + TAB / 2], index + ACROSS);
        }
        body.extend(self.marks().map(|[x, y]| {
            format!(
                "<g class=\"mark\" transform=\"translate({x} {y})\"><circle r=\"7\" fill=\"#fff\" stroke=\"#000\"/>\
                 <path d=\"M0 0V-7A7 7 0 0 1 7 0H-7A7 7 0 0 0 0 7z\"/></g>\n"
            )
        }));
        let [paper_width, paper_height] = [width, height].map(|units| f64::from(units * SQUARE_MM) / f64::from(CELL));
        format!(
            "<svg class=\"tile\" viewBox=\"{left} {top} {width} {height}\" width=\"{paper_width}mm\" height=\"{paper_height}mm\" \
             text-anchor=\"middle\">\n{body}</svg>"
        )
    }
}

/// Two throws that each come to this sum.
pub fn roll_of(sum: u8) -> Roll {
    Roll::new([sum / 2, sum.div_ceil(2), sum / 2, sum.div_ceil(2)]).expect("two dice can give this sum")
}

pub fn sheets(language: Language) -> impl Iterator<Item = (Message, String)> {
    (0..COUNT).map(move |index| (message!("print.tile", tile = letter(index)), tile(index).svg(index, language)))
}

/// Where each tile goes.
pub fn plan() -> String {
    let part = |index| {
        let Tile { across, down } = tile(index);
        format!(
            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"none\" stroke=\"#000\" stroke-width=\"12\"/>\
             <text x=\"{}\" y=\"{}\" font-size=\"260\" text-anchor=\"middle\">{}</text>",
            across.start,
            down.start,
            across.len(),
            down.len(),
            (across.start + across.end) / 2,
            (down.start + down.end) / 2 + 90,
            letter(index)
        )
    };
    let (from, side) = (-2 * FRAME, SIDE + 4 * FRAME);
    format!("<svg viewBox=\"{from} {from} {side} {side}\">{}</svg>", (0..COUNT).map(part).collect::<String>())
}

#[cfg(test)]
#[test]
fn every_mark_has_its_other_half_on_one_other_tile() {
    let marks: Vec<[i32; 2]> = (0..COUNT).flat_map(|index| tile(index).marks().collect::<Vec<_>>()).collect();
    // Seven seams, with two marks on either side of each.
    assert_eq!(marks.len(), 28);
    assert!(marks.iter().all(|mark| marks.iter().filter(|&other| other == mark).count() == 2));
}
