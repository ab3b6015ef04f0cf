//! What is kept between games: recordings, scores and settings.

mod home;
pub(super) mod recordings;
pub(super) mod scores;
pub(crate) mod settings;
mod tape;

pub(super) use home::Home;
pub(super) use tape::{Destination, Tape};
