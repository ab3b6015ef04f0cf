//! The look made for the modern game: a dark well, bright tiles, and the mode's own figure on top.

mod dashboard;
mod tile;
mod well;

pub(super) use tile::draw_tile;
pub(super) use well::Well;

use super::colour::NIGHT;
use super::{Frame, Look, Picture};
use crate::engine::Game;

pub(super) const WELL: Well = Well::new((40, 76), 12);

pub(super) fn draw(picture: &mut Picture, game: &Game, look: Look) {
    picture.fill((0, 0), (Frame::WIDTH, Frame::HEIGHT), NIGHT);
    WELL.fitted_to(game).draw(picture, game, look);
    dashboard::draw(picture, game, look);
}
