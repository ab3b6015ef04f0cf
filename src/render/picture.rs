//! A whole picture of a game.

use super::colour::{self, WHITE};
use super::{Frame, Look, font, grid, margins};
use crate::engine::Game;

const SCORE_MIDDLE: (usize, usize) = (100, 345);

impl Frame {
    /// Replaces the whole picture with this game, as it looks with default settings.
    pub fn draw(&mut self, game: &Game) {
        self.draw_as(game, Look::default());
    }

    pub(crate) fn draw_as(&mut self, game: &Game, look: Look) {
        draw(self, game, look);
    }
}

fn draw(frame: &mut Frame, game: &Game, look: Look) {
    grid::draw(frame, game, look);
    let mut colour = game.piece().map_or(WHITE, colour::of_piece);
    if game.rules().features().has_previews {
        margins::draw(frame, game);
        colour = colour::lightened(colour);
    }
    let score = format!("Score : {}", game.score());
    let font = font::fitting(&score, Frame::WIDTH);
    font.centre(frame, &score, (SCORE_MIDDLE.0, SCORE_MIDDLE.1 - font.height / 2), colour);
}
