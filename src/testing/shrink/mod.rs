//! Cutting a game down to the least that still shows something.

mod draft;
mod fold;
mod search;

pub(crate) use draft::Draft;
pub(crate) use search::shrink;
