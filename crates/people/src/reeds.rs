//! Reeds that are worked by moving magnets, with the sizes in `hardware/parameters.toml`. A magnet is taken to be a
//! dipole, and a reed to feel the field along its axis at its centre. None of this was measured.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_1_SQRT_2, PI};
use std::sync::LazyLock;

use rand::prelude::*;
use rlyeh_rules::{Square, SquareSet};

/// Millimetres east, north, and above the surface.
pub(crate) type Point = [f64; 3];

const STEP_MILLIS: u32 = 3;
/// No reed feels a magnet this high.
pub(crate) const OUT_OF_REACH: f64 = 70.0;

#[derive(serde::Deserialize)]
pub(crate) struct Sizes {
    pitch: f64,
    pub piece_diameter: f64,
    magnet_diameter: f64,
    magnet_height: f64,
    magnet_tesla: f64,
    magnet_recess: f64,
    reed_offset: f64,
    reed_axis_height: f64,
    reed_close_millitesla: f64,
    grid_height: f64,
    top_thickness: f64,
    surface_thickness: f64,
}

pub(crate) static SIZES: LazyLock<Sizes> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../hardware/parameters.toml")).expect("hardware/check reads the same file")
});

pub(crate) fn centre(square: Square) -> Point {
    [f64::from(square.file()) * SIZES.pitch, f64::from(square.rank()) * SIZES.pitch, 0.0]
}

/// The squares within `reach` of the one that a point is over.
fn around(at: Point, reach: i8) -> impl Iterator<Item = Square> {
    let [file, rank] = [at[0], at[1]].map(|along| (along / SIZES.pitch).round() as i8);
    let lines = move |middle: i8| (middle - reach..=middle + reach).filter_map(|line| u8::try_from(line).ok());
    lines(file).flat_map(move |file| lines(rank).filter_map(move |rank| Square::new(file, rank)))
}

/// A magnet's flight, which starts and ends slowly, and rises by `arc` on the way.
#[derive(Clone, Copy)]
pub(crate) struct Flight {
    pub from: Point,
    pub to: Point,
    pub arc: f64,
}

impl Flight {
    pub fn straight(from: Point, to: Point) -> Self {
        Self { from, to, arc: 0.0 }
    }

    fn at(&self, time: f64) -> Point {
        let done = time.powi(3) * (10.0 + time * (6.0 * time - 15.0));
        let mut point = [0, 1, 2].map(|axis| self.from[axis] + (self.to[axis] - self.from[axis]) * done);
        point[2] += self.arc * (PI * time).sin().powi(2);
        point
    }
}

pub(crate) struct Reeds {
    /// From a reed up to the middle of a standing piece's magnet.
    depth: f64,
    /// The fields at which each reed closes and opens.
    thresholds: BTreeMap<Square, (f64, f64)>,
    /// The magnets that stand still.
    pub standing: BTreeMap<Square, Point>,
    closed: SquareSet,
}

impl Reeds {
    pub fn new(pieces: SquareSet, rng: &mut StdRng) -> Self {
        let sizes = &*SIZES;
        let gap = sizes.grid_height + sizes.top_thickness + sizes.surface_thickness + sizes.magnet_recess;
        let mut thresholds = |square| {
            let closes = sizes.reed_close_millitesla * rng.random_range(0.4..1.0);
            (square, (closes, closes * rng.random_range(0.4..0.9)))
        };
        Self {
            thresholds: Square::all().map(&mut thresholds).collect(),
            // No two boards have quite the same gap.
            depth: gap - sizes.reed_axis_height + sizes.magnet_height / 2.0 + rng.random_range(-0.5..0.5),
            standing: pieces.into_iter().map(|square| (square, centre(square))).collect(),
            closed: pieces,
        }
    }

    fn millitesla(&self, reed: Square, magnet: Point) -> f64 {
        let sizes = &*SIZES;
        let [east, north] = [0, 1].map(|axis| centre(reed)[axis] + sizes.reed_offset * FRAC_1_SQRT_2 - magnet[axis]);
        let height = self.depth + magnet[2];
        let volume = PI / 4.0 * sizes.magnet_diameter.powi(2) * sizes.magnet_height;
        let squared = east * east + north * north + height * height;
        let along = (east + north) * FRAC_1_SQRT_2;
        1000.0 * sizes.magnet_tesla * volume / (4.0 * PI) * 3.0 * height * along / (squared * squared * squared.sqrt())
    }

    /// Moves magnets together, and reports each edge with its time from the start.
    pub fn fly(&mut self, millis: u32, flights: &[Flight], mut edge: impl FnMut(u32, Square, bool)) {
        let mut background = BTreeMap::new();
        for time in (1..=millis.div_ceil(STEP_MILLIS)).map(|step| (step * STEP_MILLIS).min(millis)) {
            let magnets = || flights.iter().map(|flight| flight.at(f64::from(time) / f64::from(millis)));
            let near: SquareSet =
                magnets().filter(|at| at[2] < OUT_OF_REACH - 10.0).flat_map(|at| around(at, 1)).collect();
            for reed in near {
                let standing = *background.entry(reed).or_insert_with(|| {
                    let neighbours = around(centre(reed), 2).filter_map(|square| self.standing.get(&square));
                    neighbours.map(|&magnet| self.millitesla(reed, magnet)).sum::<f64>()
                });
                let field = (standing + magnets().map(|at| self.millitesla(reed, at)).sum::<f64>()).abs();
                let ((closes, opens), was_closed) = (self.thresholds[&reed], self.closed.contains(reed));
                if if was_closed { field < opens } else { field > closes } {
                    self.closed.set(reed, !was_closed);
                    edge(time, reed, !was_closed);
                }
            }
        }
    }
}
