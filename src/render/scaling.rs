//! Changing a picture's size without blurring it.

use super::colour::{BLACK, Colour};
use super::{Frame, Picture};

/// Scan lines need at least this many of the screen's pixels for each of the picture's.
const SMALLEST_SCANNED_SCALE: usize = 2;
/// A scan line is darker by this much, out of 256.
const SCAN_LINE_SHADE: u32 = 80;

/// Replaces `large` with the picture at `factor` times its width and height.
pub(crate) fn enlarge<T: Copy>(pixels: &[T], width: usize, factor: usize, large: &mut Vec<T>) {
    large.clear();
    for row in pixels.chunks(width) {
        let start = large.len();
        large.resize(start + width * factor, row[0]);
        large[start..].chunks_mut(factor).zip(row).for_each(|(to, &from)| to.fill(from));
        for _ in 1..factor {
            large.extend_from_within(start..start + width * factor);
        }
    }
}

/// Which of the picture's pixels one of the screen's pixels shows, along one axis.
#[derive(Clone, Copy, PartialEq)]
struct Sample {
    source: usize,
    /// The share of the next source pixel, out of 256. It is 0 unless the screen's pixel straddles an edge.
    overlap: u32,
}

fn samples(from: usize, to: usize) -> impl Iterator<Item = Sample> {
    (0..to).map(move |n| {
        let source = n * from / to;
        let beyond_the_edge = ((n + 1) * from).saturating_sub((source + 1) * to);
        Sample { source, overlap: (256 * beyond_the_edge / from) as u32 }
    })
}

/// Mixes red and blue in one multiplication, because a resize mixes many pixels. The share is out of 256.
fn mix(first: Colour, second: Colour, share: u32) -> Colour {
    let channels =
        |mask: u32| ((first & mask) * (256 - share) + (second & mask) * share) >> 8 & mask;
    channels(0xff00ff) | channels(0x00ff00)
}

/// A picture at the size of a window. Each pixel becomes a solid block, and where the scale is not
/// whole, only the screen's pixels on the edge between two blocks are mixed.
#[derive(Default)]
pub(crate) struct ScaledPicture {
    pub pixels: Vec<Colour>,
    pub size: (usize, usize),
    source: Picture,
    has_scan_lines: bool,
    /// The source's rows, stretched to the new width.
    wide_rows: Vec<Colour>,
}

impl ScaledPicture {
    /// Fits a picture to a window, and returns whether any pixel changed. Only the rows that differ
    /// from the last picture's are scaled again.
    pub fn update(&mut self, picture: Picture, window: (usize, usize), scan_lines: bool) -> bool {
        let (size, source_width) = (fitted_size(picture.width, window), picture.width);
        let has_scan_lines = scan_lines && size.1 >= SMALLEST_SCANNED_SCALE * Frame::HEIGHT;
        let is_new = (size, source_width, has_scan_lines)
            != (self.size, self.source.width, self.has_scan_lines);
        let rows = |y: usize| y * source_width..(y + 1) * source_width;
        let is_changed: Vec<bool> = (0..Frame::HEIGHT)
            .map(|y| is_new || picture.pixels[rows(y)] != self.source.pixels[rows(y)])
            .collect();
        (self.size, self.source, self.has_scan_lines) = (size, picture, has_scan_lines);
        self.stretch_rows(&is_changed);
        self.stack_rows(&is_changed);
        is_changed.contains(&true)
    }

    fn stretch_rows(&mut self, is_changed: &[bool]) {
        let columns: Vec<Sample> = samples(self.source.width, self.size.0).collect();
        self.wide_rows.resize(self.size.0 * Frame::HEIGHT, BLACK);
        let rows = self
            .wide_rows
            .chunks_mut(self.size.0)
            .zip(self.source.pixels.chunks(self.source.width));
        for ((wide, row), _) in rows.zip(is_changed).filter(|(_, is_changed)| **is_changed) {
            for (pixel, &Sample { source, overlap }) in wide.iter_mut().zip(&columns) {
                *pixel = if overlap == 0 {
                    row[source]
                } else {
                    mix(row[source], row[source + 1], overlap)
                };
            }
        }
    }

