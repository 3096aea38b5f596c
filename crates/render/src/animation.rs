//! The game as a GIF. Each look of a square is drawn once, and a frame holds only what changed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;
use rlyeh_game::Outcome;
use rlyeh_notation::Story;
use rlyeh_rules::{Army, Square};

use crate::changes::changes;
use crate::draw::{CELL, Diagram, Look, corner_document, corner_of, rasterise, svg_document, top_left};
use crate::error::ExportError;

const TILE: usize = 40;
const SCALE: f32 = TILE as f32 / CELL as f32;
/// The one index that the palette leaves free.
const UNCHANGED: u8 = 255;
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

/// Every square at the start, and then what each ply changes.
fn placed_tiles(story: &Story, first_points: [Option<u32>; 4]) -> Vec<Vec<Placed>> {
    let pixel = |units: [i32; 2]| units.map(|units| units as usize * TILE / CELL as usize);
    let mut shown = first_points;
    let place = |(squares, points): (Vec<(Square, Look)>, [Option<u32>; 4])| {
        let before = std::mem::replace(&mut shown, points);
        let rescored = (0..points.len()).filter(|&army| before[army] != points[army]);
        let corners =
            rescored.map(|army| (pixel(corner_of(Army::ALL[army], Army::South)), Tile::Corner(army, points[army])));
        squares.into_iter().map(|(square, look)| (pixel(top_left(square)), Tile::Square(look))).chain(corners).collect()
    };
    let points = std::iter::once(first_points).chain(story.steps().map(|step| step.points));
    changes(story).into_iter().zip(points).map(place).collect()
}

pub fn write(story: &Story) -> Result<Vec<u8>, ExportError> {
    let points = Outcome::at(story.game.start).points();
    let changes = placed_tiles(story, points);
    let mut tiles = BTreeMap::new();
    for &(_, tile) in changes.iter().flatten() {
        if let std::collections::btree_map::Entry::Vacant(entry) = tiles.entry(tile) {
            entry.insert(rasterise(&tile.document(), SCALE)?);
        }
    }
    let board = rasterise(&Diagram { points, ..Diagram::after(story.game.start, None) }.document(""), SCALE)?;
    let mut palette = Palette::of(tiles.values().chain([&board]));
    let tiles: BTreeMap<Tile, Vec<u8>> = tiles.iter().map(|(&tile, pixels)| (tile, palette.index(pixels))).collect();

    let side = board.width() as u16;
    let mut encoder =
        Encoder::new(Vec::new(), side, side, palette.colours.as_flattened()).map_err(ExportError::picture)?;
    encoder.set_repeat(Repeat::Infinite).map_err(ExportError::picture)?;
    let first = Frame::from_indexed_pixels(side, side, palette.index(&board), None);
    let frames = std::iter::once(first).chain(changes[1..].iter().map(|change| patch(change, &tiles)));
    for (number, frame) in (1..).zip(frames) {
        let delay = if number == changes.len() { LAST_DELAY } else { STEP_DELAY };
        encoder.write_frame(&Frame { delay, dispose: DisposalMethod::Keep, ..frame }).map_err(ExportError::picture)?;
    }
    encoder.into_inner().map_err(ExportError::picture)
}

fn patch(change: &[Placed], tiles: &BTreeMap<Tile, Vec<u8>>) -> Frame<'static> {
    let [(left, width), (top, height)] = [0, 1].map(|axis| {
        let least = change.iter().map(|(place, _)| place[axis]).min().unwrap_or(0);
        (least, change.iter().map(|(place, tile)| place[axis] + tile.side()).max().unwrap_or(TILE) - least)
    });
    let mut pixels = vec![UNCHANGED; width * height];
    for ([x, y], tile) in change {
        for (row, tile_row) in tiles[tile].chunks(tile.side()).enumerate() {
            pixels[(y - top + row) * width + x - left..][..tile.side()].copy_from_slice(tile_row);
        }
    }
    let frame = Frame::from_indexed_pixels(width as u16, height as u16, pixels, Some(UNCHANGED));
    Frame { left: left as u16, top: top as u16, ..frame }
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
