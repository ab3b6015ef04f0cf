//! A whole picture: one frame, or two side by side.

use super::{Frame, Look, Style, modern, retro};
use crate::engine::Game;

impl Frame {
    /// Replaces the whole picture with this game, in the retro look.
    pub fn draw(&mut self, game: &Game) {
        self.draw_as(game, Look::default());
    }

    pub(crate) fn draw_as(&mut self, game: &Game, look: Look) {
        match look.style_of(game) {
            Style::Retro => retro::draw(self, game, look),
            Style::Modern => modern::draw(self, game, look),
        }
    }
}

/// Frames side by side, as one image.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Picture {
    /// `0x00RRGGBB`, row by row from the top left.
    pub pixels: Vec<u32>,
    pub width: usize,
}

impl Picture {
    /// Makes it so many frames wide. Each of them must then be put in its place.
    pub(super) fn set_frames(&mut self, frames: usize) {
        self.width = frames * Frame::WIDTH;
        self.pixels.resize(self.width * Frame::HEIGHT, 0);
    }

    pub(super) fn put(&mut self, place: usize, frame: &Frame) {
        for (row, from) in
            self.pixels.chunks_mut(self.width).zip(frame.pixels().chunks(Frame::WIDTH))
        {
            row[place * Frame::WIDTH..][..Frame::WIDTH].copy_from_slice(from);
        }
    }
}
