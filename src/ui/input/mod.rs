//! What front ends tell the controller about keys, gamepads and the mouse.

mod event;
mod held;
mod keyboard;
#[cfg_attr(not(feature = "gamepad"), allow(dead_code, reason = "only a device makes reports"))]
pub(crate) mod pads;

pub(crate) use event::{DeviceInput, Event, Gesture};
pub(crate) use held::HeldInputs;
pub(crate) use keyboard::{Keyboard, Releases};
