//! The look made for the modern game: a dark well, bright tiles, and the mode's own figure on top.

mod dashboard;
mod tile;
mod well;

pub(super) use tile::{draw_piece, draw_tile};
pub(super) use well::draw_well;

use super::extent::{self, Extent};
use super::{Look, Picture};
use crate::engine::Game;

pub(super) fn extent_of(game: &Game, look: Look) -> Extent {
    Extent::new((40, 76), tile::USUAL_SIDE).shrunk_to_fit(extent::top_row(game, look))
}

pub(super) fn draw(picture: &mut Picture, game: &Game, look: Look) {
    picture.pixels.fill(picture.theme.background);
    draw_well(extent_of(game, look), picture, game, look);
    dashboard::draw(picture, game, look);
}
