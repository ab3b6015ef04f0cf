//! Matches against the bot, at one keyboard, and across a network.

mod join;
mod lobby;
mod menu;
mod plan;
mod results;
mod scene;
mod screen;
mod series;

pub(crate) use join::JoinScreen;
pub(crate) use menu::VersusMenu;
pub(crate) use plan::{MatchPlan, Opponent};
pub(crate) use screen::VersusScreen;
