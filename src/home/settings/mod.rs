//! How the player likes the game to feel. None of it can change a replay.

mod bindings;
mod document;
mod file;
mod key;
mod read;
#[cfg(test)]
mod tests;
pub(crate) mod time;
mod values;
mod write;

pub(crate) use bindings::{Bindings, Control};
pub(super) use document::{Assignment, Document};
pub(crate) use file::SettingsFiles;
pub(crate) use key::{Device, Key};
pub(super) use read::parse_switch;
pub(crate) use values::{
    Entry, MAX_COUNTDOWN, MAX_DELAY, MAX_SCALE, Setting, SettingField, Settings,
};
#[cfg(feature = "tools")]
pub(crate) use {read::read, write::edit};
