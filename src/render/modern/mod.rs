//! The look made for the modern game: a dark well, bright tiles, and the mode's own figure on top.

mod dashboard;
mod tile;
mod well;

pub(super) use tile::draw_tile;
pub(super) use well::Well;

use super::colour::NIGHT;
use super::{Frame, Look};
use crate::engine::Game;

pub(super) const WELL: Well = Well { corner: (40, 76), pitch: 12 };

pub(super) fn draw(frame: &mut Frame, game: &Game, look: Look) {
    frame.fill((0, 0), (Frame::WIDTH, Frame::HEIGHT), NIGHT);
    WELL.draw(frame, game, look);
    dashboard::draw(frame, game, look);
}
