//! The released picture. It is frozen for the classic and modern rules, and `Frame::draw` gives it.

pub(super) mod grid;
mod margins;

use super::colour::{self, WHITE};
use super::{Frame, Look, Picture, font};
use crate::engine::Game;

const SCORE_MIDDLE: (usize, usize) = (100, 345);

pub(super) fn draw(picture: &mut Picture, game: &Game, look: Look) {
    grid::draw(picture, game, look);
    let mut colour =
        if look.is_covered { WHITE } else { game.piece().map_or(WHITE, colour::of_piece) };
    if game.rules().properties().has_dashboard {
        margins::draw(picture, game, look);
        colour = colour::lightened(colour);
    }
    let score = format!("Score : {}", game.score());
    let font = font::fitting(&score, Frame::WIDTH);
    font.centre(picture, &score, (SCORE_MIDDLE.0, SCORE_MIDDLE.1 - font.height / 2), colour);
}
