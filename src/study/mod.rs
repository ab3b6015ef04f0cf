//! What can be learnt from a recorded game, as folds over its turns.

mod advice;
mod assessment;
#[cfg(any(test, feature = "tools"))]
pub(crate) mod calibration;
mod comparison;
pub(crate) mod course;
mod death;
mod drills;
mod evaluation;
mod excuses;
mod figures;
mod finesse;
mod goals;
mod grade;
pub(crate) mod insights;
mod log;
mod marks;
#[cfg(test)]
mod match_tests;
mod opener_training;
mod openers;
mod pace;
pub(crate) mod puzzles;
pub(crate) mod rates;
mod reasons;
mod review;
mod review_json;
mod reviewer;
mod situation;
mod story;
#[cfg(test)]
mod tests;
mod unassessed;
pub(crate) mod win_chance;
mod yardstick;

pub(crate) use assessment::{Assessment, assess};
pub(crate) use death::DeathCause;
pub(crate) use drills::Drill;
pub(crate) use evaluation::{Choice, Thoroughness, options};
pub(crate) use excuses::Sequel;
pub(crate) use figures::{Figures, SPLIT_LINES, pace_in_words};
pub(crate) use finesse::FaultWatch;
pub(crate) use goals::{goal_in_words, previews_shown};
pub(crate) use grade::{Grade, Scorecard};
pub(crate) use log::{LogEntry, log};
pub(crate) use marks::{Finding, Mark};
pub(crate) use opener_training::OpenerProgress;
pub(crate) use openers::Opener;
pub(crate) use pace::Pace;
pub(crate) use rates::{RANKS, Rank, Totals};
pub(crate) use reasons::Reason;
pub(crate) use review::{GradedMove, Review};
pub(crate) use review_json::review_as_json;
pub(crate) use situation::Situation;
pub(crate) use unassessed::Unassessed;
pub(crate) use yardstick::Yardstick;

/// Cached verdicts are kept under this number. Raise it whenever any verdict or digest could change.
pub(crate) const COACH_VERSION: u32 = 6;
