//! The board, or a part of it, with its labels and marks.

use std::ops::RangeInclusive;

use rlyeh_rules::{Action, Army, Position, Square, SquareSet};

use super::colours::army_colour;
use super::document::{CELL, SHRINK, escape, svg_document};
use super::glyphs;
use super::look::Look;

/// The frame that carries the labels.
pub const MARGIN: i32 = 60;
pub const BOARD_SIDE: i32 = Square::SIDE as i32 * CELL + 2 * MARGIN;
pub const PAPER: &str = "#f7f4ea";
const LAST: u8 = Square::SIDE - 1;

pub struct Diagram {
    pub position: Position,
    pub lit: SquareSet,
    /// A dot on an empty square, and a ring around a piece.
    pub targets: SquareSet,
    pub arrows: Vec<(Square, Square)>,
    /// By army. Each is drawn in the corner at its left hand.
    pub points: [Option<u32>; 4],
    /// The army at the bottom.
    pub seat: Army,
    /// The part that is drawn, counted from the seat's left and from its first row.
    pub columns: RangeInclusive<u8>,
    pub rows: RangeInclusive<u8>,
}

/// Where a square is drawn, as South sees the board.
fn top_left(square: Square) -> [i32; 2] {
    [square.file(), LAST - square.rank()].map(|place| MARGIN + CELL * i32::from(place))
}

/// The same from any seat.
pub fn seen_from(seat: Army, square: Square) -> [i32; 2] {
    top_left(Army::ALL[(4 - seat.index()) % 4].seen_from_south(square))
}

/// Where the corner at an army's left hand begins, as seen from a seat. It is two squares wide.
pub fn corner_of(army: Army, seat: Army) -> [i32; 2] {
    let (near, far) = (MARGIN, MARGIN + i32::from(LAST - 1) * CELL);
    [[near, far], [near, near], [far, near], [far, far]][(army.index() + 4 - seat.index()) % 4]
}

fn score(army: Army, points: u32, corner: [i32; 2]) -> String {
    let [x, y] = corner.map(|units| units + CELL);
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"62\" fill=\"#fff\" stroke=\"#33403d\" stroke-width=\"24\"/>\
         <g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\
         <circle cx=\"{x}\" cy=\"{y}\" r=\"62\" stroke=\"{}\" stroke-width=\"18\"/>\
         <g stroke=\"#17211f\" stroke-width=\"5\">{}</g></g>\n",
        army_colour(army),
        glyphs::label(&points.to_string(), [x, y])
    )
}

/// A stand-alone SVG file of one corner, with an army's points if it has any.
pub fn corner_document(army: Army, points: Option<u32>) -> String {
    let (side, score) = (2 * CELL, points.map(|points| score(army, points, [0, 0])).unwrap_or_default());
    svg_document([0, 0, side, side], "", &format!("<rect width=\"{side}\" height=\"{side}\" fill=\"{PAPER}\"/>{score}"))
}

impl Diagram {
    /// The whole board from South's seat, with the last action lit.
    pub fn after(position: Position, action: Option<Action>) -> Self {
        let lit = match action {
            Some(Action::Move { from, to, .. }) => SquareSet::from(from).with(to),
            Some(Action::Landing(square)) => square.into(),
            _ => SquareSet::EMPTY,
        };
        let (targets, arrows) = (SquareSet::EMPTY, Vec::new());
        Self { position, lit, targets, arrows, points: [None; 4], seat: Army::South, columns: 0..=LAST, rows: 0..=LAST }
    }

    pub fn look(&self, square: Square) -> Look {
        Look::of(&self.position, square, self.lit.contains(square))
    }

    /// A stand-alone SVG file, for the manual.
    #[cfg(test)]
    pub fn document(&self, title: &str) -> String {
        svg_document(self.view_box(), title, &self.markup())
    }

    pub fn markup(&self) -> String {
        self.frame() + &self.squares() + &self.scores()
    }

    fn scores(&self) -> String {
        let score = |army: Army| Some(score(army, self.points[army.index()]?, corner_of(army, self.seat)));
        Army::ALL.into_iter().filter_map(score).collect()
    }

    /// An `<svg>` for a page that holds the sprite, with the frame drawn around the given squares.
    pub fn inline_around(&self, title: &str, squares: &str) -> String {
        let [x, y, width, height] = self.view_box();
        format!(
            r#"<svg viewBox="{x} {y} {width} {height}" width="{}" height="{}" role="img" aria-label="{}">{}{squares}</svg>"#,
            width / SHRINK,
            height / SHRINK,
            escape(title),
            self.frame()
        )
    }

    fn view_box(&self) -> [i32; 4] {
        let [width, height] = [&self.columns, &self.rows].map(|range| range.len() as i32 * CELL + 2 * MARGIN);
        [i32::from(*self.columns.start()) * CELL, i32::from(LAST - self.rows.end()) * CELL, width, height]
    }

    fn frame(&self) -> String {
        let [x, y, width, height] = self.view_box();
        let middle = LAST / 2;
        let label = |column, row, is_column: bool| {
            let place = Square::new(column, row).expect("the middle lines miss the corners");
            let (square, [left, top]) = (self.seat.seen_from_south(place), top_left(place));
            let (name, sideways) = (square.to_string(), matches!(self.seat, Army::West | Army::East));
            let text = if is_column == sideways { &name[1..] } else { &name[..1] };
            let centre =
                if is_column { [left + CELL / 2, y + height - MARGIN / 2] } else { [x + MARGIN / 2, top + CELL / 2] };
            glyphs::label(text, centre)
        };
        let columns = self.columns.clone().map(|column| label(column, middle, true));
        let labels: String = columns.chain(self.rows.clone().map(|row| label(middle, row, false))).collect();
        format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n<g fill=\"none\" \
             stroke=\"#33403d\" stroke-width=\"4\" stroke-linecap=\"round\" stroke-linejoin=\"round\">{labels}</g>\n"
        )
    }

    pub fn squares(&self) -> String {
        let mut markup = String::new();
        let mut corners = [[0; 2]; 256];
        for place in Square::all() {
            let (square, [x, y]) = (self.seat.seen_from_south(place), top_left(place));
            corners[square.index()] = [x, y];
            if self.columns.contains(&place.file()) && self.rows.contains(&place.rank()) {
                let mark = match (self.targets.contains(square), self.position.piece_at(square)) {
                    (false, _) => "",
                    (true, None) => r##"<circle cx="50" cy="50" r="16" fill="#14702f"/>"##,
                    (true, Some(_)) => {
                        r##"<circle cx="50" cy="50" r="45" fill="none" stroke="#d01818" stroke-width="8"/>"##
                    }
                };
                markup += &format!("<g transform=\"translate({x} {y})\">{}{mark}</g>\n", self.look(square).markup());
            }
        }
        markup.extend(self.arrows.iter().map(|(from, to)| arrow(corners[from.index()], corners[to.index()])));
        markup
    }
}

fn arrow(from: [i32; 2], to: [i32; 2]) -> String {
    let (dx, dy) = (f64::from(to[0] - from[0]), f64::from(to[1] - from[1]));
    let tip = dx.hypot(dy).round() as i32 - 25;
    let neck = tip - 30;
    format!(
        "<path transform=\"translate({} {}) rotate({:.1})\" d=\"M20-7H{neck}v-14L{tip} 0L{neck} 21v-14H20z\" \
         fill=\"#14702f\" stroke=\"#fff\" stroke-width=\"2\"/>\n",
        from[0] + CELL / 2,
        from[1] + CELL / 2,
        dy.atan2(dx).to_degrees()
    )
}
