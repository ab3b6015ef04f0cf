//! What testers do with games: verify, bless, diff and shrink.

pub(crate) mod bless;
mod boards;
pub(crate) mod diff;
pub(crate) mod shrink;
mod verify;

pub(crate) use boards::side_by_side;
pub use verify::Failure;
pub(crate) use verify::Fault;
