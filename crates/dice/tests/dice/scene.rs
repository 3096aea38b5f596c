//! Draws a tray. It shares no code with the scenes that the networks were trained on.

use std::io::Cursor;

use image::{GrayImage, ImageFormat, Luma};
use rand::rngs::ChaCha12Rng;
use rand::{RngExt, SeedableRng};

/// A face, where it lies as shares of the width and height, and its turn in radians.
pub type Die = (u8, f32, f32, f32);

#[derive(Clone)]
pub struct Scene {
    pub dice: Vec<Die>,
    pub size: (u32, u32),
    pub edge: f32,
    pub dark_dice: bool,
    pub light: f32,
    /// A shadow and an arm each cover the tray from the left to this share of the width.
    pub shadow: f32,
    pub arm: f32,
}

pub fn tray(dice: &[Die]) -> Scene {
    Scene { dice: dice.to_vec(), size: (200, 150), edge: 26.0, dark_dice: false, light: 1.0, shadow: 0.0, arm: 0.0 }
}

impl Scene {
    pub fn draw(&self, noise_seed: u64) -> GrayImage {
        let mut noise = ChaCha12Rng::seed_from_u64(noise_seed);
        GrayImage::from_fn(self.size.0, self.size.1, |x, y| {
            Luma([(self.grey(x as f32, y as f32) * self.light + noise.random_range(-3.0..3.0)) as u8])
        })
    }

    pub fn encode(&self, format: ImageFormat, noise_seed: u64) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        self.draw(noise_seed).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    fn grey(&self, x: f32, y: f32) -> f32 {
        let (width, height) = (self.size.0 as f32, self.size.1 as f32);
        if x < self.arm * width && (0.15..0.85).contains(&(y / height)) {
            return 150.0 + 20.0 * (y / 5.0).sin();
        }
        let (cloth, body, ink) = if self.dark_dice { (190.0, 45.0, 235.0) } else { (85.0, 230.0, 25.0) };
        let mut grey = cloth + 15.0 * x / width;
        for &(face, left, top, turn) in &self.dice {
            let (dx, dy) = ((x - left * width) / self.edge, (y - top * height) / self.edge);
            if dx.abs() > 1.0 || dy.abs() > 1.0 {
                continue;
            }
            let (u, v) = (dx * turn.cos() + dy * turn.sin(), dy * turn.cos() - dx * turn.sin());
            let inside = |depth: f32| (depth * self.edge + 0.5).clamp(0.0, 1.0);
            grey += (body - grey) * inside(0.14 - (u.abs() - 0.36).max(0.0).hypot((v.abs() - 0.36).max(0.0)));
            let pairs = [(face % 2 == 1, 0.0, 0.0), (face > 1, 1.0, 1.0), (face > 3, 1.0, -1.0), (face == 6, 1.0, 0.0)];
            for (_, i, j) in pairs.into_iter().filter(|pair| pair.0) {
                let distance = (u - i * 0.26).hypot(v - j * 0.26).min((u + i * 0.26).hypot(v + j * 0.26));
                grey += (ink - grey) * inside(0.09 - distance);
            }
        }
        grey * (1.0 - 0.4 * ((self.shadow - x / width) * 20.0).clamp(0.0, 1.0))
    }
}
