//! Setup + actions + ticks -> state. No I/O, no floats, no hash maps.

mod action;
mod board;
mod classic;
mod clear;
mod deal;
mod field;
mod game;
mod modern;
mod piece;
mod setup;
mod srs;

pub use action::Action;
pub(crate) use board::{EMPTY, EMPTY_ROW, FILLER, HEIGHT, Row, VISIBLE, WIDTH, is_full, is_tile};
pub(crate) use classic::FALL_PERIOD;
pub(crate) use clear::Clear;
pub use field::Status;
pub use game::Game;
pub(crate) use modern::ULTRA_TICKS;
pub(crate) use piece::Cells;
pub use piece::Piece;
pub use setup::Rules;
pub(crate) use setup::{MAX_LEVEL, Mode, Setup};
pub(crate) use srs::spawn_shape;

pub(crate) const TICKS_PER_SECOND: u32 = 60;
