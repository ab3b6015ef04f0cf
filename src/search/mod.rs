//! Placements and their keys, the solver, and the bot. All of it is for the modern rules.

mod geometry;
mod keys;
mod placement;
mod reach;
mod stack;
#[cfg(test)]
mod tests;

pub(crate) use keys::{Move, moves};
pub use placement::Placement;
pub use stack::Stack;
