//! The game as a state machine: keys and elapsed time in, a scene out. It knows no front end.

mod context;
mod controller;
mod key;
mod plan;
mod repeat;
mod screens;
mod session;
#[cfg(test)]
mod tests;
mod ticker;

pub(super) use context::Context;
pub(super) use controller::{Controller, Event, Start};
pub(crate) use key::Key;
pub(super) use plan::Plan;
pub(super) use screens::{MAX_SPEED, MIN_SPEED};
