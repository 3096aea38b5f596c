//! Frames as the daemon's cameras encode them: 960 by 720, with less resolution for colour than for brightness.

use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use rlyeh_dice::{TrayEvent, TrayWatcher};

use crate::scene::{Die, Scene, tray};

/// Red dice on green felt, whose edges lie mostly in the colour. A 16 mm die is 96 pixels wide from the mast.
fn frame(dice: &[Die], quality: u8, sampling: SamplingFactor, noise_seed: u64) -> Vec<u8> {
    let greys = Scene { size: (960, 720), edge: 96.0, dark_dice: true, ..tray(dice) }.draw(noise_seed);
    let colour = |&grey: &u8| match grey {
        ..120 => [grey + 110, grey / 2, grey / 2],
        120..215 => [grey / 6, grey / 2, grey / 4],
        _ => [grey; 3],
    };
    let (pixels, mut bytes): (Vec<u8>, _) = (greys.as_raw().iter().flat_map(colour).collect(), Vec::new());
    let mut encoder = Encoder::new(&mut bytes, quality);
    encoder.set_sampling_factor(sampling);
    encoder.encode(&pixels, 960, 720, ColorType::Rgb).unwrap();
    bytes
}

#[test]
fn a_throw_is_read_in_each_cameras_encoding() {
    // The daemon's rpicam-vid, that program's own default, and a webcam.
    let encodings = [(85, SamplingFactor::R_4_2_0), (50, SamplingFactor::R_4_2_0), (85, SamplingFactor::R_4_2_2)];
    for (low, (quality, sampling)) in (1..).zip(encodings) {
        let thrown = [(7 - low, 0.3, 0.35, 0.4), (low, 0.6, 0.65, 1.0)];
        let mut watcher = TrayWatcher::new();
        let mut see = |dice: &[Die], seed| watcher.see(&frame(dice, quality, sampling, seed)).unwrap();
        assert_eq!(see(&[], 0), TrayEvent::Nothing);
        let event = (1..6).map(|seed| see(&thrown, seed)).find(|&event| event != TrayEvent::Nothing);
        assert_eq!(event, Some(TrayEvent::Throw([low, 7 - low])), "{quality} {sampling:?}");
    }
}
