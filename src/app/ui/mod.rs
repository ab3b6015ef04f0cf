//! The game as a state machine: keys and elapsed time in, a scene out. It knows no front end.

mod attempt;
mod context;
mod controller;
mod countdown;
mod course;
mod hint;
mod intent;
mod keyboard;
mod keymap;
mod list;
mod live;
mod mark_guide;
mod plan;
mod race;
mod remark;
mod repeat;
mod reviewer;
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
