//! A game of one player: how it begins, the game itself, and its results.

mod game;
mod plan;
mod race;
mod ready;
mod results;
mod rules_change;

pub(crate) use game::PlayScreen;
pub(crate) use plan::{NoTakeOver, Plan};
pub(crate) use ready::Ready;
pub(crate) use results::{GameResult, Results};
pub(crate) use rules_change::rules_change_notice;
