//! The Tetris Bot Protocol, both ways: one JSON object a line.

mod guest;
mod messages;
mod process;
mod server;

pub(super) use guest::Guest;
pub(super) use server::serve;
