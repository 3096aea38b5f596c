//! The frames since the dice last moved. They show one throw, so they must tell one story.

use std::collections::VecDeque;

use crate::backdrop::Backdrop;
use crate::reader::Die;

/// In die sizes.
const STILL_DISTANCE: f32 = 0.15;
/// How many more frames must be sure of a face than are in doubt of it.
pub const STILL_FRAMES: usize = 3;
/// How many frames to wait for a second die or a clearer view before asking.
pub const PATIENCE_FRAMES: usize = 8;

#[derive(Default)]
pub struct Rest {
    seen: VecDeque<Vec<Die>>,
    last_frame: Option<Backdrop>,
}

fn in_place_of<'a>(die: &Die, dice: &'a [Die]) -> Option<&'a Die> {
    dice.iter().find(|other| other.spot.distance(&die.spot) < STILL_DISTANCE)
}

impl Rest {
    pub fn add(&mut self, dice: &[Die], frame: &Backdrop) {
        let last_frame = self.last_frame.replace(frame.clone());
        // The reader may see a die in one frame and not in the next. Where the picture is the same, nothing moved.
        let is_unchanged = |die: &Die| last_frame.as_ref().is_some_and(|last| last.shares(frame, die.spot));
        let stayed = |these: &[Die], those: &[Die]| {
            these.iter().all(|die| !die.is_surely_a_die() || in_place_of(die, those).is_some() || is_unchanged(die))
        };
        if !self.seen.back().is_some_and(|last| stayed(dice, last) && stayed(last, dice)) {
            self.seen.clear();
        }
        if self.seen.len() == PATIENCE_FRAMES {
            self.seen.pop_front();
        }
        self.seen.push_back(dice.to_vec());
    }

    pub fn frames(&self) -> usize {
        self.seen.len()
    }

    /// What each frame saw in this die's place.
    fn sightings_of(&self, die: &Die) -> impl Iterator<Item = &Die> {
        self.seen.iter().filter_map(|dice| in_place_of(die, dice))
    }

    /// Whether most frames saw something in this die's place.
    pub fn has_held(&self, die: &Die) -> bool {
        2 * self.sightings_of(die).count() > self.seen.len()
    }

    /// The die's face, if enough frames were sure of it and none leant to another.
    pub fn face_of(&self, die: &Die) -> Option<u8> {
        let seen = || self.sightings_of(die);
        let sure = seen().filter(|then| then.doubt.is_none()).count();
        let doubts = seen().filter(|then| then.is_surely_a_die() && then.doubt.is_some()).count();
        die.guess.filter(|_| sure >= STILL_FRAMES + doubts && seen().all(|then| then.guess == die.guess))
    }
}

#[cfg(test)]
mod tests {
    use image::{GrayImage, ImageFormat, Luma};

    use super::*;
    use crate::finder::Spot;
    use crate::picture::Picture;
    use crate::reader::Doubt;

    fn stripes(width: u32) -> Backdrop {
        let mut png = std::io::Cursor::new(Vec::new());
        let picture = GrayImage::from_fn(200, 100, |x, _| Luma([if (x / width).is_multiple_of(2) { 230 } else { 20 }]));
        picture.write_to(&mut png, ImageFormat::Png).unwrap();
        Backdrop::of(Picture::decode(png.get_ref()).unwrap())
    }

    fn four(x: f32, doubt: Option<Doubt>) -> Die {
        Die { spot: Spot { x, y: 50.0, size: 40.0 }, guess: Some(4), doubt }
    }

    #[test]
    fn a_die_that_comes_and_goes_has_moved_only_if_the_picture_changed() {
        let (steady, fleeting) = (four(50.0, None), four(150.0, None));
        for (second_frame, frames_at_rest) in [(stripes(8), 2), (stripes(13), 1)] {
            let mut rest = Rest::default();
            rest.add(&[steady, fleeting], &stripes(8));
            rest.add(&[steady], &second_frame);
            assert_eq!(rest.frames(), frames_at_rest);
        }
    }

    #[test]
    fn each_doubt_of_a_face_needs_another_sure_frame() {
        let (mut rest, frame) = (Rest::default(), stripes(8));
        let faces = [None, Some(Doubt::Pips), None, None, None].map(|doubt| {
            rest.add(&[four(50.0, doubt)], &frame);
            rest.face_of(&four(50.0, doubt))
        });
        assert_eq!(faces, [None, None, None, None, Some(4)]);
    }
}
