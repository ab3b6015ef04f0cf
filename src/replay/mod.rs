//! Recorded games: their two file formats, and everything that is done with them.

pub(crate) mod binary;
mod boards;
mod claim;
mod digest;
mod error;
mod model;
mod player;
mod recorder;
pub(crate) mod script;
mod verify;

pub use error::Error;
pub(crate) use model::Origin;
pub use model::Replay;
pub use player::Player;
pub use recorder::Recorder;
pub use verify::Failure;
