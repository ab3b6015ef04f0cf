//! The look made for the modern game: a dark well, bright tiles, and the mode's own figure on top.

mod dashboard;
mod tile;
mod well;

pub(super) use tile::{draw_piece, draw_tile};
pub(super) use well::draw_well;

use super::extent::{self, Extent};
use super::{Frame, Look, Picture};
use crate::engine::Game;

pub(super) fn extent_of(game: &Game, look: Look) -> Extent {
    Extent::new((40, 76), tile::USUAL_SIDE).shrunk_to_fit(extent::top_row(game, look))
}

/// Covers a frame, and writes its background only once.
pub(super) fn draw(picture: &mut Picture, game: &Game, look: Look) {
    let (extent, background) = (extent_of(game, look), picture.theme.background);
    picture.fill_lines(0..extent.corner.1, background);
    picture.fill_lines(extent.corner.1 + extent.size().1..Frame::HEIGHT, background);
    well::draw_empty(extent, 0..Frame::WIDTH, picture, game, look);
    well::draw_contents(extent, picture, game, look);
    dashboard::draw(picture, game, look);
}
