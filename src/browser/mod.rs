//! The game as a web page. `web/` binds this to JavaScript; it is not part of the library's interface.
#![allow(missing_docs, reason = "only `web/` calls it")]

mod disk;
mod files;
mod home_file;
mod host;
mod import;
mod keys;
mod link;
mod network;
mod page;
mod swipe;
#[cfg(test)]
mod tests;
mod workers;

pub use host::Host;
pub use import::is_worth_importing;
pub use keys::Modifiers;
pub use page::Page;
pub use workers::RequestSteps;

use crate::replay::Replay;
use crate::study::{Review, review_as_json};

/// Returns what `review --json` prints in a new home, so that a test can compare the two.
pub fn review_json(game: &Replay) -> String {
    review_as_json(&Review::of(game), None).to_string()
}
