//! Placements and their keys, the solver, and the bot. All of it reads a game's rulebook, so it is for
//! every rule set but classic.

pub(crate) mod bot;
mod geometry;
mod keys;
mod lanes;
mod placement;
mod reach;
pub(crate) mod solver;
mod stack;
#[cfg(test)]
mod tests;
pub(crate) mod timing;
#[cfg(any(feature = "tuning", test))]
pub mod tuning;

pub(crate) use keys::{Move, SoftDrop, moves};
pub use placement::Placement;
pub use stack::Stack;
