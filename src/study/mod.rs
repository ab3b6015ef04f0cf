//! What can be learnt from a recorded game, as folds over its turns.

mod advice;
mod assessment;
#[cfg(any(test, feature = "tools"))]
pub(crate) mod calibration;
mod drills;
mod excuses;
mod figures;
mod finesse;
mod goals;
mod grade;
mod log;
mod marks;
mod opener_training;
mod openers;
mod pace;
pub(crate) mod puzzles;
mod reasons;
mod review;
mod review_json;
mod reviewer;
#[cfg(test)]
mod tests;
mod turning_point;
mod unassessed;

pub(crate) use assessment::{Assessment, assess};
pub(crate) use drills::Drill;
pub(crate) use excuses::Sequel;
pub(crate) use figures::{Figures, SPLIT_LINES, pace_in_words};
pub(crate) use finesse::FaultWatch;
pub(crate) use goals::{goal_in_words, previews_shown};
pub(crate) use grade::Grade;
pub(crate) use log::{LogEntry, log};
pub(crate) use marks::{Finding, Mark};
pub(crate) use opener_training::OpenerProgress;
pub(crate) use openers::Opener;
pub(crate) use pace::Pace;
pub(crate) use reasons::Reason;
pub(crate) use review::{GradedMove, Review};
pub(crate) use review_json::review_as_json;
pub(crate) use unassessed::Unassessed;
