//! What is kept between games: recordings, scores and settings.

mod folders;
mod keeper;
pub(super) mod recordings;
pub(super) mod scores;
pub(crate) mod settings;
mod tape;

pub(super) use folders::Home;
pub(super) use keeper::Store;
pub(super) use tape::{Destination, Tape};
