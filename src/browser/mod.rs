//! The game as a web page. `web/` binds this to JavaScript; it is not part of the library's interface.
#![allow(missing_docs, reason = "only `web/` calls it")]

mod disk;
mod home_file;
mod host;
mod keys;
mod network;
mod page;
#[cfg(test)]
mod tests;
mod workers;

pub use host::Host;
pub use page::Page;
pub use workers::Answerer;

use crate::replay::Replay;
use crate::study::{Review, review_as_json};

/// What `review --json` prints in a new home. With it, a test shows that a browser judges as the command does.
pub fn review_json(game: &Replay) -> String {
    review_as_json(&Review::of(game), None).to_string()
}
