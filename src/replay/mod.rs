//! The model of a recorded game, the one loop that plays it, and the recorder.

mod bookmark;
mod builder;
mod checks;
mod claim;
mod comparison;
pub(crate) mod digest;
mod event;
mod fingerprint;
mod header;
mod input;
mod model;
pub(crate) mod pattern;
mod playback;
mod player;
mod recorder;
mod side;
mod timeline;
mod turn;

pub(crate) use bookmark::{Bookmark, Comment, OtherBoard};
pub(crate) use builder::{Builder, MAX_ACTIONS, Refusal};
pub(crate) use claim::{Check, Claim, Figure, Flag};
pub(crate) use comparison::Comparison;
pub(crate) use event::{Cause, GameEvent, Moment, was_dropped};
pub(crate) use fingerprint::{Fingerprint, Likeness, deal_key};
pub(crate) use header::{Goal, Header, Id, Identity, Origin, Players};
pub use input::Input;
pub(crate) use input::Stroke;
pub use model::Replay;
pub(crate) use playback::Playback;
pub use player::Player;
pub use recorder::Recorder;
pub(crate) use timeline::Timeline;
pub(crate) use turn::{Turn, TurnReader};