    fn stack_rows(&mut self, is_changed: &[bool]) {
        let (width, height) = self.size;
        self.pixels.resize(width * height, BLACK);
        let lines = self.pixels.chunks_mut(width).zip(samples(Frame::HEIGHT, height));
        for (n, (line, Sample { source, overlap })) in lines.enumerate() {
            let next = source + usize::from(overlap > 0);
            if !is_changed[source] && !is_changed[next] {
                continue;
            }
            let [upper, lower] = [source, next].map(|y| &self.wide_rows[y * width..][..width]);
            let ends_its_row = (n + 1) * Frame::HEIGHT / height > source;
            let shade = if self.has_scan_lines && ends_its_row { SCAN_LINE_SHADE } else { 0 };
            if (overlap, shade) == (0, 0) {
                line.copy_from_slice(upper);
                continue;
            }
            for ((pixel, &upper), &lower) in line.iter_mut().zip(upper).zip(lower) {
                *pixel = mix(mix(upper, lower, overlap), BLACK, shade);
            }
        }
    }

    /// Returns the source's pixel at a point of a window. The picture is centred in the window.
    pub fn point_at(&self, (x, y): (f32, f32), window: (usize, usize)) -> Option<(usize, usize)> {
        let along = |at: f32, window: usize, shown: usize, own: usize| {
            let at = at - (window.saturating_sub(shown) / 2) as f32;
            (at >= 0.0).then(|| (at * own as f32 / shown as f32) as usize)
        };
        let x = along(x, window.0, self.size.0, self.source.width);
        x.zip(along(y, window.1, self.size.1, Frame::HEIGHT))
    }
}

/// Returns the largest size that fits a window and keeps the proportions of a picture of this width.
pub(crate) fn fitted_size(picture_width: usize, (width, height): (usize, usize)) -> (usize, usize) {
    let height = height.min(width * Frame::HEIGHT / picture_width).max(1);
    ((height * picture_width).div_ceil(Frame::HEIGHT), height)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stripes() -> Picture {
        let mut picture = Picture::new(1);
        for n in (0..Frame::HEIGHT).step_by(2) {
            picture.fill((0, n), (Frame::WIDTH, 1), 0xffffff);
        }
        picture
    }

    fn first_column(window: (usize, usize), scan_lines: bool) -> Vec<Colour> {
        let mut scaled = ScaledPicture::default();
        scaled.update(stripes(), window, scan_lines);
        scaled.pixels.iter().step_by(scaled.size.0).take(6).map(|pixel| pixel & 0xff).collect()
    }

    #[test]
    fn any_window_is_filled_in_proportion() {
        assert_eq!(fitted_size(400, (900, 2000)), (900, 843));
        let mut scaled = ScaledPicture::default();
        for (window, wanted) in [
            ((0, 0), (1, 1)),
            ((1, 1), (1, 1)),
            ((100, 2000), (100, 187)),
            ((1366, 657), (351, 657)),
            ((400, 750), (400, 750)),
            ((3840, 2160), (1152, 2160)),
        ] {
            scaled.update(stripes(), window, true);
            assert_eq!((scaled.size, scaled.pixels.len()), (wanted, wanted.0 * wanted.1));
        }
    }

    #[test]
    fn only_a_pixel_on_an_edge_is_mixed() {
        assert_eq!(first_column((400, 750), false), [255, 255, 0, 0, 255, 255]);
        assert_eq!(first_column((2000, 875), false), [255, 255, 85, 0, 84, 255]);
    }

    #[test]
    fn scan_lines_need_a_larger_scale() {
        assert_eq!(first_column((600, 1125), true), [255, 255, 175, 0, 0, 0]);
        assert_eq!(first_column((2000, 657), true), first_column((2000, 657), false));
    }

    #[test]
    fn scaling_only_the_changed_rows_gives_the_same_picture() {
        let (mut changed, window) = (stripes(), (1366, 657));
        changed.fill((7, 100), (9, 3), 0x123456);
        let (mut in_steps, mut at_once) = (ScaledPicture::default(), ScaledPicture::default());
        let updates =
            [stripes(), stripes(), changed.clone()].map(|it| in_steps.update(it, window, false));
        at_once.update(changed, window, false);
        assert!(updates == [true, false, true] && in_steps.pixels == at_once.pixels);
    }

    #[test]
    fn enlarging_repeats_each_pixel() {
        let mut large = Vec::new();
        enlarge(b"abcd", 2, 2, &mut large);
        assert_eq!(large, b"aabbaabbccddccdd");
    }
}
