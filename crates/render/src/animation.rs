//! The game as a GIF. Each look of a square and each letter is drawn once, and a frame holds only what changed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, hash_map};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;
use rlyeh_game::Outcome;
use rlyeh_notation::Story;
use rlyeh_rules::{Army, Square};

use crate::changes::changes;
use crate::draw::{
    CELL, Diagram, INK, Look, MARGIN, PAPER, advance, corner_document, corner_of, lettering, rasterise, seen_from,
    svg_document,
};
use crate::error::ExportError;
use crate::lzw::{Lzw, UNCHANGED};
use crate::narrator::Narrator;
use crate::picture::{self, BASELINE, CAPTION_TOP, Caption, HEADER, LINE_HEIGHT, TEXT_WIDTH};

const TILE: usize = 40;
const SCALE: f32 = TILE as f32 / CELL as f32;
// In hundredths of a second.
const STEP_DELAY: u16 = 80;
const LAST_DELAY: u16 = 400;

/// A part of the picture that is drawn once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tile {
    Square(Look),
    /// An army's points, by its index.
    Corner(usize, Option<u32>),
}

impl Tile {
    fn side(self) -> usize {
        if let Self::Square(_) = self { TILE } else { 2 * TILE }
    }

    fn document(self) -> String {
        match self {
            Self::Square(look) => svg_document([0, 0, CELL, CELL], "", &look.markup()),
            Self::Corner(army, points) => corner_document(Army::ALL[army], points),
        }
    }
}

/// A tile, and the pixel at which it begins.
type Placed = ([usize; 2], Tile);

/// The pixel at a point of the board's drawing.
fn pixel([x, y]: [i32; 2]) -> [usize; 2] {
    [x, y + HEADER].map(pixels)
}

const fn pixels(units: i32) -> usize {
    units as usize * TILE / CELL as usize
}

/// Every square at the start, and then what each ply changes.
fn placed_tiles(story: &Story, seat: Army, first_points: [Option<u32>; 4]) -> Vec<Vec<Placed>> {
    let mut shown = first_points;
    let place = |(squares, points): (Vec<(Square, Look)>, [Option<u32>; 4])| {
        let before = std::mem::replace(&mut shown, points);
        let rescored = (0..points.len()).filter(|&army| before[army] != points[army]);
        let corners = rescored.map(|army| (pixel(corner_of(Army::ALL[army], seat)), Tile::Corner(army, points[army])));
        squares
            .into_iter()
            .map(|(square, look)| (pixel(seen_from(seat, square)), Tile::Square(look)))
            .chain(corners)
            .collect()
    };
    let points = std::iter::once(first_points).chain(story.steps().map(|step| step.points));
    changes(story).into_iter().zip(points).map(place).collect()
}

pub fn write(story: &Story, narrator: &Narrator, stop: &dyn Fn() -> bool) -> Result<Vec<u8>, ExportError> {
    let (start, seat) = (story.game.start, narrator.audience.seat);
    let points = Outcome::at(start).points();
    let changes = placed_tiles(story, seat, points);
    let mut tiles = BTreeMap::new();
    for &(_, tile) in changes.iter().flatten() {
        if let std::collections::btree_map::Entry::Vacant(entry) = tiles.entry(tile) {
            entry.insert(rasterise(&tile.document(), SCALE)?);
        }
    }
    let diagram = Diagram { points, seat, ..Diagram::after(start, None) };
    let board = rasterise(&picture::document(narrator, &diagram, &Caption::default()), SCALE)?;
    let mut palette = Palette::of(tiles.values().chain([&board]));
    let tiles: BTreeMap<Tile, Vec<u8>> = tiles.iter().map(|(&tile, pixels)| (tile, palette.index(pixels))).collect();
    let mut captions = Captions::new(&mut palette)?;

    let [width, height] = [board.width(), board.height()].map(|side| side as u16);
    let mut encoder =
        Encoder::new(Vec::new(), width, height, palette.colours.as_flattened()).map_err(ExportError::picture)?;
    encoder.set_repeat(Repeat::Infinite).map_err(ExportError::picture)?;
    let (mut steps, mut lzw) = (story.steps(), Lzw::new());
    for (number, change) in changes.iter().enumerate() {
        if stop() {
            return Err(ExportError::Stopped);
        }
        let step = if number > 0 { steps.next() } else { None };
        let tile = |&(place, tile): &Placed| Patch { place, width: tile.side(), pixels: tiles[&tile].clone() };
        let mut patches: Vec<Patch> = match step {
            Some(_) => change.iter().map(tile).collect(),
            None => vec![Patch { place: [0, 0], width: width.into(), pixels: palette.index(&board) }],
        };
        let position = step.as_ref().map_or(&start, |step| &step.after);
        patches.extend(captions.change_to(picture::caption(narrator, position, step.as_ref()))?);
        let delay = if number + 1 == changes.len() { LAST_DELAY } else { STEP_DELAY };
        let frame = Frame { delay, dispose: DisposalMethod::Keep, ..frame_of(&patches, &mut lzw) };
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(ExportError::picture)?;
    }
    encoder.into_inner().map_err(ExportError::picture)
}

/// Rows of the palette's indices, and the pixel at which they begin.
struct Patch {
    place: [usize; 2],
    width: usize,
    pixels: Vec<u8>,
}

