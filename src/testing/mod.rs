//! What testers do with games: verify, bless, diff and shrink.

pub(crate) mod bless;
mod boards;
pub(crate) mod diff;
mod divergence;
mod failure;
mod placement_diff;
pub(crate) mod shrink;
mod verify;

pub(crate) use boards::{Marks, side_by_side};
pub(crate) use failure::Fault;
pub use failure::{Failure, FailureKind};
pub(crate) use placement_diff::diff_placements;
pub(crate) use verify::Verdict;
