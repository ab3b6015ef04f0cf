//! What is kept between games: recordings, scores and settings.

mod changes;
mod folders;
mod growing;
mod in_use;
mod index;
mod keeper;
mod ledger;
mod remembered;
pub(super) mod scores;
pub(crate) mod settings;
mod shelf;
mod spare;
mod summary;
mod syncer;
mod tape;

pub(super) use folders::Home;
pub(super) use growing::Destination;
pub(super) use index::Recording;
pub(super) use keeper::Store;
pub(super) use remembered::Remembered;
pub(super) use shelf::Shelf;
pub(super) use summary::{Summary, id_of};
pub(super) use tape::Tape;
