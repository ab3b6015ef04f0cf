//! A falling-block game whose recordings play the same for ever, as a library for your own tests.
//!
//! | to | call |
//! |---|---|
//! | load a recording or a script | [`Replay::load`], or `parse` a string |
//! | start a game | [`Setup`], [`Game::new`] |
//! | see what a file holds | [`Replay::setup`], [`Replay::inputs`], [`Replay::locks`] |
//! | play to a tick | [`Replay::at`], [`Replay::last`] |
//! | step | [`Replay::player`], [`Player::step`], [`Player::next_lock`], [`Player::seek`] |
//! | follow either side of a match | [`Replay::as_player`], [`Game::winner`] |
//! | read the state | [`Game`], [`Game::last_lock`] |
//! | find every place for a piece, and its keys | [`Stack::placements`], [`Placement::keys`] |
//! | judge a stack | [`Stack::place`], [`Stack::heights`], [`Stack::is_filled`] |
//! | render | [`Frame::draw`] |
//! | verify | [`Replay::verify`] |
//! | play by code and save it | [`Recorder`], [`Recorder::apply_input`] |
//!
//! With `default-features = false` it builds without the window, the terminal or the commands.
//!
//! ```
//! use blocktape::{Replay, Status};
//!
//! let replay: Replay = "rules modern  seed 42  drop  wait 60  hold  expect hold L".parse()?;
//! replay.verify()?;
//! assert_eq!(replay.at(0).pieces(), 1);
//! assert_eq!(replay.last().status(), Status::Playing);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The commands share the crate's private parts, and some of those serve only them.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

#[cfg(feature = "app")]
mod app;
#[cfg(feature = "browser")]
#[doc(hidden)]
pub mod browser;
mod engine;
mod error;
#[cfg(feature = "ui")]
mod export;
mod formats;

#[cfg(feature = "ui")]
mod home;
mod render;
mod replay;
mod search;
mod study;
mod testing;
mod text;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod tools;
#[cfg(feature = "ui")]
mod ui;
mod versus;
mod word;

#[cfg(feature = "app")]
#[doc(hidden)]
pub use app::run_command_line;
pub use engine::{Action, Clear, Game, Lock, Mode, Piece, Rules, Setup, Spin, Status, Winner};
pub use error::{Error, ErrorKind};
pub use render::Frame;
pub use replay::{Input, Player, Recorder, Replay};
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use search::tuning;
pub use search::{Placement, Stack};
pub use testing::{Failure, FailureKind};

// Unit tests share the integration tests' helpers, which name this crate from outside.
#[cfg(test)]
extern crate self as blocktape;
#[cfg(test)]
#[path = "../tests/support/bot.rs"]
mod bot;
#[cfg(test)]
#[path = "../tests/support/dice.rs"]
mod dice;
#[cfg(test)]
#[path = "../tests/support/pictures.rs"]
mod pictures;
