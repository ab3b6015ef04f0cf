//! Bitmap text. Each face is rasterised once, because the font crate draws too slowly for a frame.

use std::convert::Infallible;
use std::sync::LazyLock;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};

use super::Frame;
use super::colour::Colour;

pub(super) static LARGE: LazyLock<Font> = LazyLock::new(|| Font::new(&profont::PROFONT_18_POINT));
pub(super) static MEDIUM: LazyLock<Font> = LazyLock::new(|| Font::new(&profont::PROFONT_12_POINT));
pub(super) static SMALL: LazyLock<Font> = LazyLock::new(|| Font::new(&ascii::FONT_6X10));
pub(super) static TINY: LazyLock<Font> = LazyLock::new(|| Font::new(&ascii::FONT_5X8));

pub(super) struct Font {
    pub advance: usize,
    pub height: usize,
    /// For each printable ASCII character.
    glyphs: Vec<Glyph>,
}

/// The (x, y) of each inked pixel.
#[derive(Default)]
struct Glyph(Vec<(u8, u8)>);

impl Font {
    fn new(face: &MonoFont) -> Self {
        let style = MonoTextStyle::new(face, BinaryColor::On);
        let rasterise = |c: char| {
            let mut glyph = Glyph::default();
            let text = c.to_string();
            let Ok(_) =
                Text::with_baseline(&text, Point::zero(), style, Baseline::Top).draw(&mut glyph);
            glyph
        };
        Self {
            advance: (face.character_size.width + face.character_spacing) as usize,
            height: face.character_size.height as usize,
            glyphs: (' '..='~').map(rasterise).collect(),
        }
    }

    pub fn width(&self, text: &str) -> usize {
        text.chars().count() * self.advance
    }

    /// Anything but printable ASCII is drawn as `?`.
    pub fn draw(&self, frame: &mut Frame, text: &str, (left, top): (usize, usize), colour: Colour) {
        let rows = frame.rows_mut();
        for (c, left) in text.chars().zip((left..Frame::WIDTH).step_by(self.advance)) {
            let c = if matches!(c, ' '..='~') { c } else { '?' };
            for &(x, y) in &self.glyphs[c as usize - ' ' as usize].0 {
                let row = rows.get_mut(top + usize::from(y));
                if let Some(pixel) = row.and_then(|row| row.get_mut(left + usize::from(x))) {
                    *pixel = colour;
                }
            }
        }
    }

    pub fn centre(&self, frame: &mut Frame, text: &str, (x, top): (usize, usize), colour: Colour) {
        self.draw(frame, text, (x.saturating_sub(self.width(text) / 2), top), colour);
    }

    pub fn right(&self, frame: &mut Frame, text: &str, (x, top): (usize, usize), colour: Colour) {
        self.draw(frame, text, (x.saturating_sub(self.width(text)), top), colour);
    }
}

/// The largest face in which the text fits this many pixels.
pub(super) fn fitting(text: &str, width: usize) -> &'static Font {
    [&LARGE, &MEDIUM].into_iter().find(|font| font.width(text) <= width).unwrap_or(&SMALL)
}

impl OriginDimensions for Glyph {
    fn size(&self) -> Size {
        Size::new_equal(u8::MAX.into())
    }
}

impl DrawTarget for Glyph {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        self.0.extend(pixels.into_iter().map(|Pixel(at, _)| (at.x as u8, at.y as u8)));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_too_long_for_the_window_takes_a_smaller_face() {
        let face = |score: u64| fitting(&format!("Score : {score}"), Frame::WIDTH).advance;
        assert_eq!([0, 99_999_999, 100_000_000, u64::MAX].map(face), [12, 12, 8, 6]);
    }
}
