//! A whole picture of a game.

use super::colour::{self, WHITE};
use super::{Frame, font, grid, margins};
use crate::engine::Game;

const SCORE_MIDDLE: (usize, usize) = (100, 345);

/// Ways of drawing that change nothing in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    /// Modern only.
    pub ghost: bool,
    /// A pattern for each piece, for those who cannot tell the colours apart.
    pub patterns: bool,
    pub boundary: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { ghost: true, patterns: false, boundary: false }
    }
}

pub(super) fn draw(frame: &mut Frame, game: &Game, look: Look) {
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
