//! The bot: a beam search over the pieces in view, steered by a small trained network.

mod aim;
mod beam;
mod features;
mod fight;
mod network;
mod playing;
mod position;
mod survey;
mod temperament;
#[cfg(test)]
mod tests;
mod trained;

pub(crate) use aim::Aim;
pub(super) use beam::promise;
pub(crate) use beam::{BestLine, Bot, DEFAULT_EFFORT, MAX_EFFORT, QUICK_EFFORT};
pub(crate) use network::Network;
#[cfg(test)]
pub(crate) use playing::bot_game;
pub(crate) use playing::bot_game_in_steps;
pub(crate) use position::{POINTS_A_LINE, View};
pub(crate) use temperament::Temperament;
pub(crate) use trained::{coach_network, network as trained_network};
#[cfg(any(feature = "tuning", test))]
pub(super) use {
    features::{Features, INPUTS},
    network::{Row, SCALE, UNITS},
    position::TOPPING_OUT,
};
