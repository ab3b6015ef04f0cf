//! Long work, which a thread or a browser's worker does while the screen goes on.

mod digesting;
mod job;
mod pending_review;
pub(crate) mod request;
mod solving;

pub(crate) use job::{Job, Reply, Runner};
pub(crate) use pending_review::PendingReview;
pub(crate) use request::steps_to_answer;
pub(crate) use solving::Solution;
