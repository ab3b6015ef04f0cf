//! How the player likes the game to feel. None of it can change a replay.

mod bindings;
mod edit;
mod parse;
mod save;
pub(crate) mod span;
mod statements;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use bindings::{Bindings, Control};
#[cfg(fuzzing)]
pub(crate) use parse::parse;
pub(crate) use save::{load, save};
pub(crate) use values::{Entry, MAX_SCALE, Setting, Settings, Unit};
