//! That the lights can be seen, and told apart.

use rlyeh_protocol::{Beat, Light, Meaning, Palette, Tint, dimmed};
use rlyeh_rules::Army;

type Matrix = [[f64; 3]; 3];

/// Normal sight, then full protanopia, deuteranopia and tritanopia, on linear red, green and blue: from Machado,
/// Oliveira and Fernandes (2009).
const SIGHTS: [Matrix; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
];
/// Oklab, in which about 0.02 is the least difference that can be seen side by side.
const TO_CONES: Matrix =
    [[0.412221, 0.536333, 0.051446], [0.211903, 0.680700, 0.107397], [0.088302, 0.281719, 0.629979]];
const TO_LAB: Matrix =
    [[0.210454, 0.793618, -0.004072], [1.977998, -2.428592, 0.450594], [0.025904, 0.782772, -0.808676]];
const CLEARLY_APART: f64 = 0.08;

fn apply(matrix: &Matrix, vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(weight, part)| weight * part).sum())
}

/// Go here, take this off, put this back, choose, and Cthulhu.
fn demands() -> [Light; 5] {
    let go = Light::tinted(Meaning::Put, Tint::GO);
    [go, Meaning::TakeOff.into(), Meaning::Put.into(), Meaning::Doubt.into(), Meaning::Landing.into()]
}

/// The least difference between some lights, to any of the four sights.
fn least_difference(lights: &[Light], palette: Palette) -> f64 {
    let mut least = f64::MAX;
    for sight in &SIGHTS {
        let seen = |light: &Light| {
            let linear = apply(sight, light.drive(palette, 0).map(|level| f64::from(level) / 255.0));
            apply(&TO_LAB, apply(&TO_CONES, linear.map(|part| part.clamp(0.0, 1.0))).map(f64::cbrt))
        };
        for (index, one) in lights.iter().map(seen).enumerate() {
            for other in lights[..index].iter().map(seen) {
                least = least.min(one.iter().zip(other).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt());
            }
        }
    }
    least
}

#[test]
fn only_the_palette_for_colour_blindness_keeps_hints_and_armies_apart_for_all() {
    let hints = [Meaning::Move, Meaning::Capture, Meaning::Risky].map(Light::from);
    let lights: Vec<_> = hints.into_iter().chain(Army::ALL.map(|army| Light::tinted(Meaning::Lamp, army))).collect();
    assert!(least_difference(&lights, Palette::ColourBlind) >= CLEARLY_APART);
    assert!(least_difference(&demands(), Palette::ColourBlind) >= CLEARLY_APART);
    assert!(least_difference(&lights, Palette::Standard) < CLEARLY_APART);
}

#[test]
fn no_light_is_too_dim_for_a_lit_room_or_goes_out_when_dimmed() {
    for &meaning in &Meaning::ALL[1..] {
        for (tint, palette) in
            (0..8).map(Tint::heat).flat_map(|tint| [(tint, Palette::Standard), (tint, Palette::ColourBlind)])
        {
            let light = Light::tinted(meaning, tint);
            assert_eq!(light.meaning(), meaning);
            assert!(light.drive(palette, 0).into_iter().max() >= Some(48), "{meaning:?} {tint:?}");
            assert_ne!(dimmed(light.drive(palette, 3 * Beat::TICK_MILLIS), 1), [0; 3], "{meaning:?} {tint:?}");
        }
    }
}

#[test]
fn brightness_follows_the_eye() {
    for brightness in 20..=100 {
        let expected = 255.0 * (f64::from(brightness) / 100.0).powf(2.2);
        assert!((f64::from(dimmed([255, 0, 0], brightness)[0]) - expected).abs() < 2.5, "{brightness}");
    }
}

#[test]
fn there_are_at_most_fourteen_looks_even_with_each_armys_colour_counted_apart() {
    let usual =
        Meaning::ALL[1..].iter().filter(|&&meaning| meaning != Meaning::Odds).map(|&meaning| Light::from(meaning));
    let owned = Army::ALL.map(|army| Light::tinted(Meaning::Lamp, army));
    let mut looks: Vec<_> =
        usual.chain(owned).chain(demands()).map(|light| (light.colour(), light.beat() == Beat::Pulse)).collect();
    looks.sort_unstable();
    looks.dedup();
    assert!(looks.len() <= 14, "{looks:?}");
}

#[test]
fn what_is_to_be_done_now_outshines_a_wrong_square_all_through_its_beat() {
    for palette in [Palette::Standard, Palette::ColourBlind] {
        let strength = |light: Light| light.drive(palette, Beat::TICK_MILLIS).into_iter().map(u32::from).sum::<u32>();
        let wrong = strength(Light::tinted(Meaning::TakeOff, Tint::WRONG));
        assert!(demands().into_iter().all(|light| light.beat() == Beat::Pulse && strength(light) > wrong));
    }
}
