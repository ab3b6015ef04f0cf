//! What can be learnt from a recorded game, as folds over its turns.

mod advice;
#[cfg(any(test, feature = "tools"))]
pub(crate) mod calibration;
mod excuses;
mod figures;
mod finesse;
mod goals;
mod judgement;
mod log;
mod marks;
mod pace;
pub(crate) mod puzzles;
mod review;
mod reviewer;
#[cfg(test)]
mod tests;

pub(crate) use figures::{Figures, SPLIT_LINES, pace_in_words};
pub(crate) use finesse::key_names;
pub(crate) use goals::{goal_in_words, previews_shown};
pub(crate) use judgement::judge;
pub(crate) use log::{LogEntry, log};
pub(crate) use marks::{Flaw, Mark};
pub(crate) use pace::Pace;
pub(crate) use review::Review;
pub(crate) use reviewer::Reviewer;
