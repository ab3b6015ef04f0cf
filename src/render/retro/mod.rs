//! The released picture. It is frozen for the classic and modern rules, and `Frame::draw` gives it.

pub(super) mod grid;
mod margins;

use super::{Frame, Look, Picture, font};
use crate::engine::Game;

const SCORE_MIDDLE: (usize, usize) = (100, 345);

pub(super) fn draw(picture: &mut Picture, game: &Game, look: Look) {
    grid::draw(picture, game, look);
    let (theme, has_dashboard) = (picture.theme, game.rules().properties().has_dashboard);
    if has_dashboard {
        margins::draw(picture, game, look);
    }
    let colour = match game.piece().filter(|_| !look.is_covered) {
        Some(piece) if has_dashboard => theme.clearer_piece(piece),
        Some(piece) => theme.piece(piece),
        None => theme.text,
    };
    let score = format!("Score : {}", game.score());
    let font = font::fitting(&score, Frame::WIDTH);
    font.centre(picture, &score, (SCORE_MIDDLE.0, SCORE_MIDDLE.1 - font.height / 2), colour);
}
