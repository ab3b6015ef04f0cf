//! How the player likes the game to feel. None of it can change a replay.

mod bindings;
mod dials;
mod parse;
mod save;
#[cfg(test)]
mod tests;

pub(crate) use bindings::{Bindings, Control};
pub(crate) use dials::{Dial, MAX_SCALE, Settings};
#[cfg(fuzzing)]
pub(crate) use parse::parse;
pub(crate) use save::{load, save};
