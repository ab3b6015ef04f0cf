//! Bytes <-> `Replay`: scripts, recordings, share codes, fumens and other games' replays.

mod any;
pub(crate) mod codec;
#[cfg(feature = "ui")]
pub(crate) mod fumen;
pub(crate) mod imports;
mod limit;
pub(crate) mod recording;
pub(crate) mod script;
pub(crate) mod share;

pub(crate) use any::read;
pub(crate) use imports::Rounds;
pub(crate) use limit::{MAX_FILE_BYTES, read_limited, within_limit};
