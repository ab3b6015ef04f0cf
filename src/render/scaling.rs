//! Changing a picture's size without blurring it.

use super::{Frame, Picture};

/// Replaces `large` with the picture at `factor` times its width and height.
pub(crate) fn enlarge<T: Copy>(pixels: &[T], width: usize, factor: usize, large: &mut Vec<T>) {
    large.clear();
    for row in pixels.chunks(width) {
        let start = large.len();
        large.resize(start + width * factor, row[0]);
        match factor {
            // The usual window; with the size known, the compiler does many pixels at a time.
            2 => large[start..]
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(row)
                .for_each(|(to, &from)| *to = [from; 2]),
            _ => large[start..].chunks_mut(factor).zip(row).for_each(|(to, &from)| to.fill(from)),
        }
        for _ in 1..factor {
            large.extend_from_within(start..start + width * factor);
        }
    }
}

impl Picture {
    /// The size at which it is shown in a window: the largest whole multiple that fits, or if none
    /// does, the largest size in proportion.
    pub fn fitted_size(&self, (width, height): (usize, usize)) -> (usize, usize) {
        match (width / self.width).min(height / Frame::HEIGHT) {
            0 => {
                let width = width.min(height * self.width / Frame::HEIGHT).max(1);
                (width, (width * Frame::HEIGHT / self.width).min(height).max(1))
            }
            factor => (self.width * factor, Frame::HEIGHT * factor),
        }
    }

    /// Returns the picture's pixel at a point of a window. The picture is centred in the window.
    pub fn point_at(&self, (x, y): (f32, f32), window: (usize, usize)) -> Option<(usize, usize)> {
        let (width, height) = self.fitted_size(window);
        let along = |at: f32, window: usize, shown: usize, own: usize| {
            let at = at - (window.saturating_sub(shown) / 2) as f32;
            (at >= 0.0).then(|| (at * own as f32 / shown as f32) as usize)
        };
        along(x, window.0, width, self.width).zip(along(y, window.1, height, Frame::HEIGHT))
    }

    /// Replaces `pixels` with the picture at a size from [`fitted_size`](Self::fitted_size).
    pub fn resize(&self, (width, height): (usize, usize), pixels: &mut Vec<u32>) {
        if height >= Frame::HEIGHT {
            return enlarge(&self.pixels, self.width, width / self.width, pixels);
        }
        pixels.clear();
        for y in 0..height {
            let row = &self.pixels[y * Frame::HEIGHT / height * self.width..];
            pixels.extend((0..width).map(|x| row[x * self.width / width]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_window_gets_a_picture_in_proportion() {
        assert_eq!(Picture::new(2).fitted_size((900, 2000)), (800, 750));
        let picture = Picture::new(1);
        for (window, wanted) in [
            ((0, 0), (1, 1)),
            ((1, 1), (1, 1)),
            ((100, 2000), (100, 187)),
            ((3000, 374), (199, 373)),
            ((333, 777), (200, 375)),
            ((400, 750), (400, 750)),
            ((3840, 2160), (1000, 1875)),
        ] {
            assert_eq!(picture.fitted_size(window), wanted);
            let mut pixels = Vec::new();
            picture.resize(wanted, &mut pixels);
            assert_eq!(pixels.len(), wanted.0 * wanted.1);
        }
    }

    #[test]
    fn enlarging_repeats_each_pixel() {
        let mut large = Vec::new();
        enlarge(b"abcd", 2, 2, &mut large);
        assert_eq!(large, b"aabbaabbccddccdd");
        enlarge(b"ab", 2, 3, &mut large);
        assert_eq!(large, b"aaabbbaaabbbaaabbb");
    }
}
