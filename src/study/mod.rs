//! What can be learnt from a recorded game, as folds over its locks.

mod finesse;
mod log;

pub(crate) use log::{Entry, log};
