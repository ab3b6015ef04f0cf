//! The game as a state machine: keys and elapsed time in, a scene out. It knows no front end.

mod context;
mod controller;
mod countdown;
mod intent;
mod keyboard;
mod list;
mod live;
mod plan;
mod race;
mod repeat;
mod screen;
mod screens;
mod steering;
#[cfg(test)]
mod tests;
mod ticker;

pub(super) use context::{Context, Outside};
pub(super) use controller::{Controller, Event, Start};
pub(super) use keyboard::{Keyboard, Releases};
pub(super) use plan::{NoTakeOver, Plan};
pub(super) use screen::Viewing;
pub(super) use screens::{MAX_SPEED, MIN_SPEED};
