//! Long work, which a thread or a browser's worker does while the screen goes on.

mod digesting;
mod job;
pub(crate) mod request;
mod solving;

pub(crate) use job::{Job, Reply, Runner};
pub(crate) use request::steps_to_answer;
pub(crate) use solving::Solution;
