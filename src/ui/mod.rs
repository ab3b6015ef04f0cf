//! The game as a state machine: keys and elapsed time go in, and a scene comes out. It has no file,
//! clock, thread or device of its own.

// The core, which every screen is built on.
mod commands;
mod context;
mod controller;
mod cursor;
mod help;
mod input;
mod key_guide;
mod live;
mod retry_timer;
mod routes;
mod screen;
mod sharing;
mod sound;
mod view;
mod work;

// The features, each with its screens and their helpers.
mod analysis;
mod editor;
mod insights;
mod learn;
mod library;
mod play;
mod settings;
mod title;
mod versus;
mod watch;

#[cfg(test)]
mod tests;

use self::commands::{CommandTable, Commands, Trigger};
use self::cursor::Cursor;
use self::screen::{Next, Screen};
use self::view::View;

#[cfg(feature = "app")]
pub(crate) use analysis::AnalysisBoard;
pub(crate) use analysis::AnalysisPlan;
pub(crate) use context::{Context, NetworkAccess, Platform};
pub(crate) use controller::{Controller, Start};
pub(crate) use input::{DeviceInput, Event, Gesture, Keyboard, Releases, pads};
pub(crate) use library::{FileAccess, FileToImport, Incoming};
pub(crate) use live::{BotOpponent, Brain, Ticker};
pub(crate) use play::{NoTakeOver, Plan};
pub(crate) use screen::Route;
#[cfg(feature = "tools")]
pub(crate) use sound::recordings_of_the_tunes;
pub(crate) use sound::{Effect, MusicCue};
#[cfg(any(feature = "sound", feature = "browser"))]
pub(crate) use sound::{MusicPlayer, synth};
pub(crate) use versus::{MatchPlan, Opponent};
pub(crate) use watch::{MAX_SPEED, MIN_SPEED, Viewing};
pub(crate) use work::{Job, Reply, Runner, steps_to_answer};
#[cfg(feature = "browser")]
pub(crate) use {commands::BROWSERS_KEYS, library::FileImport, sharing::SharedGame};

/// A page has no Quit and no scale of its own, and always has gamepads.
const IS_IN_A_BROWSER: bool = cfg!(target_family = "wasm");
