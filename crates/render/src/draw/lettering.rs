//! Any text as paths, in DejaVu Sans, so that a picture looks the same wherever it is opened.

use std::fmt::Write;
use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_normalization::UnicodeNormalization;

/// The height of an em, in SVG units.
const SIZE: f32 = 46.0;
/// No line holds more, however narrow they are.
const MOST_LETTERS: usize = 200;
pub const INK: &str = "#17211f";

static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the font is a sound one"));

fn scale() -> f32 {
    SIZE / f32::from(FACE.units_per_em())
}

/// A letter that the font lacks shows as �.
fn glyph(letter: char) -> GlyphId {
    FACE.glyph_index(letter).or_else(|| FACE.glyph_index(char::REPLACEMENT_CHARACTER)).unwrap_or_default()
}

/// How far a letter moves the pen.
pub fn advance(letter: char) -> f32 {
    f32::from(FACE.glyph_hor_advance(glyph(letter)).unwrap_or_default()) * scale()
}

/// Breaks a text between words into so many lines of that width. What does not fit ends in an ellipsis.
pub fn wrap<const LINES: usize>(text: &str, width: i32) -> [String; LINES] {
    let plain = |letter: char| if letter.is_whitespace() || letter.is_control() { ' ' } else { letter };
    let letters: Vec<char> = text.chars().take(LINES * MOST_LETTERS + 1).nfc().map(plain).collect();
    let mut rest = &letters[..];
    std::array::from_fn(|number| {
        let ends = rest.iter().scan(advance('…'), |pen, &letter| {
            *pen += advance(letter);
            Some(*pen)
        });
        let fitting = ends.take_while(|&end| end <= width as f32).count();
        let (is_cut, is_last) = (fitting < rest.len(), number + 1 == LINES);
        let space = rest[..fitting].iter().rposition(|&letter| letter == ' ').filter(|_| is_cut && !is_last);
        let line = rest.split_off(..space.map_or(fitting, |space| space + 1)).unwrap_or_default();
        line.iter().copied().chain((is_cut && is_last).then_some('…')).collect()
    })
}

/// Writes SVG's path data, with the font's origin at a point.
struct Pen {
    data: String,
    origin: [f32; 2],
}

impl Pen {
    fn draw(&mut self, command: char, points: &[[f32; 2]]) {
        self.data.push(command);
        for [x, y] in points {
            _ = write!(self.data, "{:.1} {:.1} ", self.origin[0] + x * scale(), self.origin[1] - y * scale());
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.draw('M', &[[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw('L', &[[x, y]]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.draw('Q', &[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw('C', &[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.draw('Z', &[]);
    }
}

/// A `<path>` for a line whose baseline begins at a point.
pub fn lettering(line: &str, origin: [i32; 2]) -> String {
    let mut pen = Pen { data: String::new(), origin: origin.map(|units| units as f32) };
    for letter in line.chars() {
        FACE.outline_glyph(glyph(letter), &mut pen);
        pen.origin[0] += advance(letter);
    }
    if pen.data.is_empty() { pen.data } else { format!("<path fill=\"{INK}\" d=\"{}\"/>\n", pen.data) }
}
