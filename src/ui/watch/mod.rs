//! Watching games, and opening the games in a file.

mod opened_file;
mod rounds;
mod viewer;
mod viewer_commands;

pub(crate) use opened_file::{keep_games, keep_opened, open_file, open_last_file};
pub(crate) use rounds::RoundList;
pub(crate) use viewer::{MAX_SPEED, MIN_SPEED, Viewer, Viewing};
