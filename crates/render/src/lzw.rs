//! GIF's compression, for frames that are nearly all one index.
//!
//! A general encoder takes a step for each pixel. This one crosses a run of that index in a step for each code, which
//! makes a long game's GIF several times as fast.

/// The index of a pixel that stays as it was.
pub const UNCHANGED: u8 = 255;
const INDEX_BITS: u32 = 8;
const CLEAR: u16 = 1 << INDEX_BITS;
const END: u16 = CLEAR + 1;
const CODES: usize = 4096;

pub struct Lzw {
    /// By a code and the pixel after it, the code for both, or 0.
    longer: Vec<u16>,
    /// The places there that are filled, in the order of their codes.
    filled: Vec<usize>,
    /// The codes for one [`UNCHANGED`] pixel, for two, and so on.
    runs: Vec<u16>,
    bytes: Vec<u8>,
    /// The bits that do not yet make a byte, and their number.
    pending: (u32, u32),
}

/// How many pixels at the start are unchanged.
fn run_length(pixels: &[u8]) -> usize {
    let whole = 32 * pixels.as_chunks::<32>().0.iter().take_while(|&chunk| *chunk == [UNCHANGED; 32]).count();
    whole + pixels[whole..].iter().take_while(|&&pixel| pixel == UNCHANGED).count()
}

impl Lzw {
    pub fn new() -> Self {
        let longer = vec![0; CODES << INDEX_BITS];
        Self { longer, filled: Vec::new(), runs: Vec::new(), bytes: Vec::new(), pending: (0, 0) }
    }

    fn next_code(&self) -> usize {
        usize::from(END) + 1 + self.filled.len()
    }

    /// A code is as wide as the last that has been defined.
    fn write(&mut self, code: u16) {
        let (mut bits, mut count) = self.pending;
        bits |= u32::from(code) << count;
        count += (self.next_code() - 1).min(CODES - 1).ilog2() + 1;
        while count >= 8 {
            self.bytes.push(bits as u8);
            (bits, count) = (bits >> 8, count - 8);
        }
        self.pending = (bits, count);
    }

    fn forget(&mut self) {
        self.filled.drain(..).for_each(|place| self.longer[place] = 0);
        self.runs = vec![UNCHANGED.into()];
    }

    /// The size of an index, and then the codes.
    pub fn compress(&mut self, mut pixels: &[u8]) -> Vec<u8> {
        self.forget();
        (self.bytes, self.pending) = (vec![INDEX_BITS as u8], (0, 0));
        self.write(CLEAR);
        while let Some(&first) = pixels.first() {
            let run = run_length(&pixels[..pixels.len().min(self.runs.len())]);
            let (mut code, mut length) = if run > 0 { (self.runs[run - 1], run) } else { (first.into(), 1) };
            let place = |code: u16, pixel: u8| usize::from(code) << INDEX_BITS | usize::from(pixel);
            while let Some(longer @ 1..) = pixels.get(length).map(|&pixel| self.longer[place(code, pixel)]) {
                (code, length) = (longer, length + 1);
            }
            self.write(code);
            pixels = &pixels[length..];
            // The decoder defines a code after the last one too, so that may widen the end's.
            let (pixel, next) = (pixels.first().copied().unwrap_or_default(), self.next_code());
            if next == CODES {
                self.write(CLEAR);
                self.forget();
            } else {
                self.longer[place(code, pixel)] = next as u16;
                self.filled.push(place(code, pixel));
                self.runs.extend((length == run && pixel == UNCHANGED).then_some(next as u16));
            }
        }
        self.write(END);
        self.bytes.extend((self.pending.1 > 0).then_some(self.pending.0 as u8));
        std::mem::take(&mut self.bytes)
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn another_decoder_gets_the_pixels_back() {
        let (mut random, mut lzw) = (StdRng::seed_from_u64(1), Lzw::new());
        for width in (1..=700).chain([4000, 60_000]) {
            let (mut pixels, longest_run) = (Vec::new(), *[1, 9, 3000].choose(&mut random).unwrap());
            let height = if width % 7 == 0 { 40 } else { 1 };
            while pixels.len() < width * height {
                pixels.resize(pixels.len() + random.random_range(0..longest_run), UNCHANGED);
                pixels.extend((0..random.random_range(0..50)).map(|_| random.random::<u8>()));
            }
            pixels.truncate(width * height);
            let (width, height) = (width as u16, height as u16);
            let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[0; 768]).unwrap();
            let frame = gif::Frame { width, height, buffer: lzw.compress(&pixels).into(), ..gif::Frame::default() };
            encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
            let (file, mut options) = (encoder.into_inner().unwrap(), gif::DecodeOptions::new());
            options.check_lzw_end_code(true);
            assert!(
                *options.read_info(&file[..]).unwrap().read_next_frame().unwrap().unwrap().buffer == *pixels,
                "{width}"
            );
        }
    }
}
