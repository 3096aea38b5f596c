//! Decodes a JPEG or PNG to a small picture, without ever holding its pixels at full size.

use std::fmt::Display;
use std::io::Cursor;

use image::imageops::{flip_horizontal, flip_vertical, rotate90, rotate180, rotate270};
use image::metadata::Orientation;
use image::{ImageFormat, RgbImage};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use crate::shrinker::{Shrinker, halvings};

pub const MAX_PHOTO_BYTES: usize = 25 * 1024 * 1024;
/// Room for a 64-megapixel phone camera.
pub const MAX_PHOTO_PIXELS: u64 = 66_000_000;
/// No phone's panorama is longer, and a JPEG cannot be.
const MAX_SIDE: u32 = 65_535;
/// A progressive JPEG's coefficients must all be held at once. This is 50 megapixels with the usual halved colour.
const MAX_HELD_BYTES: usize = 155_000_000;

#[derive(Debug, thiserror::Error)]
pub enum PhotoError {
    #[error("the photo is larger than the limit of {} MiB", MAX_PHOTO_BYTES >> 20)]
    TooManyBytes,
    #[error("the photo is {width} by {height} pixels, and the limit is {} megapixels", MAX_PHOTO_PIXELS / 1_000_000)]
    TooManyPixels { width: u32, height: u32 },
    #[error(
        "the photo is a progressive JPEG that would take {} MB to decode, and the limit is {} MB; \
         save it smaller, or as an ordinary JPEG",
        .0 / 1_000_000,
        MAX_HELD_BYTES / 1_000_000
    )]
    TooMuchMemory(usize),
    #[error("the photo has a side of {0} pixels, and the limit is {MAX_SIDE}")]
    TooLong(u32),
    #[error("the photo is neither a JPEG nor a PNG")]
    UnknownFormat,
    #[error("the photo is damaged: {0}")]
    Damaged(String),
}

fn damaged(cause: impl Display) -> PhotoError {
    PhotoError::Damaged(cause.to_string())
}

pub fn decode_upright(bytes: &[u8]) -> Result<RgbImage, PhotoError> {
    if bytes.len() > MAX_PHOTO_BYTES {
        return Err(PhotoError::TooManyBytes);
    }
    let (picture, orientation) = match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) if is_cut_short(bytes) => return Err(damaged("it is cut short")),
        Ok(ImageFormat::Jpeg) => decode_jpeg(bytes)?,
        Ok(ImageFormat::Png) => decode_png(bytes)?,
        _ => return Err(PhotoError::UnknownFormat),
    };
    Ok(upright(picture, orientation.unwrap_or(Orientation::NoTransforms)))
}

/// These operations are generic, and so optimised here. `DynamicImage` is built with its crate, which is not optimised.
fn upright(picture: RgbImage, orientation: Orientation) -> RgbImage {
    match orientation {
        Orientation::NoTransforms => picture,
        Orientation::Rotate90 => rotate90(&picture),
        Orientation::Rotate180 => rotate180(&picture),
        Orientation::Rotate270 => rotate270(&picture),
        Orientation::FlipHorizontal => flip_horizontal(&picture),
        Orientation::FlipVertical => flip_vertical(&picture),
        Orientation::Rotate90FlipH => flip_horizontal(&rotate90(&picture)),
        Orientation::Rotate270FlipH => flip_horizontal(&rotate270(&picture)),
    }
}

fn check_size(width: u32, height: u32) -> Result<(), PhotoError> {
    if u64::from(width) * u64::from(height) > MAX_PHOTO_PIXELS {
        Err(PhotoError::TooManyPixels { width, height })
    } else if width.max(height) > MAX_SIDE {
        Err(PhotoError::TooLong(width.max(height)))
    } else {
        Ok(())
    }
}

fn decode_jpeg(bytes: &[u8]) -> Result<(RgbImage, Option<Orientation>), PhotoError> {
    let options = DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(MAX_SIDE as usize).set_max_height(MAX_SIDE as usize);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let info = decoder.info().ok_or_else(|| damaged("it has no frame"))?;
    check_size(info.width.into(), info.height.into())?;
    if decoder.buffers_all_coefficients() == Some(true) {
        let planes = decoder.raw_output().layout().into_iter().flatten();
        let held = planes.map(|plane| plane.byte_size * size_of::<i16>()).sum();
        if held > MAX_HELD_BYTES {
            return Err(PhotoError::TooMuchMemory(held));
        }
    }
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let scale = [None, Some(JpegScale::Half), Some(JpegScale::Quarter), Some(JpegScale::Eighth)];
    decoder.set_options(options.jpeg_set_scale(scale[halvings(info.width.into(), info.height.into()).min(3)]));
    let pixels = decoder.decode().map_err(damaged)?;
    let (width, height) = decoder.output_dimensions().ok_or_else(|| damaged("it has no frame"))?;
    let picture =
        RgbImage::from_raw(width as u32, height as u32, pixels).ok_or_else(|| damaged("it has no colours"))?;
    Ok((picture, orientation))
}

fn decode_png(bytes: &[u8]) -> Result<(RgbImage, Option<Orientation>), PhotoError> {
    /// The first column and row of each pass of an interlaced picture, and their steps.
    const ADAM7: [[usize; 4]; 7] =
        [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(width, height)?;
    let mut shrinker = Shrinker::new(width as usize, height as usize);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let orientation = reader.info().exif_metadata.as_deref().and_then(Orientation::from_exif_chunk);
    let channels = reader.output_color_type().0.samples();
    let passes = if reader.info().interlaced { &ADAM7[..] } else { &[[0, 0, 1, 1]] };
    for &[left, top, across, down] in passes.iter().filter(|&&[left, ..]| left < width as usize) {
        for y in (top..height as usize).step_by(down) {
            let row = reader.next_row().map_err(damaged)?.ok_or_else(|| damaged("it is cut short"))?;
            shrinker.add_row(y, left, across, row.data().chunks_exact(channels).map(colour));
        }
    }
    Ok((shrinker.finish(), orientation))
}

/// Of a grey or a colour pixel, whose opacity is ignored.
fn colour(pixel: &[u8]) -> [u8; 3] {
    pixel.first_chunk().copied().unwrap_or([pixel[0]; 3])
}

/// The JPEG decoder paints a missing tail grey, which could hide a die. A whole file has an end marker after its
/// picture's scan. Segments are stepped over because EXIF holds a thumbnail with markers of its own.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    let mut rest = &jpeg[2..];
    loop {
        rest = match rest {
            [0xFF, START_OF_SCAN, scan @ ..] => return !scan.windows(2).rev().any(|pair| pair == [0xFF, 0xD9]),
            [0xFF, 0xC0..=0xFE, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, tail @ ..] => tail,
            [] => return true,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_turned_as_its_exif_says() {
        let picture = RgbImage::from_vec(3, 2, (0..18).collect()).unwrap();
        for orientation in (1..=8).map(|exif| Orientation::from_exif(exif).unwrap()) {
            let mut turned = image::DynamicImage::from(picture.clone());
            turned.apply_orientation(orientation);
            assert_eq!(upright(picture.clone(), orientation), turned.into_rgb8());
        }
    }

    #[test]
    fn an_interlaced_png_has_each_pixel_in_its_place() {
        let png = include_bytes!("../tests/interlaced.png");
        assert_eq!(decode_upright(png).unwrap(), image::load_from_memory(png).unwrap().into_rgb8());
    }
}
