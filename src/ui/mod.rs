//! The game as a state machine: keys and elapsed time in, a scene out. It has no file,
//! clock, thread or device of its own.

mod attempt;
mod better_line;
mod brush;
mod context;
mod controller;
mod countdown;
mod course;
mod effect;
mod event;
mod hint;
mod intent;
mod job;
mod keyboard;
mod keymap;
mod list;
mod live;
mod live_match;
mod mark_filter;
mod mark_guide;
mod match_plan;
mod opening;
#[cfg_attr(not(feature = "gamepad"), allow(dead_code, reason = "only a device makes reports"))]
pub(crate) mod pads;
mod pending_review;
mod plan;
mod question;
mod race;
mod remark;
mod repeat;
pub(crate) mod retry_timer;

mod screen;
mod screens;
mod seats;
mod set;
mod sketch;
mod solving;
mod steering;
#[cfg_attr(not(feature = "sound"), allow(dead_code, reason = "only a device plays it"))]
pub(crate) mod synth;
#[cfg(test)]
mod tests;
mod ticker;
#[cfg(feature = "browser")]
mod touch;
mod training;

pub(crate) use context::{Context, Network, Outside};
pub(crate) use controller::{Controller, Start};
pub(crate) use effect::Effect;
pub(crate) use event::{Event, Gesture};
pub(crate) use job::{Runner, Work};
pub(crate) use keyboard::{Keyboard, Releases};
pub(crate) use match_plan::{BotOpponent, Brain, MatchPlan, Opponent};
pub(crate) use plan::{NoTakeOver, Plan};
pub(crate) use screen::Viewing;
pub(crate) use screens::{MAX_SPEED, MIN_SPEED};
pub(crate) use ticker::Ticker;
#[cfg(feature = "browser")]
pub(crate) use {job::Reply, question::steps_to_answer};

/// A page has no Quit and no scale of its own, and always has gamepads.
const IS_IN_A_BROWSER: bool = cfg!(target_family = "wasm");
#[cfg(feature = "browser")]
pub(crate) use keymap::BROWSERS_KEYS;