fn frame_of(patches: &[Patch], lzw: &mut Lzw) -> Frame<'static> {
    let [(left, width), (top, height)] = [0, 1].map(|axis| {
        let end = |patch: &Patch| patch.place[axis] + [patch.width, patch.pixels.len() / patch.width][axis];
        let least = patches.iter().map(|patch| patch.place[axis]).min().unwrap_or(0);
        (least, patches.iter().map(end).max().unwrap_or(1) - least)
    });
    let mut pixels = vec![UNCHANGED; width * height];
    for Patch { place: [x, y], width: length, pixels: rows } in patches {
        for (row, patch_row) in rows.chunks(*length).enumerate() {
            pixels[(y - top + row) * width + x - left..][..*length].copy_from_slice(patch_row);
        }
    }
    let [left, top, width, height] = [left, top, width, height].map(|pixels| pixels as u16);
    Frame {
        left,
        top,
        width,
        height,
        transparent: Some(UNCHANGED),
        buffer: lzw.compress(&pixels).into(),
        ..Frame::default()
    }
}

/// The lines below the board, as they are now shown.
struct Captions {
    shown: Caption,
    /// How much ink each pixel of a letter's box has.
    letters: HashMap<char, Vec<u8>>,
    /// From paper to ink. So few keep the file small.
    shades: Vec<u8>,
}

impl Captions {
    const SHADES: i32 = 4;
    /// A letter's box, and how far it reaches to the left of the pen, in SVG units.
    const BOX: i32 = 100;
    const OVERHANG: i32 = 20;

    fn new(palette: &mut Palette) -> Result<Self, ExportError> {
        let shade = |level| {
            let ink = level as f32 / (Self::SHADES - 1) as f32;
            let body = format!(
                r#"<path d="M0 0h10v10H0z" fill="{PAPER}"/><path d="M0 0h10v10H0z" fill="{INK}" opacity="{ink}"/>"#
            );
            Ok(palette.index(&rasterise(&svg_document([0, 0, 10, 10], "", &body), SCALE)?)[0])
        };
        let shades = (0..Self::SHADES).map(shade).collect::<Result<_, ExportError>>()?;
        Ok(Self { shown: Caption::default(), letters: HashMap::new(), shades })
    }

    fn change_to(&mut self, caption: Caption) -> Result<Vec<Patch>, ExportError> {
        let (old, mut patches) = (std::mem::replace(&mut self.shown, caption.clone()), Vec::new());
        for (row, (old, new)) in (0..).zip(old.iter().zip(&caption)).filter(|(_, (old, new))| old != new) {
            let [old_width, new_width] = [old, new].map(|line| line.chars().map(advance).sum::<f32>() as i32);
            let width = pixels(old_width.max(new_width).min(TEXT_WIDTH - Self::OVERHANG) + Self::BOX);
            let place = pixel([MARGIN - Self::OVERHANG, CAPTION_TOP + row * LINE_HEIGHT]);
            patches.push(Patch { place, width, pixels: self.set(new, width)? });
        }
        Ok(patches)
    }

    fn set(&mut self, line: &str, width: usize) -> Result<Vec<u8>, ExportError> {
        let (mut ink, mut pen) = (vec![0; width * pixels(LINE_HEIGHT)], 0.0_f32);
        for letter in line.chars() {
            if let hash_map::Entry::Vacant(entry) = self.letters.entry(letter) {
                let path = lettering(&letter.to_string(), [Self::OVERHANG, BASELINE]);
                let drawn = rasterise(&svg_document([0, 0, Self::BOX, LINE_HEIGHT], "", &path), SCALE)?;
                entry.insert(drawn.pixels().iter().map(|pixel| pixel.alpha()).collect());
            }
            for (row, strokes) in ink.chunks_mut(width).zip(self.letters[&letter].chunks(pixels(Self::BOX))) {
                let row = row.get_mut((pen * SCALE).round() as usize..).unwrap_or_default();
                row.iter_mut().zip(strokes).for_each(|(ink, &stroke)| *ink = stroke.max(*ink));
            }
            pen += advance(letter);
        }
        Ok(ink.into_iter().map(|ink| self.shades[usize::from(ink) * Self::SHADES as usize / 256]).collect())
    }
}

/// The commonest colours, which keeps flat areas exact where a general quantiser would speckle them.
struct Palette {
    colours: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
}

impl Palette {
    /// Colours closer than this (squared) share an entry, which leaves room for the edges' rarer shades.
    const ALIKE: u32 = 120;

    fn of<'a>(pictures: impl Iterator<Item = &'a Pixmap>) -> Self {
        let mut counts = HashMap::<[u8; 3], u32>::new();
        for colour in pictures.flat_map(colours_of) {
            *counts.entry(colour).or_default() += 1;
        }
        let mut by_count: Vec<_> = counts.into_iter().collect();
        by_count.sort_by_key(|&(colour, count)| (Reverse(count), colour));
        let mut colours: Vec<[u8; 3]> = Vec::new();
        for (colour, _) in by_count {
            if colours.len() < UNCHANGED.into() && colours.iter().all(|&other| distance(colour, other) > Self::ALIKE) {
                colours.push(colour);
            }
        }
        colours.resize(256, colours[0]);
        Self { colours, nearest: HashMap::new() }
    }

    fn index(&mut self, picture: &Pixmap) -> Vec<u8> {
        let closest = |colour| (0..UNCHANGED).min_by_key(|&index| distance(colour, self.colours[usize::from(index)]));
        colours_of(picture)
            .map(|colour| *self.nearest.entry(colour).or_insert_with(|| closest(colour).unwrap_or(0)))
            .collect()
    }
}

fn colours_of(picture: &Pixmap) -> impl Iterator<Item = [u8; 3]> {
    picture.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
