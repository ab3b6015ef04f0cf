//! The pixels that everything is drawn on: one frame, or several side by side.

use std::ops::Range;

use super::colour::{BLACK, Colour};
use super::{Frame, Look, Style, Theme, modern, retro};
use crate::engine::Game;

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Picture {
    /// `0x00RRGGBB`, row by row from the top left.
    pub pixels: Vec<u32>,
    pub width: usize,
    /// The colours that whatever is drawn next should take.
    pub theme: Theme,
}

impl Picture {
    /// Returns a black picture that is this many frames wide.
    pub fn new(frames: usize) -> Self {
        let width = frames * Frame::WIDTH;
        Self { pixels: vec![BLACK; width * Frame::HEIGHT], width, theme: Theme::NIGHT }
    }

    /// Covers a picture that is one frame wide with a game.
    pub(super) fn draw_game(&mut self, game: &Game, look: Look) {
        let style = look.style_of(game);
        let outer_theme = std::mem::replace(&mut self.theme, look.theme.for_style(style));
        match style {
            Style::Retro => retro::draw(self, game, look),
            Style::Modern => modern::draw(self, game, look),
        }
        self.theme = outer_theme;
    }

    /// Fills whole lines. It copies the first, since the system's copy has wider instructions than a fill.
    pub(super) fn fill_lines(&mut self, lines: Range<usize>, colour: Colour) {
        let pixels = &mut self.pixels[lines.start * self.width..lines.end * self.width];
        let (first, rest) = pixels.split_at_mut(pixels.len().min(4 * self.width));
        first.fill(colour);
        for lines in rest.chunks_mut(first.len()) {
            lines.copy_from_slice(&first[..lines.len()]);
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self, left: usize) {
        let rows = self.area((left, 0), (other.width, Frame::HEIGHT));
        for (row, source) in rows.zip(other.pixels.chunks(other.width)) {
            row.copy_from_slice(source);
        }
    }

    /// Returns the rows of a rectangle, without whatever lies outside the picture.
    pub(super) fn area(
        &mut self,
        (left, top): (usize, usize),
        (width, height): (usize, usize),
    ) -> impl Iterator<Item = &mut [Colour]> {
        let columns = left.min(self.width)..(left + width).min(self.width);
        let start = (top * self.width).min(self.pixels.len());
        let rows = self.pixels[start..].chunks_mut(self.width).take(height);
        rows.map(move |row| &mut row[columns.clone()])
    }

    pub(super) fn set(&mut self, (x, y): (usize, usize), colour: Colour) {
        if x < self.width && y < Frame::HEIGHT {
            self.pixels[y * self.width + x] = colour;
        }
    }

    pub(super) fn fill(&mut self, corner: (usize, usize), size: (usize, usize), colour: Colour) {
        self.area(corner, size).for_each(|row| row.fill(colour));
    }

    pub(super) fn outline(
        &mut self,
        (left, top): (usize, usize),
        (width, height): (usize, usize),
        thickness: usize,
        colour: Colour,
    ) {
        self.fill((left, top), (width, thickness), colour);
        self.fill((left, top + height - thickness), (width, thickness), colour);
        self.fill((left, top), (thickness, height), colour);
        self.fill((left + width - thickness, top), (thickness, height), colour);
    }
}
