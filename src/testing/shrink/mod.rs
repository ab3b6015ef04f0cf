//! Cutting a game down to the least that still shows something.

mod bake;
mod draft;
mod fold;
mod search;

pub(crate) use draft::{Checks, Draft};
pub(crate) use search::shrink;
