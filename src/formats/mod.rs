//! Bytes <-> `Replay`: scripts, recordings, share codes, fumens and other games' replays.

mod any;
#[cfg(feature = "ui")]
mod archive;
pub(crate) mod codec;
#[cfg(feature = "ui")]
pub(crate) mod fumen;
pub(crate) mod imports;
mod limit;
#[cfg(feature = "ui")]
mod open;
pub(crate) mod recording;
pub(crate) mod script;
pub(crate) mod share;

pub(crate) use any::read;
pub(crate) use imports::Rounds;
pub(crate) use limit::{MAX_FILE_BYTES, read_limited, within_limit};
#[cfg(feature = "ui")]
pub(crate) use open::{
    Opened, OpenedGame, is_named_as_a_game, looks_like_games, may_hold_games, open, open_if_games,
};
