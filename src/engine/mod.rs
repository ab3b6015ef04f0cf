//! Setup + actions + ticks -> state and locks. No I/O, no floats, no hash maps.

mod action;
mod board;
mod classic;
mod deal;
mod game;
mod garbage;
mod hold;
mod insight;
mod kind;
mod lock;
mod modern;
mod occupancy;
mod piece;
mod position;
mod rules;
pub(crate) mod scoring;
mod setup;
mod spin;
pub(crate) mod srs;
mod state;
mod streaks;

pub use action::Action;
pub(crate) use board::{EMPTY, EMPTY_ROW, FILLER, Row, is_full, is_tile, row_text};
pub use game::Game;
pub(crate) use garbage::FULL as FULL_GARBAGE;
pub(crate) use hold::{Hand, Hold};
pub use kind::Mode;
pub(crate) use kind::{DEFAULT_GARBAGE, Kind};
pub(crate) use lock::Outcome;
pub use lock::{Clear, Lock};
pub(crate) use modern::ULTRA_TICKS;
pub(crate) use occupancy::{HEIGHT, Occupancy, VISIBLE, WIDTH, is_on_the_board};
pub use piece::Piece;
pub(crate) use piece::{Cells, Falling};
pub use rules::Rules;
pub use setup::Setup;
pub(crate) use setup::{MAX_GARBAGE, MAX_LEVEL};
pub use spin::Spin;
pub(crate) use spin::{FIFTH_TEST, spin};
pub(crate) use srs::spawn_shape;
pub use state::Status;
pub(crate) use streaks::Streaks;

pub(crate) const TICKS_PER_SECOND: u32 = 60;
