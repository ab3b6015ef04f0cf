//! A whole picture of a game.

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
