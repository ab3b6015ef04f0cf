//! Each screen has one table of commands. Keys, hints, help, the mouse, gamepads and touch buttons
//! all come from that table, so none of them can name a command that is not there.

mod builder;
mod table;
mod trigger;

pub(crate) use builder::{Commands, Part};
pub(crate) use table::{Command, CommandTable, Handler, Listing};
#[cfg(feature = "browser")]
pub(crate) use trigger::BROWSERS_KEYS;
pub(crate) use trigger::Trigger;
