//! What can be learnt from a recorded game, as folds over its locks.

mod finesse;
mod log;
mod pace;

pub(crate) use log::{Entry, log};
pub(crate) use pace::Pace;
