//! Playing a match: keeping two seats in step, the bots that take a seat, and the network's
//! protocol. None of it does any I/O.

mod bot_match;
mod bots;
mod elo;
mod invitation;
#[cfg(all(test, feature = "ui"))]
pub(crate) mod late_queue;
#[cfg(feature = "ui")]
mod link;
#[cfg(all(test, feature = "ui"))]
mod link_tests;
mod lockstep;
mod mean;
#[cfg(feature = "ui")]
mod message;
mod pilot;
mod sprt;
#[cfg(all(test, feature = "ui"))]
mod tests;

pub(crate) use bot_match::{Contestant, MatchEnd, bot_match};
pub(crate) use bots::{BotLevel, BuiltInBot, Sight, VersusBot};
pub(crate) use elo::{GameResult, Pentanomial};
pub(crate) use invitation::find_invitation;
pub(crate) use lockstep::Lockstep;
pub(crate) use mean::Mean;
pub(crate) use pilot::Pilot;
pub(crate) use sprt::{Sprt, SprtVerdict};
#[cfg(feature = "ui")]
pub(crate) use {
    link::{Link, NETWORK_COUNTDOWN, SET_LENGTHS, Socket},
    message::MAX_MESSAGE_BYTES,
};
