//! Recorded games: their two file formats, and everything that is done with them.

pub(crate) mod binary;
mod boards;
mod claim;
pub(crate) mod diff;
mod digest;
mod error;
#[cfg(feature = "app")]
pub(crate) mod fumen;
mod model;
mod player;
mod recorder;
pub(crate) mod script;
pub(crate) mod shrink;
mod timeline;
mod verify;

pub(crate) use boards::side_by_side;
pub(crate) use claim::Claim;
pub use error::Error;
pub(crate) use error::Place;
pub use model::Replay;
pub(crate) use model::{Moment, Origin, read_limited, within_limit};
pub use player::Player;
pub use recorder::Recorder;
pub(crate) use timeline::Timeline;
pub use verify::Failure;
pub(crate) use verify::Fault;
