//! The Tetris Bot Protocol, both ways: one JSON object a line.

mod command;
mod guest;
mod illegal;
mod job_control;
mod messages;
mod process;
mod process_tree;
mod server;
mod terms;
mod traffic_log;

pub(crate) use guest::Guest;
#[cfg(feature = "tools")]
pub(crate) use illegal::find_move;
pub(super) use job_control::pass_on_ctrl_z;
#[cfg(feature = "tools")]
pub(crate) use messages::FromBot;
pub(crate) use server::serve;
pub(crate) use terms::{OVERRUN_MARGIN, Terms};
pub(crate) use traffic_log::TrafficLog;
