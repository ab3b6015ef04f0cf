//! What can be learnt from a recorded game, as folds over its locks.

mod advice;
mod figures;
mod finesse;
mod goals;
mod judgement;
mod log;
mod marks;
mod pace;
pub(crate) mod puzzles;
mod review;
#[cfg(test)]
mod tests;

pub(crate) use figures::{Figures, SPLIT_LINES, pace_in_words};
pub(crate) use finesse::key_names;
pub(crate) use goals::goal_in_words;
pub(crate) use judgement::judge;
pub(crate) use log::{Entry, log};
pub(crate) use marks::{Flaw, Mark};
pub(crate) use pace::Pace;
pub(crate) use review::Review;
