//! Bitmap text. Each face is rasterised once, because the font crate draws too slowly for a frame.

use std::convert::Infallible;
use std::sync::LazyLock;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1 as latin_1};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};

use super::Picture;
use super::colour::Colour;

const STAR: char = '★';

type Face = LazyLock<Font>;

pub(super) static HUGE: Face = Face::new(|| Font::new(&latin_1::FONT_7X14_BOLD).doubled());
pub(super) static BOLD: Face = Face::new(|| Font::new(&latin_1::FONT_7X14_BOLD).with_dots(2));
pub(super) static SMALL: Face = Face::new(|| Font::new(&latin_1::FONT_6X10).with_dots(2));
pub(super) static TINY: Face = Face::new(|| Font::new(&latin_1::FONT_5X8).with_dots(1));

static RETRO_LARGE: Face = Face::new(|| Font::new(&profont::PROFONT_18_POINT));
static RETRO_MEDIUM: Face = Face::new(|| Font::new(&profont::PROFONT_12_POINT));
pub(super) static RETRO_SMALL: Face = Face::new(|| Font::new(&latin_1::FONT_6X10));
pub(super) static RETRO_TINY: Face = Face::new(|| Font::new(&latin_1::FONT_5X8));

pub(super) struct Font {
    /// The width of every glyph but a narrow one.
    pub advance: usize,
    pub height: usize,
    baseline: u8,
    /// There is one for each character of Latin-1, from the space on, and then a star.
    glyphs: Vec<Bitmap>,
}

#[derive(Default)]
struct Bitmap {
    /// The (x, y) of each inked pixel.
    ink: Vec<(u8, u8)>,
    advance: usize,
}

impl Font {
    fn new(face: &MonoFont) -> Self {
        let style = MonoTextStyle::new(face, BinaryColor::On);
        let advance = (face.character_size.width + face.character_spacing) as usize;
        let rasterise = |c: char| {
            let mut glyph = Bitmap { advance, ..Bitmap::default() };
            let text = c.to_string();
            let Ok(_) =
                Text::with_baseline(&text, Point::zero(), style, Baseline::Top).draw(&mut glyph);
            glyph
        };
        Self {
            advance,
            height: face.character_size.height as usize,
            baseline: face.baseline as u8,
            glyphs: (' '..='ÿ')
                .map(rasterise)
                .chain([star(advance, face.baseline as u8)])
                .collect(),
        }
    }

    /// The crate's faces draw a dot as a small cross, which reads as a plus sign.
    fn with_dots(mut self, side: u8) -> Self {
        let (left, low) = ((self.advance as u8 - side) / 2, self.baseline + 1 - side);
        let high = low - self.baseline / 2 - self.baseline % 2;
        let dot = |top: u8| -> Vec<(u8, u8)> {
            (0..side * side).map(|n| (left + n % side, top + n / side)).collect()
        };
        let tail = vec![(left + side - 1, low + side), (left + side - 2, low + side + 1)];
        for (c, parts) in [
            ('.', vec![dot(low)]),
            (':', vec![dot(low), dot(high)]),
            (';', vec![dot(low), dot(high), tail]),
        ] {
            self.glyphs[index(c)].ink = parts.concat();
        }
        self
    }

    /// Twice the size, with narrow dots so that a time reads as one figure.
    fn doubled(self) -> Self {
        let mut font = self.with_dots(2);
        for c in ['.', ':'] {
            let glyph = &mut font.glyphs[index(c)];
            glyph.ink.iter_mut().for_each(|(x, _)| *x -= 2);
            glyph.advance = 3;
        }
        for glyph in &mut font.glyphs {
            let four = |&(x, y): &(u8, u8)| [0, 1, 2, 3].map(|n| (2 * x + n % 2, 2 * y + n / 2));
            glyph.ink = glyph.ink.iter().flat_map(four).collect();
            glyph.advance *= 2;
        }
        Self { advance: 2 * font.advance, height: 2 * font.height, ..font }
    }

    pub fn width(&self, text: &str) -> usize {
        text.chars().map(|c| self.glyphs[index(c)].advance).sum()
    }

    pub fn draw(
        &self,
        picture: &mut Picture,
        text: &str,
        (mut left, top): (usize, usize),
        colour: Colour,
    ) {
        for glyph in text.chars().map(|c| &self.glyphs[index(c)]) {
            // A glyph that would cross the right edge is left out, or it would wrap to the next line.
            let width = picture.width;
            if let Some(pixels) = picture
                .pixels
                .get_mut(top * width + left..)
                .filter(|_| left + glyph.advance <= width)
            {
                for &(x, y) in &glyph.ink {
                    if let Some(pixel) = pixels.get_mut(usize::from(y) * width + usize::from(x)) {
                        *pixel = colour;
                    }
                }
            }
            left += glyph.advance;
        }
    }

    pub fn centre(
        &self,
        picture: &mut Picture,
        text: &str,
        (x, top): (usize, usize),
        colour: Colour,
    ) {
        self.draw(picture, text, (x.saturating_sub(self.width(text) / 2), top), colour);
    }

    pub fn right(
        &self,
        picture: &mut Picture,
        text: &str,
        (x, top): (usize, usize),
        colour: Colour,
    ) {
        self.draw(picture, text, (x.saturating_sub(self.width(text)), top), colour);
    }
}

/// The screen has the printable characters of Latin-1 and a star, and shows `?` for any other.
pub(super) fn on_screen(c: char) -> char {
    if matches!(c, ' '..='~' | '¡'..='¬' | '®'..='ÿ' | STAR) { c } else { '?' }
}

fn index(c: char) -> usize {
    (on_screen(c) as usize).min('ÿ' as usize + 1) - ' ' as usize
}

fn star(advance: usize, baseline: u8) -> Bitmap {
    let rows = ["..#..", "..#..", "#####", ".###.", ".###.", "#...#"];
    let rows = rows.into_iter().zip(baseline + 1 - rows.len() as u8..);
    let ink = rows.flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| (x as u8, y)));
    Bitmap { ink: ink.collect(), advance }
}

/// The largest retro face in which the text fits this many pixels.
pub(super) fn fitting(text: &str, width: usize) -> &'static Font {
    let mut faces = [&RETRO_LARGE, &RETRO_MEDIUM].into_iter();
    faces.find(|font| font.width(text) <= width).unwrap_or(&RETRO_SMALL)
}

impl OriginDimensions for Bitmap {
    fn size(&self) -> Size {
        Size::new_equal(u8::MAX.into())
    }
}

impl DrawTarget for Bitmap {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        self.ink.extend(pixels.into_iter().map(|Pixel(at, _)| (at.x as u8, at.y as u8)));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Frame;

    #[test]
    fn a_full_stop_is_a_solid_square() {
        for font in [&HUGE, &BOLD, &SMALL, &TINY] {
            let ink = &font.glyphs[index('.')].ink;
            let (first, last) = (ink.iter().min().unwrap(), ink.iter().max().unwrap());
            assert_eq!(ink.len(), usize::from(last.0 - first.0 + 1).pow(2));
        }
    }

    #[test]
    fn a_score_too_long_for_the_window_takes_a_smaller_face() {
        let face = |score: u64| fitting(&format!("Score : {score}"), Frame::WIDTH).advance;
        assert_eq!([0, 99_999_999, 100_000_000, u64::MAX].map(face), [12, 12, 8, 6]);
    }
}
