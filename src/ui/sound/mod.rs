//! The sound effects and the music, as samples that a front end plays.
#![cfg_attr(not(feature = "sound"), allow(dead_code, reason = "only a device plays the samples"))]

mod effect;
mod instruments;
mod music;
pub(crate) mod synth;
mod tune;

pub(crate) use effect::Effect;
pub(crate) use music::MusicCue;
#[cfg(any(feature = "sound", feature = "browser"))]
pub(crate) use music::MusicPlayer;
#[cfg(feature = "tools")]
pub(crate) use music::recordings_of_the_tunes;
