//! Watching and reviewing games, and opening the games in a file.

mod better_line;
mod mark_filter;
mod mark_guide;
mod opened_file;
mod pending_review;
mod review;
mod rounds;
mod viewer;
mod viewer_commands;

pub(crate) use opened_file::{keep_games, open_file, open_last_file};
pub(crate) use pending_review::PendingReview;
pub(crate) use review::ReviewScreen;
pub(crate) use rounds::RoundList;
pub(crate) use viewer::{MAX_SPEED, MIN_SPEED, Viewer, Viewing};
